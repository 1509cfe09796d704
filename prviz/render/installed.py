"""Finding fonts on this computer."""

import contextlib
import copy
import re
from pathlib import Path

from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from matplotlib import font_manager
from matplotlib.font_manager import FontEntry, FontPath, FontProperties

from prviz.render.glyphs import draws
from prviz.render.settings import default_style, quiet
from prviz.render.variable import at_weight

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
        self._undrawable: list[str] = []
        for file in sorted(set(font_manager.findSystemFonts()) - {entry.fname for entry in manager.ttflist}):
            try:
                manager.addfont(file)
            except (OSError, RuntimeError, ValueError):  # broken, or made of bitmaps
                self._undrawable.append(file)
        manager.ttflist.sort(key=lambda entry: (entry.fname, entry.index))

    def named(self, family: str, bold: bool) -> FontPath | None:
        with default_style(), quiet(font_manager.__name__):  # it warns of a family that has no bold
            wanted = FontProperties(family=[family], weight="bold" if bold else "normal")
            try:
                file = self._manager.findfont(wanted, fallback_to_default=False, rebuild_if_missing=False)
            except ValueError:
                return None
        return at_weight(file, bold)

    def pictorial(self) -> dict[str, set[str]]:
        """The families that are installed but have no outlines, as colour emoji, and the characters of each."""
        families = {}
        for file in self._undrawable:
            with contextlib.suppress(Exception), TTFont(file, fontNumber=0, lazy=True) as font:  # it may be broken
                families[str(font["name"].getBestFamilyName())] = set(map(chr, font.getBestCmap()))
        return families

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
            if not _BOXES.search(entry.name) and (found := {letter for letter in letters if draws(file, letter)}):
                files.append(at_weight(file, bold))
                letters = letters - found
        return files, letters
