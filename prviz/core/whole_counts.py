"""Expected counts as whole individuals, which add up to their classes and to the total."""

import math
from collections.abc import Sequence

from prviz.core.metrics import Metric
from prviz.core.scores import Counts, Scores

_LEAST_WEIGHT = 100
"""A smaller total of fractional weights is not a number of individuals."""
_NEAR_ENOUGH = 0.05
"""How far a fraction of whole counts may be from the metric that it is said to be about equal to."""
_MOST_TIMES = 10**7


def whole_counts(model: Scores, counts: Counts) -> Counts | None:
    """`None` unless the counts are expected ones."""
    is_rounded = model.original is not model and (model.original.whole or model.original.size >= _LEAST_WEIGHT)
    return _rounded(counts, times=1) if is_rounded else None


def times_needed(expected: Sequence[Counts], metrics: Sequence[Metric]) -> int:
    """The least power of ten that makes a population large enough for its whole counts to bear out the metrics."""

    def agrees(counts: Counts, metric: Metric) -> bool:
        exact, shown = metric.of(counts), metric.of(_rounded(counts, times))
        return exact is None or (shown is not None and abs(shown - exact) <= _NEAR_ENOUGH)

    times = 1
    while times < _MOST_TIMES and not all(agrees(counts, metric) for counts in expected for metric in metrics):
        times *= 10
    return times


def _rounded(counts: Counts, times: int) -> Counts:
    expected_positives, expected_negatives = counts.tp + counts.fn, counts.fp + counts.tn
    positives = _nearest(times * expected_positives)
    negatives = _nearest(times * (expected_positives + expected_negatives)) - positives
    tp = _nearest(positives * counts.tp / expected_positives)
    fp = _nearest(negatives * counts.fp / expected_negatives)
    return Counts(tp, fp, positives - tp, negatives - fp)


def _nearest(value: float) -> int:
    return math.floor(value + 0.5 + 1e-9)
