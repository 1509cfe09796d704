"""The line on a plot along which a rule's bound is just met."""

from collections.abc import Callable

import numpy as np

from prviz.core.scores import Array
from prviz.marks import Points
from prviz.marks.geometry import Box

Allowed = Callable[[Array, Array], Array]
"""Whether the bound holds, at shares of the plot's width and height."""
_SCAN = np.linspace(1e-6, 1 - 1e-6, 81)
_HALVINGS = 14


def boundary(area: Box, allowed: Allowed) -> Points:
    """Where the bound is just met. On these plots, that line only ever rises or only ever falls."""
    x_across, y_across = _crossings(allowed)
    y_up, x_up = _crossings(lambda ys, xs: allowed(xs, ys))
    xs, ys = np.append(x_across, x_up), np.append(y_across, y_up)
    falls = len(xs) > 1 and np.cov(xs, ys)[0, 1] < 0
    order = np.argsort(xs - ys if falls else xs + ys)
    return Points(area.left + xs[order] * area.width, area.bottom - ys[order] * area.height)


def _crossings(allowed: Allowed) -> tuple[Array, Array]:
    first = allowed(np.full(len(_SCAN), _SCAN[0]), _SCAN)
    crossed = first != allowed(np.full(len(_SCAN), _SCAN[-1]), _SCAN)
    first, ys = first[crossed], _SCAN[crossed]
    low, high = np.zeros(len(ys)), np.ones(len(ys))
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        before = allowed(middle, ys) == first
        low, high = np.where(before, middle, low), np.where(before, high, middle)
    return (low + high) / 2, ys
