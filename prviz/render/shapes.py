"""Outlines that the back ends share."""

import numpy as np
from matplotlib.path import Path

from prviz.marks import Points
from prviz.marks.geometry import Box

_BULGE = 0.5523  # how far along its tangent a quarter circle's control point lies
_QUARTER = np.array([(1, 0), (1, _BULGE), (_BULGE, 1), (0, 1)])
_RING = np.concatenate([_QUARTER @ np.linalg.matrix_power([[0, 1], [-1, 0]], turn) for turn in range(5)])[:17]
"""Four quarter circles, and back to the start. A side may lie between one quarter and the next."""
_RING_CODES = np.array([Path.MOVETO, *([*[Path.CURVE4] * 3, Path.LINETO] * 4)[:-1], Path.CLOSEPOLY])


def polyline(points: Points, most_stray: float = 0.125) -> Path:
    """It is drawn without the points that would not show, whatever the host's settings say about simplifying."""
    path = Path(np.array((points.xs, points.ys)).T)
    path.should_simplify, path.simplify_threshold = True, most_stray
    return path


def rectangle(box: Box, radius: float) -> Path:
    radius = max(0, min(radius, box.width / 2, box.height / 2))
    left, top, right, bottom = box.padded(radius)
    centres = np.array([(right, bottom), (left, bottom), (left, top), (right, top), (right, bottom)])
    if not radius:
        return Path(centres, closed=True)
    return Path(centres.repeat(4, axis=0)[: len(_RING)] + radius * _RING, _RING_CODES)
