"""The metrics and the cost against the threshold."""

import numpy as np
import pytest
from awkward import calibrated
from reading import (
    COSTS,
    DATA,
    SOME,
    across,
    bar_at,
    counted,
    drawn,
    for_direction,
    label_of,
    number,
    played,
    spot,
    up,
    values,
)
from support import named, one, text_of

RARE = calibrated(20_000, 0.004, 3.2)
PRICES = {"fp": 8, "fn": 200, "currency": "EUR"}
PROBES = [0.111, 0.301, 0.502, 0.703, 0.904]


def height_at(marks, plot, name, thresholds):
    xs, ys = values(marks, plot, name)
    order = slice(None, None, 1 if xs[0] < xs[-1] else -1)
    return np.interp(thresholds, xs[order], ys[order])


def cost_at(data, threshold, prices, low=False):
    n = counted(*data, threshold, low)
    return n["fp"] * prices["fp"] + n["fn"] * prices["fn"]


@pytest.mark.parametrize("low", [False, True])
@pytest.mark.parametrize("data", DATA)
def test_each_line_and_point_has_the_value_counted_at_its_threshold(data, low):
    rows = for_direction(data, low)
    marks = drawn(["by_threshold", "cost"], rows, at=0.37, costs=COSTS, lower_is_positive=low, axis="linear")
    for metric in ("precision", "recall"):
        expected = [counted(*rows, at, low)[metric] for at in PROBES]
        assert height_at(marks, "by_threshold", metric, PROBES) == pytest.approx(expected, abs=0.005)
        assert spot(marks, "by_threshold", f"{metric}.point") == pytest.approx(
            (0.37, counted(*rows, 0.37, low)[metric])
        )
        assert one(marks, f"by_threshold.{metric}").colour == one(marks, f"by_threshold.{metric}.point").fill == metric
        assert label_of(marks, f"by_threshold.{metric}") == metric.title()
    expected = np.array([cost_at(rows, at, COSTS, low) for at in PROBES], dtype=float)
    expected[expected > up(marks, "cost").ends[1] + 1e-6] = np.nan
    assert height_at(marks, "cost", "curve.0", PROBES) == pytest.approx(expected, rel=0.005, nan_ok=True)
    assert spot(marks, "cost") == pytest.approx((0.37, cost_at(rows, 0.37, COSTS, low)))


def test_the_chosen_metrics_and_the_options_are_drawn():
    panel = {"by_threshold": {"f1": True, "flagged": True}}
    marks, n = drawn([panel], at=0.37, metrics=["specificity"]), counted(*SOME, 0.37)
    expected = {
        "specificity": 1 - n["fpr"],
        "f1": 2 / (1 / n["precision"] + 1 / n["recall"]),
        "share_flagged": n["flagged"] / len(SOME[0]),
    }
    shown = {mark.name.split(".")[1]: spot(marks, "by_threshold", mark)[1] for mark in marks if ".point" in mark.name}
    assert shown == pytest.approx(expected)


@pytest.mark.parametrize("size", ["1280x720", "1080x1080", "720x1280"])
@pytest.mark.parametrize("axis", ["linear", "log", "logit"])
def test_one_bar_runs_through_the_panels_on_the_score_axis(axis, size):
    panels = ["scores", "matrix", "by_threshold", "cost"]
    marks = drawn(panels, RARE, at=0.02, costs=PRICES, axis=axis, output={"size": size})
    plots = [panel for panel in panels if panel != "matrix"]
    assert [bar_at(marks, plot) for plot in plots] == pytest.approx([0.02] * 3)
    assert np.ptp([one(marks, f"{plot}.bar").points.xs[0] for plot in plots]) < 0.01


def test_the_cost_is_zoomed_to_the_choice_and_says_what_is_cut_off():
    marks, (labels, scores) = drawn(["cost"], RARE, at="min_cost", costs=PRICES), RARE
    least = min(cost_at(RARE, at, PRICES) for at in scores[labels])
    nobody, everybody = 200 * labels.sum(), 8 * (~labels).sum()
    assert nobody < up(marks, "cost").ends[1] < 2 * nobody < everybody
    threshold, cost = spot(marks, "cost", "cheapest")
    assert cost == pytest.approx(least)
    assert spot(marks, "cost") == (threshold, cost)
    said, _, at = label_of(marks, "cost.cheapest").partition(" at ")
    assert (said, number(at)) == (f"Cheapest: €{least:,}", pytest.approx(threshold))
    assert cost_at(RARE, number(at), PRICES) == least
    assert values(marks, "cost", "nobody")[1] == pytest.approx([nobody] * 2)
    assert label_of(marks, "cost.nobody") == f"Flag none: €{nobody:,}"
    assert number(label_of(marks, "cost.curve.0").removeprefix("↑ rises to ")) == pytest.approx(everybody, rel=0.01)
    xs, ys = values(marks, "cost", "curve.0")
    assert np.nanmax(ys) == pytest.approx(up(marks, "cost").ends[1])
    assert np.isnan(ys[xs < 2 * across(marks, "cost").ends[0]]).all()


def test_the_cost_of_this_frame_is_stated_and_has_no_point_while_off_the_scale():
    first, last = played(["cost"], RARE, costs=PRICES, sweep={"from": 0.0001, "to": 0.1, "steps": 1})
    for marks, at in ((first, 0.0001), (last, 0.1)):
        assert text_of(marks, "cost.title") == f"Total cost: €{cost_at(RARE, at, PRICES):,}"
        assert text_of(marks, "cost.note") == "€8 per FP, €200 per FN"
    assert [len(named(marks, "cost.point")) for marks in (first, last)] == [0, 1]


def test_a_cost_of_flagging_nobody_that_is_off_the_scale_is_still_stated():
    marks = drawn(["cost"], at=0.1, costs={"fp": 1, "fn": 100})
    assert not named(marks, "cost.nobody")
    assert label_of(marks, "cost.nobody") == f"Flag none: {100 * SOME[0].sum():,} ↑"


def test_gains_and_prices_by_row():
    (labels, scores), amounts = SOME, np.arange(len(SOME[0])) % 7
    marks = drawn(["cost"], at=0.37, costs={"fp": 1, "fn": amounts, "tp": -5})
    n = counted(*SOME, 0.37)
    total = n["fp"] - 5 * n["tp"] + amounts[(labels == 1) & (scores < 0.37)].sum()
    assert total < 0
    assert spot(marks, "cost") == pytest.approx((0.37, total))


def test_the_scale_goes_only_as_far_below_zero_as_mcc_does():
    marks = drawn(["by_threshold"], ([0, 1, 1, 0, 0, 0, 0, 0], np.linspace(0.9, 0.2, 8)), metrics=["mcc"], at=0.9)
    assert min(number(mark.text) for mark in named(marks, "by_threshold.y.tick")) == -0.25
    assert height_at(marks, "by_threshold", "mcc", [0.85]) == pytest.approx(-2 / 84**0.5, abs=0.01)
