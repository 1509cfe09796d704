"""A page of words alone."""

from prviz.boxes.grid import column
from prviz.boxes.node import Node, Span
from prviz.boxes.wrappers import AtLeast, Unassuming
from prviz.panels.context import PanelContext
from prviz.style.scale import Gap, Size


def words_alone(context: PanelContext, title: str) -> Node:
    """Its title and its caption are its picture."""
    style = context.style.but(align="center")
    large = context.text("title", lambda view: view.headings[0] or title, style.but(size=Size.HUGE, bold=True), lines=6)
    small = context.text("caption", lambda view: view.caption[0], style.but(size=Size.COUNT), lines=20)
    return AtLeast(Unassuming(column(large, small, gap=Gap.M)), down=Span(0, 300))
