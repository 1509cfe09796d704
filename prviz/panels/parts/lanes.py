"""Three ways to show one class's scores in its lane: large named dots, small dots, or a histogram."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from prviz.core.axis import Axis
from prviz.core.frames import OperatingPoint, follows_each_row
from prviz.core.scores import Array, Group, Scores
from prviz.drawing.geometry import Box
from prviz.drawing.widgets import SignedDot
from prviz.style.theme import outcome_of

if TYPE_CHECKING:
    from prviz.drawing.sheet import Sheet

MOST_DOTS = 10_000
_MOST_VECTOR_DOTS = 3000
_GOLDEN = (5**0.5 - 1) / 2


class Lane:
    def __init__(self, sheet: "Sheet", box: Box, axis: Axis, model: Scores, positive: bool) -> None:
        self.sheet, self.box, self.axis, self.model, self.positive = sheet, box, axis, model, positive
        self.group: Group = model.positives if positive else model.negatives
        self.spotlight: str | None = None
        self.draw()

    def x(self, values: Array) -> Array:
        return np.asarray(self.box.left + self.axis.position(values) * self.box.width)

    def unflagged(self, reading: OperatingPoint) -> float:
        return reading.counts.fn if self.positive else reading.counts.tn

    def colours(self) -> tuple[str, str]:
        fill, positive = self.sheet.theme.fill, self.positive
        return fill(outcome_of(positive, False), self.spotlight), fill(outcome_of(positive, True), self.spotlight)

    def draw(self) -> None:
        raise NotImplementedError

    def draw_over_bar(self) -> None:
        """What the threshold's bar must pass behind."""

    def emphasise(self, spotlight: str | None) -> None:
        self.spotlight = spotlight

    def update(self, reading: OperatingPoint, came_from: OperatingPoint | None) -> None:
        raise NotImplementedError


def lane_for(models: Sequence[Scores], axis: Axis) -> type[Lane]:
    if follows_each_row(models):
        return NamedDots
    return Dots if all(_dots_would_show(model, axis, len(models)) for model in models) else Histogram


def _dots_would_show(model: Scores, axis: Axis, models: int) -> bool:
    if not model.whole or model.size > MOST_DOTS / models:
        return False
    # Where most dots would lie on top of each other, a picture of them says little.
    columns = [np.bincount((axis.position(group.individuals()) * 200).astype(int)) for group in model.groups]
    buried = sum(int(column[column > 25 + model.size / 200].sum()) for column in columns)
    return buried <= model.size / 2


class Dots(Lane):
    def draw(self) -> None:
        box, size = self.box, self.model.size
        self._xs = self.x(self.group.individuals())
        radius = float(np.clip(0.34 * np.sqrt(box.width * box.height / size), 1.4, 4.5) * 1.25)
        # Golden-ratio steps spread neighbours evenly; a little noise hides the lattice.
        count = len(self._xs)
        heights = (0.5 + np.arange(count) * _GOLDEN + np.random.RandomState(0).random_sample(count) * 0.22) % 1
        self._ys = box.top + radius + heights * (box.height - 2 * radius)
        pale, strong = self.colours()
        # Every dot is drawn pale once; a frame only paints the flagged ones over them.
        self.whole = self.sheet.dots(self._xs, self._ys, radius, pale)
        with self.sheet.moving():
            self.flagged = self.sheet.dots([], [], radius, strong)
        for dots in (self.whole, self.flagged):
            dots.set_rasterized(size > _MOST_VECTOR_DOTS)

    def emphasise(self, spotlight: str | None) -> None:
        super().emphasise(spotlight)
        for dots, colour in zip((self.whole, self.flagged), self.colours(), strict=True):
            dots.set_color(colour)

    def update(self, reading: OperatingPoint, came_from: OperatingPoint | None) -> None:
        split = int(self.unflagged(reading))
        self.flagged.set_data(self._xs[split:], self._ys[split:])


class NamedDots(Lane):
    _NAME_ROW = 20

    def draw(self) -> None:
        self._xs = self.x(self.group.individuals())
        self._radius, self._named = self._sizes()
        self._names = self._names_of(self.group) if self._named else []
        self._ys = self._heights(self._xs, self._names, self._radius)

    def _names_of(self, group: Group) -> list[str]:
        return group.individual_names() or []

    def _sizes(self) -> tuple[float, bool]:
        """The largest dots, with names if possible, that stay apart in both lanes."""
        for named, radii in ((True, (14, 12, 10)), (False, (14, 12, 10, 8, 7))):
            for radius in radii:
                lanes = [(self.x(group.individuals()), self._names_of(group) * named) for group in self.model.groups]
                if all(len(self._stack(xs, names, radius)[1]) <= self._capacity(names, radius) for xs, names in lanes):
                    return radius, named
        return 7, False

    def _capacity(self, names: list[str], radius: float) -> int:
        return int(self.box.height // (2 * radius + 2 + self._NAME_ROW * bool(names)))

    def _name_x(self, x: float, name: str) -> float:
        half = self.sheet.width(name, bold=True) / 2
        return min(max(x, self.box.left - 8 + half), self.box.right + 8 - half)

    def _stack(self, xs: Array, names: list[str], radius: float) -> tuple[list[int], list[float]]:
        """Each dot's level, the lowest with room; and where each level ends."""
        levels: list[int] = []
        ends: list[float] = []
        for index, x in enumerate(xs.tolist()):
            centre, half = (
                (self._name_x(x, names[index]), self.sheet.width(names[index], bold=True) / 2 + 4) if names else (x, 0)
            )
            left, right = min(x - radius - 1, centre - half), max(x + radius + 1, centre + half)
            levels.append(next((level for level, end in enumerate(ends) if end <= left), len(ends)))
            ends[levels[-1] : levels[-1] + 1] = [right]
        return levels, ends

    def _heights(self, xs: Array, names: list[str], radius: float) -> Array:
        levels, ends = self._stack(xs, names, radius)
        name_row = self._NAME_ROW * bool(names)
        pitch = min(2 * radius + 8 + name_row, self.box.height / max(1, len(ends)))
        return np.asarray(self.box.y + name_row / 2 + ((len(ends) - 1) / 2 - np.array(levels)) * pitch)

    def draw_over_bar(self) -> None:
        sheet, radius = self.sheet, self._radius
        places = list(zip(self._xs.tolist(), self._ys.tolist(), strict=True))
        if not self._named and self._names_of(self.group):
            sheet.notices.append("the rows' names do not fit beside their dots. Shorten them, or use the table panel.")
        with sheet.moving():
            for (x, y), name in zip(places, self._names, strict=False):
                plate = Box.around(self._name_x(x, name), y - radius - 13, sheet.width(name, bold=True) + 4, 16)
                sheet.rect(plate, sheet.theme.band)
                sheet.text(plate.x, plate.y, name, align="center", bold=True, ground=sheet.theme.band)
            self.rings = [sheet.circle(x, y, radius + 2.5, edge=sheet.theme.ink, width=3) for x, y in places]
            self.dots = [SignedDot(sheet, x, y, radius, self.positive) for x, y in places]

    def update(self, reading: OperatingPoint, came_from: OperatingPoint | None) -> None:
        split = self.unflagged(reading)
        before = self.unflagged(came_from or reading)
        for index, (dot, ring) in enumerate(zip(self.dots, self.rings, strict=True)):
            dot.paint(index >= split, self.spotlight)
            ring.set_visible(min(split, before) <= index < max(split, before))


class Histogram(Lane):
    """The strong part's share of the bars is the share that is flagged, even inside a bar."""

    _MOST_SPIKES = 30

    def draw(self) -> None:
        self._lefts, self._rights, counts = self._bars()
        self._reached = np.cumsum(counts)
        self._counts = counts
        self.tallest = float(counts.max(initial=1e-300))
        # A bar that holds any row stays visible, however tall the tallest.
        self._tops = self.box.bottom - np.maximum(counts / self.tallest * self.box.height, 2)
        pale, strong = self.colours()
        self.whole = self.sheet.polygon(*self._outline(-np.inf), pale)
        with self.sheet.moving():
            self.flagged = self.sheet.polygon([0], [0], strong)
        for shape in (self.whole, self.flagged):
            shape.set_snap(True)

    def annotate(self, text: str) -> None:
        """In the top corner where the bars are lower, if the lane has room."""
        sheet, box = self.sheet, self.box
        width = sheet.width(text) + 10
        if box.height < 50 or width > box.width / 3:
            return
        corners = [Box(left, box.top, left + width, box.top + 20) for left in (box.left, box.right - width)]
        under = [(self._rights > corner.left) & (self._lefts < corner.right) for corner in corners]
        plate = corners[int(np.argmax([self._tops[bars].min(initial=box.bottom) for bars in under]))]
        with sheet.moving():
            sheet.rect(plate, sheet.theme.background, radius=4)
            sheet.text(plate.x, plate.y, text, colour=sheet.theme.muted, align="center")

    def _bars(self) -> tuple[Array, Array, Array]:
        distinct = self.model.curve.thresholds[::-1]
        if len(distinct) <= self._MOST_SPIKES and np.diff(self.x(distinct)).min(initial=99) >= 4:
            centres = self.x(distinct)
            half = min(7, np.diff(centres).min(initial=99) / 2 - 0.5)
            starts, lefts, rights = distinct, centres - half, centres + half
        else:
            bins = 100 if self.model.size > MOST_DOTS else 50
            starts = self.axis.even_values(bins)[:-1]
            edges = np.linspace(self.box.left, self.box.right, bins + 1)
            lefts, rights = edges[:-1], edges[1:]
        counts = -np.diff(self.group.flagged(starts), append=0).astype(float)
        return lefts[counts > 0], rights[counts > 0], counts[counts > 0]

    def _outline(self, start: float) -> tuple[Array, Array]:
        shown = self._rights > start
        lefts, rights, tops = np.maximum(self._lefts[shown], start), self._rights[shown], self._tops[shown]
        floor = np.full(len(tops), self.box.bottom)
        return np.column_stack([lefts, lefts, rights, rights]).ravel(), np.column_stack(
            [floor, tops, tops, floor]
        ).ravel()

    def emphasise(self, spotlight: str | None) -> None:
        super().emphasise(spotlight)
        for shape, colour in zip((self.whole, self.flagged), self.colours(), strict=True):
            shape.set_facecolor(colour)

    def update(self, reading: OperatingPoint, came_from: OperatingPoint | None) -> None:
        unflagged = self.unflagged(reading)
        bar = int(np.searchsorted(self._reached, unflagged * (1 + 1e-12), side="right"))
        self.flagged.set_visible(bar < len(self._counts))
        if bar < len(self._counts):
            flagged_share = (self._reached[bar] - unflagged) / self._counts[bar]
            start = self._rights[bar] - flagged_share * (self._rights[bar] - self._lefts[bar])
            self.flagged.set_path(self.sheet.contour(*self._outline(start)))
