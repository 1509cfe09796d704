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


def inks_of(metric: Metric, colour: str | None = None) -> Callable[[View], Ink]:
    """On a metric's card: its own colour, or else `colour`; and grey outside the spotlight."""

    def ink(view: View) -> Ink:
        if not view.is_lit(metric.name):
            return Ink("muted", "muted/7")
        return Ink(colour or metric.colour, f"{metric.colour}/7")

    return ink


def on_card(context: PanelContext, metric: Metric) -> PanelContext:
    """For a metric's working."""
    return context.within(metric.name, inks_of(metric, "ink"))


def rule(context: PanelContext, width: float) -> Node:
    def draw(box: Box, view: View) -> Iterator[Mark]:
        yield segment(context.name, (box.left, box.y), (box.right, box.y), context.ink(view).colour, width=width)

    return context.shape(draw, down=Span.exactly(width))


def fraction(context: PanelContext, above: Says, below: Says, style: Style) -> Node:
    style = style.but(align="center")
    return column(
        padded(context.text("above", above, style), Gap.XS / 2),
        rule(context.within("line"), max(Stroke.HAIR, style.size / 14)),
        padded(context.text("below", below, style), Gap.XS / 2),
    )


def counts_fraction(context: PanelContext, metric: Metric, style: Style) -> Node:
    return fraction(context, lambda view: view.fraction(metric)[0], lambda view: view.fraction(metric)[1], style)


def equation(context: PanelContext, metric: Metric, terms: list[Node], style: Style, last_sign: Says = "=") -> Node:
    """The terms with "=" between them."""
    nodes = terms[:1]
    for turn, term in enumerate(terms[1:]):
        sign = last_sign if term is terms[-1] else "="
        nodes += [context.text(f"equals.{turn}", sign, style, ink=inks_of(metric, "muted")), term]
    return row(*nodes, gap=style.size / 3)
