"""Boxes around one other: a margin, a coloured ground, a limit, or a guide that neighbours share."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from prviz.boxes.node import NO_LENGTH, Node, Span
from prviz.marks import Mark, Rect
from prviz.marks.geometry import Box
from prviz.marks.page import Part
from prviz.style.scale import Radius, Stroke
from prviz.views.view import View


@dataclass(frozen=True)
class Wrapper(Node):
    node: Node

    def width(self) -> Span:
        return self.node.width()

    def height(self, width: float) -> Span:
        return self.node.height(width)

    def place(self, box: Box) -> Iterator[Part]:
        return self.node.place(box)


@dataclass(frozen=True)
class Padded(Wrapper):
    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0

    def width(self) -> Span:
        return self.node.width().plus(self.left + self.right)

    def height(self, width: float) -> Span:
        return self.node.height(width - self.left - self.right).plus(self.top + self.bottom)

    def place(self, box: Box) -> Iterator[Part]:
        return self.node.place(box.inset(self.left, self.top, self.right, self.bottom))


def padded(node: Node, across: float, down: float = 0) -> Padded:
    return Padded(node, left=across, top=down, right=across, bottom=down)


@dataclass(frozen=True)
class Letterboxed(Wrapper):
    """With bands above and below it that grow with its width."""

    above: float
    below: float

    def height(self, width: float) -> Span:
        return self.node.height(width).plus((self.above + self.below) * width)

    def place(self, box: Box) -> Iterator[Part]:
        return self.node.place(box.inset(top=self.above * box.width, bottom=self.below * box.width))


class Paint(NamedTuple):
    fill: str | None
    edge: str | None = None


@dataclass(frozen=True)
class Plate(Wrapper):
    """A rounded rectangle under a box."""

    name: str
    paint: Callable[[View], Paint]
    radius: float = Radius.CORNER

    def place(self, box: Box) -> Iterator[Part]:
        def painter(view: View) -> Sequence[Mark]:
            fill, edge = self.paint(view)
            if not (fill or edge):
                return []
            return [Rect(self.name, box, fill, edge, width=Stroke.BOLD if edge else 0, radius=self.radius)]

        yield painter
        yield from self.node.place(box)


@dataclass(frozen=True)
class Limited(Wrapper):
    """It keeps to the middle of a box that is much wider, or much taller, than suits it."""

    widest: float = math.inf
    """In times its height."""
    tallest: float = math.inf
    """In times its width."""

    def place(self, box: Box) -> Iterator[Part]:
        narrower = box.at_most(max(self.widest * box.height, self.node.width().wished), box.height)
        box = narrower if self.node.fits(narrower) else box
        return self.node.place(box.at_most(box.width, max(self.tallest * box.width, self.height(box.width).wished)))


@dataclass(frozen=True)
class AtLeast(Wrapper):
    across: Span = NO_LENGTH
    down: Span = NO_LENGTH
    tallness: float = 0
    """It wishes for this many times its width as its height."""

    def width(self) -> Span:
        return Span.longest([self.node.width(), self.across])

    def height(self, width: float) -> Span:
        return Span.longest([self.node.height(width), self.down, Span(0, self.tallness * width)])


@dataclass(frozen=True)
class Unassuming(Wrapper):
    """It makes do with whatever width its neighbours wish for."""

    def width(self) -> Span:
        return Span.exactly(self.node.width().least)


@dataclass(frozen=True)
class Guide:
    """Boxes that join it are all as wide as the widest, or as tall as the tallest. All join before any is measured."""

    members: list[Node] = field(default_factory=list)

    def as_wide(self, node: Node) -> Node:
        self.members.append(node)
        return _AsWide(node, self.members)

    def as_tall(self, node: Node) -> Node:
        self.members.append(node)
        return _AsTall(node, self.members)


@dataclass(frozen=True)
class _AsWide(Wrapper):
    members: Sequence[Node]

    def width(self) -> Span:
        return Span.exactly(max(member.width().wished for member in self.members))


@dataclass(frozen=True)
class _AsTall(Wrapper):
    members: Sequence[Node]

    def height(self, width: float) -> Span:
        return Span.longest(member.height(width) for member in self.members)
