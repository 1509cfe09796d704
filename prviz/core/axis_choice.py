"""Choosing the score axis, so that its room goes to where precision and recall change."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from prviz.core.axis import MOST_INTERVALS, Axis, ScaleKind, round_ticks, rungs
from prviz.core.frames import FEW_ROWS
from prviz.core.scores import Array, Group, Scores, as_written
from prviz.core.stand_ins import missing_codes
from prviz.errors import SettingError

_SAMPLE = (np.arange(100) + 0.5) / 100
_BINS = 20
_PREFERENCE = {"linear": 1.7, "log": 1.1, "logit": 1}
_PILED = 0.6
"""With more of a class than this in one bin, a linear axis hides where the decision is made."""
_OFF_CENTRE = 0.3
"""A stretched axis that puts the decision further from its middle than this is a second choice."""
_TOPPED = 0.25
"""So is a log axis with more of the positives than this in its last bin, where recall would fall all at once."""
_AS_IF_INFINITE = 1e300
_LOGIT_REACH = 1e-9
_LEAST_TAIL = 1e-3
_RIVALS, _SWAMPING = 4, 20
"""False positives for each positive: precision does most of its falling by the first, and is spent by the second."""


def axis_for(
    models: Sequence[Scores],
    visited: Sequence[float] = (),
    scale: ScaleKind | None = None,
    ends: tuple[float | None, float | None] = (None, None),
) -> Axis:
    """`visited` are thresholds that the axis should reach. `scale` and `ends` are the author's choices."""
    lowest, highest = min(model.lowest for model in models), max(model.highest for model in models)
    least, most = finite_ends(models)
    if least > most or 0 < most - least < 1 / _AS_IF_INFINITE:
        message = f"scores from {lowest:g} to {highest:g} do not fit on an axis. Rescale them, or take their log."
        raise SettingError(message, ("data",))
    probabilities = lowest >= 0 and highest <= 1
    # Low scores that are positive are p-values or distances, which nobody reads as percentages.
    chances = probabilities and not any(model.lower_is_positive for model in models)
    ratings = not probabilities and not any(np.any(model.outline.thresholds % 1) for model in models)
    possible: list[ScaleKind] = ["linear"]
    if lowest >= 0 and 0 < highest == most and all(end is None or end > 0 for end in ends):
        possible.append("log")
        if (chances or (probabilities and scale)) and all(end is None or end < 1 for end in ends):
            possible.append("logit")
    if scale and scale not in possible:
        needs = "from 0 to 1, and ends between them" if scale == "logit" else "of 0 or more, and ends above 0"
        message = f"a {scale} scale needs scores {needs}. The scores run from {lowest:g} to {highest:g}. Use linear."
        raise SettingError(message, ("axis", "scale"))

    if (ends[0] is not None and ends[0] > highest) or (ends[1] is not None and ends[1] < lowest):
        message = f"leaves out every score: they run from {lowest:g} to {highest:g}. Give the ends in their unit."
        raise SettingError(message, ("axis",))

    with_positives = [model for model in models if len(model.positives.values)] or models

    def fitted(kind: ScaleKind) -> Axis:
        if kind == "linear":
            reach = [min(max(value, 0.0), 1.0) if probabilities else value for value in visited]
            low, high = _linear_ends(models, reach, probabilities)
        else:
            low, high = _stretched_ends(kind, with_positives, visited)
        low, high = (
            own if end is None else Decimal(repr(end)).normalize() for own, end in zip((low, high), ends, strict=True)
        )
        percent = chances and low >= 0 and high <= 1
        percent = percent and (high >= Decimal("0.001") or highest == 0) and (kind != "log" or low >= Decimal("1e-6"))
        return Axis(kind, low, high, percent, cut=(lowest < float(low), highest > float(high)), whole=ratings)

    axes = [axis for axis in map(fitted, [scale] if scale else possible) if axis.low < axis.high]
    if not axes:
        raise SettingError(
            f"leaves no room for scores from {lowest:g} to {highest:g}. Give both from and to.", ("axis",)
        )
    return _best(axes, with_positives)


def _best(axes: Sequence[Axis], models: Sequence[Scores]) -> Axis:
    """A linear axis is the easiest to read, so it is kept unless another clearly shows more."""
    positives = np.concatenate([model.positives.quantiles(_SAMPLE) for model in models])
    rivals, swamping = (
        np.concatenate([_negatives(model, times) for model in models]) for times in (_RIVALS, _SWAMPING)
    )
    decisions = np.array([_break_even(model) for model in models])

    def spread(axis: Axis) -> float:
        """How many bins the scores fill, in effect. Each class counts alike, however rare."""
        shares = _shares(axis, np.append(positives, rivals))
        squeezed = axis.kind != "linear" and off_centre(axis) > _OFF_CENTRE
        if axis.kind == "log" and axis.percent:
            squeezed |= bool(np.mean(axis.position(positives) > 1 - 1 / _BINS) > _TOPPED)
        return float(np.exp(-np.sum(shares * np.log(shares)))) * _PREFERENCE[axis.kind] / (1 + squeezed / 3)

    def pile(axis: Axis) -> float:
        return max(float(_shares(axis, sample).max(initial=0)) for sample in (positives, swamping))

    def off_centre(axis: Axis) -> float:
        return float(np.abs(axis.position(decisions) - 0.5).min())

    def hides_the_decision(axis: Axis) -> bool:
        return off_centre(axis) > 0.5 - 1 / _BINS

    def shows_more(axis: Axis, linear: Axis) -> bool:
        return pile(axis) < _PILED * pile(linear) or (hides_the_decision(linear) and not hides_the_decision(axis))

    if axes[0].kind == "linear" and len(axes) > 1 and any(model.size > FEW_ROWS or not model.whole for model in models):
        linear, *others = axes
        axes = [axis for axis in others if pile(linear) > _PILED and shows_more(axis, linear)] or axes
    return max(axes, key=spread)


def _break_even(model: Scores) -> float:
    """The threshold at which precision meets recall."""
    curve = model.outline
    return float(curve.thresholds[np.argmax(curve.flagged >= min(model.positives.total, curve.flagged[-1]))])


def _shares(axis: Axis, sample: Array) -> Array:
    counts = np.bincount(np.minimum(axis.position(sample) * _BINS, _BINS - 1).astype(int))
    return np.asarray(counts[counts > 0] / max(1, len(sample)))


def _negatives(model: Scores, for_each_positive: float) -> Array:
    """A sample of those that are flagged first. The rest of a crowd of negatives changes nothing."""
    shares = _SAMPLE * _share_of_negatives(model, for_each_positive)
    return model.negatives.quantiles(shares if model.lower_is_positive else 1 - shares)


def _share_of_negatives(model: Scores, for_each_positive: float) -> float:
    return min(1, for_each_positive * model.positives.total / (model.negatives.total or 1))


def finite_ends(models: Sequence[Scores]) -> tuple[float, float]:
    """The lowest and the highest score, but for stand-ins: the largest float for infinity, or 999 for "missing"."""
    ends: list[float] = []
    codes = missing_codes(np.concatenate([model.outline.thresholds for model in models]))
    for values in (group.values for model in models for group in model.groups):
        limit = values.dtype.type(min(_AS_IF_INFINITE, float(np.finfo(values.dtype).max)))
        floor, ceiling = max([-limit, *codes[codes < 0]]), min([limit, *codes[codes > 0]])
        finite = values[np.searchsorted(values, floor, "right") : np.searchsorted(values, ceiling)]
        if len(finite):
            ends += [as_written(finite[0]), as_written(finite[-1])]
    return min(ends, default=np.inf), max(ends, default=-np.inf)


def _linear_ends(models: Sequence[Scores], visited: Sequence[float], probabilities: bool) -> tuple[Decimal, Decimal]:
    low, high = finite_ends(models)
    ends = [as_written(end) for model in models for group in model.groups for end in _without_outliers(group)]
    core = [min(max(end, low), high) for end in ends]
    if (span := max(core) - min(core)) > 0:
        low = low if low >= min(core) - span else min(core) - span / 10
        high = high if high <= max(core) + span else max(core) + span / 10
    low, high = min([low, *visited]), max([high, *visited])
    if probabilities and (high >= 0.001 or high == 0) and (low == high or (high >= 0.2 and high - low >= 0.05)):
        low, high = 0.0, 1.0
    elif low == high:
        low, high = low - abs(low) / 2, high + abs(high) / 2
    ticks = round_ticks(0.0 if 0 < low < high / 5 else low, high, MOST_INTERVALS)
    return ticks[0], ticks[-1]


def _without_outliers(group: Group) -> Array:
    rows = len(group.values)
    tail = max(0.005, 1.01 / rows) if rows >= 10 else 0
    return group.quantiles(np.array([tail, 1 - tail]))


def _stretched_ends(kind: ScaleKind, models: Sequence[Scores], visited: Sequence[float]) -> tuple[Decimal, Decimal]:
    """From where recall starts to fall or precision to rise, to where few rows are left."""
    floor, ceiling = (_LOGIT_REACH, 1 - _LOGIT_REACH) if kind == "logit" else (1e-300, np.inf)
    reach = [value for value in visited if floor <= value <= ceiling]
    for model in models:
        tails = (0.01, 0.95), (max(0.02, 1 - _share_of_negatives(model, _SWAMPING)), 0.995)
        for group, shares in zip(model.groups, np.array(tails), strict=True):
            values = group.values
            inner = values[
                np.searchsorted(values, 0, "right") : np.searchsorted(values, 1 if kind == "logit" else np.inf)
            ]
            if len(inner):
                kept = 1 - shares if model.lower_is_positive else shares
                if len(inner) <= FEW_ROWS:
                    kept = np.array([0, 1])
                reach += map(as_written, inner[(kept * (len(inner) - 1)).astype(int)])
    low, high = (min(max(end, floor), ceiling) for end in (min(reach, default=0.01), max(reach, default=0.99)))
    if kind == "log" and all(model.lower_is_positive and model.size > FEW_ROWS for model in models):
        # A few p-values lie tens of decades out, and would take most of the axis.
        middle = max(floor, min(float(model.positives.quantiles(np.array(0.5))) for model in models))
        low = min([max(low, middle * min(middle / high, _LEAST_TAIL)), *(each for each in visited if each >= floor)])
    if low == high:
        low, high = low * 0.9, high if kind == "logit" else high * 1.1
    ticks = rungs(kind, low, high, fine=False)
    ticks = rungs(kind, low, high, fine=True) if len(ticks) < 4 else ticks
    return ticks[0], ticks[-1]
