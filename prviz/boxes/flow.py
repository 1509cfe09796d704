"""Boxes that wrap to a new row when one is full."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from prviz.boxes.grid import column, row
from prviz.boxes.node import SLACK, Node, Span
from prviz.marks.geometry import Box
from prviz.marks.page import Part

_Item = TypeVar("_Item")


def even_rows(items: Sequence[_Item], most: int) -> list[Sequence[_Item]]:
    """As few rows as hold them with `most` in each, and as evenly filled as can be."""
    if not items:
        return []
    abreast = math.ceil(len(items) / math.ceil(len(items) / most))
    return [items[start : start + abreast] for start in range(0, len(items), abreast)]


@dataclass(frozen=True)
class Flow(Node):
    nodes: Sequence[Node]
    gap: float
    between_rows: float = 0
    fills: bool = False
    """Whether the boxes are equally wide and fill each row, as cards do. Otherwise they are packed, as a legend is."""
    anchor: float = 0.5
    """Where a packed row stands: 0 at the left, and 1 at the right."""

    def width(self) -> Span:
        widest = Span.longest(node.width() for node in self.nodes)
        return Span(widest.least, widest.least if self.fills else widest.wished)

    def height(self, width: float) -> Span:
        return self._wrapped(width).height(width)

    def place(self, box: Box) -> Iterator[Part]:
        return self._wrapped(box.width).place(box)

    def _wrapped(self, width: float) -> Node:
        if self.fills:
            rows = [row(*each, gap=self.gap, growth=[1] * len(each), even=True) for each in self._even_rows(width)]
        else:
            rows = [row(*each, gap=self.gap, anchor=self.anchor) for each in self._packed_rows(width)]
        return column(*rows, gap=self.between_rows, growth=[float(self.fills)] * len(rows))

    def _even_rows(self, width: float) -> list[Sequence[Node]]:
        most = max(1, int((width + self.gap + SLACK) / (self.width().least + self.gap)))
        return even_rows(self.nodes, most)

    def _packed_rows(self, width: float) -> list[list[Node]]:
        rows: list[list[Node]] = []
        left = math.inf
        for node in self.nodes:
            if left + node.width().wished > width + SLACK:
                rows.append([])
                left = 0
            rows[-1].append(node)
            left += node.width().wished + self.gap
        return rows
