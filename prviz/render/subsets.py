"""Cutting a font down to the letters that a file needs."""

# mypy: disable-error-code="import-untyped"

import hashlib
import io
from collections.abc import Iterable
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from matplotlib.font_manager import FontPath

from prviz.render.settings import quiet

_NAMES, _STYLE, _LEGAL = (1, 3, 4, 6), (2,), (0, 13, 14)  # records of the name table
_CURVE_ERROR = 0.001  # ems
_CUBIC_TABLES = ("CFF ", "CFF2")


def subset(file: FontPath, letters: Iterable[str]) -> TTFont:
    """It keeps its copyright and licence but takes a new name, since open licences reserve the old one."""
    font = _opened(file)
    options = Options(hinting=False, notdef_outline=True, name_IDs=[*_NAMES, *_STYLE, *_LEGAL])
    options.layout_features = [*options.layout_features, "tnum"]
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=sorted(map(ord, letters)))
    with quiet("fontTools.subset"):  # it warns of each table that it has no use for
        subsetter.subset(font)
    name = "prviz-" + hashlib.sha256(str(font["name"].getDebugName(6)).encode()).hexdigest()[:8]
    for record in font["name"].names:
        if record.nameID in _NAMES:
            record.string = name
    if "CFF " in font:
        font["CFF "].cff.fontNames = [name]
    return font


def is_truetype(file: FontPath) -> bool:
    return "glyf" in _opened(file)


def as_truetype(font: TTFont) -> TTFont:
    """With its cubic curves redrawn as quadratic ones."""
    outlines, glyphs = font.getGlyphSet(), {}
    for name in font.getGlyphOrder():
        pen = TTGlyphPen(None)
        outlines[name].draw(Cu2QuPen(pen, _CURVE_ERROR * font["head"].unitsPerEm, reverse_direction=True))
        glyphs[name] = pen.glyph()
    for table in (*_CUBIC_TABLES, "VORG"):
        if table in font:
            del font[table]
    font.sfntVersion = "\0\1\0\0"
    builder = FontBuilder(font=font)
    builder.isTTF = True
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (font["hmtx"][name][0], glyph.xMin) for name, glyph in glyphs.items()})
    builder.setupMaxp()
    return font


def _opened(file: FontPath) -> TTFont:
    """From memory, since a font that is read lazily would hold its file open."""
    return TTFont(
        io.BytesIO(Path(file.path).read_bytes()), fontNumber=file.face_index, recalcTimestamp=False, lazy=True
    )
