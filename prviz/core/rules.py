"""Choosing the threshold that a rule stands for, among all of a model's distinct scores."""

import math
from fractions import Fraction

import numpy as np

from prviz.core.costs import Prices
from prviz.core.metrics import METRICS, Cells
from prviz.core.scores import Array, Scores, as_written
from prviz.core.specs import Bound, ThresholdSpec
from prviz.errors import PrvizError

# Sums of fractional weights carry rounding noise, which must not decide a tie or miss a floor.
_NOISE = 1e-12


class UnmetRuleError(PrvizError):
    def __init__(self, message: str, nearest: float) -> None:
        super().__init__(message)
        self.nearest = nearest
        """The threshold that comes closest."""

    def __reduce__(self) -> tuple[type[PrvizError], tuple[str]]:
        return PrvizError, (str(self),)


def threshold_for(spec: ThresholdSpec, model: Scores, prices: Prices | None) -> float:
    """A rule picks on the model's validation data, if it has any."""
    if spec.kind == "threshold":
        return spec.value
    if spec.kind != "rule":
        if (spec.kind == "<") != model.lower_is_positive:
            side, sign = ("low", "<") if model.lower_is_positive else ("high", ">")
            raise PrvizError(
                f"{model.name!r} flags {side} scores, so just past {spec.value:g} is {sign} {spec.value:g}."
            )
        return model.just_past(spec.value, upwards=spec.kind == ">")
    return choose(spec, model.chosen_on or model, prices)


def choose(rule: ThresholdSpec, model: Scores, prices: Prices | None) -> float:
    """The curve starts at the score that flags fewest, so the first of equals is the one to keep."""
    curve, bound = model.curve, rule.bound
    allowed = within(bound, model, curve) if bound else np.ones(len(curve.tp), dtype=bool)
    if rule.goal == "min_cost":
        return _cheapest(model, prices, allowed, bound)
    if bound and not allowed.any():
        raise _unmet(bound, model)
    alone = bound.subject if bound and not rule.goal else None
    if alone == "flagged":
        return as_written(curve.thresholds[np.flatnonzero(allowed)[-1]])
    metric = METRICS[rule.goal.removeprefix("best_") or ("precision" if alone == "recall" else "recall")]
    values = metric.along(curve)
    merit = np.where(allowed & ~np.isnan(values), -values if metric.lower_is_better else values, -np.inf)
    if (best := merit.max()) == -np.inf:
        raise PrvizError(
            f"{metric.name} is undefined wherever {rule} could choose on {model.name!r}. Use another rule."
        )
    tied = np.flatnonzero(merit >= best - (0 if model.whole and metric.counted else _NOISE * abs(best)))
    # A recall floor alone takes any further recall that costs no precision.
    return as_written(curve.thresholds[tied[np.argmax(curve.tp[tied]) if alone == "recall" else 0]])


def within(bound: Bound, model: Scores, counts: Cells) -> Array:
    """Where the counts meet a bound. An undefined metric meets none."""
    if bound.subject == "flagged":
        budget = float(Fraction(str(bound.value)) * Fraction(model.size)) if bound.share else bound.value
        return np.asarray(counts.tp + counts.fp <= budget * (1 if model.whole else 1 + _NOISE))
    metric = METRICS[bound.subject]
    values, slack = metric.along(counts), 0 if model.whole and metric.counted else _NOISE
    return np.asarray(values >= bound.value - slack if bound.sign == ">=" else values <= bound.value + slack)


def _unmet(bound: Bound, model: Scores) -> PrvizError:
    curve = model.curve
    if bound.subject == "flagged":
        if 0 < bound.value < 1 and not bound.share:
            return PrvizError(f"{bound} is less than one row. For a share, write flagged <= {bound.value * 100:g}%.")
        return UnmetRuleError(
            f"no score of {model.name!r} gives {bound}. The fewest that can be flagged is {curve.flagged[0]:,.12g}, "
            f"at threshold {as_written(curve.thresholds[0])!r}; tied scores move together. Raise the budget.",
            model.flagging_nobody(),
        )
    values, sign = METRICS[bound.subject].along(curve), 1 if bound.sign == ">=" else -1
    if np.isnan(values).all():
        return PrvizError(f"{bound.subject} is undefined at every threshold of {model.name!r}. Use another rule.")
    best = int(np.nanargmax(sign * values))
    # Rounded towards the allowed side, so that it can be met.
    reached = sign * math.floor(Fraction(str(sign * values[best])) * 10_000) / 100 + 0
    nearest = as_written(curve.thresholds[best])
    word, remedy = ("best", "Lower the floor") if sign > 0 else ("lowest", "Raise the ceiling")
    return UnmetRuleError(
        f"no threshold of {model.name!r} gives {bound}. The {word} {bound.subject} is {reached:g}%, "
        f"at threshold {nearest!r}. {remedy}.",
        nearest,
    )


def _cheapest(model: Scores, prices: Prices | None, allowed: Array, bound: Bound | None) -> float:
    """Flagging nobody is a choice too."""
    if prices is None:
        raise PrvizError("min_cost needs a scene with costs, such as costs: {fp: 10, fn: 60}.")
    nobody, prices = model.flagging_nobody(), prices.in_whole_units()
    allowed = np.append(within(bound, model, model.counts(nobody)) if bound else True, allowed)
    if bound and not allowed.any():
        raise _unmet(bound, model)
    costs = np.append(prices.total(model, nobody), prices.along(model, model.curve))
    slack = 0 if model.whole and not prices.has_columns else _NOISE * np.abs(costs).max()
    index = int(np.argmax(allowed & (costs <= costs[allowed].min() + slack)))
    return nobody if index == 0 else as_written(model.curve.thresholds[index - 1])
