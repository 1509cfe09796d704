"""Every individual in a grid: by true class, and by outcome once there is a threshold."""

from collections.abc import Iterator
from functools import partial

from prviz.boxes.choice import ByShape, Largest
from prviz.boxes.grid import Cell, Grid, Tracks, column, row
from prviz.boxes.node import Leaf, Node, Span
from prviz.boxes.wrappers import Limited, Padded
from prviz.core.outcomes import class_of
from prviz.core.scores import CELLS
from prviz.marks import Dots, Mark, Points
from prviz.marks.geometry import Box
from prviz.marks.page import Members, Outcome, Part
from prviz.marks.typesetting import Ink
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import PanelKind, PanelSettings, Shape, Titled
from prviz.panels.parts.waffle import LARGEST_ICON, MOST_ICONS, Waffle, rate_caveat
from prviz.style.scale import Gap, Size

_GRID_WIDTH, _GRID_HEIGHT = Span(200, 380), Span(130, 340)
_MOST_IN_A_SQUARE = 150
_SIZES = ((56, Size.COUNT), (Size.HUGE, Size.LARGE), (Size.COUNT, Size.BODY), (Size.LARGE, Size.SMALL))
"""Of a count and of its name."""


class IconsSettings(PanelSettings):
    @property
    def most_dots(self) -> int:
        return MOST_ICONS

    @property
    def shows_icons(self) -> bool:
        return True


def icons(context: PanelContext, settings: IconsSettings) -> Titled:
    grid = Leaf(_GRID_WIDTH, _GRID_HEIGHT, partial(_grid, context))
    dots = context.models[0].size / context.stage.sample.rate
    aspect = 1.1 if dots <= _MOST_IN_A_SQUARE else 1.7
    beside = [
        row(Limited(grid, widest=aspect), _key(context, *sizes, columns=1), gap=Gap.L, growth=[1, 0])
        for sizes in _SIZES
    ]
    keys = [_key(context, *sizes, columns=2) for sizes in _SIZES[2:]] + [_key(context, *_SIZES[-1], columns=1)]
    under = [column(grid, key, gap=Gap.S, growth=[1, 0]) for key in keys]
    body = ByShape(wide=Limited(Largest(beside, usual=-2), widest=aspect + 0.7), narrow=Largest(under))
    return Titled(body, caveat=rate_caveat(context))


def _grid(context: PanelContext, box: Box) -> Iterator[Part]:
    waffle = Waffle.within(context, box)
    box = waffle.squared(box, largest_pitch=LARGEST_ICON / 0.42)
    radius = 0.42 * waffle.pitch(box)

    def painter(view: View) -> Iterator[Mark]:
        for squares in waffle.squares(view):
            yield Dots(
                f"{context.name}.{squares.side.name}.dots", waffle.centres(box, squares), radius, squares.side.fill
            )

    yield painter
    yield from (Members(Outcome(cell), [f"{context.name}.{cell}.dots"]) for cell in CELLS)


def _key(context: PanelContext, count_size: float, name_size: float, columns: int) -> Node:
    """In the order of the grid."""
    names = ["positive" if positive else "negative" for positive in context.classes]
    if context.extremes.has_threshold:
        names = [
            cell for name in names for cells in context.stage.quadrants for cell in cells if class_of(cell) == name
        ]
    cells = []
    for turn, name in enumerate(names):
        line, place = divmod(turn, columns)
        cells += [
            Cell(node, line, 3 * place + at) for at, node in enumerate(_entry(context, name, count_size, name_size))
        ]
    rows = len(names) // columns
    return Grid(cells, Tracks([0] * 3 * columns, Gap.S), Tracks([0] * rows, name_size if columns == 1 else 0))


def _entry(context: PanelContext, name: str, count_size: float, name_size: float) -> list[Node]:
    """A dot, a count and what it counts."""
    is_a_cell = name in CELLS

    def swatch(box: Box) -> Iterator[Part]:
        place, radius = Points([box.x], [box.y]), box.width / 2
        yield lambda view: [
            Dots(f"{context.name}.{name}.key", place, radius, view.dot_fill(name) if is_a_cell else name)
        ]

    def ink(view: View) -> Ink:
        if not is_a_cell:
            return Ink(name)
        return view.class_ink(name)

    def count(view: View) -> str:
        return view.value(name if is_a_cell else f"{name}s").text

    def word(view: View) -> str:
        return view.cell_name(name, in_a_sentence=True) if is_a_cell else context.language.word(name)

    large, small = context.style.but(size=count_size, bold=True, align="right"), context.style.but(size=name_size)
    return [
        Leaf(Span.exactly(0.75 * name_size), draw=swatch),
        context.text(f"{name}.count", count, large, ink=ink),
        Padded(context.text(f"{name}.name", word, small, lines=4, widest=10 * name_size, ink=ink), right=Gap.M),
    ]


PANEL = PanelKind(
    f"Every individual in a grid, by true class, and by outcome once there is a threshold. Past {MOST_ICONS:,}, a dot "
    "stands for several.",
    icons,
    IconsSettings,
    shape=Shape.BLOCK,
    shows=CELLS,
)
