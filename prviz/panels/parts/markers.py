"""Points of several shapes, for where colour is not to be relied on."""

import math

import numpy as np

from prviz.marks import Area, Mark, Points, point
from prviz.marks.geometry import XY

_SHAPES = ((4, 1 / 8), (3, 0), (4, 0), (3, 1 / 2), (5, 0))
"""The corners and the turn of a square, a triangle, a diamond, a triangle on its tip and a pentagon."""
SHAPES = len(_SHAPES)


def marker(shape: int, colour: str, radius: float, name: str, at: XY) -> Mark:
    """Shape 0 is a disc."""
    if not shape:
        return point(name, at, colour, radius=radius)
    corners, turn = _SHAPES[shape - 1]
    angles = 2 * math.pi * (np.arange(corners) / corners + turn)
    reach = radius * (1.45 if corners == 3 else 1.25)
    return Area(name, Points(at[0] + reach * np.sin(angles), at[1] - reach * np.cos(angles)), colour)
