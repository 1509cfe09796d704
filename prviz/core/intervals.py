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
    low, high = _wilson(np.array(hits / trials), np.array(float(trials)), level)
    return 0.0 if hits == 0 else float(low), 1.0 if hits == trials else float(high)


@lru_cache(maxsize=128)
def area_interval(name: str, model: Scores, level: float) -> Interval | None:
    """`None` where the method gives no width, as for a model that makes no mistake."""
    if not model.has_scores:
        return None
    return _delong(model, level) if name == "roc_auc" else _logit_interval(model, level)


def precision_interval(model: Scores, thresholds: Array, level: float) -> tuple[Array, Array]:
    """The Wilson score interval at each threshold, which must flag something.

    Whole weights count as repeated rows. Fractional ones have no natural unit, so Kish's
    effective sample size stands in for the number flagged.
    """
    tp, fp = (group.flagged(thresholds).astype(float) for group in model.groups)
    trials = tp + fp
    precision = tp / trials
    if not model.whole:
        trials = trials**2 / sum(group.squared_weights(thresholds, model.original.whole) for group in model.groups)
    return _wilson(precision, trials, level)


def _standard_errors(level: float) -> float:
    return NormalDist().inv_cdf((1 + level) / 2)


def _wilson(share: Array, trials: Array, level: float) -> tuple[Array, Array]:
    z = _standard_errors(level)
    centre = share + z**2 / (2 * trials)
    margin = z * np.sqrt(share * (1 - share) / trials + z**2 / (4 * trials**2))
    shrink = 1 + z**2 / trials
    return np.clip((centre - margin) / shrink, 0, 1), np.clip((centre + margin) / shrink, 0, 1)


def _logit_interval(model: Scores, level: float) -> Interval | None:
    """Boyd, Eng and Page (2013). The sample's size is the number of positives."""
    area = model.average_precision
    if area is None or not 0 < area < 1 - 1e-12:
        return None
    log_odds = math.log(area / (1 - area))
    margin = _standard_errors(level) / math.sqrt(model.positives.total * area * (1 - area))
    low, high = ((1 + math.tanh(end / 2)) / 2 for end in (log_odds - margin, log_odds + margin))
    return low, high


def _delong(model: Scores, level: float) -> Interval | None:
    """The variance comes from each row's share of the other class that it is rightly ranked against."""
    area, positives, negatives = model.roc_auc, model.positives.total, model.negatives.total
    if area is None or min(positives, negatives) < 2:
        return None
    # Rows that were never scored make one last tie.
    tp = np.concatenate([[0], model.curve.tp, [positives]])
    fp = np.concatenate([[0], model.curve.fp, [negatives]])
    negatives_behind = 1 - (fp[1:] + fp[:-1]) / (2 * negatives)
    positives_ahead = (tp[1:] + tp[:-1]) / (2 * positives)
    variance = np.diff(tp) @ (negatives_behind - area) ** 2 / (positives * (positives - 1))
    variance += np.diff(fp) @ (positives_ahead - area) ** 2 / (negatives * (negatives - 1))
    if variance < 1e-24:
        return None
    margin = _standard_errors(level) * math.sqrt(variance)
    return max(0.0, area - margin), min(1.0, area + margin)
