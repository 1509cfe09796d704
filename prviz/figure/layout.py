"""Sharing the page among panels: try every way to cut the list into rows or columns, and keep the best fit."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, product

from prviz.drawing.geometry import Box
from prviz.panels.base import SizeHint
from prviz.scene.model import Panels

_GAP_ACROSS, _GAP_DOWN = 32, 16
_MOST_ZOOM = 1.35
_LEAST_NAMED_ZOOM = 0.8


@dataclass(frozen=True)
class Layout:
    boxes: list[Box]
    """In the units of a sheet zoomed by `zoom`."""
    zoom: float
    """Above 1 when there is room to spare, under 1 when the panels would not fit otherwise."""
    penalty: float
    reflowed: bool = False
    """Whether the scene's own rows or columns were set aside, as too tight for this shape."""


def lay_out(panels: Panels, choices: Sequence[Sequence[SizeHint]], page: Box) -> Layout:
    """`choices` holds the shapes that each panel can take."""

    def best(plans: Iterable[tuple[bool, list[int]]]) -> Layout:
        layouts = (
            _try(rooms, lengths, in_columns, page) for in_columns, lengths in plans for rooms in product(*choices)
        )
        return min(layouts, key=lambda layout: round(layout.penalty, 6))

    free = best(product((True, False), _compositions(len(choices))))
    if groups := panels.rows or panels.columns:
        named = best([(bool(panels.columns), [len(group) for group in groups])])
        return named if named.zoom >= _LEAST_NAMED_ZOOM * min(1, free.zoom) else replace(free, reflowed=True)
    return free


def _compositions(count: int) -> Iterator[list[int]]:
    """Every list of lengths that adds up to `count`."""
    if not count:
        yield []
    for first in range(count, 0, -1):
        yield from ([first, *rest] for rest in _compositions(count - first))


def _try(rooms: Sequence[SizeHint], lengths: Sequence[int], in_columns: bool, page: Box) -> Layout:
    """Works in columns. Rows are the same with everything turned on its side."""
    gap_between, gap_within = (_GAP_ACROSS, _GAP_DOWN) if in_columns else (_GAP_DOWN, _GAP_ACROSS)
    upright = rooms if in_columns else [SizeHint(r.least_height, r.least_width, r.height, r.width) for r in rooms]
    page = page if in_columns else _turned(page)
    groups = [upright[start:end] for start, end in pairwise([0, *accumulate(lengths)])]
    least_widths = [max(room.least_width for room in group) for group in groups]
    widths = [max(room.width for room in group) for group in groups]

    def fit(widths: Sequence[float], heights: Sequence[Sequence[float]]) -> float:
        tallest = max(sum(column) + gap_within * (len(column) - 1) for column in heights)
        return min(page.width / (sum(widths) + gap_between * (len(widths) - 1)), page.height / tallest)

    least_heights = [[room.least_height for room in group] for group in groups]
    heights = [[room.height for room in group] for group in groups]
    zoom = min(fit(least_widths, least_heights), max(1, min(_MOST_ZOOM, fit(widths, heights))))
    page = page.scaled(1 / zoom)
    boxes = []
    columns = page.columns(_shares(least_widths, widths, page.width - gap_between * (len(groups) - 1)), gap_between)
    for column, least, wished in zip(columns, least_heights, heights, strict=True):
        boxes += column.rows(_shares(least, wished, column.height - gap_within * (len(least) - 1)), gap_within)

    growth = [
        math.log(box.width * box.height / (room.width * room.height)) for box, room in zip(boxes, upright, strict=True)
    ]
    misfit = sum(room.misfit(box) for room, box in zip(upright, boxes, strict=True))
    penalty = misfit + 0.5 * (max(growth) - min(growth)) ** 2 + 60 * max(0, 1 - zoom)
    return Layout(boxes if in_columns else [_turned(box) for box in boxes], zoom, penalty)


def _turned(box: Box) -> Box:
    return Box(box.top, box.left, box.bottom, box.right)


def _shares(least: Sequence[float], wished: Sequence[float], total: float) -> list[float]:
    """In proportion to the wishes, but none under its least."""
    scale = total / sum(wished)
    for _ in least:
        pinned = sum(floor for floor, wish in zip(least, wished, strict=True) if wish * scale < floor)
        free = sum(wish for floor, wish in zip(least, wished, strict=True) if wish * scale >= floor)
        scale = (total - pinned) / free if free else 0
    return [max(floor, wish * scale) for floor, wish in zip(least, wished, strict=True)]
