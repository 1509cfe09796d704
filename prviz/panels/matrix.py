"""The confusion matrix, with each metric at the end of its row or its column; for several models, a table."""

from functools import partial
from typing import Literal

from pydantic import Field

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.grid import column
from prviz.boxes.node import NOTHING, Node, Span
from prviz.boxes.wrappers import AtLeast, Limited
from prviz.core.metrics import Metric
from prviz.core.scores import CELLS
from prviz.marks import Mark, Rect
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import METRICS_OF_THE_PAGE, PanelKind, PanelSettings, Titled
from prviz.panels.parts.arithmetic import counts_fraction, equation, fraction, inks_of, on_card
from prviz.panels.parts.cards import card, convention_note
from prviz.panels.parts.comparison import comparison
from prviz.panels.parts.icon_matrix import icon_matrix
from prviz.panels.parts.quadrants import Quadrants, Tie, cell_plate
from prviz.style.scale import Gap, Size

_CELL_WIDTH = Span(84, 100)
_WIDEST_NAME, _WIDEST_ALONE = 150, 125
_COUNT_SIZES: dict[float, float] = {
    Size.COUNT: Size.HUGE,
    Size.LARGE: 36,
    Size.BODY: Size.COUNT,
    Size.SMALL: Size.LARGE,
}


class MatrixSettings(PanelSettings):
    style: Literal["numbers", "icons"] = Field(
        default="numbers", description="`icons` draws each individual as a dot in its cell."
    )

    @property
    def shows_icons(self) -> bool:
        return self.style == "icons"


class CountsAlone(MatrixSettings):
    """What is left of a default matrix on a page that has no room for it. Their colours tie them to the scores."""

    @property
    def withholds(self) -> tuple[str, ...]:
        return (METRICS_OF_THE_PAGE,)


def matrix(context: PanelContext, settings: MatrixSettings) -> Node | Titled:
    if settings.shows_icons:
        return icon_matrix(context)
    if len(context.models) > 1:
        return comparison(context)
    if isinstance(settings, CountsAlone):
        counts = [_count_alone(context, cell) for cells in context.stage.quadrants for cell in cells]
        return column(*counts, gap=2, growth=[1] * len(counts))
    cells = {cell: cell_plate(context, cell, _content(context, cell), counted=True) for cell in CELLS}
    grid = Quadrants(context, cells, context.style, tie=_tie)
    return Limited(grid.with_cards(partial(_card, context), convention_note(context)), widest=2.6, tallest=0.75)


def _count_alone(context: PanelContext, cell: str) -> Node:
    """Over its name, or its abbreviation if some name is too long for one line."""
    style, word = context.style.but(align="center"), context.language.word
    is_long = style.width(word(each, 2) for each in CELLS) > _WIDEST_ALONE
    says = word(f"{cell}_short") if is_long else partial(View.cell_name, cell=cell)
    own = context.in_cell(cell)
    count = own.text("count", lambda view: view.value(cell).text, style.but(size=Size.LARGE, bold=True))
    name = own.text("name", says, style)
    return cell_plate(context, cell, column(count, name, gap=-Gap.XS), counted=True)


def _name(context: PanelContext, cell: str, view: View) -> str:
    if not context.is_brief and context.metrics:
        return f"{context.language.word(f'{cell}_short')} · {view.cell_name(cell)}"
    return view.cell_name(cell)


def _content(context: PanelContext, cell: str) -> Node:
    """Each cell has room for what any of them says, so that all four are set alike."""
    own, views = context.in_cell(cell), context.extremes.views
    counts = [view.value(each).text for view in views for each in CELLS]
    names = [_name(context, each, view) for view in views for each in CELLS]

    def build(style: Style) -> Node:
        large = style.but(size=_COUNT_SIZES[style.size], bold=True, align="center")
        small = style.but(size=Size.LARGE if style.size > Size.LARGE else Size.SMALL, align="center")
        count = own.text("count", lambda view: view.value(cell).text, large, room=counts)
        name = own.text("name", partial(_name, context, cell), small, lines=4, widest=_WIDEST_NAME, room=names)
        return column(count, name, gap=-Gap.XS)

    return AtLeast(context.in_sizes(build, least=Size.SMALL if context.is_brief else Size.BODY), _CELL_WIDTH)


def _card(context: PanelContext, metric: Metric, is_upright: bool) -> Node:
    own, style = on_card(context, metric), context.style

    def in_line(view: View) -> str:
        return f"{view.equals_sign(metric)} {' / '.join(view.fraction(metric))}".removeprefix("= ")

    with_working = partial(card, context, metric, style, is_upright=is_upright)
    if context.is_brief:
        counts = own.text("counts", in_line, style.but(align="center"))
        return FirstThatFits([with_working(NOTHING)], roomier=[with_working(counts)])
    symbols = fraction(own.within("formula", inks_of(metric, "muted")), *context.language.formula(metric), style)
    terms = [symbols, counts_fraction(own, metric, style)]
    return with_working(equation(own, metric, terms, style, last_sign=lambda view: view.equals_sign(metric)))


def _tie(context: PanelContext, tie: Tie) -> list[Mark]:
    """A bar in the metric's colour, between its cells and its card."""
    if tie.card is None:
        return []
    if tie.is_a_row:
        bar = tie.cells.span(tie.cells.right + Gap.XS, Gap.XS).padded(0, Gap.XS)
    else:
        bar = tie.cells.strip(tie.cells.bottom + Gap.XS, Gap.XS).padded(Gap.XS, 0)
    return [Rect(f"{context.name}.tie", bar, tie.metric.colour)]


PANEL = PanelKind(
    "The confusion matrix, with the arithmetic of each metric. For several models, a table.",
    matrix,
    MatrixSettings,
    needs=("data", "threshold"),
    compares_models=True,
    shows=(*CELLS, METRICS_OF_THE_PAGE),
)
