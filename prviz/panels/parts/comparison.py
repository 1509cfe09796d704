"""Several models' confusion matrices, flattened to a row each."""

from typing import TYPE_CHECKING

from prviz.core.frames import Frame
from prviz.drawing.geometry import Box
from prviz.panels.base import PanelContext
from prviz.panels.parts.cells import CountCell
from prviz.panels.parts.readout import METRICS, metric_texts

if TYPE_CHECKING:
    from prviz.drawing.sheet import Sheet

_ORDER = ("tp", "fp", "fn", "tn")


class Comparison:
    def __init__(self, sheet: "Sheet", box: Box, stage: PanelContext) -> None:
        self._stage = stage
        theme, language = sheet.theme, stage.language
        box = box.at_most(900, 46 + 64 * len(stage.models))
        name_width = min(sheet.width([model.name for model in stage.models], 16, bold=True) + 20, box.width * 0.28)
        rate_width = sheet.width([*map(language.say, METRICS), language.percent(1) + "**"], 16, bold=True) + 10

        def split(row: Box) -> tuple[list[tuple[str, Box]], list[tuple[str, Box]]]:
            counts = row.inset(left=name_width, right=2 * rate_width).columns([1] * 4, gap=4)
            rates = row.inset(left=row.width - 2 * rate_width).columns([1, 1])
            return list(zip(_ORDER, counts, strict=True)), list(zip(METRICS, rates, strict=True))

        counts, rates = split(box.strip(box.top, 22))
        for outcome, place in counts:
            sheet.text(place.x, place.y, language.say(outcome), 16, align="center", bold=True)
        for metric, place in rates:
            sheet.text(place.right, place.y, language.say(metric), 16, theme.metric(metric), "right", bold=True)
        size = sheet.size_for_line(stage.count_texts, counts[0][1].width - 8, 18, bold=True)
        self.cells, self.rates = [], []
        for index, row in enumerate(box.inset(top=26, bottom=20).rows([1] * len(stage.models), gap=4)):
            place = Box(row.left, row.top, row.left + name_width - 14, row.bottom)
            sheet.paragraph(place, stage.models[index].name, 16, theme.model(index), "right", bold=True)
            counts, rates = split(row)
            self.cells.append([CountCell(sheet, cell, stage, outcome, size) for outcome, cell in counts])
            with sheet.moving():
                self.rates.append(
                    {
                        key: sheet.text(at.right, at.y, "", 18, theme.metric(key), "right", bold=True)
                        for key, at in rates
                    }
                )
        with sheet.moving():
            self._note = sheet.text(
                box.right, box.bottom - 8, language.say("convention_note"), 15, theme.muted, "right"
            )

    def emphasise(self, spotlight: str | None) -> None:
        for cells in self.cells:
            for cell in cells:
                cell.emphasise(spotlight)

    def update(self, frame: Frame) -> None:
        for reading, cells, rates in zip(frame.readings, self.cells, self.rates, strict=True):
            for cell in cells:
                cell.update(reading, None)
            for metric, label in rates.items():
                label.set_text(metric_texts(self._stage, metric, reading)[0])
        self._note.set_visible(any(reading.counts.precision is None for reading in frame.readings))
