"""Rectangles on the page."""

from collections.abc import Sequence
from typing import NamedTuple

XY = tuple[float, float]
"""A place on the page, or in a plot's own units."""
Ends = tuple[float, float]
"""Of a length or of a scale."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def padded(self, across: float, down: float | None = None) -> "Box":
        """Smaller on every side; negative amounts grow it."""
        down = across if down is None else down
        return self.inset(across, down, across, down)

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def at_most(self, width: float, height: float) -> "Box":
        return Box.around(self.x, self.y, min(width, self.width), min(height, self.height))

    def strip(self, top: float, height: float) -> "Box":
        return Box(self.left, top, self.right, top + height)

    def span(self, left: float, width: float) -> "Box":
        return Box(left, self.top, left + width, self.bottom)

    def joined(self, other: "Box") -> "Box":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Box(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

    def columns(self, weights: Sequence[float], gap: float = 0) -> list["Box"]:
        return [Box(start, self.top, end, self.bottom) for start, end in _split(self.left, self.width, weights, gap)]

    def rows(self, weights: Sequence[float], gap: float = 0) -> list["Box"]:
        return [Box(self.left, start, self.right, end) for start, end in _split(self.top, self.height, weights, gap)]


def _split(start: float, length: float, weights: Sequence[float], gap: float) -> list[Ends]:
    unit = (length - gap * (len(weights) - 1)) / sum(weights)
    spans = []
    for weight in weights:
        spans.append((start, start + weight * unit))
        start += weight * unit + gap
    return spans
