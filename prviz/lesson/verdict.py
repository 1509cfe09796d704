"""Whether a model is shown to be better than guessing."""

from enum import Enum

import numpy as np

from prviz.core.intervals import area_interval
from prviz.core.scores import Scores

_LEVEL = 0.95
_VAGUE = 0.3
"""An interval on ROC AUC that is wider than this could hide a good model."""


class Verdict(Enum):
    """By the phrase that gives it."""

    BETTER = "lesson_yes"
    BACKWARDS = "lesson_no"
    TOO_FEW = "lesson_too_few"
    UNPROVEN = "lesson_unproven"


def evidence_in(model: Scores) -> Scores:
    """The rows that have a score. Sampling weights count for as many rows as they are worth, by Kish's rule."""
    if not model.counted.has_sampling_weights and not any(group.unscored for group in model.groups):
        return model
    weights = [np.ones(len(group.values)) if group.weights is None else group.weights * 1.0 for group in model.groups]
    if model.counted.has_sampling_weights:
        weights = [each * each.sum() / (each @ each) for each in weights]
    truth = np.arange(sum(map(len, weights))) < len(weights[0])
    values = np.concatenate([group.values for group in model.groups])
    return Scores("", truth, values, np.concatenate(weights), lower_is_positive=model.lower_is_positive)


def verdict_on(model: Scores) -> Verdict:
    """It rests on the interval of the ROC AUC. The curve that is shown must bear it out."""
    low, high = area_interval("roc_auc", evidence_in(model), _LEVEL) or (0, 1)
    gain = (model.average_precision or 0) - model.no_skill_precision * model.highest_recall
    if low > 0.5 and gain > 0:
        return Verdict.BETTER
    if high < 0.5 and gain < 0:
        return Verdict.BACKWARDS
    return Verdict.TOO_FEW if high - low > _VAGUE else Verdict.UNPROVEN
