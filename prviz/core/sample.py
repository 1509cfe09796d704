"""The individuals that dots stand for. A figure draws one sample, which all of its panels share."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

import numpy as np

from prviz.core.axis import round_step
from prviz.core.dataset import DataState
from prviz.core.scores import Array, Group, Scores

Ranks = slice | Array
GOLDEN = (5**0.5 - 1) / 2
"""Multiples of it spread evenly around a circle, however many are taken."""
_FEWEST_POSITIVES = 4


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


def _rate_for(models: Sequence[Scores], each_up_to: int, usual: int) -> float:
    """How many a dot stands for: 1, or a round number that gives `usual` dots at most but keeps some positives."""
    size = max(model.size for model in models)
    are_whole = all(model.whole for model in models)
    if are_whole and size <= each_up_to:
        return 1
    positives = min(model.positives.total or size for model in models)
    rate = round_step(Decimal(size) / usual)
    while positives / float(rate) < _FEWEST_POSITIVES and (rate > 1 or not are_whole):
        finer = round_step(rate / Decimal("2.5"))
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

    @classmethod
    def of(cls, models: Sequence[Scores], limits: set[int], states: Sequence[DataState]) -> "Sample":
        """Each limit is the most that some panel gives a dot each."""
        prevalences = tuple(dict.fromkeys(state.prevalence for state in states))
        if not limits:
            return cls(1, prevalences)
        usual = min(limits) // 5
        is_shared = len(limits) > 1
        return cls(_rate_for(models, usual if is_shared else min(limits), usual), prevalences, is_shared)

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
    count = _dots_for(max(totals), sample.rate)
    unscored = _dots_for(group.unscored, group.total / count) if count else 0
    if model.whole and count == group.total:
        values = group.individuals()
    else:
        scored = max(count - unscored, len(np.unique(group.values[[0, -1]]))) if group.scored else 0
        values = group.quantiles((np.arange(scored) + 0.5) / max(scored, 1))
        # The outermost dots are the outermost scores, so each side of a threshold that holds a row holds a dot.
        values[:1], values[-1:] = group.values[:1], group.values[-1:]
    never_flagged = np.full(unscored, np.inf if group.flags_low else -np.inf, dtype=values.dtype)
    values = np.concatenate([values, never_flagged] if group.flags_low else [never_flagged, values])
    return Individuals(values, 2 * np.arange(len(values)) + positive)
