"""Small pictures of an individual and a verdict. Places are hundredths of the picture's height."""

from collections.abc import Sequence

import numpy as np

from prviz.core.outcomes import class_of, decision_of
from prviz.core.scores import Array
from prviz.marks import Area, Dots, Line, Mark, Points
from prviz.marks.geometry import XY, Box
from prviz.panels.parts.dots import signs

Path = Sequence[XY] | Array
_CANVAS = Box(12, 0, 98, 100)
_ROUNDINGS = 4

# A corner that is written twice stays sharp.
_BACK = [(35, 25), (25, 24), (21.5, 33), (25, 46), (20, 58), (18, 78), (18, 78)]
_FRONT: dict[str, list[XY]] = {
    "positive": [(45, 78), (45, 78), (43.5, 67), (52, 63), (55, 52), (48.5, 42.5), (41, 38.5), (40, 32)],
    "negative": [(43, 78), (43, 78), (39.5, 58), (35.5, 46), (38.5, 39), (39.5, 32)],
}
_ARM = {"positive": [(28.5, 31), (27, 50), (33, 57), (43, 60)], "negative": [(28.5, 31), (27, 45), (29, 52), (32, 59)]}
_HAIR = [(41.5, 10), (41.5, 10), (37, 1), (25, 1), (19.5, 11), (22.5, 21), (28, 21), (28, 14), (33, 9)]
_HEART = [(0, -1.4), (0, -1.4), (2.2, -4.6), (5.4, -1), (0, 4), (0, 4), (-5.4, -1), (-2.2, -4.6)]


def _rounded(path: Path, closed: bool = True) -> Array:
    """Chaikin's corner cutting."""
    points = np.array(path, dtype=float)
    for _ in range(_ROUNDINGS):
        starts, ends = (points, np.roll(points, -1, axis=0)) if closed else (points[:-1], points[1:])
        cut = np.stack([0.75 * starts + 0.25 * ends, 0.25 * starts + 0.75 * ends], axis=1).reshape(-1, 2)
        points = cut if closed else np.vstack([points[0], cut, points[-1]])
    return points


def _slab(left: float, top: float, right: float, bottom: float, radius: float) -> Array:
    """A rectangle with round corners."""
    turn = np.linspace(0, np.pi / 2, 9)
    box = Box(left, top, right, bottom).padded(radius)
    corners = [(box.right, box.bottom), (box.left, box.bottom), (box.left, box.top), (box.right, box.top)]
    arcs = (np.c_[np.cos(turn + at * np.pi / 2), np.sin(turn + at * np.pi / 2)] for at in range(4))
    return np.vstack([corner + radius * arc for corner, arc in zip(corners, arcs, strict=True)])


class _Pen:
    def __init__(self, name: str, box: Box) -> None:
        self._name, self._unit = name, min(box.width / _CANVAS.width, box.height / _CANVAS.height)
        self._origin = box.x - _CANVAS.x * self._unit, box.y - _CANVAS.y * self._unit
        self.marks: list[Mark] = []

    def _points(self, path: Path) -> Points:
        return Points(*(np.array(path) * self._unit + self._origin).T)

    def shape(self, part: str, path: Path, fill: str, edge: str | None = None) -> None:
        self.marks.append(Area(f"{self._name}.{part}", self._points(path), fill))
        if edge:
            self.marks.append(
                Line(f"{self._name}.{part}.edge", self._points([*path, *path[:2]]), edge, 1.2 * self._unit)
            )

    def discs(self, part: str, centres: Path, radius: float, fill: str) -> None:
        self.marks.append(Dots(f"{self._name}.{part}", self._points(centres), radius * self._unit, fill))

    def stroke(self, part: str, path: Path, width: float, colour: str) -> None:
        """With round ends."""
        self.marks.append(Line(f"{self._name}.{part}", self._points(path), colour, width * self._unit))
        self.discs(f"{part}.ends", [path[0], path[-1]], width / 2, colour)

    def sign(self, part: str, centre: XY, radius: float, positive: bool, colour: str) -> None:
        at, name = self._points([centre]), f"{self._name}.{part}.{'plus' if positive else 'minus'}"
        self.marks.append(signs(name, Dots(name, at, radius * self._unit, None), positive, colour))


def _neutral(pen: _Pen, truth: str, flagged: bool, hue: str, ink: str) -> None:
    """A dot as in the scores panel, and the flag that the model plants on it."""
    pen.stroke("pole", [(46, 50), (46, 6)], 2, ink)
    flag = [(46, 8), (90, 8), (81, 21), (90, 34), (46, 34)]
    pen.shape("flag", flag, ink if flagged else "background", ink)
    pen.sign("verdict", (64, 21), 14, flagged, "background" if flagged else ink)
    pen.discs("individual", [(46, 69)], 26, hue)
    pen.sign("individual", (46, 69), 26, truth == "positive", "background")


def _patient(pen: _Pen, truth: str, hue: str) -> None:
    """In profile, and as calm in every cell: the picture does not say which news she hoped for."""
    skin = f"{hue}/45"
    for x in (26, 35):
        pen.stroke("leg", [(x, 76), (x, 95)], 4.4, skin)
        pen.stroke("shoe", [(x - 0.4, 96.5), (x + 4, 96.5)], 3.8, hue)
    pen.stroke("neck", [(30.5, 18), (30, 26)], 5, skin)
    pen.shape("dress", _rounded([*_BACK, *_FRONT[truth]]), hue)
    pen.stroke("arm", _rounded(_ARM[truth], closed=False), 4.4, skin)
    if truth == "positive":
        pen.shape("heart", _rounded(_HEART) + np.array([44.5, 51]), "background")
    pen.discs("head", [(31.5, 13)], 9, skin)
    pen.discs("bun", [(19.5, 6)], 4.4, hue)
    pen.shape("hair", _rounded(_HAIR), hue)
    pen.discs("eye", [(36.3, 13)], 1.1, hue)
    pen.stroke("smile", _rounded([(34.6, 17), (36.2, 18.4), (38.2, 17.7)], closed=False), 0.9, hue)


def _pregnancy(pen: _Pen, truth: str, flagged: bool, hue: str, ink: str) -> None:
    """The patient, and a test stick that shows two lines or only its control line."""
    _patient(pen, truth, hue)
    cos, sin = np.cos(0.16), np.sin(0.16)

    def tilted(path: Path) -> Array:
        return np.asarray(np.array(path) @ np.array([[cos, sin], [-sin, cos]]) + np.array([78, 61]))

    pen.shape("stick.tip", tilted(_slab(-5.5, 15, 5.5, 36, 3)), "muted/30", ink)
    pen.shape("stick", tilted(_slab(-10, -36, 10, 24, 8)), "background", ink)
    pen.shape("stick.window", tilted(_slab(-6.5, -14, 6.5, 13, 4)), "muted/16")
    for y in (-5.5, 4.5) if flagged else (-5.5,):
        pen.shape("stick.line", tilted(_slab(-6.5, y - 1.6, 6.5, y + 1.6, 0)), ink)
    for y in (-27, -23):
        pen.stroke("stick.grip", tilted([(-3.5, y), (3.5, y)]), 1, "rule")
    pen.shape("verdict", _slab(76, 1, 96, 21, 10), ink if flagged else "background", ink)
    pen.sign("verdict", (86, 11), 10, flagged, "background" if flagged else ink)


def draw_outcome(name: str, drawing: str, cell: str, box: Box, lit: bool) -> list[Mark]:
    pen, truth = _Pen(name, box), class_of(cell)
    colours = (truth, "ink") if lit else ("rule", "muted")
    {"neutral": _neutral, "pregnancy": _pregnancy}[drawing](pen, truth, decision_of(cell) == "flagged", *colours)
    return [mark._replace(which=str(turn)) for turn, mark in enumerate(pen.marks)]
