"""The confusion matrix, with each metric at the end of its row or its column; for several models, a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from prviz.core.frames import Frame
from prviz.core.scores import CELLS
from prviz.marks import Mark, Rect, Text
from prviz.marks.geometry import Box
from prviz.marks.typesetting import line
from prviz.panels.base import Panel, SizeHint
from prviz.panels.context import is_lit
from prviz.panels.parts.quadrants import Quadrants
from prviz.panels.parts.readout import Readout
from prviz.style.scale import LINE, Gap, Radius, Size, Stroke

_NARROWEST_CELL, _WIDEST_NAME = 96, 150
_MOST_NAME_LINES = 4
_PADDING = Gap.S + Gap.XS
_NARROW = 420


@dataclass(frozen=True)
class _Plan:
    """Where the read-outs go in a box of some width, and the heights that follow."""

    beside: dict[int, Readout]
    """By the row that each ends."""
    under: list[list[tuple[Readout, float, float]]]
    """Rows of read-outs, each with its left and right."""
    side: float
    cell_width: float
    cell_height: float
    rest_height: float


class MatrixPanel(Panel):
    @cached_property
    def _quadrants(self) -> Quadrants:
        return Quadrants(self.name, self.context, self.type)

    @cached_property
    def _readouts(self) -> list[Readout]:
        return [Readout(self.name, metric, self.context, self.type) for metric in self.context.metrics]

    def _cell_name(self, cell: str, count: float) -> str:
        language = self.language
        return f"{language.word(f'{cell}_short')} · {language.word(cell, count)}"

    @cached_property
    def _cell_names(self) -> list[str]:
        return [self._cell_name(cell, count) for cell in CELLS for count in (1, 2)]

    def _ending(self, lines: Sequence[Sequence[str]]) -> dict[int, Readout]:
        """The first read-out that is made of each row's or column's two cells."""
        found = {
            index: [each for each in self._readouts if set(each.metric.cells) == set(cells)]
            for index, cells in enumerate(lines)
        }
        return {index: readouts[0] for index, readouts in found.items() if readouts}

    def _plan(self, width: float, wide: bool) -> _Plan:
        quadrants, gap = self._quadrants, Gap.XS
        beside = self._ending(quadrants.arrangement) if wide else {}
        side = max((each.least_width + Gap.S for each in beside.values()), default=0)
        cell_width = (width - quadrants.gutter - side - gap) / 2
        middle = quadrants.gutter + cell_width
        ending = self._ending(list(zip(*quadrants.arrangement, strict=True))) if wide else {}
        spans = {
            0: (min(quadrants.gutter, middle - ending[0].least_width) if 0 in ending else 0, middle),
            1: (middle + gap, width),
        }
        ending = {
            at: each
            for at, each in ending.items()
            if spans[at][0] >= 0 and spans[at][1] - spans[at][0] >= each.least_width
        }
        if list(ending) == [0] and (right := spans[0][0] + ending[0].inline_width + 1) <= width:
            spans[0] = spans[0][0], max(middle, right)
        under = [[(each, *spans[at]) for at, each in ending.items()]] if ending else []
        rest = [each for each in self._readouts if each not in (*beside.values(), *ending.values())]
        pitch = max((each.least_width + gap for each in rest), default=width)
        abreast = max(1, min(len(rest), int((width + gap + 0.01) / pitch)))
        left = quadrants.gutter if abreast * pitch <= width - quadrants.gutter else 0
        for start in range(0, len(rest), abreast):
            row = rest[start : start + abreast]
            boxes = Box(left, 0, width, 0).columns([1] * len(row), gap)
            under.append([(each, box.left, box.right) for each, box in zip(row, boxes, strict=True)])
        lines = min(_MOST_NAME_LINES, self.type.depth(self._cell_names, cell_width - _PADDING))
        heights = [
            Size.COUNT + lines * LINE + Gap.S + gap,
            quadrants.least_row_height,
            *(each.height(side - Gap.S) for each in beside.values()),
        ]
        below = sum(_height(row) + (gap if index else Gap.S) for index, row in enumerate(under))
        return _Plan(beside, under, side, cell_width, max(heights), quadrants.header_height(cell_width) + gap + below)

    def size_hints(self) -> Sequence[SizeHint]:
        counts = self.type.width(self.context.count_shapes, Size.LARGE, True) + Gap.M
        one_line = max(
            counts * Size.COUNT / Size.LARGE, min(self.type.width(self._cell_names), _WIDEST_NAME) + _PADDING + 1
        )
        two_lines = max(
            counts, _NARROWEST_CELL, min(self.type.narrowest(self._cell_names, 2), _WIDEST_NAME) + _PADDING + 1
        )

        # With cells a little wider, the read-out under the last column fits on one line.
        last_column = self._ending([[row[1] for row in self._quadrants.arrangement]]).values()
        inline = max((each.inline_width + 1 - self._plan(_NARROW, True).side for each in last_column), default=0)
        stacked = max((each.least_width + 1 - self._plan(_NARROW, True).side for each in last_column), default=0)
        roomy = max(one_line, two_lines, inline if inline <= _WIDEST_NAME + _PADDING else stacked)

        # Read-outs that end no row or column stand two abreast, if there are several.
        loose = [each.least_width for each in self._readouts if len(each.metric.cells) > 2]
        paired = 2 * max(loose) + Gap.XS if len(loose) > 1 else 0

        def hint(cell: float, wide: bool, drawback: float, least: float = 0) -> SizeHint:
            width = self._quadrants.gutter + 2 * cell + Gap.XS + self._plan(_NARROW, wide).side
            width = max(width, *(each.least_width for each in self._readouts), least)
            height = (plan := self._plan(width, wide)).rest_height + 2 * plan.cell_height
            return SizeHint(width, height, width + Gap.M, height + Gap.S if wide else height * 1.25, drawback)

        return [hint(roomy, True, 0, paired), hint(two_lines, True, 0.1), hint(_NARROWEST_CELL, False, 1.5, _NARROW)]

    def lay_out(self, box: Box) -> None:
        *wide, narrow = self.size_hints()
        is_wide = max(hint.fit(box) for hint in wide) >= min(1, narrow.fit(box)) - 0.01
        box = box.at_most(max(wide[0].least_width, 3.2 * box.height), box.height)
        plan = self._plan(box.width, is_wide)
        box = box.at_most(box.width, plan.rest_height + 2 * max(plan.cell_height, plan.cell_width * 0.8))
        below = plan.rest_height - self._quadrants.header_height(plan.cell_width) - Gap.XS
        self._cells, self._fixed = self._quadrants.lay_out(box.inset(right=plan.side, bottom=below))
        rows = [self._cells[row[0]] for row in self._quadrants.arrangement]
        self._places = [
            (each, rows[at].span(box.right - plan.side + Gap.S, plan.side - Gap.S)) for at, each in plan.beside.items()
        ]
        top = rows[1].bottom + Gap.S
        for row in plan.under:
            self._places += [
                (each, Box(box.left + left, top, box.left + right, top + _height(row))) for each, left, right in row
            ]
            top += _height(row) + Gap.XS
        self._ties = {each: tie for each, place in self._places if (tie := self._tie(each, place))}
        self._name_height = LINE * min(_MOST_NAME_LINES, self.type.depth(self._cell_names, plan.cell_width - _PADDING))
        room = min(Size.HUGE, max(Size.COUNT, (rows[0].height - self._name_height) * 0.5))
        self._count_size = self.type.size_for_line(self.context.count_shapes, plan.cell_width - Gap.M, room, bold=True)
        self._note = self._convention_note(box, [place for _, place in self._places if place.top > rows[1].bottom])

    def _convention_note(self, box: Box, under: Sequence[Box]) -> Text:
        """Beside the read-outs under the cells if there is room, or else in the top corner."""
        note = partial(line, f"{self.name}.convention", text=self.language.say("convention_note"), colour="muted")
        width = self.type.width(note.keywords["text"]) + Gap.S
        if row := [place for place in under if place.top == under[0].top]:
            if row[0].left - box.left >= width:
                return note(row[0].left - Gap.S, row[0].y, align="right")
            if box.right - row[-1].right >= width:
                return note(row[-1].right + Gap.S, row[-1].y)
        return note(box.left, box.top + LINE / 2)

    def _tie(self, readout: Readout, place: Box) -> Box | None:
        """A bar in the metric's colour, at the end of the row or column that it is read from."""
        if len(readout.metric.cells) != 2:
            return None
        cells = self._cells[readout.metric.cells[0]].joined(self._cells[readout.metric.cells[1]])
        is_row = cells.height < 1.5 * self._cells["tp"].height
        if is_row and place.top == cells.top:
            return cells.span(cells.right + Gap.XS, Gap.XS).padded(0, Gap.XS)
        is_under = not is_row and abs(place.top - cells.bottom - Gap.S) < 1 and place.left <= cells.x <= place.right
        return cells.strip(cells.bottom + Gap.XS, Gap.XS).padded(Gap.XS, 0) if is_under else None

    def marks(self, frame: Frame) -> list[Mark]:
        context, at, emphasis, marks = self.context, frame.points[0], frame.emphasis, [*self._fixed]
        for cell, box in self._cells.items():
            name, count, lit = f"{self.name}.{cell}", getattr(at.counts, cell), is_lit(cell, emphasis)
            fill, ink = (cell, "auto") if lit else ("faded", "muted")
            crossed = frame.came_from is not None and getattr(frame.came_from[0].counts, cell) != count
            top = box.y - (self._count_size + self._name_height + 2) / 2
            words, place = (
                self._cell_name(cell, 2 if cell in emphasis.hidden else count),
                box.padded(_PADDING / 2, 0).strip(top + self._count_size + 2, self._name_height),
            )
            marks += [
                Rect(f"{name}.cell", box, fill, "ink" if crossed else None, Stroke.BOLD * crossed, Radius.CORNER),
                line(
                    f"{name}.count",
                    box.x,
                    top + self._count_size / 2 + 1,
                    context.count_text(cell, at, emphasis),
                    self._count_size,
                    ink,
                    "center",
                    True,
                    fill,
                ),
                *self.type.paragraph(f"{name}.name", place, words, Size.SMALL, ink, "center", ground=fill),
            ]
        for readout, place in self._places:
            marks += readout.marks(place, at, emphasis)
            if readout in self._ties and is_lit(readout.metric.name, emphasis):
                marks.append(Rect(f"{readout.name}.tie", self._ties[readout], readout.metric.colour))
        conventional = any(context.metric_text(metric, at, emphasis).endswith("*") for metric in context.metrics)
        return marks + [self._note] * conventional


def _height(row: Sequence[tuple[Readout, float, float]]) -> float:
    return max(each.height(right - left) for each, left, right in row)
