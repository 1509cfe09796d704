"""A rule is one labelled line, where its bound is just met."""

import numpy as np
import pytest
from awkward import close_models
from reading import COSTS, SOME, at_stops, counted, drawn, label_of, values
from support import named

import prviz

POSITIVES, NEGATIVES = SOME[0].sum(), (1 - SOME[0]).sum()
SLACK = {
    "recall >= 70%": lambda n: n["recall"] - 0.7,
    "precision >= 70%": lambda n: n["precision"] - 0.7,
    "specificity >= 90%": lambda n: 0.1 - n["fpr"],
    "min_cost where flagged <= 150": lambda n: (150 - n["flagged"]) / 600,
}


def rates_on(plot, x, y, positives=POSITIVES, negatives=NEGATIVES):
    tp = positives * (x if plot == "pr_curve" else y)
    fp = tp * (1 / y - 1) if plot == "pr_curve" else x * negatives
    return {"recall": tp / positives, "precision": tp / (tp + fp), "fpr": fp / negatives, "flagged": tp + fp}


def assert_drawn_where_it_is_met(marks, plot, slack_at):
    """Along the top of a plot against the threshold. Where the bound is all but met, either will do."""
    xs, ys = values(marks, plot, "bound.0")
    slack = np.array([slack_at(x) for x in np.linspace(0, 1, len(xs))])
    assert (slack > 0.01).any()
    assert (slack < -0.01).any()
    assert np.isfinite(ys[slack > 0.01]).all()
    assert np.isnan(ys[slack < -0.01]).all()


@pytest.mark.parametrize("rule", SLACK)
def test_every_plot_draws_the_rule(rule):
    slack, marks = SLACK[rule], drawn(["pr_curve", "roc", "by_threshold", "cost"], at=rule, costs=COSTS)
    for plot in ("pr_curve", "roc"):
        np.testing.assert_allclose(slack(rates_on(plot, *values(marks, plot, "bound.0")))[1:], 0, atol=0.01)
        assert label_of(marks, f"{plot}.bound.0").replace("\u00a0", " ").split()[2] == rule.split()[-1]
    for plot in ("by_threshold", "cost"):
        assert_drawn_where_it_is_met(marks, plot, lambda x: slack(counted(*SOME, x)))


def test_a_budget_over_several_models():
    labels, models = close_models(["A", "B", "C"], size=600)
    marks = drawn(["pr_curve", "roc", "cost"], (labels, models), at="flagged <= 150", costs=COSTS)
    for plot in ("pr_curve", "roc"):
        np.testing.assert_allclose(rates_on(plot, *values(marks, plot, "bound.0"), 180, 420)["flagged"][1:], 150, 0.02)
        assert label_of(marks, f"{plot}.bound.0") == "Flagged ≤ 150 cases"
    assert_drawn_where_it_is_met(marks, "cost", lambda x: 1 - min((each >= x).sum() for each in models.values()) / 150)


def test_a_plain_threshold_rules_nothing_out():
    marks = drawn(["pr_curve", "by_threshold"], at=0.5)
    assert not named(marks, "pr_curve.bound.0") + named(marks, "by_threshold.bound.0")


def test_a_rule_that_passes_to_another_model_is_drawn_for_that_one():
    labels, models = close_models(["A", "B"], size=400)
    models["B"] = models["B"] ** 3
    story = [{"to": {"A": "recall >= 70%", "B": 0.5}}, {"to": {"A": 0.5, "B": "recall >= 70%"}}]
    stops = at_stops(prviz.animate(labels, models, panels=["cost"], costs=COSTS, story=story, axis={"scale": "linear"}))
    for marks, scores in zip(stops, models.values(), strict=True):
        assert_drawn_where_it_is_met(marks, "cost", lambda x, own=scores: counted(labels, own, x)["recall"] - 0.7)
