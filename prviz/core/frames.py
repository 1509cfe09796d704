"""One moment of an animation. A frame holds all that a panel needs, so frames can be drawn in any order."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from prviz.core.scores import Counts, Scores
from prviz.core.specs import ThresholdSpec
from prviz.core.thresholds import Threshold

MAX_FRAMES = 10_000
TICK = 20
"""Milliseconds. Every duration is a multiple: browsers slow down shorter GIF delays, and video needs a common beat."""
FEW_ROWS = 40
"""Up to this many rows are followed one by one."""


def has_few_rows(model: Scores) -> bool:
    return model.whole and model.size <= FEW_ROWS


def follows_each_row(models: Sequence[Scores]) -> bool:
    """Whether rows get large dots, and a sweep lingers as each one crosses."""
    return len(models) == 1 and has_few_rows(models[0])


@dataclass(frozen=True)
class OperatingPoint:
    """One model at one threshold."""

    cut: Threshold
    counts: Counts


@dataclass(frozen=True)
class Mark:
    """What a named stop leaves on the curve."""

    label: str
    readings: tuple[OperatingPoint, ...]


@dataclass(frozen=True)
class Emphasis:
    """The part of a frame that changes seldom, and so is drawn with the fixed art."""

    spotlight: str | None = None
    rule: ThresholdSpec | None = None
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Frame:
    readings: tuple[OperatingPoint, ...]
    """One for each model."""
    milliseconds: int
    caption: str = ""
    wording: str = ""
    """The same for frames whose captions differ only in their numbers, and so must not shift."""
    emphasis: Emphasis = field(default_factory=Emphasis)
    came_from: tuple[OperatingPoint, ...] | None = None
    """Set when rows have just crossed the threshold and are few enough to highlight."""
    stop: str | None = None
    """Set where a story rests: the stop's label, or "" if it has none."""
