"""Refusing a threshold that was typed in another unit than the scores: 55% for 55, or 55 for 55%."""

from collections.abc import Iterator, Sequence

from prviz.core.scores import Scores
from prviz.core.specs import Percentage, ThresholdSpec
from prviz.errors import KeyPath, SettingError
from prviz.scene.model import Scene

_JUST_PAST_ONE = 1.1
"""Up to here, a threshold above every probability is a way to flag nobody."""


def check_units(scene: Scene, models: Sequence[Scores], specs: Sequence[ThresholdSpec] | None = None) -> None:
    """`specs` are asked for in place of the scene's own points."""
    if not models:
        return
    typed = _typed_in(scene) if specs is None else (((), own.value) for spec in specs for own in spec.parts)
    for key, value in typed:
        if fault := _fault(value, models):
            raise SettingError(fault, key)


def _typed_in(scene: Scene) -> Iterator[tuple[KeyPath, float]]:
    for key, spec in scene.points().items():
        yield key, spec.value
    ends = {("axis", "from"): scene.axis.start, ("axis", "to"): scene.axis.to}
    if scene.sweep.over == "threshold":
        ends |= {("sweep", "from"): scene.sweep.start, ("sweep", "to"): scene.sweep.to}
    for key, end in ends.items():
        if end is not None:
            yield key, end


def _fault(value: float, models: Sequence[Scores]) -> str | None:
    lowest = min(model.lowest for model in models)
    highest = max(model.highest for model in models)
    span = f"the scores run from {lowest:g} to {highest:g}"
    if not isinstance(value, Percentage):
        if lowest >= 0 and highest <= 1 and _JUST_PAST_ONE < value <= 100:
            return f"{value:.12g} is above every score: {span}. Write {value:.12g}% if that is meant."
        return None
    if not value or any(model.highest <= 1 for model in models):
        return None
    # Among margins around 0, a small number is a likely threshold however it is spelled.
    is_a_likely_margin = lowest < 0 and lowest <= value <= highest and not lowest <= value * 100 <= highest
    if is_a_likely_margin:
        return None
    number = f"{value * 100:.12g}"
    return f"{number}% is {value:.12g}, but {span}. Write {number} in their unit, or {value:.12g} if that is meant."
