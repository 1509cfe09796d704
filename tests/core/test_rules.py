"""Every rule against a search in exact fractions."""

import operator
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from support import LABELS, SCORES, random_data

import prviz
from prviz.core.costs import Prices
from prviz.core.metrics import METRICS
from prviz.core.rules import threshold_for
from prviz.core.scores import CELLS, Scores
from prviz.core.specs import parse_spec

pytestmark = pytest.mark.filterwarnings("ignore:prviz")
SIZE = 14
GOALS = [*(f"best_{name}" for name in METRICS), "min_cost"]
BOUNDS = [
    "",
    *(f"{name} {sign} {value}" for name in METRICS for sign, value in ((">=", "0.6"), ("<=", "0.4"))),
    *("mcc >= 0", "specificity >= 1", "flagged <= 0", "flagged <= 6", "flagged <= 50%"),
]
PRICES = [
    {"fp": 0.1, "fn": 0.3},
    {"fp": 0.8, "fn": "amount", "tp": 0.8},
    {"fp": "amount", "fn": 1, "tp": -0.5, "tn": 0.1},
    {"fp": 0.7, "fn": 0.2, "tp": "fee", "tn": "amount"},
]


def exact(number):
    return Fraction(str(number))


def ratio(above, below):
    return Fraction(above) / below if below else None


def values_of(tp, fp, fn, tn):
    """MCC is given as its signed square, which keeps its order and stays a fraction."""
    recall, specificity, covariance = ratio(tp, tp + fn), ratio(tn, tn + fp), tp * tn - fp * fn
    return {
        "precision": ratio(tp, tp + fp),
        "recall": recall,
        "specificity": specificity,
        "npv": ratio(tn, tn + fn),
        "fpr": ratio(fp, fp + tn),
        "accuracy": ratio(tp + tn, tp + fp + fn + tn),
        "balanced_accuracy": (recall + specificity) / 2,
        "f1": ratio(2 * tp, 2 * tp + fp + fn),
        "f2": ratio(5 * tp, 5 * tp + fp + 4 * fn),
        "mcc": ratio(covariance * abs(covariance), (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)),
        "flagged": tp + fp,
        "share": ratio(tp + fp, tp + fp + fn + tn),
    }


def case(seed):
    """A model, its prices, and the exact numbers at each choice, from flagging nobody to flagging all."""
    random, (labels, scores) = np.random.default_rng(seed), random_data(seed, SIZE, distinct=8)
    weights = [np.ones(SIZE), random.integers(0, 4, SIZE), random.integers(0, 12, SIZE) / 10][seed % 3]
    weights[:2] = 1
    columns = {"amount": random.integers(0, 20, SIZE) / 10, "fee": random.integers(-5, 5, SIZE) / 10}
    low, prices, sign = seed % 5 < 2, PRICES[seed % 4], -1 if seed % 5 < 2 else 1
    scores = sign * scores
    model = Scores("m", labels == 1, scores, weights if seed % 3 else None, lower_is_positive=low, prices=columns)
    thresholds, weights = sorted(set(scores[weights > 0]), reverse=not low), list(map(exact, weights))
    if seed % 7 > 4:
        model, total, positives = model.with_prevalence(0.2), sum(weights), np.dot(weights, labels)
        factors = total * exact(0.8) / (total - positives), total * exact(0.2) / positives
        weights = [weight * factors[label] for weight, label in zip(weights, labels, strict=True)]

    def at(threshold):
        counts, cost = dict.fromkeys(CELLS, 0), 0
        for row, weight in enumerate(weights):
            cell = (("tn", "fp"), ("fn", "tp"))[labels[row]][int(sign * scores[row] >= sign * threshold)]
            price = prices.get(cell, 0)
            counts[cell] += weight
            cost += weight * exact(columns[price][row] if price in columns else price)
        return {"threshold": threshold, "cost": cost, **values_of(**counts)}

    return model, Prices(**prices), [at(each) for each in (np.nextafter(thresholds[0], sign * 9), *thresholds)]


def search(goal, bound, choices):
    choices = choices if goal == "min_cost" else choices[1:]
    if bound:
        name, sign, written = bound.split()
        name, value = ("share", exact(written[:-1]) / 100) if "%" in written else (name, exact(written))
        meets, value = operator.ge if sign == ">=" else operator.le, value**2 if name == "mcc" else value
        choices = [each for each in choices if each[name] is not None and meets(each[name], value)]
    name = goal.partition("_")[2]
    best = min if name in ("cost", "fpr") else max
    return best((each for each in choices if each[name] is not None), key=lambda each: each[name], default=None)


@pytest.mark.parametrize("seed", range(28))
def test_every_goal_under_every_condition(seed):
    model, prices, choices = case(seed)
    for goal, bound in product(GOALS, BOUNDS):
        rule = parse_spec(f"{goal} where {bound}" if bound else goal)
        try:
            found = threshold_for(rule, model, prices)
        except prviz.PrvizError:
            found = None
        assert found == (search(goal, bound, choices) or {}).get("threshold"), str(rule)
    for choice in choices:
        assert prices.total(model, choice["threshold"]) == pytest.approx(float(choice["cost"]))
    for bound in ("specificity >= 0.6", "fpr <= 0.4", "precision >= 0.6"):
        if expected := search("best_recall", bound, choices):
            assert threshold_for(parse_spec(bound), model, None) == expected["threshold"]


@pytest.mark.parametrize(
    ("rule", "best", "within_reach"),
    [
        ("specificity >= 90%", r"best specificity is 66\.66%, at threshold 0\.9", "specificity >= 66.66%"),
        ("fpr <= 10%", r"lowest fpr is 33\.34%, at threshold 0\.9", "fpr <= 33.34%"),
        ("best_f1 where mcc >= 0.9", r"best mcc is 0\.6666, at threshold 0\.6", "best_f1 where mcc >= 0.6666"),
        ("best_f1 where flagged <= 1", r"fewest that can be flagged is 2, at threshold 0\.9", "flagged <= 2"),
    ],
)
def test_a_rule_out_of_reach_gives_the_best_that_can_be_reached(rule, best, within_reach):
    animation = prviz.animate([0, 1, 1, 0, 0], [0.9, 0.9, 0.6, 0.3, 0.1], at=0.5)
    with pytest.raises(prviz.PrvizError, match=best):
        animation.metrics(at=rule)
    assert animation.metrics(at=within_reach)["models"][0]["at"][0]["met"]


def test_a_goal_that_is_undefined_everywhere_is_refused():
    with pytest.raises(prviz.PrvizError, match="mcc is undefined"):
        prviz.animate([1, 0], [0.5, 0.5], at="best_mcc")


@pytest.mark.parametrize(
    ("rule", "hint"),
    [
        ("best_f1 where recall >= 0.8 and precision >= 0.5", "one condition"),
        ("best_f1 where", "one condition"),
        ("best_recall if specificity >= 95%", "best_recall where"),
        ("best_recall where specificity > 95%", "Write specificity >= 95%"),
        ("best_recall where specificity >= 95", r"specificity >= 95%\?"),
        ("best_f1 where flagged >= 5", "flagged takes <="),
        ("best_f1 where flagged <= 0.1", "flagged <= 10%"),
        ("npv >= 0.99", "best_specificity where npv >= 0.99"),
        ("min_cost where flagged <= 5", "needs costs"),
        ("< 0", "flags high scores"),
    ],
)
def test_a_mistaken_rule_gets_its_remedy(rule, hint):
    with pytest.raises(prviz.PrvizError, match=hint):
        prviz.animate(LABELS, SCORES, at=rule)
