"""A metric is one entry in the table, whatever its range."""

import math

import numpy as np
import pytest
from reading import SOME, counted, drawn, spot, up
from support import text_of

import prviz
from prviz.core.metrics import METRICS, Metric
from prviz.text.language_files import shipped


@pytest.fixture(autouse=True)
def likelihood_ratio(monkeypatch):
    def parts(at):
        return at.tp / (at.tp + at.fn), at.fp / (at.fp + at.tn)

    metric = Metric("lr", ("{recall}", "{fpr}"), parts, "ink", percent=False, highest=math.inf)
    monkeypatch.setitem(METRICS, "lr", metric)
    monkeypatch.setitem(shipped("en")["words"], "lr", "Likelihood ratio")


def ratio_at(threshold):
    n = counted(*SOME, threshold)
    return n["recall"] / n["fpr"] if n["fpr"] else np.nan


def test_rules_choose_by_it():
    best, floored = prviz.animate(*SOME).metrics(["best_lr", "best_recall where lr >= 3"])["models"][0]["at"]
    assert best["lr"] == pytest.approx(np.nanmax([ratio_at(score) for score in SOME[1]]))
    assert floored["threshold"] in [score for score in SOME[1] if ratio_at(score) >= 3]


def test_it_is_read_out_and_plotted_on_a_scale_that_holds_it():
    marks = drawn(["matrix", "by_threshold"], at=0.7, metrics=["lr"], caption="{lr}")
    assert text_of(marks, "matrix.lr.value") == text_of(marks, "caption") == f"{ratio_at(0.7):.2f}"
    assert spot(marks, "by_threshold", "lr.point") == pytest.approx((0.7, ratio_at(0.7)))
    assert up(marks, "by_threshold").ends[1] >= np.nanmax([ratio_at(score) for score in SOME[1]])
