"""Individuals as marks."""

import numpy as np

from prviz.marks import Dots, Line, Points
from prviz.style.scale import Stroke
from prviz.views.view import Side

_LEAST_RING = 3


def signs(name: str, dots: Dots, positive: bool, colour: str | None = None) -> Line:
    """A + or a - in each dot, so that colour is not the only cue to its class."""
    centres, radius = dots.shown, dots.radius
    colour = colour or ("background" if dots.fill in ("tp", "fp", "positive", "negative") else "ink")
    lift = (np.nan, np.nan)
    minus = [(-1, 0), (1, 0), lift]
    arms = np.array([*minus, (0, -1), (0, 1), lift] if positive else minus) * radius / 2
    xs, ys = (centres[side][:, None] + arms[:, side] for side in (0, 1))
    return Line(name, Points(xs.ravel(), ys.ravel()), colour, radius / 5.5)


def individuals(name: str, places: Points, radius: float, fill: str) -> Dots:
    """A miss is a mistake, so a large dot shows it as a strong ring."""
    if fill != "fn" or radius < _LEAST_RING:
        return Dots(name, places, radius, fill)
    width = max(Stroke.THIN, radius / 3.5)
    return Dots(name, places, radius - width / 2, "background", "miss", width)


def dots_of(name: str, places: Points, side: Side, radius: float) -> Dots:
    """`places` are those of the whole class. Dots that share them are repainted only where they differ."""
    name = f"{name}.{side.name}.dots"
    if isinstance(side.ranks, slice) and np.isfinite(places.xs[[0, -1]] if len(places) else 0).all():
        return individuals(name, places, radius, side.fill)._replace(start=side.ranks.start, stop=side.ranks.stop)
    assert places.ids is not None
    ranks = np.arange(len(places))[side.ranks]
    ranks = ranks[np.isfinite(places.xs[ranks])]
    return individuals(name, Points(places.xs[ranks], places.ys[ranks], places.ids[ranks]), radius, side.fill)
