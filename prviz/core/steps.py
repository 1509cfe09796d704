"""Turning a curve of any length into a line of bounded length that covers the same pixels."""

import numpy as np

from prviz.core.scores import Array

RESOLUTION = 500
"""How many pixels a line is thinned for. To glide from page to page, it needs the same points on both."""


def visible_points(x: Array, y: Array) -> Array:
    """Indices of the first, last, lowest and highest point in each half pixel. `x` runs one way."""
    columns = np.floor(2 * x)
    starts = np.flatnonzero(np.append(True, columns[1:] != columns[:-1]))
    ends = np.append(starts[1:], len(x)) - 1
    by_height = np.lexsort((y, np.abs(columns - columns[0])))
    return np.unique(np.concatenate([starts, ends, by_height[starts], by_height[ends]]))


def staircase(x: Array, y: Array, start: float) -> tuple[Array, Array]:
    """Two corners for each point: `y[i]` holds from the previous `x`, or `start`, up to `x[i]`."""
    return np.repeat(np.append(start, x), 2)[1:-1], np.repeat(y, 2)
