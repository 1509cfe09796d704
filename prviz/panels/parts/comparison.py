"""The matrix of a few models: a table of their counts and metrics, and then their difference or their sum."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.grid import Cell, Grid, Tracks, column
from prviz.boxes.node import NOTHING, Node
from prviz.boxes.wrappers import Limited, padded
from prviz.core.families import are_two_rivals
from prviz.core.scores import CELLS
from prviz.marks.page import Outcome
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import Titled
from prviz.panels.parts.arithmetic import rule
from prviz.panels.parts.cards import convention_note
from prviz.panels.parts.entries import ModelLine, colour_of, entries_of, heading_of
from prviz.panels.parts.quadrants import pointable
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
    turns = [True, False] if is_a_pair and context.is_alone else [False, True]
    forms = [partial(table.grid, is_turned, is_narrow) for is_narrow in (False, True) for is_turned in turns]
    tables = FirstThatFits([context.in_sizes(form) for form in forms])
    body = Limited(column(tables, convention_note(context), growth=[1, 0]), widest=6, tallest=0.6)
    return Titled(body, caveat=View.pairing, names_thresholds=names_thresholds)


@dataclass(frozen=True)
class _Comparison:
    context: PanelContext
    entries: Sequence[ModelLine]
    names: Sequence[str]
    """Of the values, in order."""

    def grid(self, is_turned: bool, is_narrow: bool, style: Style) -> Node:
        """A row for each model; or a column, if it is turned.

        On a narrow page, a model's name stands over its row, and who changes cell is said under the table.
        """
        name_style = style.at_most(Size.LARGE).but(align="center") if is_turned else self.context.style
        headers = [self._header(name, _WIDEST_NAME if is_turned else _WIDEST_HEADER) for name in self.names]
        lines = [[NOTHING, *headers]]
        for entry in self.entries:
            lines.append([self._name(entry, name_style), *(self._number(entry, name, style) for name in self.names)])
        growth = [0] + [1] * len(self.entries if is_turned else self.names)
        changes = [self._changes(cell, is_named=True) for cell in ("tp", "fp")]
        if is_turned and not is_narrow:
            lines.append([NOTHING, *(self._changes(name, is_named=False) for name in self.names)])
            growth, changes = [*growth, 0], []
        head, *rows = zip(*lines, strict=True) if is_turned else lines
        cells = [Cell(column(node, anchor=1), 0, at) for at, node in enumerate(head)]
        for turn, (name, *numbers) in enumerate(rows, 1):
            line: Node = padded(rule(self.context.within(f"rule.{turn}", lambda view: Ink("grid")), Stroke.HAIR), 0, 1)
            if is_narrow and not is_turned:
                line, name = column(line, name), NOTHING
            cells.append(Cell(line, 2 * turn - 1, 0, columns=len(growth)))
            cells += [Cell(node, 2 * turn, at) for at, node in enumerate([name, *numbers])]
        table = Grid(cells, Tracks(growth, Gap.S if is_turned else Gap.XS), Tracks([0] + [0, 1] * len(rows)))
        return column(table, *changes, gap=2, growth=[1] + [0] * len(changes))

    def _changes(self, cell: str, is_named: bool) -> Node:
        """Who changes cell, which the difference alone would hide."""
        context = self.context

        def says(view: View) -> str:
            text = view.changes(cell) if self.entries[-1].part == "difference" else ""
            if text and is_named:
                return context.language.say("labelled", name=heading_of(context, cell), value=text)
            return text

        return context.text(f"{cell}.changes", says, context.quiet, lines=3)

    def _header(self, name: str, widest: float) -> Node:
        own = self.context.within(name, lambda view: view.cell_ink(name) if name in CELLS else Ink(colour_of(name)))
        header = own.text(
            "header", heading_of(own, name), own.style.but(bold=True, align="center"), lines=3, widest=widest
        )
        return own.plate("key", padded(header, Gap.XS, 2))

    def _name(self, entry: ModelLine, style: Style) -> Node:
        style = style.but(colour=entry.colour, bold=True)
        return padded(self.context.text(f"{entry.part}.name", entry.title, style, lines=4, widest=_WIDEST_NAME), 2)

    def _number(self, entry: ModelLine, name: str, style: Style) -> Node:
        own = self.context.within(f"{entry.part}.{name}")

        def says(view: View) -> str:
            value = entry.read(view, name)
            if name == "threshold" and entry.index is None:
                return ""
            if value.state is State.UNDEFINED:
                return "–" if entry.part == "difference" else ""
            return value.starred

        def remark(view: View) -> str:
            value = entry.read(view, name)
            if value.state is State.UNDEFINED and entry.part != "difference":
                return value.text
            return f"[{value.interval}]" if value.interval else ""

        def ink(view: View) -> Ink:
            return Ink(colour_of(name) if view.is_lit(name) else "muted")

        value = own.text("count" if name in CELLS else "value", says, style.but(align="center", bold=True), ink=ink)
        number = padded(column(value, own.text("interval", remark, own.quiet.but(align="center")), gap=-2), 2)
        if name not in CELLS or entry.index is None:
            return number
        return pointable(own, number, Outcome(name, entry.index))
