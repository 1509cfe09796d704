"""Choosing each page's form, and putting the pages on one canvas."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from prviz.boxes.node import SLACK, Node
from prviz.core.metrics import METRICS
from prviz.errors import Notify, listing, quoted
from prviz.layout.page import Figure, tree_of
from prviz.layout.room import Room
from prviz.marks.geometry import Box
from prviz.marks.page import Canvas, Page, Remark, Shortened
from prviz.panels.context import Detail
from prviz.panels.extremes import Extremes
from prviz.panels.view import View
from prviz.scene.pages import PageSpec

__all__ = ["Figure", "canvas_for"]
_ZOOM_STEP = 0.96
_ZOOM_IN_STEP = 0.07
_ROOMY = 1000
_LEAST_ZOOM = 0.15
_COMPACT = 0.3
"""How much of the way from its least height to its wish a page that is short of room goes."""


@dataclass(frozen=True)
class _Form:
    """One way to set a page, and the largest zoom at which it fits."""

    spec: PageSpec
    tree: Node
    zoom: float


def canvas_for(figure: Figure, room: Room, notify: Notify) -> Canvas:
    """The whole canvas is zoomed: in when there is room to spare, and out when even plain panels would not fit."""
    pages = [_Page(figure, index, room) for index in range(len(figure.scene.pages))]
    forms = [page.best_form() for page in pages]
    zoom = min(form.zoom for form in forms)
    width = room.width / zoom
    height = max(page.height_of(form.tree, width) for page, form in zip(pages, forms, strict=True))
    view_of = partial(View, stage=figure.stage)
    placed = [Page(list(form.tree.place(Box(0, 0, width, height))), view_of) for form in forms]
    canvas = Canvas(width, height, placed, figure.has_captions)
    for notice in _notices(canvas, pages, forms):
        notify(notice)
    return canvas


class _Page:
    def __init__(self, figure: Figure, index: int, room: Room) -> None:
        self.figure, self.room, self.spec = figure, room, figure.scene.pages[index]
        frames = [frame for frame in figure.frames if frame.page == index and not frame.move]
        self._extremes = Extremes(frames, figure.stage, [METRICS[name] for name in self.spec.metrics])

    def best_form(self) -> _Form:
        """The fullest that keeps the size of its type; or else the one that comes nearest."""
        spec, choices = self.spec, [self.spec.panels]
        if spec.panels.rows or spec.panels.columns:
            choices.append(spec.panels.in_order())
        details = [Detail.PLAIN, Detail.BARE] if self.room.is_compact else [Detail.FULL, Detail.PLAIN, Detail.BARE]
        tried = []
        for panels in [*choices, *spec.fewer_panels]:
            for detail in details:
                tried.append(form := self._form(replace(spec, panels=panels), detail))
                if form.zoom >= self.room.least_zoom:
                    return form
        return max(tried, key=lambda form: form.zoom)

    def panels_to_leave_out(self) -> list[str]:
        """The fewest, from the last, without which it fits. None if that would not help."""
        panels, left_out = self.spec.panels, []
        for entry in reversed(self.spec.panels.entries[1:]):
            panels = panels.without(entry.name)
            left_out.append(entry.name)
            if (
                panels.entries
                and self._form(replace(self.spec, panels=panels), Detail.BARE).zoom >= self.room.least_zoom
            ):
                return left_out
        return []

    def height_of(self, tree: Node, width: float) -> float:
        if not self.room.grows:
            return self._most_height(width)
        least, wished = tree.height(width)
        if self.room.is_compact:
            return least + _COMPACT * (wished - least)
        return max(least, min(wished, self._most_height(width)))

    def _most_height(self, width: float) -> float:
        usual = self.room.place.usual_height
        if not self.room.grows:
            return width * self.room.height / self.room.width
        return width * usual if usual and self.spec.fewer_panels else math.inf

    def _form(self, spec: PageSpec, detail: Detail) -> _Form:
        tree = tree_of(self.figure, spec, self._extremes, self.room, detail)
        return _Form(spec, tree, self._zoom_for(tree))

    def _zoom_for(self, tree: Node) -> float:
        def box(zoom: float) -> Box:
            return Box(0, 0, self.room.width / zoom, self._most_height(self.room.width / zoom))

        def is_comfortable(box: Box) -> bool:
            if is_simple:
                least, wished = tree.height(box.width)
                return tree.fits(box) and least + _COMPACT * (wished - least) <= box.height
            return tree.width().wished <= box.width and tree.height(box.width).wished <= box.height + SLACK

        # One idea at a time leaves room for larger type.
        is_simple = self.figure.scene.builds_its_picture and self.room.width > _ROOMY
        zoom = self.room.most_zoom * (1.1 if is_simple and not self.room.grows else 1)
        while zoom > 1.03:
            if is_comfortable(box(zoom)):
                return zoom
            zoom -= _ZOOM_IN_STEP
        zoom = 1 if tree.fits(box(1)) else self.room.least_zoom
        while zoom > _LEAST_ZOOM and not tree.fits(box(zoom)):
            zoom *= _ZOOM_STEP
        return zoom


def _notices(canvas: Canvas, pages: Sequence[_Page], forms: Sequence[_Form]) -> Iterator[str]:
    yield from dict.fromkeys(remark.text for page in canvas.pages for remark in page.all(Remark))
    for page, form in zip(pages, forms, strict=True):
        if form.spec.panels.order and not page.spec.panels.order:
            yield "the rows or columns that the scene names do not fit this shape, so the panels are re-flowed."
            break
    page, form = min(zip(pages, forms, strict=True), key=lambda each: each[1].zoom)
    if form.zoom < page.room.least_zoom:
        yield _too_small(page, form.zoom)
    if shortened := [each.text for page in canvas.pages for each in page.all(Shortened)]:
        longest = quoted(" ".join(max(shortened, key=len).split()))
        yield f"text such as {longest} is shortened to fit. Write a shorter one, or give its panel more room."


def _too_small(page: _Page, zoom: float) -> str:
    room, unit = page.room, page.room.place.unit
    reached, wanted = room.seen_text * zoom, room.seen_text * room.least_zoom
    remedy = "Use shorter texts, or fewer metrics or models."
    if not page.spec.fewer_panels and (names := page.panels_to_leave_out()):
        remedy = f"Leave out {listing(names)}."
    if room.text_scale > 1:
        remedy += f" Or lower text_scale to {math.floor(10 * room.text_scale * zoom / room.least_zoom) / 10:g}."
    return f"the page is shrunk to fit, so its smallest text is {reached:.1f} {unit}, not {wanted:.3g}. {remedy}"
