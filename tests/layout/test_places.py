"""Each place guarantees its least text size, or says what it reached."""

import re
import subprocess
from dataclasses import replace
from functools import cache
from shutil import which

import numpy as np
import pytest
from awkward import AWKWARD, close_models
from matplotlib.figure import Figure
from matplotlib.text import Text as Label
from PIL import Image
from reading import SOME, drawn, number
from support import SHIPPED, TOY_CSV, measure, named, one, page_of, shipped, still_marks, text_faults, text_of, texts_in

import prviz
from prviz.marks import Text
from prviz.marks.typesetting import bounds

# The width at which each is seen, and its least text there.
SEEN = {"slide": (960, 18), "column": (700, 13), "phone": (360, 12), "video": (360, 14), "print": (237.6, 7)}


def assert_suits(prepared, place):
    scene = prepared.scene.with_output(place=place)
    canvas, frames = page_of(replace(prepared, scene=scene), notices := [])
    width, least = SEEN[place]
    has_named_panels = "panels" in scene.model_fields_set or scene.builds_its_picture
    shrunk = re.search(r"smallest text is ([\d.]+)", " ".join(notices))
    if shrunk:
        assert has_named_panels and place in ("slide", "video"), notices
        least = float(shrunk[1]) - 0.06
    stops = [frame for frame in frames if frame.stop is not None]
    for frame in stops or [frames[0], frames[len(frames) // 2], frames[-1]]:
        marks = canvas.marks(frame)
        texts = [mark for mark in marks if isinstance(mark, Text)]
        assert text_faults(canvas, marks, least=0) == [], place
        assert min(mark.size for mark in texts) * width / canvas.width >= least - 1e-6, place
        if place == "video":
            boxes = [bounds(mark, measure()) for mark in texts]
            assert all(0.1 * canvas.height <= box.top < box.bottom <= 0.8 * canvas.height for box in boxes)
            assert shrunk or all(mark.size * width / canvas.width >= 20 - 1e-6 for mark in named(marks, "caption"))
    if not has_named_panels and not any(mark.name.startswith("by_group.") for mark in marks):
        (curve,) = (plot.box for plot in canvas.plots(frames[0]) if plot.panel == "pr_curve")
        assert curve.width >= canvas.width / 3, place
        assert place != "column" or canvas.height * width / canvas.width <= 1000
    if place == "phone" and (counts := named(marks, "matrix.tp.count")) and (bars := named(marks, "scores.bar")):
        assert (counts[0].y - bars[0].points.ys[0]) * width / canvas.width < 550


@cache
def awkward(name):
    return prviz.animate(**{"sweep": {"steps": 4}} | AWKWARD[name]())._prepared


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_table_suits_every_place(name):
    for place in SEEN:
        assert_suits(awkward(name), place)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_scene_suits_every_place(name, language):
    prepared = shipped(name, language=language)
    for place in SEEN:
        assert_suits(prepared, place)


@pytest.mark.parametrize(
    ("flags", "width", "height"),
    [
        (["--for", "slide"], 1920, 1080),
        (["--for", "video", "--size", "540"], 540, 960),
        (["--for", "column"], 1400, None),
        (["--size", "1200"], 1200, None),
        (["--size", "7inx3in"], 2100, 900),
        (["--size", "84mm"], 992, None),
    ],
)
def test_sizes(cli, write, flags, width, height):
    cli("render", write("t.csv", TOY_CSV), "-o", "a.png", *flags)
    with Image.open("a.png") as picture:
        assert picture.size == (width, height or picture.height)
        assert ("dpi" in picture.info) == flags[-1].endswith(("in", "mm"))


@pytest.mark.parametrize("size", ["7", "7inx300", "12.5x300", "3x4x5", "7pt", "30in"])
def test_a_size_that_is_unclear_is_refused(size):
    with pytest.raises(prviz.PrvizError, match=r"output\.size"):
        prviz.animate(*SOME, output={"size": size})


@pytest.mark.skipif(not which("pdfinfo"), reason="Poppler is not installed")
def test_print_is_a_pdf_of_its_exact_size(cli, write):
    assert cli("render", write("t.csv", TOY_CSV), "--for", "print").stdout.endswith("t.pdf\n")
    assert re.search(r"Page size: +237\.6 x", subprocess.check_output(["pdfinfo", "output/t.pdf"], text=True))


def test_an_svg_has_its_exact_size():
    markup = prviz.animate(*SOME, at=0.5, output={"size": "84mmx2in"}).save("a.svg").read_text(encoding="utf-8")
    assert 'width="238.110236pt" height="144pt"' in markup


def test_in_print_curves_differ_without_colour_and_stand_alone():
    animation = prviz.animate(*close_models(["A", "B", "C"]), at="none", intervals=0.95, output={"for": "print"})
    canvas, (frame,) = page_of(animation)
    marks = canvas.marks(frame)
    assert len({one(marks, f"pr_curve.curve.{index}").dashes for index in range(3)}) == 3
    assert not [mark for mark in marks if "marker" in mark.name]
    assert {mark.name.split(".")[0] for mark in marks} == {"subtitle", "pr_curve"}
    assert not named(marks, "pr_curve.point")
    assert "Threshold" not in " ".join(texts_in(marks))


def test_in_print_a_marker_is_a_chosen_point_whose_threshold_stands_by_its_name():
    keys = {"at": "recall >= 80%", "panels": ["roc"], "subtitle": "", "output": {"for": "print"}}
    animation = prviz.animate(*close_models(["A", "B", "C"]), **keys)
    marks = still_marks(animation)
    assert [len(marker.points) for marker in named(marks, "roc.point")] == [1, 4, 3]
    assert [len(one(marks, f"roc.curve.{index}.swatch.marker").points) for index in range(3)] == [1, 4, 3]
    for index, model in enumerate(animation.metrics()["models"]):
        name, *_, threshold = text_of(marks, f"roc.curve.{index}.legend").split()
        assert (name, number(threshold)) == (model["name"], pytest.approx(model["at"][0]["threshold"], abs=1e-3))
    assert not named(marks, "subtitle") + named(marks, "badge.threshold")


def test_in_print_the_matrix_takes_little_ink():
    marks = drawn(["matrix"], at=0.5, output={"for": "print"})
    assert one(marks, "matrix.fp.cell").fill == "negative/20"
    assert text_of(marks, "title") == ""


@pytest.mark.parametrize(
    ("keys", "cause"),
    [({"panels": ["matrix"]}, "matrix panel needs a threshold"), ({"caption": "{tp}"}, "needs a thr")],
)
def test_what_needs_a_threshold_is_refused_without_one(keys, cause):
    with pytest.raises(prviz.PrvizError, match=cause):
        prviz.animate(*SOME, at="none", **keys)


def test_a_small_axes_gets_a_figure_of_its_own_size_and_not_a_poster():
    figure = Figure(figsize=(3.3, 2.6))
    prviz.animate(*SOME, at=0.5).figure(ax=figure.add_axes((0, 0, 1, 1)))
    figure.savefig("a.png")
    assert min(label.get_fontsize() for label in figure.axes[0].artists[0].findobj(Label)) >= 7 - 1e-6


def rare_scores():
    random = np.random.default_rng(11)
    labels = np.arange(50_000) < 200
    logits = np.where(labels, random.normal(-1, 3, len(labels)), random.normal(-8.3, 1.55, len(labels)))
    return labels, 1 / (1 + np.exp(-logits))


@pytest.mark.parametrize("language", ["en", "fr", "es", "de"])
@pytest.mark.parametrize("place", ["slide", "video"])
def test_rare_positives_get_their_counts_and_a_scale_that_can_be_read(place, language):
    animation = prviz.animate(*rare_scores(), at=0.05, language=language, output={"for": place})
    marks, (counts,) = still_marks(animation), animation.metrics()["models"][0]["at"]
    for cell in ("tp", "fp", "fn", "tn"):
        assert re.sub(r"\D", "", text_of(marks, f"matrix.{cell}.count")) == str(counts[cell])
    assert len(named(marks, "scores.y.tick")) >= 6  # three in each lane
    assert re.match(r"50\D000", text_of(marks, "subtitle"))
    assert named(marks, "pr_curve.curve.0")


@pytest.mark.parametrize("flags_low", [False, True])
@pytest.mark.parametrize("place", SEEN)
def test_the_flagged_side_is_named_at_every_threshold(place, flags_low):
    labels, scores = SOME
    keys = {"words": {"flagged": "Sent for review"}, "sweep": {"steps": 20}, "output": {"for": place}}
    scores = 1 - np.array(scores) if flags_low else scores
    canvas, frames = page_of(prviz.animate(labels, scores, lower_is_positive=flags_low, panels=["scores"], **keys))
    for frame in frames:
        marks = canvas.marks(frame)
        assert text_of(marks, "scores.flagged") == ("← Sent for review" if flags_low else "Sent for review →")
        pill, bar = one(marks, "scores.pill").box, one(marks, "scores.bar").points.xs[0]
        assert pill.left <= bar <= pill.right
        assert text_faults(canvas, marks, least=0) == []


def test_each_compared_model_names_its_flagged_side():
    marks = still_marks(prviz.animate(*close_models(["A", "B"]), at=0.9, panels=["scores"]))
    assert [text_of(marks, f"scores.{index}.flagged") for index in (0, 1)] == ["Flagged →"] * 2


def test_small_text_is_traced_to_its_stop_and_to_a_panel():
    crowded = ["scores", "pr_curve", "by_threshold", "matrix"]
    story = [{"to": 0.5, "panels": ["scores"]}, {"panels": crowded}, {"panels": ["pr_curve"]}]
    page_of(prviz.animate(*SOME, story=story, output={"for": "video"}), notices := [])
    (notice,) = notices
    assert notice.startswith("the page of stop 2 is shrunk") and notice.endswith("Leave out matrix.")
    story[1] = {"panels": crowded[:3]}
    page_of(prviz.animate(*SOME, story=story, output={"for": "video"}), notices := [])
    assert notices == []


def test_a_stop_with_no_caption_keeps_its_room_and_has_no_band():
    canvas, frames = page_of(prviz.animate(*SOME, story=[{"to": 0.5, "caption": "Words"}, {"to": 0.6}]))
    first, second = (canvas.marks(frame) for frame in frames if frame.stop is not None)
    assert named(first, "caption.band") and not named(second, "caption.band")
    assert one(first, "matrix.tp.cell").box == one(second, "matrix.tp.cell").box
