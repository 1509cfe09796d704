"""What a picture is made of: small frozen values, drawn in order.

Places are design pixels from the page's top left. Colours are roles that `Theme.colour` resolves. A name says what the
mark shows, such as "matrix.tp.count", and `which` tells apart the marks of one name: together they are its key, which
is unique on its page. Marks that are equal look the same, so a back end redraws only what differs.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from prviz.core.scores import Array
from prviz.marks.geometry import XY, Box
from prviz.style.scale import Stroke

Align = Literal["left", "center", "right"]
BEFORE_ANCHOR = {"left": 0.0, "center": 0.5, "right": 1.0}
"""The share of a text's width that lies before its anchor."""


class Points:
    """Places on the page. They compare by value, and at no cost with themselves."""

    __slots__ = ("_key", "ids", "xs", "ys")

    def __init__(self, xs: Array | Sequence[float], ys: Array | Sequence[float], ids: Array | None = None) -> None:
        self.ids = ids
        """For dots that stand for individuals: which one each is, the same in every panel."""
        self.xs: Array = np.asarray(xs, dtype=np.float64)
        self.ys: Array = np.asarray(ys, dtype=np.float64)
        self._key = self.xs.tobytes() + self.ys.tobytes() + (b"" if ids is None else ids.tobytes())

    def __len__(self) -> int:
        return len(self.xs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Points) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"Points({self.xs!r}, {self.ys!r})"


class Text(NamedTuple):
    """One line. (x, y) is on its baseline, at the end or middle that `align` names."""

    name: str
    x: float
    y: float
    text: str
    size: float
    colour: str = "ink"
    align: Align = "left"
    bold: bool = False
    ground: str = "background"
    """What it is read against. `Theme.text_colour` gives the colour to draw."""
    upright: bool = False
    """Reads from the bottom up."""
    opacity: float = 1
    which: str = ""


class Rect(NamedTuple):
    """A back end with pixels moves its sides onto whole ones, and never loses a thin one."""

    name: str
    box: Box
    fill: str | None = None
    edge: str | None = None
    width: float = 0
    """Of the edge, which is centred on the box's outline."""
    radius: float = 0
    opacity: float = 1
    which: str = ""


class Line(NamedTuple):
    """Round joins and butt ends. NaN lifts the pen."""

    name: str
    points: Points
    colour: str
    width: float
    dashes: tuple[float, ...] = ()
    """Lengths on and off."""
    crisp: bool = False
    """Level and upright strokes go onto whole pixels."""
    opacity: float = 1
    which: str = ""


class Dots(NamedTuple):
    """Discs at `points[start:stop]`. Marks that share their points differ only in the dots between their ends."""

    name: str
    points: Points
    radius: float
    fill: str | None
    edge: str | None = None
    width: float = 0
    start: int = 0
    stop: int | None = None
    opacity: float = 1
    which: str = ""

    @property
    def shown(self) -> tuple[Array, Array]:
        return self.points.xs[self.start : self.stop], self.points.ys[self.start : self.stop]


class Area(NamedTuple):
    """A filled polygon."""

    name: str
    points: Points
    colour: str
    opacity: float = 1
    which: str = ""


class Bitmap:
    """RGBA bytes, by row. Compared by identity."""

    def __init__(self, pixels: Array) -> None:
        self.pixels = pixels


class Image(NamedTuple):
    name: str
    box: Box
    bitmap: Bitmap
    opacity: float = 1
    which: str = ""


Mark = Text | Rect | Line | Dots | Area | Image


def key_of(mark: Mark) -> tuple[str, str]:
    return mark.name, mark.which


def segment(
    name: str,
    start: XY,
    end: XY,
    colour: str,
    *,
    width: float = Stroke.HAIR,
    dashes: tuple[float, ...] = (),
    which: str = "",
) -> Line:
    is_level_or_upright = start[0] == end[0] or start[1] == end[1]
    points = Points((start[0], end[0]), (start[1], end[1]))
    return Line(name, points, colour, width, dashes, crisp=is_level_or_upright, which=which)


def point(
    name: str,
    at: XY,
    colour: str,
    *,
    radius: float,
    hollow: bool = False,
    which: str = "",
) -> Dots:
    """Hollow where the place is a convention rather than a measurement."""
    place = Points(at[:1], at[1:])
    if hollow:
        return Dots(name, place, radius - 1, "background", edge=colour, width=Stroke.THIN, which=which)
    if radius < Stroke.HEAVY:  # the halos of a crowd would erase its curves
        return Dots(name, place, radius, colour, which=which)
    return Dots(name, place, radius, colour, edge="background", width=Stroke.THIN, which=which)
