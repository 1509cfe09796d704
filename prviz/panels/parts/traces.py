"""A curve that darkens as the threshold travels it, and the point that rides on it."""

from typing import TYPE_CHECKING

import numpy as np

from prviz.core.axis import Axis
from prviz.core.scores import Array, Scores
from prviz.core.steps import staircase, visible_points
from prviz.drawing.plot import Plot

if TYPE_CHECKING:
    from prviz.drawing.sheet import Sheet


class Trace:
    """`order` gives each corner a number that grows with the threshold."""

    def __init__(self, plot: Plot, xs: Array, ys: Array, order: Array, colour: str, travel: int) -> None:
        sheet = plot.sheet
        self.xs, self.ys, self._order, self._travel = xs, ys, order, travel
        self.whole = (
            sheet.line(xs, ys, sheet.theme.tint(colour, 0.42), 2) if travel else sheet.line(xs, ys, colour, 2.5)
        )
        with sheet.moving():
            self.trail = sheet.line([], [], colour, 3)
        self.trail.set_visible(bool(travel))
        plot.keep_clear(xs, ys)

    def show(self, order: float, head: tuple[float, float] | None) -> None:
        if not self._travel:
            return
        split = int(np.searchsorted(self._order, order))
        passed = slice(None, split) if self._travel > 0 else slice(None, split - 1 if split else None, -1)
        xs, ys = self.xs[passed], self.ys[passed]
        self.trail.set_data((np.append(xs, head[0]), np.append(ys, head[1])) if head else (xs, ys))


class Head:
    """Hollow where the value is a convention rather than a measurement."""

    def __init__(self, sheet: "Sheet", colour: str, radius: float = 6.5) -> None:
        self._colour, self._ground = colour, sheet.theme.background
        with sheet.moving():
            self.disc = sheet.circle(0, 0, radius, colour, self._ground, 2)

    def show(self, x: float, y: float, hollow: bool = False) -> None:
        self.disc.set_center((x, y))
        self.disc.set_facecolor(self._ground if hollow else self._colour)
        self.disc.set_edgecolor(self._colour if hollow else self._ground)


def along_threshold(plot: Plot, axis: Axis, model: Scores, shares: Array, beyond: float | None) -> tuple[Array, Array]:
    """The corners of a value's steps against the threshold. `beyond` is its value past the highest score, if any."""
    thresholds, shares = model.curve.thresholds[::-1], shares[::-1]
    kept = visible_points(thresholds, shares, axis.value(np.linspace(0, 1, plot.columns())))
    xs, ys = axis.position(thresholds[kept]), shares[kept]
    if beyond is not None:
        xs, ys = np.append(xs, 1), np.append(ys, beyond)
    xs, ys = staircase(xs, ys, 0)
    return plot.x(xs), plot.y(ys)
