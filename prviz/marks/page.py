"""A scene laid out for one size: all that a back end is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from prviz.core.frames import Frame
from prviz.marks import Mark
from prviz.marks.geometry import Box


class Measure(Protocol):
    def __call__(self, text: str, bold: bool = False) -> float:
        """The width of one line, in ems. Every digit is as wide as every other."""


@dataclass(frozen=True)
class DataScale:
    """The data's values at the two ends of a side of a plot: left then right, or bottom then top."""

    low: float = 0
    high: float = 1
    kind: Literal["linear", "log", "logit"] = "linear"


@dataclass(frozen=True)
class PlotArea:
    panel: str
    box: Box
    x: DataScale
    y: DataScale
    handle: str
    """The name of the marks that stand at the current threshold: a `Line` across a score axis, or `Dots` on a curve."""


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    """In design pixels. A picture of any size shows the whole page, so its scale is its width over the page's."""
    plots: Sequence[PlotArea]
    marks: Callable[[Frame], list[Mark]]
    """Depends on the frame alone, so frames can be drawn in any order."""
