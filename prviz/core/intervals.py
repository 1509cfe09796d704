"""How far a measured value may be from the true one."""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from prviz.core.metrics import METRICS
from prviz.core.scores import Array, Counts, Scores

Interval = tuple[float, float]
AREAS = ("average_precision", "roc_auc")


def is_a_share(name: str) -> bool:
    return name in METRICS and METRICS[name].counted and METRICS[name].percent


def share_interval(name: str, counts: Counts, level: float) -> Interval | None:
    hits, trials = METRICS[name].parts(counts)
    if not trials:
        return None
    return _around(hits / trials, trials, level)


@lru_cache(maxsize=128)
def area_interval(name: str, model: Scores, level: float) -> Interval | None:
    """`None` where the area is undefined."""
    area = getattr(model, name)
    if area is None or not model.has_scores:
        return None
    if name == "average_precision":
        return _around(area, model.positives.total, level)
    # DeLong's is too narrow with few positives or near 1, and Newcombe's when the classes' spreads differ.
    margin = standard_errors(level) * math.sqrt(variance_of(name, model))
    low, high = (_newcombe_end(model, area, level, towards) for towards in (0, 1))
    return max(0.0, min(low, area - margin)), min(1.0, max(high, area + margin))


def precision_interval(model: Scores, precision: Array, flagged: Array, level: float) -> tuple[Array, Array]:
    """The Wilson score interval at points of a curve, which must flag something.

    Where the classes were re-weighted, Kish's effective sample size stands in for the number flagged.
    """
    trials = flagged / (precision * model.positives.factor + (1 - precision) * model.negatives.factor)
    return _wilson(precision, trials, level)


def standard_errors(level: float) -> float:
    return NormalDist().inv_cdf((1 + level) / 2)


def _wilson(share: Array, trials: Array, level: float) -> tuple[Array, Array]:
    z = standard_errors(level)
    centre = share + z**2 / (2 * trials)
    margin = z * np.sqrt(share * (1 - share) / trials + z**2 / (4 * trials**2))
    shrink = 1 + z**2 / trials
    return np.clip((centre - margin) / shrink, 0, 1), np.clip((centre + margin) / shrink, 0, 1)


def _around(share: float, trials: float, level: float) -> Interval:
    low, high = _wilson(np.array(share), np.array(float(trials)), level)
    return 0.0 if share == 0 else float(low), 1.0 if share == 1 else float(high)


def _newcombe_end(model: Scores, area: float, level: float, towards: float) -> float:
    """Newcombe (2006): the furthest true area from which the measured one is no surprise. Found by halving."""
    positives, negatives = model.positives.total, model.negatives.total
    others = (positives + negatives) / 2 - 1
    near, far = area, float(towards)
    for _ in range(50):
        true = (near + far) / 2
        dependence = 1 + others * ((1 - true) / (2 - true) + true / (1 + true))
        variance = true * (1 - true) * dependence / (positives * negatives)
        if (true - area) ** 2 <= standard_errors(level) ** 2 * variance:
            near = true
        else:
            far = true
    return near


def variance_of(name: str, model: Scores) -> float:
    """Of an area."""
    gains = (np.diff(counts) for counts in _padded(model))
    return float(sum(gained @ each**2 for gained, each in zip(gains, influences(name, model), strict=True)))


def influences(name: str, model: Scores) -> tuple[Array, Array]:
    """How far one positive, and one negative, moves an area: at each point of the curve, and last if it has no score.

    Their squares add up to the area's variance: DeLong's for ROC AUC, and the jackknife's for average precision.
    """
    (tp, fp), positives, negatives = _padded(model), model.positives.total, model.negatives.total
    area = getattr(model, name)
    if name == "roc_auc":
        negatives_behind = 1 - (fp[1:] + fp[:-1]) / (2 * negatives)
        positives_ahead = (tp[1:] + tp[:-1]) / (2 * positives)
        return (
            (negatives_behind - area) / math.sqrt(positives * max(positives - 1, 1)),
            (positives_ahead - area) / math.sqrt(negatives * max(negatives - 1, 1)),
        )
    gained, caught, flagged = np.append(np.diff(tp)[:-1], 0), tp[1:], tp[1:] + fp[1:]
    # Without a row, each later step has one fewer flagged, and one fewer caught too if the row was a positive.
    precision, fewer = caught / flagged, np.maximum(flagged - 1, 1)
    less_a_positive, less_a_negative = (caught - 1) / fewer, caught / fewer
    later = [np.cumsum((gained * (each - precision))[::-1])[::-1] for each in (less_a_positive, less_a_negative)]
    own_step = np.append(less_a_positive[:-1], 0)
    return (own_step - area - later[0]) / max(positives - 1, 1), -later[1] / positives


def _padded(model: Scores) -> tuple[Array, Array]:
    """TP and FP along the curve. Rows that were never scored make one last tie."""
    curve = model.curve
    return np.concatenate([[0], curve.tp, [curve.positives]]), np.concatenate([[0], curve.fp, [curve.negatives]])
