"""A threshold that crosses the scores."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import pairwise

import numpy as np

from prviz.core.axis import Axis, round_step, round_to
from prviz.core.axis_choice import finite_ends
from prviz.core.dataset import DataState
from prviz.core.frames import MAX_FRAMES, Frame, follows_each_row
from prviz.core.scores import Scores, as_written
from prviz.core.thresholds import Threshold, as_typed, shortest, typed
from prviz.errors import SettingError
from prviz.scene.motion import Sweep
from prviz.timeline.framing import Framer
from prviz.timeline.timing import SECONDS, STEPS, fitted, held, timed

_DWELL = 6
"""How many times longer a frame lasts when one of a few rows has just crossed."""


def sweep_frames(sweep: Sweep, framer: Framer, data: DataState) -> list[Frame]:
    axis, models = framer.axis, framer.dataset.at(data)
    bottom, top = _outermost(axis, models)
    start = bottom if sweep.start is None else as_typed(sweep.start, models, axis).shown
    end = top if sweep.to is None else as_typed(sweep.to, models, axis).shown
    if start == end:
        raise SettingError("starts where it ends, so nothing would move. Give both from and to.")
    if sweep.steps == "scores":
        thresholds = _at_scores(start, end, models, axis)
    else:
        inner = (axis.low if sweep.start is None else start), (axis.high if sweep.to is None else end)
        values = _evenly(*(inner if inner[0] != inner[1] else (start, end)), int(sweep.steps or 0), axis)
        thresholds = list(map(Threshold, _with_ends(values, start, end)))
    thresholds, ticks = fitted(thresholds, sweep.seconds, SECONDS, framer.notify)

    def frame_at(threshold: Threshold) -> Frame:
        return framer.at_thresholds([threshold] * len(models), data)

    frames, few = [frame_at(threshold) for threshold in thresholds], follows_each_row(models)
    frames = timed(frames, ticks, [_DWELL if few and frame.came_from else 1 for frame in _with_crossings(frames)[:-1]])
    # Scores at the very end are still flagged there, and a full sweep must reach "nothing flagged".
    for index, value, other in ((0, start, end), (-1, end, start)):
        side = 1 if value > other else -1
        flagging_outwards = [model for model in models if model.lower_is_positive == (side < 0)]
        is_outermost = value >= top if side > 0 else value <= bottom
        if is_outermost and any(model.counts(float(value)).flagged for model in flagging_outwards):
            past = replace(frame_at(Threshold(value.normalize(), side)), milliseconds=frames[-1].milliseconds)
            frames = [*frames, past] if index else [past, *frames]
    if len(frames) > MAX_FRAMES:
        raise SettingError(f"gives more than {MAX_FRAMES:,} frames, which is the limit. Use fewer steps.", ("steps",))
    return _with_crossings(held(frames)) if few else held(frames)


def _outermost(axis: Axis, models: Sequence[Scores]) -> tuple[Decimal, Decimal]:
    """The axis's ends; or, where it is cut, a round threshold beyond every score."""
    lowest, highest = (typed(end).shown for end in finite_ends(models))
    bottom = Decimal(0) if lowest >= 0 else round_to(lowest, lowest.adjusted() - 1, ROUND_FLOOR)
    top = Decimal(1) if axis.percent else round_to(highest, highest.adjusted() - 1, ROUND_CEILING)
    return bottom if lowest < axis.low else axis.low, top if highest > axis.high else axis.high


def _evenly(start: Decimal, end: Decimal, steps: int, axis: Axis) -> list[Decimal]:
    """In decimal arithmetic, so that the frame which says 35% counts at 0.35 and not just above it."""
    first, last = axis.position(np.array([float(start), float(end)])).tolist()
    if axis.kind != "linear" and first != last:
        count = steps or STEPS
        finer = max(0, Decimal(count / (STEPS + 1) / abs(last - first)).adjusted() + 1)
        inner = [axis.rounded(position, finer) for position in np.linspace(first, last, count + 1)[1:-1].tolist()]
        inner = [value for value in inner if min(start, end) < value < max(start, end)]
        return list(dict.fromkeys([start, *inner, end]))
    if not steps:
        stride = round_step(abs(end - start) / 150)
        if axis.whole and abs(end - start) > 2:
            stride = max(stride, Decimal(1))  # nothing lies between two ratings
        whole = abs(end - start) / stride
        steps = int(whole) if whole % 1 == 0 else STEPS
    step = (end - start) / steps
    exact = min(int(value.normalize().as_tuple().exponent) for value in (step, start) if value)
    exponent = min(0, exact) if exact >= step.adjusted() - 2 else step.adjusted() - 1
    exponent = max(exponent, exact) if step.adjusted() > 4 else exponent
    return _with_ends([round_to(start + step * index, exponent) for index in range(steps + 1)], start, end)


def _with_ends(values: list[Decimal], start: Decimal, end: Decimal) -> list[Decimal]:
    """An end that is right already stays, so that it has as many decimals as the others."""
    first, *middle, last = values
    return [first if first == start else start, *middle, last if last == end else end]


def _at_scores(start: Decimal, end: Decimal, models: Sequence[Scores], axis: Axis) -> list[Threshold]:
    low, high = sorted((float(start), float(end)))
    inside = [scores[(scores > low) & (scores < high)] for scores in (model.curve.thresholds for model in models)]
    if (count := max(map(len, inside))) + 2 > MAX_FRAMES:
        message = (
            f"the data has {count:,} distinct scores, and the limit is {MAX_FRAMES:,} frames. Give a number of steps."
        )
        raise SettingError(message, ("steps",))
    scores = sorted({as_written(score) for each in inside for score in each}, reverse=start > end)
    inner = [shortest(score, models, axis) for score in scores]
    # Shortening must not carry a threshold back past the sweep's own end.
    inner = [short if low < short.value < high else typed(score) for short, score in zip(inner, scores, strict=True)]
    return [Threshold(start), *inner, Threshold(end)]


def _with_crossings(frames: Sequence[Frame]) -> list[Frame]:
    return [frames[0]] + [
        replace(frame, came_from=before.points) if frame.points[0].counts != before.points[0].counts else frame
        for before, frame in pairwise(frames)
    ]
