"""Why a model that ignores the truth has precision p and recall q."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from prviz.drawing.geometry import Box
from prviz.drawing.widgets import Term, equation
from prviz.options import AS_SHARE, Mistake, Options
from prviz.panels.base import Panel, PanelContext, SizeHint
from prviz.panels.parts.cards import beside_or_under, draw_card
from prviz.panels.parts.quadrants import class_names, decision_names, draw_teaching_grid

_Rate = Annotated[float, Field(gt=0, le=1), AS_SHARE]
_PRODUCTS = {"tp": "pq", "fp": "(1 − p)q", "fn": "p(1 − q)", "tn": "(1 − p)(1 − q)"}


class NoSkillSettings(Options):
    p: _Rate | None = Field(
        default=None, description="The share of rows that are positive. With `q`, numbers are shown."
    )
    q: _Rate | None = Field(default=None, description="The share of rows that are flagged.")

    def inconsistencies(self) -> Iterable[Mistake]:
        if (self.p is None) != (self.q is None):
            yield ("q" if self.p is None else "p",), "needs both p and q to show numbers. Give both, or neither."


class NoSkillPanel(Panel):
    summary = "The matrix of a model with no skill, in terms of the positive rate p and flag rate q. Needs no data."
    Settings = NoSkillSettings
    needs = ()
    needs_threshold = False

    @classmethod
    def rooms(cls, stage: PanelContext) -> Sequence[SizeHint]:
        return [SizeHint(920, 380, 1150, 520), SizeHint(600, 560, 700, 760)]

    def draw(self, box: Box) -> None:
        sheet, theme, language = self.sheet, self.theme, self.language
        grid, cards = beside_or_under(box, self.is_wide(box), max(380, box.width * 0.36), 180)
        shares = self._shares()
        rows = [
            f"{name}\n{self._valued(rate, shares)}"
            for name, rate in zip(class_names(self.stage), ("p", "1 − p"), strict=True)
        ]
        columns = [
            f"{name}\n{self._valued(rate, shares)}"
            for name, rate in zip(decision_names(self.stage), ("1 − q", "q"), strict=True)
        ]
        for outcome, cell in draw_teaching_grid(sheet, grid, rows, columns).items():
            fill = theme.fill(outcome)
            ink, y = theme.text_on(fill), cell.y + (0 if shares else 14)
            size = sheet.size_for_line(_PRODUCTS.values(), cell.width - 24, 28, bold=True)
            sheet.text(cell.x, y - 36, language.say(outcome), 19, ink, "center", ground=fill)
            sheet.text(cell.x, y, _PRODUCTS[outcome], size, ink, "center", bold=True, ground=fill)
            if shares:
                sheet.text(cell.x, y + 36, f"= {shares[outcome]}", 19, ink, "center", ground=fill)
        for metric, error, rate, card in (("precision", "fp", "p", cards[0]), ("recall", "fn", "q", cards[1])):
            room, ground = draw_card(sheet, card, language, metric, language.say(f"no_skill_{metric}"))
            terms: list[Term] = [("pq", f"pq + {_PRODUCTS[error]}"), self._valued(rate, shares)]
            equation(sheet, room, terms, 24, theme.metric(metric), ground)

    def _shares(self) -> dict[str, str]:
        if self.settings.p is None:
            return {}
        p, q = Decimal(str(self.settings.p)), Decimal(str(self.settings.q))
        exact = {"p": p, "1 − p": 1 - p, "q": q, "1 − q": 1 - q}
        exact |= {"tp": p * q, "fp": (1 - p) * q, "fn": p * (1 - q), "tn": (1 - p) * (1 - q)}
        return {name: self.language.exact_percent(Decimal(f"{value:.4g}")) for name, value in exact.items()}

    @staticmethod
    def _valued(rate: str, shares: dict[str, str]) -> str:
        return (f"{rate} = {shares[rate]}" if shares else rate).replace(" ", "\u00a0")
