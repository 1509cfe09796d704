"""Sharing a sweep's time among its frames."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from prviz.core.frames import TICK, Frame
from prviz.errors import Notify

SECONDS, STEPS = 10, 100
_FIRST_HOLD, _LAST_HOLD = 1000, 2000
_Step = TypeVar("_Step")


def fitted(steps: list[_Step], seconds: float | None, usual: float, notify: Notify) -> tuple[list[_Step], int]:
    """The steps that there is time for, and that time in ticks."""
    ticks = round((seconds or usual) * 1000 / TICK)
    if seconds is None or ticks >= len(steps) - 1:
        return steps, max(ticks, len(steps) - 1)
    notify(
        f"{len(steps) - 1:,} steps do not fit in {seconds:g} seconds at {1000 // TICK} frames a second, "
        f"so {ticks:,} are shown. Raise sweep.seconds to show them all."
    )
    return [steps[index] for index in np.linspace(0, len(steps) - 1, ticks + 1).round().astype(int)], ticks


def timed(frames: Sequence[Frame], ticks: int, weights: Sequence[int]) -> list[Frame]:
    """`weights` share the time among all frames but the last. Rounding the running total keeps the sum exact."""
    reached = np.round(np.cumsum(weights) / sum(weights) * (ticks - len(weights)))
    extra = np.diff(reached, prepend=0).astype(int).tolist()
    return [
        replace(frame, milliseconds=TICK * (1 + more)) for frame, more in zip(frames, [*extra, extra[-1]], strict=True)
    ]


def held(frames: Sequence[Frame]) -> list[Frame]:
    first, *middle, last = frames
    return [
        replace(first, milliseconds=first.milliseconds + _FIRST_HOLD),
        *middle,
        replace(last, milliseconds=_LAST_HOLD),
    ]
