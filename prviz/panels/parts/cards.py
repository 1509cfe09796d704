"""Tinted cards that each explain one metric, and the teaching panels' way of setting them by a diagram."""

from collections.abc import Callable, Mapping, Sequence

from prviz.boxes.choice import FirstThatFits, Largest
from prviz.boxes.flow import Flow
from prviz.boxes.grid import column, row
from prviz.boxes.node import Node, Span
from prviz.boxes.text import Says
from prviz.boxes.wrappers import AtLeast, Limited, padded
from prviz.core.metrics import Metric
from prviz.core.outcomes import class_of, decision_of
from prviz.marks import Align
from prviz.marks.typesetting import Style
from prviz.panels.context import Detail, PanelContext
from prviz.panels.parts.readout import card_plate, inks_of
from prviz.style.scale import Gap, Size
from prviz.text.language import Language

_HEAD_WIDTH, _CARD_WIDTH = Span(190, 240), Span(215, 260)


def cells_above(metric: Metric) -> list[str]:
    return [cell for cell in metric.cells if f"{{{cell}}}" in metric.formula[0]]


def share_of(metric: Metric) -> tuple[str, str] | None:
    """If the metric is one cell's share of a row or a column: the terms for that part, and for that whole."""
    if len(metric.cells) != 2:
        return None
    [cell] = cells_above(metric)
    is_within_a_class = len(set(map(class_of, metric.cells))) == 1
    return (decision_of(cell), class_of(cell)) if is_within_a_class else (class_of(cell), decision_of(cell))


def question(
    metric: Metric, language: Language, phrases: Mapping[tuple[str, str], str], word: Callable[[str], str]
) -> str:
    """What a share asks: in a phrase of its own, or else with the names of its part and its whole."""
    if (share := share_of(metric)) is None:
        return ""
    if share in phrases:
        return language.say(phrases[share])
    return language.say("share_question", part=word(share[0]), whole=word(share[1]))


def card(context: PanelContext, metric: Metric, sentence: Says, body: Node, style: Style) -> Node:
    """The metric's name and a sentence stand before the body, or over it if the card is narrow."""
    name, is_bare = metric.name, context.detail is Detail.BARE

    def head(align: Align) -> Node:
        large = style.but(size=max(Size.BODY if is_bare else Size.LARGE, style.size), bold=True, align=align)
        title = context.text(f"{name}.name", context.language.word(name), large, lines=3, ink=inks_of(metric))
        small = style.but(size=Size.BODY if style.size > Size.BODY else Size.SMALL, align=align)
        gloss = context.text(f"{name}.sentence", sentence, small, lines=5, widest=240, ink=inks_of(metric, "ink"))
        return column(title, gloss, gap=0 if is_bare else Gap.XS)

    wide = row(AtLeast(head("left"), _HEAD_WIDTH), column(body), gap=Gap.M, growth=[1, 0])
    narrow = AtLeast(column(head("center"), row(body), gap=Gap.XS if is_bare else Gap.S), _CARD_WIDTH)
    return card_plate(context, metric, padded(FirstThatFits([wide, narrow], wishes_as=-1), Gap.M - Gap.XS, Gap.S))


def in_sizes(context: PanelContext, build: Callable[[Style], Node]) -> Node:
    """In the largest type that its room holds."""
    return Largest([build(context.style.but(size=size)) for size in (Size.COUNT, Size.LARGE, Size.BODY, Size.SMALL)])


def beside_cards(diagram: Node, cards: Sequence[Node]) -> Node:
    """The cards stand at the diagram's right, or under it in an upright box."""
    stack = column(*cards, gap=Gap.M, growth=[1] * len(cards))
    wide = Limited(row(diagram, stack, gap=Gap.L, growth=[3, 1]), tallest=0.7)
    tall = Limited(column(diagram, Flow(cards, Gap.M, Gap.M, fills=True), gap=Gap.M, growth=[6, 1]), tallest=1.7)
    if len(cards) > 3:
        return tall
    return FirstThatFits([wide, tall], upright=tall)
