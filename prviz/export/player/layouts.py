"""One canvas as the player's script needs it: each frame's elements, and what can be grabbed or pointed at."""

from collections.abc import Callable

from prviz.export.player.moves import tracks_for_script
from prviz.marks.page import Canvas, CellHandle, Handle, Members, Outcome, Page
from prviz.render.vector import GRID, Drawing, short, sides
from prviz.style.scale import Size
from prviz.timeline.exploration import Exploration


def layout_for_script(
    canvas: Canvas, drawing: Drawing, exploration: Exploration, on_frame: Callable[[], None]
) -> dict[str, object]:
    """`drawing` receives the elements."""
    frames, grips = [], []
    for frame in exploration.frames:
        page = canvas.pages[frame.page]
        view = page.view_of(frame)
        frames.append(drawing.add(page.marks(frame)))
        grips.append([[short(side) for place in each.places(view) for side in place] for each in page.all(Handle)])
        on_frame()
    moves = [tracks_for_script(canvas.tracks(move), drawing) for move in exploration.moves]
    return {
        "width": short(canvas.width),
        "height": short(canvas.height),
        "smallestText": Size.SMALL,
        "captioned": canvas.has_captions,
        "pages": [{"plots": _plots(page), "cells": _cells(page)} for page in canvas.pages],
        "styles": [[style.tag, dict(style.attributes), style.keys] for style in drawing.styles],
        "grid": GRID,
        "series": drawing.numbers(),
        "elements": list(drawing.elements),
        "frames": frames,
        "grips": grips,
        "moves": moves,
    }


def _cells(page: Page) -> list[dict[str, object]]:
    members = page.all(Members)
    return [
        {
            "box": sides(handle.box),
            "cell": handle.outcome.cell,
            "model": handle.outcome.model,
            "count": handle.count,
            "dims": [name for each in members if not _overlap(each.outcome, handle.outcome) for name in each.names],
        }
        for handle in page.all(CellHandle)
        if members
    ]


def _plots(page: Page) -> list[dict[str, object]]:
    return [
        {"panel": each.panel, "way": each.way.value, "main": each.is_main, "box": sides(each.box)}
        for each in page.all(Handle)
    ]


def _overlap(one: Outcome, other: Outcome) -> bool:
    return one.cell == other.cell and (one.model == other.model or None in (one.model, other.model))
