"""Several models, a crowd of them, and several classes."""

import numpy as np
import pandas as pd
import pytest
from awkward import calibrated, close_models
from reading import across, counted, drawn, label_of, number, spot, up, values
from sklearn.metrics import average_precision_score
from support import named, one, still_marks, text_of

import prviz
from prviz.core.scores import CELLS

LABELS = calibrated(600, 0.3)[0]
THREE = {name: calibrated(600, 0.3, gap, seed)[1] for seed, (name, gap) in enumerate({"A": 3, "B": 2, "C": 1}.items())}


def test_each_model_has_its_own_threshold_row_and_curve_in_one_colour():
    marks = drawn(
        [{"scores": {"style": "dots"}}, "matrix", "pr_curve", "by_threshold"], (LABELS, THREE), at="recall >= 80%"
    )
    for index, (name, scores) in enumerate(THREE.items()):
        threshold = number(text_of(marks, f"scores.{index}.threshold").split()[-1])
        n, bar = counted(LABELS, scores, threshold), named(marks, "scores.bar")[index]
        point, curve = named(marks, "pr_curve.point")[index], one(marks, f"pr_curve.curve.{index}")
        assert n["recall"] >= 0.8
        assert across(marks, "scores")(bar.points.xs[0]) == pytest.approx(threshold)
        for cell in CELLS:
            assert text_of(marks, f"matrix.{index}.{cell}.count") == str(n[cell])
            assert one(marks, f"matrix.{index}.{cell}.count").x == pytest.approx(
                named(marks, f"matrix.{cell}.header")[0].x
            )
            assert len(one(marks, f"scores.{index}.{cell}.dots").shown[0]) == n[cell]
        assert text_of(marks, f"matrix.{index}.precision.value") == f"{n['precision']:.1%}"
        assert spot(marks, "pr_curve", point) == pytest.approx((n["recall"], n["precision"]))
        area = average_precision_score(LABELS, scores)
        assert np.trapezoid(*values(marks, "pr_curve", curve)[::-1]) == pytest.approx(area)
        assert label_of(marks, curve.name) == f"{name} (AP\u00a0{area:.2f})"
        own = "by_threshold.recall"
        line, cursor = named(marks, own)[index], named(marks, f"{own}.bar")[index]
        assert across(marks, own)(cursor.points.xs) == pytest.approx([threshold] * 2)
        (at_x,), (at_y,) = named(marks, f"{own}.point")[index].shown
        assert (at_x, up(marks, own)(at_y)) == pytest.approx((cursor.points.xs[0], n["recall"]))
        assert np.interp(at_x - 1e-6, line.points.xs, line.points.ys) == pytest.approx(at_y, abs=2)
        names = [one(marks, f"{panel}.{index}.name") for panel in ("scores", "matrix")]
        names.append(one(marks, f"by_threshold.{index}.legend"))
        assert {each.text for each in names} == {name}
        assert {line.colour, bar.colour, point.fill, curve.colour, *(each.colour for each in names)} == {
            f"model.{index}"
        }


def test_each_models_cheapest_threshold_is_marked():
    marks = drawn(["cost"], (LABELS, THREE), at=0.5, costs={"fp": 1, "fn": 3})
    for index, (name, scores) in enumerate(THREE.items()):
        least = min(n["fp"] + 3 * n["fn"] for n in (counted(LABELS, scores, at) for at in scores[LABELS]))
        assert spot(marks, "cost", named(marks, "cost.cheapest")[index])[1] == pytest.approx(least)
        curve, marker = one(marks, f"cost.curve.{index}"), named(marks, "cost.cheapest")[index]
        assert np.nanmin(values(marks, "cost", curve)[1]) == pytest.approx(least)
        assert curve.colour == marker.edge == named(marks, "cost.point")[index].fill == f"model.{index}"
        here = counted(LABELS, scores, 0.5)
        assert label_of(marks, f"cost.chosen.{index}") == f"{name}: {here['fp'] + 3 * here['fn']}"


@pytest.mark.parametrize("count", [5, 51])
def test_a_crowd_has_thin_curves_one_pair_of_lanes_and_a_summary(count):
    labels, models = close_models([f"Fold {index}" for index in range(count)], size=200)
    marks = drawn(["scores", "matrix", "pr_curve"], (labels, models), at=0.5)
    assert all(one(marks, f"pr_curve.curve.{index}").width <= 1.5 for index in range(count))
    assert len(named(marks, "scores.positive.name")) == 1
    assert f"{count} models, pooled" in text_of(marks, "subtitle")
    areas = [average_precision_score(labels, scores) for scores in models.values()]
    recalls = [counted(labels, scores, 0.5)["recall"] for scores in models.values()]
    assert f"median {np.median(areas):.2f}, from {min(areas):.2f} to {max(areas):.2f}" in text_of(
        marks, "pr_curve.note"
    )
    listed = [index for index in range(count) if named(marks, f"by_group.{index}.name")]
    assert sorted(recalls[index] for index in listed) == sorted(recalls)[: len(listed)]
    assert all(text_of(marks, f"by_group.{index}.recall.value") == f"{recalls[index]:.0%}" for index in listed)
    note = f"The worst {len(listed)} by recall (Threshold 50%); {count - len(listed)} left out"
    assert text_of(marks, "by_group.left_out") == (note if count > 5 else "")
    if count > 5:
        assert np.trapezoid(*values(marks, "pr_curve", "median")[::-1]) == pytest.approx(np.median(areas), abs=0.02)


def test_each_class_has_its_own_no_skill_line():
    kinds = np.repeat([0, 1, 2], [120, 60, 20])
    odds = np.exp(np.random.RandomState(0).standard_normal((200, 3)) + 2 * np.eye(3)[kinds])
    names = ["cat", "dog", "bird"]
    table = pd.DataFrame(odds / odds.sum(axis=1, keepdims=True), columns=names).assign(label=np.array(names)[kinds])
    marks = still_marks(prviz.animate("label", names, names, data=table, panels=["pr_curve"], at=0.5))
    lines = named(marks, "pr_curve.no_skill")
    assert [values(marks, "pr_curve", line)[1][0] for line in lines] == pytest.approx([0.6, 0.3, 0.1])
    assert [line.colour for line in lines] == [one(marks, f"pr_curve.curve.{index}").colour for index in range(3)]
    assert [label_of(marks, f"pr_curve.curve.{index}").split()[0] for index in range(3)] == names


def test_each_models_band_lies_around_its_own_curve_in_its_colour():
    marks = drawn([{"pr_curve": {"band": 0.95}}], (LABELS, THREE), at=0.5)
    for index, scores in enumerate(THREE.values()):
        band, n = one(marks, f"pr_curve.band.{index}"), counted(LABELS, scores, np.median(scores[LABELS]))
        xs, ys = values(marks, "pr_curve", band)
        assert band.colour == one(marks, f"pr_curve.curve.{index}").colour
        assert ys[np.abs(xs - 0.5) < 0.02].mean() == pytest.approx(n["precision"], abs=0.04)
