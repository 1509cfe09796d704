"""The four outcomes, each drawn, and what one more of it does to each metric."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from prviz.core.frames import Emphasis, Frame
from prviz.core.metrics import Metric
from prviz.core.scores import CELLS, Counts
from prviz.marks import Area, Line, Mark, Points, Rect
from prviz.marks.geometry import Box
from prviz.panels.base import Panel, SizeHint
from prviz.panels.context import class_of, is_lit
from prviz.panels.parts.cards import PHONE, cell_colours, shaped
from prviz.panels.parts.drawings import draw_outcome
from prviz.panels.parts.passages import Passage, stack
from prviz.panels.parts.quadrants import Quadrants
from prviz.style.scale import LINE, Gap, Radius, Size, Stroke

_TYPICAL = Counts(30, 20, 20, 30)
_TALLEST_DRAWING = 1.4
_LEAST_DRAWING, _LEAST_TEXT, _SIDE_BY_SIDE = 110, 220, 340


def _effect(metric: Metric, cell: str) -> str:
    before, after = (metric.of(at) or 0 for at in (_TYPICAL, replace(_TYPICAL, **{cell: getattr(_TYPICAL, cell) + 1})))
    return "unchanged" if after == before else "rises" if after > before else "falls"


def _effect_sign(name: str, effect: str, x: float, y: float, colour: str) -> Mark:
    """A triangle that points up or down, or an equals sign."""
    if effect == "unchanged":
        xs, ys = np.array([[-1, 1, np.nan, -1, 1], [-0.4, -0.4, np.nan, 0.4, 0.4]]) * Radius.MARKER
        return Line(name, Points(x + xs, y + ys), colour, Stroke.THIN, crisp=True)
    xs, ys = np.array([[-1, 1, 0], [-0.8, -0.8, 0.8]]) * Radius.POINT
    return Area(name, Points(x + xs, y + (ys if effect == "falls" else -ys)), colour)


class OutcomesPanel(Panel):
    """Each cell has its name in a band, then the drawing beside its texts or, if the cell is narrow, over them."""

    needs_threshold = False

    @cached_property
    def _quadrants(self) -> Quadrants:
        return Quadrants(self.name, self.context, self.type, Size.BODY)

    def _heading(self, cell: str, size: float, colour: str = "auto") -> Passage:
        return Passage(
            f"{self.name}.{cell}.name", self.language.word(f"{cell}_name"), max(size + Gap.XS, Size.BODY), colour, True
        )

    def _description(self, cell: str, size: float, colour: str = "ink") -> Passage:
        text = self.language.word(cell) if cell in self.language.own else ""
        return Passage(f"{self.name}.{cell}.description", text, size, colour)

    def _effect_text(self, metric: Metric, cell: str, size: float, colour: str = "ink") -> Passage:
        text = self.language.say(effect := _effect(metric, cell), metric=self.language.word(metric.name))
        return Passage(f"{self.name}.{cell}.{metric.name}.effect", text, size, colour, effect != "unchanged")

    def _text_width(self, width: float) -> float:
        """In a cell of this width."""
        return max(_LEAST_TEXT, width / 2) if width >= _SIDE_BY_SIDE else width - Gap.M

    def _heights(self, width: float, size: float) -> tuple[float, list[float]]:
        """Of the band; and of the description and each effect, the same in every cell."""
        text = self._text_width(width)
        band = max(self._heading(cell, size).height(self.type, width - Gap.M) for cell in CELLS) + Gap.S
        description = max(self._description(cell, size).height(self.type, text) for cell in CELLS)
        effects = [
            max(self._effect_text(metric, cell, size).height(self.type, text - LINE) for cell in CELLS)
            for metric in self.context.metrics
        ]
        return band, [description and description + Gap.S, *effects]

    def _cell_height(self, width: float, size: float) -> float:
        band, texts = self._heights(width, size)
        body = max(sum(texts), _LEAST_DRAWING) if width >= _SIDE_BY_SIDE else sum(texts) + _LEAST_DRAWING + Gap.S
        return band + body + Gap.M

    def size_hints(self) -> Sequence[SizeHint]:
        def hint(width: float, shape: float) -> SizeHint:
            cell = (width - self._quadrants.gutter - Gap.S) / 2
            height = self._quadrants.header_height(cell) + 2 * self._cell_height(cell, Size.SMALL) + Gap.S
            return shaped(width, height, shape)

        return [
            hint(self._quadrants.gutter + 2 * (_SIDE_BY_SIDE + Gap.M), 0.5),
            hint(1.5 * PHONE, 0.95),
            hint(PHONE, 1.6),
        ]

    def lay_out(self, box: Box) -> None:
        self._cells, self._headers = self._quadrants.lay_out(box.at_most(2.6 * box.height, 2.2 * box.width), Gap.S)
        cell = self._cells["tp"]
        self._size = (
            Size.BODY
            if cell.width > _LEAST_TEXT and self._cell_height(cell.width, Size.BODY) <= cell.height
            else Size.SMALL
        )
        self._band, self._rows = self._heights(cell.width, self._size)
        self._parts = {name: self._split(place) for name, place in self._cells.items()}
        self._drawings = {
            (name, lit): draw_outcome(f"{self.name}.{name}", self.settings.drawing, name, drawing, lit)
            for name, (drawing, _) in self._parts.items()
            for lit in (True, False)
        }

    def _split(self, cell: Box) -> tuple[Box, Box]:
        """The room for the drawing, and for the texts."""
        body, width, height = cell.inset(top=self._band).padded(Gap.S), self._text_width(cell.width), sum(self._rows)
        if cell.width >= _SIDE_BY_SIDE:
            return body.inset(right=width + Gap.S), body.inset(left=body.width - width).at_most(width, height)
        body = body.at_most(width, height + _TALLEST_DRAWING * width)
        return body.inset(bottom=height + Gap.S), body.inset(top=body.height - height)

    def _cell(self, cell: str, box: Box, emphasis: Emphasis) -> list[Mark]:
        name, lit, size, (fill, ink) = (
            f"{self.name}.{cell}",
            is_lit(cell, emphasis),
            self._size,
            cell_colours(cell, emphasis),
        )
        ground, band = f"{class_of(cell) if lit else 'muted'}/7", box.strip(box.top, self._band)
        description, *rows = self._parts[cell][1].rows(self._rows)
        marks: list[Mark] = [
            Rect(f"{name}.cell", box, ground, radius=Radius.CORNER),
            Rect(f"{name}.band", band, fill, radius=Radius.CORNER),
            *stack(self.type, band.padded(Gap.S, 0), [self._heading(cell, size, ink)], fill),
            *self._drawings[cell, lit],
            *stack(self.type, description, [self._description(cell, size, "ink" if lit else "muted")], ground, "left"),
        ]
        for metric, row in zip(self.context.metrics, rows, strict=True):
            effect = _effect(metric, cell)
            colour = metric.colour if effect != "unchanged" and is_lit(metric.name, emphasis) else "muted"
            marks.append(_effect_sign(f"{name}.{metric.name}.{effect}", effect, row.left + Gap.S, row.y, colour))
            marks += stack(
                self.type, row.inset(left=LINE), [self._effect_text(metric, cell, size, colour)], ground, "left"
            )
        return marks

    def marks(self, frame: Frame) -> list[Mark]:
        return [
            *self._headers,
            *(mark for cell, box in self._cells.items() for mark in self._cell(cell, box, frame.emphasis)),
        ]
