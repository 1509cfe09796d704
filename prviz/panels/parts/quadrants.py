"""The two-by-two grid that the matrix and the teaching panels share: its headers, and a card for each metric."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.flow import Flow
from prviz.boxes.grid import Cell, Grid, Lines, Tracks, column, overlaid
from prviz.boxes.node import NOTHING, Leaf, Node, space
from prviz.boxes.text import Upright
from prviz.boxes.wrappers import Padded, Paint, Plate, padded
from prviz.core.metrics import Metric
from prviz.core.outcomes import has_classes_in_rows, headers_of
from prviz.marks import Align, Mark, Rect, segment
from prviz.marks.geometry import Box
from prviz.marks.page import CellHandle, Outcome, Painter, Part
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext, View
from prviz.panels.parts.cards import MakeCard
from prviz.style.scale import Gap, Radius, Stroke

_WIDEST_ROW_NAME = 6
"""In ems."""
_FIRST = 2
"""The row and the column of the first cell, after a title and the names."""
_END = 4
_NEAR, _FAR = Gap.XS, Gap.S + 2
"""How far a loop stands off its cells, across and along, so that a row's and a column's cross."""


@dataclass(frozen=True)
class Tie:
    """A metric's card, at the end of the row or the column that it is read from."""

    metric: Metric
    cells: Box
    card: Box | None
    """`None` if it stands elsewhere."""
    is_a_row: bool


@dataclass(frozen=True)
class Quadrants:
    """Rows are the true classes and columns the decisions, unless the arrangement is transposed."""

    context: PanelContext
    cells: Mapping[str, Node]
    style: Style
    names: Mapping[str, str] = field(default_factory=dict)
    """In the place of the words for `positive`, `negative`, `flagged` and `not_flagged`."""
    gap: float = Gap.XS
    clearance: float = 0
    """Between the cells and what stands around them."""
    shares: tuple[Sequence[float], Sequence[float]] = (1, 1), (1, 1)
    """Of the columns and of the rows."""
    names_at_the_ends: bool = False
    has_titles: bool = True
    over: Callable[[dict[str, Box]], Iterable[Part]] = lambda boxes: ()
    tie: Callable[[PanelContext, Tie], list[Mark]] | None = None
    """Marks that join a metric to its cells, while it is lit."""

    def alone(self) -> Node:
        return self._grid({}, {})

    def with_cards(self, card: MakeCard, note: Node = NOTHING) -> Node:
        """Each card ends its row or its column if there is room."""
        rows, columns = self._row_metrics, self._column_metrics
        loose = [metric for metric in self.context.metrics if metric not in (*rows.values(), *columns.values())]
        beside = {at: card(metric, True) for at, metric in rows.items()}
        under = {at: card(metric, False) for at, metric in columns.items()}
        has_a_gap = bool(under) and 0 not in under
        wide = self._grid(beside, {0: note, **under} if has_a_gap else under)
        ended = self._with_shelf(wide, [card(metric, False) for metric in loose], NOTHING if has_a_gap else note)
        shelved = self.over_a_shelf(card, note)
        # Cards at the ends squeeze the cells, whose names then take more lines than a low page has room for.
        return FirstThatFits([shelved], roomier=[ended]) if self.context.is_brief else FirstThatFits([ended, shelved])

    def over_a_shelf(self, card: MakeCard, note: Node) -> Node:
        """A column's card still stands on that column's side."""
        left, right = self._column_metrics.get(0), self._column_metrics.get(1)
        metrics = sorted(self.context.metrics, key=lambda each: (each == right) - (each == left))
        return self._with_shelf(self.alone(), [card(metric, False) for metric in metrics], note)

    @property
    def _row_metrics(self) -> dict[int, Metric]:
        return _ending(self.context.metrics, self.context.stage.quadrants)

    @property
    def _column_metrics(self) -> dict[int, Metric]:
        return _ending(self.context.metrics, zip(*self.context.stage.quadrants, strict=True))

    def _tied(self, tie: Tie) -> Painter:
        marks = self.tie(self.context.within(tie.metric.name), tie) if self.tie else []
        return lambda view: marks if view.is_lit(tie.metric.name) else []

    def _with_shelf(self, grid: Node, cards: Sequence[Node], note: Node) -> Node:
        shelf = Flow(cards, self.gap, self.gap, fills=True)
        lower = Padded(shelf, top=self.clearance) if cards else NOTHING
        return column(grid, lower, note, gap=self.gap, growth=[1, 0, 0])

    def _grid(self, beside: Mapping[int, Node], under: Mapping[int, Node]) -> Grid:
        places = {
            cell: (_FIRST + down, _FIRST + across)
            for down, line in enumerate(self.context.stage.quadrants)
            for across, cell in enumerate(line)
        }
        cells = [Cell(self.cells[cell], *place) for cell, place in places.items()]
        stand_off = Gap.XS + 2 * self.clearance
        cells += [Cell(Padded(node, left=stand_off), _FIRST + at, _END) for at, node in beside.items()]
        cells += [Cell(Padded(node, top=stand_off), _END, *_under(at)) for at, node in under.items()]
        if self.clearance:
            cells.append(Cell(space(self.clearance, self.clearance), _END, _END))

        def over(lines: Lines) -> Iterator[Part]:
            yield from self.over({cell: lines.box(*place) for cell, place in places.items()})
            for at, metric in self._row_metrics.items():
                card = lines.box(_FIRST + at, _END).inset(left=stand_off) if at in beside else None
                yield self._tied(Tie(metric, lines.box(_FIRST + at, _FIRST, columns=2), card, is_a_row=True))
            for at, metric in self._column_metrics.items():
                card = lines.box(_END, *_under(at)).inset(top=stand_off) if at in under else None
                yield self._tied(Tie(metric, lines.box(_FIRST, _FIRST + at, rows=2), card, is_a_row=False))

        across, down = self.shares
        even = _FIRST, _FIRST + 1
        return Grid(
            [*self._headers(), *cells],
            Tracks([0, 0, *across, 0], self.gap, even),
            Tracks([0, 0, *down, 0], self.gap, even),
            over,
        )

    def _headers(self) -> Iterator[Cell]:
        context, word = self.context, self.context.language.word
        columns, rows = headers_of(context.stage.quadrants)
        in_rows = has_classes_in_rows(context.stage.quadrants)
        if not context.is_brief and context.metrics and self.has_titles:
            side, top = ("actual", "predicted") if in_rows else ("predicted", "actual")
            quiet = context.quiet.but(align="center")
            yield Cell(Upright(context.text("rows.title", word(side), quiet), 1000), _FIRST, 0, rows=2)
            yield Cell(Padded(context.text("columns.title", word(top), quiet), bottom=-self.gap), 0, _FIRST, columns=2)
        for at, term in enumerate(rows):
            name = Padded(self._name(term, "right", _WIDEST_ROW_NAME), right=Gap.XS + self.clearance)
            yield Cell(column(name, anchor=at if self.names_at_the_ends else 0.5), _FIRST + at, 1)
        aligns: tuple[Align, Align] = ("left", "right") if self.names_at_the_ends else ("center", "center")
        for at, (term, align) in enumerate(zip(columns, aligns, strict=True)):
            name = Padded(self._name(term, align, 2 * _WIDEST_ROW_NAME), bottom=self.clearance)
            yield Cell(padded(name, Gap.XS / 2), 1, _FIRST + at)

    def _name(self, term: str, align: Align, ems: float) -> Node:
        colour = term if term in ("positive", "negative") else "ink"
        style = self.style.but(colour=colour, align=align, bold=True)
        text = self.names.get(term, self.context.language.word(term))
        return self.context.text(f"{term}.name", text, style, lines=4, widest=ems * style.size)


def _under(at: int) -> tuple[int, int, int]:
    """The first column, the rows and the columns of a card under the cells. It reaches to its side of the grid."""
    return (_FIRST + 1, 1, 2) if at else (0, 1, _FIRST + 1)


def _ending(metrics: Sequence[Metric], lines: Iterable[Sequence[str]]) -> dict[int, Metric]:
    """For each row or column, the first metric that is made of its two cells."""
    found = {}
    for index, cells in enumerate(lines):
        if made_of_them := [metric for metric in metrics if set(metric.cells) == set(cells)]:
            found[index] = made_of_them[0]
    return found


def cell_plate(context: PanelContext, cell: str, content: Node, counted: bool = False) -> Node:
    """In its outcome's colour. One that is `counted` can be pointed at, and is outlined as its count changes."""

    def paint(view: View) -> Paint:
        return Paint(view.cell_ink(cell).ground, "ink" if counted and view.has_just_changed(cell) else None)

    across, down = (Gap.XS, 1) if context.is_brief else (Gap.XS + 2, Gap.XS)
    plate = Plate(padded(content, across, down), f"{context.name}.{cell}.cell", paint)
    return pointable(context.within(cell), plate, Outcome(cell)) if counted else plate


def pointable(context: PanelContext, node: Node, outcome: Outcome) -> Node:
    """Pointing at it lights the individuals that its "count" counts."""
    return overlaid(node, Leaf(draw=lambda box: [CellHandle(outcome, box, f"{context.name}.count")]))


def loop(context: PanelContext, tie: Tie) -> list[Mark]:
    """A loop round the cells, and a stem to the card if it is next to them."""
    name, colour = context.name, tie.metric.colour
    ring = tie.cells.padded(-_FAR, -_NEAR) if tie.is_a_row else tie.cells.padded(-_NEAR, -_FAR)
    marks: list[Mark] = [Rect(f"{name}.loop", ring, edge=colour, width=Stroke.BOLD, radius=Radius.CORNER + _NEAR)]
    if tie.card:
        if tie.is_a_row:
            start, end = (ring.right, ring.y), (tie.card.left, ring.y)
        else:
            start, end = (ring.x, ring.bottom), (ring.x, tie.card.top)
        marks.append(segment(f"{name}.stem", start, end, colour, width=Stroke.BOLD))
        marks.append(Rect(f"{name}.edge", tie.card, edge=colour, width=Stroke.BOLD, radius=Radius.CORNER))
    return marks
