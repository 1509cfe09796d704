"""What every box answers: how wide, how tall at this width, and its parts in this place."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from prviz.marks.geometry import Box
from prviz.marks.page import Part

SLACK = 0.01
"""Sums of lengths carry rounding noise, which must not decide what fits."""


class Span(NamedTuple):
    """A length: the least that will do, and what is wished for."""

    least: float = 0
    wished: float = 0

    @classmethod
    def exactly(cls, length: float) -> "Span":
        return cls(length, length)

    @classmethod
    def longest(cls, spans: Iterable["Span"]) -> "Span":
        spans = [cls(), *spans]
        return cls(max(span.least for span in spans), max(span.wished for span in spans))

    def times(self, factor: float) -> "Span":
        return Span(self.least * factor, self.wished * factor)

    def plus(self, length: float) -> "Span":
        return Span(self.least + length, self.wished + length)


NO_LENGTH = Span()


class Node(ABC):
    @abstractmethod
    def width(self) -> Span: ...

    @abstractmethod
    def height(self, width: float) -> Span: ...

    @abstractmethod
    def place(self, box: Box) -> Iterator[Part]: ...

    def fits(self, box: Box) -> bool:
        return self.width().least <= box.width + SLACK and self.height(box.width).least <= box.height + SLACK


@dataclass(frozen=True)
class Leaf(Node):
    """Room for what only its owner can draw. With no `draw`, it is empty."""

    across: Span = NO_LENGTH
    down: Span = NO_LENGTH
    draw: Callable[[Box], Iterable[Part]] = lambda box: ()

    def width(self) -> Span:
        return self.across

    def height(self, width: float) -> Span:
        return self.down

    def place(self, box: Box) -> Iterator[Part]:
        yield from self.draw(box)


def space(across: float = 0, down: float = 0) -> Leaf:
    return Leaf(Span.exactly(across), Span.exactly(down))


NOTHING = Leaf()
