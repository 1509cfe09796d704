"""The states that the data goes through."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from prviz.core.axis import round_to, stretched
from prviz.core.dataset import DataState, index_of
from prviz.core.scores import Scores
from prviz.core.specs import NO_THRESHOLD, THE_DECISION, ThresholdSpec
from prviz.errors import KeyPath, blaming
from prviz.scene.model import Scene
from prviz.scene.motion import EVERY_MODEL

_EVENNESS = 3
"""A prevalence is rounded this much more finely than it moves, so that its pace does not stutter."""


class Visit(NamedTuple):
    """A threshold or a rule, the key that names it, and the data as it stands there."""

    key: KeyPath
    spec: ThresholdSpec
    state: DataState


def stops_of(scene: Scene, models: Sequence[Scores]) -> Iterator[Visit]:
    state, spec = opening_state(scene), NO_THRESHOLD
    for index, (stop, page) in enumerate(zip(scene.story, scene.page_at_each_stop, strict=False)):
        if page.has_threshold and not scene.has_scores:
            spec = THE_DECISION
        if stop.prevalence is not None:
            state = replace(state, prevalence=stop.prevalence)
        if stop.separation is not None:
            state = replace(state, separation=stop.separation)
        if stop.model is not None:
            with blaming("story", index, "model"):
                state = replace(state, model=None if stop.model == EVERY_MODEL else index_of(stop.model, models))
        spec = stop.to.after(spec, [model.name for model in models]) if stop.to else spec
        yield Visit(("story", index, "to") if stop.to else ("story", index), spec, state)


def opening_state(scene: Scene) -> DataState:
    """Models that start with different separations keep them until a stop gives one to all."""
    own = {getattr(source, "separation", None) for source in scene.data}
    separation = own.pop() if scene.moves("separation") and len(own) == 1 else None
    return DataState(separation=separation, model=0 if scene.moves("model") else None)


def swept_states(scene: Scene, models: Sequence[Scores], steps: int) -> list[DataState]:
    if scene.sweep.over == "models":
        return [DataState(model=index) for index in range(len(models))]
    first, last = (DataState(**{scene.sweep.over: end}) for end in scene.sweep.ends)  # type: ignore[arg-type]
    return [between(first, last, index / steps, models, steps) for index in range(steps + 1)]


def named_states(scene: Scene, models: Sequence[Scores]) -> list[DataState]:
    """Those between which the data moves."""
    if scene.sweep.over != "threshold":
        return swept_states(scene, models, 1)
    return [state for _, _, state in stops_of(scene, models)] or [DataState()]


def between(start: DataState, end: DataState, progress: float, models: Sequence[Scores], steps: int) -> DataState:
    """Values are rounded as the figure shows them, finely enough for each of the steps to differ."""
    if progress in (0, 1):
        return end if progress else start
    state = end
    if end.prevalence is not None and end.prevalence != start.prevalence:
        ends = start.prevalence or models[start.model or 0].prevalence, end.prevalence
        first, last = stretched("logit", np.array(ends))
        share = float(1 / (1 + np.exp(-first - (last - first) * progress)))
        step = min(abs(last - first) / steps, 1) * share * (1 - share)
        state = replace(state, prevalence=_rounded(share, step / _EVENNESS, ends))
    if start.separation is not None and end.separation is not None:
        distance, ends = end.separation - start.separation, (start.separation, end.separation)
        state = replace(state, separation=_rounded(start.separation + distance * progress, distance / steps, ends))
    if start.model is not None and end.model is not None:
        state = replace(state, model=round(start.model + (end.model - start.model) * progress))
    return state


def _rounded(value: float, step: float, ends: tuple[float, float]) -> float:
    return min(max(float(round_to(value, min(-2, Decimal(abs(step)).adjusted()))), min(ends)), max(ends))
