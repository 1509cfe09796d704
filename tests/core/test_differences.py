"""The second model less the first."""

import json
import runpy
from pathlib import Path

import numpy as np
import pytest
from awkward import calibrated
from scipy.stats import norm
from support import ROOT, still_marks, text_of

import prviz

RANDOM = np.random.default_rng(3)
LABELS = RANDOM.random(300) < 0.3
COMMON = RANDOM.normal(size=300)
OLD, NEW = (np.round(COMMON + 0.5 * RANDOM.normal(size=300) + gap * LABELS, 1) for gap in (1.2, 1.7))
PAIR = {"Old": OLD, "New": NEW}


def separately(**keys):
    data = [{"name": name, "labels": LABELS.tolist(), "scores": each.tolist()} for name, each in PAIR.items()]
    Path("s.yaml").write_text(json.dumps({"data": data, **keys}), encoding="utf-8")
    return prviz.load("s.yaml")


def placements(scores):
    wins = np.sign(scores[LABELS, None] - scores[~LABELS]) / 2 + 0.5
    return wins.mean(axis=1), wins.mean(axis=0)


def test_roc_auc_agrees_with_a_brute_force_delong():
    old, new = placements(OLD), placements(NEW)
    paired = sum(np.var(b - a, ddof=1) / len(a) for a, b in zip(old, new, strict=True))
    apart = sum(np.var(each, ddof=1) / len(each) for each in (*old, *new))
    for animation, variance in (
        (prviz.animate(LABELS, PAIR, intervals=True), paired),
        (separately(intervals=0.95), apart),
    ):
        expected = new[0].mean() - old[0].mean() + norm.ppf([0.025, 0.975]) * np.sqrt(variance)
        assert animation.metrics()["difference"]["intervals"]["roc_auc"] == pytest.approx(expected)


def test_weights_that_are_counts_give_what_the_rows_would():
    times = RANDOM.integers(0, 4, 300)
    keys = {"at": 1, "intervals": True}
    weighed = prviz.animate(LABELS, PAIR, sample_weight=times, weights_are_counts=True, **keys).metrics()["difference"]
    rows = {name: each.repeat(times) for name, each in PAIR.items()}
    repeated = prviz.animate(LABELS.repeat(times), rows, **keys).metrics()["difference"]
    for one, other in ((weighed, repeated), (weighed["at"][0], repeated["at"][0])):
        assert one["intervals"] == {name: pytest.approx(ends) for name, ends in other["intervals"].items()}


@pytest.mark.parametrize("correlation", [0.9, 0, None])
def test_intervals_hold_the_true_difference(correlation):
    benchmark = runpy.run_path(str(ROOT / "benchmarks/coverage.py"))
    assert min(benchmark["coverage_of_differences"](benchmark["PAIRS"][0], correlation, 200).values()) >= 0.9


def test_the_page_says_who_changes_cell_and_what_the_interval_rests_on():
    keys = {"at": 1, "intervals": 0.95, "panels": ["matrix"]}
    same, apart = still_marks(prviz.animate(LABELS, PAIR, **keys)), still_marks(separately(**keys))
    for cell, rows in (("tp", LABELS), ("fp", ~LABELS)):
        gained, lost = np.sum(rows & (NEW >= 1) & (OLD < 1)), np.sum(rows & (NEW < 1) & (OLD >= 1))
        assert [word for word in text_of(same, f"matrix.{cell}.changes").split() if word.isdigit()] == [
            str(gained),
            str(lost),
        ]
        assert text_of(apart, f"matrix.{cell}.changes") == ""
    assert "The same cases for both" in text_of(same, "subtitle")
    assert "two separate samples" in text_of(apart, "subtitle")


def test_a_curve_gives_the_difference_of_its_areas():
    animation = prviz.animate(LABELS, PAIR, at="none", intervals=True, panels=["roc"])
    difference = animation.metrics()["difference"]
    low, high = difference["intervals"]["roc_auc"]
    assert text_of(still_marks(animation), "roc.note").endswith(f"[{low:+.3f}, {high:+.3f}]")


def test_a_count_may_be_bounded_by_a_number_or_by_another_model():
    report = prviz.animate(LABELS, PAIR, at={"Old": "fp <= 5", "New": "fp <= fp@1"}).metrics()
    most = 5
    for model, scores in zip(report["models"], PAIR.values(), strict=True):
        allowed = [at for at in scores if np.sum(scores[~LABELS] >= at) <= most]
        assert model["at"][0]["tp"] == np.sum(scores[LABELS] >= min(allowed))
        assert model["at"][0]["fp"] <= most
        most = model["at"][0]["fp"]


def test_the_saving_is_over_flagging_nobody():
    labels, scores = calibrated(400, 0.3)
    animation = prviz.animate(labels, scores, at=0.4, costs={"fp": 1, "fn": 3}, caption="{saving}")
    saved = 3 * np.sum((scores >= 0.4) & (labels == 1)) - np.sum((scores >= 0.4) & (labels == 0))
    assert text_of(still_marks(animation), "caption") == str(saved)
