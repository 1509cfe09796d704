"""Choosing the threshold that a point stands for, among all of a model's distinct scores."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from prviz.core.scores import Array, Counts, Scores, as_written
from prviz.core.specs import ThresholdSpec
from prviz.errors import PrvizError

# Sums of fractional weights carry rounding noise, which must not decide a tie or miss a floor.
_NOISE = 1e-12


@dataclass(frozen=True)
class Prices:
    """What one outcome of each kind costs."""

    fp: float
    fn: float
    currency: str = ""

    def total(self, counts: Counts) -> float:
        return float(Fraction(str(self.fp)) * Fraction(counts.fp) + Fraction(str(self.fn)) * Fraction(counts.fn))

    def along(self, model: Scores) -> Array:
        """The total cost at each point of the model's curve."""
        curve = model.curve
        return np.asarray(float(self.fp) * curve.fp + float(self.fn) * (model.positives.total - curve.tp))


def threshold_for(point: ThresholdSpec, model: Scores, prices: Prices | None) -> float:
    if point.kind == "threshold":
        return point.value
    if point.kind == "above":
        kind = model.positives.values.dtype.type
        return as_written(np.nextafter(kind(point.value), kind(np.inf)))
    if point.kind == "min_cost":
        if prices is None:
            raise PrvizError("min_cost needs a scene with costs, such as costs: {fp: 10, fn: 60}.")
        return _cheapest(model, prices)
    return as_written(model.curve.thresholds[_best_index(point, model)])


def budget(point: ThresholdSpec, model: Scores) -> float:
    """A `flagged` rule's limit, in rows."""
    return float(Fraction(str(point.value)) * Fraction(model.size)) if point.share else point.value


def _best_index(point: ThresholdSpec, model: Scores) -> int:
    """The curve runs from the highest threshold down, so recall and flagged grow with the index."""
    curve, slack = model.curve, 0 if model.whole else _NOISE
    if point.kind == "best_f1":
        f1 = curve.f1
        return int(np.argmax(f1 >= f1.max() * (1 - slack)))
    if point.kind == "recall":
        precision = np.where(curve.recall >= point.value * (1 - slack), curve.precision, -1)
        tied = np.flatnonzero(precision >= precision.max() * (1 - slack))
        return int(tied[np.argmax(curve.tp[tied])])
    if point.kind == "precision":
        allowed = curve.precision >= point.value * (1 - slack)
        if not allowed.any():
            best = int(np.argmax(curve.precision))
            reached = math.floor(curve.precision[best] * 10_000) / 100  # rounded down, so that it can be met
            raise PrvizError(
                f"no threshold of {model.name!r} gives {point}. The best precision is {reached:g}%, "
                f"at threshold {as_written(curve.thresholds[best])!r}. Lower the floor."
            )
        return int(np.argmax(np.where(allowed, curve.tp, -1)))
    flagged = curve.tp + curve.fp
    within = int(np.searchsorted(flagged, budget(point, model) * (1 + slack), side="right"))
    if not within and 0 < point.value < 1 and not point.share:
        raise PrvizError(f"{point} is less than one row. For a share, write flagged <= {point.value * 100:g}%.")
    if not within:
        raise PrvizError(
            f"no score of {model.name!r} gives {point}. The fewest that can be flagged is {flagged[0]:,.12g}, "
            f"at threshold {model.highest!r}; tied scores move together. Raise the budget."
        )
    return within - 1


def _cheapest(model: Scores, prices: Prices) -> float:
    # With prices scaled to integers, 3 x 0.1 ties with 1 x 0.3 as it should.
    fp, fn = Fraction(str(prices.fp)), Fraction(str(prices.fn))
    scale = math.lcm(fp.denominator, fn.denominator)
    scaled = Prices(float(fp * scale), float(fn * scale))
    costs = np.append(scaled.fn * model.positives.total, scaled.along(model))
    slack = 0 if model.whole else _NOISE * costs.max()
    index = int(np.argmax(costs <= costs.min() + slack))
    return model.flagging_nobody() if index == 0 else as_written(model.curve.thresholds[index - 1])
