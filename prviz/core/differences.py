"""The second of two models less the first: how sure that is, and which rows change cell."""

import math
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from prviz.core.intervals import Interval, influences, share_interval, standard_errors, variance_of
from prviz.core.metrics import METRICS
from prviz.core.outcomes import cell_of
from prviz.core.scores import CELLS, Array, Counts, Scores

Two = tuple[Scores, Scores]
Thresholds = tuple[float, float]


class CellChanges(NamedTuple):
    newly_caught: float
    newly_missed: float
    new_false_alarms: float
    gone_false_alarms: float


def are_paired(models: Two) -> bool:
    """Whether they are known to have scored the same rows, and still count them as they were read."""
    first, second = models
    return first.pair is not None and first.pair is second.pair and first.original is first


@lru_cache(maxsize=4)
def _joint_counts(models: Two, thresholds: Thresholds) -> dict[tuple[str, str], float]:
    """By the cell that the first model puts a row in, and that which the second does."""
    pair = models[0].pair
    assert pair is not None
    code = pair.truth.astype(np.uint8)
    for model, values, threshold in zip(models, pair.values, thresholds, strict=True):
        with np.errstate(over="ignore"):
            at = values.dtype.type(threshold)
        code = 2 * code + (values <= at if model.lower_is_positive else values >= at)
    counts = np.bincount(code, pair.weights, minlength=8).astype(int if models[0].whole else float)
    cells = [(cell_of(truth, one), cell_of(truth, other)) for truth, one, other in product((False, True), repeat=3)]
    return dict(zip(cells, counts.tolist(), strict=True))


def changes_between(models: Two, thresholds: Thresholds) -> CellChanges:
    joint = _joint_counts(models, thresholds)
    return CellChanges(joint["fn", "tp"], joint["tp", "fn"], joint["tn", "fp"], joint["fp", "tn"])


def share_difference(name: str, models: Two, thresholds: Thresholds, level: float) -> Interval | None:
    """Newcombe's (1998): each share's Wilson interval, combined by their correlation."""
    counts = [model.counts(threshold) for model, threshold in zip(models, thresholds, strict=True)]
    first, second = (share_interval(name, each, level) for each in counts)
    if first is None or second is None:
        return None
    one, other = (METRICS[name].of(each) or 0 for each in counts)
    correlation = _correlation(name, (one, other), _joint_counts(models, thresholds)) if are_paired(models) else 0

    def margin(a: float, b: float) -> float:
        return math.sqrt(max(0, a**2 + b**2 - 2 * correlation * a * b))

    below, above = margin(other - second[0], first[1] - one), margin(second[1] - other, one - first[0])
    return other - one - below, other - one + above


def _correlation(name: str, shares: tuple[float, float], joint: dict[tuple[str, str], float]) -> float:
    """By the delta method. For recall it is Newcombe's phi, with his correction for continuity."""
    deviations = []
    for side, share in enumerate(shares):
        parts = [METRICS[name].parts(Counts(*(cell == cells[side] for cell in CELLS))) for cells in joint]
        deviations.append([hit - share * trial for hit, trial in parts])
    (first, covariance), (_, second) = np.multiply(deviations, list(joint.values())) @ np.transpose(deviations)
    corrected = max(covariance - 0.5, 0) if covariance > 0 else covariance
    return corrected / math.sqrt(first * second) if first * second else 0


@lru_cache(maxsize=8)
def area_difference(name: str, models: Two, level: float) -> Interval | None:
    """`None` where no row moves the difference, so that nothing shows how sure it is."""
    first, second = (getattr(model, name) for model in models)
    if first is None or second is None or not models[0].has_scores:
        return None
    if (pair := models[0].pair) and are_paired(models):
        before, after = (_by_row(name, model, pair.truth, own) for model, own in zip(models, pair.values, strict=True))
        variance = float(np.sum((after - before) ** 2 * (1 if pair.weights is None else pair.weights)))
    else:
        variance = sum(variance_of(name, model) for model in models)
    margin = standard_errors(level) * math.sqrt(variance)
    return (max(-1, second - first - margin), min(1, second - first + margin)) if margin > 1e-12 else None


def _by_row(name: str, model: Scores, truth: Array, values: Array) -> Array:
    """Each row's influence. NaN sorts last, where those with no score belong."""
    direction = 1 if model.lower_is_positive else -1
    points = np.searchsorted(direction * model.curve.thresholds, direction * values)
    of_positives, of_negatives = influences(name, model)
    return np.where(truth, of_positives[points], of_negatives[points])
