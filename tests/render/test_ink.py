"""Every kind of mark leaves ink where it should, in its colour, in each back end."""

import io
import shutil
import subprocess
from dataclasses import replace

import matplotlib
import numpy as np
import PIL.Image
import pytest
from pages import DARK, HEIGHT, LIGHT, WIDTH, clip_with, full_draw, written
from playwright.sync_api import sync_playwright

from prviz.marks import Area, Bitmap, Dots, Image, Line, Points, Rect, Text
from prviz.marks.geometry import Box
from prviz.render.artists import figure_of
from prviz.render.fonts import face_of
from prviz.style.colours import channels

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
ZOOM = 3
SIZE = WIDTH * ZOOM, HEIGHT * ZOOM
LOGO = np.zeros((40, 40, 4), dtype=np.uint8)
LOGO[:20, :20], LOGO[20:, 20:] = (*channels(DARK.positive), 255), (*channels(DARK.negative), 128)
TEXTS = [
    Text("", 10, 25, "HILL 11 HEH", 20, "recall"),
    Text("", 200, 25, "HIH", 20, "precision", "center", bold=True),
    Text("", 310, 25, "HEH", 20, "ink", "right"),
    Text("", 310, 150, "HHHI", 20, "ink", upright=True),
]
MARKS = [
    *TEXTS,
    Rect("", Box(10, 40, 50, 70), "tp", "ink", 4),
    Rect("", Box(60, 40, 100, 70), "fp", radius=12),
    Rect("", Box(90, 50, 110, 60), "fn"),
    Line("", Points([120, 150, np.nan, 170, 200], [40, 70, np.nan, 70, 40]), "recall", 4),
    Line("", Points([210, 280], [50, 50]), "precision", 4, (10, 6), crisp=True),
    Line("", Points([210, 280], [65, 65]), "ink", 4, opacity=0.5),
    Dots("", Points([20, 45, 70, 95], [95] * 4), 8, "tp", "ink", 3, start=1, stop=3),
    Dots("", Points([120], [95]), 8, None, "fp", 3),
    Dots("", Points(np.linspace(150, 280, 3000), [95] * 3000), 4, "tn", stop=1500),
    Area("", Points([10, 70, 10], [120, 170, 170]), "precision", 0.4),
    Image("", Box(100, 120, 150, 170), Bitmap(LOGO)),
]
COLOUR_AT = {
    "tp": [(30, 55), (45, 95), (70, 95), (110, 130)],
    "ink": [(9, 55), (30, 71), (53, 95)],
    "fp": [(80, 55), (61, 55), (128, 95)],
    "fn": [(95, 55)],
    "recall": [(135, 55), (185, 55)],
    "precision": [(212, 50), (218, 50), (228, 50)],
    "ink/50": [(240, 65)],
    "tn": [(160, 95), (210, 95)],
    "precision/40": [(20, 160)],
    "negative/50": [(140, 160)],
    "background": [(1, 1), (61, 41), (160, 70), (223, 50), (20, 95), (95, 95), (120, 95), (230, 95), (140, 130)],
}


def opened(file):
    with PIL.Image.open(file) as picture:
        return np.asarray(picture.convert("RGB"))


def from_figure(clip):
    figure_of(clip, clip.stills[0]).savefig(file := io.BytesIO(), format="png")
    return opened(file)


def from_pdf(clip):
    if not shutil.which("pdftoppm"):
        pytest.skip("poppler is not on PATH")
    command = ["pdftoppm", "-png", "-r", str(96 * ZOOM), written(clip, "pdf")]
    done = subprocess.run(command, capture_output=True, check=True)
    assert not done.stderr
    return opened(io.BytesIO(done.stdout))[: SIZE[1], : SIZE[0]]


def from_svg(clip):
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=ZOOM)
        page.goto(written(clip, "svg").absolute().as_uri())
        page.evaluate("document.fonts.ready.then(() => true)")
        return opened(io.BytesIO(page.screenshot()))


BACK_ENDS = {
    "png": lambda clip: opened(written(clip, "png")),
    "figure": from_figure,
    "pdf": from_pdf,
    "svg": from_svg,
    "svg with text": lambda clip: from_svg(replace(clip, svg_text=True)),
}


def near(picture, colour, tolerance):
    return (np.abs(picture.astype(int) - channels(colour)) <= tolerance).all(axis=-1)


def extent(ink):
    rows, columns = np.nonzero(ink)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]) / ZOOM


@pytest.mark.parametrize("back_end", BACK_ENDS)
def test_each_mark_leaves_its_colour_in_its_place(back_end):
    clip = clip_with(MARKS, size=SIZE, theme=DARK)
    picture, raster = BACK_ENDS[back_end](clip), full_draw(clip)
    assert picture.shape == raster.shape
    for role, places in COLOUR_AT.items():
        for x, y in places:
            assert near(picture[y * ZOOM, x * ZOOM], DARK.colour(role), 3), (role, x, y)
    for text in TEXTS:
        width, capitals = clip.fonts.width(text.text, text.bold) * text.size, 0.66 * text.size
        left = text.x - width * {"left": 0, "center": 0.5, "right": 1}[text.align]
        box = Box(left, text.y - capitals, left + width, text.y)
        if text.upright:
            box = Box(text.x - capitals, text.y - width, text.x, text.y)
        left, top, right, bottom = (round(side * ZOOM) for side in box.padded(-6))
        ink, expected = (near(each[top:bottom, left:right], DARK.colour(text.colour), 70) for each in (picture, raster))
        assert extent(ink) == pytest.approx([6, 6, 6 + box.width, 6 + box.height], abs=2.6), text
        assert extent(ink) == pytest.approx(extent(expected), abs=0.7), text
        assert ink.sum() == pytest.approx(expected.sum(), rel=0.2), text


@pytest.mark.parametrize("back_end", ["png", "figure", "pdf"])
def test_a_detailed_logo_is_averaged_and_hidden_colours_do_not_bleed(back_end):
    stripes = np.zeros((900, 900, 4), dtype=np.uint8)
    stripes[:, ::2], stripes[:, 1::2] = (0, 0, 0, 255), (255, 0, 0, 0)
    picture = BACK_ENDS[back_end](clip_with([Image("", Box(10, 10, 41, 41), Bitmap(stripes))], size=SIZE))
    assert near(picture[45:105, 45:105], "#808080", 12).all()


def test_text_is_made_legible_on_its_ground():
    marks = [Rect("", Box(0, 0, WIDTH, HEIGHT), "fp"), Text("", 20, 100, "H", 80, "auto", ground="fp")]
    for back_end in ("png", "figure"):
        assert near(BACK_ENDS[back_end](clip_with(marks)), LIGHT.background, 0).sum() > 400


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_the_hosts_settings_change_no_byte_and_are_left_alone(kind):
    wave = Line("", Points(np.linspace(0, WIDTH, 500), 110 + np.sin(np.arange(500)) / 3), "ink", 1)
    expected = written(clip_with([*MARKS, wave]), kind).read_bytes()
    hostile = {
        "font.family": "serif", "font.size": 30, "font.style": "italic", "font.enable_last_resort": False,
        "text.usetex": True, "text.hinting": "force_autohint", "path.simplify_threshold": 1, "path.sketch": (3, 9, 2),
        "agg.path.chunksize": 101, "patch.antialiased": False, "lines.scale_dashes": False, "image.origin": "lower",
        "savefig.bbox": "tight", "savefig.transparent": True, "svg.fonttype": "none", "pdf.use14corefonts": True,
    }  # fmt: skip
    with matplotlib.rc_context(hostile):
        face_of.cache_clear()  # so that the words are shaped again
        before = dict(matplotlib.rcParams.copy())
        assert written(clip_with([*MARKS, wave]), kind).read_bytes() == expected
        assert dict(matplotlib.rcParams.copy()) == before
