"""Every individual in a grid: by true class, and by outcome once there is a threshold."""

from collections.abc import Iterator
from functools import partial

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.flow import Flow
from prviz.boxes.grid import column, row
from prviz.boxes.node import NOTHING, Leaf, Node, Span
from prviz.boxes.wrappers import AtLeast, Limited
from prviz.core.metrics import METRICS
from prviz.core.outcomes import class_of
from prviz.core.scores import CELLS
from prviz.marks import Mark, Points
from prviz.marks.geometry import Box
from prviz.marks.page import Members, Outcome, Part
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import PanelKind, PanelSettings, Shape, Titled
from prviz.panels.parts.cards import card
from prviz.panels.parts.dots import individuals
from prviz.panels.parts.waffle import LARGEST_ICON, MOST_ICONS, ROOM_BESIDE, Waffle, rate_caveat
from prviz.style.look import Ink
from prviz.style.scale import Gap

_GRID_WIDTH, _GRID_HEIGHT = Span(200, 380), Span(130, 240)
_MOST_IN_A_SQUARE = 150


class IconsSettings(PanelSettings):
    @property
    def shows_icons(self) -> bool:
        return True


def icons(context: PanelContext, settings: IconsSettings) -> Titled:
    grid = Leaf(_GRID_WIDTH, _GRID_HEIGHT, partial(_grid, context))
    dots = context.models[0].size / context.stage.sample.rate
    aspect = 1.1 if dots <= _MOST_IN_A_SQUARE else 1.7

    def beside(style: Style) -> Node:
        key = column(*_key(context, style), gap=style.size / 2)
        return row(Limited(grid, widest=aspect), key, gap=Gap.L, growth=[1, 0])

    def under(style: Style) -> Node:
        return column(grid, Flow(_key(context, style), Gap.M, fills=True), gap=Gap.S, growth=[1, 0])

    wide = AtLeast(Limited(context.in_sizes(beside), widest=aspect + 0.7), ROOM_BESIDE)
    narrow = context.in_sizes(under)
    return Titled(
        FirstThatFits([wide, narrow], [AtLeast(narrow, tallness=1)]), caveat=rate_caveat(context, context.stage.sample)
    )


def _grid(context: PanelContext, box: Box) -> Iterator[Part]:
    waffle = Waffle.within(context, box)
    box = waffle.squared(box, largest_pitch=LARGEST_ICON / 0.42)
    radius = 0.42 * waffle.pitch(box)
    yield lambda view: [waffle.dots(box, squares, radius) for squares in waffle.squares(view)]
    yield from (Members(Outcome(cell), [f"{context.name}.{cell}.dots"]) for cell in CELLS)


def _key(context: PanelContext, style: Style) -> list[Node]:
    """In the order of the grid."""
    names = ["positive" if positive else "negative" for positive in context.classes]
    if context.extremes.has_threshold:
        names = [
            cell for name in names for cells in context.stage.quadrants for cell in cells if class_of(cell) == name
        ]
    if not context.extremes.has_threshold or METRICS["accuracy"] not in context.metrics:
        return [_entry(context, name, style) for name in names]
    # Accuracy is a share of this whole grid, and says little of the rarer class.
    rarer = "positive" if context.models[0].prevalence <= 0.5 else "negative"
    accuracy = card(context, METRICS["accuracy"], style, NOTHING, is_upright=True)
    return [accuracy, *(_entry(context, name, style) for name in names if class_of(name) == rarer)]


def _entry(context: PanelContext, name: str, style: Style) -> Node:
    """A count, over a dot and what it counts."""
    is_a_cell = name in CELLS
    own = context.within(name, lambda view: view.class_ink(name) if is_a_cell else Ink(name))

    def swatch(box: Box, view: View) -> Iterator[Mark]:
        fill = view.dot_fill(name) if is_a_cell else name
        yield individuals(f"{own.name}.key", Points([box.x], [box.y]), box.width / 2, fill)

    def count(view: View) -> str:
        return view.value(name if is_a_cell else f"{name}s").text

    def word(view: View) -> str:
        return view.cell_name(name, in_a_sentence=True) if is_a_cell else context.language.word(name)

    number = own.text("count", count, style.but(size=round(1.7 * style.size), bold=True))
    words = own.text("name", word, style, lines=4, widest=10 * style.size)
    dot = context.shape(swatch, Span.exactly(0.75 * style.size))
    return column(number, row(dot, words, gap=Gap.S, growth=[0, 1]), gap=-Gap.XS)


PANEL = PanelKind(
    f"Every individual in a grid, by true class, and by outcome once there is a threshold. Past {MOST_ICONS:,}, a dot "
    "stands for several.",
    icons,
    IconsSettings,
    shape=Shape.BLOCK,
    shows=CELLS,
)
