"""How far a measured precision may be from the true one."""

from statistics import NormalDist

import numpy as np

from prviz.core.scores import Array, Scores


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
    z = NormalDist().inv_cdf((1 + level) / 2)
    centre = precision + z**2 / (2 * trials)
    margin = z * np.sqrt(precision * (1 - precision) / trials + z**2 / (4 * trials**2))
    shrink = 1 + z**2 / trials
    return np.clip((centre - margin) / shrink, 0, 1), np.clip((centre + margin) / shrink, 0, 1)
