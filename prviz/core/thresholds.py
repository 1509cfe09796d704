"""Thresholds as a figure shows them. The decimal shown is the one counted, so typing it back gives the same counts."""

import math
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Decimal
from itertools import count

from prviz.core.axis import Axis, round_to
from prviz.core.rules import Prices, threshold_for
from prviz.core.scores import Scores
from prviz.core.specs import ThresholdSpec


@dataclass(frozen=True)
class Threshold:
    shown: Decimal
    """Its exponent says how many decimals to print."""
    past: bool = False
    """Beyond `shown` and every score: "> 100%"."""

    @property
    def value(self) -> float:
        return math.inf if self.past else float(self.shown)


def typed_cut(value: float) -> Threshold:
    """A threshold that the author wrote, with every digit of it."""
    return Threshold(Decimal(repr(float(value))).normalize())


def shortest_cut(threshold: float, model: Scores, axis: Axis) -> Threshold:
    """A score as few digits as flag the same rows: 31.2% for 0.3127483 when no score lies between."""
    wanted = model.counts(threshold)
    if not wanted.flagged:
        exponent = axis.exponent(model.highest)
        next_round = round_to(model.highest, exponent, ROUND_FLOOR) + Decimal(1).scaleb(exponent)
        fits = next_round <= axis.ticks[-1] and not model.counts(float(next_round)).flagged
        return Threshold(next_round) if fits else Threshold(axis.ticks[-1], past=True)
    candidates = (
        Threshold(round_to(threshold, exponent, ROUND_FLOOR)) for exponent in count(axis.exponent(threshold), -1)
    )
    return next(cut for cut in candidates if model.counts(cut.value) == wanted)


def cut_for(point: ThresholdSpec, model: Scores, axis: Axis, prices: Prices | None) -> Threshold:
    if point.kind == "threshold":
        return typed_cut(point.value)
    threshold = threshold_for(point, model, prices)
    if point.kind == "above":
        if point.value >= model.highest:
            return Threshold(typed_cut(point.value).shown, past=True)
        threshold = float(model.curve.thresholds[model.curve.thresholds >= threshold][-1])
    return shortest_cut(threshold, model, axis)
