"""Tinted cards that each explain one metric, and the panels that set them by a diagram."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from prviz.core.frames import Emphasis
from prviz.core.metrics import Metric
from prviz.marks import Mark, Rect
from prviz.marks.geometry import Box
from prviz.panels.base import Panel, SizeHint
from prviz.panels.context import class_of, decision_of, is_lit
from prviz.panels.parts.passages import Passage, stack, stack_height
from prviz.style.scale import Gap, Radius, Size
from prviz.text.language import Language

PHONE = 420
"""The least width of a panel's narrowest shape."""
SIZES = (Size.COUNT, Size.LARGE, Size.BODY, Size.SMALL)
_LEAST_HEAD, _LEAST_CARD = 200, 250


def shaped(width: float, height: float, shape: float) -> SizeHint:
    """From the least size, and the wished-for height as a share of the width."""
    return SizeHint(width, height, 1.1 * width, max(height, 1.1 * width * shape))


def cell_colours(cell: str, emphasis: Emphasis) -> tuple[str, str]:
    """Its fill, and the text on it."""
    return (cell, "auto") if is_lit(cell, emphasis) else ("faded", "muted")


def cells_above(metric: Metric) -> list[str]:
    return [cell for cell in metric.cells if f"{{{cell}}}" in metric.formula[0]]


def share_of(metric: Metric) -> tuple[str, str] | None:
    """If the metric is one cell's share of a row or a column: the terms for that part, and for that whole."""
    if len(metric.cells) != 2:
        return None
    terms = [class_of(cell := cells_above(metric)[0]), decision_of(cell)]
    part, whole = terms[:: -1 if len(set(map(class_of, metric.cells))) == 1 else 1]
    return part, whole


def question(
    metric: Metric, language: Language, phrases: Mapping[tuple[str, str], str], word: Callable[[str], str]
) -> str:
    """What a share asks: in a phrase of its own, or else with the names of its part and its whole."""
    if (share := share_of(metric)) is None:
        return ""
    if share in phrases:
        return language.say(phrases[share])
    return language.say("share_question", part=word(share[0]), whole=word(share[1]))


class Card:
    """The metric's name and a sentence stand over a body, or before it if the card is wide enough."""

    def __init__(
        self, panel: Panel, metric: Metric, sentence: str, body: Callable[[float], tuple[float, float]]
    ) -> None:
        """`body` gives the body's width and height at a size of type."""
        self.name, self.metric, self._type, self._body = f"{panel.name}.{metric.name}", metric, panel.type, body
        self._title, self._sentence = panel.language.word(metric.name), sentence
        self.least_width = max(_LEAST_CARD, body(Size.SMALL)[0] + 2 * Gap.M)

    def _head(self, size: float, colour: str = "ink") -> list[Passage]:
        return [
            Passage(f"{self.name}.name", self._title, max(Size.LARGE, size), colour, True),
            Passage(f"{self.name}.sentence", self._sentence, Size.BODY if size > Size.BODY else Size.SMALL),
        ]

    def _plan(self, width: float, size: float) -> tuple[float, float]:
        """The width of the head, and the height of the card."""
        (across, down), inner = self._body(size), width - 2 * Gap.M
        if (beside := inner - across - Gap.M) >= _LEAST_HEAD:
            return beside, max(down, stack_height(self._type, self._head(size), beside)) + Gap.M
        return inner, stack_height(self._type, self._head(size), inner) + down + Gap.M + Gap.XS

    def height(self, width: float, size: float = Size.SMALL) -> float:
        return (
            self._plan(width, size)[1] if self._body(size)[0] <= width - 2 * Gap.M or size == Size.SMALL else math.inf
        )

    def lay_out(self, box: Box, size: float) -> None:
        (head, height), (across, down) = self._plan(box.width, size), self._body(size)
        inner = box.padded(Gap.M, 0).at_most(box.width, height - Gap.M + min(Gap.M, (box.height - height) / 3))
        self.box, self.size, self._beside = box, size, head < inner.width - 1
        self._head_box = (
            inner.span(inner.left, head)
            if self._beside
            else inner.inset(bottom=inner.height - height + down + Gap.M + Gap.XS)
        )
        self.body = inner.inset(left=inner.width - across) if self._beside else inner.inset(top=inner.height - down)

    def colours(self, emphasis: Emphasis) -> tuple[str, str]:
        """Of its text, and of its ground."""
        colour = self.metric.colour if is_lit(self.metric.name, emphasis) else "muted"
        return colour, f"{colour}/8"

    def marks(self, emphasis: Emphasis, with_sentence: bool = True) -> list[Mark]:
        colour, ground = self.colours(emphasis)
        head = stack(
            self._type, self._head_box, self._head(self.size, colour), ground, "left" if self._beside else "center"
        )
        return [
            Rect(f"{self.name}.card", self.box, ground, radius=Radius.CORNER),
            *(mark for mark in head if with_sentence or not mark.name.endswith(".sentence")),
        ]


def _shelves(cards: Sequence[Card], width: float, size: float) -> list[tuple[Sequence[Card], float]]:
    """Even rows of as many as fit, each with its height."""
    if not cards:
        return []
    most = max(1, int((width + Gap.M) // (max(card.least_width for card in cards) + Gap.M)))
    across = math.ceil(len(cards) / math.ceil(len(cards) / most))
    rows = [cards[start : start + across] for start in range(0, len(cards), across)]
    return [(row, max(card.height((width + Gap.M) / len(row) - Gap.M, size) for card in row)) for row in rows]


def shelved_height(cards: Sequence[Card], width: float, size: float = Size.SMALL) -> float:
    """With a gap over each row."""
    return sum(height + Gap.M for _, height in _shelves(cards, width, size))


def shelve(cards: Sequence[Card], box: Box, size: float) -> None:
    if shelves := _shelves(cards, box.width, size):
        strips = box.inset(top=Gap.M).rows([height for _, height in shelves], Gap.M)
        for (row, _), strip in zip(shelves, strips, strict=True):
            for card, place in zip(row, strip.columns([1] * len(row), Gap.M), strict=True):
                card.lay_out(place, size)


class CardsPanel(Panel):
    """A diagram with a card for each metric: at its right if the box is wide, else under it."""

    needs_threshold = False
    _SIDE = 0.34
    """The cards' share of a wide box."""

    def card(self, metric: Metric) -> Card:
        raise NotImplementedError

    def diagram_height(self, width: float) -> float:
        """The least."""
        raise NotImplementedError

    def lay_out_diagram(self, box: Box) -> None:
        raise NotImplementedError

    @cached_property
    def cards(self) -> list[Card]:
        return [self.card(metric) for metric in self.context.metrics]

    def _side(self, width: float) -> float:
        return max(width * self._SIDE, *(card.least_width for card in self.cards))

    def _height(self, width: float, wide: bool, size: float = Size.SMALL) -> float:
        if not wide:
            return self.diagram_height(width) + shelved_height(self.cards, width, size)
        side = self._side(width)
        return max(self.diagram_height(width - side - Gap.L), shelved_height(self.cards, side, size) - Gap.M)

    def size_hints(self) -> Sequence[SizeHint]:
        def hint(width: float, wide: bool, shape: float) -> SizeHint:
            return shaped(width, self._height(width, wide), shape)

        side = self._side(0)
        return [
            hint(1.2 * PHONE + Gap.L + side, True, 0.5),
            hint(max(1.5 * PHONE, side), False, 0.9),
            hint(max(PHONE, side), False, 1.6),
        ]

    def _size(self, width: float, height: float) -> float:
        return next((size for size in SIZES if shelved_height(self.cards, width, size) <= height), Size.SMALL)

    def lay_out(self, box: Box) -> None:
        if self.is_wide(box):
            box = box.at_most(box.width, max(0.7 * box.width, self._height(box.width, True)))
            side = self._side(box.width)
            diagram, shelf = box.inset(right=side + Gap.L), box.inset(box.width - side, -Gap.M)
            size = self._size(side, shelf.height)
        else:
            room = min(0.42 * box.height, box.height - self.diagram_height(box.width))
            below = shelved_height(self.cards, box.width, size := self._size(box.width, room))
            below += min(Gap.L, max(0, room - below))
            box = box.at_most(box.width, below + max(1.2 * box.width, self.diagram_height(box.width)))
            diagram, shelf = box.inset(bottom=below), box.inset(top=box.height - below)
        shelve(self.cards, shelf, size)
        self.lay_out_diagram(diagram)
