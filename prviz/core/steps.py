"""Turning a curve of any length into a line of bounded length that covers the same pixels."""

from itertools import pairwise

import numpy as np

from prviz.core.scores import Array


def visible_points(x: Array, y: Array, edges: Array) -> Array:
    """Indices of the first, last, lowest and highest point between each pair of `edges`. `x` ascends."""
    if len(x) <= 2 * len(edges):
        return np.arange(len(x))
    bounds = np.unique(np.concatenate([[0], np.searchsorted(x, edges.astype(x.dtype)), [len(x)]])).tolist()
    kept = [
        (start, end - 1, start + int(y[start:end].argmin()), start + int(y[start:end].argmax()))
        for start, end in pairwise(bounds)
    ]
    return np.unique(kept)


def staircase(x: Array, y: Array, start: float) -> tuple[Array, Array]:
    """Two corners for each point: `y[i]` holds from the previous `x`, or `start`, up to `x[i]`."""
    return np.repeat(np.append(start, x), 2)[1:-1], np.repeat(y, 2)
