"""Relevant and selected individuals, with each metric as a fraction of the picture's regions."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from prviz.core.frames import Emphasis, Frame
from prviz.core.scores import Array
from prviz.drawing.geometry import Box
from prviz.drawing.widgets import fraction
from prviz.panels.base import Panel, PanelContext, SizeHint
from prviz.panels.parts.cards import beside_or_under, draw_card
from prviz.panels.parts.quadrants import cells_of, draw_headers
from prviz.panels.parts.readout import METRICS, metric_texts
from prviz.style.theme import DENOMINATORS

if TYPE_CHECKING:
    from prviz.drawing.lettering import Label

_MOST_DOTS = 200
_NAME_ROW = 30


class SelectionPanel(Panel):
    summary = "Dots split into relevant and not, a region around the selected, and each metric as a fraction of them."
    compares_models = False
    needs_threshold = False

    @classmethod
    def rooms(cls, stage: PanelContext) -> Sequence[SizeHint]:
        return [SizeHint(880, 440, 1150, 540), SizeHint(600, 600, 700, 800)]

    @classmethod
    def legend(cls, stage: PanelContext) -> str:
        each = cls._rows_per_dot(stage)
        count = stage.language.count(each)
        return "" if each == 1 else stage.language.say("dots_grouped", count=count, items=stage.words["items"])

    @staticmethod
    def _rows_per_dot(stage: PanelContext) -> float:
        model = stage.models[0]
        return math.ceil(model.size / _MOST_DOTS) if model.whole else model.size / _MOST_DOTS

    def draw(self, box: Box) -> None:
        grid, cards = beside_or_under(box, self.is_wide(box), max(340, box.width * 0.33), 210)
        self._draw_population(grid)
        self.numbers = {metric: self._draw_fraction(card, metric) for metric, card in zip(METRICS, cards, strict=True)}

    def _draw_population(self, box: Box) -> None:
        sheet, theme, say = self.sheet, self.theme, self.language.say
        rows, columns = [say("relevant"), say("not_relevant")], [say("not_selected"), say("selected")]
        gutter = min(sheet.width(rows, 19, bold=True), 125) + 19
        grid = draw_headers(sheet, box.inset(right=8, bottom=8), gutter, rows, columns, 19, bold=True, clearance=10)
        self._cells = cells = cells_of(grid, gap=12)
        for left, right, hue in (("fn", "tp", theme.positive), ("tn", "fp", theme.negative)):
            ground = theme.tint(hue, 0.11)
            sheet.rect(cells[left].joined(cells[right]), ground, radius=10)
            for outcome in (left, right):
                place = cells[outcome].strip(cells[outcome].bottom - _NAME_ROW, _NAME_ROW - 6).padded(8, 0)
                sheet.paragraph(
                    place, f"{say(outcome)} · {self.stage.words[outcome]}", 16, align="center", ground=ground
                )
        sheet.rect(cells["tp"].joined(cells["fp"]).padded(-6), edge=theme.ink, width=3, radius=15)

        most = max(
            self._dot_count(count) for reading in self.stage.readings() for count in vars(reading.counts).values()
        )
        room = self._dot_room("tp")
        self._pitch = next(p for p in range(56, 0, -1) if (room.width // p) * (room.height // p) >= most or p == 1)
        radius = self._pitch * 0.38
        with sheet.moving():
            self.dots = {outcome: sheet.dots([], [], radius, theme.fill(outcome)) for outcome in cells}
            self._signs = {outcome: sheet.line([], [], theme.ink, radius / 5.5) for outcome in cells}

    def _dot_room(self, outcome: str) -> Box:
        return self._cells[outcome].inset(10, 10, 10, _NAME_ROW + 2)

    def _dot_count(self, count: float) -> int:
        return max(round(count / self._rows_per_dot(self.stage)), count > 0)

    def _draw_fraction(self, card: Box, metric: str) -> tuple["Label", ...]:
        sheet, theme, language, stage = self.sheet, self.theme, self.language, self.stage
        question = language.say(
            "selected_question" if metric == "precision" else "relevant_question", items=stage.words["items"]
        )
        room, ground = draw_card(sheet, card, language, metric, question)
        values, _, totals = zip(*{metric_texts(stage, metric, reading) for reading in stage.readings()}, strict=True)
        side = min(44, room.height / 2 - 9)
        length = side * 1.5 + 80 + sheet.width(totals, 22) + 10 + sheet.width(values, 26, bold=True)
        scale = min(1, room.width / length)
        x = room.x - length * scale / 2
        icon = Box(x, room.y - 7 - side * scale, x + side * 1.5 * scale, room.y - 7)
        self._draw_icon(icon, ("tp",))
        self._draw_icon(icon.strip(room.y + 7, icon.height), DENOMINATORS[metric])
        sheet.line([icon.left - 4, icon.right + 4], [room.y] * 2, theme.ink, 2, crisp=True)
        width = (sheet.width(totals, 22) + 10) * scale
        for x in (icon.right + 24 * scale, icon.right + 62 * scale + width):
            sheet.text(x, room.y, "=", 22 * scale, align="center", ground=ground)
        with sheet.moving():
            parts = fraction(
                sheet, icon.right + 43 * scale + width / 2, room.y, width, ("", ""), 22 * scale, theme.ink, ground
            )
            value = sheet.text(x + 18 * scale, room.y, "", 26 * scale, theme.metric(metric), bold=True, ground=ground)
            note = sheet.text(room.right, card.bottom - 14, "", 15, theme.muted, "right", ground=ground)
        return value, *parts, note

    def _draw_icon(self, box: Box, outcomes: Sequence[str]) -> None:
        """The picture in miniature, with only some regions filled."""
        for outcome, cell in cells_of(box, gap=3).items():
            if outcome in outcomes:
                self.sheet.rect(cell, self.theme.fill(outcome), self.theme.ink, 1, radius=3)
            else:
                self.sheet.rect(cell, None, self.theme.rule, 1, radius=3)

    def emphasise(self, emphasis: Emphasis) -> None:
        for outcome, dots in self.dots.items():
            fill = self.theme.fill(outcome, emphasis.spotlight)
            dots.set_color(fill)
            self._signs[outcome].set_color(self.theme.text_on(fill))

    def update(self, frame: Frame) -> None:
        reading = frame.readings[0]
        for outcome, dots in self.dots.items():
            xs, ys = self._cluster(self._dot_room(outcome), self._dot_count(getattr(reading.counts, outcome)))
            dots.set_data(xs, ys)
            stroke = np.array([[-1, 0], [1, 0], [np.nan] * 2, [0, -1], [0, 1], [np.nan] * 2]) * self._pitch * 0.19
            stroke = stroke[: 6 if outcome in ("tp", "fn") else 3]
            self._signs[outcome].set_data((xs[:, None] + stroke[:, 0]).ravel(), (ys[:, None] + stroke[:, 1]).ravel())
        for metric, labels in self.numbers.items():
            undefined = metric == "precision" and reading.counts.precision is None
            texts = (*metric_texts(self.stage, metric, reading), self.language.say("convention_note") * undefined)
            for label, text in zip(labels, texts, strict=True):
                label.set_text(text)

    def _cluster(self, room: Box, count: int) -> tuple[Array, Array]:
        """A block of dots in the middle of the room: a full rectangle, if one fits."""
        most_across, most_down = (max(1, int(length // self._pitch)) for length in (room.width, room.height))
        widths = range(min(most_across, max(1, math.ceil(count / most_down))), most_across + 1)
        across = min(widths, key=lambda width: abs(width - math.sqrt(1.4 * count)) + 2 * (count % width > 0))
        rows, columns = np.divmod(np.arange(count), across)
        xs, ys = columns - (min(across, count) - 1) / 2, rows - rows.max(initial=0) / 2
        return room.x + xs * self._pitch, room.y + ys * self._pitch
