"""The four cells by name, with precision tied to its column and recall to its row."""

from collections.abc import Sequence

from prviz.drawing.geometry import Box
from prviz.drawing.widgets import equation
from prviz.panels.base import Panel, PanelContext, SizeHint
from prviz.panels.parts.cards import draw_card
from prviz.panels.parts.quadrants import class_names, decision_names, draw_teaching_grid
from prviz.panels.parts.readout import formula


class DefinitionsPanel(Panel):
    summary = "The four cells by name, with each metric's formula tied to its column or row. Needs no data."
    needs = ()
    needs_threshold = False

    @classmethod
    def rooms(cls, stage: PanelContext) -> Sequence[SizeHint]:
        return [SizeHint(620, 480, 1050, 560)]

    def draw(self, box: Box) -> None:
        sheet, theme, language = self.sheet, self.theme, self.language
        box = box.at_most(box.height * 2.1, box.width * 1.5)
        card_width, card_height = max(190, box.width * 0.27), 100 if box.width > 800 else 175
        grid = box.inset(right=card_width + 24, bottom=card_height + 24)
        cells = draw_teaching_grid(sheet, grid, class_names(self.stage), decision_names(self.stage))
        for outcome, cell in cells.items():
            fill = theme.fill(outcome)
            ink, size = theme.text_on(fill), min(46, cell.height * 0.32)
            sheet.text(cell.x, cell.y - 17, language.say(outcome), size, ink, "center", bold=True, ground=fill)
            name = cell.padded(12, 0).strip(cell.y + size / 2 - 14, 44)
            sheet.paragraph(name, language.say(f"{outcome}_name"), 20, ink, "center", ground=fill)

        column, row = cells["tp"].joined(cells["fp"]).padded(-3), cells["fn"].joined(cells["tp"]).padded(-9)
        below = Box(cells["tn"].left, box.bottom - card_height, column.right, box.bottom)
        beside = Box.around(box.right - card_width / 2, row.y, card_width, max(row.height, 175))
        sheet.line([column.x, column.x], [column.bottom, below.top], theme.precision, 4)
        sheet.line([row.right, beside.left], [row.y, row.y], theme.recall, 4)
        row = Box(row.left, row.top, row.right, cells["fn"].bottom + 3)
        for metric, region, card in (("recall", row, beside), ("precision", column, below)):
            sheet.rect(region, edge=theme.metric(metric), width=4, radius=10)
            room, ground = draw_card(sheet, card, language, metric, language.say(f"{metric}_question"))
            equation(sheet, room, [formula(language, metric)], 22, theme.ink, ground)
            sheet.rect(card, edge=theme.metric(metric), width=2, radius=10)
