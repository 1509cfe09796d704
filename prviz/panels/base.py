"""What a panel must do."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from prviz.core.frames import Frame
from prviz.marks import Mark
from prviz.marks.geometry import Box
from prviz.marks.page import PlotArea
from prviz.marks.typesetting import Typesetter, shapes
from prviz.panels.context import PanelContext
from prviz.style.scale import LEADING, LINE, Gap, Size

_MOST_TITLE_LINES = 3


@dataclass(frozen=True)
class SizeHint:
    """A shape that suits a panel: the least it can be drawn in, and what it would like."""

    least_width: float
    least_height: float
    width: float
    height: float
    drawback: float = 0
    """How much worse it reads than the panel's best shape, on the scale of `misfit`."""

    def fit(self, box: Box) -> float:
        """Under 1 when `box` is too small."""
        return min(box.width / self.least_width, box.height / self.least_height)

    def misfit(self, box: Box) -> float:
        """0 for a box of the wished-for proportions."""
        distortion = math.log(max(box.width, 1) / self.width * self.height / max(box.height, 1))
        return self.drawback + distortion**2 + 30 * max(0, 1 - self.fit(box))


class Panel:
    """Works out its layout once, in `lay_out`. The marks that it then gives depend on the frame alone."""

    heading: ClassVar[str | None] = None
    """The term that titles it by default."""
    on_score_axis: ClassVar[bool] = False
    """Such panels are stacked and share their margins, so that their thresholds line up."""
    shows_threshold: ClassVar[bool] = False
    needs_threshold: ClassVar[bool] = True
    """Whether the reader must be told the threshold. If no panel shows it, the header does."""

    def __init__(self, name: str, context: PanelContext, settings: Any, typesetter: Typesetter) -> None:
        self.name, self.context, self.settings, self.type = name, context, settings, typesetter
        self.language = context.language
        self.gutter = 0.0
        """The room left of a score axis, which the page sets before the layout."""
        self.plots: list[PlotArea] = []
        self.extent: Box | None = None
        """Set if it leaves much of its box empty, so that its heading stays with it."""
        own = settings.title
        self.title: str = own if own is not None else self.language.word(self.heading) if self.heading else ""

    @classmethod
    def check(cls, context: PanelContext, settings: Any) -> None:
        """Raise `PrvizError` if this data cannot be shown."""

    def size_hints(self) -> Sequence[SizeHint]:
        """The shapes that it can take under its heading, widest first."""
        raise NotImplementedError

    def lay_out(self, box: Box) -> None:
        raise NotImplementedError

    def marks(self, frame: Frame) -> list[Mark]:
        raise NotImplementedError

    def titled(self, frame: Frame) -> str:
        """The title, with any value that belongs in it."""
        return self.title

    def note(self, frame: Frame) -> str:
        """Said beside or under the title."""
        return ""

    def legend(self) -> str:
        """What the subtitle must say for the panel to be read rightly."""
        return ""

    def notices(self) -> list[str]:
        return []

    def least_gutter(self) -> float:
        return 0

    def is_wide(self, box: Box) -> bool:
        hints = self.size_hints()
        return min(hints, key=lambda hint: hint.misfit(box)) is hints[0]


class Headed:
    """A panel under its title and note."""

    def __init__(self, panel: Panel) -> None:
        self.panel, self._type = panel, panel.type
        frames = panel.context.frames
        dearest = max(frames, key=lambda frame: max((abs(point.cost or 0) for point in frame.points), default=0))
        self._titles, self._notes = (
            shapes(map(says, (*panel.context.samples, dearest))) for says in (panel.titled, panel.note)
        )

    def _rows(self, width: float) -> tuple[float, float]:
        """The heights of the title, and of a note that does not fit beside it."""
        title = self._titles
        lines = min(_MOST_TITLE_LINES, self._type.depth(title, width, Size.HEADING, True))
        beside = lines and self._type.width(title, Size.HEADING, True) + Gap.L + self._type.width(self._notes) <= width
        return lines * Size.HEADING * LEADING, 0 if beside else self._type.depth(self._notes, width - Gap.S) * LINE

    def height(self, width: float) -> float:
        height = sum(self._rows(width))
        return height and height + Gap.XS

    def size_hints(self) -> list[SizeHint]:
        return [
            replace(
                hint,
                least_height=hint.least_height + self.height(hint.least_width),
                height=hint.height + self.height(hint.width),
            )
            for hint in self.panel.size_hints()
        ]

    def lay_out(self, box: Box, height: float) -> None:
        """`height` is the room for the heading, which may be more than it needs."""
        title_height, note_height = self._rows(box.width)
        self.panel.lay_out(box.inset(top=height))
        if (used := self.panel.extent) and box.width - used.width > 3 * Gap.L:
            narrower = box.span(used.left, used.width)
            box = narrower if self._rows(narrower.width) == (title_height, note_height) else box
        row, self._beside = box.strip(box.top, title_height), not note_height
        self._title_box = row
        self._note_box = row.moved(0, 1) if self._beside else box.strip(row.bottom, note_height)

    def marks(self, frame: Frame) -> list[Mark]:
        name, paragraph = self.panel.name, self._type.paragraph
        title, note = self.panel.titled(frame), self.panel.note(frame)
        return [
            *paragraph(f"{name}.title", self._title_box, title, Size.HEADING, bold=True),
            *paragraph(f"{name}.note", self._note_box, note, Size.SMALL, "muted", "right" if self._beside else "left"),
            *self.panel.marks(frame),
        ]
