"""The lanes of dots or bars, and the threshold across them."""

from itertools import pairwise

import numpy as np
import pytest
from awkward import AWKWARD, calibrated, logits
from reading import (
    DATA,
    MANY,
    SOME,
    Ruler,
    across,
    bar_at,
    counted,
    drawn,
    for_direction,
    level_of,
    number,
    paint_of,
    rows_by_cell,
)
from scipy.spatial.distance import pdist
from support import named, one, page_of, shipped, still_marks, text_of

import prviz
from prviz.core.scores import CELLS

RARE = calibrated(30_000, 0.01, 3, seed=1)


@pytest.mark.parametrize("low", [False, True])
@pytest.mark.parametrize("data", ["few", "some"])
def test_each_dot_is_at_its_score_in_the_colour_of_its_outcome(data, low):
    labels, scores = for_direction(data, low)
    at = float(np.sort(scores)[len(scores) * 2 // 3])  # a row on the threshold is flagged
    marks = drawn(["scores"], (labels, scores), at=at, lower_is_positive=low)
    assert bar_at(marks, "scores") == pytest.approx(at)
    for cell, rows in rows_by_cell(labels, scores, at, low).items():
        dots = one(marks, f"scores.{cell}.dots")
        assert paint_of(dots) == cell
        np.testing.assert_allclose(across(marks, "scores")(dots.shown[0]), np.sort(scores[rows]), atol=1e-9)


@pytest.mark.parametrize(
    ("low", "left", "right"), [(False, "not_flagged", "flagged"), (True, "flagged", "not_flagged")]
)
def test_the_bar_is_named_with_a_decision_on_each_side(low, left, right):
    marks = drawn(["scores"], for_direction("some", low), at=0.37, lower_is_positive=low, words={"flagged": "Called"})
    x, pill = one(marks, "scores.bar").points.xs[0], one(marks, "scores.pill").box
    assert (text_of(marks, "scores.threshold"), pill.x) == ("Threshold 37%" if not low else "Threshold 0.37", x)
    assert one(marks, f"scores.{left}").x < x < one(marks, f"scores.{right}").x
    assert text_of(marks, "scores.flagged") == ("← Called" if low else "Called →")


@pytest.mark.parametrize("quadrants", [[["tn", "fp"], ["fn", "tp"]], [["tp", "fn"], ["fp", "tn"]]])
def test_lanes_are_named_and_in_the_order_of_the_matrix(quadrants):
    marks = drawn(["scores"], at=0.5, quadrants=quadrants)
    upper, lower = (np.concatenate([one(marks, f"scores.{c}.dots").shown[1] for c in row]) for row in quadrants)
    assert upper.max() < lower.min()
    for term, cell in (("positive", "tp"), ("negative", "tn")):
        name, ys = one(marks, f"scores.{term}.name"), one(marks, f"scores.{cell}.dots").shown[1]
        assert (name.text, name.colour) == (term.title(), term)
        assert ys.min() < level_of(name) < ys.max()


def bars_of(marks, cells):
    return [mark for cell in cells for mark in named(marks, f"scores.{cell}.bars")]


@pytest.mark.parametrize(
    ("data", "at", "title"), [(SOME, 0.37, "Cases per bar"), (RARE, 0.02, "Cases per bar, log scale")]
)
def test_a_bars_height_on_its_labelled_scale_is_the_number_of_rows_in_it(data, at, title):
    (labels, scores), marks = data, drawn([{"scores": {"style": "histogram"}}], data, at=at)
    assert text_of(marks, "scores.y.title") == title
    ticks, score_at = named(marks, "scores.y.tick"), across(marks, "scores")
    lanes = {0: ticks[: len(ticks) // 2], 1: ticks[len(ticks) // 2 :]}
    assert [tick.text for tick in lanes[0]] == [tick.text for tick in lanes[1]]
    for label, cells in ((0, ("tn", "fp")), (1, ("fn", "tp"))):
        places, counts = [level_of(tick) for tick in lanes[label]], [number(tick.text) for tick in lanes[label]]
        count_at, total = Ruler(places, counts, "log" if "log" in title else "linear"), 0
        boxes = sorted(bar.box for bar in bars_of(marks, cells))
        cut = [(a, b) for a, b in pairwise(boxes) if a.right == b.left]
        for box in [box for box in boxes if not any(box in pair for pair in cut)] + [a.joined(b) for a, b in cut]:
            start, end = score_at([box.left - 0.5, box.right + 0.5]) * (1 - 1e-9)
            start = -np.inf if start <= score_at.ends[0] else start
            end = np.inf if end >= score_at.ends[1] * (1 - 1e-6) else end
            rows = np.sum((labels == label) & (scores >= start) & (scores < end))
            assert count_at(box.top) == pytest.approx(rows, rel=1e-3)
            total += rows
        assert total == np.sum(labels == label)


@pytest.mark.parametrize("low", [False, True])
def test_the_bar_cuts_a_histogram_into_the_four_outcomes(low):
    data = for_direction("many", low)
    marks = drawn(["scores"], data, at=0.375, lower_is_positive=low, axis="linear")
    x, n = one(marks, "scores.bar").points.xs[0], counted(*data, 0.375, low)
    assert bar_at(marks, "scores") == pytest.approx(0.375)
    areas = {}
    for cell in CELLS:
        bars, is_left = bars_of(marks, [cell]), (cell in ("tp", "fp")) == low
        assert all(bar.fill == cell and (bar.box.right <= x if is_left else bar.box.left >= x) for bar in bars)
        areas[cell] = sum(bar.box.width * bar.box.height for bar in bars)
    shares = [area / sum(areas.values()) for area in areas.values()]
    assert shares == pytest.approx([n[cell] / len(MANY[0]) for cell in CELLS], abs=0.01)


@pytest.mark.parametrize(
    ("data", "style", "kind", "said"),
    [
        (SOME, "auto", "dots", "1 dot = 1 case"),
        (MANY, "auto", "bars", "20,000 cases"),
        (MANY, "dots", "dots", "1 dot ≈ 10 cases"),
    ],
)
def test_the_style_follows_the_data_unless_forced_and_says_what_a_dot_is(data, style, kind, said):
    marks = drawn([{"scores": {"style": style}}], data, at=0.5)
    assert {mark.name.split(".")[-1] for mark in marks if mark.name.startswith("scores.tp.")} == {kind}
    assert said in text_of(marks, "subtitle")
    if style == "dots":
        shown = [10 * len(one(marks, f"scores.{cell}.dots").shown[0]) for cell in CELLS]
        assert shown == pytest.approx([counted(*data, 0.5)[cell] for cell in CELLS], abs=20)


def test_a_crowds_histogram_pools_every_model():
    scores = {f"Fold {fold}": np.where(SOME[0], 0.9 - fold / 10, 0.2) for fold in range(5)}
    marks = drawn(["scores"], (SOME[0], scores), at=0.65)
    negatives = bars_of(marks, ["tn", "fp"])
    assert len(negatives) == 1
    for cell, places in (("fn", [0.5, 0.6]), ("tp", [0.7, 0.8, 0.9])):
        boxes = [bar.box for bar in bars_of(marks, [cell])]
        assert across(marks, "scores")([box.x for box in boxes]) == pytest.approx(places)
        assert [box.height / negatives[0].box.height for box in boxes] == pytest.approx([180 / 2100] * len(places))


def test_weights_are_not_called_cases():
    marks = drawn(["scores"], at=0.5, sample_weight=np.linspace(0.5, 3, len(SOME[0])))
    assert text_of(marks, "scores.y.title") == "Weight per bar"


def test_an_outlier_lands_at_an_end_that_says_so():
    marks = still_marks(prviz.animate(**AWKWARD["an outlier"](), panels=["scores"], at=0))
    last = named(marks, "scores.x.tick")[-1]
    assert last.text.startswith("≥")
    assert one(marks, "scores.fp.dots").shown[0].max() == pytest.approx(last.x)


def test_few_rows_have_names_and_signs_and_a_crossing_is_highlighted():
    page, frames = page_of(shipped("toy_patients"))
    for threshold, crossed, cells in ((26, [0.24], {"tp", "fn"}), (38, [0.37], {"fp", "tn"}), (40, [], set())):
        marks = page.marks(frames[threshold // 2])
        rings = np.concatenate([ring.shown[0] for ring in named(marks, "scores.crossed")])
        assert across(marks, "scores")(rings) == pytest.approx(crossed)
        assert {cell for cell in CELLS if one(marks, f"matrix.{cell}.cell").edge} == cells
    names = {name.text: across(marks, "scores")(name.x) for name in named(marks, "scores.name")}
    assert [names[name] for name in "ABCDEFGHIJ"] == pytest.approx(DATA["few"][1])
    for cell, strokes in (("tp", 2), ("fn", 2), ("fp", 1), ("tn", 1)):
        dots, signs = one(marks, f"scores.{cell}.dots"), one(marks, f"scores.{cell}.signs")
        assert np.isnan(signs.points.xs).sum() == strokes * len(dots.shown[0])


@pytest.mark.parametrize("low", [False, True])
@pytest.mark.parametrize("decimals", [5, 0])
def test_dots_that_stand_side_by_side_do_not_touch_and_keep_to_their_side(low, decimals):
    labels, values = logits(120, 0.3)
    scores = np.round(-values if low else values, decimals)
    marks = drawn(["scores"], (labels, scores), at=0, lower_is_positive=low)
    dots = {cell: one(marks, f"scores.{cell}.dots") for cell in ("tp", "fp", "fn", "tn")}
    places = np.concatenate([np.column_stack(each.shown) for each in dots.values()])
    assert pdist(places).min() >= 2 * dots["tp"].radius
    bar = one(marks, "scores.bar").points.xs[0]
    for cell, each in dots.items():
        assert np.all((each.shown[0] >= bar) == ((cell in ("tp", "fp")) != low))
