"""A pair of axes: grid, ticks, titles, and labels placed clear of the lines.

matplotlib's `Axes` spends more time on its ticks than a whole frame may cost, and cannot size itself to measured text.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from prviz.core.scores import Array
from prviz.drawing.fitting import LEADING, SMALLEST
from prviz.drawing.geometry import Box
from prviz.drawing.placing import LabelPlacer

if TYPE_CHECKING:
    from matplotlib.artist import Artist

    from prviz.drawing.sheet import Sheet

TICK_ROW = 26
TITLE_ROW = 22
_TICK_GAP = 8


@dataclass(frozen=True)
class Scale:
    """An axis's evenly spaced tick labels, and its title."""

    ticks: Sequence[str]
    title: str = ""
    colour: str | None = None
    fewer: Sequence[str] = ()
    """Both ends and the middle, for when the ticks do not all fit."""

    def within(self, sheet: "Sheet", length: float) -> "Scale":
        crowded = length / (len(self.ticks) - 1) < sheet.width(self.ticks) + _TICK_GAP
        return replace(self, ticks=self.fewer) if crowded and self.fewer else self

    @property
    def depth(self) -> float:
        """The room it takes under a plot."""
        return TICK_ROW + (TITLE_ROW if self.title else 0)


def heading(sheet: "Sheet", box: Box, title: str, note: str = "") -> Box:
    """Write a panel's title, with a note beside or under it. Returns the room left."""
    size = sheet.size_for_line([title], box.width, 18, bold=True)
    sheet.text(box.left, box.top + 11, title, size, bold=True)
    if not note:
        return box.inset(top=34)
    if sheet.width(title, size, bold=True) + sheet.width(note, 16) + 16 <= box.width:
        sheet.text(box.right, box.top + 12, note, 16, sheet.theme.muted, "right")
        return box.inset(top=34)
    sheet.text(box.left, box.top + 34, note, sheet.size_for_line([note], box.width, 16), sheet.theme.muted)
    return box.inset(top=56)


def draw_x_scale(sheet: "Sheet", area: Box, scale: Scale) -> None:
    theme, scale = sheet.theme, scale.within(sheet, area.width)
    sheet.line([area.left, area.right], [area.bottom] * 2, theme.rule, 1, crisp=True)
    for index in _legible_ticks(len(scale.ticks), area.width, sheet.width(scale.ticks) + _TICK_GAP):
        x = area.left + area.width * index / (len(scale.ticks) - 1)
        sheet.text(x, area.bottom + 16, scale.ticks[index], colour=theme.muted, align="center")
    if scale.title:
        row = area.strip(area.bottom + TICK_ROW + 2, TITLE_ROW - 2).padded(-16, 0)
        sheet.paragraph(row, scale.title, 16, scale.colour or theme.muted, "center")


def y_scale_width(sheet: "Sheet", ticks: Sequence[str], titled: bool) -> float:
    return sheet.width(ticks) + 12 + 26 * titled


def overhang(sheet: "Sheet", tick: str) -> float:
    """How far the label of an axis's end reaches past it."""
    return sheet.width(tick) / 2


def _legible_ticks(count: int, length: float, room: float) -> range:
    """Every tick, or every second or third, as long as their labels stay apart. Both ends are kept if they can be."""
    intervals = count - 1
    strides = [stride for stride in range(1, count) if stride * length / intervals >= room]
    even = [stride for stride in strides if intervals % stride == 0 and (stride < intervals or stride == strides[0])]
    return range(0, count, (even or strides or [count])[0])


class Plot:
    """Takes shares of its width and height, from 0 to 1, and gives places on the sheet."""

    def __init__(self, sheet: "Sheet", box: Box, x: Scale, y: Scale, gutter: float = 0) -> None:
        self.sheet = sheet
        theme = sheet.theme
        labelled = any(y.ticks)
        left = max(gutter, y_scale_width(sheet, y.ticks, bool(y.title))) if labelled else 0
        self.area = area = box.inset(max(left, overhang(sheet, x.ticks[0])), 6, overhang(sheet, x.ticks[-1]), x.depth)
        self._x, self._y = x.within(sheet, area.width), y
        self._rows = _legible_ticks(len(y.ticks), area.height, 30)
        self._crowding = LabelPlacer(area)
        for index in self._rows if labelled else ():
            sheet.text(area.left - 12, self._row(index), y.ticks[index], colour=theme.muted, align="right")
        if y.title:
            size = sheet.size_for_line([y.title], area.height + 20, 16)
            sheet.text(box.left + 9, area.y, y.title, size, y.colour or theme.muted, "center", upright=True)

    def draw_grid(self) -> None:
        """Apart from the constructor, so that shaded regions can go under it."""
        area, xs, ys = self.area, [], []
        for index in self._rows:
            xs += [area.left, area.right, np.nan]
            ys += [self._row(index)] * 2 + [np.nan]
        for x in np.linspace(area.left, area.right, len(self._x.ticks)):
            xs += [x, x, np.nan]
            ys += [area.top, area.bottom, np.nan]
        self.sheet.line(xs, ys, self.sheet.theme.grid, 1, crisp=True)
        draw_x_scale(self.sheet, area, self._x)

    def _row(self, index: int) -> float:
        return float(self.y(index / (len(self._y.ticks) - 1)))

    def x(self, shares: Array | float) -> Array:
        return np.asarray(self.area.left + np.asarray(shares) * self.area.width)

    def y(self, shares: Array | float) -> Array:
        return np.asarray(self.area.bottom - np.asarray(shares) * self.area.height)

    def columns(self) -> int:
        """How many slices of its width a curve needs to look whole: one for each real pixel."""
        pixels_per_unit = self.sheet.zoom * self.sheet.figure.dpi / 96
        return max(200, round(self.area.width * pixels_per_unit))

    def keep_clear(self, xs: Array | Sequence[float], ys: Array | Sequence[float], weight: float = 1) -> None:
        """Have labels avoid a line. The greater its weight, the harder they try."""
        self._crowding.add_line(np.asarray(xs, dtype=float), np.asarray(ys, dtype=float), weight)

    def keep_mark_clear(self, x: float, y: float) -> None:
        """Have labels stay off a marked point, and nearer to their own."""
        self.keep_clear([x - 6, x + 6, x + 6, x - 6, x - 6], [y - 6, y - 6, y + 6, y + 6, y - 6], weight=5)
        self._crowding.marks.append((x, y))

    def label(
        self, text: str, xs: Array, ys: Array, colour: str, bold: bool = False, leader: bool = False
    ) -> list["Artist"]:
        """Write `text` in free room beside one of the places given, the earlier the better, above all that moves.

        With `leader`, the label stands off from the first place, with a line to it.
        """
        sheet = self.sheet
        size = sheet.size_to_fit([text], self.area.width - 16, min(self.area.height, 58), SMALLEST, bold)
        lines = sheet.wrap(text, self.area.width - 16, size, bold)
        width, height = sheet.width(lines, size, bold), size * LEADING * len(lines)
        box = self._crowding.place(width + 6, height, xs, ys, gap=16 * leader)
        artists: list[Artist] = []
        nearest = min(max(xs[0], box.left), box.right), min(max(ys[0], box.top), box.bottom)
        if leader and np.hypot(nearest[0] - xs[0], nearest[1] - ys[0]) > 6:
            artists.append(sheet.line([xs[0], nearest[0]], [ys[0], nearest[1]], sheet.theme.muted, 1))
            self.keep_clear([xs[0], nearest[0]], [ys[0], nearest[1]])
        with sheet.moving():
            artists.append(sheet.rect(box, sheet.theme.background, radius=4))
            return [*artists, *sheet.paragraph(box.padded(2, 0), text, size, colour, "center", bold)]
