"""The precision-recall and ROC curves."""

import numpy as np
import pytest
from reading import DATA, SOME, at_stops, counted, drawn, for_direction, label_of, played, spot, values
from scipy.stats import binomtest
from sklearn.metrics import average_precision_score, roc_auc_score
from support import named, one, shipped, text_of

import prviz

CURVES = ["pr_curve", "roc"]


@pytest.mark.parametrize("low", [False, True])
@pytest.mark.parametrize("data", DATA)
def test_the_point_and_the_area_under_each_curve_are_those_stated(data, low):
    labels, scores = for_direction(data, low)
    marks, n = drawn(CURVES, (labels, scores), at=0.37, lower_is_positive=low), counted(labels, scores, 0.37, low)
    assert spot(marks, "pr_curve") == pytest.approx((n["recall"], n["precision"]))
    assert spot(marks, "roc") == pytest.approx((n["fpr"], n["recall"]))
    for plot, area_of, name in (
        ("pr_curve", average_precision_score, "Average precision"),
        ("roc", roc_auc_score, "AUC"),
    ):
        (xs, ys), area = values(marks, plot, "curve.0"), area_of(labels, -scores if low else scores)
        assert np.trapezoid(ys, xs) == pytest.approx(area, abs=1e-3 if data == "many" else 1e-9)
        assert len(xs) < 8000
        assert text_of(marks, f"{plot}.note") == f"{name} {area:.2f}"


def test_axes_guides_and_the_no_skill_line():
    marks, n, prevalence = drawn(CURVES, at=0.37), counted(*SOME, 0.37), SOME[0].mean()
    titles = [text_of(marks, f"{plot}.{axis}.title") for plot in CURVES for axis in "xy"]
    recall, precision, fpr = (f"{n[name]:.0%}" for name in ("recall", "precision", "fpr"))
    assert titles == [f"Recall {recall}", f"Precision {precision}", f"False positive rate {fpr}", f"Recall {recall}"]
    assert text_of(drawn(["matrix", "pr_curve"], at=0.37), "pr_curve.x.title") == "Recall"
    recall, precision = n["recall"], n["precision"]
    for plot, name, xs, ys in (
        ("pr_curve", "guide.recall", [recall, recall], [0, precision]),
        ("pr_curve", "guide.precision", [0, recall], [precision, precision]),
        ("pr_curve", "no_skill", [0, 1], [prevalence, prevalence]),
        ("roc", "no_skill", [0, 1], [0, 1]),
    ):
        np.testing.assert_allclose(values(marks, plot, name), [xs, ys], atol=1e-9)
    assert label_of(marks, "pr_curve.no_skill") == f"No skill: {prevalence:.0%}"


def test_a_name_with_no_clear_place_goes_to_a_legend_in_an_empty_part_of_the_plot():
    marks = drawn(["pr_curve"], (SOME[0], {"A": SOME[1], "B": SOME[1] ** 2}), at="recall >= 50%")
    for index in range(2):
        assert not named(marks, f"pr_curve.curve.{index}.label")
        assert one(marks, f"pr_curve.curve.{index}.swatch").colour == one(marks, f"pr_curve.curve.{index}").colour
        assert all(((side > 0) & (side < 1)).all() for side in values(marks, "pr_curve", f"curve.{index}.swatch"))


def test_nothing_flagged_is_a_hollow_point():
    nobody, some = (drawn(["pr_curve"], DATA["few"], at=at) for at in (1, 0.5))
    assert spot(nobody, "pr_curve") == pytest.approx((0, 1), abs=1e-9)
    assert [one(marks, "pr_curve.point").fill for marks in (nobody, some)] == ["background", "model.0"]


def test_the_shade_the_band_and_the_lines_of_equal_f1():
    labels, scores = DATA["few"]
    marks = drawn([{"pr_curve": {"band": 0.95, "iso_f1": True, "shade": True}}], DATA["few"], at=0.5)
    xs, ys = values(marks, "pr_curve", "shade")
    assert np.trapezoid(ys, xs) == pytest.approx(average_precision_score(labels, scores))
    edges = values(marks, "pr_curve", "band.0")[1]
    for n in (counted(labels, scores, score) for score in scores[labels == 1]):
        for end in binomtest(n["tp"], n["flagged"]).proportion_ci(0.95, "wilson"):
            assert np.abs(edges - end).min() < 1e-6
    assert label_of(marks, "pr_curve.band") == "95% confidence"
    recall, precision = values(marks, "pr_curve", "f1.0.6")
    np.testing.assert_allclose(2 * precision * recall / (precision + recall), 0.6)


def test_each_line_of_equal_f1_bears_its_own_label():
    marks = drawn([{"pr_curve": {"iso_f1": True}}], SOME, at=0.5)
    for level in (0.2, 0.4, 0.6, 0.8):
        line, plate = one(marks, f"pr_curve.f1.{level}").points, one(marks, f"pr_curve.f1.{level}.plate").box
        assert np.hypot(line.xs - plate.x, line.ys - plate.y).min() < plate.height / 2


def test_a_stop_is_named_where_the_curve_passed_before_it(write):
    scene = write("s.yaml", "data: {generate: overlap, size: 2000, separation: 2.5}")
    story = [{"to": 0.5, "name": "Clinic"}, {"prevalence": 0.01, "name": "Street"}]
    last = at_stops(prviz.load(scene, panels=["scores", "matrix", "pr_curve"], story=story))[-1]
    assert [label_of(last, f"pr_curve.marker.{turn}") for turn in (0, 1)] == ["Clinic", "Street"]


@pytest.mark.parametrize(("plot", "rate"), [("pr_curve", "recall"), ("roc", "fpr")])
@pytest.mark.parametrize("ends", [(0.2, 0.8), (0.8, 0.2)])
def test_reveal_draws_only_what_has_been_traced(plot, rate, ends):
    sweep = {"from": ends[0], "to": ends[1], "steps": 3}
    frames = played([{plot: {"reveal": True}}], sweep=sweep)
    for marks, threshold in zip(frames, np.linspace(*ends, 4), strict=True):
        xs = values(marks, plot, "curve.0")[0]
        assert [xs.min(), xs.max()] == pytest.approx(sorted(counted(*SOME, at)[rate] for at in (ends[0], threshold)))


def test_a_rule_shows_its_floor_and_a_named_stop_leaves_a_mark():
    stops = at_stops(shipped("churn_strategies"))
    assert [label_of(marks, "pr_curve.bound.0") for marks in stops] == ["", "Recall ≥\u00a095%", "", ""]
    assert [label_of(marks, "pr_curve.marker.0") for marks in stops] == ["", *["Customers first"] * 3]
    left = [np.mean(values(stops[-1], "pr_curve", f"marker.{turn}"), axis=1) for turn in range(3)]
    np.testing.assert_allclose(left, [spot(marks, "pr_curve") for marks in stops[1:]])


@pytest.mark.parametrize("place", ["screen", "column", "phone"])
def test_a_stops_name_stands_nearest_to_its_own_point_or_has_its_shape_in_the_legend(place):
    marks = at_stops(shipped("churn_strategies", **{"for": place}))[-1]
    points = [one(marks, f"pr_curve.marker.{turn}").points for turn in range(3)]
    xs, ys = np.array([(each.xs.mean(), each.ys.mean()) for each in points]).T
    for turn in range(3):
        box = one(marks, f"pr_curve.marker.{turn}.plate").box
        gaps = np.hypot(xs - xs.clip(box.left, box.right), ys - ys.clip(box.top, box.bottom))
        if listed := named(marks, f"pr_curve.marker.{turn}.swatch.marker"):
            np.testing.assert_allclose(np.diff(listed[0].points.xs), np.diff(points[turn].xs), atol=1e-9)
        else:
            assert gaps[turn] <= gaps.min() + 3
