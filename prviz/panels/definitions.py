"""The four cells by name, with each metric's formula tied to its row or its column."""

from functools import partial

from prviz.boxes.grid import column
from prviz.boxes.node import Node
from prviz.boxes.wrappers import Limited
from prviz.core.metrics import Metric
from prviz.core.scores import CELLS
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext
from prviz.panels.kind import PanelKind, PanelSettings, Shape
from prviz.panels.parts.arithmetic import fraction, on_card
from prviz.panels.parts.cards import card, question
from prviz.panels.parts.quadrants import Quadrants, cell_plate, loop
from prviz.style.scale import Gap, Size

_QUESTIONS = {
    ("positive", "flagged"): "precision_question",
    ("flagged", "positive"): "recall_question",
    ("not_flagged", "negative"): "specificity_question",
    ("negative", "not_flagged"): "npv_question",
}


def definitions(context: PanelContext, settings: PanelSettings) -> Node:
    def build(style: Style) -> Node:
        cells = {cell: _cell(context, cell, style) for cell in CELLS}
        names = style.at_most(Size.BODY)
        grid = Quadrants(context, cells, names, gap=Gap.S + Gap.XS, clearance=Gap.XS, tie=loop)
        return grid.with_cards(partial(_card, context, style))

    return Limited(context.in_sizes(build), widest=2.4, tallest=1.5)


def _cell(context: PanelContext, cell: str, style: Style) -> Node:
    own, word, small = context.in_cell(cell), context.language.word, style.at_most(Size.LARGE).but(align="center")
    short = own.text("short", word(f"{cell}_short"), small.but(size=1.8 * small.size, bold=True))
    name = own.text("name", word(f"{cell}_name"), small, lines=3, room=[word(f"{each}_name") for each in CELLS])
    return cell_plate(context, cell, column(short, name))


def _card(context: PanelContext, style: Style, metric: Metric, is_upright: bool) -> Node:
    language, style = context.language, style.at_most(Size.LARGE)
    formula = fraction(on_card(context, metric).within("formula"), *language.formula(metric), style)
    sentence = question(metric, language, _QUESTIONS, language.word)
    return card(context, metric, style, formula, is_upright=is_upright, sentence=sentence, has_value=False)


PANEL = PanelKind(
    "The four cells by name, with each metric's formula tied to its column or row. Needs no data.",
    definitions,
    shape=Shape.SHEET,
    needs=(),
    compares_models=True,
    follows_threshold=False,
)
