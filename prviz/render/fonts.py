"""Choosing fonts, and measuring and shaping text. Lengths are in ems, and each word or digit is shaped once."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path as FilePath
from typing import TYPE_CHECKING, Any

import matplotlib
import numpy as np
from matplotlib.font_manager import FontPath, get_font
from matplotlib.path import Path
from matplotlib.textpath import TextToPath

from prviz.core.bidi import CLOSE, OPEN, has_right_to_left
from prviz.errors import PrvizError, listing
from prviz.render.glyphs import draws

if TYPE_CHECKING:
    from prviz.render.installed import InstalledFonts

BUNDLED_FAMILY = "Source Sans 3"
_OURS, _MATPLOTLIBS = FilePath(__file__).with_name("typeface"), FilePath(matplotlib.get_data_path(), "fonts", "ttf")
_BUNDLED = {
    False: (FontPath(str(_OURS / "SourceSans3-Regular.ttf"), 0), FontPath(str(_MATPLOTLIBS / "DejaVuSans.ttf"), 0)),
    True: (
        FontPath(str(_OURS / "SourceSans3-Semibold.ttf"), 0),
        FontPath(str(_MATPLOTLIBS / "DejaVuSans-Bold.ttf"), 0),
    ),
}
BOXES = FontPath(str(_MATPLOTLIBS / "LastResortHE-Regular.ttf"), 0)
"""Stands in for any character. matplotlib warns when it has to add this font itself; our notice says it better."""
_DIGITS = "0123456789"
_ISOLATE = re.compile(f"{OPEN}[^{CLOSE}]*{CLOSE}?")
_PIECES = re.compile(f"{_ISOLATE.pattern}|[0-9]|[^0-9 {OPEN}]+ *| +")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_UNUSUAL = re.compile("[^ -~]")
_MOST_REMEMBERED = 4096
_PICTORIAL = "is made of colour pictures, which prviz cannot draw"


@dataclass(eq=False)
class Run:
    """A word, a digit, or a whole right-to-left line. Its glyphs, those with ink, start `indent` after the pen."""

    text: str
    glyphs: list[tuple[Any, float, float]]
    advance: float
    indent: float = 0

    @cached_property
    def outline(self) -> Path:
        """With y upwards from the baseline."""
        if not self.glyphs:
            return Path(np.empty((0, 2)))
        vertices = np.concatenate([np.add(shape[0], (x, y)) for shape, x, y in self.glyphs]) / TextToPath.FONT_SCALE
        vertices[:, 0] += self.indent
        return Path(vertices, np.concatenate([shape[1] for shape, _, _ in self.glyphs]))


class Face:
    """Font files, each standing in for the characters that those before it lack."""

    def __init__(self, files: Sequence[FontPath]) -> None:
        self.files = tuple(files)
        self._shaper = TextToPath()
        self._outlines: dict[Any, Any] = {}
        self._bar = self._glyphs("||")[1][1]
        self._word = lru_cache(_MOST_REMEMBERED)(self._shaped)
        # Every digit takes the widest one's room, so that numbers do not jitter in any font.
        digits = [self._shaped(digit) for digit in _DIGITS]
        widest = max(run.advance for run in digits)
        self._digits = {run.text: Run(run.text, run.glyphs, widest, (widest - run.advance) / 2) for run in digits}

    def runs(self, text: str) -> list[Run]:
        # Right-to-left text is reordered as a whole, so it cannot be cut unless it is isolated.
        if has_right_to_left(_ISOLATE.sub("", text)):
            return [self._word(text)]
        return [self._digits.get(piece) or self._word(piece) for piece in _PIECES.findall(text)]

    def _shaped(self, text: str) -> Run:
        # Bars at both ends show where the run starts and stops, spaces included, in either direction.
        *glyphs, closing = self._glyphs(f"|{text}|")[1:]
        placed = [(self._outlines[key], x - self._bar, y) for key, x, y, _ in glyphs if len(self._outlines[key][1])]
        return Run(text, placed, (closing[1] - self._bar) / TextToPath.FONT_SCALE)

    def _glyphs(self, text: str) -> list[Any]:
        font = get_font(self.files)
        font.set_size(TextToPath.FONT_SCALE, TextToPath.DPI)
        return list(self._shaper.get_glyphs_with_font(font, text, self._outlines)[0])


face_of = lru_cache(maxsize=16)(Face)
"""Figures share a face, since shaping their words takes half of a layout's time."""


class Fonts:
    """The named families, then the bundled ones, then any installed font that has a character which they lack."""

    def __init__(self, families: Sequence[str] = ()) -> None:
        self.families = tuple(families)
        self._missing_families = [family for family in families if not self._file_of(family, False)]
        self._chosen = {
            bold: tuple(dict.fromkeys([*filter(None, (self._file_of(each, bold) for each in families)), *bundled]))
            for bold, bundled in _BUNDLED.items()
        }
        self._lacking: set[str] = set()
        self._face_with = lru_cache(_MOST_REMEMBERED)(self._face_adding)
        self.width = lru_cache(_MOST_REMEMBERED)(self._width)
        self.runs = lru_cache(_MOST_REMEMBERED)(self._runs)

    def __reduce__(self) -> tuple[type["Fonts"], tuple[Sequence[str]]]:
        """A figure that holds these fonts can be copied and pickled."""
        return Fonts, (self.families,)

    def face(self, text: str, bold: bool = False) -> Face:
        """It depends on the text alone, and not on what was measured before."""
        foreign = (letter for letter in _UNUSUAL.findall(one_line(text)) if not self._is_chosen(letter, bold))
        return self._face_with(frozenset(foreign), bold)

    def letters_by_file(self, texts: Iterable[tuple[str, bool]]) -> dict[FontPath, set[str]]:
        """What each font draws of these texts, each given with whether it is bold. First choices come first."""
        letters: dict[FontPath, set[str]] = {}
        for text, bold in texts:
            files = self.face(text, bold).files
            for file in files:
                letters.setdefault(file, set())
            for letter in set(one_line(text)):
                letters[_file_with(letter, files) or BOXES].add(letter)
        return {file: drawn for file, drawn in letters.items() if drawn}

    def notices(self) -> list[str]:
        notices = []
        for family in self._missing_families:
            if family.casefold() in map(str.casefold, self._installed.pictorial()):
                notices.append(f"the font {family!r} {_PICTORIAL}, so another is used. Change the theme's `font`.")
            else:
                remedy = "Install it and render with --force, or change the theme's `font`."
                notices.append(f"the font {family!r} is not installed, so another is used. {remedy}")
        if self._lacking:
            notices.append(f"no font here has {self._named_lacking()}, so the reader's own fonts must draw them.")
        return notices

    def refuse_boxes(self) -> None:
        """A character that was measured, and that no font has, would be drawn as a box."""
        if not self._lacking:
            return
        remedy = "Install a font that has them, such as one of the Noto fonts, or remove them from the text."
        for family, letters in self._installed.pictorial().items():
            if letters & self._lacking:
                remedy = f"{family!r} has them, but {_PICTORIAL}. Install a plain one, such as Noto Emoji or Symbola."
        raise PrvizError(f"no font can draw {self._named_lacking()}. {remedy}")

    def _named_lacking(self) -> str:
        return listing((f"{letter!r} (U+{ord(letter):04X})" for letter in sorted(self._lacking)), most=8)

    @cached_property
    def _installed(self) -> "InstalledFonts":
        from prviz.render.installed import InstalledFonts  # most figures need only the bundled fonts

        return InstalledFonts()

    def _file_of(self, family: str, bold: bool) -> FontPath | None:
        if family.casefold() == BUNDLED_FAMILY.casefold():
            return _BUNDLED[bold][0]
        return self._installed.named(family, bold)

    def _width(self, text: str, bold: bool = False) -> float:
        return sum(run.advance for run in self.runs(text, bold))

    def _runs(self, text: str, bold: bool) -> list[Run]:
        return self.face(text, bold).runs(one_line(text))

    def _is_chosen(self, letter: str, bold: bool) -> bool:
        unseen = unicodedata.category(letter) in ("Cc", "Cf") or "\ufe00" <= letter <= "\ufe0f"
        return unseen or _file_with(letter, self._chosen[bold]) is not None

    def _face_adding(self, letters: frozenset[str], bold: bool) -> Face:
        others, lacking = self._installed.covering(set(letters), bold) if letters else ([], set())
        self._lacking |= lacking
        return face_of((*self._chosen[bold], *others, BOXES))


def spaced(runs: Iterable[Run]) -> Iterator[tuple[Run, float]]:
    """Each with how far along the line it starts."""
    along = 0.0
    for run in runs:
        yield run, along
        along += run.advance


def one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def _file_with(letter: str, files: Sequence[FontPath]) -> FontPath | None:
    return next((file for file in files if draws(file, letter)), None)
