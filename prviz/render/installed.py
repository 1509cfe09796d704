"""Finding fonts on this computer."""

import contextlib
import copy
import re
from pathlib import Path

from matplotlib import font_manager
from matplotlib.font_manager import FontEntry, FontPath, FontProperties

from prviz.render.settings import default_style, quiet

_BOXES = re.compile(r"last ?resort|blank|^cm[a-z]+10$", re.IGNORECASE)  # these claim characters that they cannot draw
_SANS = re.compile(r"sans|gothic|hei|pingfang|segoe|arial|nirmala", re.IGNORECASE)
# Chinese, Japanese and Korean share characters but draw them differently. Kana or Hangul tells which is meant.
_REGIONS = (
    (re.compile("[\u3040-\u30ff]"), re.compile(r" JP|Yu Gothic|Meiryo|Hiragino Sans$")),
    (re.compile("[\uac00-\ud7af]"), re.compile(r" KR|Malgun|Gothic Neo")),
    (re.compile(""), re.compile(r" SC|YaHei")),
)


class InstalledFonts:
    def __init__(self) -> None:
        # matplotlib's list is cached on disk, and knows nothing of fonts added or removed since.
        self._manager = manager = copy.copy(font_manager.fontManager)
        manager.ttflist = [entry for entry in manager.ttflist if Path(entry.fname).is_file()]
        for file in sorted(set(font_manager.findSystemFonts()) - {entry.fname for entry in manager.ttflist}):
            with contextlib.suppress(OSError, RuntimeError, ValueError):  # broken, or made of bitmaps
                manager.addfont(file)
        manager.ttflist.sort(key=lambda entry: (entry.fname, entry.index))
        self._characters: dict[FontPath, dict[str, bool]] = {}

    def named(self, family: str, bold: bool) -> FontPath | None:
        with default_style(), quiet(font_manager.__name__):  # it warns of a family that has no bold
            wanted = FontProperties(family=[family], weight="bold" if bold else "normal")
            try:
                return self._manager.findfont(wanted, fallback_to_default=False, rebuild_if_missing=False)
            except ValueError:
                return None

    def covering(self, letters: set[str], bold: bool) -> tuple[list[FontPath], set[str]]:
        """The plainest fonts that between them have these letters, and the letters that none has."""
        region = next(names for script, names in _REGIONS if script.search("".join(letters)))

        def oddness(entry: FontEntry) -> tuple[object, ...]:
            weight = abs(int(font_manager.weight_dict.get(str(entry.weight), entry.weight)) - (700 if bold else 400))
            unusual = entry.style != "normal" or entry.stretch != "normal" or "Mono" in entry.name
            return unusual, not _SANS.search(entry.name), not region.search(entry.name), weight, entry.name

        files = []
        for entry in sorted(self._manager.ttflist, key=oddness):
            file = FontPath(entry.fname, entry.index)
            if letters and not _BOXES.search(entry.name) and (found := self._among(letters, file)):
                files.append(file)
                letters = letters - found
        return files, letters

    def _among(self, letters: set[str], file: FontPath) -> set[str]:
        known = self._characters.setdefault(file, {})
        if new := letters - known.keys():
            known |= dict.fromkeys(new, False)
            with contextlib.suppress(OSError, RuntimeError):
                font = font_manager.get_font(file)
                known |= {letter: bool(font.get_char_index(ord(letter))) for letter in new}
        return {letter for letter in letters if known[letter]}
