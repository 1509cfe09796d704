"""The two ways in which an SVG file holds its letters. The rest is drawn as the player draws it."""

import json
import zlib
from collections.abc import Iterable, Iterator

from matplotlib.path import Path
from matplotlib.textpath import TextToPath

from prviz.marks import BEFORE_ANCHOR, Mark, Text
from prviz.render.fonts import BUNDLED_FAMILY, Fonts, one_line, spaced
from prviz.render.vector import Drawing, Element, Value, short
from prviz.style.theme import Theme

_EM = TextToPath.FONT_SCALE
"""A glyph's outline has this many units to the em."""
_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
_TEXT_RULE = (
    "text{white-space:pre;unicode-bidi:plaintext;font-variant-numeric:tabular-nums;text-rendering:geometricPrecision}"
)


class TextDrawing(Drawing):
    """Text stays text, and its fonts are embedded."""

    is_for_a_screen = False

    def __init__(self, theme: Theme, fonts: Fonts, marks: Iterable[Mark]) -> None:
        from prviz.render.webfont import web_fonts  # fontTools is slow to import

        super().__init__(theme)
        self._fonts = fonts
        self._embedded = web_fonts(fonts, [(mark.text, mark.bold) for mark in marks if isinstance(mark, Text)])

    def definitions(self) -> str:
        return f"<style>{self._embedded.rules}\n{_TEXT_RULE}</style>"

    def _text(self, mark: Text, **attributes: Value) -> Iterator[Element]:
        """A viewer that ignores the embedded fonts is told the real families, and the room to fit them in."""
        families = [*self._embedded.families[mark.bold], *self._fonts.families, BUNDLED_FAMILY]
        names = ",".join(json.dumps(one_line(family), ensure_ascii=False) for family in families)
        length = self._fonts.width(mark.text, mark.bold) * mark.size
        return super()._text(
            mark, font_family=f"{names},sans-serif", textLength=length, lengthAdjust="spacingAndGlyphs"
        )


class OutlinedDrawing(Drawing):
    """Each glyph's outline is given once, and used wherever it stands."""

    is_for_a_screen = False

    def __init__(self, theme: Theme, fonts: Fonts) -> None:
        super().__init__(theme)
        self._fonts = fonts
        self._glyphs: dict[str, str] = {}

    def definitions(self) -> str:
        return "".join(f'<path id="{name}" d="{outline}"/>' for name, outline in self._glyphs.items())

    def _text(self, mark: Text, **attributes: Value) -> Iterator[Element]:
        turn, scale = " rotate(-90)" if mark.upright else "", mark.size / _EM
        style = self._style(
            mark, "use", ("xlink:href", "x", "y"), aria_label=one_line(mark.text),
            transform=f"translate({mark.x:.2f} {mark.y:.2f}){turn} scale({scale:g} {-scale:g})",
        )  # fmt: skip
        back = self._fonts.width(mark.text, mark.bold) * BEFORE_ANCHOR[mark.align]
        for run, along in spaced(self._fonts.runs(mark.text, mark.bold)):
            for shape, x, y in run.glyphs:
                outline = _path_data(Path(*shape))
                name = f"g{zlib.crc32(outline.encode()):x}"  # for its content, as a page may hold several pictures
                self._glyphs[name] = outline
                yield style, f"#{name}", short(x + (along + run.indent - back) * _EM), short(y)


def _path_data(path: Path) -> str:
    return "".join(
        _COMMANDS[code] + " ".join(f"{number:.1f}" for number in numbers) if code in _COMMANDS else "Z"
        for numbers, code in path.iter_segments(simplify=False)
    )
