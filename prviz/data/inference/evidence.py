"""What columns show about each other."""

from dataclasses import dataclass

import numpy as np

from prviz.core.scores import Array, Scores
from prviz.data.confidence import is_never_low
from prviz.data.labels import comparable
from prviz.data.profile import Profile
from prviz.data.reading import Reading


@dataclass(frozen=True)
class Relation:
    """How a score ranks some rows against others."""

    auc: float = 0.5
    strength: float = 0.0
    """How many standard errors the ROC AUC lies from 0.5."""

    @classmethod
    def of(cls, model: Scores) -> "Relation":
        ones, others = (len(group.values) for group in model.groups)
        if model.roc_auc is None or not ones * others:
            return cls()
        error = ((ones + others + 1) / (12 * ones * others)) ** 0.5
        return cls(model.roc_auc, abs(model.roc_auc - 0.5) / error)

    @property
    def is_clear(self) -> bool:
        return self.strength > 3

    @property
    def runs_backwards(self) -> bool:
        """A few rows can give no strong evidence, so a very low area needs less of it."""
        return self.auc < 0.45 and self.strength > (1.5 if self.auc < 0.3 else 2)


def relation(values: Array, one: Array, other: Array, weights: Array | None = None) -> Relation:
    """`one` and `other` say which rows are on each side."""
    rows = (one | other) & np.isfinite(values) & (weights is None or weights > 0)
    if not np.any(rows & one):
        return Relation()
    return Relation.of(
        Scores("", one[rows], values[rows].astype(float, copy=False), None if weights is None else weights[rows])
    )


def relation_in(reading: Reading) -> Relation:
    weights = reading.weight.parsed if reading.weight else None
    return relation(reading.raw_scores, reading.positive_rows, reading.negative_rows, weights)


def lies_above(values: Array, high: Array, low: Array) -> bool:
    """Whether one threshold parts these rows from those. Rounding can put a few of each on the threshold itself."""
    highs, lows = (values[rows & np.isfinite(values)] for rows in (high, low))
    if not len(highs) or not len(lows) or lows.max() > highs.min():
        return False
    return bool(np.mean(highs == lows.max()) * np.mean(lows == highs.min()) < 0.01)


def decides(values: Array, column: Profile) -> bool:
    """Whether a column of two classes is a score cut at a threshold."""
    sides = column.rows_by_class
    return len(sides) == 2 and (lies_above(values, *sides) or lies_above(values, *sides[::-1]))


def tally(*columns: Profile) -> Array:
    """How many rows have each combination of these columns' values, for those that some row has."""
    combination = np.zeros(1, np.int64)
    for each in columns:
        combination = combination * each.cells.variety + each.cells.codes
    return np.unique(combination, return_counts=True)[1]


def same_classes(one: Profile, other: Profile) -> bool:
    """Whether `other` could predict `one`."""
    ours, theirs = (set(comparable(each.classes).values()) for each in (one, other))
    return bool(theirs) and (other.classes.keys() <= one.classes.keys() or theirs <= ours)


def agreement(one: Profile, other: Profile) -> float:
    """The correlation of two columns of two classes. It is positive if they agree as a truth and its prediction do."""
    return float(np.corrcoef(one.rows_by_class[-1], other.rows_by_class[-1])[0, 1])


def same_order(one: Profile, other: Profile) -> bool:
    """Whether two scores rank the rows alike, as a margin and its probability do. Bands of rows spare a long sort."""
    both = np.isfinite(one.numbers) & np.isfinite(other.numbers)
    bands = np.searchsorted(one.seen_numbers, one.numbers[both])
    highest = np.full(len(one.seen_numbers) + 2, -np.inf)
    np.maximum.at(highest, bands + 1, other.numbers[both])
    return not (one.constant or other.constant) and bool(np.all(other.numbers[both] >= highest[bands]))


def could_be_confidence(score: Profile, prediction: Profile) -> bool:
    """A stray cell does not count."""
    known = score.seen_numbers
    in_percent = score.words and len(known) > 0 and 1 < known[0] <= known[-1] <= 100
    if not 0 < len(prediction.classes) <= 20 or not (score.like_probabilities or in_percent):
        return False
    return is_never_low(score.numbers, prediction.rows_by_class, strays=0.01)
