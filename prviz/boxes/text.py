"""Text as a box. It may change from view to view, and has room for the widest that it will be."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from prviz.boxes.node import SLACK, Node, Span
from prviz.marks import Mark, Text
from prviz.marks.geometry import Box
from prviz.marks.page import Part, Shortened
from prviz.marks.typesetting import Style, shapes
from prviz.style.look import Ink
from prviz.views.view import View

Says = str | Callable[[View], str]
"""A text, or what gives it for a view."""
_MOST_REMEMBERED = 8
_RATHER_THAN_CUT = 1.4
"""A text takes up to this many times its widest, if it would otherwise be shortened."""


def said(says: Says, view: View) -> str:
    return says if isinstance(says, str) else says(view)


@dataclass(frozen=True)
class Words(Node):
    """It wraps, and past its last line it is shortened. It stands in the middle of its box's height."""

    name: str
    says: Says
    style: Style
    room: Sequence[str] = ()
    """Other texts that it must have room for."""
    lines: int = 1
    widest: float = math.inf
    """It wraps rather than wish for more than this."""
    ink: Callable[[View], Ink] | None = None
    """For colours that change from view to view."""

    @cached_property
    def _texts(self) -> list[str]:
        own = [self.says] if isinstance(self.says, str) else []
        return [text for text in shapes([*own, *self.room]) if text]

    @cached_property
    def _width(self) -> Span:
        least = min(self.style.narrowest(self._texts, self.lines), _RATHER_THAN_CUT * self.widest)
        wished = self.style.width(self._texts)
        if wished > self.widest:
            wished = min(self.style.narrowest(self._texts, min(2, self.lines)), self.widest)
        return Span(least, max(least, wished))

    def width(self) -> Span:
        return self._width

    def height(self, width: float) -> Span:
        return Span.exactly(min(self.lines, self.style.depth(self._texts, width)) * self.style.leading)

    def place(self, box: Box) -> Iterator[Part]:
        most = min(self.lines, max(1, int((box.height + 2) / self.style.leading)))
        for text in self._texts:
            if self.style.depth([text], box.width) > most:
                yield Shortened(text)

        @lru_cache(_MOST_REMEMBERED)
        def marks(text: str, ink: Ink) -> list[Text]:
            style = self.style.but(colour=ink.colour, ground=ink.ground)
            return style.paragraph(self.name, box, style.lines(text, box.width, most))

        def painter(view: View) -> Sequence[Mark]:
            return marks(said(self.says, view), self.ink(view) if self.ink else self.style.ink)

        if isinstance(self.says, str) and not self.ink:
            yield from marks(self.says, self.style.ink)
        else:
            yield painter


@dataclass(frozen=True)
class Upright(Node):
    """Words that read from the bottom up. They take whatever height their neighbours give."""

    words: Words
    usual_height: float
    """On which it settles how many lines it has."""

    def width(self) -> Span:
        return self.words.height(self.usual_height)

    def height(self, width: float) -> Span:
        return Span()

    def place(self, box: Box) -> Iterator[Part]:
        def turned(mark: Mark) -> Mark:
            assert isinstance(mark, Text)
            return mark._replace(x=box.x + mark.y - box.y, y=box.y - (mark.x - box.x), upright=True)

        for part in self.words.place(Box.around(box.x, box.y, box.height + SLACK, box.width)):
            if isinstance(part, Text):
                yield turned(part)
            elif callable(part):
                yield lambda view, painter=part: [turned(mark) for mark in painter(view)]  # type: ignore[misc]
            else:
                yield part
