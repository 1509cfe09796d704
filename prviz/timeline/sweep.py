"""A threshold that crosses the scores."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

import numpy as np

from prviz.core.axis import Axis, round_step, round_to
from prviz.core.frames import MAX_FRAMES, TICK, Frame, follows_each_row
from prviz.core.scores import Scores, as_written
from prviz.core.thresholds import Threshold, shortest_cut, typed_cut
from prviz.errors import Notify, SettingError
from prviz.scene.motion import Sweep
from prviz.text.captions import CaptionFormatter
from prviz.timeline.moments import frame_of

_SECONDS = 10
_FIRST_HOLD, _LAST_HOLD = 1000, 2000
_DWELL = 6
"""How many times longer a frame lasts when one of a few rows has just crossed."""


def sweep_frames(sweep: Sweep, formatter: CaptionFormatter, caption: str, notify: Notify) -> list[Frame]:
    axis, models = formatter.axis, formatter.models
    start = axis.ticks[0] if sweep.start is None else typed_cut(sweep.start).shown
    end = axis.ticks[-1] if sweep.to is None else typed_cut(sweep.to).shown
    if start == end:
        raise SettingError("starts where it ends, so nothing would move. Give both from and to.")
    if sweep.steps == "scores":
        stations = _at_scores(start, end, models, axis)
    else:
        cuts = _evenly(start, end, sweep.steps if isinstance(sweep.steps, int) else None, axis)
        stations = [[cut] * len(models) for cut in cuts]

    ticks = round((sweep.seconds or _SECONDS) * 1000 / TICK)
    if sweep.seconds is None:
        ticks = max(ticks, len(stations) - 1)
    elif ticks < len(stations) - 1:
        notify(
            f"{len(stations) - 1:,} steps do not fit in {sweep.seconds:g} seconds at {1000 // TICK} frames a second, "
            f"so {ticks:,} are shown. Raise sweep.seconds to show them all."
        )
        stations = [stations[index] for index in np.linspace(0, len(stations) - 1, ticks + 1).round().astype(int)]
    frames = _timed([frame_of(formatter, cuts, 0, caption) for cuts in stations], ticks, models)

    # Scores at the very top are still flagged there, and a full sweep must reach "nothing flagged".
    top, outermost = max(start, end), -1 if start < end else 0
    if top >= axis.ticks[-1] and any(reading.counts.flagged for reading in frames[outermost].readings):
        past = frame_of(
            formatter, [Threshold(top.normalize(), past=True)] * len(models), frames[-1].milliseconds, caption
        )
        frames = [*frames, past] if start < end else [past, *frames]
    if len(frames) > MAX_FRAMES:
        raise SettingError(f"gives more than {MAX_FRAMES:,} frames, which is the limit. Use fewer steps.", ("steps",))
    frames[0] = replace(frames[0], milliseconds=frames[0].milliseconds + _FIRST_HOLD)
    frames[-1] = replace(frames[-1], milliseconds=_LAST_HOLD)
    return _with_crossings(frames) if follows_each_row(models) else frames


def _evenly(start: Decimal, end: Decimal, steps: int | None, axis: Axis) -> list[Threshold]:
    """In decimal arithmetic, so that the frame which says 35% counts at 0.35 and not just above it."""
    if axis.log and max(start, end) <= axis.ticks[-1]:
        positions = np.linspace(
            float(axis.position(float(start))), float(axis.position(float(end))), (steps or 100) + 1
        )
        finer = len(str((steps or 100) // 101)) if (steps or 100) > 100 else 0
        inner = [round_to(value, axis.exponent(value) - finer) for value in axis.value(positions[1:-1]).tolist()]
        return [Threshold(value) for value in dict.fromkeys([start, *inner, end])]
    if steps is None:
        count = abs(end - start) / round_step(abs(end - start) / 150)
        steps = int(count) if count % 1 == 0 else 100
    step = (end - start) / steps
    exact = min(int(value.normalize().as_tuple().exponent) for value in (step, start) if value)
    exponent = min(0, exact) if exact >= step.adjusted() - 2 else step.adjusted() - 1
    exponent = max(exponent, exact) if step.adjusted() > 4 else exponent
    values = [round_to(start + step * index, exponent) for index in range(steps + 1)]
    values[0], values[-1] = (
        rounded if rounded == at else at for rounded, at in ((values[0], start), (values[-1], end))
    )
    return [Threshold(value) for value in values]


def _at_scores(start: Decimal, end: Decimal, models: Sequence[Scores], axis: Axis) -> list[list[Threshold]]:
    low, high = sorted((float(start), float(end)))
    within = [scores[(scores > low) & (scores < high)] for scores in (model.curve.thresholds for model in models)]
    if (count := max(map(len, within))) + 2 > MAX_FRAMES:
        message = (
            f"the data has {count:,} distinct scores, and the limit is {MAX_FRAMES:,} frames. Give a number of steps."
        )
        raise SettingError(message, ("steps",))
    scores = sorted({as_written(score) for each in within for score in each}, reverse=start > end)
    inner = [shortest_cut(score, models[0], axis) if len(models) == 1 else typed_cut(score) for score in scores]
    # Shortening must not carry a threshold back past the sweep's own end.
    inner = [cut if low < cut.value else typed_cut(score) for cut, score in zip(inner, scores, strict=True)]
    return [[cut] * len(models) for cut in (Threshold(start), *inner, Threshold(end))]


def _with_crossings(frames: Sequence[Frame]) -> list[Frame]:
    return [frames[0]] + [
        replace(frame, came_from=before.readings) if frame.readings[0].counts != before.readings[0].counts else frame
        for before, frame in pairwise(frames)
    ]


def _timed(frames: Sequence[Frame], ticks: int, models: Sequence[Scores]) -> list[Frame]:
    """Share the time among all frames but the last. Rounding the running total keeps the sum exact."""
    moving = _with_crossings(frames)[:-1]
    weights = np.array([_DWELL if frame.came_from and follows_each_row(models) else 1 for frame in moving])
    extra = (
        np.diff(np.round(np.cumsum(weights) / weights.sum() * (ticks - len(moving))), prepend=0).astype(int).tolist()
    )
    return [
        replace(frame, milliseconds=TICK * (1 + more)) for frame, more in zip(frames, [*extra, extra[-1]], strict=True)
    ]
