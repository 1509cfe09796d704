"""A scale for scores: its range, its ticks, and round thresholds along it."""

import math
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_EVEN, Context, Decimal
from typing import Literal

import numpy as np

from prviz.core.scores import Array

ScaleKind = Literal["linear", "log", "logit"]
_WIDE = Context(prec=700)  # room for every digit of any float
MOST_INTERVALS = 9
_HALF = Decimal("0.5")


@dataclass(frozen=True)
class Axis:
    kind: ScaleKind
    low: Decimal
    high: Decimal
    percent: bool
    cut: tuple[bool, bool] = (False, False)
    """Whether scores lie beyond the low end and the high end. They are shown at that end."""
    whole: bool = False
    """Whether the scores are whole numbers, with nothing to mark between them."""

    def position(self, values: Array | float) -> Array:
        """From 0 at the left end to 1 at the right."""
        low, high = float(self.low), float(self.high)
        return share_along(self.kind, low, high, np.clip(np.asarray(values, dtype=np.float64), low, high))

    def value(self, positions: Array | float) -> Array:
        start, end = self._stretched_ends
        along = start + np.asarray(positions, dtype=np.float64) * (end - start)
        if self.kind == "linear":
            return np.asarray(along)
        return np.asarray(np.exp(along) if self.kind == "log" else 1 / (1 + np.exp(-along)))

    @property
    def _stretched_ends(self) -> Array:
        return stretched(self.kind, np.array([self.low, self.high], dtype=np.float64))

    def flagged_by(self, threshold: Decimal, flags_low: bool) -> "Axis":
        """The part of it on the flagged side. It is the whole if that would be nothing."""
        if flags_low:
            return replace(self, high=threshold, cut=(self.cut[0], False)) if threshold > self.low else self
        return replace(self, low=threshold, cut=(False, self.cut[1])) if threshold < self.high else self

    def clamped(self, value: Decimal) -> Decimal:
        return min(max(value, self.low), self.high)

    def exponent(self, value: float) -> int:
        """The last decimal place worth showing near `value`: about a hundredth of the axis."""
        if self.kind == "linear":
            place = ((self.high - self.low) / 50).adjusted()
            return max(place, 0) if self.whole else place
        near = self.clamped(Decimal(repr(value)))
        narrow = min(0, Decimal(np.ptp(self._stretched_ends)).adjusted())
        return (near if self.kind == "log" else min(near, 1 - near)).adjusted() - 1 + narrow

    def rounded(self, position: float, finer: int = 0) -> Decimal:
        value = float(self.value(position))
        rounded = round_to(value, self.exponent(value) - finer)
        return round_to(rounded, self.exponent(float(rounded)) - finer)  # 0.00999 becomes 0.010, not 0.0100

    def even_values(self, count: int) -> Array:
        """`count` + 1 values evenly spaced on the page, each the float that its decimal would be typed as."""
        return np.array([float(self.rounded(index / count, finer=4)) for index in range(count + 1)])

    def tick_choices(self) -> list[list[Decimal]]:
        """Sets of ticks, the fullest first. Each has both ends."""
        low, high = self.low, self.high
        if self.kind == "linear":
            intervals = MOST_INTERVALS + 2
            if self.whole and high - low > 2:
                intervals = min(intervals, int(high - low))
            ticks = [tick for tick in round_ticks(float(low), float(high), intervals) if low <= tick <= high]
            low, high = (next((tick for tick in ticks if tick == end), end) for end in (low, high))  # in their digits
            step = ticks[1] - ticks[0]
            strides = [n for n in (1, 2, 3) if len(ticks) > n + 1 and not (ticks[0] / step % n or ticks[-1] / step % n)]
            if len(ticks) > MOST_INTERVALS and len(strides) > 1:
                del strides[0]
            sets = [
                *(ticks[::n] for n in strides),
                [tick for tick in ticks[2:-2] if not tick / step % 2],
                [(low + high) / 2],
            ]
        else:
            fine, ticks = (rungs(self.kind, float(low), float(high), each) for each in (True, False))
            # Counted from 50% on a logit scale, so that the two sides mirror each other.
            first = ticks.index(_HALF) if _HALF in ticks else 0
            strides = [step for step in (1, 2, 3, 5, 10, 20, 50, 100) if len(ticks) <= 12 * step]
            sets = [ticks[first % step :: step] for step in strides]
            if len(ticks) < 4:
                sets.insert(0, fine)
            sets += [each[1:-1] for each in sets]
            sets.sort(key=len, reverse=True)
        return [[low, *filter(self._is_clear_of_the_ends, each), high] for each in (*sets, [])]

    def _is_clear_of_the_ends(self, tick: Decimal) -> bool:
        return bool(0.04 < self.position(float(tick)) < 0.96)


def stretched(kind: ScaleKind, values: Array) -> Array:
    """The values on a line where equal steps take equal room."""
    if kind == "linear":
        return values
    return np.asarray(np.log(values) if kind == "log" else np.log(values) - np.log1p(-values))


def share_along(kind: ScaleKind, low: float, high: float, values: Array | float) -> Array:
    start, end = stretched(kind, np.array([low, high], dtype=np.float64))
    return np.asarray((stretched(kind, np.asarray(values, dtype=np.float64)) - start) / (end - start))


def rungs(kind: ScaleKind, low: float, high: float, fine: bool) -> list[Decimal]:
    """Round values of a log or logit scale, from the last one at or under `low` to the first at or over `high`."""
    digits = (1, 2, 5) if fine else (1,)
    smallest = low if kind == "log" else min(low, 1 - high, 0.1)
    powers = range(math.floor(math.log10(smallest)) - 1, math.ceil(math.log10(high)) + 1 if kind == "log" else 0)
    ladder = [Decimal(digit).scaleb(power) for power in powers for digit in digits]
    if kind == "logit":
        ladder = sorted({*ladder, _HALF, *(1 - rung for rung in ladder)})
    under, over = [rung for rung in ladder if float(rung) <= low], [rung for rung in ladder if float(rung) >= high]
    return [rung for rung in ladder if under[-1] <= rung <= over[0]]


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
