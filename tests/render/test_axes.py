"""The figure that users get, and draw on."""

import io
import pickle
import re

import matplotlib.text
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from pages import HEIGHT, LIGHT, WIDTH, clip_with
from PIL import Image

from prviz.marks import Dots, Points, Rect, Text
from prviz.marks.geometry import Box
from prviz.marks.page import DataScale, PlotArea
from prviz.render.artists import figure_of
from prviz.style.colours import channels

pytestmark = pytest.mark.filterwarnings("error")
CURVE, SCORES = Box(20, 40, 140, 160), Box(180, 40, 300, 100)
PLOTS = [
    PlotArea("pr_curve", CURVE, DataScale(), DataScale()),
    PlotArea("scores", SCORES, DataScale(0.99, 0.01, "logit"), DataScale(1, 100, "log")),
]
MARKS = [
    Rect("", CURVE, "fp"),
    Dots("", Points([240], [70]), 10, "tp"),
    Text("", 20, 30, "From $5 to $10", 20, "recall"),
]


def figure(ax=None, **settings):
    clip = clip_with(MARKS, plots=PLOTS, **settings)
    return figure_of(clip, clip.stills[0], ax)


def saved(figure, **options):
    figure.savefig(file := io.BytesIO(), format="png", **options)
    return np.asarray(Image.open(file).convert("RGB"))


def extent(picture, colour):
    rows, columns = np.nonzero((picture == channels(colour)).all(axis=2))
    return Box(columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)


def label(figure):
    [found] = [text for text in figure.findobj(matplotlib.text.Text) if text.get_text() == "From $5 to $10"]
    return found


def test_each_plot_has_an_axes_over_it_in_data_coordinates():
    curve, scores = figure(size=(640, 360)).axes
    assert (curve.get_label(), scores.get_label()) == ("pr_curve", "scores")
    assert (scores.get_xscale(), scores.get_yscale()) == ("logit", "log")
    assert curve.transData.transform((0.25, 1)) == pytest.approx((2 * 50, 2 * (HEIGHT - 40)), abs=0.01)
    assert scores.transData.transform((0.99, 10)) == pytest.approx((2 * 180, 2 * (HEIGHT - 70)), abs=0.01)


def assert_additions_land_on_the_plot(figure, **options):
    curve = next(axes for axes in figure.axes if axes.get_label() == "pr_curve")
    curve.axhline(0.75, color="#ff0000", linewidth=3, solid_capstyle="butt")
    curve.plot([0.25, 0.25], [-5, 0.5], color="#00ff00", linewidth=3, solid_capstyle="butt")
    picture = saved(figure, **options)
    plot, level, upright, dot = (extent(picture, c) for c in (LIGHT.negative, "#ff0000", "#00ff00", LIGHT.positive))
    assert (curve.get_xlim(), curve.get_ylim()) == ((0, 1), (0, 1))
    assert (plot.height, dot.width * 6) == pytest.approx((plot.width, plot.width), abs=13)
    assert (level.left, level.right, level.y) == pytest.approx((plot.left, plot.right, plot.y - plot.height / 4), abs=2)
    assert (upright.x, upright.top) == pytest.approx((plot.x - plot.width / 4, plot.y), abs=2)
    assert extent(picture, LIGHT.recall).width / plot.width == pytest.approx(1, abs=0.08)  # text keeps its proportion


@pytest.mark.parametrize("options", [{}, {"dpi": 250}, {"dpi": 200, "bbox_inches": "tight"}])
def test_what_users_add_shows_where_they_expect(options):
    assert_additions_land_on_the_plot(figure(size=(640, 360)), **options)


@pytest.mark.parametrize("layout", [None, "tight", "constrained", "subfigure"])
def test_a_scene_takes_the_place_of_a_users_axes_and_follows_it(layout):
    theirs = Figure(figsize=(4, 4), layout=None if layout == "subfigure" else layout)
    FigureCanvasAgg(theirs)
    other, host = (theirs.subfigures(1, 2)[1] if layout == "subfigure" else theirs).subplots(2, 1)
    current = theirs.gca()
    assert figure(host) is theirs
    assert theirs.gca() is current
    theirs.set_size_inches(14, 8)
    assert_additions_land_on_the_plot(theirs)
    assert host.bbox.width / host.bbox.height == pytest.approx(WIDTH / HEIGHT)
    assert host.bbox.fully_contains(*label(theirs).get_window_extent().max)
    assert not host.bbox.overlaps(other.bbox)


def test_texts_can_be_found_and_changed_and_the_figure_pickled():
    drawn = figure(size=(1280, 720))
    before = extent(saved(drawn), LIGHT.recall)
    label(drawn).set(color="#ff00ff", fontsize=label(drawn).get_fontsize() / 2)
    after = extent(saved(pickle.loads(pickle.dumps(drawn))), "#ff00ff")
    assert after.width == pytest.approx(before.width / 2, abs=4)


@pytest.mark.parametrize("kind", ["pdf", "svg", "eps", "jpg"])
def test_it_saves_in_other_formats(kind, caplog):
    (drawn := figure()).savefig(with_text := io.BytesIO(), format=kind, bbox_inches="tight")
    label(drawn).set_visible(False)
    drawn.savefig(without := io.BytesIO(), format=kind, bbox_inches="tight")
    assert with_text.tell() > without.tell() + 500
    assert not [record for record in caplog.records if record.levelname == "WARNING"]


def test_its_text_stays_text_in_an_svg_if_the_users_settings_say_so():
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure().savefig(file := io.StringIO(), format="svg")
    assert re.search(r"<text [^>]*Source Sans 3[^>]*>From \$5 to \$10</text>", file.getvalue())


def test_it_offers_notebooks_a_png_of_its_size():
    assert Image.open(io.BytesIO(figure(size=(333, 187))._repr_png_())).size == (333, 187)
