"""The matrix of several models: a table with a row for each, then their difference or their summary."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.grid import Cell, Grid, Tracks, column, overlaid
from prviz.boxes.node import Node
from prviz.boxes.wrappers import Limited, Paint, Plate, padded
from prviz.core.metrics import METRICS
from prviz.core.scores import CELLS
from prviz.marks import Align
from prviz.marks.page import CellHandle, Outcome
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import Shape, Titled
from prviz.panels.parts.arithmetic import rule
from prviz.panels.parts.cards import convention_note
from prviz.style.look import Ink
from prviz.style.scale import Gap, Size, Stroke
from prviz.text.values import State, Value

_WIDEST_NAME, _WIDEST_HEADER = 200, 84
_ALL_LISTED = 12
_LISTED = (60, 40, 24, 20, 16, 12, 9, 7, 5)
"""How many of a larger crowd to list, as room allows."""
_MOST_IN_A_BLOCK = 6


@dataclass(frozen=True)
class _Model:
    index: int


@dataclass(frozen=True)
class _More:
    count: int


@dataclass(frozen=True)
class _Together:
    """A table's groups or classes, with their counts added up."""


@dataclass(frozen=True)
class _Difference:
    """The second model's values less the first's."""


@dataclass(frozen=True)
class _Summary:
    """Of each metric. The same of the counts would form no real matrix."""

    part: str
    title: str
    of: Callable[[list[float]], float]


_Entry = _Model | _More | _Together | _Difference | _Summary


def comparison(context: PanelContext) -> Titled:
    count = len(context.models)
    if context.look.has_terse_table:
        lengths = [count] if count <= _ALL_LISTED else sorted({min(count, most) for most in _LISTED}, reverse=True)
        *longer, shortest = (
            _Comparison(context, _entries(context, length), Size.SMALL).in_rows() for length in lengths
        )
        table = FirstThatFits([shortest], longer)
    else:
        *larger, least = (
            _Comparison(context, _entries(context, count), size) for size in (Size.COUNT, Size.LARGE, Size.BODY)
        )
        forms = [least.in_rows(), least.in_columns(), least.in_rows(names_above=True)]
        table = FirstThatFits(forms, [each.in_rows() for each in larger])
    body = column(table, convention_note(context), growth=[1, 0])
    shape = Shape.LIST if count > _MOST_IN_A_BLOCK else Shape.BLOCK
    return Titled(Limited(body, widest=6, tallest=0.1 * count + 0.25), shape=shape)


def _entries(context: PanelContext, most: int) -> list[_Entry]:
    """Every model if there is room; or else the best and the worst by average precision."""
    count, language = len(context.models), context.language
    entries: list[_Entry] = [*map(_Model, range(count))]
    if count > most:
        ranked = sorted(range(count), key=lambda index: -(context.models[index].average_precision or 0))
        best, worst = ranked[: most // 2], ranked[count - (most - 1) // 2 :]
        entries = [*map(_Model, best), _More(count - len(best) - len(worst)), *map(_Model, worst)]
    if context.family:
        return [*entries, _Together(), _Summary("mean", language.say("mean"), fmean)]
    if context.look.has_terse_table:
        summaries = {"highest": max, "median": median, "lowest": min}
        return [*entries, *(_Summary(term, language.word(term), of) for term, of in summaries.items())]  # type: ignore[arg-type]
    return [*entries, _Difference()] if count == 2 else entries


@dataclass(frozen=True)
class _Comparison:
    context: PanelContext
    entries: Sequence[_Entry]
    size: float
    """Of the numbers."""

    @property
    def _names(self) -> list[str]:
        """Of the values, in order."""
        context = self.context
        is_brief = context.is_brief and context.look.has_terse_table
        names = ["size"] if context.has_groups else []
        if context.look.has_terse_table and not is_brief:
            names.append("average_precision")
        names += [cell for cell in CELLS if not (is_brief and cell == "tn")]
        names += [metric.name for metric in context.metrics]
        return [*names, "cost"] if context.stage.prices and not context.look.has_terse_table else names

    def in_rows(self, names_above: bool = False) -> Node:
        names, is_terse = self._names, self.context.look.has_terse_table
        cells = [Cell(self._header(name), 0, at) for at, name in enumerate(names, 1)]
        growth = [0.0]
        for turn, entry in enumerate(self.entries):
            follows_a_model = turn > 0 and isinstance(self.entries[turn - 1], _Model | _More)
            opens_the_summary = follows_a_model and not isinstance(entry, _Model | _More)
            if opens_the_summary or (turn and not is_terse):
                line = self._rule(turn, "muted" if opens_the_summary else "grid")
                cells.append(Cell(line, len(growth), 0, columns=len(names) + 1))
                growth.append(0)
            if names_above:
                cells.append(Cell(self._name(entry, "left"), len(growth), 1, columns=len(names)))
                growth.append(0)
            else:
                cells.append(Cell(self._name(entry, "left"), len(growth), 0))
            cells += [Cell(self._number(entry, name), len(growth), at) for at, name in enumerate(names, 1)]
            growth.append(1)
        return Grid(cells, Tracks([0] + [1] * len(names), Gap.XS), Tracks(growth, 0 if is_terse else 2))

    def in_columns(self) -> Node:
        """For a narrow page."""
        names = self._names
        cells = [Cell(self._header(name, _WIDEST_NAME), at, 0) for at, name in enumerate(names, 1)]
        for turn, entry in enumerate(self.entries, 1):
            cells.append(Cell(column(self._name(entry, "center"), anchor=1), 0, turn))
            cells += [Cell(self._number(entry, name), at, turn) for at, name in enumerate(names, 1)]
        return Grid(cells, Tracks([0] + [1] * len(self.entries), Gap.S), Tracks([0] + [1] * len(names), 2))

    @property
    def _align(self) -> Align:
        return "right" if self.context.look.has_terse_table else "center"

    def _rule(self, turn: int, colour: str) -> Node:
        return padded(rule(self.context, f"rule.{turn}", Stroke.HAIR, lambda view: Ink(colour)), 0, 2)

    def _title(self, name: str) -> str:
        context, language = self.context, self.context.language
        if name in CELLS and context.look.has_terse_table:
            return language.word(f"{name}_short")
        if name == "cost" and context.sizes_differ:
            return language.say("cost_each")
        return language.heading({"size": "items", "average_precision": "ap"}.get(name, name))

    def _header(self, name: str, widest: float = _WIDEST_HEADER) -> Node:
        context, part = self.context, f"{name}.header"
        style = context.style.but(colour=_colour(name), bold=True, align=self._align)
        if name not in CELLS or context.look.has_terse_table:
            header = context.text(part, self._title(name), style, lines=3, widest=widest)
            return column(padded(header, Gap.XS, 2), anchor=1 if widest == _WIDEST_HEADER else 0.5)
        header = context.text(
            part, self._title(name), style, lines=3, widest=widest, ink=lambda view: view.cell_ink(name)
        )
        return Plate(
            padded(header, Gap.XS, 2), f"{context.name}.{name}.key", lambda view: Paint(view.cell_ink(name).ground)
        )

    def _name(self, entry: _Entry, align: Align) -> Node:
        context, colour = self.context, "ink"
        match entry:
            case _Model(index):
                text, colour = context.model_name(index), context.model_colour(index)
            case _More(count):
                text, colour = context.language.say("more", count=count), "muted"
            case _Together():
                text = context.language.say("all")
            case _Difference():
                text = context.language.say("difference")
            case _Summary():
                text = entry.title
        style = context.style.but(colour=colour, bold=colour != "muted", align=align)
        lines = 1 if context.look.has_terse_table else 3
        return padded(context.text(f"{_part(entry)}.name", text, style, lines=lines, widest=_WIDEST_NAME), 2)

    def _value(self, entry: _Entry, name: str, view: View) -> Value:
        match entry:
            case _Model(index):
                return view.compared(name, index)
            case _Together():
                return view.together(name)
            case _Difference():
                return view.difference(name)
            case _Summary() if name in METRICS or name == "average_precision":
                return view.summary(name, entry.of)
        return Value("")

    def _number(self, entry: _Entry, name: str) -> Node:
        context, part = self.context, f"{_part(entry)}.{name}"

        def says(view: View) -> str:
            value = self._value(entry, name, view)
            return "" if value.state is State.UNDEFINED else value.starred

        def interval(view: View) -> str:
            value = self._value(entry, name, view)
            return f"[{value.interval}]" if value.interval else ""

        def undefined(view: View) -> str:
            return context.language.word("undefined") if self._value(entry, name, view).state is State.UNDEFINED else ""

        def ink(view: View) -> Ink:
            return Ink(_colour(name) if view.is_lit(name) else "muted")

        is_large = isinstance(entry, _Model) and name != "size"
        size = self.size if is_large else min(self.size, Size.BODY)
        style = context.style.but(size=size, align=self._align, bold=not context.look.has_terse_table or not is_large)
        own = f"{part}.count" if name in CELLS else f"{part}.value"
        quiet = context.style.but(colour="muted", align=self._align)
        value = overlaid(context.text(own, says, style, ink=ink), context.text(own, undefined, quiet))
        number = column(value, context.text(f"{part}.interval", interval, quiet), gap=-2)
        if context.look.has_terse_table or name not in CELLS or not isinstance(entry, _Model):
            return padded(number, Gap.XS)
        outcome = Outcome(name, entry.index)
        return Plate(
            padded(number, Gap.XS),
            f"{context.name}.{part}.cell",
            lambda view: Paint(None),
            also=lambda box: CellHandle(outcome, box, f"{context.name}.{own}"),
        )


def _part(entry: _Entry) -> str:
    match entry:
        case _Model(index):
            return str(index)
        case _Summary(part):
            return part
    return {_More: "more", _Together: "all", _Difference: "difference"}[type(entry)]


def _colour(name: str) -> str:
    return METRICS[name].colour if name in METRICS else "ink"
