"""The individuals that dots stand for. A figure draws one sample, which all of its panels share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

import numpy as np

from prviz.core.axis import round_step
from prviz.core.dataset import DataState
from prviz.core.scores import Array, Group, Scores, as_written
from prviz.core.thresholds import roundest

Ranks = slice | Array
GOLDEN = (5**0.5 - 1) / 2
"""Multiples of it spread evenly around a circle, however many are taken."""
_FEWEST_POSITIVES = 4
_POSITIVES_SEEN_CLOSELY = 20
_MOST_NEGATIVES, _NEGATIVES_BY_A_BLOCK = 400, (60, 150)
"""In dots."""


@dataclass(frozen=True, eq=False)
class Individuals:
    """All of one class that are ever shown, in ascending order of score. One that was never scored is at infinity."""

    values: Array
    ids: Array

    def left_of(self, threshold: float, flags_low: bool) -> int:
        with np.errstate(over="ignore"):
            limit = np.finfo(self.values.dtype).max
            at = np.clip(np.asarray(threshold, dtype=self.values.dtype), -limit, limit)
        return int(np.searchsorted(self.values, at, "right" if flags_low else "left"))


def group_of(model: Scores, positive: bool) -> Group:
    return model.positives if positive else model.negatives


def _finer(rate: Decimal) -> Decimal:
    return round_step(rate / Decimal("2.5"))


def _rate_for(models: Sequence[Scores], each_up_to: int, usual: int) -> float:
    """How many a dot stands for: 1, or a round number that gives `usual` dots at most but keeps some positives."""
    size = max(model.size for model in models)
    are_whole = all(model.whole for model in models)
    if are_whole and size <= each_up_to:
        return 1
    positives = min(model.positives.total or size for model in models)
    rate = round_step(Decimal(size) / usual)
    while positives / float(rate) < _FEWEST_POSITIVES and (rate > 1 or not are_whole):
        finer = _finer(rate)
        if size / float(finer) > 10 * usual:
            break
        rate = finer
    return float(rate)


@dataclass(frozen=True)
class Sample:
    rate: float = 1
    prevalences: tuple[float | None, ...] = (None,)
    """Those that the figure goes through. `None` is the data's own."""
    is_shared: bool = False
    """Whether its dots are seen both at their scores and in a grid. They must then be few enough to follow."""
    cut: float | None = None
    """The negatives that this threshold does not flag are too many to draw, and are one block."""
    coarser: "Sample | None" = None
    """The sample of the whole population, if this one looks closer."""

    @classmethod
    def of(cls, models: Sequence[Scores], limits: set[int], states: Sequence[DataState]) -> "Sample":
        """Each limit is the most that some panel gives a dot each."""
        prevalences = tuple(dict.fromkeys(state.prevalence for state in states))
        if not limits:
            return cls(1, prevalences)
        usual = min(limits) // 5
        is_shared = len(limits) > 1
        return cls(_rate_for(models, usual if is_shared else min(limits), usual), prevalences, is_shared)

    def closer(self, model: Scores) -> "Sample":
        """Fine enough to follow the positives. It is this very one if that is so already."""
        rate, wanted = Decimal(repr(self.rate)), _POSITIVES_SEEN_CLOSELY
        while model.positives.total / float(rate) < wanted and (rate > 1 or not model.whole):
            rate = _finer(rate)
        if float(rate) == self.rate:
            return self
        if model.negatives.total / float(rate) <= _MOST_NEGATIVES:
            return replace(self, rate=float(rate))
        return replace(self, rate=float(rate), cut=_cut(model, float(rate)), coarser=self)

    def in_the_block(self, model: Scores) -> float:
        return 0 if self.cut is None else model.counts(self.cut).tn

    def individuals(self, model: Scores, positive: bool) -> Individuals:
        return _individuals(self, model.original, positive)

    def whole_class(self, model: Scores, positive: bool) -> Ranks:
        everyone = slice(0, len(self.individuals(model, positive).values))
        return self._thinned(everyone, group_of(model, positive).total, model)

    def either_side(self, model: Scores, positive: bool, threshold: float, counts: Sequence[float]) -> list[Ranks]:
        """`counts` are those of the cells left and right of the threshold."""
        everyone = self.individuals(model, positive)
        split = everyone.left_of(threshold, model.lower_is_positive)
        left, right = counts
        low, high = slice(0, split), slice(split, len(everyone.values))
        return [self._thinned(low, left, model), self._thinned(high, right, model)]

    def _thinned(self, ranks: slice, count: float, model: Scores) -> Ranks:
        """Each rank has its turn to go, so those that remain stay evenly spread and keep their places."""
        if self.prevalences == (None,):
            return ranks
        candidates = np.arange(ranks.start, ranks.stop)
        by_turn = candidates[np.argsort((0.5 + candidates * GOLDEN) % 1)]
        return np.sort(by_turn[: _dots_for(count, self.rate * model.size / model.original.size)])


def _cut(model: Scores, rate: float) -> float:
    """A round threshold that flags as many negatives as can be drawn."""
    curve = model.outline
    fewest, most = np.searchsorted(curve.fp, np.multiply(_NEGATIVES_BY_A_BLOCK, rate), "right")
    if not most:
        return model.flagging_nobody()
    inside, beyond = map(as_written, curve.thresholds[[min(fewest, most - 1), min(most, len(curve.fp) - 1)]])
    return float(roundest(*sorted((inside, beyond + (inside - beyond) / 1000))))


def _dots_for(count: float, rate: float) -> int:
    """What is not empty never looks it."""
    return max(round(count / rate), count > 0)


@lru_cache(maxsize=16)
def _individuals(sample: Sample, model: Scores, positive: bool) -> Individuals:
    group = group_of(model, positive)
    totals = [
        group.total if share is None else model.size * (share if positive else 1 - share)
        for share in sample.prevalences
    ]
    times = max(totals) / (group.total or 1)
    drawn, unscored = times * group.scored, _dots_for(times * group.unscored, sample.rate)
    reach = 1.0
    if sample.cut is not None and not positive:
        drawn, unscored = group.flagged(sample.cut).item(), 0
        reach = drawn / group.scored
    count = max(round(drawn / sample.rate), min(2, math.ceil(drawn))) if drawn else 0
    shares = reach * (np.arange(count) + 0.5) / max(count, 1)
    # The outermost dots are the outermost scores, so each side of a threshold that holds a row holds a dot.
    shares[:1] = 0
    if reach == 1:
        shares[-1:] = 1
    values = group.quantiles(shares if group.flags_low else 1 - shares[::-1])
    never_flagged = np.full(unscored, np.inf if group.flags_low else -np.inf, dtype=values.dtype)
    values = np.concatenate([values, never_flagged] if group.flags_low else [never_flagged, values])
    ids = 2 * np.arange(len(values)) + positive
    if sample.coarser and len(values):
        # Those that were already in sight stay themselves, and the others are new.
        earlier = sample.coarser.individuals(model, positive)
        is_kept = (earlier.values >= values[0]) & (earlier.values <= values[-1])
        ids += 2 * len(earlier.ids)
        ids[np.searchsorted(values, earlier.values[is_kept])] = earlier.ids[is_kept]
    return Individuals(values, ids)
