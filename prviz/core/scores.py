"""One model's scores, sorted once. Every number that prviz shows is counted here."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from prviz.core.counted import Counted, Family
from prviz.errors import PrvizError

Array = NDArray[Any]
MAX_ROWS = 50_000_000
A_HANDFUL = 4
"""Up to this many models are read one by one."""
MAX_MODELS = 60
MAX_MODELS_IN_TURN = 1000
EXACT_INTEGERS = 2**53
CELLS = ("tp", "fp", "fn", "tn")
_OUTLINE_ROWS = 1500


@dataclass(frozen=True)
class Counts:
    """The confusion matrix at one threshold. Counts are `int` unless weights are fractional."""

    tp: float
    fp: float
    fn: float
    tn: float

    @property
    def flagged(self) -> float:
        return self.tp + self.fp


class ExpectedCounts(Counts):
    """Counts after the classes were re-weighted."""

    __slots__ = ("measured",)  # a slot, so that `vars` still gives the four cells
    measured: Counts


class CountArrays(NamedTuple):
    """Many confusion matrices at once."""

    tp: Array
    fp: Array
    fn: Array
    tn: Array

    @property
    def flagged(self) -> Array:
        return np.asarray(self.tp + self.fp)


class RowArrays(NamedTuple):
    values: Array
    weights: Array
    prices: dict[str, Array]


@dataclass(frozen=True, eq=False)
class Curve:
    """Counts at every distinct score, from the one that flags fewest rows."""

    thresholds: Array
    tp: Array
    fp: Array
    positives: float
    negatives: float

    @property
    def fn(self) -> Array:
        return np.asarray(self.positives - self.tp)

    @property
    def tn(self) -> Array:
        return np.asarray(self.negatives - self.fp)

    @property
    def flagged(self) -> Array:
        return np.asarray(self.tp + self.fp)


@dataclass(frozen=True, eq=False)
class RowPair:
    """Two models' scores for the same rows."""

    truth: Array
    values: tuple[Array, Array]
    weights: Array | None


class Group:
    """The rows of one true class, in ascending order of score. A row whose score is NaN is never flagged."""

    def __init__(
        self,
        values: Array,
        weights: Array | None,
        names: Array | None,
        prices: Mapping[str, Array],
        *,
        flags_low: bool,
    ) -> None:
        self.flags_low = flags_low
        self.factor: float = 1
        """Scales every weight, when the classes are re-weighted."""
        self._unscored_weight: float = 0
        self._unscored_prices = dict.fromkeys(prices, 0.0)
        if (unscored := np.isnan(values)).any():
            amounts = np.ones(unscored.sum(), dtype=np.int64) if weights is None else weights[unscored]
            self._unscored_weight = amounts.sum().item()
            self._unscored_prices = {column: float(each[unscored] @ amounts) for column, each in prices.items()}
            values = values[~unscored]
            weights = None if weights is None else weights[~unscored]
            prices = {column: each[~unscored] for column, each in prices.items()}
        if weights is None and names is None and not prices:
            values.sort()  # `Scores` has just made this array, so a second copy would be wasted
        else:
            order = np.argsort(values, kind="stable")
            values = values[order]
            weights = None if weights is None else weights[order]
            names = None if names is None else names[order]
            prices = {column: each[order] for column, each in prices.items()}
        self.values, self.weights, self.names, self._prices = values, weights, names, prices
        self._sums = None if weights is None else self._running(weights)
        self._price_sums = {
            column: self._running((each if weights is None else each * weights).astype(np.float64))
            for column, each in prices.items()
        }
        self._everyone = len(values) if flags_low else 0

    @property
    def scored(self) -> float:
        """The weight that some threshold flags."""
        weight: float = self.weight_at(np.asarray(self._everyone)).item()
        return weight

    @property
    def unscored(self) -> float:
        return self._unscored_weight * self.factor

    @cached_property
    def total(self) -> float:
        return self.scored + self.unscored

    def rows(self) -> RowArrays:
        """What `Scores` would be given to make this group. Those that have no score come as one last row."""
        weights = np.ones(len(self.values), dtype=np.int64) if self.weights is None else self.weights
        prices = {
            column: np.append(each, self._unscored_prices[column] / (self._unscored_weight or 1))
            for column, each in self._prices.items()
        }
        values = np.append(self.values, np.array(np.nan, self.values.dtype))
        return RowArrays(values, np.append(weights, self._unscored_weight) * self.factor, prices)

    def _running(self, amounts: Array) -> Array:
        """For each rank, the sum over the flagged side."""
        if self.flags_low:
            return np.append(0, np.cumsum(amounts))
        return np.append(np.cumsum(amounts[::-1])[::-1], 0)

    def scaled(self, factor: float) -> "Group":
        """Shares its arrays with this group."""
        other = copy.copy(self)
        other.factor = self.factor * factor
        vars(other).pop("total", None)
        return other

    def rank(self, thresholds: Array | float, ties_flagged: bool = True) -> Array:
        """How many rows lie left of the threshold. Compared at the scores' precision, so a float32 0.7 passes 0.7."""
        with np.errstate(over="ignore"):
            cast = np.asarray(thresholds, dtype=self.values.dtype)
        return np.asarray(np.searchsorted(self.values, cast, "right" if self.flags_low == ties_flagged else "left"))

    def weight_at(self, rank: Array) -> Array:
        """The weight on the flagged side of a rank."""
        weight = (rank if self.flags_low else len(self.values) - rank) if self._sums is None else self._sums[rank]
        return np.asarray(weight if isinstance(self.factor, int) else weight * self.factor)

    def flagged(self, thresholds: Array | float) -> Array:
        return self.weight_at(self.rank(thresholds))

    def priced(self, column: str, thresholds: Array | float) -> tuple[Array, Array]:
        """The sum of a column of prices over the rows that are flagged, and over those that are not."""
        sums = self._price_sums[column]
        flagged = sums[self.rank(thresholds)]
        passed = sums[self._everyone] - flagged + self._unscored_prices[column]
        return np.asarray(flagged * self.factor), np.asarray(passed * self.factor)

    def quantiles(self, shares: Array) -> Array:
        """The scores that have these shares of the weight below them."""
        return np.asarray(self.values[self._ranks_at(shares)]) if len(self.values) else self.values

    def _ranks_at(self, shares: Array) -> Array:
        if self._sums is None:
            ranks = (shares * len(self.values)).astype(int)
        else:
            below = self._sums if self.flags_low else self._sums[0] - self._sums
            ranks = np.searchsorted(below, shares * below[-1], side="right") - 1
        return np.asarray(np.clip(ranks, 0, len(self.values) - 1))

    def landmarks(self) -> Array:
        """Scores evenly spread through the weight, and ever closer together towards both ends, where rates swing."""
        if (count := len(self.values)) <= _OUTLINE_ROWS:
            return self.values
        even, from_end = self._ranks_at(np.linspace(0, 1, _OUTLINE_ROWS)), np.geomspace(1, count, _OUTLINE_ROWS)
        ranks = np.concatenate([even - 1, even, even + 1, from_end - 1, count - from_end])
        return np.asarray(self.values[np.clip(ranks, 0, count - 1).astype(int)])

    def individuals(self) -> Array:
        """One score for each thing counted: a row of weight 3 gives three. Needs whole weights."""
        return self.values if self.weights is None else np.repeat(self.values, self.weights)

    def individual_names(self) -> list[str] | None:
        if self.names is None:
            return None
        return list(self.names if self.weights is None else np.repeat(self.names, self.weights))


class Scores:
    """A model. Takes checked arrays: a boolean truth, float scores (finite, or NaN for none) and weights of 0 or more.

    `prices` holds each row's price, by the name that the scene's costs give the column.
    """

    def __init__(
        self,
        name: str,
        truth: Array,
        values: Array,
        weights: Array | None = None,
        names: Array | None = None,
        *,
        lower_is_positive: bool = False,
        prices: Mapping[str, Array] | None = None,
        needs_positives: bool = True,
    ) -> None:
        self.name = name
        self.lower_is_positive = lower_is_positive
        self.whole = weights is None or bool(np.all(weights % 1 == 0) and weights.sum() < EXACT_INTEGERS)
        """Whether counts are integers."""
        self.has_scores = True
        """False for a table of counts, whose threshold and areas mean nothing."""
        self.counted = Counted()
        self.family: Family | None = None
        self.pair: RowPair | None = None
        self.pool: tuple[Scores, ...] = ()
        """The models, this one among them, for which a rule picks one threshold."""
        self.chosen_on: Scores | None = None
        """The validation data on which rules pick their threshold. Its name says where it came from."""
        self.with_separation: Callable[[float], Scores] | None = None
        """Set if the same rows can be scored again with the classes further apart."""
        self._unweighted: Scores | None = None
        if weights is not None:
            weights = weights.astype(np.int64 if self.whole else np.float64)

        def group(rows: Array) -> Group:
            if weights is not None:
                rows = rows & (weights > 0)  # a weightless row would add a point to the curve
            kept_weights, kept_names = (None if column is None else column[rows] for column in (weights, names))
            kept_prices = {column: each[rows] for column, each in (prices or {}).items()}
            return Group(values.compress(rows), kept_weights, kept_names, kept_prices, flags_low=lower_is_positive)

        self.positives, self.negatives = group(truth), group(~truth)
        if needs_positives and not self.positives.total:
            cause = "every positive row has weight 0" if truth.any() else "no row is positive"
            raise PrvizError(f"{cause}, so recall has no meaning. Check the labels and the positive class.")
        self.size = self.positives.total + self.negatives.total
        filled = [group.values for group in self.groups if len(group.values)]
        if not filled:
            raise PrvizError("no row has a score. Check the column of scores.")
        self.prevalence = self.positives.total / self.size
        self.lowest = as_written(min(values[0] for values in filled))
        self.highest = as_written(max(values[-1] for values in filled))

    @property
    def groups(self) -> tuple[Group, Group]:
        return self.positives, self.negatives

    @property
    def original(self) -> "Scores":
        """These scores before their prevalence was changed."""
        return self._unweighted or self

    @property
    def no_skill_precision(self) -> float:
        """That of the scored rows in a random order."""
        return self.positives.scored / (self.positives.scored + self.negatives.scored)

    @property
    def highest_recall(self) -> float:
        """Under 1 if some positives were never scored."""
        return self.positives.scored / (self.positives.total or 1)

    def counts(self, threshold: float) -> Counts:
        tp, fp = (group.flagged(threshold).item() for group in self.groups)
        cells = tp, fp, self.positives.total - tp, self.negatives.total - fp
        if self.original is self:
            return Counts(*cells)
        expected = ExpectedCounts(*cells)
        expected.measured = self.original.counts(threshold)
        return expected

    def just_past(self, threshold: float, upwards: bool) -> float:
        kind = self.positives.values.dtype.type
        return as_written(np.nextafter(kind(threshold), kind(np.inf if upwards else -np.inf)))

    def flagging_nobody(self) -> float:
        """The threshold nearest the scores that flags nobody."""
        return self.just_past(self.lowest if self.lower_is_positive else self.highest, not self.lower_is_positive)

    def with_prevalence(self, prevalence: float, times: int = 1) -> "Scores":
        """The same scores in a population so many times as large. Counts become expected counts."""
        for name, group in (("positive", self.positives), ("negative", self.negatives)):
            if not group.total:
                raise PrvizError(f"{self.name!r} has no {name} row, so its prevalence cannot change. Add {name} rows.")
        other = copy.copy(self)
        for cached in ("curve", "outline", "_recall_steps", "average_precision"):
            vars(other).pop(cached, None)
        other.size = self.size * times
        other.positives = self.positives.scaled(prevalence * other.size / self.positives.total)
        other.negatives = self.negatives.scaled((1 - prevalence) * other.size / self.negatives.total)
        other.whole, other.prevalence, other._unweighted = False, prevalence, self.original
        other.chosen_on = self.chosen_on and self.chosen_on.with_prevalence(prevalence)
        return other

    @cached_property
    def curve(self) -> Curve:
        if self.original is not self:
            return self._reweighted(self.original.curve)
        merged = np.concatenate([self.positives.values, self.negatives.values])
        merged.sort(kind="stable")  # merges the two sorted runs in linear time
        left = np.flatnonzero(_first_of_ties(merged))
        distinct = merged if len(left) == len(merged) else merged[left]
        if self.lower_is_positive:
            left = np.append(left[1:], len(merged))
        positives_left = self.positives.rank(distinct)
        left -= positives_left
        tp, fp = self.positives.weight_at(positives_left), self.negatives.weight_at(left)
        step = 1 if self.lower_is_positive else -1
        return self._curve(distinct[::step], tp[::step], fp[::step])

    @cached_property
    def outline(self) -> Curve:
        """The curve for drawing: whole on small data, and else at enough of its scores to cover the same pixels."""
        if self.original is not self:
            return self._reweighted(self.original.outline)
        if sum(len(group.values) for group in self.groups) <= 10 * _OUTLINE_ROWS:
            return self.curve
        thresholds = np.unique(np.concatenate([group.landmarks() for group in self.groups]))
        thresholds = thresholds[:: 1 if self.lower_is_positive else -1]
        return self._curve(thresholds, self.positives.flagged(thresholds), self.negatives.flagged(thresholds))

    def _reweighted(self, curve: Curve) -> Curve:
        return self._curve(curve.thresholds, curve.tp * self.positives.factor, curve.fp * self.negatives.factor)

    def _curve(self, thresholds: Array, tp: Array, fp: Array) -> Curve:
        return Curve(thresholds, tp, fp, self.positives.total, self.negatives.total)

    @cached_property
    def _recall_steps(self) -> tuple[Array, Array, Array, Array]:
        """The scores where recall changes, TP and FP there, and how many TP each score adds."""
        values = self.positives.values
        ranks = np.flatnonzero(_first_of_ties(values))
        thresholds = values[ranks]
        if self.lower_is_positive:
            thresholds, ranks = thresholds[::-1], np.append(ranks, len(values))[:0:-1]
        tp = self.positives.weight_at(ranks)
        return thresholds, tp, self.negatives.flagged(thresholds), -np.diff(tp, append=0)

    @cached_property
    def average_precision(self) -> float | None:
        """The area under the steps. A trapezoid would credit precisions that no threshold reaches."""
        if not self.positives.total:
            return None
        _, tp, fp, gained = self._recall_steps
        return min(1.0, float(np.sum(gained * (tp / (tp + fp))) / self.positives.total))

    @cached_property
    def roc_auc(self) -> float | None:
        """The chance that a positive outranks a negative, ties counting half. Undefined without both classes."""
        negatives = self.negatives
        if self.original is not self:
            return self.original.roc_auc
        if not negatives.total or not self.positives.total:
            return None
        thresholds, _, fp, gained = self._recall_steps
        strictly_ahead = negatives.weight_at(negatives.rank(thresholds, ties_flagged=False))
        beaten = 1 - (fp + strictly_ahead) / (2 * negatives.total)
        tied_below_all = self.positives.unscored * negatives.unscored / (2 * negatives.total)
        return min(1.0, float((np.sum(gained * beaten) + tied_below_all) / self.positives.total))


def as_written(score: np.floating[Any]) -> float:
    """A score as its shortest decimal: float32 0.7 is 0.7, not 0.699999988."""
    return float(np.format_float_scientific(score, unique=True))


def _first_of_ties(ascending: Array) -> Array:
    is_first = np.ones(len(ascending), dtype=bool)
    is_first[1:] = ascending[1:] != ascending[:-1]
    return is_first
