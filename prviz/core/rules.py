"""Choosing the threshold that a rule stands for, among all of a model's distinct scores."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from prviz.core.costs import Prices
from prviz.core.families import chooser_for
from prviz.core.metrics import METRICS, Cells
from prviz.core.scores import Array, Scores, as_written
from prviz.core.specs import Bound, ThresholdSpec
from prviz.errors import PrvizError

# Sums of fractional weights carry rounding noise, which must not decide a tie or miss a floor.
_NOISE = 1e-12


class UnmetRuleError(PrvizError):
    def __init__(self, message: str, nearest: float = math.nan) -> None:
        super().__init__(message)
        self.nearest = nearest
        """The threshold that comes closest. Its default lets the error be unpickled."""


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
    if spec.bound and math.isinf(spec.bound.value):
        raise PrvizError(f"{spec.bound} needs the earlier model's point.")
    model = chooser_for(model)
    if model.chosen_on is None:
        return choose(spec, model, prices, repr(model.name))
    rule = replace(spec, bound=bound_on_validation(spec.bound, model))
    return choose(rule, model.chosen_on, prices, f"{model.name!r} on {model.chosen_on.name}")


def bound_on_validation(bound: Bound | None, model: Scores) -> Bound | None:
    """A bound in rows is for the main table, so validation data of another size gets the same share."""
    if bound and bound.on_validation is not None:
        return replace(bound, value=bound.on_validation)
    if bound is None or not bound.is_in_rows or model.chosen_on is None:
        return bound
    return replace(bound, value=bound.value * model.chosen_on.size / model.size)


def choose(rule: ThresholdSpec, model: Scores, prices: Prices | None, name: str) -> float:
    """On these very rows. The curve starts at the score that flags fewest, so the first of equals is kept."""
    curve, bound = model.curve, rule.bound
    allowed = within(bound, model, curve) if bound else np.ones(len(curve.tp), dtype=bool)
    if bound and bound.subject == "flagged" and 0 < bound.value < 1 and not (bound.share or allowed.any()):
        raise PrvizError(f"{bound} is less than one row. For a share, write flagged <= {bound.value * 100:g}%.")
    may_flag_nobody = rule.goal == "min_cost" and meets(bound, model, model.flagging_nobody())
    if bound and not (allowed.any() or may_flag_nobody):
        raise _unmet(bound, model, name)
    if rule.goal == "min_cost":
        return _cheapest(model, prices, np.append(may_flag_nobody, allowed))
    alone = bound.subject if bound and not rule.goal else None
    if alone == "flagged":
        return as_written(curve.thresholds[np.flatnonzero(allowed)[-1]])
    is_a_floor_on_recall = alone in ("recall", "tp", "fn")
    metric = METRICS[rule.goal.removeprefix("best_") or ("precision" if is_a_floor_on_recall else "recall")]
    values = metric.along(curve)
    merit = np.where(allowed & ~np.isnan(values), -values if metric.lower_is_better else values, -np.inf)
    if (best := merit.max()) == -np.inf:
        raise PrvizError(f"{metric.name} is undefined wherever {rule} could choose on {name}. {_remedy(model)}")
    # A metric that can be negative is a difference, whose noise does not shrink with it.
    slack = 0 if model.whole and metric.counted else _NOISE * (abs(best) + (metric.lowest < 0))
    tied = np.flatnonzero(merit >= best - slack)
    # A recall floor alone takes any further recall that costs no precision.
    return as_written(curve.thresholds[tied[np.argmax(curve.tp[tied]) if is_a_floor_on_recall else 0]])


def _remedy(model: Scores) -> str:
    if model.positives.total:
        return "Use another rule."
    return "It has no positive row. Add pooled, to pick one threshold for all the groups, or give a threshold."


def meets(bound: Bound | None, model: Scores, threshold: float) -> bool:
    return bound is None or bool(within(bound, model, model.counts(threshold)))


def within(bound: Bound, model: Scores, counts: Cells) -> Array:
    """Where the counts meet a bound. An undefined metric meets none."""
    slack = 0 if model.whole else _NOISE * model.size
    if bound.subject in METRICS:
        slack = 0 if model.whole and METRICS[bound.subject].counted else _NOISE
    return np.asarray(margin_of(bound, model, counts) >= -slack)


def margin_of(bound: Bound, model: Scores, counts: Cells) -> Array:
    """By how much the counts meet a bound. It is negative where they miss it."""
    limit = float(Fraction(str(bound.value)) * Fraction(model.size)) if bound.share else bound.value
    excess = _along(bound, counts) - limit
    return excess if bound.sign == ">=" else -excess


def _along(bound: Bound, counts: Cells) -> Array:
    if bound.subject in METRICS:
        return METRICS[bound.subject].along(counts)
    return np.asarray(getattr(counts, bound.subject))


def _unmet(bound: Bound, model: Scores, name: str) -> PrvizError:
    curve = model.curve
    if bound.subject == "flagged":
        nearest = as_written(curve.thresholds[0])
        return UnmetRuleError(
            f"no score of {name} gives {bound}. The fewest that can be flagged is {curve.flagged[0]:,.12g}, "
            f"at threshold {nearest!r}; tied scores move together. Raise the budget.",
            nearest,
        )
    values, sign = _along(bound, curve), 1 if bound.sign == ">=" else -1
    if np.isnan(values).all():
        return PrvizError(f"{bound.subject} is undefined at every threshold of {name}. {_remedy(model)}")
    best = int(np.nanargmax(sign * values))
    # Rounded towards the allowed side, so that it can be met.
    reached = sign * math.floor(Fraction(str(round(sign * values[best], 13))) * 10_000)
    is_a_percentage = bound.subject in METRICS and METRICS[bound.subject].percent
    amount = f"{reached / 100:g}%" if is_a_percentage else f"{reached / 10_000:.12g}"
    nearest = as_written(curve.thresholds[best])
    word, remedy = ("best", "Lower the floor") if sign > 0 else ("lowest", "Raise the ceiling")
    return UnmetRuleError(
        f"no threshold of {name} gives {bound}. The {word} {bound.subject} is {amount}, "
        f"at threshold {nearest!r}. {remedy}.",
        nearest,
    )


def _cheapest(model: Scores, prices: Prices | None, allowed: Array) -> float:
    """Flagging nobody is a choice too, and comes first in `allowed`."""
    if prices is None:
        raise PrvizError("min_cost needs a scene with costs, such as costs: {fp: 10, fn: 60}.")
    prices = prices.in_whole_units()
    costs = np.append(prices.of_nobody(model), prices.along(model, model.curve))
    slack = 0 if model.whole and not prices.columns else _NOISE * np.abs(costs).max()
    index = int(np.argmax(allowed & (costs <= costs[allowed].min() + slack)))
    return model.flagging_nobody() if index == 0 else as_written(model.curve.thresholds[index - 1])
