"""The matrix with its individuals in their cells, and each metric as a large fraction of them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.grid import column, row
from prviz.boxes.node import NOTHING, Leaf, Node, Span
from prviz.boxes.wrappers import AtLeast, padded
from prviz.core.metrics import Metric
from prviz.core.outcomes import class_of
from prviz.core.scores import CELLS
from prviz.marks.geometry import Box
from prviz.marks.page import Outcome, Part
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import Titled
from prviz.panels.parts.arithmetic import counts_fraction, inks_of, on_card, rule
from prviz.panels.parts.cards import card, convention_note
from prviz.panels.parts.quadrants import Quadrants, loop, pointable
from prviz.panels.parts.slots import Slots, most_dots
from prviz.panels.parts.waffle import ROOM_BESIDE, rate_caveat
from prviz.style.look import Ink
from prviz.style.scale import Gap, Size, Stroke
from prviz.views.view import tint_of

_LEAST_SHARE = 0.33
"""Of a row or a column, however few it holds."""
_DOTS_WIDTH, _DOTS_HEIGHT = Span(70, 150), Span(12, 70)


def icon_matrix(context: PanelContext) -> Titled:
    contexts = {cell: context.within(cell, partial(_ink, cell)) for cell in CELLS}

    def build(style: Style) -> Node:
        heading = style.at_most(Size.LARGE).but(bold=True)
        heads = {cell: _head(contexts[cell], cell, heading) for cell in CELLS}
        grid = Quadrants(
            context,
            {cell: _cell(contexts[cell], cell, head) for cell, head in heads.items()},
            style.at_most(Size.BODY),
            gap=Gap.XS if context.is_brief else Gap.S,
            clearance=Gap.XS if len(context.metrics) == 1 else 0,
            shares=_shares(context),
            has_titles=False,
            over=partial(_dots, context, heads),
            tie=loop if len(context.metrics) == 1 else None,
        )
        cards, note = partial(_card, context, style), convention_note(context)
        shelved = grid.over_a_shelf(cards, note)
        if len(context.metrics) != 1:
            return shelved
        beside = row(grid.alone(), column(cards(context.metrics[0], True), note), gap=Gap.M, growth=[6, 1])
        return FirstThatFits([AtLeast(beside, ROOM_BESIDE), shelved])

    return Titled(context.in_sizes(build), caveat=rate_caveat(context, context.stage.closer))


def _shares(context: PanelContext) -> tuple[list[float], list[float]]:
    """Of the columns and of the rows: more for those that hold more."""
    most = np.sqrt([[context.extremes.most[cell] for cell in cells] for cells in context.stage.quadrants])
    across, down = (
        float(np.clip(each[0] / each.sum(), _LEAST_SHARE, 1 - _LEAST_SHARE)) for each in (most.max(0), most.max(1))
    )
    is_ever_hidden = any(view.hides(CELLS) for view in context.extremes.views)
    # The sizes would hint at a hidden count, and a brief page has no room to spare, and a block has no size.
    if is_ever_hidden or context.is_brief or context.stage.closer.cut is not None:
        across = down = 0.5
    across = (across + 0.5) / 2  # the names need their width
    return [across, 1 - across], [down, 1 - down]


def _ink(cell: str, view: View) -> Ink:
    return Ink("ink", tint_of(cell)) if view.is_lit(cell) else Ink("muted", "muted/5")


def _head(context: PanelContext, cell: str, style: Style) -> Node:
    count = context.text("count", lambda view: view.value(cell).text, style)
    plain = style.at_most(Size.HEADING).but(bold=False)
    name = context.text("name", lambda view: view.cell_name(cell, in_a_sentence=True), plain)
    beside = row(count, name, gap=style.size / 3, anchor=0)
    return FirstThatFits([beside, column(count, replace(name, lines=3), gap=-2)])


def _cell(context: PanelContext, cell: str, head: Node) -> Node:
    content = padded(column(head, Leaf(_DOTS_WIDTH, _DOTS_HEIGHT), growth=[0, 1]), Gap.S, Gap.XS)
    return pointable(context, context.plate("cell", content), Outcome(cell))


def _dots(context: PanelContext, heads: Mapping[str, Node], boxes: dict[str, Box]) -> Iterator[Part]:
    inner = {cell: box.padded(Gap.S, Gap.XS) for cell, box in boxes.items()}
    inner = {cell: box.inset(top=heads[cell].height(box.width).wished) for cell, box in inner.items()}
    return Slots(context, inner, {cell: most_dots(context, cell) for cell in CELLS}).parts()


def _card(context: PanelContext, style: Style, metric: Metric, is_upright: bool) -> Node:
    """The working is for a metric that has the page's attention."""
    if len(context.metrics) > 1:
        return card(context, metric, context.style, NOTHING, is_upright=False)
    own = on_card(context, metric)
    equals = own.text("equals", lambda view: view.equals_sign(metric), style, ink=inks_of(metric, "muted"))
    working = row(equals, _fraction(own, metric, style.but(bold=True, align="center")), gap=style.size / 3)
    return card(context, metric, style, working, is_upright=is_upright)


def _fraction(context: PanelContext, metric: Metric, style: Style) -> Node:
    """Of a share, each term is a cell's count in that cell's hue."""
    if metric.share is None:
        return counts_fraction(context, metric, style)

    def term(part: str, cell: str) -> Node:
        def says(view: View) -> str:
            return view.fraction(metric)[0] if view.hides([metric.name]) else view.value(cell).text

        return context.text(part, says, style, ink=inks_of(metric, class_of(cell)))

    [own] = metric.cells_above
    [other] = (cell for cell in metric.cells if cell != own)
    plus = context.text("plus", "+", style.but(bold=False))
    line = rule(context.within("line"), Stroke.THIN)
    return column(term("above", own), line, row(term("below.0", own), plus, term("below.1", other), gap=style.size / 4))
