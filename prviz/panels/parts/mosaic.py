"""A picture whose areas are the four cells' shares. A region may be tiny, so its label stands outside."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from prviz.boxes.grid import column
from prviz.boxes.node import Leaf, Node, Span
from prviz.marks import Align, Mark
from prviz.marks.geometry import Box
from prviz.marks.page import Part
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext, View
from prviz.panels.parts.quadrants import Quadrants
from prviz.style.scale import Gap

_HALF_WIDTH, _HALF_HEIGHT = Span(120, 200), Span(70, 120)
_BRIEF_HALF_HEIGHT = Span(40, 120)


def mosaic(
    context: PanelContext,
    label: Callable[[PanelContext, str, Style], Node],
    picture: Callable[[Box, View], Iterable[Mark]],
    names: Mapping[str, str],
    style: Style,
) -> Node:
    """`label` is given a cell, with its context and its style."""
    (top_left, top_right), (bottom_left, bottom_right) = context.stage.quadrants
    aligns: dict[str, Align] = {top_left: "left", top_right: "right", bottom_left: "left", bottom_right: "right"}
    labels = {
        cell: label(context.within(cell, partial(View.class_ink, cell=cell)), cell, style.but(align=align))
        for cell, align in aligns.items()
    }
    half = Leaf(_HALF_WIDTH, _BRIEF_HALF_HEIGHT if context.is_brief else _HALF_HEIGHT)
    cells = {cell: column(labels[cell], half, growth=[0, 1]) for cell in (top_left, top_right)}
    cells |= {cell: column(half, labels[cell], growth=[1, 0]) for cell in (bottom_left, bottom_right)}

    def over(boxes: dict[str, Box]) -> Iterable[Part]:
        heights = {cell: labels[cell].height(boxes[cell].width).wished + Gap.S for cell in labels}
        above, below = max(heights[top_left], heights[top_right]), max(heights[bottom_left], heights[bottom_right])
        yield partial(picture, boxes[top_left].joined(boxes[bottom_right]).inset(top=above, bottom=below))

    return Quadrants(context, cells, style, names, names_at_the_ends=True, over=over, clearance=Gap.XS).alone()
