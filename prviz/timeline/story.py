"""A threshold, and perhaps the data, easing from stop to stop."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from prviz.core.axis import Axis
from prviz.core.frames import Emphasis, Frame, StopMarker
from prviz.core.metrics import given_away_by
from prviz.core.thresholds import Threshold
from prviz.errors import blaming
from prviz.scene.model import Scene
from prviz.scene.motion import FRAMES_PER_SECOND
from prviz.timeline.framing import Framer
from prviz.timeline.states import between, opening_state, stops_of

_BEAT = 1000 // FRAMES_PER_SECOND
_SECONDS_TO_LOOK, _LETTERS_PER_SECOND = 1.6, 18


def story_frames(scene: Scene, framer: Framer) -> Iterator[Frame]:
    """A stop's caption, spotlight and rule are true only there, so moves show the scene's own caption."""
    caption, axis, models = scene.caption or "", framer.axis, framer.dataset.models
    opening = opening_state(scene)
    here = framer.at_thresholds([Threshold(axis.low)] * len(framer.dataset.at(opening)), opening)
    markers: tuple[StopMarker, ...] = ()
    earlier_spec = None
    for index, (stop, (key, spec, data)) in enumerate(zip(scene.story, stops_of(scene, models), strict=True)):
        with blaming(*key):
            arrival = framer.at_spec(spec, data)
        hidden = given_away_by(frozenset(stop.hide))
        # The way to a question would give its answer away, and the answer waits for the next stop.
        on_the_way = Emphasis(markers=markers, hidden=hidden | here.emphasis.hidden)
        count = stop.moving_frames(index == 0)
        for step in range(count):
            progress = (1 - math.cos(math.pi * (step + (index > 0)) / (count + (index > 0)))) / 2
            state = between(here.data, data, progress, models, count)
            if spec == earlier_spec and data != here.data:
                frame = framer.at_spec(spec, state, nearest=True)
            else:
                ends = zip(here.points, arrival.points, strict=True)
                frame = framer.at_thresholds(
                    [_between(a.threshold, b.threshold, progress, axis) for a, b in ends], state
                )
            emphasis = replace(on_the_way, bound=frame.emphasis.bound)
            yield framer.captioned(replace(frame, milliseconds=_BEAT, emphasis=emphasis), caption)
        if label := stop.label or stop.name:
            markers = (*markers, StopMarker(label, arrival.points))
        arrival = replace(
            arrival, emphasis=Emphasis(stop.spotlight, arrival.emphasis.bound, markers, hidden), stop=label or ""
        )
        arrival = framer.captioned(arrival, caption if stop.caption is None else stop.caption)
        hold = _SECONDS_TO_LOOK + len(arrival.caption) / _LETTERS_PER_SECOND if stop.hold is None else stop.hold
        yield replace(arrival, milliseconds=_BEAT * max(1, round(hold * FRAMES_PER_SECOND)))
        here, earlier_spec = arrival, spec


def _between(start: Threshold, end: Threshold, progress: float, axis: Axis) -> Threshold:
    first, last = (float(axis.position(float(threshold.shown))) for threshold in (start, end))
    shown = axis.rounded(first + (last - first) * progress, finer=axis.kind == "linear")
    low, high = sorted((start, end), key=lambda threshold: threshold.value)
    return low if shown <= low.shown else high if shown > high.shown else Threshold(shown)


def clips(frames: Sequence[Frame]) -> list[list[Frame]]:
    """A story cut after each stop. Each clip opens on the picture where the one before ended."""
    ends = [index for index, frame in enumerate(frames) if frame.stop is not None]
    later = [[replace(frames[a], milliseconds=_BEAT), *frames[a + 1 : b + 1]] for a, b in pairwise(ends)]
    return [list(frames[: ends[0] + 1]), *later]
