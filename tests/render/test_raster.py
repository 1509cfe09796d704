import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from pages import HEIGHT, WIDTH, Shot, clip_with, full_draw, random_frames

from prviz.marks import Area, Dots, Line, Points, Rect, Text
from prviz.marks.geometry import Box
from prviz.render import stamps


def inked(marks, **settings):
    return (full_draw(clip_with(marks, **settings)) != 255).any(axis=2)


@pytest.mark.parametrize(("seed", "size"), list(enumerate([(320, 180), (320, 180), (64, 64), (333, 187), (701, 395)])))
def test_a_repaint_equals_a_full_draw_in_any_order_and_says_where_it_changed(seed, size):
    clip = clip_with(*random_frames(seed, 16), size=size)
    expected, raster = [full_draw(clip, frame) for frame in clip.frames], clip.raster()
    for index in [*range(16), *np.random.default_rng(seed).permutation(16)]:
        before = raster.pixels.copy()
        for window in raster.paint(clip.frames[index]):
            before[window.slices] = raster.pixels[window.slices]
        np.testing.assert_array_equal(raster.pixels[..., :3], expected[index])
        np.testing.assert_array_equal(before, raster.pixels)
        assert (raster.pixels[..., 3] == 255).all()


def test_only_what_differs_is_repainted():
    cloud = Points(np.linspace(0, WIDTH, 10_000), np.random.default_rng(0).uniform(100, 150, 10_000))

    def shot(cut, count):
        dots = Dots("", cloud, 1, "tn", stop=cut), Dots("", cloud, 1, "fp", start=cut)
        return Shot((Text("", 10, 30, f"So far we found {count}", 20), *dots))

    raster = clip_with([]).raster()
    raster.paint(shot(5000, 41))
    assert raster.paint(shot(5000, 41)) == []
    [digit] = raster.paint(shot(5000, 42))
    assert digit.right - digit.left <= 12
    [dots] = raster.paint(shot(5100, 42))
    assert 155 <= dots.left < dots.right <= 167


def test_memory_is_flat_in_the_number_of_frames(monkeypatch):
    monkeypatch.setattr(stamps, "_MOST_KEPT_WORDS", 40)
    raster, held = clip_with([]).raster(), []
    tracemalloc.start()
    for index in range(200):
        curve = Line("", Points(np.linspace(0, WIDTH, 1000), np.linspace(0, index, 1000)), "ink", 1)
        raster.paint(Shot((curve, Text("", 0, 90, "Growing", 40 + index / 10))))
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert max(held[100:]) - max(held[:100]) < 300_000


@pytest.mark.parametrize("size", [(64, 36), (320, 180), (1000, 562)])
def test_rectangles_and_crisp_lines_fill_whole_pixels_and_thin_ones_are_kept(size):
    for mark in (
        Rect("", Box(10.3, 20.6, 10.31, 90.2), "ink"),
        Rect("", Box(10.3, 20.6, 70.5, 90.2), None, "ink", 0.3),
        Line("", Points([10.3, 200.7], [50.4, 50.4]), "ink", 0.2, crisp=True),
        Line("", Points([10.3, 10.3], [20.4, 150.9]), "ink", 1.5, (4, 3), crisp=True),
    ):
        assert len(np.unique(full_draw(clip_with([mark], size=size))[..., 0])) == 2, mark


def test_marks_with_nothing_to_show_leave_no_ink():
    none, gaps, far = Points([], []), Points([np.nan] * 2, [np.nan] * 2), Points([1e7, 2e7, 1e7], [1e7, 2e7, 3e7])
    marks = [Text("", 9, 30, "", 20), Text("", 9, 30, " \n", 20), Rect("", Box(9, 9, 50, 9), "ink")]
    for points in (none, gaps, far):
        marks += [Line("", points, "ink", 2, crisp=True), Dots("", points, 3, "ink"), Area("", points, "ink")]
    assert not inked(marks).any()
    assert not inked([]).any()


def test_a_line_from_far_off_the_page_is_drawn_on_it():
    assert inked([Line("", Points([-1e7, 1e7], [-1e7, 1e7]), "ink", 2)]).diagonal().sum() == HEIGHT


def test_a_dot_is_centred_on_its_point_and_not_on_a_pixel():
    for x in (100, 100.25, 100.5):
        darkness = (255 - full_draw(clip_with([Dots("", Points([x], [50]), 3, "ink")]))[..., 0]).sum(axis=0)
        assert np.average(np.arange(WIDTH) + 0.5, weights=darkness) == pytest.approx(x, abs=0.03)


def test_pixels_need_no_figure():
    code = "import sys, prviz.export.gif, prviz.export.png, prviz.export.mp4, prviz.export.webp; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "prviz.render.raster" in loaded
    assert not {"matplotlib.figure", "matplotlib.axes", "matplotlib.pyplot", "fontTools.subset"} & set(loaded)
