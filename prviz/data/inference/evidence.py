"""What columns show about each other."""

from dataclasses import dataclass

import numpy as np

from prviz.core.scores import Array, Scores
from prviz.data.inference.profile import Profile
from prviz.data.labels import comparable
from prviz.data.reading import Reading
from prviz.data.rows import Rows
from prviz.data.tables.table import Table

_SAMPLE = 20_000


@dataclass(frozen=True)
class Relation:
    """How a score ranks some rows against others."""

    auc: float = 0.5
    strength: float = 0.0
    """How many standard errors the ROC AUC lies from 0.5."""
    exact: bool = False
    """Whether one threshold parts the two."""

    @property
    def is_clear(self) -> bool:
        return self.strength > 3


def relation(values: Array, one: Array, other: Array, weights: Array | None = None) -> Relation:
    """`one` and `other` say which rows are on each side. Each is sampled by itself, since one may be rare."""
    usable = np.isfinite(values) if weights is None else np.isfinite(values) & (weights > 0)
    sides = [np.flatnonzero(rows & usable) for rows in (one, other)]
    ones, others = (rows[:: 1 + len(rows) // _SAMPLE] for rows in sides)
    if not len(ones) or not len(others):
        return Relation()
    rows = np.concatenate([ones, others])
    truth = np.arange(len(rows)) < len(ones)
    auc = Scores("", truth, values[rows].astype(np.float64), None if weights is None else weights[rows]).roc_auc
    assert auc is not None
    error = ((len(rows) + 1) / (12 * len(ones) * len(others))) ** 0.5
    high, low = sides if auc > 0.5 else sides[::-1]
    # Rounding can put a few rows of each side on the threshold itself.
    exact = abs(auc - 0.5) > 0.495 and bool(values[low].max() <= values[high].min())
    return Relation(auc, abs(auc - 0.5) / error, exact)


def relation_in(table: Table, reading: Reading) -> Relation:
    """How the first score ranks the positives against the negatives."""
    rows, curve = Rows(table, reading), reading.curves[0]
    sides, labels = rows.sides(curve), table.columns[curve.label]
    weights = rows.numbers(reading.weight) if isinstance(reading.weight, int) else None
    return relation(rows.raw_scores(curve), labels.rows_of(sides.positives), labels.rows_of(sides.negatives), weights)


def same_classes(one: Profile, other: Profile) -> bool:
    """Whether `other` could predict `one`."""
    ours, theirs = (set(comparable(each.classes).values()) for each in (one, other))
    return bool(theirs) and (other.classes.keys() <= one.classes.keys() or theirs <= ours)


def first_class_rows(column: Profile) -> Array:
    """The rows of one class, which is the same for every column that has the same classes."""
    meanings = comparable(column.classes)
    return column.column.rows_of([max(meanings, key=lambda each: str(meanings[each]))])


def agree(one: Profile, other: Profile) -> bool:
    """Whether two columns of the same two classes agree as a truth and its prediction do."""
    if not (len(one.classes) == len(other.classes) == 2 and same_classes(one, other)):
        return False
    return bool(np.corrcoef(first_class_rows(one), first_class_rows(other))[0, 1] >= 0.3)


def same_order(one: Array, other: Array) -> bool:
    """Whether two scores rank the rows alike, as a margin and its probability do."""
    both = np.isfinite(one) & np.isfinite(other)
    a, b = one[both], other[both]
    return bool(len(np.unique(b)) > 1 and np.all(np.diff(b[np.lexsort((b, a))]) >= 0))


def could_be_confidence(score: Profile, prediction: Profile) -> bool:
    """Confidence in the predicted class is never low, whichever class that is.

    With two classes and a threshold t, it is at least t for one and 1 - t for the other. A stray cell does not count.
    """
    known = score.head[np.isfinite(score.head)]
    in_percent = bool(score.words) and len(known) > 0 and 1 < known.min() <= known.max() <= 100
    if not 0 < len(prediction.classes) <= 20 or not (score.like_probabilities or in_percent):
        return False
    values = score.numbers / (100 if in_percent else 1)
    sides = [values[prediction.column.rows_of([each]) & np.isfinite(values)] for each in prediction.classes]
    lows = [float(np.quantile(side, 0.01, method="lower")) for side in sides if len(side)]
    if len(lows) == 2:
        return sum(lows) >= 0.999
    return bool(lows) and min(lows) >= 1 / max(2, len(lows)) - 0.001
