"""Expected counts as whole individuals, which add up to their classes and to the total."""

import math

from prviz.core.scores import Counts, Scores

_LEAST_WEIGHT = 100
"""A smaller total of fractional weights is not a number of individuals."""


def class_sizes(model: Scores) -> tuple[float, float]:
    """Of the positives and the negatives. A class that would be rounded to nobody keeps its decimals."""
    positives, negatives = model.positives.total, model.negatives.total
    if not _is_rounded(model):
        return positives, negatives
    size, whole_positives = _nearest(model.size), _nearest(positives)
    if whole_positives == 0:
        return positives, size
    if whole_positives == size:
        return size, negatives
    return whole_positives, size - whole_positives


def whole_counts(model: Scores, counts: Counts) -> Counts | None:
    """`None` unless the counts are expected ones."""
    if not _is_rounded(model):
        return None

    def flagged_of(size: float, flagged: float, total: float) -> float:
        return _nearest(size * flagged / total) if isinstance(size, int) else flagged

    positives, negatives = class_sizes(model)
    tp = flagged_of(positives, counts.tp, model.positives.total)
    fp = flagged_of(negatives, counts.fp, model.negatives.total)
    return Counts(tp, fp, positives - tp, negatives - fp)


def _is_rounded(model: Scores) -> bool:
    return model.original is not model and (model.original.whole or model.size >= _LEAST_WEIGHT)


def _nearest(value: float) -> int:
    return math.floor(value + 0.5 + 1e-9)
