"""Outlines that the raster and vector back ends share."""

import numpy as np
from matplotlib.path import Path

from prviz.core.scores import Array
from prviz.marks.geometry import Box

DENSE = 128
"""A line with more points than this has strokes that may be far shorter than a pixel."""
_UNSEEN = 0.125  # points in a vector file, or else pixels
_BULGE = 0.5523  # how far along its tangent a quarter circle's control point lies
_QUARTER = np.array([(1, 0), (1, _BULGE), (_BULGE, 1), (0, 1)])
_CORNERS = np.array([_QUARTER @ np.linalg.matrix_power([[0, 1], [-1, 0]], turn) for turn in range(4)])
_CIRCLE = np.concatenate([[(1, 0)], *_CORNERS[:, 1:], [(1, 0)]])
_CIRCLE_CODES = np.array([Path.MOVETO, *[Path.CURVE4] * 12, Path.CLOSEPOLY])
_ROUNDED_CODES = np.array([Path.MOVETO, *([*[Path.CURVE4] * 3, Path.LINETO] * 4)[:-1], Path.CLOSEPOLY])


def path_of(vertices: Array, codes: Array | None = None) -> Path:
    """A path that is drawn as it is, whatever the host's settings say about simplifying."""
    path = Path(vertices, codes)
    path.should_simplify = False
    return path


def polyline(vertices: Array) -> Path:
    """A dense one is drawn without the points that would not show."""
    path = Path(vertices)
    path.simplify_threshold, path.should_simplify = _UNSEEN, len(vertices) > DENSE
    return path


def rectangle(box: Box, radius: float) -> Path:
    radius = min(radius, box.width / 2, box.height / 2)
    left, top, right, bottom = box.padded(max(radius, 0))
    centres = np.array([(right, bottom), (left, bottom), (left, top), (right, top)])
    if radius <= 0:
        return path_of(centres[[0, 1, 2, 3, 0]], np.array([Path.MOVETO, *[Path.LINETO] * 3, Path.CLOSEPOLY]))
    vertices = (centres[:, None] + radius * _CORNERS).reshape(-1, 2)
    return path_of(np.concatenate([vertices, vertices[:1]]), _ROUNDED_CODES)


def circles(centres: Array, radius: float) -> Path:
    return path_of((centres[:, None] + radius * _CIRCLE).reshape(-1, 2), np.tile(_CIRCLE_CODES, len(centres)))
