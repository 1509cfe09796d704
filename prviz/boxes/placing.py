"""Finding room for a label: beside what it names, off every line, and never where it could name another."""

from collections.abc import Sequence

import numpy as np

from prviz.core.scores import Array
from prviz.marks import Points
from prviz.marks.geometry import Box
from prviz.style.scale import Gap, Radius

_CELL = 3.0
_NEAREST = Gap.M
_LONGEST_LEADER = 5 * Gap.M
_ANCHORS = 32
_IN_THE_WAY = 200
"""What lying across a line to avoid costs: more than any distance."""


class LabelPlacer:
    """A coarse map of the ink in an area, by the line that it belongs to."""

    def __init__(self, area: Box) -> None:
        self._area = area
        self._shape = max(1, int(area.height / _CELL)), max(1, int(area.width / _CELL))
        self._ink: dict[str, Array] = {}
        self._passing: dict[str, Array] = {}
        self._forbidden: dict[str, Array] = {}
        self.taken: list[Box] = []
        self.named_points: list[tuple[float, float]] = []
        """A label with a leader stands no nearer to another of these than to its own."""

    def add(self, owner: str, stages: Sequence[Points], passing: bool) -> None:
        """A `passing` line is there on some frames only. Other labels avoid it if they can.

        Several stages of a line that stays are those of one that moves, so all that lies between them is inked too.
        """
        ink = (self._passing if passing else self._ink).setdefault(owner, np.zeros(self._shape, dtype=bool))
        ink |= self._inked(stages)
        if len(stages) > 1 and not passing:
            ink |= np.logical_or.accumulate(ink) & np.logical_or.accumulate(ink[::-1])[::-1]

    def keep_off(self, owner: str, stages: Sequence[Points]) -> None:
        """Only this owner's label does."""
        self._forbidden[owner] = self._inked(stages)

    def _inked(self, stages: Sequence[Points]) -> Array:
        ink = np.zeros(self._shape, dtype=bool)
        for points in stages:
            xs, ys = spaced(points, 1500)
            rows = np.clip((ys - self._area.top) / _CELL, 0, self._shape[0] - 1).astype(int)
            ink[rows, np.clip((xs - self._area.left) / _CELL, 0, self._shape[1] - 1).astype(int)] = True
        return ink

    def place(self, owner: str, size: tuple[float, float], anchors: Points, leader: bool, reserve: bool) -> Box | None:
        """Near one of the anchors, the earlier the better. With a leader line, a label may stand further off."""
        width, height = size
        x, y, cost = self._positions(owner, width, height, clear=not leader and owner not in self._passing)
        nearest = np.full(cost.shape, np.inf)
        least, most = (Gap.S + Gap.XS, _LONGEST_LEADER) if leader else (0, _NEAREST - _CELL)
        for rank, (at_x, at_y) in enumerate(zip(anchors.xs.tolist(), anchors.ys.tolist(), strict=True)):
            rows, columns = _within(y[:, 0], at_y, height / 2 + most), _within(x[0], at_x, width / 2 + most)
            xs, ys = x[:, columns], y[rows]
            off = _gaps(xs - at_x, ys - at_y, size)
            preference = 3 * off + 0.2 * np.abs(xs - at_x) + 0.02 * (ys - at_y) + 40 * rank / len(anchors)
            preference[(off < least) | (off > most)] = np.inf
            for other_x, other_y in self.named_points if leader else ():
                preference[_gaps(xs - other_x, ys - other_y, size) < off - _CELL] = np.inf
            nearest[rows, columns] = np.minimum(nearest[rows, columns], preference)
        return self._cheapest(x, y, cost + nearest, size, reserve)

    def place_on(self, size: tuple[float, float], anchors: Points) -> Box | None:
        """Centred on one of the anchors, the earlier the better."""
        x, y, cost = self._positions("", *size, clear=False)
        preference = np.full(cost.shape, np.inf)
        for rank, (at_x, at_y) in enumerate(zip(anchors.xs.tolist(), anchors.ys.tolist(), strict=True)):
            is_there = (np.abs(x - at_x) <= _CELL / 2) & (np.abs(y - at_y) <= _CELL / 2)
            preference[is_there] = rank
        return self._cheapest(x, y, cost + preference, size, reserve=True)

    def corner(self, width: float, height: float) -> Box | None:
        """An empty place for a legend at the top or the bottom, as near a corner as can be."""
        (x, y, cost), room = self._positions("", width, height, clear=False), self._area.padded(Gap.XS)
        across = np.minimum(np.abs(x - width / 2 - room.left) + _CELL, np.abs(room.right - x - width / 2))
        down = np.minimum(np.abs(y - height / 2 - room.top), np.abs(room.bottom - y - height / 2) + _CELL)
        off = np.where(down <= Gap.M, across + down, np.inf)
        return self._cheapest(x, y, cost + off, (width, height), reserve=True)

    def _positions(self, owner: str, width: float, height: float, clear: bool) -> tuple[Array, Array, Array]:
        """Every centre that a box could have, and its cost. A `clear` one keeps well away from others' lines."""
        across, down = int(width / _CELL) + 1, int(height / _CELL) + 1
        x = self._area.left + (np.arange(self._shape[1] - across + 1) + across / 2)[None, :] * _CELL
        y = self._area.top + (np.arange(self._shape[0] - down + 1) + down / 2)[:, None] * _CELL
        if not x.size * y.size:
            return x, y, np.empty((y.size, x.size))
        own = [inks[owner] for inks in (self._passing, self._forbidden) if owner in inks]
        blocked = self._touches([*self._ink.values(), *own], across, down, Radius.MARKER)
        if clear:
            blocked |= self._touches([ink for name, ink in self._ink.items() if name != owner], across, down, _NEAREST)
        for other in self.taken:
            beside = np.abs(x - other.x) < (width + other.width) / 2 + Gap.S
            blocked |= beside & (np.abs(y - other.y) < (height + other.height) / 2)
        crossings = sum(self._touches([ink], across, down, _CELL) for ink in self._passing.values())
        return x, y, np.where(blocked, np.inf, _IN_THE_WAY * crossings)

    def _cheapest(self, x: Array, y: Array, cost: Array, size: tuple[float, float], reserve: bool) -> Box | None:
        if not np.isfinite(cost).any():
            return None
        row, column = np.unravel_index(cost.argmin(), cost.shape)
        box = Box.around(float(x[0, column]), float(y[row, 0]), *size)
        if reserve:
            self.taken.append(box)
        return box

    def _touches(self, inks: list[Array], across: int, down: int, margin: float) -> Array:
        """A summed-area table tells, for every position at once, whether there is ink within the margin."""
        reach = round(margin / _CELL)
        ink = np.logical_or.reduce([np.zeros(self._shape, dtype=bool), *inks])
        sums = np.pad(np.pad(ink, reach).cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        tall, wide = down + 2 * reach, across + 2 * reach
        return np.asarray(sums[tall:, wide:] - sums[:-tall, wide:] - sums[tall:, :-wide] + sums[:-tall, :-wide] > 0)


def _gaps(across: Array, down: Array, size: tuple[float, float]) -> Array:
    """From a point to the edges of boxes whose centres lie this far from it."""
    width, height = size
    return np.asarray(np.hypot(np.maximum(np.abs(across) - width / 2, 0), np.maximum(np.abs(down) - height / 2, 0)))


def _within(places: Array, centre: float, reach: float) -> slice:
    return slice(*np.searchsorted(places, [centre - reach, centre + reach + _CELL]))


def spaced(points: Points, count: int) -> tuple[Array, Array]:
    """Places at equal distances along a line, but for where the pen is lifted."""
    drawn = np.flatnonzero(np.isfinite(points.xs + points.ys))
    if not len(drawn):
        return np.empty(0), np.empty(0)
    xs, ys = points.xs[drawn], points.ys[drawn]
    travelled = np.append(0, np.cumsum(np.hypot(np.diff(xs), np.diff(ys)) * (np.diff(drawn) == 1) + 1e-9))
    stops = np.linspace(0, travelled[-1], count)
    return np.interp(stops, travelled, xs), np.interp(stops, travelled, ys)


def along(points: Points, preferred_x: float) -> Points:
    """Anchors on a line, those nearest `preferred_x` first."""
    xs, ys = spaced(points, min(_ANCHORS, 16 * len(points) - 15))
    order = np.argsort(np.abs(xs - preferred_x), kind="stable")
    return Points(xs[order], ys[order])
