"""Pages, and the canvas that holds a figure's pages: all that a back end is given."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Literal, NamedTuple

from prviz.core.frames import Frame, Move
from prviz.core.shows import Shows
from prviz.marks import Mark
from prviz.marks.geometry import XY, Box
from prviz.marks.moves import Track, marks_at, tracks_between
from prviz.views.view import View


class DataScale(NamedTuple):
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


class Way(Enum):
    ACROSS = "x"
    DOWN = "y"
    ALONG_A_CURVE = "curve"


@dataclass(frozen=True)
class Handle:
    """Where the reader can press and drag to move the threshold."""

    panel: str
    way: Way
    box: Box
    places: Callable[[View], Sequence[XY]]
    """On a view, where each model's knob is."""
    is_main: bool = False
    """Its knob always shows. Those of other bars then show only when they are reached for."""


@dataclass(frozen=True)
class Outcome:
    cell: str
    model: int | None = None
    """`None` stands for every model that is shown."""


@dataclass(frozen=True)
class CellHandle:
    """Pointing at it lights its outcome's individuals."""

    outcome: Outcome
    box: Box
    count: str
    """The name of the mark that gives its count."""


@dataclass(frozen=True)
class Members:
    """The names of the marks that show an outcome's individuals."""

    outcome: Outcome
    names: Sequence[str]


@dataclass(frozen=True)
class Shortened:
    text: str


@dataclass(frozen=True)
class Remark:
    """For the author, about what could not be drawn as they asked."""

    text: str


Painter = Callable[[View], Iterable[Mark]]
"""Gives marks for a view."""
Part = Mark | Painter | PlotArea | Handle | CellHandle | Members | Shortened | Shows | Remark


@dataclass(frozen=True)
class Page:
    parts: Sequence[Part]
    view_of: Callable[[Frame], View]

    def marks(self, frame: Frame) -> list[Mark]:
        """They depend on the frame alone, so frames can be drawn in any order."""
        view = self.view_of(frame)
        marks: list[Mark] = []
        for part in self.parts:
            if isinstance(part, tuple):
                marks.append(part)
            elif callable(part):
                marks += part(view)
        return marks

    def all(self, kind: type[Any]) -> list[Any]:
        return [part for part in self.parts if isinstance(part, kind)]


@dataclass(frozen=True)
class Canvas:
    width: float
    height: float
    """In design pixels. A picture of any size shows the whole canvas, so its scale is its width over this one's."""
    pages: Sequence[Page]
    has_captions: bool = True
    _tracks: dict[tuple[Frame, Frame], list[Track]] = field(default_factory=dict, init=False, compare=False)

    def marks(self, frame: Frame) -> list[Mark]:
        if frame.move:
            return marks_at(self.tracks(frame.move), frame.move.progress)
        return self.pages[frame.page].marks(frame)

    def tracks(self, move: Move) -> list[Track]:
        """Those of the latest move are kept."""
        if (ends := (move.start, move.end)) not in self._tracks:
            self._tracks.clear()
            self._tracks[ends] = tracks_between(self.marks(move.start), self.marks(move.end))
        return self._tracks[ends]

    def plots(self, frame: Frame) -> list[PlotArea]:
        return self.pages[frame.page].all(PlotArea)
