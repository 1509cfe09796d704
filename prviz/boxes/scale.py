"""A plot's scales: from values to places, and the ticks and title along a side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from prviz.boxes.node import NOTHING, Node, Span
from prviz.core.axis import share_along
from prviz.core.scores import Array
from prviz.marks import Points, segment
from prviz.marks.geometry import XY, Box, Ends
from prviz.marks.page import DataScale, Part
from prviz.marks.typesetting import Style
from prviz.style.scale import LINE, Gap, Radius

TICK_ROW = LINE + Gap.XS + 2
TICK_GAP = Radius.POINT + Gap.XS
_LEAST_ROW_PITCH = 2 * LINE
_BETWEEN_LABELS = 1.5 * Gap.S


class Tick(NamedTuple):
    value: float
    label: str


class Aside(NamedTuple):
    """A stretch of a scale, beyond one of its ends, for values that are only put in order there."""

    label: str
    shares: Ends
    values: Sequence[float] = ()
    """Ascending. They are spread evenly over it."""


@dataclass(frozen=True)
class Scale:
    data: DataScale
    choices: Sequence[Sequence[Tick]]
    """The fullest first. The first whose labels stay apart is drawn."""
    style: Style
    title: Node = NOTHING
    ends: Ends = (0, 1)
    """Where its low and its high end lie, if asides take the rest."""
    asides: Sequence[Aside] = ()

    def share(self, values: Array | float) -> Array:
        """From 0 at the low end to 1 at the high end, and beyond them on a linear scale."""
        low, high, kind = self.data
        shares = share_along(kind, low, high, values if kind == "linear" else np.clip(values, low, high))
        shares = self.ends[0] + (self.ends[1] - self.ends[0]) * shares
        for aside in (each for each in self.asides if each.values):
            spread = np.interp(values, aside.values, np.linspace(*aside.shares, len(aside.values)))
            shares = np.where((values > high) if aside.shares[0] >= self.ends[1] else (values < low), spread, shares)
        return np.asarray(shares)

    def part_of(self, box: Box, shares: Ends | None = None) -> Box:
        """By default, the part between its two ends."""
        start, end = shares or self.ends
        return box.span(box.left + start * box.width, (end - start) * box.width)

    def value(self, shares: Array) -> Array:
        """On a linear scale."""
        return self.data.low + shares * (self.data.high - self.data.low)

    def overhang(self, end: int) -> float:
        """How far the label at the first or the last end reaches past it."""
        return self.style.width([self.choices[0][end].label]) / 2

    def breadth(self) -> float:
        """The room that its labels take left of a plot."""
        widest = self.style.width(tick.label for ticks in self.choices for tick in ticks)
        return widest + TICK_GAP if widest else 0

    def ticks_across(self, width: float) -> Sequence[Tick]:
        def are_apart(left: Tick, right: Tick) -> bool:
            halves = (self.style.width([left.label]) + self.style.width([right.label])) / 2
            return self._distance(left, right) * width >= halves + _BETWEEN_LABELS

        roomy = (ticks for ticks in self.choices if all(are_apart(*pair) for pair in pairwise(ticks)))
        return next(roomy, self.choices[-1][-1:])

    def ticks_up(self, height: float) -> Sequence[Tick]:
        def is_roomy(ticks: Sequence[Tick]) -> bool:
            return all(self._distance(*pair) * height >= _LEAST_ROW_PITCH for pair in pairwise(ticks))

        return next(filter(is_roomy, self.choices), self.choices[-1])

    def _distance(self, one: Tick, other: Tick) -> float:
        return float(self.share(other.value) - self.share(one.value))


@dataclass(frozen=True)
class BottomAxis(Node):
    """A line, its ticks' labels and its title, for the plot just above."""

    name: str
    scale: Scale

    def width(self) -> Span:
        return Span()

    def height(self, width: float) -> Span:
        return self.scale.title.height(width + 2 * Gap.M).plus(TICK_ROW)

    def place(self, box: Box) -> Iterator[Part]:
        style = self.scale.style.but(align="center")
        taken = []
        for label, shares, _ in (Aside("", self.scale.ends), *self.scale.asides):
            part = self.scale.part_of(box, shares).padded(Gap.XS if label else 0, 0)
            yield segment(f"{self.name}.x.axis", (part.left, box.top), (part.right, box.top), "rule", which=label)
            if label:
                taken.append((part.x, style.width([label])))
                yield style.line(f"{self.name}.x.aside", (part.x, box.top + TICK_ROW - LINE / 2), label, which=label)
        for tick in self.scale.ticks_across(box.width):
            x = box.left + float(self.scale.share(tick.value)) * box.width
            if any(abs(x - middle) < (width + style.width([tick.label])) / 2 + Gap.XS for middle, width in taken):
                continue
            yield style.line(f"{self.name}.x.tick", (x, box.top + TICK_ROW - LINE / 2), tick.label, which=tick.label)
        yield from self.scale.title.place(box.inset(top=TICK_ROW).padded(-Gap.M, 0))


@dataclass(frozen=True, eq=False)
class Axes:
    """A plot's area, which takes data values and gives places on the page."""

    box: Box
    across: Scale
    up: Scale

    def x(self, values: Array | float) -> Array:
        return np.asarray(self.box.left + self.across.share(values) * self.box.width)

    def y(self, values: Array | float) -> Array:
        return np.asarray(self.box.bottom - self.up.share(values) * self.box.height)

    def at(self, x: float, y: float) -> XY:
        return float(self.x(x)), float(self.y(y))

    def inside(self, x: float | None, y: float | None) -> XY | None:
        """The place of these values, unless one is undefined or lies off the plot."""
        if x is None or y is None:
            return None
        at = self.at(x, y)
        return at if self.box.padded(-1e-6).holds(*at) else None

    def line(self, xs: Array, ys: Array) -> Points:
        """The pen is lifted where the line leaves the area."""
        return _clipped(self.x(xs), self.y(ys), self.box.padded(-1e-9))

    def region(self, xs: Array, ys: Array) -> Points:
        """A polygon, pressed flat against the sides that it goes past."""
        box = self.box
        return Points(np.clip(self.x(xs), box.left, box.right), np.clip(self.y(ys), box.top, box.bottom))


def _clipped(xs: Array, ys: Array, box: Box) -> Points:
    """Liang and Barsky's clipping, for all of a line's segments at once."""
    if not np.any((xs < box.left) | (xs > box.right) | (ys < box.top) | (ys > box.bottom)):
        return Points(xs, ys)
    enters, leaves = np.zeros(len(xs) - 1), np.ones(len(xs) - 1)
    for side, low, high in ((xs, box.left, box.right), (ys, box.top, box.bottom)):
        ends = (np.array([[low], [high]]) - side[:-1]) / (np.diff(side) + 1e-30)
        enters = np.maximum(enters, ends.min(axis=0))
        leaves = np.minimum(leaves, ends.max(axis=0))
    is_seen = enters <= leaves
    shares = np.column_stack([enters, leaves, np.full(len(enters), np.nan)])
    is_kept = np.column_stack(
        [is_seen & ((enters > 0) | (np.arange(len(enters)) == 0)), is_seen, is_seen & (leaves < 1)]
    )
    # A segment also needs its own start when the one before it was not drawn.
    is_kept[1:, 0] |= is_seen[1:] & ~is_seen[:-1]
    xs, ys = ((side[:-1, None] + shares * np.diff(side)[:, None])[is_kept] for side in (xs, ys))
    return Points(xs, ys)
