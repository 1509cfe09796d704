"""A pair of axes: scales, grid, ticks and titles."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise

import numpy as np

from prviz.core.scores import Array
from prviz.marks import Dots, Line, Mark, Points
from prviz.marks.geometry import Box
from prviz.marks.page import DataScale, PlotArea
from prviz.marks.typesetting import Typesetter, line
from prviz.panels.context import PanelContext
from prviz.style.scale import LINE, Gap, Radius, Size, Stroke
from prviz.style.theme import MOST_COLOURED_MODELS
from prviz.text.language import HIDDEN

Ticks = Sequence[tuple[float, str]]
"""Each label, with its place as a share of the axis."""
TICK_ROW = LINE + Gap.XS + 2
_TICK_GAP = Radius.POINT + Gap.XS
_LEAST_ROW_PITCH = 2 * LINE


@dataclass(frozen=True)
class Scale:
    choices: Sequence[Ticks]
    """The fullest first. The first whose labels stay apart is drawn."""
    title: str = ""
    colour: str = "muted"
    data: DataScale = field(default_factory=DataScale)

    @property
    def labels(self) -> list[str]:
        return [label for ticks in self.choices for _, label in ticks]

    def overhang(self, typesetter: Typesetter, end: int) -> float:
        """How far the label at the first or the last end reaches past it."""
        return typesetter.width(self.choices[0][end][1]) / 2

    def depth(self, typesetter: Typesetter, width: float) -> float:
        """The room that it takes under a plot."""
        return TICK_ROW + LINE * min(2, typesetter.depth([self.title], width, bold=self.colour != "muted"))

    def breadth(self, typesetter: Typesetter, height: float) -> float:
        """The room that it takes left of a plot."""
        lines = min(2, typesetter.depth([self.title], height, bold=True))
        return typesetter.width(self.labels) + _TICK_GAP + (lines and lines * LINE + Gap.XS)

    def across(self, typesetter: Typesetter, width: float) -> Ticks:
        def apart(ticks: Ticks) -> bool:
            spans = [(share * width, typesetter.width(label) / 2) for share, label in ticks]
            return all(b - a >= half_a + half_b + Gap.S * 1.5 for (a, half_a), (b, half_b) in pairwise(spans))

        return next(filter(apart, self.choices), self.choices[-1][-1:])

    def up(self, height: float) -> Ticks:
        roomy = (
            each
            for each in self.choices
            if all((b - a) * height >= _LEAST_ROW_PITCH for (a, _), (b, _) in pairwise(each))
        )
        return next(roomy, self.choices[-1])


def score_scale(context: PanelContext, title: str) -> Scale:
    axis, language = context.axis, context.language
    signs = {end: sign for end, sign, cut in zip((axis.low, axis.high), "≤≥", axis.cut, strict=True) if cut}

    def label(tick: Decimal) -> str:
        number = language.score(tick if axis.kind == "linear" else tick.normalize(), axis)
        return f"{signs[tick]}\u00a0{number}" if tick in signs else number

    choices = [[(float(axis.position(float(tick))), label(tick)) for tick in ticks] for ticks in axis.tick_choices()]
    title = language.say(f"{axis.kind}_scale", label=title) if title and axis.kind != "linear" else title
    return Scale(choices, title, data=DataScale(float(axis.low), float(axis.high), axis.kind))


def share_scale(
    context: PanelContext, title: str = "", colour: str = "muted", lowest: float = 0, percent: bool = True
) -> Scale:
    """`lowest` is a multiple of a quarter."""
    label = context.language.exact_percent if percent else context.language.compact
    quarters = range(round(4 * lowest), 5)
    choices = [
        [((each / 4 - lowest) / (1 - lowest), label(each / 4)) for each in quarters if not each % step]
        for step in (1, 2, 4)
    ]
    return Scale(choices, title, colour, DataScale(lowest, 1))


def x_axis(name: str, typesetter: Typesetter, area: Box, scale: Scale, title_room: Box) -> list[Mark]:
    """`title_room` gives the left and right limits of the title."""
    marks: list[Mark] = [stroke(f"{name}.x.axis", area.left, area.bottom, area.right, area.bottom, "rule")]
    for share, label in scale.across(typesetter, area.width):
        x, y = area.left + share * area.width, area.bottom + TICK_ROW - LINE / 2
        marks.append(line(f"{name}.x.tick", x, y, label, colour="muted", align="center"))
    row = title_room.strip(area.bottom + TICK_ROW, scale.depth(typesetter, title_room.width) - TICK_ROW)
    reach = min(area.x - row.left, row.right - area.x)
    row = row.span(area.x - reach, 2 * reach) if typesetter.width(scale.title, bold=True) <= 2 * reach else row
    bold = scale.colour != "muted"
    return [
        *marks,
        *typesetter.paragraph(f"{name}.x.title", row, scale.title, Size.SMALL, scale.colour, "center", bold),
    ]


def stroke(
    name: str, x0: float, y0: float, x1: float, y1: float, colour: str, width: float = Stroke.HAIR,
    dashes: tuple[float, ...] = (),
) -> Line:  # fmt: skip
    return Line(name, Points((x0, x1), (y0, y1)), colour, width, dashes, crisp=x0 == x1 or y0 == y1)


def point(name: str, x: float, y: float, colour: str, radius: float = Radius.POINT, hollow: bool = False) -> Dots:
    """Hollow where the place is a convention rather than a measurement."""
    fill, edge = ("background", colour) if hollow else (colour, "background")
    if radius < Stroke.HEAVY and not hollow:  # the halos of a crowd would erase its curves
        return Dots(name, Points((x,), (y,)), radius, fill)
    return Dots(name, Points((x,), (y,)), radius - hollow, fill, edge, Stroke.THIN)


def point_radius(context: PanelContext) -> float:
    """Many points must not hide their curves."""
    if len(context.models) > MOST_COLOURED_MODELS:
        return Radius.SPECK
    return Radius.MARKER if context.crowded else Radius.POINT


class Plot:
    """Takes shares of its width and height, from 0 to 1, and gives places on the page."""

    def __init__(
        self,
        name: str,
        typesetter: Typesetter,
        box: Box,
        x: Scale,
        y: Scale,
        gutter: float = 0,
        most_stretch: float = 0,
    ) -> None:
        """`most_stretch` keeps it near square: the most that one side may exceed the other by, as a ratio."""
        area = box.inset(top=Gap.S, right=x.overhang(typesetter, -1), bottom=x.depth(typesetter, box.width))
        breadth = y.breadth(typesetter, area.height)
        area = area.inset(left=max(gutter, breadth, x.overhang(typesetter, 0)))
        if most_stretch:
            area = area.at_most(area.height * most_stretch, area.height)
            area = area.strip(area.top, min(area.height, area.width * most_stretch))
        self.name, self.area, self._x, self._y = name, area, x, y
        self.grid: list[Mark] = []
        for share, _ in x.across(typesetter, area.width):
            self.grid.append(
                stroke(f"{name}.grid", *(float(self.x(share)), area.top), float(self.x(share)), area.bottom, "grid")
            )
        for share, label in y.up(area.height):
            level = float(self.y(share))
            self.grid.append(stroke(f"{name}.grid", area.left, level, area.right, level, "grid"))
            if label:
                self.grid.append(
                    line(f"{name}.y.tick", area.left - _TICK_GAP, level, label, colour="muted", align="right")
                )
        self.grid += x_axis(name, typesetter, area, x, box)
        lines = (
            typesetter.lines(
                y.title, area.height, 2 if breadth > typesetter.width(y.labels) + 2 * LINE else 1, bold=True
            )
            if y.title
            else []
        )
        for index, text in enumerate(lines):
            left = area.left - breadth + LINE * (index + 0.5)
            self.grid.append(
                line(f"{name}.y.title", left, area.y, text, Size.SMALL, y.colour, "center", True, upright=True)
            )
        self.extent = area.inset(-breadth, -Gap.S, -x.overhang(typesetter, -1), -x.depth(typesetter, box.width))

    def x(self, shares: Array | float) -> Array:
        return np.asarray(self.area.left + np.asarray(shares) * self.area.width)

    def y(self, shares: Array | float) -> Array:
        return np.asarray(self.area.bottom - np.asarray(shares) * self.area.height)

    def question(self) -> list[Mark]:
        """In the place of what a stop hides."""
        x, y = self.area.x, self.area.y
        disc = Dots(f"{self.name}.hidden.plate", Points((x,), (y,)), Size.TITLE, "band")
        return [disc, line(f"{self.name}.hidden", x, y, HIDDEN, Size.HUGE, "muted", "center", True, "band")]

    def described(self, panel: str, handle: str) -> PlotArea:
        return PlotArea(panel, self.area, self._x.data, self._y.data, handle)
