"""Every individual on a square of its own. Each class fills a band in order of score, so areas follow the counts."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from prviz.boxes.node import Span
from prviz.core.outcomes import decision_of, has_classes_in_rows
from prviz.core.sample import Sample
from prviz.core.scores import Array
from prviz.marks import Dots, Points
from prviz.marks.geometry import Box
from prviz.panels.context import PanelContext, View
from prviz.panels.parts.dots import individuals
from prviz.views.view import Side

MOST_ICONS = 1000
LARGEST_ICON = 19
"""Its radius."""
ROOM_BESIDE = Span(560, 560)
"""The least width at which words stand beside a grid of icons, and not under it."""
_NEARLY_AS_LARGE = 0.68


def columns_for(count: int, width: float, height: float) -> int:
    """As many as give the largest squares; or a round number of them, which is easier to count, if that is near."""

    def pitch(columns: int) -> float:
        return min(width / columns, height / math.ceil(count / columns))

    best = max(range(1, min(count, 200) + 1), key=pitch)
    round_ones = [
        each for each in (5, 10, 20, 25, 40, 50) if each <= count and pitch(each) > _NEARLY_AS_LARGE * pitch(best)
    ]
    return max(round_ones, key=lambda each: (each == 10, pitch(each)), default=best)


@dataclass(frozen=True)
class Squares:
    """One side's squares, counted from the flagged edge and from the first class's."""

    side: Side
    ids: Array
    along: Array
    band: Array


@dataclass(frozen=True)
class Waffle:
    context: PanelContext
    columns: int
    rows: int

    @classmethod
    def within(cls, context: PanelContext, box: Box) -> "Waffle":
        sample, views = context.stage.sample, context.extremes.views
        count = max(_count(view, sample, True) + _count(view, sample, False) for view in views)
        if context.extremes.data_moves:
            count += 2  # each cell is rounded by itself
        sides = (box.width, box.height) if has_classes_in_rows(context.stage.quadrants) else (box.height, box.width)
        columns = columns_for(max(1, count), *sides)
        return cls(context, columns, math.ceil(max(1, count) / columns))

    @cached_property
    def _is_turned(self) -> bool:
        return not has_classes_in_rows(self.context.stage.quadrants)

    def pitch(self, box: Box) -> float:
        width, height = (box.height, box.width) if self._is_turned else (box.width, box.height)
        return min(width / self.columns, height / self.rows)

    def squared(self, box: Box, largest_pitch: float) -> Box:
        """The part of a box in which its squares are square."""
        pitch = min(self.pitch(box), largest_pitch)
        sides = self.columns * pitch, self.rows * pitch
        return box.at_most(*(sides[::-1] if self._is_turned else sides))

    def squares(self, view: View) -> list[Squares]:
        """The rarer class is laid first, from the flagged edge, so that its flagged ones are always at that edge."""
        first_is_positive, _ = self.context.classes
        rarer = view.models[0].original.prevalence <= 0.5
        sample, found, taken = self.context.stage.sample, [], 0
        for positive in (rarer, not rarer):
            band, along = np.divmod(np.arange(taken, taken + _count(view, sample, positive)), self.columns)
            taken += len(band)
            order = np.lexsort((band, along))
            order = order if view.models[0].lower_is_positive else order[::-1]
            band = band if rarer == first_is_positive else self.rows - 1 - band
            for side in view.sides(sample, positive):
                ids = view.individuals(sample, positive).ids[side.ranks]
                own, order = np.split(order, [len(ids)])
                if len(ids):
                    found.append(Squares(side, ids, along[own], band[own]))
        return found

    def _on_page(self, box: Box, along: Array, band: Array) -> tuple[Array, Array]:
        is_flagged_first = decision_of(self.context.stage.quadrants[0][0]) == "flagged"
        across = along / self.columns if is_flagged_first else 1 - along / self.columns
        across, down = (band / self.rows, across) if self._is_turned else (across, band / self.rows)
        return box.left + across * box.width, box.top + down * box.height

    def dots(self, box: Box, squares: Squares, radius: float) -> Dots:
        centres = Points(*self._on_page(box, squares.along + 0.5, squares.band + 0.5), squares.ids)
        return individuals(f"{self.context.name}.{squares.side.name}.dots", centres, radius, squares.side.fill)

    def region(self, box: Box, squares: Squares) -> Points:
        """A polygon. In each column, a side's squares are one run."""
        columns = np.unique(squares.along)
        starts, ends = np.full(self.columns, self.rows), np.zeros(self.columns, dtype=int)
        np.minimum.at(starts, squares.along, squares.band)
        np.maximum.at(ends, squares.along, squares.band + 1)
        along = np.column_stack([columns, columns + 1]).ravel()
        band = np.append(starts[columns].repeat(2), ends[columns].repeat(2)[::-1])
        return Points(*self._on_page(box, np.append(along, along[::-1]), band))

    def outline(self, box: Box, inside: list[Squares]) -> Points:
        """Strokes along each edge between a square that is inside and one that is not."""
        mask = np.zeros((self.columns + 2, self.rows + 2), dtype=int)
        for squares in inside:
            mask[squares.along + 1, squares.band + 1] = 1
        strokes = [np.empty((0, 2))]
        for axis in (0, 1):
            is_edge = np.diff(mask if axis == 0 else mask.T, axis=0) != 0
            changes = np.diff(is_edge.astype(int), axis=1)
            for (line, start), (_, end) in zip(np.argwhere(changes > 0), np.argwhere(changes < 0), strict=True):
                stroke = np.array([(line, start), (line, end), (np.nan, np.nan)])
                strokes.append(stroke if axis == 0 else stroke[:, ::-1])
        return Points(*self._on_page(box, *np.concatenate(strokes).T))


def _count(view: View, sample: Sample, positive: bool) -> int:
    return sum(len(view.individuals(sample, positive).ids[side.ranks]) for side in view.sides(sample, positive))


def rate_caveat(context: PanelContext, sample: Sample) -> Callable[[View], str]:
    """If a dot stands for several, the figure says how many."""

    def says(view: View) -> str:
        rate = sample.rate * view.data.times
        if rate == 1:
            return ""
        count = context.language.count(int(rate)) if rate > 1 else context.language.compact(rate)
        return context.language.say("dots_grouped", count=count)

    return says
