"""Looking closer where positives are rare, misses as rings, the `shares` panel and pages of words."""

import numpy as np
import pytest
from awkward import calibrated
from pages import DARK, LIGHT
from reading import at_stops, counted, drawn, label_of, number
from support import named, one, page_of, text_faults, text_of, texts_in

import prviz
from prviz.core.scores import CELLS
from prviz.marks import Dots
from prviz.style.colours import contrast

RARE = calibrated(100_000, 0.004, 3)
MATRIX = {"matrix": {"style": "icons"}}
STORY = [{"panels": ["icons"]}, {"panels": ["scores"], "to": 0.05}, {"panels": [MATRIX]}, {"panels": ["shares"]}]


def count_of(marks, name):
    return sum(len(mark.shown[0]) for mark in named(marks, name))


def rate_of(marks):
    return number(text_of(marks, "subtitle").split()[3])


@pytest.mark.parametrize("low", [False, True])
def test_after_the_whole_population_the_easy_negatives_are_a_block(low):
    labels, scores = RARE[0], 1 - RARE[1] if low else RARE[1]
    at = 0.95 if low else 0.05
    story = [STORY[0], STORY[1] | {"to": at}, *STORY[2:]]
    whole, lanes, cells, _ = at_stops(prviz.animate(labels, scores, lower_is_positive=low, story=story))
    n, rate = counted(labels, scores, at, low), rate_of(lanes)
    assert rate_of(whole) > rate == rate_of(cells)
    for panel, marks in (("scores", lanes), ("matrix", cells)):
        assert count_of(marks, f"{panel}.tp.dots") + count_of(marks, f"{panel}.fn.dots") >= 20
        assert count_of(marks, f"{panel}.tn.specks") > 100
        for cell in ("tp", "fp", "fn"):
            assert abs(count_of(marks, f"{panel}.{cell}.dots") - n[cell] / rate) <= 1
    cut = number(text_of(lanes, "scores.x.aside")[1:])
    assert number(named(lanes, "scores.block")[0].text) == counted(labels, scores, cut, low)["tn"]
    bar = one(lanes, "scores.bar").points.xs[0]
    for cell in CELLS:
        assert np.all((one(lanes, f"scores.{cell}.dots").shown[0] >= bar) == ((cell in ("tp", "fp")) != low))


@pytest.mark.parametrize("at", [0, 0.00001, 0.5, 0.97])
def test_no_cell_with_cases_looks_empty_wherever_the_threshold_is(at):
    marks = drawn([MATRIX], RARE, at=at)
    for cell in CELLS:
        shown = count_of(marks, f"matrix.{cell}.dots") + count_of(marks, f"matrix.{cell}.specks")
        assert bool(shown) == bool(counted(*RARE, at)[cell])


@pytest.mark.parametrize("place", ["slide", "video", "column"])
def test_the_label_of_a_block_cuts_no_speck_in_two(place):
    _, lanes, cells, _ = at_stops(prviz.animate(*RARE, story=STORY, output={"for": place}))
    for panel, marks in (("scores", lanes), ("matrix.tn", cells)):
        plate, specks = one(marks, f"{panel}.block.plate").box, one(marks, f"{panel.split('.')[0]}.tn.specks")
        assert np.abs(specks.points.xs[:, None] - [plate.left, plate.right]).min() > specks.radius
        assert np.abs(specks.points.ys[:, None] - [plate.top, plate.bottom]).min() > specks.radius


@pytest.mark.parametrize(("size", "prevalence"), [(100, 0.3), (2000, 0.25), (2000, 0.06)])
def test_data_that_needs_no_block_gets_none(size, prevalence):
    stops = at_stops(prviz.animate(*calibrated(size, prevalence), story=STORY))
    assert not [mark for marks in stops for mark in marks if mark.name.endswith("specks")]
    assert len({text_of(marks, "subtitle") for marks in stops}) == 1
    assert count_of(stops[0], "icons.positive.dots") >= 20


def test_the_bar_of_another_strip_lines_up_with_that_of_the_folded_scores():
    marks = drawn(["scores", MATRIX, "by_threshold"], RARE, at=0.2)
    assert one(marks, "scores.bar").points.xs[0] == pytest.approx(one(marks, "by_threshold.bar").points.xs[0])


def test_a_miss_is_a_strong_ring():
    for marks in at_stops(prviz.animate(*calibrated(100, 0.3), story=[STORY[1] | {"to": 0.5}, *STORY[2:]])):
        (misses,) = (mark for mark in marks if mark.name.endswith("fn.dots"))
        assert misses.fill == "background"
        assert min(contrast(theme.colour(misses.edge), theme.background) for theme in (LIGHT, DARK)) >= 4.5


def test_dots_keep_their_order_on_the_way_to_their_cells():
    canvas, frames = page_of(prviz.animate(*calibrated(150, 0.3), story=[STORY[1] | {"to": 0.4}, STORY[2]]))
    move = next(frame.move for frame in frames if frame.move)
    tracks = [each for each in canvas.tracks(move) if isinstance(each.start, Dots) and len(each.start.points) > 5]
    assert len(tracks) == 4
    for start, end, _ in tracks:
        assert np.all(np.diff(end.points.xs[np.argsort(start.points.xs)]) >= 0)


def test_shares_shows_each_metric_as_the_dots_of_its_cells():
    data = calibrated(100, 0.3)
    marks, n = drawn(["shares"], data, at=0.4, metrics=["precision", "recall", "specificity"]), counted(*data, 0.4)
    for name in ("precision.tp", "precision.fp", "recall.tp", "recall.fn", "specificity.tn", "specificity.fp"):
        assert count_of(marks, f"shares.{name}.dots") == n[name[-2:]]
        assert text_of(marks, f"shares.{name}.count").startswith(f"{n[name[-2:]]} ")
    assert text_of(marks, "shares.precision.value") == f"{n['precision']:.0%}"
    assert text_of(marks, "shares.precision.sentence") == "Of the flagged cases, how many are positive?"
    assert text_of(marks, "shares.recall.sentence") == "Of the positive cases, how many are flagged?"


def test_a_stop_can_be_a_page_of_words_alone():
    story = [{"to": 0.5}, {"title": "Questions?", "panels": [], "caption": "We caught {tp}."}]
    canvas, frames = page_of(prviz.animate(*calibrated(100, 0.3), story=story))
    marks = canvas.marks(frames[-1])
    assert texts_in(marks) == ["Questions?", f"We caught {frames[-1].points[0].counts.tp}."]
    assert text_faults(canvas, marks) == []


def test_a_labels_values_are_those_at_its_stop():
    data = calibrated(600, 0.3)
    story = [{"to": 0.7, "name": "high", "label": "High bar: {tp} caught {sic}"}, {"to": 0.2}]
    last = at_stops(prviz.animate(*data, panels="pr_curve", story=story))[-1]
    assert label_of(last, "pr_curve.marker.0") == f"High bar: {counted(*data, 0.7)['tp']} caught {{sic}}"
