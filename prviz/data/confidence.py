"""Scores that are confidence in the predicted class, whichever class that is."""

from collections.abc import Sequence

import numpy as np

from prviz.core.scores import Array
from prviz.data.labels import comparable, spellings_of
from prviz.data.profile import Profile
from prviz.data.reading import Reading
from prviz.errors import SettingError

_ROUNDING = 0.0055


def predicted_positive(reading: Reading, prediction: Profile) -> Array:
    """The rows whose predicted class stands for the positive label."""
    sides, predicted = reading.sides, prediction.labels
    if max(map(len, (sides.positives, sides.negatives, reading.positive))) > 1 or len(predicted) > 2:
        cause = "confidence in one class gives the other's score only when there are two classes"
        raise SettingError(reading.label.about(f"{cause}. Export each class's probability."), ("confidence_in",))
    labels = {each: text for each, text in reading.label.labels.items() if each in (*sides.positives, *sides.negatives)}
    if labels.keys() & predicted and len(labels | predicted) <= 2:
        return prediction.cells.rows_of(sides.positives)
    ours, theirs = comparable(labels), comparable(predicted)
    if {*ours.values(), *theirs.values()} <= {0, 1}:
        return prediction.cells.rows_of([each for each in predicted if theirs[each] == ours.get(sides.positives[0])])
    message = f"the predictions are {spellings_of(predicted)}, and the labels are {spellings_of(labels)}."
    raise SettingError(prediction.about(f"{message} Spell each class alike in both."), ("confidence_in",))


def full_confidence(values: Array) -> int:
    """100 for percentages, and else 1."""
    return 100 if np.nanmin(values, initial=np.inf) > 1 else 1


def is_never_low(values: Array, predicted: Sequence[Array], strays: float = 0) -> bool:
    """Whether these could be confidence in the predicted class, given the rows of each. `strays` is a share of rows.

    With two classes and a threshold t, it is at least t for one and 1 - t for the other.
    """
    sides = [values.compress(rows & (values >= 0)) for rows in predicted]
    lows = [np.quantile(side, strays, method="lower") for side in sides if len(side)]
    lowest = np.mean(lows) if len(lows) == 2 else min(lows, default=0)
    return bool(lowest / full_confidence(values) >= 1 / max(2, len(lows)) - _ROUNDING)


def from_confidence(confidence: Array, is_for_positive: Array, column: Profile, kept: Array) -> Array:
    """In decimals, 1 - 0.93 is 0.07. In binary it is a little less, and a threshold of 0.07 would miss it."""
    whole = full_confidence(confidence[kept])
    outside = (confidence < 0) | (confidence > whole)
    column.refuse("score", kept & outside, "is not a confidence", "Give all from 0 to 1, or in percent.")
    kind = confidence.dtype
    steps = 10.0 ** {2: 3, 4: 7, 8: 15}[kind.itemsize]
    scale = steps / whole
    digits = np.rint(confidence.astype(np.float64) * scale)
    is_short = (digits / scale).astype(kind) == confidence
    complement = np.where(is_short, ((steps - digits) / scale).astype(kind), whole - confidence)
    return np.where(is_for_positive, confidence, complement)
