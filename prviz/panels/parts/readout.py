"""A metric's value, with its live arithmetic."""

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.grid import column, overlaid, row
from prviz.boxes.node import Node
from prviz.boxes.wrappers import Paint, Plate, padded
from prviz.core.metrics import Metric
from prviz.marks.typesetting import Ink, Style
from prviz.panels.context import Detail, PanelContext, View
from prviz.panels.parts.arithmetic import Inks, equation, fraction
from prviz.style.scale import Gap, Size
from prviz.text.values import State

_WIDEST_NAME = 150


def readout(context: PanelContext, metric: Metric, stacked: bool) -> Node:
    """The name and value stand before the arithmetic; or over it, if `stacked` or if the room is narrow."""
    name, word, ink = metric.name, context.language.word(metric.name), inks_of(metric)
    title = context.text(
        f"{name}.name", word, context.style.but(size=Size.BODY, bold=True), lines=2, widest=_WIDEST_NAME, ink=ink
    )
    head: Node = row(title, metric_value(context, metric, context.style.but(size=Size.LARGE, align="right")), gap=Gap.S)
    head = with_interval(context, metric, head)
    if context.detail is Detail.BARE:
        return card_plate(context, metric, padded(head, Gap.S, 2))
    working = _working(context, metric)
    content: Node = column(head, working)
    if not stacked:
        content = FirstThatFits([row(head, working, gap=Gap.M), content])
    return card_plate(context, metric, padded(content, Gap.S, 2))


def with_interval(context: PanelContext, metric: Metric, value: Node) -> Node:
    def says(view: View) -> str:
        return f"[{text}]" if (text := view.value(metric.name).interval) else ""

    style, ink = context.style.but(align="center"), inks_of(metric, "muted")
    return column(value, context.text(f"{metric.name}.interval", says, style, ink=ink), gap=-2)


def inks_of(metric: Metric, colour: str | None = None) -> Inks:
    """On a metric's card: its own colour, or else `colour`; and grey outside the spotlight."""

    def ink(view: View) -> Ink:
        own = view.metric_ink(metric)
        return Ink(colour, own.ground) if colour and view.is_lit(metric.name) else own

    return ink


def card_plate(context: PanelContext, metric: Metric, content: Node) -> Node:
    return Plate(content, f"{context.name}.{metric.name}.card", lambda view: Paint(view.metric_ink(metric).ground))


def metric_value(context: PanelContext, metric: Metric, style: Style) -> Node:
    """The word for "undefined" is much longer than a number, and so is set smaller."""

    def number(view: View) -> str:
        value = view.value(metric.name)
        return "" if value.state is State.UNDEFINED else value.starred

    def word(view: View) -> str:
        value = view.value(metric.name)
        return value.text if value.state is State.UNDEFINED else ""

    part, ink = f"{metric.name}.value", inks_of(metric)
    return overlaid(
        context.text(part, number, style.but(bold=True), ink=ink),
        context.text(part, word, style.but(size=Size.SMALL, bold=True), ink=ink),
    )


def counts_fraction(context: PanelContext, part: str, metric: Metric, style: Style) -> Node:
    texts = (lambda view: view.fraction(metric)[0]), (lambda view: view.fraction(metric)[1])
    return fraction(context, part, texts, style, inks_of(metric, "ink"))


def _working(context: PanelContext, metric: Metric) -> Node:
    name, style = metric.name, context.style

    def in_line(view: View) -> str:
        return f"{view.equals_sign(metric)} {' / '.join(view.fraction(metric))}".removeprefix("= ")

    if context.detail is Detail.PLAIN:
        centred, ink = style.but(align="center"), inks_of(metric, "ink")
        return context.text(f"{name}.counts", in_line, centred, ink=ink)
    symbols = fraction(context, f"{name}.formula", context.language.formula(metric), style, inks_of(metric, "muted"))
    terms = [symbols, counts_fraction(context, name, metric, style)]
    return equation(context, name, terms, style, inks_of(metric), last_sign=lambda view: view.equals_sign(metric))


def convention_note(context: PanelContext) -> Node | None:
    """`None` if no frame needs it."""

    def says(view: View) -> str:
        values = (view.value(metric.name, index) for metric in context.metrics for index in view.indices)
        return context.language.say("convention_note") if any(value.is_conventional for value in values) else ""

    note = context.text("convention", says, context.style.but(colour="muted", align="right"), lines=2)
    return padded(note, Gap.XS) if any(note.room) else None
