"""Choosing each page's form, and putting the pages on one canvas. docs/architecture.md states the order."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from prviz.boxes.node import Node
from prviz.core.metrics import METRICS
from prviz.core.places import PLACES
from prviz.errors import Notify, listing, quoted
from prviz.layout.page import Figure, tree_of
from prviz.layout.room import Room
from prviz.marks.geometry import Box
from prviz.marks.page import Canvas, Page, Remark, Shortened
from prviz.scene.panels import Panels
from prviz.views.extremes import Extremes
from prviz.views.view import View

__all__ = ["Figure", "canvas_for"]
_LARGE_ZOOMS = (1.35, 1.28, 1.2, 1.12, 1.05)
_FEW_PANELS = 2
_SHRINKING = [0.96**step for step in range(46)]
_COMPACT = 0.3
"""How much of the way from its least height to its wish a page that is short of room goes."""


@dataclass(frozen=True)
class _Form:
    """One way to set a page, and the largest zoom at which it fits."""

    panels: Panels
    tree: Node
    zoom: float


def canvas_for(figure: Figure, room: Room, notify: Notify) -> Canvas:
    """All pages have one size of type: the largest that each of them allows."""
    pages = [_Fitting(figure, index, room) for index in range(len(figure.scene.pages))]
    zoom = min(page.form.zoom for page in pages)
    if room.place is PLACES["slide"] and zoom < room.shrunk_to:
        return canvas_for(figure, replace(room, shrunk_to=zoom), notify)
    width = room.width / zoom
    height = max(page.height_at(width) for page in pages)
    view_of = partial(View, stage=figure.stage)
    placed = [Page(list(page.form.tree.place(Box(0, 0, width, height))), view_of) for page in pages]
    canvas = Canvas(width, height, placed, figure.has_captions)
    for notice in _notices(canvas, pages):
        notify(notice)
    return canvas


class _Fitting:
    def __init__(self, figure: Figure, index: int, room: Room) -> None:
        self.figure, self.room, self.spec = figure, room, figure.scene.pages[index]
        self._index = index
        # Pages that differ only in their titles are laid out alike, so that nothing moves between them.
        alike = {at for at, page in enumerate(figure.scene.pages) if replace(page, title=self.spec.title) == self.spec}
        frames = [frame for frame in figure.frames if frame.page in alike and not frame.move]
        self._extremes = Extremes(frames, figure.stage, [METRICS[name] for name in self.spec.metrics])
        self.form = self._best_form()

    def _best_form(self) -> _Form:
        """The fullest that keeps the size of its type; or else the one that comes nearest."""
        spec, choices = self.spec, [self.spec.panels]
        if spec.panels.rows or spec.panels.columns:
            choices.append(Panels.of(*spec.panels.entries))
        tried = []
        for panels in [*choices, *spec.fewer_panels]:
            for is_brief in [True] if self.room.is_compact else [False, True]:
                tried.append(form := self._form(panels, is_brief))
                if form.zoom >= self.room.least_zoom:
                    return form
        return max(tried, key=lambda form: form.zoom)

    def panels_to_leave_out(self) -> list[str]:
        """The fewest, from the last, without which it fits. None if that would not help."""
        entries = self.spec.panels.entries
        for count in range(len(entries) - 1, 0, -1):
            form = self._form(Panels.of(*entries[:count]), is_brief=True)
            if form.zoom >= self.room.least_zoom:
                return [entry.name for entry in entries[count:]]
        return []

    def stops(self) -> str:
        """Their numbers, if the page is only a part of a story."""
        pages = [frame.page for frame in self.figure.frames if frame.stop is not None]
        own = [number for number, page in enumerate(pages, 1) if page == self._index]
        if not own or len(own) == len(pages):
            return ""
        return f" of stop {own[0]}" if len(own) == 1 else f" of stops {listing(own)}"

    def height_at(self, width: float) -> float:
        if not self.room.grows:
            return self._most_height(width)
        if self.room.is_compact:
            return _compact_height(self.form.tree, width)
        least, wished = self.form.tree.height(width)
        return max(least, min(wished, self._most_height(width)))

    def _most_height(self, width: float) -> float:
        usual = self.room.place.usual_height
        if not self.room.grows:
            return width * self.room.height / self.room.width
        return width * usual if usual and self.spec.fewer_panels else math.inf

    def _form(self, panels: Panels, is_brief: bool) -> _Form:
        tree = tree_of(self.figure, replace(self.spec, panels=panels), self._extremes, self.room, is_brief)
        zooms = [1, *(self.room.least_zoom * each for each in _SHRINKING)]
        if len(panels.entries) <= _FEW_PANELS and not self.room.grows and self.room.place.may_enlarge:
            zooms = [*_LARGE_ZOOMS, *zooms]
        return _Form(panels, tree, next((zoom for zoom in zooms if self._holds(tree, zoom)), zooms[-1]))

    def _holds(self, tree: Node, zoom: float) -> bool:
        """Larger type than usual must not squeeze the pictures."""
        width = self.room.width / zoom
        box = Box(0, 0, width, self._most_height(width))
        return tree.fits(box) and (zoom <= 1 or _compact_height(tree, width) <= box.height)


def _compact_height(tree: Node, width: float) -> float:
    least, wished = tree.height(width)
    return least + _COMPACT * (wished - least)


def _notices(canvas: Canvas, pages: Sequence[_Fitting]) -> Iterator[str]:
    yield from dict.fromkeys(remark.text for page in canvas.pages for remark in page.all(Remark))
    if any(page.form.panels.order and not page.spec.panels.order for page in pages):
        yield "the rows or columns that the scene names do not fit this shape, so the panels are re-flowed."
    for page in sorted(pages, key=lambda page: page.form.zoom):
        if page.form.zoom < page.room.least_zoom:
            yield _too_small(page)
    if shortened := [each.text for page in canvas.pages for each in page.all(Shortened)]:
        longest = quoted(" ".join(max(shortened, key=len).split()))
        yield f"text such as {longest} is shortened to fit. Write a shorter one, or give its panel more room."


def _too_small(page: _Fitting) -> str:
    room, zoom = page.room, page.form.zoom
    reached, wanted = room.seen_text * zoom, room.seen_text * room.least_zoom
    remedy = "Use shorter texts, or fewer metrics or models."
    if not page.spec.fewer_panels and (names := page.panels_to_leave_out()):
        remedy = f"Leave out {listing(names)}."
    if room.text_scale > 1:
        remedy += f" Or lower text_scale to {math.floor(10 * room.text_scale * zoom / room.least_zoom) / 10:g}."
    cause = f"the page{page.stops()} is shrunk to fit"
    return f"{cause}, so its smallest text is {reached:.1f} {room.place.unit}, not {wanted:.3g}. {remedy}"
