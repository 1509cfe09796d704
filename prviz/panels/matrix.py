"""The confusion matrix, with each metric at the end of its row or its column; for several models, a table."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from pydantic import Field

from prviz.boxes.choice import Largest
from prviz.boxes.grid import column
from prviz.boxes.node import Node, Span
from prviz.boxes.wrappers import AtLeast, Limited
from prviz.core.scores import CELLS
from prviz.marks import Rect
from prviz.marks.page import Part
from prviz.marks.typesetting import Ink
from prviz.panels.context import Detail, PanelContext, View
from prviz.panels.kind import METRICS_OF_THE_PAGE, PanelKind, PanelSettings, Titled
from prviz.panels.parts.comparison import comparison
from prviz.panels.parts.icon_matrix import icon_matrix
from prviz.panels.parts.quadrants import Quadrants, Tie, cell_plate
from prviz.panels.parts.readout import convention_note, readout
from prviz.panels.parts.waffle import MOST_ICONS
from prviz.style.scale import Gap, Size

_CELL_WIDTH = Span(84, 100)
_WIDEST_NAME = 150


class MatrixSettings(PanelSettings):
    style: Literal["numbers", "icons"] = Field(
        default="numbers", description="`icons` draws each individual as a dot in its cell."
    )

    @property
    def most_dots(self) -> int | None:
        return MOST_ICONS if self.shows_icons else None

    @property
    def shows_icons(self) -> bool:
        return self.style == "icons"


def matrix(context: PanelContext, settings: MatrixSettings) -> Node | Titled:
    if settings.shows_icons:
        return icon_matrix(context)
    if len(context.models) > 1:
        return comparison(context)
    cells = {cell: cell_plate(context, cell, _content(context, cell), counted=True) for cell in CELLS}
    grid = Quadrants(context, cells, context.style, tie=partial(_tie, context))
    return Limited(grid.with_cards(partial(readout, context), convention_note(context)), widest=2.6, tallest=0.75)


def _name(context: PanelContext, cell: str, view: View) -> str:
    if context.detail is Detail.FULL and context.metrics:
        return f"{context.language.word(f'{cell}_short')} · {view.cell_name(cell)}"
    return view.cell_name(cell)


def _content(context: PanelContext, cell: str) -> Node:
    """Each cell has room for what any of them says, so that all four are set alike."""
    views = context.extremes.views
    counts = [view.value(each).text for view in views for each in CELLS]
    names = [_name(context, each, view) for view in views for each in CELLS]

    def ink(view: View) -> Ink:
        return view.cell_ink(cell)

    def in_sizes(count_size: float, name_size: float) -> Node:
        style = context.style.but(align="center")
        large, small = style.but(size=count_size, bold=True), style.but(size=name_size)
        count = context.text(f"{cell}.count", lambda view: view.value(cell).text, large, ink=ink, room=counts)
        says = partial(_name, context, cell)
        name = context.text(f"{cell}.name", says, small, lines=4, widest=_WIDEST_NAME, ink=ink, room=names)
        return column(count, name, gap=-Gap.XS / 2)

    sizes = [(Size.HUGE, Size.LARGE), (Size.HUGE, Size.SMALL), (36, Size.SMALL), (Size.COUNT, Size.SMALL)]
    forms = [in_sizes(*each) for each in (*sizes, (Size.LARGE, Size.SMALL))]
    return AtLeast(Largest(forms, usual=-2), _CELL_WIDTH)


def _tie(context: PanelContext, tie: Tie) -> Iterator[Part]:
    """A bar in the metric's colour, between its cells and its card."""
    if tie.card is None:
        return
    if tie.is_a_row:
        bar = tie.cells.span(tie.cells.right + Gap.XS, Gap.XS).padded(0, Gap.XS)
    else:
        bar = tie.cells.strip(tie.cells.bottom + Gap.XS, Gap.XS).padded(Gap.XS, 0)
    mark = Rect(f"{context.name}.{tie.metric.name}.tie", bar, tie.metric.colour)
    yield lambda view: [mark] if view.is_lit(tie.metric.name) else []


PANEL = PanelKind(
    "The confusion matrix, with the arithmetic of each metric. For several models, a table.",
    matrix,
    MatrixSettings,
    needs=("data", "threshold"),
    compares_models=True,
    shows=(*CELLS, METRICS_OF_THE_PAGE),
)
