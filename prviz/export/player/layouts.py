"""One page as the player's script needs it: each frame's elements, and what can be grabbed or pointed at."""

import re
from collections.abc import Sequence

from prviz.core.frames import Frame
from prviz.marks import Dots, Line, Mark, Rect, Text
from prviz.marks.geometry import Box
from prviz.marks.page import Page
from prviz.render.vector import GRID, Drawing, short, sides
from prviz.style.scale import LINE, PILL, Gap, Size
from prviz.style.theme import Theme

_OF_A_CELL = re.compile(r"\w+\.(?:(\d+)\.)?(tp|fp|fn|tn)\.(cell|dots|bars|signs)")
_TABLE_BAR = "table.bar"


class Layout:
    def __init__(self, page: Page, theme: Theme) -> None:
        self.page, self.drawing = page, Drawing(theme)
        self.smallest_text: float = Size.SMALL
        self._frames: list[list[int]] = []
        self._grips: list[list[list[float]]] = []
        self._panels = {plot.handle: plot.panel for plot in page.plots} | {_TABLE_BAR: "table"}
        """By the name of their handle, as are the next two."""
        self._boxes = {plot.handle: plot.box for plot in page.plots}
        self._ways: dict[str, str] = {}
        self._cells: dict[str, dict[str, object]] = {}

    def add(self, frame: Frame) -> None:
        marks = self.page.marks(frame)
        self._frames.append(_runs(self.drawing.add(marks)))
        handles = [mark for mark in marks if mark.name in self._panels]
        self._grips.append([self._places(name, handles) for name in self._panels])
        for mark in marks:
            if isinstance(mark, Text):
                self.smallest_text = min(self.smallest_text, mark.size)
            elif isinstance(mark, Rect) and mark.name.endswith(".cell") and mark.name not in self._cells:
                self._add_cell(mark, frame)

    def _add_cell(self, mark: Rect, frame: Frame) -> None:
        if named := _OF_A_CELL.fullmatch(mark.name):
            model = frame.models[int(named[1])].name if named[1] else ""
            self._cells[mark.name] = {"box": sides(mark.box), "model": model, "cell": named[2]}

    def for_script(self) -> dict[str, object]:
        page, drawing = self.page, self.drawing
        names = {str(dict(style.attributes)["data-name"]) for style in drawing.styles}
        return {
            "width": short(page.width),
            "height": short(page.height),
            "smallestText": self.smallest_text,
            "captioned": "caption" in names,
            "plots": [self._plot(name) if name in self._ways else None for name in self._panels],
            "cells": [
                {"name": name.removesuffix("cell"), **cell, "dims": dims}
                for name, cell in self._cells.items()
                if (dims := _dimmed_by(name, sorted(names)))
            ],
            "styles": [[style.tag, dict(style.attributes), style.keys] for style in drawing.styles],
            "grid": GRID,
            "series": drawing.numbers(),
            "elements": list(drawing.elements),
            "frames": self._frames,
            "grips": self._grips,
        }

    def _places(self, handle: str, marks: Sequence[Mark]) -> list[float]:
        """The x and y of each model's handle. Also notes the way that it moves: along x, along y, or on a curve."""
        places: list[float] = []
        for mark in (mark for mark in marks if mark.name == handle):
            if isinstance(mark, Dots):
                self._ways[handle] = "curve"
                places += [along for place in zip(*mark.shown, strict=True) for along in place]
            elif isinstance(mark, Line):
                xs, ys = mark.points.xs, mark.points.ys
                bar = Box(xs.min(), ys.min(), xs.max(), ys.max())
                if handle == _TABLE_BAR:  # a table is no plot, and reaches as far as its bar goes
                    self._ways[handle], self._boxes[handle] = "y", bar.joined(self._boxes.get(handle, bar))
                    places += [bar.left + Gap.XS, bar.y]
                else:  # between the lanes there is room for a knob, but on another plot it would cover the lines
                    self._ways[handle] = "x"
                    places += [bar.x, bar.y if self._panels[handle] == "scores" else bar.bottom]
        return [short(place) for place in places]

    def _plot(self, handle: str) -> dict[str, object]:
        """A press counts a little beyond the plot, and on a score axis's labels and the pill above it."""
        panel, way = self._panels[handle], self._ways[handle]
        above, below = PILL + Gap.M if panel == "scores" else Gap.S, LINE + Gap.XS if way == "x" else Gap.S
        return {"panel": panel, "way": way, "box": sides(self._boxes[handle].inset(-Gap.M, -above, -Gap.M, -below))}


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
    own = _OF_A_CELL.fullmatch(cell)
    assert own
    others = (match for match in map(_OF_A_CELL.fullmatch, names) if match and match[3] != "cell")
    return [other[0] for other in others if other[2] != own[2] or (own[1] and other[1] and own[1] != other[1])]
