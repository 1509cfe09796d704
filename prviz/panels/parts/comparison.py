"""The matrix of a few models: a table of their counts and metrics, and then their difference or their sum."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.grid import Cell, Grid, Tracks, column
from prviz.boxes.node import NOTHING, Node
from prviz.boxes.wrappers import Limited, Paint, Plate, padded
from prviz.core.families import are_two_rivals
from prviz.core.scores import CELLS
from prviz.marks.page import CellHandle, Outcome
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import Titled
from prviz.panels.parts.arithmetic import rule
from prviz.panels.parts.cards import convention_note
from prviz.panels.parts.entries import ModelLine, colour_of, entries_of, heading_of
from prviz.style.look import Ink
from prviz.style.scale import Gap, Size, Stroke
from prviz.text.values import State

_WIDEST_NAME, _WIDEST_HEADER = 200, 84


def comparison(context: PanelContext) -> Titled:
    entries, language = entries_of(context), context.language
    is_a_pair = are_two_rivals(context.models)
    if is_a_pair:
        entries.append(ModelLine("difference", language.say("difference"), "ink", View.difference))
    names = [*CELLS, *(metric.name for metric in context.metrics)]
    names_thresholds = context.extremes.thresholds_differ and "threshold" not in context.page_shows
    if names_thresholds:
        names.insert(0, "threshold")
    if context.has_groups:
        names.insert(0, "size")
    if context.stage.prices:
        names.append("cost")
    table = _Comparison(context, entries, names)
    forms: list[Callable[[Style], Node]] = [table.in_rows, table.in_columns]
    if is_a_pair and context.is_alone:
        forms.reverse()
    forms += [partial(form, is_narrow=True) for form in forms]
    body: Node = FirstThatFits([context.in_sizes(form) for form in forms])
    body = Limited(column(body, convention_note(context), growth=[1, 0]), widest=6, tallest=0.6)
    return Titled(body, caveat=View.pairing, names_thresholds=names_thresholds)


@dataclass(frozen=True)
class _Comparison:
    context: PanelContext
    entries: Sequence[ModelLine]
    names: Sequence[str]
    """Of the values, in order."""

    def in_rows(self, style: Style, is_narrow: bool = False) -> Node:
        """A row for each model. On a narrow page, its name stands over its numbers."""
        count = len(self.names)
        cells = [
            Cell(column(self._header(name, _WIDEST_HEADER), anchor=1), 0, at) for at, name in enumerate(self.names, 1)
        ]
        for turn, entry in enumerate(self.entries):
            line, name = self._rule(turn), self._name(entry, self.context.style)
            if is_narrow:
                line, name = column(line, name), NOTHING
            cells += [Cell(line, 2 * turn + 1, 0, columns=count + 1), Cell(name, 2 * turn + 2, 0)]
            cells += [Cell(self._number(entry, name, style), 2 * turn + 2, at) for at, name in enumerate(self.names, 1)]
        table = Grid(cells, Tracks([0] + [1] * count, Gap.XS), Tracks([0] + [0, 1] * len(self.entries)))
        return self._over_its_changes(table)

    def in_columns(self, style: Style, is_narrow: bool = False) -> Node:
        """A column for each model. Who changes cell stands beside the counts, or on a narrow page under them."""
        count, small = len(self.entries), style.but(size=min(style.size, Size.LARGE), align="center")
        cells = [Cell(column(self._name(entry, small), anchor=1), 0, at) for at, entry in enumerate(self.entries, 1)]
        for turn, name in enumerate(self.names):
            cells.append(Cell(self._rule(turn), 2 * turn + 1, 0, columns=count + 2))
            cells.append(Cell(self._header(name, _WIDEST_NAME), 2 * turn + 2, 0))
            cells += [
                Cell(self._number(entry, name, style), 2 * turn + 2, at) for at, entry in enumerate(self.entries, 1)
            ]
            if not is_narrow:
                cells.append(Cell(self._changes(name, is_named=False), 2 * turn + 2, count + 1))
        table = Grid(cells, Tracks([0] + [1] * count + [0], Gap.S), Tracks([0] + [0, 1] * len(self.names)))
        return self._over_its_changes(table) if is_narrow else table

    def _over_its_changes(self, table: Node) -> Node:
        return column(table, *(self._changes(cell, is_named=True) for cell in ("tp", "fp")), growth=[1, 0, 0])

    def _rule(self, turn: int) -> Node:
        return padded(rule(self.context, f"rule.{turn}", Stroke.HAIR, lambda view: Ink("grid")), 0, 1)

    def _changes(self, cell: str, is_named: bool) -> Node:
        """Who changes cell, which the difference alone would hide."""
        context = self.context

        def says(view: View) -> str:
            text = view.changes(cell) if self.entries[-1].part == "difference" else ""
            return (
                context.language.say("labelled", name=heading_of(context, cell), value=text)
                if text and is_named
                else text
            )

        return context.text(f"{cell}.changes", says, context.style.but(colour="muted"), lines=3)

    def _header(self, name: str, widest: float) -> Node:
        context = self.context

        def ink(view: View) -> Ink:
            return view.cell_ink(name) if name in CELLS else Ink(colour_of(name))

        style = context.style.but(bold=True, align="center")
        header = context.text(f"{name}.header", heading_of(context, name), style, lines=3, widest=widest, ink=ink)
        return Plate(padded(header, Gap.XS, 2), f"{context.name}.{name}.key", lambda view: Paint(ink(view).ground))

    def _name(self, entry: ModelLine, style: Style) -> Node:
        style = style.but(colour=entry.colour, bold=True)
        return padded(self.context.text(f"{entry.part}.name", entry.title, style, lines=4, widest=_WIDEST_NAME), 2)

    def _number(self, entry: ModelLine, name: str, style: Style) -> Node:
        context, part = self.context, f"{entry.part}.{name}"

        def says(view: View) -> str:
            value = entry.read(view, name)
            is_blank = value.state is State.UNDEFINED or (name == "threshold" and entry.index is None)
            return "" if is_blank else value.starred

        def remark(view: View) -> str:
            value = entry.read(view, name)
            if value.state is State.UNDEFINED:
                return value.text
            return f"[{value.interval}]" if value.interval else ""

        def ink(view: View) -> Ink:
            return Ink(colour_of(name) if view.is_lit(name) else "muted")

        own = f"{part}.count" if name in CELLS else f"{part}.value"
        quiet = context.style.but(colour="muted", align="center")
        value = context.text(own, says, style.but(align="center", bold=True), ink=ink)
        number = padded(column(value, context.text(f"{part}.interval", remark, quiet), gap=-2), 2)
        if name not in CELLS or entry.index is None:
            return number
        handle = partial(CellHandle, Outcome(name, entry.index), count=f"{context.name}.{own}")
        return Plate(number, f"{context.name}.{part}.cell", lambda view: Paint(None), also=handle)
