"""How one model's line and point are told from another's."""

import math
from typing import NamedTuple

import numpy as np

from prviz.marks import Area, Mark, Points, point
from prviz.style.theme import MOST_COLOURED_MODELS

_DASHES = ((), (10, 6), (2.5, 4), (12, 4, 2.5, 4), (5, 8), (18, 5))
_CORNERS = (0, 4, 3, 4, 3, 5)
_TURNS = (0, 1 / 8, 0, 0, 1 / 2, 0)
"""Of each marker: a disc, a square, a triangle, a diamond, a triangle on its tip and a pentagon."""


class Series(NamedTuple):
    colour: str
    dashes: tuple[float, ...] = ()
    shape: int | None = None
    """Its marker, if colour is not to be relied on."""

    @classmethod
    def of(cls, index: int, without_colour: bool) -> "Series":
        if without_colour:
            turn = (index + index // MOST_COLOURED_MODELS) % len(_DASHES)
            return cls(f"model.{index}", _DASHES[turn], index % len(_CORNERS))
        return cls(f"model.{index}", _DASHES[index // MOST_COLOURED_MODELS])

    def marker(self, name: str, at: tuple[float, float], radius: float, which: str = "") -> Mark:
        if not self.shape:
            return point(name, at, self.colour, radius=radius, which=which)
        corners = _CORNERS[self.shape]
        angles = 2 * math.pi * (np.arange(corners) / corners + _TURNS[self.shape])
        reach = radius * (1.45 if corners == 3 else 1.25)
        return Area(
            name, Points(at[0] + reach * np.sin(angles), at[1] - reach * np.cos(angles)), self.colour, which=which
        )
