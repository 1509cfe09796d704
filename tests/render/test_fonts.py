import base64
import io
import re
from pathlib import Path
from unittest.mock import Mock
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from matplotlib import font_manager
from pages import clip_with, full_draw, written
from pypdf import PdfReader

from prviz import PrvizError
from prviz.marks import Text
from prviz.render.fonts import Fonts
from prviz.render.label import font_of_files
from prviz.render.subsets import as_truetype
from prviz.render.webfont import web_fonts

RARE, UNKNOWN = "\U0010ff00", "\U0010ff01"


def block_font(family, widths, truetype=False):
    """Each character is a solid block, so many thousandths of an em wide."""
    names = {ord(letter): f"u{ord(letter):X}" for letter in widths}
    advances = {".notdef": 500} | {names[ord(letter)]: width for letter, width in widths.items()}
    outlines = {}
    for name, width in advances.items():
        pen = T2CharStringPen(width, None)
        pen.moveTo((0, 0))
        for corner in ((width, 0), (width, 700), (0, 700)):
            pen.lineTo(corner)
        pen.closePath()
        outlines[name] = pen.getCharString()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(list(advances))
    builder.setupCharacterMap(names)
    builder.setupCFF(family.replace(" ", ""), {}, outlines, {})
    builder.setupHorizontalMetrics({name: (width, 0) for name, width in advances.items()})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family.replace(" ", "")})
    builder.setupOS2()
    builder.setupPost()
    return as_truetype(builder.font) if truetype else builder.font


@pytest.fixture
def install(monkeypatch):
    """As a font is just after it is installed: on the system, and not yet in matplotlib's cached list."""

    def install(*fonts):
        collection = TTCollection()
        collection.fonts = list(fonts)
        collection.save(path := Path("new.ttc").absolute())
        Path("broken.ttf").write_bytes(b"not a font")
        monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(path), str(Path("broken.ttf").absolute())])

    return install


def ink(text, fonts):
    return (full_draw(clip_with([Text("", 10, 100, text, 40)], fonts=fonts)) < 128).all(axis=2)


def file_saying(text, kind, **settings):
    return written(clip_with([Text("", 10, 100, text, 20)], **settings), kind)


def test_widths_are_those_of_the_bundled_font_with_its_kerning_even_if_a_namesake_is_installed(install):
    install(block_font("Source Sans 3", {"0": 900}))
    for fonts in (Fonts(), Fonts(["Source Sans 3"])):
        assert (fonts.width("0"), fonts.width("0", bold=True)) == pytest.approx((0.497, 0.513), abs=0.001)
        assert fonts.width("AV") < fonts.width("A") + fonts.width("V") - 0.01
        assert fonts.width("a\nb") == fonts.width("a b") > fonts.width("ab")
        assert fonts.notices() == []


def test_digits_are_equally_wide_in_any_font(install, caplog):
    install(block_font("Uneven", {"1": 200, "8": 800, "x": 300}))
    fonts = Fonts(["Uneven"])
    assert not caplog.records
    assert fonts.width("11x") == fonts.width("88x") == pytest.approx(1.9, abs=0.001)
    assert np.flatnonzero(ink("1", fonts).any(axis=0)).tolist() == list(range(22, 30))
    assert PdfReader(file_saying("x181x", "pdf", fonts=fonts)).pages[0].extract_text().replace(" ", "") == "x181x"
    glyphs = ElementTree.parse(file_saying("x181x", "svg", fonts=fonts)).iterfind(".//{*}use")
    assert [float(glyph.get("x")) for glyph in glyphs] == pytest.approx([0, 60, 110, 220, 270], abs=0.2)


def test_right_to_left_text_is_reordered_and_joined():
    fonts = Fonts()
    assert (ink("\u05dc 12 ש", fonts) != ink("ש", fonts))[:, :35].sum() < 10  # the last letter is drawn leftmost
    assert fonts.width("ببب") < 0.7 * 3 * fonts.width("ب")


def test_an_installed_font_stands_in_unasked_and_what_none_has_is_named(install, recwarn):
    install(block_font("Other", {"x": 500}), block_font("Rare", {RARE: 750}))
    known, fonts = list(font_manager.fontManager.ttflist), Fonts(["No Such Font"])
    assert ink(RARE, fonts).sum() == 30 * 28
    [family] = fonts.notices()
    assert "'No Such Font' is not installed" in family
    assert ink(f"{UNKNOWN}\u200d", fonts).any()
    assert re.findall(r"U\+\w+", fonts.notices()[1]) == ["U+10FF01"]
    assert font_manager.fontManager.ttflist == known
    assert [str(each.message) for each in recwarn if each.category is not ResourceWarning] == []


@pytest.mark.parametrize("kind", ["png", "gif", "svg", "pdf"])
def test_a_character_that_no_font_has_is_refused(kind):
    with pytest.raises(PrvizError, match=r"no font can draw .*U\+10FF01.*Install a font"):
        file_saying(UNKNOWN, kind)
    assert not list(Path().iterdir())


def test_a_font_of_pictures_is_not_called_missing(install, monkeypatch):
    install(block_font("Colour Emoji", {RARE: 1000}))
    monkeypatch.setattr(font_manager.FontManager, "addfont", Mock(side_effect=RuntimeError))
    fonts = Fonts(["Colour Emoji"])
    assert "'Colour Emoji' is made of colour pictures" in fonts.notices()[0]
    with pytest.raises(PrvizError, match="'Colour Emoji' has them"):
        file_saying(RARE, "png", fonts=fonts)


def test_a_variable_font_keeps_its_bold(install, monkeypatch, tmp_path):
    monkeypatch.setattr(matplotlib, "get_cachedir", lambda: str(tmp_path))
    builder = FontBuilder(font=block_font("Varying", {"x": 100}, truetype=True))
    builder.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    xs = [x for x, _ in builder.font["glyf"]["u78"].coordinates] + [0, 100, 0, 0]
    builder.setupGvar({"u78": [TupleVariation({"wght": (0, 1, 1)}, [(8 * x, 0) for x in xs])]})
    install(builder.font)
    fonts = Fonts(["Varying"])
    assert (fonts.width("x"), fonts.width("x", bold=True)) == pytest.approx((0.4, 0.7), abs=0.001)


def test_svg_text_states_its_length():
    [group] = ElementTree.parse(file_saying("Recall 80%", "svg", svg_text=True)).iterfind(".//{*}text/..")
    length = float(group.get("font-size")) * Fonts().width("Recall 80%")
    assert float(group[0].get("textLength")) == pytest.approx(length, abs=0.01)
    assert re.fullmatch(r'"prviz-\w+","Source Sans 3",sans-serif', group.get("font-family"))


def test_a_font_that_was_removed_is_a_notice(monkeypatch):
    gone = font_manager.FontEntry(fname="gone.ttf", name="Gone", size="scalable")
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [gone, *font_manager.fontManager.ttflist])
    assert "'Gone' is not installed" in Fonts(["Gone"]).notices()[0]


def test_the_system_is_not_searched_for_text_that_the_bundled_fonts_have(monkeypatch):
    monkeypatch.delattr(font_manager, "findSystemFonts")
    assert Fonts().width("Précision ≥ 95\u202f% → ✓ שלום") > 5


@pytest.mark.parametrize("truetype", [False, True])
def test_a_pdf_embeds_any_font_as_the_truetype_that_it_declares(install, truetype):
    install(block_font("Other", {"x": 500}), block_font("Rare", {RARE: 750}, truetype))
    text = f"$5 office {RARE} 10% of $10"
    page = PdfReader(file_saying(text, "pdf"), strict=True).pages[0]
    assert page.extract_text() == text
    widths = []
    for font in page["/Resources"]["/Font"].values():
        [inner] = font["/DescendantFonts"]
        embedded = TTFont(io.BytesIO(inner["/FontDescriptor"]["/FontFile2"].get_data()))
        widths += [getattr(embedded["glyf"][name], "xMax", 0) for name in embedded.getGlyphOrder()]
    assert 750 in widths


def test_svg_has_outlines_or_else_inert_text_and_its_font():
    text = "</style><script>$5 -- $10 & \x07</script>"
    for svg_text, expected in ((False, []), (True, [text.replace("\x07", " ")])):
        path = file_saying(text, "svg", svg_text=svg_text, title_of=lambda frame: text, alt=text)
        tree = ElementTree.parse(path)
        assert [element.text for element in tree.iterfind(".//{*}text")] == expected
        assert tree.find(".//{*}script") is None
        assert ("@font-face" in path.read_text(encoding="utf-8")) == svg_text


def test_a_web_font_is_small_renamed_licensed_and_the_same_at_any_time(monkeypatch):
    texts = [("abc", False), ("ש", False), ("1", True)]
    embedded = web_fonts(Fonts(), texts)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    assert web_fonts(Fonts(), reversed(texts)) == embedded
    fonts = [TTFont(io.BytesIO(base64.b64decode(data))) for data in re.findall(r"base64,(.*?)\)", embedded.rules)]
    assert ["".join(map(chr, font.getBestCmap())) for font in fonts] == ["abc", "ש", "1"]
    assert [len(names) for names in embedded.families.values()] == [2, 1]
    assert not [record for record in fonts[0]["name"].names if record.nameID < 7 and str(record).startswith("Source")]
    assert "Open Font License" in fonts[0]["name"].getDebugName(13)
    assert len(embedded.rules) < 20_000


def test_a_matplotlib_that_no_longer_falls_back_among_files_is_refused(monkeypatch):
    files = Fonts().face("Text").files
    assert font_of_files(files, 17).get_family() == list(files)
    monkeypatch.setattr("prviz.render.label._Files.get_file", lambda self: None)
    monkeypatch.setattr("prviz.render.label._Files.get_family", lambda self: ["DejaVu Sans"])
    with pytest.raises(PrvizError, match="another font"):
        font_of_files(files, 18)
