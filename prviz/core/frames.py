"""One moment of an animation. A frame holds all that a panel needs, so frames can be drawn in any order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from prviz.core.dataset import Dataset, DataState
from prviz.core.scores import Counts, Scores
from prviz.core.specs import Bound, ThresholdSpec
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

    threshold: Threshold
    counts: Counts
    cost: float | None = None
    saving: float = 0
    """The cost of flagging nobody, less the cost."""
    rounded: Counts | None = None
    """Expected counts, as whole numbers."""
    bound: Bound | None = None
    met: bool = True
    """False if these counts miss the bound of the rule that chose the threshold."""
    reached: bool = True
    """False if the rule could not be met even where it chose, so that this is the nearest threshold."""
    validated: bool = False
    """Whether a rule chose the threshold on validation data."""

    @property
    def shown(self) -> Counts:
        return self.rounded or self.counts


@dataclass(frozen=True)
class StopMarker:
    """What a named stop leaves on the curve."""

    label: str
    points: tuple[OperatingPoint, ...]


@dataclass(frozen=True)
class Emphasis:
    """What a stop or a rule adds to the picture, or takes from it."""

    spotlight: str | None = None
    bound: Bound | None = None
    markers: tuple[StopMarker, ...] = ()
    hidden: frozenset[str] = frozenset()
    """The values that are shown as "?"."""
    cited: frozenset[str] = frozenset()
    """The values that the caption names, which a spotlight leaves lit."""


@dataclass(frozen=True)
class Move:
    """Part of the way from one picture to another."""

    start: "Frame"
    end: "Frame"
    progress: float


@dataclass(frozen=True)
class Frame:
    points: tuple[OperatingPoint, ...]
    """One for each model shown."""
    milliseconds: int
    dataset: Dataset = field(compare=False, repr=False)
    data: DataState = field(default_factory=DataState)
    spec: ThresholdSpec | None = field(default=None, compare=False)
    """The threshold or rule that gave the points, unless they are on the way between two."""
    caption: str = ""
    wording: str = ""
    """The same for frames whose captions differ only in their numbers, and so must not shift."""
    title: str | None = None
    subtitle: str | None = None
    """These two are set if they hold live values."""
    emphasis: Emphasis = field(default_factory=Emphasis)
    came_from: tuple[OperatingPoint, ...] | None = None
    """Set when rows have just crossed the threshold and are few enough to highlight."""
    traced: tuple[tuple[float, float], ...] = ()
    """For each model, the lowest and the highest threshold visited so far."""
    wake: tuple[tuple[float, float], ...] = ()
    """Where the threshold was, latest first, each with how far those that crossed it next have flown."""
    stop: str | None = None
    """Set where a story rests: the stop's label, or "" if it has none."""
    page: int = 0
    move: Move | None = None
    """If set, the frame shows this and not its page."""

    @property
    def models(self) -> tuple[Scores, ...]:
        """The scores that this frame was counted on."""
        return self.dataset.at(self.data)

    @property
    def thresholds(self) -> tuple[Threshold, ...]:
        return tuple(point.threshold for point in self.points)


def eased(share: float) -> float:
    """How far a move has come after this share of its time. It starts and ends gently."""
    return (1 - math.cos(math.pi * share)) / 2
