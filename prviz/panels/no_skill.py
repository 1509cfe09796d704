"""Why a model that ignores the truth has precision p and recall q."""

import math
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import partial
from typing import Annotated

from pydantic import Field

from prviz.boxes.grid import column
from prviz.boxes.node import Node
from prviz.boxes.text import Says
from prviz.core.metrics import SHARE_FLAGGED, Metric
from prviz.core.outcomes import class_of, decision_of, headers_of
from prviz.core.scores import CELLS, Counts
from prviz.marks import Mark, Rect
from prviz.marks.geometry import Box
from prviz.marks.typesetting import Style
from prviz.options import AS_SHARE, Mistake
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import PanelKind, PanelSettings, Shape
from prviz.panels.parts.arithmetic import equation, fraction, inks_of
from prviz.panels.parts.cards import beside_cards, card
from prviz.panels.parts.mosaic import mosaic
from prviz.panels.parts.quadrants import Quadrants, cell_plate
from prviz.style.scale import Gap, Size
from prviz.text.templates import fill
from prviz.text.values import HIDDEN

_RATES = {"positive": "p", "negative": "1 − p", "flagged": "q", "not_flagged": "1 − q"}
_PRODUCTS = {"tp": "pq", "fp": "(1 − p)q", "fn": "p(1 − q)", "tn": "(1 − p)(1 − q)"}
_LEAST_SHARE_FOR_WORDS = 0.25
_Rate = Annotated[float, Field(gt=0, le=1), AS_SHARE]
_Shares = dict[str, float]


class NoSkillSettings(PanelSettings):
    p: _Rate | None = Field(
        default=None, description="The share of rows that are positive. With `q`, the cells' areas are their shares."
    )
    q: _Rate | None = Field(default=None, description="The share of rows that are flagged.")

    def inconsistencies(self) -> Iterable[Mistake]:
        if (self.p is None) != (self.q is None):
            yield ("q" if self.p is None else "p",), "needs both p and q to show numbers. Give both, or neither."


def _shares(p: float, q: float) -> _Shares:
    """Of each class, decision and cell."""
    rates = {"positive": p, "negative": 1 - p, "flagged": q, "not_flagged": 1 - q}
    return rates | {cell: rates[class_of(cell)] * rates[decision_of(cell)] for cell in CELLS}


def _value(metric: Metric, shares: _Shares) -> float | None:
    value = metric.of(Counts(*(shares[cell] for cell in CELLS)))
    return value and round(value, 12)  # so that an exact 0 is not left as 1e-17


_PROBES = _shares(1 / 4, 1 / 8), _shares(1 / 2, 3 / 4)


def no_skill(context: PanelContext, settings: NoSkillSettings) -> Node:
    given = _shares(settings.p, settings.q) if settings.p and settings.q else {}

    def build(style: Style) -> Node:
        return beside_cards(context, _diagram(context, given, style), partial(_card, context, given, style))

    return context.in_sizes(build)


def _percent(context: PanelContext, share: float) -> str:
    """Four digits, and more where those would read as 100%."""
    places = 4 if share == 1 else max(4, 2 - math.floor(math.log10(1 - share)))
    return context.language.exact_percent(Decimal(f"{share:.{places}g}"))


def _unless_hidden(name: str, text: str, otherwise: str = HIDDEN) -> Says:
    """These numbers come from the panel's own settings, and not through the view."""
    return lambda view: otherwise if view.hides([name]) else text


def _diagram(context: PanelContext, given: _Shares, style: Style) -> Node:
    def name(term: str) -> str:
        rate = f"{_RATES[term]} = {_percent(context, given[term])}" if given else _RATES[term]
        return context.language.word(term) + "\n" + rate.replace(" ", "\u00a0")

    names, small = {term: name(term) for term in _RATES}, style.at_most(Size.BODY)
    if given and (context.is_brief or min(given[term] for term in _RATES) < _LEAST_SHARE_FOR_WORDS):
        return mosaic(context, partial(_corner_label, given), partial(_regions, context, given), names, small)
    cells = {cell: cell_plate(context, cell, _content(given, context.in_cell(cell), cell, style)) for cell in CELLS}
    if not given:
        return Quadrants(context, cells, small, names, gap=Gap.S).alone()
    return Quadrants(context, cells, small, names, shares=_sides(context, given)).alone()


def _sides(context: PanelContext, given: _Shares) -> tuple[list[float], list[float]]:
    """The shares of the columns and of the rows."""
    columns, rows = headers_of(context.stage.quadrants)
    return [given[term] for term in columns], [given[term] for term in rows]


def _share(given: _Shares, context: PanelContext, cell: str, style: Style) -> Node:
    says = _unless_hidden(cell, f"= {_percent(context, given[cell])}", f"= {HIDDEN}") if given else ""
    return context.text("share", says, style)


def _content(given: _Shares, context: PanelContext, cell: str, style: Style) -> Node:
    style = style.but(align="center")
    small = style.at_most(Size.BODY)
    return column(
        context.text("name", context.language.word(f"{cell}_short"), small),
        context.text("product", _PRODUCTS[cell], style.but(bold=True)),
        _share(given, context, cell, small),
    )


def _corner_label(given: _Shares, context: PanelContext, cell: str, style: Style) -> Node:
    product = f"{context.language.word(f'{cell}_short')} = {_PRODUCTS[cell]}".replace(" − ", "\u00a0−\u00a0")
    return column(context.text("product", product, style.but(bold=True), lines=2), _share(given, context, cell, style))


def _regions(context: PanelContext, given: _Shares, box: Box, view: View) -> Iterator[Mark]:
    across, down = _sides(context, given)
    for cells, strip in zip(context.stage.quadrants, box.rows(down, 1), strict=True):
        for cell, place in zip(cells, strip.columns(across, 1), strict=True):
            yield Rect(f"{context.name}.{cell}.cell", place, view.cell_ink(cell).ground)


def _card(context: PanelContext, given: _Shares, style: Style, metric: Metric, is_upright: bool) -> Node:
    name, language, share = metric.name, context.language, metric.share
    own, bold = context.within(name, inks_of(metric)), style.but(bold=True)
    above, below = language.formula(metric)
    if metric.counted:
        above, below = (fill(part, _PRODUCTS.__getitem__) for part in metric.formula)
        below = "1" if metric.formula[1] == SHARE_FLAGGED.formula[1] else below
    terms = [fraction(own.within("formula", inks_of(metric, "ink")), above, below, style)]
    sentence = ""
    if share:
        rate = _RATES[share[0]]
        terms.append(own.text("result", _unless_hidden(name, rate), bold))
        phrase = "whatever_threshold" if share[0] in ("positive", "negative") else "whatever_prevalence"
        sentence = language.say(phrase, rate=rate.replace(" ", "\u00a0"))
    is_constant = len({_value(metric, each) for each in _PROBES}) == 1
    if given or is_constant:
        value = _value(metric, given or _PROBES[0])
        text = _percent(context, value) if value is not None and metric.percent else language.rate(metric, value)
        terms.append(own.text("value", _unless_hidden(name, text), bold))
    body = equation(own, metric, terms, style)
    says = _unless_hidden(name, sentence, "")
    return card(context, metric, style, body, is_upright=is_upright, sentence=says, has_value=False)


PANEL = PanelKind(
    "The matrix of a model with no skill, in terms of the positive rate p and flag rate q. Needs no data.",
    no_skill,
    NoSkillSettings,
    shape=Shape.SHEET,
    needs=(),
    compares_models=True,
    follows_threshold=False,
)
