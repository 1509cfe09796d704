"""A variable font at one weight. matplotlib draws only its default one, which may be anything from thin to black."""

# mypy: disable-error-code="import-untyped"

import hashlib
import os
from pathlib import Path

import matplotlib
from fontTools.ttLib import TTFont, TTLibError
from matplotlib.font_manager import FontPath

from prviz.render.settings import quiet

_REGULAR, _BOLD = 400, 700


def at_weight(file: FontPath, bold: bool) -> FontPath:
    """The file itself, unless its weight varies. An instance takes seconds to make, so it is kept in a cache."""
    try:
        font = TTFont(file.path, fontNumber=file.face_index, recalcTimestamp=False, lazy=True)
    except TTLibError:
        return file
    with font:
        axes = {axis.axisTag: axis for axis in font["fvar"].axes} if "fvar" in font else {}
        if "wght" not in axes:
            return file
        weight = min(max(_BOLD if bold else _REGULAR, axes["wght"].minValue), axes["wght"].maxValue)
        if weight == axes["wght"].defaultValue:
            return file
        key = hashlib.sha256(Path(file.path).read_bytes()).hexdigest()[:16]
        instance = Path(matplotlib.get_cachedir(), "prviz", f"{key}-{file.face_index}-{weight:g}.ttf")
        if not instance.exists():
            _save_instance(font, dict.fromkeys(axes) | {"wght": weight}, instance)
    return FontPath(str(instance), 0)


def _save_instance(font: TTFont, position: dict[str, float | None], path: Path) -> None:
    from fontTools.varLib.instancer import instantiateVariableFont

    with quiet("fontTools"):
        instantiateVariableFont(font, position, inplace=True)
    for record in font["name"].names:
        if record.nameID == 6:  # files tell fonts apart by this PostScript name
            record.string = f"{record.toUnicode()}-{position['wght']:g}"
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    font.save(draft)
    draft.replace(path)
