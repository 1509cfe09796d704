"""What a panel is given."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.labels import Label
from prviz.boxes.node import NO_LENGTH, Leaf, Node, Span
from prviz.boxes.text import Says, Words
from prviz.boxes.wrappers import Guide, Paint, Plate
from prviz.core.axis import Axis
from prviz.core.bidi import isolated
from prviz.core.counted import Family
from prviz.core.families import are_groups, family_of, sizes_differ
from prviz.core.metrics import Metric
from prviz.core.outcomes import class_of
from prviz.core.scores import Scores
from prviz.marks import Mark
from prviz.marks.geometry import Box
from prviz.marks.typesetting import Style
from prviz.style.look import Ink, Look, Series
from prviz.style.scale import Size
from prviz.text.language import Language
from prviz.views.extremes import Extremes
from prviz.views.view import Stage, View

__all__ = ["MOST_STRETCH", "PanelContext", "Stage", "View"]
MOST_STRETCH = 1.3
"""The most that one side of a curve's plot may exceed the other by."""
_SIZES = (Size.COUNT, Size.LARGE, Size.BODY, Size.SMALL)


@dataclass(frozen=True)
class PanelContext:
    name: str
    stage: Stage
    extremes: Extremes
    metrics: Sequence[Metric]
    is_brief: bool
    """Short of room, a page keeps its size of type, and drops formulas, abbreviations and needless titles."""
    style: Style
    """The smallest, from which others are made with `but`."""
    gutter: Guide
    """What stands left of a score axis joins it, so that the axes line up."""
    curve_sides: tuple[Span, Span]
    """The width and the height of a curve's plot."""
    curve_stretch: float
    is_alone: bool
    """Whether it has the page to itself."""
    page_shows: Collection[str]
    """What the page's panels declare that they show, but for its curves."""
    inks: Callable[[View], Ink] | None = None
    """For texts whose colours change from view to view."""

    def within(self, part: str, inks: Callable[[View], Ink] | None = None) -> "PanelContext":
        """For a part of the panel, whose marks are named after it and share its ink."""
        return replace(self, name=self._name_of(part), inks=inks or self.inks)

    def in_cell(self, cell: str) -> "PanelContext":
        return self.within(cell, lambda view: view.cell_ink(cell))

    def _name_of(self, part: str) -> str:
        """The page's own context has no name."""
        return f"{self.name}.{part}" if self.name else part

    def ink(self, view: View) -> Ink:
        return self.inks(view) if self.inks else self.style.ink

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
        return Words(self._name_of(part), says, style or self.style, room, lines, widest, ink or self.inks)

    def plate(self, part: str, content: Node) -> Node:
        """On the ground of its ink."""
        return Plate(content, self._name_of(part), lambda view: Paint(self.ink(view).ground))

    def shape(
        self, draw: Callable[[Box, View], Iterable[Mark]], across: Span = NO_LENGTH, down: Span = NO_LENGTH
    ) -> Node:
        """Room for marks that depend on their place and on the view."""
        return Leaf(across, down, lambda box: [partial(draw, box)])

    def in_sizes(self, build: Callable[[Style], Node], least: float = Size.SMALL) -> Node:
        """In the largest type that its room holds."""
        *roomier, smallest = (build(self.style.but(size=size)) for size in _SIZES if size >= least)
        return FirstThatFits([smallest], roomier)

    def label(self, part: str, says: Says, series: Series) -> Label:
        """The entry of a line in a legend."""
        style = self.style.but(colour=series.colour, bold=True)
        return Label(self._name_of(part), says, style, dashes=series.dashes, listed=True)

    @property
    def quiet(self) -> Style:
        return self.style.but(colour="muted")

    @property
    def look(self) -> Look:
        return self.extremes.views[0].look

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
    def classes(self) -> tuple[bool, bool]:
        """Whether each lane, from the top, holds the positives: the order of the matrix."""
        positives_first = class_of(self.stage.quadrants[0][0]) == "positive"
        return positives_first, not positives_first

    @property
    def family(self) -> Family | None:
        return family_of(self.models)

    @property
    def has_groups(self) -> bool:
        return are_groups(self.models)

    @property
    def sizes_differ(self) -> bool:
        return sizes_differ(self.models)

    def model_colour(self, index: int) -> str:
        return self.look.series[index].colour

    def model_name(self, index: int) -> str:
        """A bare number, as of a fold, would read as a value."""
        name, family = self.models[index].name, self.models[index].family
        if not name.isdecimal() or len(name) > 3:
            return isolated(name)
        if family and family.kind == "classes":
            return self.language.say("numbered_class", name=name)
        return f"{isolated(family.column)} {name}" if family and family.column else f"#{name}"
