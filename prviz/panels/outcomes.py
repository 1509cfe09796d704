"""What each of the four outcomes does to precision and recall."""

from collections.abc import Sequence

from prviz.drawing.geometry import Box
from prviz.panels.base import Panel, PanelContext, SizeHint
from prviz.panels.parts.quadrants import class_names, decision_names, draw_teaching_grid
from prviz.panels.parts.readout import METRICS

_EFFECTS = {
    "tp": ("rises", "rises"),
    "fp": ("falls", "unchanged"),
    "fn": ("unchanged", "falls"),
    "tn": ("unchanged", "unchanged"),
}
_SIGNS = {"rises": "▲", "falls": "▼", "unchanged": "="}


class OutcomesPanel(Panel):
    summary = "The four outcomes, described by `words`, each with its effect on both metrics. Needs no data."
    needs = ()
    needs_threshold = False

    @classmethod
    def rooms(cls, stage: PanelContext) -> Sequence[SizeHint]:
        return [SizeHint(620, 440, 1050, 540)]

    def draw(self, box: Box) -> None:
        sheet, theme, language, words = self.sheet, self.theme, self.language, self.stage.words
        box = box.at_most(box.height * 2.3, box.width * 1.65)
        cells = draw_teaching_grid(sheet, box, class_names(self.stage), decision_names(self.stage))
        every_effect = [self._effect(metric, effect) for metric in METRICS for effect in _SIGNS]
        for outcome, cell in cells.items():
            fill = theme.fill(outcome)
            ink = theme.text_on(fill)
            side_by_side = cell.width - 40 >= 2 * (sheet.width(every_effect, bold=True) + 30)
            described = words[outcome] != language.words[outcome]
            depth = 34 if side_by_side else 72
            inner = cell.padded(16, 12).at_most(cell.width, 50 + depth + (90 if described else 10))
            sheet.paragraph(inner.strip(inner.top, 34), language.say(f"{outcome}_name"), 26, ink, "center", True, fill)
            if described:
                sheet.paragraph(inner.inset(top=38, bottom=depth + 10), words[outcome], 19, ink, "center", ground=fill)
            strip = inner.inset(top=inner.height - depth)
            chips = strip.columns([1, 1], gap=8) if side_by_side else strip.at_most(260, depth).rows([1, 1], gap=6)
            size = sheet.size_for_line(every_effect, chips[0].width - 14, 17, bold=True)
            for metric, effect, chip in zip(METRICS, _EFFECTS[outcome], chips, strict=True):
                moves = effect != "unchanged"
                sheet.rect(chip, theme.background, radius=17)
                colour = theme.metric(metric) if moves else theme.muted
                sheet.text(chip.x, chip.y, self._effect(metric, effect), size, colour, "center", bold=moves)

    def _effect(self, metric: str, effect: str) -> str:
        return f"{_SIGNS[effect]} {self.language.say(effect, metric=self.language.say(metric))}"
