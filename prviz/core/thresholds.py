"""Thresholds as a figure shows them. The decimal shown is the one counted, so typing it back gives the same counts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import count

from prviz.core.axis import Axis, round_to
from prviz.core.scores import Scores

_MOST_TYPED_DIGITS = 5


@dataclass(frozen=True)
class Threshold:
    shown: Decimal
    """Its exponent says how many decimals to print."""
    past: int = 0
    """1 if it lies above `shown` and every score, as in "> 100%"; -1 if below."""

    @property
    def sign(self) -> str:
        return {0: "", 1: ">", -1: "<"}[self.past]

    @property
    def value(self) -> float:
        return self.past * math.inf if self.past else float(self.shown)


def typed(value: float) -> Threshold:
    """A threshold that the author wrote, with every digit of it."""
    return Threshold(Decimal(repr(float(value))).normalize())


def as_typed(value: float, models: Sequence[Scores], axis: Axis) -> Threshold:
    """A short one is the author's own. A long one was pasted or computed, and is shortened."""
    exact = typed(value)
    if len(exact.shown.as_tuple().digits) <= _MOST_TYPED_DIGITS:
        return exact
    without_noise = typed(float(f"{value:.{_MOST_TYPED_DIGITS}g}"))
    is_noise = math.isclose(without_noise.value, value, rel_tol=1e-7)
    if is_noise and all(model.counts(without_noise.value) == model.counts(value) for model in models):
        return without_noise
    return shortest(value, models, axis) if any(model.counts(value).flagged for model in models) else exact


def roundest(low: float, high: float) -> Decimal:
    """The value from `low` to `high` with the fewest digits, and of those the nearest to the middle."""
    middle = Decimal(repr((low + high) / 2))
    steps = (Decimal(digit).scaleb(power) for power in count(middle.adjusted() + 1, -1) for digit in (5, 1))
    candidates = (round(middle / step) * step for step in steps)
    return next(each for each in candidates if low <= float(each) <= high).normalize()


def shortest(threshold: float, models: Sequence[Scores], axis: Axis) -> Threshold:
    """A score in as few digits as flag the same rows: 31.2% for 0.3127483 when no score lies between."""
    tables = [*models, *(model.chosen_on for model in models if model.chosen_on)]
    wanted = [table.counts(threshold) for table in tables]

    def flags_the_same(value: Decimal) -> bool:
        return [table.counts(float(value)) for table in tables] == wanted

    fewer = -1 if models[0].lower_is_positive else 1
    to_more, to_fewer = (ROUND_FLOOR, ROUND_CEILING) if fewer > 0 else (ROUND_CEILING, ROUND_FLOOR)
    if not any(counts.flagged for counts in wanted):
        last = fewer * max(fewer * end for table in tables for end in (table.lowest, table.highest))
        exponent = axis.exponent(last)
        next_round = round_to(last, exponent, to_more) + Decimal(fewer).scaleb(exponent)
        if flags_the_same(next_round) and (axis.low <= next_round <= axis.high or not axis.percent):
            return Threshold(next_round)
        return Threshold(round_to(last, exponent, to_fewer).normalize(), fewer)
    coarsest = axis.exponent(threshold) + (axis.kind != "linear")
    candidates = (round_to(threshold, exponent, way) for exponent in count(coarsest, -1) for way in (to_more, to_fewer))
    return Threshold(next(filter(flags_the_same, candidates)))
