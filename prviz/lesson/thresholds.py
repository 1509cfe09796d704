"""The three thresholds that the lesson visits."""

from typing import NamedTuple

import numpy as np

from prviz.core.axis import Axis
from prviz.core.frames import has_few_rows
from prviz.core.metrics import METRICS
from prviz.core.scores import Array, Scores, as_written
from prviz.core.thresholds import Threshold, roundest, shortest

_APART = 0.06
"""Two thresholds can be told apart if this share of the axis lies between them."""
_CLEAR_GAP = 0.035
"""And a bar stands clear of large dots that are this far apart."""
_NEAR_ENOUGH = 0.15
"""A round threshold may flag this much more or less than was aimed for."""


class Visited(NamedTuple):
    usual: Threshold
    fewer: Threshold
    more: Threshold


def thresholds_for(model: Scores, axis: Axis) -> Visited:
    curve, positives, negatives = model.outline, model.positives.scored, model.negatives.scored
    places, last = axis.position(curve.thresholds), len(curve.tp) - 1
    order = np.arange(last + 1)
    is_clear = np.abs(np.diff(places, append=2)) >= (_CLEAR_GAP if has_few_rows(model) else 0)

    def nearest(count: float, allowed: Array, *wishes: Array) -> int:
        """-1, which flags nobody, if none is allowed. Each wish is met if those before it leave a way."""
        for wish in (*wishes, is_clear):
            allowed = allowed & wish if np.any(allowed & wish) else allowed
        return int(np.where(allowed, np.abs(curve.flagged - count), np.inf).argmin()) if allowed.any() else -1

    has_room = np.minimum(np.abs(places - places[0]), np.abs(places - places[-1])) >= 1.5 * _APART
    is_perfect = (curve.tp == curve.tp[-1]) & (curve.fp == 0)
    # A few more than there are positives, so that precision and recall differ.
    usual = nearest(
        positives + min(positives, negatives) / 4, order >= 0, is_perfect, order < last, order > 0, has_room
    )
    is_apart, precision = np.abs(places - places[usual]) >= _APART, METRICS["precision"].along(curve)
    fewer = nearest(0.4 * curve.flagged[usual], order < usual, is_apart, precision > precision[usual] + 0.01)
    more = nearest(min(2.4 * positives, positives + 0.7 * negatives), order >= min(usual + 1, last), is_apart)
    indices = usual, fewer, more
    # Rounding must keep their order, and their distance.
    rounded = Visited(*(_rounded(model, axis, index, 0 if is_perfect[usual] else _NEAR_ENOUGH) for index in indices))
    flagged = [model.counts(each.value).flagged for each in rounded]
    if flagged[1] < flagged[0] < flagged[2]:
        return rounded
    return Visited(*(_rounded(model, axis, index, 0) for index in indices))


def _rounded(model: Scores, axis: Axis, index: int, slack: float) -> Threshold:
    """The roundest that flags about as many as that point of the curve, and stands near it."""
    curve = model.outline
    score = as_written(curve.thresholds[index]) if index >= 0 else model.flagging_nobody()
    if index in (-1, len(curve.tp) - 1) or axis.whole:
        return shortest(score, [model], axis)
    places = axis.position(curve.thresholds)
    is_near = np.abs(curve.flagged - curve.flagged[index]) <= slack * curve.flagged[index]
    first, last = np.flatnonzero(is_near & (np.abs(places - places[index]) <= _APART / 3))[[0, -1]]
    start, end = map(as_written, curve.thresholds[[first, min(last + 1, len(places) - 1)]])
    # Among few rows, the bar stands well between two dots.
    margin = (end - start) * (0.3 if has_few_rows(model) else 0.001)
    return Threshold(roundest(*sorted((start + margin, end - margin))))
