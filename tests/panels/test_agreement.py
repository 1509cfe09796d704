"""Dots, areas, labels and numbers lead to the same conclusion."""

import re

import numpy as np
import pandas as pd
import pytest
from awkward import AWKWARD, calibrated
from reading import SOME, counted, drawn, label_of, number, played, spot, up
from support import measure, named, one, shipped, still_marks, text_of

import prviz
from prviz.core.bidi import CLOSE, OPEN
from prviz.core.scores import CELLS
from prviz.marks.typesetting import Style
from prviz.render.fonts import Fonts

COSTS = {"fp": 1, "fn": 9}


def test_the_cheapest_that_is_labelled_is_one_that_the_rule_allows():
    marks = drawn(["cost"], at="min_cost where flagged <= 20%", costs=COSTS)
    least = min(n["fp"] + 9 * n["fn"] for n in (counted(*SOME, at) for at in SOME[1]) if n["flagged"] <= 120)
    assert spot(marks, "cost", "cheapest")[1] == pytest.approx(least)
    assert label_of(marks, "cost.cheapest").startswith(f"Cheapest allowed: {least} at")
    assert label_of(marks, "cost.bound.0") == "Meets “Flagged ≤ 20% of cases”"


def test_after_validation_the_cheapest_is_hindsight_and_a_near_miss_shows_its_digit():
    labels, scores = np.arange(1000) % 2, np.arange(1000) / 1000
    frames = [pd.DataFrame({"label": labels, "score": np.minimum(scores + shift, 1)}) for shift in (0.0045, 0)]
    keys = {"at": "flagged <= 20%", "costs": COSTS, "panels": ["cost"]}
    marks = still_marks(prviz.animate("label", "score", data=frames[0], choose_on=frames[1], **keys))
    assert label_of(marks, "cost.cheapest").endswith(", in hindsight")
    assert text_of(marks, "missed").endswith("but missed here (20.4%)")


@pytest.mark.parametrize(("size", "population"), [(600, 6000), (20_000, 20_000)])
def test_expected_counts_are_whole_add_up_and_match_their_dots(size, population):
    sweep = {"over": "prevalence", "from": 0.5, "to": 0.005, "steps": 9, "at": 0.3}
    for marks in played([{"scores": {"style": "dots"}}, "matrix"], calibrated(size, 0.3), sweep=sweep):
        counts = {cell: int(text_of(marks, f"matrix.{cell}.count").replace(",", "")) for cell in CELLS}
        rate = int(re.search(r"1 dot [=≈] (\d+)", text_of(marks, "subtitle"))[1])
        assert sum(counts.values()) == population
        for cell, count in counts.items():
            assert abs(len(one(marks, f"scores.{cell}.dots").shown[0]) - count / rate) <= 1


def test_a_rounded_fraction_says_so_and_the_metric_stays_the_datas_own():
    rows, weights = ([1, 1, 0, 0], [0.9, 0.1, 0.9, 0.1]), [183, 17, 80, 720]
    animation = prviz.animate(*rows, sample_weight=weights, story=[{"to": 0.5, "prevalence": 0.01}], panels=["matrix"])
    parts = [
        text_of(still_marks(animation), f"matrix.recall.{part}") for part in ("value", "equals.0", "above", "below")
    ]
    assert parts == ["92%", "≈", "9", "10"]
    assert animation.metrics()["models"][0]["at"][0]["tp"] == pytest.approx(9.15)
    rarest = drawn(["matrix"], rows, sample_weight=weights, story=[{"to": 0.5, "prevalence": 0.0002}])
    assert [text_of(rarest, f"matrix.{cell}.count") for cell in ("tp", "fp")] == ["18", "9,998"]


def test_thinning_leaves_no_clumps_or_gaps():
    scores = np.tile(np.linspace(0, 1, 1000), 2)
    marks = drawn(
        ["scores"], (np.arange(2000) < 1000, scores), story=[{"to": 0.5, "prevalence": 0.5}, {"prevalence": 0.03}]
    )
    gaps = np.diff(one(marks, "scores.tp.dots").shown[0])
    assert len(gaps) == 29
    assert gaps.max() < 3 * gaps.min()


@pytest.mark.parametrize("low", [False, True])
@pytest.mark.parametrize("at", [1, 3, 5])
def test_tied_scores_on_the_threshold_stand_on_the_flagged_side(at, low):
    table = AWKWARD["five scores"]()
    marks = drawn(["scores"], (table["y_true"] ^ low, table["y_score"]), at=at, lower_is_positive=low)
    x = one(marks, "scores.bar").points.xs[0]
    assert text_of(marks, "scores.threshold") == f"Threshold {at}"
    for cell in CELLS:
        for bar in named(marks, f"scores.{cell}.bars"):
            assert bar.box.right <= x if (cell in ("tp", "fp")) == low else bar.box.left >= x


@pytest.mark.parametrize(
    ("scores", "at", "shown"),
    [
        ([0.9, 0.6, 0.4, 0.1], 0.5025353208388662, "50%"),
        ([0.9, 0.6, 0.4, 0.1], 0.1 + 0.2, "30%"),
        ([0.9, 0.6, 0.4, 0.1], 0.355, "35.5%"),
        ([0.9, 0.50253532084, 0.50253532083, 0.1], "flagged <= 2", "≈\u00a050.254%"),
    ],
)
def test_a_threshold_has_few_digits(scores, at, shown):
    assert text_of(drawn(["scores"], ([1, 1, 0, 0], scores), at=at), "scores.threshold") == f"Threshold {shown}"


def test_a_curve_on_the_floor_is_zoomed_and_its_area_has_two_digits():
    animation = prviz.animate(*calibrated(50_000, 0.002, 0.8), at="best_f1", panels=["pr_curve"])
    marks, area = still_marks(animation), animation.metrics()["models"][0]["average_precision"]
    assert text_of(marks, "pr_curve.note") == f"Average precision {area:.4f}"
    assert text_of(marks, "pr_curve.y.title") == "Precision 3%, zoomed in"
    assert spot(marks, "pr_curve")[1] < up(marks, "pr_curve").ends[1] < 0.1


def test_the_shipped_baselines_make_their_points():
    assert re.fullmatch(
        r"27% of all .* at random, the share is 27%\.", shipped("random_baseline").timeline.still.caption
    )
    marks = still_marks(shipped("perfect_model"))
    assert [number(text_of(marks, f"matrix.{name}.value")) for name in ("precision", "recall")] == [1, 1]


def test_a_title_fills_its_live_values_and_keeps_other_braces():
    keys = {"title": "{flagged} of {size} {sic} {{a}} {cost} {", "subtitle": "Recall {recall}"}
    for marks, at in zip(
        played(["pr_curve"], sweep={"from": 0.2, "to": 0.8, "steps": 1}, **keys), (0.2, 0.8), strict=True
    ):
        n = counted(*SOME, at)
        assert text_of(marks, "title") == f"{n['flagged']} of 600 {{sic}} {{{{a}}}} {{cost}} {{"
        assert text_of(marks, "subtitle") == f"Recall {n['recall']:.0%}"


def test_right_to_left_words_leave_our_numbers_in_order():
    marks = drawn(["pr_curve"], at=0.5, words={"items": "אנשים", "positive": "مريض"})
    runs = [run.text for run in Fonts().runs(text_of(marks, "subtitle"), False)]
    assert runs[:12] == [*"600 ", f"{OPEN}אנשים{CLOSE}", " ", "· ", f"{OPEN}مريض{CLOSE}", ": ", *"180"]


def test_a_wrapped_line_keeps_its_isolates_and_its_accents():
    style = Style(measure())
    for line in style.wrap(f"12 {OPEN}{'אנשים ' * 9}{CLOSE} 34", 120):
        assert line.count(OPEN) == line.count(CLOSE)
    assert all(line.startswith("e") for line in style.wrap("e\u0301\u0323" * 40, 60))
