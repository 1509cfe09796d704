"""The groups and the classes of one table."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from awkward import calibrated
from pages import LIGHT
from reading import counted, label_of, spot
from sklearn import metrics as sklearn
from support import named, one, still_marks, text_of

import prviz
from prviz.core.scores import CELLS

LABELS, SCORES = calibrated(1200, 0.25, 1.6)
JOBS = np.array(["clerk", "nurse", "clerk", "pilot"] * 300)


def by_job(**keys):
    return prviz.animate(LABELS, SCORES, by=JOBS, **keys)


def test_a_budget_for_each_group_gives_the_total_too():
    marks = still_marks(by_job(at="flagged <= 100", subtitle="June"))
    assert text_of(marks, "subtitle") == "June · 1 dot = 1 case · Flagged ≤ 100 cases for each of 3 groups: 300 in all"


def test_pooled_picks_the_threshold_of_the_whole_table():
    animation = by_job(at="flagged <= 100", pooled=True)
    report, (whole,) = animation.metrics(), prviz.animate(LABELS, SCORES, at="flagged <= 100").metrics()["models"]
    assert {model["at"][0]["threshold"] for model in report["models"]} == {whole["at"][0]["threshold"]}
    assert report["all"] == whole | {"name": "all"}
    marks = still_marks(animation)
    assert "One threshold for all 3 groups: Flagged ≤ 100 cases" in text_of(marks, "subtitle")
    assert len({text_of(marks, f"scores.{index}.threshold") for index in range(3)}) == 1


def test_pooled_chooses_on_the_whole_validation_table():
    test = pd.DataFrame({"label": LABELS, "score": SCORES, "job": JOBS})
    keys = {"data": test, "choose_on": test.assign(score=calibrated(1200, 0.25, 1.6, seed=1)[1]), "at": "recall >= 80%"}
    (whole,) = prviz.animate("label", "score", **keys).metrics()["models"]
    for model in prviz.animate("label", "score", by="job", pooled=True, **keys).metrics()["models"]:
        assert (model["at"][0]["threshold"], model["at"][0]["met"]) == (
            whole["at"][0]["threshold"],
            whole["at"][0]["met"],
        )


def test_pooled_needs_something_to_pool():
    with pytest.raises(prviz.PrvizError, match="several groups, classes or labels"):
        prviz.animate(LABELS, {"a": SCORES, "b": SCORES**2}, pooled=True)


def test_groups_of_different_sizes_show_them_and_compare_the_cost_of_a_row():
    marks = still_marks(by_job(at=0.4, costs={"fp": 10, "fn": 50}, panels=["scores", "matrix", "cost"]))
    assert text_of(marks, "cost.title") == "Cost per case"
    for index, job in enumerate(["clerk", "nurse", "pilot"]):
        rows = job == JOBS
        n = counted(LABELS[rows], SCORES[rows], 0.4)
        each = (10 * n["fp"] + 50 * n["fn"]) / rows.sum()
        assert text_of(marks, f"scores.{index}.name") == f"{job} · {rows.sum()} cases"
        assert text_of(marks, f"matrix.{index}.size.value") == str(rows.sum())
        assert spot(marks, "cost", named(marks, "cost.point")[index])[1] == pytest.approx(each)
        assert float(label_of(marks, f"cost.chosen.{index}").split()[-1]) == pytest.approx(each, abs=0.005)
    assert np.ptp([one(marks, f"scores.{index}.tp.dots").radius for index in range(3)]) < 1e-9


def test_ten_classes_all_appear_with_their_micro_and_macro_averages():
    random, names = np.random.default_rng(0), np.array(sorted(["ant", "bee", "cat", "dog", "eel", *"vwxyz"]))
    truth = np.eye(10, dtype=bool)[kinds := random.integers(10, size=1500)]
    odds = np.exp(random.normal(size=(1500, 10)) + 2 * truth)
    scores = odds / odds.sum(axis=1, keepdims=True)
    animation = prviz.animate(names[kinds], scores, names, at=0.3, panels=["matrix", "pr_curve"])
    marks, areas = (
        still_marks(animation),
        still_marks(prviz.animate(names[kinds], scores, names, at="none", panels=["by_group"])),
    )
    assert text_of(marks, "subtitle") == "1,500 cases · Each class against the rest"
    assert [text_of(marks, f"by_group.{index}.name") for index in range(10)] == list(names)
    assert [label_of(marks, f"pr_curve.curve.{index}").split()[0] for index in range(10)] == list(names)
    curves = [one(marks, f"pr_curve.curve.{index}") for index in range(10)]
    assert len({(LIGHT.colour(curve.colour), curve.dashes) for curve in curves}) == 10
    for row, average in (("all", "micro"), ("mean", "macro")):
        precision, recall, *_ = sklearn.precision_recall_fscore_support(truth, scores >= 0.3, average=average)
        area = sklearn.average_precision_score(truth, scores, average=average)
        shown = [text_of(marks, f"by_group.{row}.{name}.value") for name in ("precision", "recall")]
        assert shown == [f"{precision:.0%}", f"{recall:.0%}"]
        assert text_of(areas, f"by_group.{row}.average_precision.value") == f"{area:.2f}"
    assert animation.metrics()["mean"]["roc_auc"] == pytest.approx(sklearn.roc_auc_score(truth, scores))
    assert animation.metrics()["all"]["roc_auc"] == pytest.approx(sklearn.roc_auc_score(truth, scores, average="micro"))


def test_a_group_with_no_positives_keeps_its_false_alarms():
    groups = np.where(LABELS | (np.arange(1200) % 2 == 0), "usual", "clean")
    panels = ["scores", "matrix", {"pr_curve": {"band": 0.95, "shade": True}}, "roc", "by_threshold", "cost"]
    animation = prviz.animate(LABELS, SCORES, by=groups, at=0.4, panels=panels, costs={"fp": 1, "fn": 3})
    marks, clean = still_marks(animation), animation.metrics()["models"][1]
    alarms = np.sum(SCORES[groups == "clean"] >= 0.4)
    assert (clean["at"][0]["fp"], clean["at"][0]["recall"], clean["average_precision"]) == (alarms, None, None)
    assert [text_of(marks, f"matrix.1.{part}") for part in ("fp.count", "recall.interval")] == [
        str(alarms),
        "undefined",
    ]
    assert [text_of(marks, f"matrix.all.{cell}.count") for cell in CELLS] == [
        str(counted(LABELS, SCORES, 0.4)[cell]) for cell in CELLS
    ]
    assert len(named(marks, "pr_curve.point")) == 1
    with pytest.raises(prviz.PrvizError, match=r"no positive row\. Add pooled"):
        prviz.animate(LABELS, SCORES, by=groups, at="recall >= 80%")


def test_an_ordered_categorical_keeps_its_order(tmp_path):
    order = ["pilot", "nurse", "unused", "clerk"]
    frame = pd.DataFrame({"label": LABELS, "score": SCORES, "job": pd.Categorical(JOBS, order, ordered=True)})
    enum = pl.DataFrame({"label": LABELS, "score": SCORES, "job": pl.Series(JOBS, dtype=pl.Enum(order))})
    enum.write_parquet(tmp_path / "t.parquet")
    animations = [prviz.animate("label", "score", data=each, by="job") for each in (frame, enum, pa.table(frame))]
    animations += [prviz.animate(LABELS, SCORES, by=frame["job"]), prviz.load(tmp_path / "t.parquet", by="job")]
    for animation in animations:
        assert [model["name"] for model in animation.metrics()["models"]] == ["pilot", "nurse", "clerk"]
