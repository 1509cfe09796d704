"""Boxes in rows and columns. A row, a column and a table are all this one grid."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from prviz.boxes.node import Node, Span
from prviz.marks.geometry import Box, Ends
from prviz.marks.page import Part


class Cell(NamedTuple):
    node: Node
    row: int
    column: int
    rows: int = 1
    columns: int = 1


@dataclass(frozen=True)
class Tracks:
    """The columns of a grid, or its rows. One that holds nothing has no gap either."""

    growth: Sequence[float]
    """For each, its share of any room beyond the wishes."""
    gap: float = 0
    even: Sequence[int] = ()
    """Those whose lengths keep the proportions of their growth, or are equal if they have none."""
    anchor: float = 0.5
    """Where they stand in room that none takes: 0 at the start, and 1 at the end."""

    def spans(self, needs: Iterable[tuple[int, int, Span]]) -> list[Span]:
        """Each need is a first track, how many it covers, and its length."""
        spans = [Span()] * len(self.growth)
        for first, count, need in sorted(needs, key=lambda each: each[1]):
            covered = range(first, first + count)
            has = self.total(spans[first : first + count])
            widened = [index for index in covered if self.growth[index]] or covered
            for index in widened:
                least = spans[index].least + max(0, need.least - has.least) / len(widened)
                wished = spans[index].wished + max(0, need.wished - has.wished) / len(widened)
                spans[index] = Span(least, max(least, wished))
            shares = {index: self.growth[index] or 1 for index in self.even}
            unit = Span.longest(spans[index].times(1 / share) for index, share in shares.items())
            for index, share in shares.items():
                spans[index] = unit.times(share)
        return spans

    def total(self, spans: Sequence[Span]) -> Span:
        gaps = self.gap * max(0, sum(span.wished > 0 for span in spans) - 1)
        return Span(sum(span.least for span in spans) + gaps, sum(span.wished for span in spans) + gaps)

    def cut(self, spans: Sequence[Span], start: float, length: float) -> list[Ends]:
        """Where each starts and ends."""
        total = self.total(spans)
        gaps = total.wished - sum(span.wished for span in spans)
        if length < total.least:
            lengths = [span.least * max(0, length - gaps) / max(1, total.least - gaps) for span in spans]
        elif length < total.wished:
            met = (length - total.least) / (total.wished - total.least)
            lengths = [span.least + met * (span.wished - span.least) for span in spans]
        else:
            unit = (length - total.wished) / (sum(self.growth) or 1)
            lengths = [span.wished + unit * growth for span, growth in zip(spans, self.growth, strict=True)]
        start += self.anchor * (length - gaps - sum(lengths))
        ends = []
        for span, each in zip(spans, lengths, strict=True):
            ends.append((start, start + each))
            start += each + (self.gap if span.wished else 0)
        return ends


class Lines(NamedTuple):
    """Where a grid's rows and columns have come to lie."""

    rows: Sequence[Ends]
    columns: Sequence[Ends]

    def box(self, row: int, column: int, rows: int = 1, columns: int = 1) -> Box:
        left, right = self.columns[column][0], self.columns[column + columns - 1][1]
        return Box(left, self.rows[row][0], right, self.rows[row + rows - 1][1])


@dataclass(frozen=True)
class Grid(Node):
    cells: Sequence[Cell]
    across: Tracks
    down: Tracks
    over: Callable[[Lines], Iterable[Part]] | None = None
    """Draws what belongs to several cells at once."""
    _heights: dict[float, list[Span]] = field(default_factory=dict, init=False, compare=False)

    @cached_property
    def _widths(self) -> list[Span]:
        return self.across.spans((cell.column, cell.columns, cell.node.width()) for cell in self.cells)

    def _heights_at(self, width: float) -> list[Span]:
        if width not in self._heights:
            lines = Lines([(0, 0)], self.across.cut(self._widths, 0, width))
            self._heights[width] = self.down.spans(
                (cell.row, cell.rows, cell.node.height(lines.box(0, cell.column, 1, cell.columns).width))
                for cell in self.cells
            )
        return self._heights[width]

    def width(self) -> Span:
        return self.across.total(self._widths)

    def height(self, width: float) -> Span:
        return self.down.total(self._heights_at(width))

    def place(self, box: Box) -> Iterator[Part]:
        rows = self.down.cut(self._heights_at(box.width), box.top, box.height)
        lines = Lines(rows, self.across.cut(self._widths, box.left, box.width))
        for cell in self.cells:
            yield from cell.node.place(lines.box(cell.row, cell.column, cell.rows, cell.columns))
        if self.over:
            yield from self.over(lines)


def row(*nodes: Node, gap: float = 0, growth: Sequence[float] = (), even: bool = False, anchor: float = 0.5) -> Grid:
    tracks = Tracks(growth or [0] * len(nodes), gap, range(len(nodes)) if even else (), anchor)
    return Grid([Cell(node, 0, index) for index, node in enumerate(nodes)], tracks, Tracks([1]))


def column(*nodes: Node, gap: float = 0, growth: Sequence[float] = (), anchor: float = 0.5) -> Grid:
    tracks = Tracks(growth or [0] * len(nodes), gap, anchor=anchor)
    return Grid([Cell(node, index, 0) for index, node in enumerate(nodes)], Tracks([1]), tracks)


def overlaid(*nodes: Node) -> Grid:
    """All in one place, for boxes that take turns."""
    return Grid([Cell(node, 0, 0) for node in nodes], Tracks([1]), Tracks([1]))
