"""The matrix of several models: a row each, or for a crowd a compact table with a summary."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from prviz.boxes.choice import FirstThatFits, Largest
from prviz.boxes.grid import Cell, Grid, Tracks, column
from prviz.boxes.node import Node, Span, space
from prviz.boxes.wrappers import AtLeast, Limited, Paint, Plate, padded
from prviz.core.metrics import METRICS
from prviz.core.scores import CELLS
from prviz.marks.page import CellHandle, Outcome
from prviz.marks.typesetting import Ink
from prviz.panels.context import PanelContext, View
from prviz.panels.parts.arithmetic import rule
from prviz.panels.parts.readout import convention_note
from prviz.style.scale import Gap, Stroke
from prviz.text.values import HIDDEN, State

_WIDEST_NAME = 200
_TILE = Span(26, 36)
_LISTED = (60, 24, 16, 12, 9, 7, 5, 3)
"""How many of a crowd to list, as room allows."""


@dataclass(frozen=True)
class _Model:
    index: int


@dataclass(frozen=True)
class _More:
    count: int


@dataclass(frozen=True)
class _Summary:
    term: str
    of: Callable[[list[float]], float]


_Entry = _Model | _More | _Summary
_SUMMARIES = _Summary("highest", max), _Summary("median", median), _Summary("lowest", min)


def comparison(context: PanelContext) -> Node:
    count = len(context.models)
    if context.crowded:
        lengths = sorted({min(count, most) for most in _LISTED if most >= min(count, 5) or count > 6}, reverse=True)
        usual = next(at for at, length in enumerate(lengths) if length <= 7 or at == len(lengths) - 1)
        table: Node = Largest([_table(context, _crowd(context, length), False) for length in lengths], usual)
    else:
        entries = [_Model(index) for index in range(count)]
        table = FirstThatFits([_table(context, entries, names_above) for names_above in (False, True)])
    return Limited(
        column(table, convention_note(context) or space(), growth=[1, 0]), widest=6, tallest=0.12 * count + 0.1
    )


def _crowd(context: PanelContext, most: int) -> list[_Entry]:
    """Every model if there is room; or else the best and the worst by average precision."""
    count = len(context.models)
    if count <= most:
        return [*map(_Model, range(count)), *_SUMMARIES]
    ranked = sorted(range(count), key=lambda index: -context.models[index].average_precision)
    best, worst = ranked[: most // 2], ranked[count - (most - 1) // 2 :]
    return [*map(_Model, best), _More(count - len(best) - len(worst)), *map(_Model, worst), *_SUMMARIES]


def _table(context: PanelContext, entries: Sequence[_Entry], names_above: bool) -> Node:
    names = [*CELLS, *(metric.name for metric in context.metrics)]
    if context.crowded:
        names.insert(0, "average_precision")
    cells = [Cell(_header(context, name), 0, at) for at, name in enumerate(names, 1)]
    growth = [0.0]
    for entry in entries:
        if entry == _SUMMARIES[0]:
            line = rule(f"{context.name}.rule", Stroke.HAIR, lambda view: Ink("rule"))
            cells.append(Cell(padded(line, 0, Gap.XS), len(growth), 0, columns=len(names) + 1))
            growth.append(0)
        if names_above:
            cells.append(Cell(_name(context, entry, "left"), len(growth), 1, columns=len(names)))
            growth.append(0)
        else:
            cells.append(Cell(_name(context, entry, "left" if context.crowded else "right"), len(growth), 0))
        cells += _values(context, entry, names, len(growth))
        growth.append(1)
    tiles = () if context.crowded else range(1, len(CELLS) + 1)
    return Grid(cells, Tracks([0] + [1] * len(names), Gap.XS, tiles), Tracks(growth, 0 if context.crowded else Gap.XS))


def _colour(name: str) -> str:
    return METRICS[name].colour if name in METRICS else "ink"


def _is_a_tile(context: PanelContext, name: str) -> bool:
    return name in CELLS and not context.crowded


def _header(context: PanelContext, name: str) -> Node:
    term = f"{name}_short" if name in CELLS else "ap" if name == "average_precision" else name
    style = context.style.but(colour=_colour(name), bold=True, align="center" if _is_a_tile(context, name) else "right")
    header = context.text(f"{name}.header", context.language.word(term), style, lines=3, widest=_WIDEST_NAME / 2)
    return column(padded(header, Gap.XS), anchor=1)


def _name(context: PanelContext, entry: _Entry, align: str) -> Node:
    match entry:
        case _Model(index):
            part, text, colour = str(index), context.model_name(index), context.model_colour(index)
        case _More(count):
            part, text, colour = "more", context.language.say("more", count=count), "muted"
        case _Summary(term):
            part, text, colour = term, context.language.word(term), "ink"
    style = context.style.but(colour=colour, bold=colour != "muted", align="left" if align == "left" else "right")
    return padded(context.text(f"{part}.name", text, style, lines=1 if context.crowded else 2, widest=_WIDEST_NAME), 2)


def _values(context: PanelContext, entry: _Entry, names: Sequence[str], turn: int) -> Iterator[Cell]:
    for at, name in enumerate(names, 1):
        if isinstance(entry, _Model) and _is_a_tile(context, name):
            yield Cell(_tile(context, entry.index, name), turn, at)
        elif not isinstance(entry, _More):
            yield Cell(_number(context, entry, name), turn, at)


def _tile(context: PanelContext, index: int, cell: str) -> Node:
    def says(view: View) -> str:
        return view.value(cell, index).text

    style, name = context.style.but(bold=True, align="center"), f"{context.name}.{index}.{cell}"
    count = context.text(f"{index}.{cell}.count", says, style, ink=lambda view: view.cell_ink(cell))
    return Plate(
        AtLeast(padded(count, Gap.S), down=_TILE),
        f"{name}.cell",
        lambda view: Paint(view.cell_ink(cell).ground),
        radius=Gap.XS,
        also=lambda box: CellHandle(Outcome(cell, index), box, f"{name}.count"),
    )


def _number(context: PanelContext, entry: _Model | _Summary, name: str) -> Node:
    def says(view: View) -> str:
        if isinstance(entry, _Model):
            return view.value(name, entry.index).starred
        values = [view.value(name, index) for index in range(len(view.models))]
        if values[0].state is State.HIDDEN:
            return HIDDEN
        numbers = [value.number for value in values if value.number is not None and not value.is_conventional]
        return _written(context, name, entry.of(numbers)) if numbers else "–"

    def ink(view: View) -> Ink:
        return Ink(_colour(name) if view.is_lit(name) else "muted")

    part = entry.index if isinstance(entry, _Model) else entry.term
    style = context.style.but(align="right", bold=not context.crowded or part == "median")
    return padded(context.text(f"{part}.{name}.value", says, style, ink=ink), Gap.XS)


def _written(context: PanelContext, name: str, number: float) -> str:
    language = context.language
    if name in METRICS:
        return language.rate(METRICS[name], number)
    if name in CELLS:
        return language.count(round(number) if all(model.whole for model in context.models) else number)
    return language.area(number)
