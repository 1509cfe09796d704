"""Fractions and equations."""

from collections.abc import Callable, Iterator

from prviz.boxes.grid import column, row
from prviz.boxes.node import Node, Span
from prviz.boxes.text import Says
from prviz.boxes.wrappers import padded
from prviz.core.metrics import Metric
from prviz.marks import Mark, segment
from prviz.marks.geometry import Box
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext, View
from prviz.style.look import Ink
from prviz.style.scale import Gap, Stroke

Inks = Callable[[View], Ink]


def inks_of(metric: Metric, colour: str | None = None) -> Inks:
    """On a metric's card: its own colour, or else `colour`; and grey outside the spotlight."""

    def ink(view: View) -> Ink:
        own = view.metric_ink(metric)
        return Ink(colour, own.ground) if colour and view.is_lit(metric.name) else own

    return ink


def rule(context: PanelContext, part: str, width: float, ink: Inks) -> Node:
    def draw(box: Box, view: View) -> Iterator[Mark]:
        yield segment(f"{context.name}.{part}", (box.left, box.y), (box.right, box.y), ink(view).colour, width=width)

    return context.shape(draw, down=Span.exactly(width))


def fraction(context: PanelContext, part: str, texts: tuple[Says, Says], style: Style, ink: Inks) -> Node:
    style = style.but(align="center")
    above = context.text(f"{part}.above", texts[0], style, ink=ink)
    below = context.text(f"{part}.below", texts[1], style, ink=ink)
    line = rule(context, f"{part}.line", max(Stroke.HAIR, style.size / 14), ink)
    return column(padded(above, Gap.XS / 2), line, padded(below, Gap.XS / 2))


def counts_fraction(context: PanelContext, part: str, metric: Metric, style: Style) -> Node:
    texts = (lambda view: view.fraction(metric)[0]), (lambda view: view.fraction(metric)[1])
    return fraction(context, part, texts, style, inks_of(metric, "ink"))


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
