"""Small pictures of an individual and a test's verdict."""

import numpy as np

from prviz.marks import Area, Dots, Line, Mark, Points
from prviz.marks.geometry import Box
from prviz.panels.context import class_of
from prviz.panels.parts.dots import signs
from prviz.style.scale import Radius, Stroke


def effect_sign(name: str, effect: str, x: float, y: float, colour: str) -> Mark:
    """A triangle that points up or down, or an equals sign."""
    reach = Radius.CORNER
    if effect == "unchanged":
        xs, ys = np.array([[-1, 1, np.nan, -1, 1], [-0.4, -0.4, np.nan, 0.4, 0.4]]) * reach
        return Line(name, Points(x + xs, y + ys), colour, Stroke.THIN, crisp=True)
    down = reach * (0.85 if effect == "falls" else -0.85)
    return Area(name, Points((x - reach, x + reach, x), (y - down, y - down, y + down)), colour)


def draw_outcome(name: str, drawing: str, cell: str, box: Box, lit: bool) -> list[Mark]:
    at, radius = Points((box.x,), (box.y,)), min(box.width, box.height) / 4
    return [
        Dots(f"{name}.individual", at, radius, cell if lit else "rule"),
        signs(f"{name}.sign", at.xs, at.ys, radius, class_of(cell) == "positive", "background"),
    ]
