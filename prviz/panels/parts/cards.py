"""The tinted card that gives or explains one metric, and the teaching panels' way of setting cards by a diagram."""

from collections.abc import Callable, Mapping

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.flow import Flow
from prviz.boxes.grid import column, overlaid, row
from prviz.boxes.node import NOTHING, Node
from prviz.boxes.text import Says
from prviz.boxes.wrappers import AtLeast, Limited, padded
from prviz.core.metrics import Metric
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext, View
from prviz.panels.parts.arithmetic import inks_of
from prviz.style.scale import Gap, Size
from prviz.text.language import Language
from prviz.text.values import State

MakeCard = Callable[[Metric, bool], Node]
"""It is told whether the card is to be upright."""


def card(
    context: PanelContext,
    metric: Metric,
    style: Style,
    working: Node,
    *,
    is_upright: bool,
    sentence: Says = "",
    has_value: bool = True,
    is_a_picture: bool = False,
) -> Node:
    """Its name and value stand before the working; or over it, if it is upright or the room is narrow.

    A working that is a picture takes all the room that is left.
    """
    own, size = context.within(metric.name, inks_of(metric)), max(style.size, Size.BODY)
    style, is_large = style.but(size=size, bold=True, align="center"), size > Size.BODY
    head: Node = own.text("name", context.language.word(metric.name), style, lines=2, widest=8 * size)
    interval: Node = NOTHING
    if has_value:
        value, interval = _value(own, metric, style.but(size=1.25 * size)), _interval(own, metric)
        head = column(head, value) if is_upright and is_large and not is_a_picture else row(head, value, gap=Gap.S)
    small = style.but(size=Size.BODY if is_large else Size.SMALL, bold=False)
    gloss = own.text("sentence", sentence, small, lines=4, widest=240, ink=inks_of(metric, "ink"))
    head, air = column(head, interval, gloss), size - Size.BODY
    forms = [row(head, working, gap=Gap.M), column(head, row(working), gap=air)]
    if is_a_picture:
        forms[1] = column(head, working, gap=air, growth=[0, 1])
    content = padded(FirstThatFits(forms[1:] if is_upright else forms), Gap.S + air, 2 + air / 2)
    return own.plate("card", content)


def _value(context: PanelContext, metric: Metric, style: Style) -> Node:
    """The word for "undefined" is much longer than a number, and so is set smaller."""

    def number(view: View) -> str:
        value = view.value(metric.name)
        return "" if value.state is State.UNDEFINED else value.starred

    def word(view: View) -> str:
        value = view.value(metric.name)
        return value.text if value.state is State.UNDEFINED else ""

    return overlaid(context.text("value", number, style), context.text("value", word, style.but(size=Size.SMALL)))


def _interval(context: PanelContext, metric: Metric) -> Node:
    def says(view: View) -> str:
        return f"[{text}]" if (text := view.value(metric.name).interval) else ""

    return context.text("interval", says, context.style.but(align="center"), ink=inks_of(metric, "muted"))


def convention_note(context: PanelContext) -> Node:
    """It takes no room if no frame needs it."""

    def says(view: View) -> str:
        values = (view.value(metric.name, index) for metric in context.metrics for index in view.indices)
        return context.language.say("convention_note") if any(value.is_conventional for value in values) else ""

    return context.text("convention", says, context.quiet.but(align="right"), lines=2)


def question(
    metric: Metric, language: Language, phrases: Mapping[tuple[str, str], str], word: Callable[[str], str]
) -> str:
    """What a share asks: in a phrase of its own, or else with the names of its part and its whole."""
    if (share := metric.share) is None:
        return ""
    if share in phrases:
        return language.say(phrases[share])
    return language.say("share_question", part=word(share[0]), whole=word(share[1]))


def beside_cards(context: PanelContext, diagram: Node, make: MakeCard) -> Node:
    """The cards stand at the diagram's right, or under it in an upright box."""
    shelf = Flow([make(metric, False) for metric in context.metrics], Gap.M, Gap.M, fills=True)
    tall = Limited(column(diagram, shelf, gap=Gap.M, growth=[6, 1]), tallest=1.7)
    if len(context.metrics) > 3:
        return tall
    stack = column(*(make(metric, True) for metric in context.metrics), gap=Gap.M, growth=[1] * len(context.metrics))
    wide = Limited(row(diagram, stack, gap=Gap.L, growth=[3, 1]), tallest=0.7)
    return FirstThatFits([wide, tall], roomier=[AtLeast(tall, tallness=0.77)])
