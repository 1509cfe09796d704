"""From a scene's motion to its frames."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from prviz.core.axis import Axis, round_ticks
from prviz.core.axis_choice import axis_for
from prviz.core.dataset import Dataset, DataState
from prviz.core.frames import Frame
from prviz.core.rules import threshold_for
from prviz.core.scores import Scores
from prviz.core.specs import NO_THRESHOLD
from prviz.errors import PrvizError, blaming
from prviz.scene.model import Scene
from prviz.timeline.data_sweep import data_sweep_frames
from prviz.timeline.framing import Framer, with_traces, with_wakes
from prviz.timeline.states import named_states
from prviz.timeline.story import story_frames
from prviz.timeline.sweep import sweep_frames

_STILL_MILLISECONDS = 2000
_NEAR = 0.5
"""How far beyond its end, as a share of its length, the axis grows to show where a rule lands."""


@dataclass(frozen=True)
class Timeline:
    frames: tuple[Frame, ...]
    still: Frame
    """What stands for the whole in a format that cannot move."""


def timeline_for(scene: Scene, framer: Framer) -> Timeline:
    framer = replace(framer, notify=cache(framer.notify))  # each frame would repeat a notice
    if scene.is_still:
        frame = framer.still(scene.still_point or NO_THRESHOLD, DataState(), scene.caption)
        frame = replace(frame, milliseconds=_STILL_MILLISECONDS)
        return Timeline((frame,), frame)
    if scene.story:
        frames = story_frames(scene, framer)
        return Timeline(tuple(frames), frames[-1])
    with blaming("sweep"):
        if scene.sweep.over != "threshold":
            frames = data_sweep_frames(scene, framer)
            return Timeline(tuple(frames), frames[-1 if scene.sweep.over == "models" else (len(frames) - 1) // 2])
        frames = sweep_frames(scene.sweep, framer, DataState())
        frames = with_traces([framer.captioned(frame, scene.caption) for frame in frames])
    still = frames[(len(frames) - 1) // 2]
    return Timeline(tuple(with_wakes(frames, flight=4) if scene.pages[0].moves_individuals else frames), still)


def axis_of(scene: Scene, dataset: Dataset) -> Axis:
    """One axis for the whole animation, which reaches the thresholds that the scene names."""
    if not dataset.models:
        low, *_, high = round_ticks(0, 1)
        return Axis("linear", low, high, percent=True)
    if key := scene.moves("prevalence"):
        with blaming(*key):
            for model in dataset.models:
                model.with_prevalence(0.5)
    separations = dict.fromkeys(state.separation for state in named_states(scene, dataset.models))
    models = [model for separation in separations for model in dataset.at(DataState(separation=separation))]
    visited = [spec.value for spec in scene.points().values() if spec.kind == "threshold"]
    if scene.story:
        # A story may go to the very ends of the scores, which would take the axis's room.
        visited = [value for value in visited if not _is_at_an_end(value, models)]
    if scene.sweep.over == "threshold":
        visited += [end for end in (scene.sweep.start, scene.sweep.to) if end is not None]
    scale, ends = None if scene.axis.scale == "auto" else scene.axis.scale, (scene.axis.start, scene.axis.to)
    axis = axis_for(models, visited, scale, ends)
    if any(axis.cut) and (beyond := [value for value in _chosen(scene, models) if not axis.low <= value <= axis.high]):
        wider = axis_for(models, visited + beyond, axis.kind, ends)
        start, end = wider.position(float(axis.low)), wider.position(float(axis.high))
        return wider if (end - start) * (1 + _NEAR) >= 1 else axis
    return axis


def _is_at_an_end(threshold: float, models: list[Scores]) -> bool:
    """Whether it flags nobody, the first score alone, or all that have one."""
    return all(model.counts(threshold).flagged in (0, *model.outline.flagged[[0, -1]]) for model in models)


def _chosen(scene: Scene, models: list[Scores]) -> Iterator[float]:
    for spec in set(scene.points().values()) - {NO_THRESHOLD}:
        for model in models:
            with suppress(PrvizError):  # the frames will report it, with its line
                yield threshold_for(spec, model, scene.prices)
