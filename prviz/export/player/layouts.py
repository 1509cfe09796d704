"""One canvas as the player's script needs it: each frame's elements, and what can be grabbed or pointed at."""

from collections.abc import Sequence

from prviz.core.frames import Frame, Move
from prviz.export.player.moves import tracks_for_script
from prviz.marks import Text
from prviz.marks.page import Canvas, CellHandle, Handle, Members, Outcome, Page
from prviz.render.vector import GRID, Drawing, short, sides
from prviz.style.scale import Size
from prviz.style.theme import Theme


class Layout:
    def __init__(self, canvas: Canvas, theme: Theme) -> None:
        self.canvas, self.drawing = canvas, Drawing(theme)
        self._smallest_text: float = Size.SMALL
        self._has_captions = False
        self._frames: list[list[int]] = []
        self._grips: list[list[list[float]]] = []
        self._moves: list[list[object]] = []
        self._models: list[str] = []

    def add(self, frame: Frame) -> None:
        page = self.canvas.pages[frame.page]
        marks, view = page.marks(frame), page.view_of(frame)
        self._frames.append(_runs(self.drawing.add(marks)))
        self._grips.append(
            [[short(side) for place in each.places(view) for side in place] for each in page.all(Handle)]
        )
        texts = [mark for mark in marks if isinstance(mark, Text)]
        self._smallest_text = min([self._smallest_text, *(mark.size for mark in texts)])
        self._has_captions |= bool(frame.caption) and self.canvas.has_captions
        self._models = [model.name for model in frame.models]

    def add_move(self, move: Move) -> None:
        self._moves.append(tracks_for_script(self.canvas.tracks(move), self.drawing))

    def for_script(self) -> dict[str, object]:
        drawing = self.drawing
        return {
            "width": short(self.canvas.width),
            "height": short(self.canvas.height),
            "smallestText": self._smallest_text,
            "captioned": self._has_captions,
            "pages": [{"plots": _plots(page), "cells": self._cells(page)} for page in self.canvas.pages],
            "styles": [[style.tag, dict(style.attributes), style.keys] for style in drawing.styles],
            "grid": GRID,
            "series": drawing.numbers(),
            "elements": list(drawing.elements),
            "frames": self._frames,
            "grips": self._grips,
            "moves": self._moves,
        }

    def _cells(self, page: Page) -> list[dict[str, object]]:
        members: list[Members] = page.all(Members)
        handles: list[CellHandle] = page.all(CellHandle) if members else []
        return [
            {
                "box": sides(handle.box),
                "cell": handle.outcome.cell,
                "model": "" if handle.outcome.model is None else self._models[handle.outcome.model],
                "count": handle.count,
                "dims": [name for each in members if not _overlap(each.outcome, handle.outcome) for name in each.names],
            }
            for handle in handles
        ]


def _plots(page: Page) -> list[dict[str, object]]:
    handles: list[Handle] = page.all(Handle)
    return [
        {"panel": each.panel, "way": each.way.value, "main": each.is_main, "box": sides(each.box)} for each in handles
    ]


def _overlap(one: Outcome, other: Outcome) -> bool:
    return one.cell == other.cell and (one.model == other.model or None in (one.model, other.model))


def _runs(indices: Sequence[int]) -> list[int]:
    """Consecutive indices as a first one and a count. What stays from frame to frame makes long runs."""
    runs: list[int] = []
    for index in indices:
        if runs and runs[-2] + runs[-1] == index:
            runs[-1] += 1
        else:
            runs += [index, 1]
    return runs
