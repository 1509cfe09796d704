"""From stop to stop: a change of page, and then the threshold and the data easing to their places."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from prviz.core.axis import Axis
from prviz.core.frames import Emphasis, Frame, Move, StopMarker, eased
from prviz.core.metrics import given_away_by
from prviz.core.specs import NO_THRESHOLD
from prviz.core.thresholds import Threshold
from prviz.errors import blaming
from prviz.scene.model import Scene
from prviz.scene.motion import FRAMES_PER_SECOND, Stop
from prviz.text.captions import needs_threshold
from prviz.timeline.framing import Framer, Tracer, with_wakes
from prviz.timeline.states import Visit, between, opening_state, stops_of

_BEAT = 1000 // FRAMES_PER_SECOND
_SECONDS_TO_LOOK, _LETTERS_PER_SECOND = 1.6, 18


def story_frames(scene: Scene, framer: Framer) -> list[Frame]:
    teller = _Teller(scene, framer)
    frames: list[Frame] = []
    pages = map(scene.pages.index, scene.page_at_each_stop)
    for stop, visit, page in zip(scene.story, stops_of(scene, framer.dataset.models), pages, strict=True):
        frames += teller.go_to(stop, visit, page)
    return frames


class _Teller:
    """A stop's caption, spotlight and rule are true only there, so the way shows the scene's own caption."""

    def __init__(self, scene: Scene, framer: Framer) -> None:
        self._scene, self._framer, self._pages = scene, framer, scene.pages
        self._tracer = Tracer()
        self._here: Frame | None = None

    def go_to(self, stop: Stop, visit: Visit, page: int) -> Iterator[Frame]:
        with blaming(*visit.key):
            arrival = replace(self._framer.at_spec(visit.spec, visit.state), page=page)
        earlier, count = self._here, stop.moving_frames(is_first=self._here is None)
        is_recast = earlier is not None and len(earlier.models) != len(arrival.models)
        if is_recast or (earlier and not self._pages[earlier.page].has_a_curve):
            self._tracer = Tracer()  # a curve is traced from when it is first seen
        start = earlier or self._opening(arrival)
        hidden = given_away_by(frozenset(stop.hide))
        # The way to a question would give its answer away, and the answer waits for the next stop.
        on_the_way = Emphasis(
            markers=() if is_recast else start.emphasis.markers, hidden=hidden | start.emphasis.hidden
        )
        changes = start.data != arrival.data or (
            start.points and arrival.points and start.thresholds != arrival.thresholds
        )
        moving = 0
        if is_recast or (earlier and self._scene.builds_its_picture and not changes):
            moving = count
        elif earlier and earlier.page != page:
            moving = count // 2
        # After a move, the way opens on the picture that the move led to.
        bare = self._way(start, arrival, count - moving, opens_at_the_start=moving > 0 or earlier is None)
        way = [self._dressed(frame, replace(on_the_way, bound=frame.emphasis.bound), None) for frame in bare]
        self._here = self._at_rest(arrival, stop, on_the_way.markers, hidden)
        frames = [*way, self._here]
        if self._pages[page].moves_individuals:
            frames = with_wakes(frames, start if start.points and not moving else None)
        for step in range(1, moving + 1):
            assert earlier is not None
            move = Move(replace(earlier, milliseconds=0), replace(frames[0], milliseconds=0), step / (moving + 1))
            yield replace(earlier, milliseconds=_BEAT, stop=None, move=move)
        yield from frames

    def _opening(self, arrival: Frame) -> Frame:
        """If the first stop takes time, the threshold comes from the axis's end."""
        data, framer = opening_state(self._scene), self._framer
        if arrival.data.model is None:
            data = replace(data, model=None)
        if not arrival.points or not self._scene.has_scores:
            return framer.at_spec(arrival.spec or NO_THRESHOLD, data)
        return framer.at_thresholds([Threshold(framer.axis.low)] * len(framer.dataset.at(data)), data)

    def _way(self, start: Frame, end: Frame, count: int, opens_at_the_start: bool) -> Iterator[Frame]:
        framer, skipped = self._framer, 0 if opens_at_the_start else 1
        assert end.spec is not None
        for step in range(count):
            progress = eased((step + skipped) / (count + skipped))
            state = between(start.data, end.data, progress, framer.dataset.models, count)
            if not start.points or not end.points or (end.spec == start.spec and end.data != start.data):
                frame = framer.at_spec(end.spec, state, nearest=True)
            else:
                ends = zip(start.thresholds, end.thresholds, strict=True)
                frame = framer.at_thresholds([_between(a, b, progress, framer.axis) for a, b in ends], state)
            yield replace(frame, milliseconds=_BEAT, page=end.page)

    def _dressed(self, frame: Frame, emphasis: Emphasis, caption: str | None) -> Frame:
        # The scene's own caption waits for a threshold if it speaks of one.
        if caption is None and (frame.points or not needs_threshold(self._scene.caption or "")):
            caption = self._scene.caption
        return self._framer.captioned(self._tracer.traced(replace(frame, emphasis=emphasis)), caption)

    def _at_rest(self, arrival: Frame, stop: Stop, markers: tuple[StopMarker, ...], hidden: frozenset[str]) -> Frame:
        label = stop.label or stop.name or ""
        if template := self._scene.live(stop.label, len(self._framer.dataset.models)):
            label = self._framer.filled(template, replace(arrival, emphasis=Emphasis(hidden=hidden)))
        if label and arrival.points:
            markers = (*markers, StopMarker(label, arrival.points))
        frame = self._dressed(arrival, Emphasis(stop.spotlight, arrival.emphasis.bound, markers, hidden), stop.caption)
        hold = _SECONDS_TO_LOOK + len(frame.caption) / _LETTERS_PER_SECOND
        beats = round(FRAMES_PER_SECOND * (hold if stop.hold is None else stop.hold))
        return replace(frame, milliseconds=_BEAT * max(1, beats), stop=label.partition("\n")[0])


def _between(start: Threshold, end: Threshold, progress: float, axis: Axis) -> Threshold:
    if progress == 0:
        return start
    first, last = (float(axis.position(float(threshold.shown))) for threshold in (start, end))
    shown = axis.rounded(first + (last - first) * progress, finer=axis.kind == "linear")
    low, high = sorted((start, end), key=lambda threshold: threshold.value)
    if shown <= low.shown:
        return low
    return high if shown > high.shown else Threshold(shown)


def clips(frames: Sequence[Frame]) -> list[list[Frame]]:
    """A story cut after each stop. Each clip opens on the picture where the one before ended."""
    ends = [index for index, frame in enumerate(frames) if frame.stop is not None]
    later = [[replace(frames[a], milliseconds=_BEAT), *frames[a + 1 : b + 1]] for a, b in pairwise(ends)]
    return [list(frames[: ends[0] + 1]), *later]
