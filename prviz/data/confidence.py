"""Scores that are confidence in the predicted class, whichever class that is."""

from collections.abc import Hashable, Sequence

import numpy as np

from prviz.core.scores import Array
from prviz.data.columns import TableCells
from prviz.data.labels import Classes, comparable

_ROUNDING = 0.0055


def predictions_of(positives: Sequence[Hashable], labels: Classes, predicted: Classes) -> list[Hashable] | None:
    """The predicted classes that stand for the positive labels. `None` if the two columns cannot be matched."""
    shared = labels.keys() & predicted.keys()
    if shared and len(labels.keys() | predicted.keys()) <= 2:
        return [each for each in predicted if each in positives]
    ours, theirs = comparable(labels), comparable(predicted)
    if not {*ours.values(), *theirs.values()} <= {0, 1}:
        return None
    wanted = {ours.get(each) for each in positives}
    return [each for each in predicted if theirs[each] in wanted]


def full_confidence(values: Array) -> int:
    """100 for percentages, and else 1."""
    return 100 if np.nanmin(values, initial=np.inf) > 1 else 1


def is_never_low(values: Array, predicted: Sequence[Array], strays: float = 0) -> bool:
    """Whether these could be confidence in the predicted class, given the rows of each. `strays` is a share of rows.

    With two classes and a threshold t, it is at least t for one and 1 - t for the other.
    """
    sides = [values[rows & (values >= 0)] / full_confidence(values) for rows in predicted]
    lows = [np.quantile(side, strays, method="lower") for side in sides if len(side)]
    lowest = np.mean(lows) if len(lows) == 2 else min(lows, default=0)
    return bool(lowest >= 1 / max(2, len(lows)) - _ROUNDING)


def from_confidence(confidence: Array, predicted_positive: Array, cells: TableCells) -> Array:
    """In decimals, 1 - 0.93 is 0.07. In binary it is a little less, and a threshold of 0.07 would miss it."""
    whole = full_confidence(confidence[cells.kept])
    cells.refuse((confidence < 0) | (confidence > whole), "is not a confidence", "Give all from 0 to 1, or in percent.")
    kind = confidence.dtype
    steps = 10.0 ** {2: 3, 4: 7, 8: 15}[kind.itemsize]
    scale = steps / whole
    digits = np.rint(confidence.astype(np.float64) * scale)
    is_short = (digits / scale).astype(kind) == confidence
    complement = np.where(is_short, ((steps - digits) / scale).astype(kind), whole - confidence)
    return np.where(predicted_positive, confidence, complement)
