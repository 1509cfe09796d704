"""A threshold that eases from stop to stop."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from prviz.core.axis import Axis, round_to
from prviz.core.frames import Emphasis, Frame, Mark
from prviz.core.thresholds import Threshold
from prviz.errors import Notify, blaming
from prviz.scene.motion import FRAMES_PER_SECOND, Stop
from prviz.text.captions import CaptionFormatter
from prviz.timeline.moments import frame_at, frame_of

_BEAT = 1000 // FRAMES_PER_SECOND
_SECONDS_TO_LOOK, _LETTERS_PER_SECOND = 1.6, 18


def story_frames(story: Sequence[Stop], formatter: CaptionFormatter, caption: str, notify: Notify) -> Iterator[Frame]:
    """A stop's caption, spotlight and rule are true only there, so moves show the scene's own caption."""
    here = [Threshold(formatter.axis.ticks[0])] * len(formatter.models)
    marks: tuple[Mark, ...] = ()
    for index, stop in enumerate(story):
        with blaming("story", index, "to"):
            arrival = frame_at(formatter, stop.to, 0, caption if stop.caption is None else stop.caption, notify)
        there = [reading.cut for reading in arrival.readings]
        count = stop.moving_frames(index == 0)
        for step in range(count):
            progress = (1 - math.cos(math.pi * (step + (index > 0)) / (count + (index > 0)))) / 2
            cuts = [_between(*ends, progress, formatter.axis) for ends in zip(here, there, strict=True)]
            yield replace(frame_of(formatter, cuts, _BEAT, caption), emphasis=Emphasis(marks=marks))
        if label := stop.label or stop.name:
            marks = (*marks, Mark(label, arrival.readings))
        hold = _SECONDS_TO_LOOK + len(arrival.caption) / _LETTERS_PER_SECOND if stop.hold is None else stop.hold
        emphasis = Emphasis(stop.spotlight, arrival.emphasis.rule, marks)
        yield replace(
            arrival, milliseconds=_BEAT * max(1, round(hold * FRAMES_PER_SECOND)), emphasis=emphasis, stop=label or ""
        )
        here = there


def _between(start: Threshold, end: Threshold, progress: float, axis: Axis) -> Threshold:
    first, last = (float(axis.position(float(cut.shown))) for cut in (start, end))
    value = float(axis.value(first + (last - first) * progress))
    shown = round_to(value, axis.exponent(value) - 1)
    low, high = sorted((start, end), key=lambda cut: cut.value)
    return low if shown <= low.shown else high if shown > high.shown else Threshold(shown)


def clips(frames: Sequence[Frame]) -> list[list[Frame]]:
    """A story cut after each stop. Each clip opens on the picture where the one before ended."""
    ends = [index for index, frame in enumerate(frames) if frame.stop is not None]
    later = [[replace(frames[a], milliseconds=_BEAT), *frames[a + 1 : b + 1]] for a, b in pairwise(ends)]
    return [list(frames[: ends[0] + 1]), *later]
