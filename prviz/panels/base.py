"""What a panel is given, and what it must do."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from prviz.core.axis import Axis
from prviz.core.frames import Emphasis, Frame, OperatingPoint
from prviz.core.rules import Prices
from prviz.core.scores import Scores
from prviz.drawing.geometry import Box
from prviz.drawing.plot import Scale, y_scale_width
from prviz.options import Options
from prviz.text.language import Language

if TYPE_CHECKING:
    from prviz.drawing.sheet import Sheet


@dataclass(frozen=True)
class PanelContext:
    """All that stays the same while a figure plays."""

    models: tuple[Scores, ...]
    axis: Axis
    language: Language
    words: Mapping[str, str]
    prices: Prices | None
    frames: Sequence[Frame]
    """Every frame to come, so that room is made for the widest."""
    travel: int
    """1 if curves are traced as the threshold rises, -1 as it falls, 0 if they are shown whole."""
    has_bar: bool
    """Whether a panel shows the threshold as a bar, with the flagged rows on its right."""

    def readings(self, model: int | None = None) -> Iterable[OperatingPoint]:
        for frame in self.frames:
            yield from frame.readings if model is None else frame.readings[model : model + 1]

    def threshold(self, reading: OperatingPoint) -> str:
        return self.language.threshold(reading.cut, self.axis)

    def position(self, reading: OperatingPoint) -> float:
        return float(self.axis.position(float(reading.cut.shown)))

    @cached_property
    def count_texts(self) -> set[str]:
        """Every count that a cell will show."""
        counts = {count for reading in self.readings() for count in vars(reading.counts).values()}
        return {self.language.count(count) for count in counts}

    def precision_text(self, reading: OperatingPoint) -> str:
        counts = reading.counts
        return self.language.percent(counts.shown_precision) + ("*" if counts.precision is None else "")

    def score_scale(self, title: str) -> Scale:
        axis, language = self.axis, self.language
        ticks = [language.score(tick, axis) for tick in axis.ticks]
        if axis.log:
            return Scale(ticks, title and language.say("log_scale", label=title))
        middle = language.score((axis.ticks[0] + axis.ticks[-1]) / 2, axis)
        return Scale(ticks, title, fewer=[ticks[0], middle, ticks[-1]])

    def share_scale(self, intervals: int, title: str = "", colour: str | None = None) -> Scale:
        ticks = [self.language.percent(index / intervals) for index in range(intervals + 1)]
        return Scale(ticks, title, colour, fewer=[ticks[0], self.language.percent(0.5), ticks[-1]])


@dataclass(frozen=True)
class SizeHint:
    """A shape that suits a panel: the least it can be drawn in, and what it would like."""

    least_width: float
    least_height: float
    width: float
    height: float

    def fit(self, box: Box) -> float:
        """Under 1 when `box` is too small."""
        return min(box.width / self.least_width, box.height / self.least_height)

    def misfit(self, box: Box) -> float:
        """0 for a box of the wished-for proportions."""
        distortion = math.log(max(box.width, 1) / self.width * self.height / max(box.height, 1))
        return distortion**2 + 30 * max(0, 1 - self.fit(box))


class NoSettings(Options):
    pass


class Panel:
    """Draws what is fixed once. What it shows next depends on the frame alone, never on the frame before."""

    summary: ClassVar[str]
    Settings: ClassVar[type[Options]] = NoSettings
    needs: ClassVar[tuple[str, ...]] = ("data",)
    """The keys that the scene must have."""
    compares_models: ClassVar[bool] = True
    shows_threshold: ClassVar[bool] = False
    needs_threshold: ClassVar[bool] = True
    """Whether the reader must be told the threshold. If no panel shows it, the header does."""

    def __init__(self, sheet: "Sheet", box: Box, stage: PanelContext, settings: Any) -> None:
        self.sheet, self.stage, self.settings = sheet, stage, settings
        self.theme, self.language = sheet.theme, stage.language
        self.draw(box)

    @classmethod
    def rooms(cls, stage: PanelContext) -> Sequence[SizeHint]:
        """The shapes it can take, widest first."""
        raise NotImplementedError

    @classmethod
    def check(cls, stage: PanelContext) -> None:
        """Raise `PrvizError` if this data cannot be shown."""

    @classmethod
    def legend(cls, stage: PanelContext) -> str:
        """What the subtitle must say for the panel to be read rightly."""
        return ""

    def is_wide(self, box: Box) -> bool:
        rooms = self.rooms(self.stage)
        return min(rooms, key=lambda room: room.misfit(box)) is rooms[0]

    def curve_gutter(self) -> float:
        """The room left of the precision-recall curve, so that a plot under it lines up."""
        return y_scale_width(self.sheet, [self.language.percent(1)], titled=True)

    def draw(self, box: Box) -> None:
        raise NotImplementedError

    def emphasise(self, emphasis: Emphasis) -> None:
        """May change any artist. Called only when the emphasis changes."""

    def update(self, frame: Frame) -> None:
        """May change moving artists only."""
