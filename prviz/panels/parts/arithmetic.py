"""Fractions and equations."""

from collections.abc import Callable, Iterator

from prviz.boxes.grid import column, row
from prviz.boxes.node import Leaf, Node, Span
from prviz.boxes.text import Says
from prviz.boxes.wrappers import padded
from prviz.marks import segment
from prviz.marks.geometry import Box
from prviz.marks.page import Part
from prviz.marks.typesetting import Ink, Style
from prviz.panels.context import PanelContext, View
from prviz.style.scale import Gap, Stroke

Inks = Callable[[View], Ink]


def rule(name: str, width: float, ink: Inks) -> Node:
    def draw(box: Box) -> Iterator[Part]:
        yield lambda view: [segment(name, (box.left, box.y), (box.right, box.y), ink(view).colour, width=width)]

    return Leaf(down=Span.exactly(width), draw=draw)


def fraction(context: PanelContext, part: str, texts: tuple[Says, Says], style: Style, ink: Inks) -> Node:
    style = style.but(align="center")
    above = context.text(f"{part}.above", texts[0], style, ink=ink)
    below = context.text(f"{part}.below", texts[1], style, ink=ink)
    line = rule(f"{context.name}.{part}.line", max(Stroke.HAIR, style.size / 14), ink)
    return column(padded(above, Gap.XS / 2), line, padded(below, Gap.XS / 2))


def equation(
    context: PanelContext, part: str, terms: list[Node], style: Style, ink: Inks, *, last_sign: Says = "="
) -> Node:
    """The terms with "=" between them."""

    def quiet(view: View) -> Ink:
        return Ink("muted", ink(view).ground)

    nodes = terms[:1]
    for turn, term in enumerate(terms[1:]):
        sign = last_sign if term is terms[-1] else "="
        nodes += [context.text(f"{part}.equals.{turn}", sign, style, ink=quiet), term]
    return row(*nodes, gap=style.size / 3)
