"""One page as the player's script needs it: each frame's elements, and what can be grabbed or pointed at."""

import re
from collections.abc import Sequence

from prviz.core.frames import Frame
from prviz.marks import Dots, Line, Mark, Rect, Text
from prviz.marks.geometry import Box
from prviz.marks.page import Page
from prviz.render.vector import Drawing, short, sides
from prviz.style.scale import LINE, PILL, Gap, Size
from prviz.style.theme import Theme

_OF_A_CELL = re.compile(r"\w+\.(?:(\d+)\.)?(tp|fp|fn|tn)\.(cell|dots|bars|signs)")


class Layout:
    def __init__(self, page: Page, theme: Theme) -> None:
        self.page, self.drawing = page, Drawing(theme)
        self.smallest_text: float = Size.SMALL
        self._frames: list[list[int]] = []
        self._grips: list[list[list[float]]] = []
        self._ways = {plot.handle: "" for plot in page.plots}
        self._cells: dict[str, Box] = {}
        self._first: list[int] = []

    def add(self, frame: Frame) -> None:
        marks = self.page.marks(frame)
        shown = self.drawing.add(marks)
        self._first = self._first or shown
        self._frames.append(_runs(shown))
        handles = [mark for mark in marks if mark.name in self._ways]
        self._grips.append([self._places(plot.handle, handles) for plot in self.page.plots])
        for mark in marks:
            if isinstance(mark, Text):
                self.smallest_text = min(self.smallest_text, mark.size)
            elif isinstance(mark, Rect) and mark.name.endswith(".cell"):
                self._cells[mark.name] = mark.box

    def still(self) -> str:
        """The first frame, as the content of an svg element."""
        return self.drawing.markup(self._first)

    def for_script(self) -> dict[str, object]:
        page, drawing = self.page, self.drawing
        names = {str(dict(style.attributes)["data-name"]) for style in drawing.styles}
        return {
            "width": short(page.width),
            "height": short(page.height),
            "smallestText": self.smallest_text,
            "captioned": "caption" in names,
            "plots": [
                {"panel": plot.panel, "way": (way := self._ways[plot.handle]), "box": sides(self._reach(plot.box, way))}
                for plot in page.plots
            ],
            "cells": [
                {"name": name.removesuffix("cell"), "box": sides(box), "dims": dims}
                for name, box in self._cells.items()
                if (dims := _dimmed_by(name, sorted(names)))
            ],
            "styles": [[style.tag, dict(style.attributes), style.keys] for style in drawing.styles],
            "series": drawing.numbers(),
            "elements": list(drawing.elements),
            "frames": self._frames,
            "grips": self._grips,
        }

    def _places(self, handle: str, marks: Sequence[Mark]) -> list[float]:
        """The x and y of each model's handle. Also notes the way that it moves: along x, along y, or on a curve."""
        places: list[float] = []
        for mark in marks:
            if mark.name == handle and isinstance(mark, Line):
                xs, ys = mark.points.xs, mark.points.ys
                self._ways[handle] = "x" if xs[0] == xs[-1] else "y"
                places += [(xs[0] + xs[-1]) / 2, (ys[0] + ys[-1]) / 2]
            elif mark.name == handle and isinstance(mark, Dots):
                self._ways[handle] = "curve"
                places += [along for place in zip(*mark.shown, strict=True) for along in place]
        return [short(place) for place in places]

    def _reach(self, box: Box, way: str) -> Box:
        """Where a press counts: a little beyond the plot, and on a score axis's labels and the pill above it."""
        has_pill = any(plot.box == box and plot.panel == "scores" for plot in self.page.plots)
        box = box.inset(-Gap.M, -(PILL + Gap.M if has_pill else Gap.S), -Gap.M, -(LINE if way == "x" else Gap.S))
        return box._replace(left=max(box.left, 0), right=min(box.right, self.page.width))


def _runs(indices: Sequence[int]) -> list[int]:
    """Consecutive indices as a first one and a count. What stays from frame to frame makes long runs."""
    runs: list[int] = []
    for index in indices:
        if runs and runs[-2] + runs[-1] == index:
            runs[-1] += 1
        else:
            runs += [index, 1]
    return runs


def _dimmed_by(cell: str, names: Sequence[str]) -> list[str]:
    """The dots and bars that are not this cell's. A name without a model's number stands for every model."""
    if not (own := _OF_A_CELL.fullmatch(cell)):
        return []
    others = (match for match in map(_OF_A_CELL.fullmatch, names) if match and match[3] != "cell")
    return [other[0] for other in others if other[2] != own[2] or (own[1] and other[1] and own[1] != other[1])]
