"""The few fixed spots that a label may take: around some points of its line. A legend may take a corner."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from prviz.core.scores import Array
from prviz.marks import Points
from prviz.marks.geometry import Box
from prviz.style.scale import Gap

Sides = tuple[float, float]

_AROUND = ((1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (0, 1), (1, 0), (-1, 0))
_ANCHORS = 11
_STEP = 4


def spaced(points: Points, count: int = 0) -> Array:
    """Rows of x and y at equal distances along a line, but for where the pen is lifted. By default, close together."""
    drawn = np.flatnonzero(np.isfinite(points.xs + points.ys))
    if not len(drawn):
        return np.empty((0, 2))
    xs, ys = points.xs[drawn], points.ys[drawn]
    travelled = np.append(0, np.cumsum(np.hypot(np.diff(xs), np.diff(ys)) * (np.diff(drawn) == 1) + 1e-9))
    stops = np.linspace(0, travelled[-1], count or 2 + int(travelled[-1] / _STEP))
    return np.column_stack([np.interp(stops, travelled, xs), np.interp(stops, travelled, ys)])


def spots_by(line: Points, preferred_x: float, size: Sides, is_on_it: bool) -> Iterator[Box]:
    """Those nearest `preferred_x` first."""
    width, height = size
    is_a_point = np.ptp(line.xs) + np.ptp(line.ys) < 2 * Gap.M if len(line) else False
    anchors = [(line.xs.mean(), line.ys.mean())] if is_a_point else spaced(line, _ANCHORS).tolist()
    for x, y in sorted(anchors, key=lambda at: abs(at[0] - preferred_x)):
        for across, down in [(0, 0)] if is_on_it else _AROUND:
            gap = Gap.XS + 1 if across and down and not is_a_point else Gap.S + 1
            yield Box.around(x + across * (width / 2 + gap), y + down * (height / 2 + gap), width, height)


def corners(area: Box, size: Sides) -> Iterator[Box]:
    width, height = size
    centres = area.padded(width / 2 + Gap.S, height / 2 + Gap.S)
    for y in (centres.top, centres.bottom):
        yield from (Box.around(x, y, width, height) for x in (centres.right, centres.left))


def _crossings(box: Box, inks: Sequence[Array]) -> int:
    """A line that lies both over and under a box passes through it, on one frame or between two."""
    heights = (ink[(ink[:, 0] >= box.left) & (ink[:, 0] <= box.right), 1] for ink in inks)
    return sum(len(ys) > 0 and ys.min() < box.bottom and ys.max() > box.top for ys in heights)


@dataclass
class Clearing:
    """What is already in a plot's area."""

    area: Box
    solid: dict[str, Array] = field(default_factory=dict)
    """By a mark's name, the places that it covers on any frame."""
    passing: dict[str, list[Array]] = field(default_factory=dict)
    """Those that a label avoids if it can, for each rest."""
    taken: list[Box] = field(default_factory=list)

    def take(self, spots: Iterable[Box], owner: str = "", must_be_clear: bool = False) -> Box | None:
        """The first free spot. It keeps well away from other lines, which it would seem to name."""
        passing = [ink for inks in self.passing.values() for ink in inks]
        free = {spot: _crossings(spot, passing) for spot in spots if self._is_free(spot, owner)}
        if not free or (must_be_clear and min(free.values())):
            return None
        self.taken.append(min(free, key=free.__getitem__))
        return self.taken[-1]

    def _is_free(self, spot: Box, owner: str) -> bool:
        if self.area.joined(spot) != self.area or any(spot.padded(-Gap.XS, 0).overlaps(each) for each in self.taken):
            return False
        others = [ink for name, ink in self.solid.items() if name != owner]
        own = [self.solid[owner]] if owner in self.solid else self.passing.get(owner, [])
        return not _crossings(spot.padded(-Gap.XS - 2), others) and not _crossings(spot.padded(-2), own)
