"""Relevant and selected individuals, with each metric as a fraction of the picture's regions."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from prviz.core.frames import Emphasis, Frame
from prviz.core.metrics import METRICS, Metric
from prviz.core.scores import CELLS, Counts
from prviz.errors import PrvizError
from prviz.marks import Area, Dots, Line, Mark, Points, Rect
from prviz.marks.geometry import Box
from prviz.marks.typesetting import line
from prviz.panels.context import PanelContext, class_of, is_lit
from prviz.panels.parts.cards import Card, CardsPanel, cell_colours, cells_above, question
from prviz.panels.parts.dots import signs
from prviz.panels.parts.passages import Term, equation, equation_width
from prviz.panels.parts.plot import stroke
from prviz.panels.parts.quadrants import Quadrants
from prviz.panels.parts.readout import parts_text
from prviz.style.scale import LEADING, LINE, Gap, Radius, Size, Stroke

_MOST_DOTS, _WIDEST_PITCH = 200, 44
_TERMS = {"positive": "relevant", "negative": "not_relevant", "flagged": "selected", "not_flagged": "not_selected"}
_QUESTIONS = {("positive", "flagged"): "selected_question", ("flagged", "positive"): "relevant_question"}
_BANDS = {"fn": "tp", "tn": "fp"}
"""Each class is a band, of which the oval holds one cell."""
_SQUARENESS = 3.2
_INSIDE_OVAL = 2 ** (-1 / _SQUARENESS)
_MINIATURE = 3.7, 2.4
"""In ems."""


def _is_made_of_regions(metric: Metric) -> bool:
    return metric.counted and metric.parts(Counts(1, 1, 1, 1)) == (len(cells_above(metric)), len(metric.cells))


def _oval(box: Box, within: Box) -> Points:
    turn = np.linspace(0, 2 * np.pi, 121)
    xs, ys = (np.sign(wave) * np.abs(wave) ** (2 / _SQUARENESS) / 2 for wave in (np.cos(turn), np.sin(turn)))
    return Points(
        np.clip(box.x + xs * box.width, within.left, within.right),
        np.clip(box.y + ys * box.height, within.top, within.bottom),
    )


class _Regions:
    """The picture's shapes, at any size."""

    def __init__(self, cells: dict[str, Box], margin: float, radius: float) -> None:
        self.cells, self._radius = cells, radius
        self.oval = cells["tp"].joined(cells["fp"]).padded(margin)
        self.outline = _oval(self.oval, self.oval)
        self._halves = {cell: _oval(self.oval, cells[cell]) for cell in _BANDS.values()}

    def shrunk_to(self, box: Box) -> "_Regions":
        whole = self.cells["tp"].joined(self.cells["tn"])
        rows, columns = box.rows([1, 1]), box.columns([1, 1])
        cells = {
            cell: columns[place.x > whole.x].strip(rows[place.y > whole.y].top, box.height / 2)
            for cell, place in self.cells.items()
        }
        return _Regions(cells, Stroke.BOLD, Radius.CORNER / 2)

    def marks(self, name: str, fills: dict[str, str], edge: str | None = None) -> list[Mark]:
        marks: list[Mark] = []
        for outer, inner in _BANDS.items():
            band = self.cells[outer].joined(self.cells[inner])
            marks.append(
                Rect(f"{name}.{outer}.region", band, fills[outer], edge, Stroke.HAIR if edge else 0, self._radius)
            )
            marks.append(Area(f"{name}.{inner}.region", self._halves[inner], fills[inner]))
        return marks


class SelectionPanel(CardsPanel):
    @classmethod
    def check(cls, context: PanelContext, settings: Any) -> None:
        for metric in context.metrics:
            if not _is_made_of_regions(metric):
                usable = ", ".join(name for name, each in METRICS.items() if _is_made_of_regions(each))
                raise PrvizError(
                    f"the selection panel draws a metric as a fraction of regions, and {metric.name} is not one. "
                    f"Choose metrics from {usable}; or use the matrix panel."
                )

    def _word(self, term: str) -> str:
        return self.language.word(_TERMS[term])

    @cached_property
    def _quadrants(self) -> Quadrants:
        return Quadrants(self.name, self.context, self.type, Size.BODY, {term: self._word(term) for term in _TERMS})

    @cached_property
    def _per_dot(self) -> float:
        size = max(sum(vars(at.counts).values()) for at in self.context.points)
        whole = all(model.original.whole for model in self.context.every_model())
        return math.ceil(round(size) / _MOST_DOTS) if whole else size / _MOST_DOTS

    def legend(self) -> str:
        return "" if self._per_dot == 1 else self.language.say("dots_grouped", count=self.language.count(self._per_dot))

    def _dot_count(self, count: float) -> int:
        return max(round(count / self._per_dot), int(count > 0))

    @cached_property
    def _ems(self) -> dict[str, list[float]]:
        """For each metric, the widths of its pictures, its counts and its value."""
        context, plain = self.context, Emphasis()
        return {
            metric.name: [
                _MINIATURE[0],
                self.type.width((part for at in context.points for part in parts_text(context, metric, at, plain)), 1)
                + 0.3,
                self.type.width((context.metric_text(metric, at, plain) for at in context.points), 1, True),
            ]
            for metric in context.metrics
        }

    def _widths(self, metric: Metric, size: float) -> list[float]:
        return [ems * size for ems in self._ems[metric.name]]

    def card(self, metric: Metric) -> Card:
        def body(size: float) -> tuple[float, float]:
            return equation_width(self._widths(metric, size), size), 2 * _MINIATURE[1] * size + Gap.M

        return Card(self, metric, question(metric, self.language, _QUESTIONS, self._word), body)

    def diagram_height(self, width: float) -> float:
        return self._quadrants.header_height((width - self._quadrants.gutter) / 2 - Gap.S) + 15 * LINE

    def _label(self, cell: str, count_text: str, count: float) -> str:
        return f"{count_text} {self.language.word(cell, count, in_a_sentence=True)}"

    def lay_out_diagram(self, box: Box) -> None:
        cells, self._headers = self._quadrants.lay_out(box, Gap.XS)
        self._regions = regions = _Regions(cells, Gap.S, 2 * Radius.CORNER)
        inside = regions.oval.at_most(regions.oval.width * _INSIDE_OVAL, regions.oval.height * _INSIDE_OVAL)
        rooms = {cell: place.padded(Gap.S) for cell, place in cells.items()}
        for outer, inner in _BANDS.items():
            room = rooms[inner]
            rooms[inner] = room = Box(*map(max, room[:2], inside[:2]), *map(min, room[2:], inside[2:]))
            if cells[outer].top == cells[inner].top:
                rooms[outer] = rooms[outer].strip(room.top, room.height)
        labels = [self._label(cell, shape, n) for cell in CELLS for shape in self.context.count_shapes for n in (1, 2)]
        self._label_size = self.type.size_to_fit(labels, rooms["tp"].width, LINE, Size.BODY, True)
        depth = self._label_size * LEADING * min(3, self.type.depth(labels, rooms["tp"].width, self._label_size, True))
        self._lay_out_dots({cell: room.inset(bottom=depth + Gap.XS) for cell, room in rooms.items()}, depth)
        self._miniatures: dict[Card, list[_Regions]] = {}
        for card in self.cards:
            widths = self._widths(card.metric, card.size)
            place = card.body.span(card.body.x - equation_width(widths, card.size) / 2, widths[0])
            self._miniatures[card] = [regions.shrunk_to(half) for half in place.rows([1, 1], Gap.M)]

    def _lay_out_dots(self, rooms: dict[str, Box], label_height: float) -> None:
        """Each cell has a block of places for the most that it will hold, so dots come and go but never move."""
        most = {cell: self._dot_count(max(getattr(at.counts, cell) for at in self.context.points)) for cell in CELLS}
        pitches = (pitch / 2 for pitch in range(2 * _WIDEST_PITCH, 0, -1))
        pitch = next(
            (
                p
                for p in pitches
                if all((room.width // p) * (room.height // p) >= most[cell] for cell, room in rooms.items())
            ),
            1,
        )
        self._radius, self._places, self._labels, blocks = pitch * 0.42, {}, {}, {}
        for cell, room in rooms.items():
            count, (most_across, most_down) = (
                most[cell],
                (max(1, int(side // pitch)) for side in (room.width, room.height)),
            )
            widths = range(min(most_across, max(1, math.ceil(count / most_down))), most_across + 1)
            across = min(
                widths, key=lambda n: abs(n - math.sqrt(count * most_across / most_down)) + 3 * (count % n > 0)
            )
            blocks[cell] = np.divmod(np.arange(count), across)
        for cell, room in rooms.items():
            tallest = max(blocks[each][0].max(initial=0) + 1 for each in CELLS if rooms[each].top == room.top)
            (rows, columns), floor = blocks[cell], room.y + float(tallest) * pitch / 2
            xs = room.x + (columns - columns.max(initial=0) / 2) * pitch
            self._places[cell] = Points(xs, floor - (rows + 0.5) * pitch)
            self._labels[cell] = room.strip(floor + Gap.XS, label_height)

    def _fraction(self, card: Card, frame: Frame) -> list[Mark]:
        metric, at, emphasis = card.metric, frame.points[0], frame.emphasis
        (colour, ground), (above, below) = card.colours(emphasis), self._miniatures[card]
        value = self.context.metric_text(metric, at, emphasis)
        terms: dict[str, Term] = {
            "regions": "",
            "counts": parts_text(self.context, metric, at, emphasis),
            "value": value,
        }
        marks = [
            *card.marks(emphasis),
            *equation(card.name, card.body, terms, self._widths(metric, card.size), card.size, colour, ground),
        ]

        def fills(cells: Sequence[str]) -> dict[str, str]:
            lit = is_lit(metric.name, emphasis)
            return {cell: (cell if lit else "rule") if cell in cells else ground for cell in CELLS}

        for part, regions, cells in (("above", above, cells_above(metric)), ("below", below, metric.cells)):
            marks += regions.marks(f"{card.name}.{part}", fills(cells), "rule")
            marks.append(Line(f"{card.name}.{part}.oval", regions.outline, "muted", Stroke.HAIR))
        span = above.cells["tp"].joined(above.cells["tn"])
        marks.append(stroke(f"{card.name}.line", span.left, card.body.y, span.right, card.body.y, "ink", Stroke.THIN))
        if value.endswith("*"):
            note = self.language.say("convention_note")
            marks.append(
                line(
                    f"{card.name}.convention",
                    card.box.right - Gap.S,
                    card.body.bottom - LINE / 2,
                    note,
                    colour="muted",
                    align="right",
                    ground=ground,
                )
            )
        return marks

    def marks(self, frame: Frame) -> list[Mark]:
        at, emphasis = frame.points[0], frame.emphasis
        marks = [
            *self._headers,
            *self._regions.marks(self.name, {cell: cell_colours(cell, emphasis)[0] for cell in CELLS}),
        ]
        marks.append(Line(f"{self.name}.oval", self._regions.outline, "ink", Stroke.BOLD))
        for cell in CELLS:
            name, count, (ground, ink) = f"{self.name}.{cell}", getattr(at.counts, cell), cell_colours(cell, emphasis)
            hidden = cell in emphasis.hidden
            fill, hue = ("background", class_of(cell)) if is_lit(cell, emphasis) else ("rule", "background")
            label = self._label(cell, self.context.count_text(cell, at, emphasis), 2 if hidden else count)
            marks += self.type.paragraph(
                f"{name}.name", self._labels[cell], label, self._label_size, ink, "center", True, ground
            )
            if count and not hidden:
                dots = Dots(f"{name}.dots", self._places[cell], self._radius, fill, stop=self._dot_count(count))
                marks += [dots, signs(f"{name}.signs", *dots.shown, self._radius, class_of(cell) == "positive", hue)]
        return marks + [mark for card in self.cards for mark in self._fraction(card, frame)]
