"""Why a model that ignores the truth has precision p and recall q."""

import math
from decimal import Decimal
from functools import cached_property

from prviz.core.frames import Frame
from prviz.core.metrics import SHARE_FLAGGED, Metric
from prviz.core.scores import CELLS, Counts
from prviz.marks import Mark, Rect
from prviz.marks.geometry import Box
from prviz.panels.context import class_of, decision_of
from prviz.panels.parts.cards import SIZES, Card, CardsPanel, cell_colours, share_of
from prviz.panels.parts.passages import Passage, Term, equation, equation_width, stack, term_width
from prviz.panels.parts.quadrants import Quadrants
from prviz.style.scale import LINE, Gap, Radius, Size
from prviz.text.language import HIDDEN
from prviz.text.templates import fill

_RATES = {"positive": "p", "negative": "1 − p", "flagged": "q", "not_flagged": "1 − q"}
_PRODUCTS = {"tp": "pq", "fp": "(1 − p)q", "fn": "p(1 − q)", "tn": "(1 − p)(1 − q)"}


def _shares(p: float, q: float) -> dict[str, float]:
    """Of each class, decision and cell."""
    rates = {"positive": p, "negative": 1 - p, "flagged": q, "not_flagged": 1 - q}
    return rates | {cell: rates[class_of(cell)] * rates[decision_of(cell)] for cell in CELLS}


def _value(metric: Metric, shares: dict[str, float]) -> float | None:
    value = metric.of(Counts(*(shares[cell] for cell in CELLS)))
    return value and round(value, 12)  # so that an exact 0 is not left as 1e-17


_PROBES = _shares(1 / 4, 1 / 8), _shares(1 / 2, 3 / 4)


class NoSkillPanel(CardsPanel):
    @cached_property
    def _given(self) -> dict[str, float]:
        return {} if self.settings.p is None else _shares(self.settings.p, self.settings.q)

    def _percent(self, share: float) -> str:
        """Four digits, and more where those would read as 100%."""
        places = 4 if share == 1 else max(4, 2 - math.floor(math.log10(1 - share)))
        return self.language.exact_percent(Decimal(f"{share:.{places}g}"))

    @cached_property
    def _quadrants(self) -> Quadrants:
        def name(term: str) -> str:
            rate = f"{_RATES[term]} = {self._percent(self._given[term])}" if self._given else _RATES[term]
            return self.language.word(term) + "\n" + rate.replace(" ", "\u00a0")

        return Quadrants(self.name, self.context, self.type, Size.BODY, {term: name(term) for term in _RATES})

    def _terms(self, metric: Metric) -> dict[str, Term]:
        terms: dict[str, Term] = {"formula": self.language.formula(metric)}
        if metric.counted:
            above, below = (fill(part, _PRODUCTS.__getitem__) for part in metric.formula)
            terms["formula"] = above, "1" if metric.formula[1] == SHARE_FLAGGED.formula[1] else below
        if share := share_of(metric):
            terms["result"] = _RATES[share[0]]
        is_constant = len({_value(metric, each) for each in _PROBES}) == 1
        if self._given or is_constant:
            value = _value(metric, self._given or _PROBES[0])
            terms["value"] = (
                self._percent(value) if value is not None and metric.percent else self.language.rate(metric, value)
            )
        return terms

    def _widths(self, metric: Metric, size: float) -> list[float]:
        return [term_width(self.type, term, size) for term in self._terms(metric).values()]

    def card(self, metric: Metric) -> Card:
        sentence = ""
        if share := share_of(metric):
            phrase = "whatever_threshold" if share[0] in ("positive", "negative") else "whatever_prevalence"
            sentence = self.language.say(phrase, rate=_RATES[share[0]].replace(" ", "\u00a0"))
        return Card(self, metric, sentence, lambda size: (equation_width(self._widths(metric, size), size), 2.7 * size))

    def diagram_height(self, width: float) -> float:
        quadrants = self._quadrants
        return (
            quadrants.header_height((width - quadrants.gutter) / 2 - Gap.S)
            + 2 * max(5 * LINE, quadrants.least_row_height)
            + Gap.S
        )

    def lay_out_diagram(self, box: Box) -> None:
        self._cells, self._headers = self._quadrants.lay_out(box, Gap.S)
        room = self._cells["tp"].width - Gap.M
        self._product_size = next(
            (size for size in SIZES if self.type.width(_PRODUCTS.values(), size, True) <= room), Size.SMALL
        )

    def marks(self, frame: Frame) -> list[Mark]:
        marks, emphasis, size = [*self._headers], frame.emphasis, self._product_size
        for cell, box in self._cells.items():
            name, (ground, ink) = f"{self.name}.{cell}", cell_colours(cell, emphasis)
            share = self._given and (HIDDEN if cell in emphasis.hidden else self._percent(self._given[cell]))
            passages = [
                Passage(f"{name}.name", self.language.word(f"{cell}_short"), min(size, Size.BODY), ink),
                Passage(f"{name}.product", _PRODUCTS[cell], size, ink, True),
                Passage(f"{name}.share", f"= {share}" if share else "", min(size, Size.LARGE), ink),
            ]
            marks += [
                Rect(f"{name}.cell", box, ground, radius=Radius.CORNER),
                *stack(self.type, box.padded(Gap.XS), passages, ground),
            ]
        for card in self.cards:
            terms, hidden = self._terms(card.metric), card.metric.name in emphasis.hidden
            if hidden:
                terms |= dict(zip(list(terms)[1:], (HIDDEN, ""), strict=False))
            marks += card.marks(emphasis, with_sentence=not hidden)
            marks += equation(
                card.name, card.body, terms, self._widths(card.metric, card.size), card.size, *card.colours(emphasis)
            )
        return marks
