"""The score axis: its range, its ticks, and round thresholds along it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_EVEN, Context, Decimal

import numpy as np

from prviz.core.scores import Array, Scores
from prviz.errors import PrvizError

_WIDE = Context(prec=700)  # room for every digit of any float
_MOST_DECADES = 6


@dataclass(frozen=True)
class Axis:
    """Ticks are evenly spaced on the page. A log axis is linear from 0 to its first decade, so 0 has a place."""

    ticks: tuple[Decimal, ...]
    percent: bool
    log: bool = False

    @property
    def low(self) -> float:
        return float(self.ticks[0])

    @property
    def high(self) -> float:
        return float(self.ticks[-1])

    def position(self, values: Array | float) -> Array:
        """From 0 at the left end to 1 at the right."""
        values = np.clip(np.asarray(values, dtype=np.float64), self.low, self.high)
        if not self.log:
            return np.asarray((values - self.low) / (self.high - self.low))
        ratio = values / float(self.ticks[1])
        return np.asarray((np.minimum(ratio, 1) + np.log10(np.maximum(ratio, 1))) / (len(self.ticks) - 1))

    def value(self, positions: Array | float) -> Array:
        positions = np.asarray(positions, dtype=np.float64)
        if not self.log:
            return np.asarray(self.low + positions * (self.high - self.low))
        decades = positions * (len(self.ticks) - 1)
        return np.asarray(float(self.ticks[1]) * np.where(decades < 1, decades, 10 ** (decades - 1)))

    def exponent(self, value: float) -> int:
        """The last decimal place worth showing near `value`: about a hundredth of the axis."""
        if self.log:
            return max(Decimal(repr(value)), self.ticks[1]).adjusted() - 1
        return ((self.ticks[-1] - self.ticks[0]) / 50).adjusted()

    def even_values(self, count: int) -> Array:
        """`count` + 1 values evenly spaced on the page, each the float that its decimal would be typed as."""
        values = self.value(np.linspace(0, 1, count + 1)).tolist()
        return np.array([float(round_to(value, self.exponent(value) - 4)) for value in values])


def round_to(value: float | Decimal, exponent: int, rounding: str = ROUND_HALF_EVEN) -> Decimal:
    rounded = Decimal(str(value)).quantize(Decimal(1).scaleb(exponent), rounding, _WIDE)
    return rounded if rounded else abs(rounded)  # never "-0"


def round_step(rough: Decimal) -> Decimal:
    """The smallest of 1, 2 and 5 times a power of ten that is at least `rough`."""
    steps = (Decimal(digit).scaleb(rough.adjusted()).normalize() for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= rough)


def round_ticks(low: float, high: float, intervals: int = 7) -> tuple[Decimal, ...]:
    start, end = Decimal(repr(low)), Decimal(repr(high))
    step = round_step((end - start) / intervals)
    return tuple(index * step for index in range(math.floor(start / step), math.ceil(end / step) + 1))


def axis_for(models: Sequence[Scores], visited: Sequence[float] = ()) -> Axis:
    """The axis that shows every score, and the `visited` thresholds that a scene names."""
    low, high = min(model.lowest for model in models), max(model.highest for model in models)
    probabilities = low >= 0 and high <= 1
    reach = [low, high, *(min(max(value, 0.0), 1.0) if probabilities else value for value in visited)]
    low, high = min(reach), max(reach)
    if max(-low, high) > 1e300 or 0 < high - low < 1e-300:
        raise PrvizError(f"scores from {low:g} to {high:g} do not fit on an axis. Rescale them, or take their log.")
    percent = probabilities and (high >= 0.001 or high == 0)
    if low >= 0 and all(_piled_by_zero(model, high) for model in models):
        return Axis(_decades(models, high), percent, log=True)
    if percent and (low == high or (high >= 0.2 and high - low >= 0.05)):
        return Axis(round_ticks(0.0, 1.0), percent)
    if low == high:
        low, high = low - abs(low) / 2, high + abs(high) / 2
    return Axis(round_ticks(0.0 if 0 < low < high / 2 else low, high), percent)


def _piled_by_zero(model: Scores, high: float) -> bool:
    """Whether a linear axis would spend nearly all its length on a few rows of either class."""
    spread_out, above_zero = model.counts(high / 20), model.counts(high * 1e-30)
    squeezed = above_zero.flagged - spread_out.flagged
    return high > 0 and spread_out.recall < 0.4 and spread_out.flagged < 0.2 * model.size < squeezed


def _decades(models: Sequence[Scores], high: float) -> tuple[Decimal, ...]:
    last = math.ceil(math.log10(high))
    first = last - 2
    while first > last - _MOST_DECADES and any(_crowded_below(model, 10.0**first) for model in models):
        first -= 1
    return (Decimal(0), *(Decimal(1).scaleb(power) for power in range(first, last + 1)))


def _crowded_below(model: Scores, value: float) -> bool:
    return model.counts(value * 1e-30).flagged - model.counts(value).flagged > 0.05 * model.size
