"""Fitting a GIF in a size by giving up colours, then in-between frames, then pixels."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from prviz.core.frames import TICK, Frame
from prviz.errors import SettingError
from prviz.export.clip import Clip
from prviz.export.palette import MOST_COLOURS

Encode = Callable[[Clip, int, float], int]
"""Writes a clip with so many colours, stopping early past a limit, and returns its size."""
_STAMP_ROOM = 100


@dataclass(frozen=True)
class _Quality:
    colours: int
    stride: int = 1
    scale: float = 1

    def applied_to(self, clip: Clip) -> Clip:
        width, height = (round(side * self.scale) for side in clip.size)
        return replace(clip, frames=_thinned(clip.frames, self.stride), size=(width, height))


_LADDER = (
    _Quality(63),
    *(_Quality(31, stride) for stride in (1, 2, 3, 4)),
    *(_Quality(31, 4, scale) for scale in (0.875, 0.75, 0.625, 0.5, 0.375)),
)


def meet_budget(clip: Clip, encode: Encode) -> None:
    budget = clip.max_bytes or math.inf
    limit = budget - _STAMP_ROOM
    if encode(clip, MOST_COLOURS, limit) <= limit:
        return
    poorest = _LADDER[-1]
    smallest = encode(poorest.applied_to(clip), poorest.colours, math.inf) + _STAMP_ROOM
    if smallest > budget:
        raise SettingError(
            f"the GIF cannot fit in {_bytes(budget)}. The smallest reached is {_bytes(smallest)}, with "
            f"{_losses(clip, poorest)}. Nothing was written. Raise the limit, use fewer panels, or write an MP4.",
            ("output", "max_size"),
        )
    for quality in _LADDER:
        if (size := encode(quality.applied_to(clip), quality.colours, limit)) <= limit:
            clip.notify(f"to fit in {_bytes(budget)}, the GIF ({_bytes(size)}) has {_losses(clip, quality)}.")
            return


def with_briefer_moves(frames: Sequence[Frame]) -> list[Frame]:
    """A change of page repaints nearly everything, so a GIF shows half of its frames, and gives the next stop the
    time that this saves."""
    kept: list[Frame] = []
    saved = 0
    for index, frame in enumerate(frames):
        if frame.move and index % 2 and 0 < index < len(frames) - 1:
            saved += frame.milliseconds
        elif frame.move:
            kept.append(replace(frame, milliseconds=frame.milliseconds + TICK))
            saved -= TICK
        elif frame.stop is not None and saved + frame.milliseconds > 0:
            kept.append(replace(frame, milliseconds=frame.milliseconds + saved))
            saved = 0
        else:
            kept.append(frame)
    return kept


def _thinned(frames: Sequence[Frame], stride: int) -> list[Frame]:
    """Keep one frame in `stride`, both ends, stops and highlights. A dropped frame's time goes to a moving one."""
    kept: list[Frame] = []
    run = 0
    for index, frame in enumerate(frames):
        essential = index in (0, len(frames) - 1) or frame.stop is not None or frame.came_from is not None
        if essential or run % stride == 0:
            kept.append(frame)
        else:
            kept[-1] = replace(kept[-1], milliseconds=kept[-1].milliseconds + frame.milliseconds)
        run = 0 if essential else run + 1
    return kept


def _losses(clip: Clip, quality: _Quality) -> str:
    poorer = quality.applied_to(clip)
    losses = [f"only {quality.colours} colours"]
    if len(poorer.frames) < len(clip.frames):
        losses.append(f"{len(poorer.frames)} frames instead of {len(clip.frames)}")
    if poorer.size != clip.size:
        losses.append("{}x{} pixels instead of {}x{}".format(*poorer.size, *clip.size))
    return ", ".join(losses)


def _bytes(size: float) -> str:
    """Rounded up, so that a size reported is a limit that can be met."""
    return f"{math.ceil(size / 10_000) / 100:g} MB" if size >= 1_000_000 else f"{math.ceil(size / 100) / 10:g} kB"
