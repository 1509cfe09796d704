"""What a rule rules out is hatched, and nothing else is."""

import numpy as np
import pytest
from awkward import close_models
from reading import COSTS, SOME, across, counted, drawn, label_of, up, values
from support import named

POSITIVES, NEGATIVES = SOME[0].sum(), (1 - SOME[0]).sum()
SLACK = {
    "recall >= 70%": lambda n: n["recall"] - 0.7,
    "precision >= 70%": lambda n: n["precision"] - 0.7,
    "specificity >= 90%": lambda n: 0.1 - n["fpr"],
    "min_cost where flagged <= 150": lambda n: (150 - n["flagged"]) / 600,
}


def hatched(marks, plot):
    """Which places of a grid over the plot have a stroke of the hatching near, and those places' values."""
    xs, ys = (side.reshape(-1, 3)[:, :2] for side in values(marks, plot, "ruled_out"))
    ys, right = ys / up(marks, plot).ends[1], across(marks, plot).ends[1]
    xs, ys = (np.linspace(*side.T, 100).ravel() for side in (xs, ys))
    cells, edges, _ = np.histogram2d(xs, ys, bins=20, range=[[0, right], [0, 1]])
    middles = (edges[1:] + edges[:-1]) / 2
    return cells > 0, *np.meshgrid(middles, middles / right, indexing="ij"), right


def rates_on(plot, x, y, positives=POSITIVES, negatives=NEGATIVES):
    tp = positives * (x if plot == "pr_curve" else y)
    fp = tp * (1 / y - 1) if plot == "pr_curve" else x * negatives
    return {"recall": tp / positives, "precision": tp / (tp + fp), "fpr": fp / negatives, "flagged": tp + fp}


def assert_hatched_where_it_fails(marks, plot, slack_at):
    """Squares that the boundary runs through may be either."""
    inked, x, y, right = hatched(marks, plot)
    corners = np.array([slack_at(x + dx * right, y + dy) for dx in (-0.0249, 0.0249) for dy in (-0.0249, 0.0249)])
    fails, holds = (corners < -0.01).all(axis=0), (corners > 0.01).all(axis=0)
    assert fails.any()
    assert holds.any()
    assert inked[fails].all()
    assert not inked[holds].any()


@pytest.mark.parametrize("rule", SLACK)
def test_every_plot_hatches_what_the_rule_excludes(rule):
    slack, marks = SLACK[rule], drawn(["pr_curve", "roc", "by_threshold", "cost"], at=rule, costs=COSTS)
    for plot in ("pr_curve", "roc"):
        assert_hatched_where_it_fails(marks, plot, lambda x, y, plot=plot: slack(rates_on(plot, x, y)))
        np.testing.assert_allclose(slack(rates_on(plot, *values(marks, plot, "bound.0")))[1:], 0, atol=0.01)
        assert label_of(marks, f"{plot}.bound.0").replace("\u00a0", " ").split()[2] == rule.split()[-1]
    at_threshold = np.vectorize(lambda x, y: slack(counted(*SOME, x)))
    for plot in ("by_threshold", "cost"):
        assert_hatched_where_it_fails(marks, plot, at_threshold)


def test_a_budget_over_several_models():
    labels, models = close_models(["A", "B", "C"], size=600)
    marks = drawn(["pr_curve", "roc", "cost"], (labels, models), at="flagged <= 150", costs=COSTS)
    for plot in ("pr_curve", "roc"):
        assert_hatched_where_it_fails(
            marks, plot, lambda x, y, plot=plot: 1 - rates_on(plot, x, y, 180, 420)["flagged"] / 150
        )
        assert label_of(marks, f"{plot}.bound.0") == "Flagged ≤ 150 cases"
    fewest = np.vectorize(lambda x, y: 1 - min((scores >= x).sum() for scores in models.values()) / 150)
    assert_hatched_where_it_fails(marks, "cost", fewest)


def test_a_plain_threshold_rules_nothing_out():
    marks = drawn(["pr_curve", "by_threshold"], at=0.5)
    assert not named(marks, "pr_curve.ruled_out") + named(marks, "by_threshold.ruled_out")
