"""A row for each group, with its size and its prevalence, and a dot for each value on a common scale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.grid import Cell, Grid, Lines, Tracks, column, row
from prviz.boxes.node import NOTHING, Node, Span, space
from prviz.boxes.scale import TICK_ROW, BottomAxis, Scale
from prviz.boxes.wrappers import Guide, Padded
from prviz.core.metrics import METRICS
from prviz.marks import Mark, point, segment
from prviz.marks.geometry import Box
from prviz.marks.page import Part
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext, View
from prviz.panels.parts.entries import ModelLine, colour_of, entries_of, heading_of, value_scale
from prviz.style.scale import LINE, Gap, Radius, Stroke
from prviz.text.values import State

_PLOT_WIDTH, _ROW_HEIGHT = Span(70, 150), Span(LINE, 1.6 * LINE)
_WIDEST_NAME = 220
_FEWEST = 5


class _GroupRow(NamedTuple):
    name: Node
    facts: Sequence[Node]
    values: Sequence[Node]


@dataclass(frozen=True)
class GroupRows(Node):
    """It lists as many groups as its height holds."""

    context: PanelContext
    names: Sequence[str]

    def width(self) -> Span:
        return self._whole.width()

    def height(self, width: float) -> Span:
        return Span(self._table(_FEWEST).height(width).least, self._whole.height(width).wished)

    def place(self, box: Box) -> Iterator[Part]:
        most = min(len(self.context.models), max(_FEWEST, int(box.height / LINE)))
        tables = (self._table(count) for count in range(most, _FEWEST, -1))
        table = next((each for each in tables if each.fits(box)), None) or self._table(_FEWEST)
        return table.place(box.strip(box.top, min(box.height, 1.5 * table.height(box.width).wished)))

    @cached_property
    def _whole(self) -> Node:
        return self._table(len(self.context.models))

    @cached_property
    def _worst_first(self) -> tuple[list[int], str]:
        """The groups, and what they are ranked by. Precision follows prevalence, so recall comes before it."""
        context, view = self.context, self.context.extremes.rests[-1]
        name = "recall" if "recall" in self.names else self.names[0]
        rule = context.language.word({"roc_auc": "auc"}.get(name, name), in_a_sentence=True)
        if name not in METRICS:
            values = [getattr(model, name) for model in view.models]
        else:
            values = [METRICS[name].of(model.counts(view.cut(index))) for index, model in enumerate(view.models)]
            rule += f" ({view.labelled('threshold')})"
        sign = -1 if name in METRICS and METRICS[name].lower_is_better else 1
        return sorted(range(len(values)), key=lambda index: (values[index] is None, sign * (values[index] or 0))), rule

    def _table(self, count: int) -> Node:
        context, (ranked, rule) = self.context, self._worst_first
        has_a_mean = context.family is not None and not context.has_groups
        entries = [
            each
            for each in entries_of(context)
            if each.index in ranked[:count] or each.part == "all" or (each.part == "mean" and has_a_mean)
        ]
        left_out = len(ranked) - count
        note = context.language.say("worst_shown", shown=count, count=left_out, metric=rule) if left_out > 0 else ""
        table = self._grid(entries, is_stacked=False)
        if context.is_alone:
            table = FirstThatFits([table, Padded(self._grid(entries, is_stacked=True), left=Gap.S)])
        return column(table, context.text("left_out", note, context.quiet, lines=3), growth=[1, 0])

    @property
    def _facts(self) -> list[str]:
        """What is said of each group before its values."""
        facts = ["size", "prevalence"] if self.context.has_groups or self.context.sizes_differ else ["prevalence"]
        return [*facts, "threshold"] if self.context.extremes.thresholds_differ else facts

    def _grid(self, entries: Sequence[ModelLine], is_stacked: bool) -> Node:
        """On a narrow page, a group's dots are stacked under its name and its facts."""
        guides = [Guide() for _ in self._facts]
        plots, depth = 2 * len(self.names), 2 if is_stacked else 1
        first = 0 if is_stacked else 1 + len(guides)
        cells = []
        for turn, (name, facts, values) in enumerate([self._head(), *map(self._row, entries)]):
            words = [name, *map(Guide.as_wide, guides, facts)]
            if is_stacked:
                line = row(*words, gap=Gap.M, growth=[1] + [0] * len(facts))
                cells.append(Cell(line, depth * turn, 0, columns=plots))
            else:
                cells += [Cell(node, turn, at) for at, node in enumerate(words)]
            level, span = depth * (turn + 1) - 1, plots // len(values)
            cells += [Cell(node, level, first + span * at, columns=span) for at, node in enumerate(values)]
        rows = depth * (len(entries) + 1)
        cells.append(Cell(space(down=TICK_ROW), rows, 0))
        across = Tracks([0] * first + [1, 0] * len(self.names), Gap.M, even=range(first, first + plots, 2))
        down = Tracks([0] * depth + [1] * (rows - depth) + [0])
        return Grid(cells, across, down, partial(self._furniture, entries, first, depth))

    def _head(self) -> _GroupRow:
        context, facts, values = self.context, [], []
        for name in self._facts:
            head = context.text(f"{name}.header", heading_of(context, name), self._style(name), lines=2, widest=100)
            facts.append(Padded(head, right=Gap.S))
        for name in self.names:
            style = self._style(name).but(align="left")
            values.append(context.text(f"{name}.header", heading_of(context, name), style, lines=3))
        return _GroupRow(NOTHING, facts, values)

    def _row(self, entry: ModelLine) -> _GroupRow:
        context, values = self.context, []
        colour = entry.colour if context.look.names_each_curve and not context.is_alone else "ink"
        style = context.style.but(bold=True, colour=colour)
        title = context.text(f"{entry.part}.name", entry.title, style, widest=_WIDEST_NAME)
        for name in self.names:
            plot = context.shape(partial(self._dot, entry, name), _PLOT_WIDTH, _ROW_HEIGHT)
            values += [plot, self._number(entry, name)]
        return _GroupRow(title, [self._number(entry, fact) for fact in self._facts], values)

    def _style(self, name: str) -> Style:
        """Facts are quiet."""
        style = self.context.quiet.but(align="right")
        return style.but(colour=colour_of(name), bold=True) if name in self.names else style

    def _number(self, entry: ModelLine, name: str) -> Node:
        def says(view: View) -> str:
            value = entry.read(view, name)
            if name == "threshold" and entry.index is None:
                return ""
            return "–" if value.state in (State.UNDEFINED, State.CONVENTION) else value.text

        return Padded(self.context.text(f"{entry.part}.{name}.value", says, self._style(name)), right=Gap.S)

    def _dot(self, entry: ModelLine, name: str, box: Box, view: View) -> Iterator[Mark]:
        value, own = entry.read(view, name), f"{self.context.name}.{entry.part}.{name}"
        yield segment(f"{own}.track", (box.left, box.y), (box.right, box.y), "grid")
        for turn, x in enumerate((box.left, box.x, box.right)):
            yield segment(f"{own}.grid", (x, box.top), (x, box.bottom), "grid", which=str(turn))
        if value.is_measured:
            shares = self._scale.share(np.array([value.number, *(value.ends or ())]))
            x, *ends = (box.left + shares * box.width).tolist()
            if ends:
                yield segment(f"{own}.interval", (ends[0], box.y), (ends[1], box.y), colour_of(name), width=Stroke.BOLD)
            yield point(f"{own}.point", (x, box.y), colour_of(name), radius=Radius.MARKER + 0.5)

    @cached_property
    def _scale(self) -> Scale:
        return value_scale(self.context, self.names)

    def _furniture(self, entries: Sequence[ModelLine], first: int, depth: int, lines: Lines) -> Iterator[Part]:
        name, last = self.context.name, len(lines.rows) - 1
        for turn, each in enumerate(self.names):
            yield from BottomAxis(f"{name}.{each}", self._scale).place(lines.box(last, first + 2 * turn))
        for turn, entry in enumerate(entries, 1):
            if entry.part == "all" or depth > 1:
                box = lines.box(depth * turn, 0, columns=len(lines.columns))
                colour = "muted" if entry.part == "all" else "rule"
                yield segment(f"{name}.rule", (box.left, box.top), (box.right, box.top), colour, which=entry.part)
