"""What a panel is given."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from prviz.boxes.text import Says, Words
from prviz.boxes.wrappers import Guide
from prviz.core.axis import Axis
from prviz.core.metrics import Metric
from prviz.core.scores import Scores
from prviz.marks.typesetting import Ink, Style
from prviz.panels.extremes import Extremes
from prviz.panels.view import Stage, View
from prviz.style.theme import MOST_COLOURED_MODELS
from prviz.text.language import Language

__all__ = ["A_HANDFUL", "Detail", "PanelContext", "Stage", "View"]
A_HANDFUL = 4


class Detail(IntEnum):
    """A page asks for plainer forms when room is short, and so keeps the size of its type."""

    BARE = 0
    """Also without abbreviations, or titles that the rest makes clear."""
    PLAIN = 1
    """Without glosses and formulas."""
    FULL = 2


@dataclass(frozen=True)
class PanelContext:
    name: str
    stage: Stage
    extremes: Extremes
    metrics: Sequence[Metric]
    detail: Detail
    style: Style
    """The smallest, from which others are made with `but`."""
    gutter: Guide
    """What stands left of a score axis joins it, so that the axes line up."""

    def text(
        self,
        part: str,
        says: Says,
        style: Style | None = None,
        *,
        lines: int = 1,
        widest: float = math.inf,
        ink: Callable[[View], Ink] | None = None,
        room: Sequence[str] = (),
    ) -> Words:
        """With room for all that it will say."""
        if not isinstance(says, str):
            room = [*room, *map(says, self.extremes.views)]
        return Words(f"{self.name}.{part}", says, style or self.style, room, lines=lines, widest=widest, ink=ink)

    @property
    def axis(self) -> Axis:
        return self.stage.describer.formatter.axis

    @property
    def language(self) -> Language:
        return self.stage.language

    @property
    def models(self) -> tuple[Scores, ...]:
        return self.extremes.models

    @property
    def crowded(self) -> bool:
        """Whether there are too many models for each to have its own lanes and plots."""
        return len(self.models) > A_HANDFUL

    @property
    def classes(self) -> tuple[bool, bool]:
        """Whether each lane, from the top, holds the positives: the order of the matrix."""
        positives_first = self.stage.quadrants[0][0] in ("tp", "fn")
        return positives_first, not positives_first

    def model_colour(self, index: int) -> str:
        return f"model.{index}" if len(self.models) <= MOST_COLOURED_MODELS else "muted"

    def model_name(self, index: int) -> str:
        """A bare number, as of a fold, would read as a value."""
        name = self.models[index].name
        return f"#{name}" if name.isdecimal() and len(name) < 4 else name

    def resolution(self, width: float) -> float:
        """How many pixels a line is thinned for. To glide from page to page, it needs the same points on both."""
        return 500 if self.stage.has_several_pages else width
