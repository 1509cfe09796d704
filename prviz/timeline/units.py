"""Refusing a threshold that was typed in another unit than the scores: 55% for 55, or 55 for 55%."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prviz.core.axis_choice import finite_ends
from prviz.core.scores import Scores
from prviz.core.specs import Percentage, ThresholdSpec
from prviz.data.advice import Advice, CommandAdvice
from prviz.errors import KeyPath, SettingError
from prviz.scene.model import Scene

_JUST_PAST_ONE = 1.1
"""Up to here, a threshold above every probability is a way to flag nobody."""
_ROUNDING = 1e-6


@dataclass(frozen=True)
class _WrongUnit:
    reason: str
    typed: str
    meant: Sequence[str]
    """The likeliest first."""


def check_units(scene: Scene, models: Sequence[Scores], specs: Sequence[ThresholdSpec] | None = None) -> None:
    """`specs` are asked for in place of the scene's own points."""
    if not models:
        return
    typed = _typed_in(scene) if specs is None else _asked_for(specs)
    for key, value, name in typed:
        concerned = [model for model in models if model.name == name] or models
        fault = _as_percentage(value, concerned) if isinstance(value, Percentage) else _as_number(value, concerned)
        if fault:
            raise SettingError(fault.reason + _commands(fault, scene.data[0].advice), key)


def _typed_in(scene: Scene) -> Iterator[tuple[KeyPath, float, object]]:
    """Each value with its key, and with what may be the name of the one model that it is for."""
    for key, spec in scene.points().items():
        yield key, spec.value, key[-1]
    ends = {("axis", "from"): scene.axis.start, ("axis", "to"): scene.axis.to}
    if scene.sweep.over == "threshold":
        ends |= {("sweep", "from"): scene.sweep.start, ("sweep", "to"): scene.sweep.to}
    for key, end in ends.items():
        if end is not None:
            yield key, end, None


def _asked_for(specs: Sequence[ThresholdSpec]) -> Iterator[tuple[KeyPath, float, object]]:
    for spec in specs:
        for name, own in spec.each or [(None, spec)]:
            yield (), own.value, name


def _as_number(value: float, models: Sequence[Scores]) -> _WrongUnit | None:
    lowest, highest = min(model.lowest for model in models), max(model.highest for model in models)
    if lowest < 0 or highest > 1 or not _JUST_PAST_ONE < value <= 100:
        return None
    typed = f"{value:.12g}"
    reason = f"{typed} is above every score: the scores run from {lowest:g} to {highest:g}."
    return _WrongUnit(f"{reason} Write {typed}% if that is meant.", typed, [f"{typed}%"])


def _as_percentage(value: float, models: Sequence[Scores]) -> _WrongUnit | None:
    """A percentage needs scores that are shares."""
    lowest, highest = finite_ends(models)
    if lowest >= -_ROUNDING and (highest <= 1 + _ROUNDING or not value):
        return None
    number, share = f"{value * 100:.12g}", f"{value:.12g}"
    reason = f"{number}% is {share}, but the scores are not shares: they run from {lowest:g} to {highest:g}."
    if lowest < 0 < value < 1 and value * 100 > highest:
        meant, unit = f"{math.log(value / (1 - value)):.6g}", f"for a probability of {number}% on logits"
    else:
        meant, unit = number, "in their unit"
    return _WrongUnit(f"{reason} Write {meant} {unit}, or {share} if that is meant.", f"{number}%", [meant, share])


def _commands(fault: _WrongUnit, advice: Advice) -> str:
    """The command as it was typed, once for each meaning, if the value came from --at."""
    if not isinstance(advice, CommandAdvice) or "--at" not in advice.options:
        return ""
    given = advice.options["--at"]
    points = [given] if isinstance(given, str) else given
    typed = re.compile(rf"(^[<>\s]*){re.escape(fault.typed)}$")
    if not any(map(typed.match, points)):
        return ""
    mended = [[typed.sub(rf"\g<1>{meant}", point) for point in points] for meant in fault.meant]
    return advice.offer([{"at": each} for each in mended])
