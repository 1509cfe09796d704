"""What a panel is given."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from prviz.boxes.node import Span
from prviz.boxes.text import Says, Words
from prviz.boxes.wrappers import Guide
from prviz.core.axis import Axis
from prviz.core.bidi import isolated
from prviz.core.counted import Family
from prviz.core.families import family_of, sizes_differ
from prviz.core.metrics import Metric
from prviz.core.outcomes import class_of
from prviz.core.scores import Scores
from prviz.marks.typesetting import Ink, Style
from prviz.panels.extremes import Extremes
from prviz.panels.parts.series import Series
from prviz.panels.view import A_HANDFUL, Stage, View
from prviz.style.theme import MOST_COLOURED_MODELS
from prviz.text.language import Language

__all__ = ["MOST_STRETCH", "Detail", "PanelContext", "Stage", "View"]
MOST_STRETCH = 1.3
"""The most that one side of a curve's plot may exceed the other by."""
_MOST_NAMED_CLASSES = 12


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
    curve_sides: tuple[Span, Span]
    """The width and the height of a curve's plot."""
    is_alone: bool
    """Whether it has the page to itself."""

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

    def at_most(self, detail: Detail) -> "PanelContext":
        return replace(self, detail=min(self.detail, detail))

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
        positives_first = class_of(self.stage.quadrants[0][0]) == "positive"
        return positives_first, not positives_first

    @property
    def family(self) -> Family | None:
        return family_of(self.models)

    @property
    def has_groups(self) -> bool:
        return all(model.family and model.family.kind == "groups" for model in self.models)

    @property
    def sizes_differ(self) -> bool:
        return sizes_differ(self.models)

    @property
    def names_each_curve(self) -> bool:
        """A crowd of folds is read as a whole, but each class matters by itself."""
        are_classes = self.family is not None and not self.has_groups
        return len(self.models) <= (_MOST_NAMED_CLASSES if are_classes else MOST_COLOURED_MODELS)

    def series(self, index: int) -> Series:
        if not self.names_each_curve:
            return Series("muted")
        return Series.of(index, without_colour=self.stage.is_for_print and len(self.models) > 1)

    def model_colour(self, index: int) -> str:
        return self.series(index).colour

    def model_name(self, index: int) -> str:
        """A bare number, as of a fold, would read as a value."""
        name, family = self.models[index].name, self.models[index].family
        if not name.isdecimal() or len(name) > 3:
            return isolated(name)
        if family and family.kind == "classes":
            return self.language.say("numbered_class", name=name)
        return f"{isolated(family.column)} {name}" if family and family.column else f"#{name}"

    def resolution(self, width: float) -> float:
        """How many pixels a line is thinned for. To glide from page to page, it needs the same points on both."""
        return 500 if self.stage.builds_its_picture else width
