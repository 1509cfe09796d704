"""Precision or recall, with its arithmetic."""

from typing import TYPE_CHECKING

from prviz.core.frames import OperatingPoint
from prviz.drawing.geometry import Box
from prviz.drawing.widgets import fraction
from prviz.panels.base import PanelContext
from prviz.style.colours import legible
from prviz.text.language import Language

if TYPE_CHECKING:
    from prviz.drawing.sheet import Sheet

METRICS = ("precision", "recall")


def formula(language: Language, metric: str) -> tuple[str, str]:
    tp, error = language.say("tp"), language.say("fp" if metric == "precision" else "fn")
    return tp, f"{tp} + {error}"


def metric_texts(stage: PanelContext, metric: str, reading: OperatingPoint) -> tuple[str, str, str]:
    """The value, its numerator and its denominator."""
    language, counts = stage.language, reading.counts
    if metric == "precision":
        return stage.precision_text(reading), language.count(counts.tp), language.count(counts.flagged)
    return language.percent(counts.recall), language.count(counts.tp), language.count(counts.tp + counts.fn)


class Readout:
    WIDTH, HEIGHT = 204, 98

    def __init__(self, sheet: "Sheet", box: Box, metric: str, stage: PanelContext) -> None:
        self._stage, self._theme, self._metric = stage, sheet.theme, metric
        language, name = stage.language, stage.language.say(metric)
        values, _, totals = zip(*{metric_texts(stage, metric, reading) for reading in stage.readings()}, strict=True)
        self._card = sheet.rect(box, radius=6)
        # Both readouts leave room for the same note and widest value, so that they line up.
        undefined = any(reading.counts.precision is None for reading in stage.readings())
        box = box.padded(10, 0).at_most(230, self.HEIGHT if undefined else self.HEIGHT - 16)
        widest = language.percent(1) + "*" * undefined
        room = box.width - sheet.width(map(language.say, METRICS), 17, bold=True) - 12
        size = sheet.size_for_line([*values, widest], room, 26, bold=True)
        self._name = sheet.text(box.left, box.top + 20, name, 17, bold=True)

        symbols = formula(language, metric)
        symbols_width = sheet.width(symbols) + 4
        middle, numbers_left = box.top + 57, box.left + symbols_width + 28
        self._asides = [
            *fraction(sheet, box.left + symbols_width / 2, middle, symbols_width, symbols, 15, sheet.theme.muted),
            sheet.text(numbers_left - 14, middle, "=", align="center"),
        ]
        numbers_size = sheet.size_for_line(totals, box.right - numbers_left - 2, 16)
        width = max(sheet.width(totals, numbers_size) + 6, 22)
        with sheet.moving():
            self.value = sheet.text(box.right, box.top + 20 - (size - 17) * 0.36, "", size, align="right", bold=True)
            self.numerator, self.denominator = fraction(
                sheet, numbers_left + width / 2, middle, width, ("", ""), numbers_size, sheet.theme.ink
            )
            self._note = sheet.text(box.right, box.top + 87, language.say("convention_note"), align="right")

    def emphasise(self, spotlight: str | None) -> None:
        theme, lit = self._theme, spotlight in (None, self._metric)
        ground = theme.tint(theme.metric(self._metric), 0.07) if lit else theme.background
        self._card.set_facecolor(ground)
        for colour, labels in (
            (theme.metric(self._metric), (self._name, self.value)),
            (theme.ink, (self.numerator, self.denominator)),
            (theme.muted, (*self._asides, self._note)),
        ):
            for label in labels:
                label.set_color(legible(colour if lit else theme.rule, ground))

    def update(self, reading: OperatingPoint) -> None:
        texts = metric_texts(self._stage, self._metric, reading)
        for label, text in zip((self.value, self.numerator, self.denominator), texts, strict=True):
            label.set_text(text)
        self._note.set_visible(self._metric == "precision" and reading.counts.precision is None)
