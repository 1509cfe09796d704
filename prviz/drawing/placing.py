"""Finding room for a label: near what it names, off the lines, and never on another label."""

import numpy as np

from prviz.core.scores import Array
from prviz.drawing.geometry import Box

_CELL = 3.0
_CLEARANCE = 1


class LabelPlacer:
    """A coarse map of how much ink an area holds."""

    def __init__(self, area: Box) -> None:
        self._area = area
        self._ink = np.zeros((max(1, int(area.height / _CELL)), max(1, int(area.width / _CELL))))
        self._labels: list[Box] = []
        self.marks: list[tuple[float, float]] = []
        """Points that each get a label, which must not seem to name another."""

    def add_line(self, xs: Array, ys: Array, weight: float) -> None:
        xs, ys = spaced(xs, ys, 2000)
        rows = np.clip((ys - self._area.top) / _CELL, 0, self._ink.shape[0] - 1).astype(int)
        columns = np.clip((xs - self._area.left) / _CELL, 0, self._ink.shape[1] - 1).astype(int)
        self._ink[rows, columns] = np.maximum(self._ink[rows, columns], weight)

    def place(self, width: float, height: float, xs: Array, ys: Array, gap: float = 0) -> Box:
        rows, columns = self._ink.shape
        across, down = min(columns, int(width / _CELL) + 1), min(rows, int(height / _CELL) + 1)
        # A summed-area table gives the ink under every possible position at once.
        sums = np.pad(np.pad(self._ink, _CLEARANCE).cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        tall, wide = down + 2 * _CLEARANCE, across + 2 * _CLEARANCE
        cost = 40 * (sums[tall:, wide:] - sums[:-tall, wide:] - sums[tall:, :-wide] + sums[:-tall, :-wide])
        x = self._area.left + (np.arange(cost.shape[1]) + across / 2)[None, :] * _CELL
        y = self._area.top + (np.arange(cost.shape[0]) + down / 2)[:, None] * _CELL

        def distance_to(point_x: float, point_y: float) -> Array:
            off_x, off_y = np.abs(x - point_x) - width / 2, np.abs(y - point_y) - height / 2
            return np.asarray(np.hypot(np.maximum(off_x, 0), np.maximum(off_y, 0)))

        nearest = np.full(cost.shape, np.inf)
        for rank, (anchor_x, anchor_y) in enumerate(zip(xs, ys, strict=True)):
            preference = 0.2 * np.abs(x - anchor_x) + 0.02 * (y - anchor_y) + 40 * rank / len(xs)
            nearest = np.minimum(nearest, 3 * np.abs(distance_to(anchor_x, anchor_y) - gap) + preference)
        cost += nearest
        for mark in self.marks if gap else ():
            cost += 1e4 * (distance_to(*mark) < distance_to(xs[0], ys[0]))
        for other in self._labels:
            beside = np.abs(x - other.x) < (width + other.width) / 2 + 16
            cost += 1e6 * (beside & (np.abs(y - other.y) < (height + other.height) / 2 + 1))
        row, column = np.unravel_index(cost.argmin(), cost.shape)
        self._labels.append(Box.around(float(x[0, column]), float(y[row, 0]), width, height))
        return self._labels[-1]


def spaced(xs: Array, ys: Array, count: int) -> tuple[Array, Array]:
    """Points at equal distances along a line."""
    travelled = np.append(0, np.cumsum(np.hypot(np.diff(xs), np.diff(ys))))
    stops = np.linspace(0, travelled[-1], count)
    return np.interp(stops, travelled, xs), np.interp(stops, travelled, ys)


def anchors(xs: Array, ys: Array, preferred_x: float) -> tuple[Array, Array]:
    """Places along a line for its label, those nearest `preferred_x` first."""
    xs, ys = spaced(xs, ys, 24)
    order = np.argsort(np.abs(xs - preferred_x), kind="stable")
    return xs[order], ys[order]
