"""Putting the header, the panels and the footer on one page."""

import math
from collections.abc import Iterator

from prviz.core.frames import Frame
from prviz.errors import Notify, quoted
from prviz.layout.arrangement import Arrangement, arrange
from prviz.layout.footer import Footer
from prviz.layout.header import Header
from prviz.marks import Bitmap, Mark
from prviz.marks.geometry import Box
from prviz.marks.page import Measure, Page
from prviz.marks.typesetting import Typesetter
from prviz.panels import panel_class
from prviz.panels.base import Headed
from prviz.panels.context import PanelContext
from prviz.scene.model import Scene
from prviz.style.scale import SMALLEST_READABLE, Gap, Size

_DESIGN_AREA = 1280 * 720
_MOST_ZOOM = 1.25
_MARGIN, _NARROW_MARGIN = Gap.L + Gap.XS, Gap.S + Gap.XS
_PASSES = 6


class _Composition:
    def __init__(self, scene: Scene, context: PanelContext, measure: Measure, logo: Bitmap | None) -> None:
        self._scene, self._context, self._logo, self.type = scene, context, logo, Typesetter(measure)
        self.panels = [
            panel_class(entry.name, context)(entry.name, context, entry.settings, self.type)
            for entry in scene.panels.entries
        ]
        gutter = max(panel.least_gutter() for panel in self.panels)
        for panel in self.panels:
            panel.gutter = gutter
        self._headed = [Headed(panel) for panel in self.panels]
        self.hints = [each.size_hints() for each in self._headed]

    def frame(self, page: Box, margin: float) -> Box:
        """Set the header and the footer, and return the room between them."""
        self.type.start_again()
        room = page.inset(margin, min(margin, Gap.M), margin * 0.8)
        self._header = Header(room, self._scene, self._context, self.panels, self.type, self._logo)
        self._footer = Footer(page, margin, self._context.frames, self._scene.source, self.type)
        return Box(margin, self._header.bottom, room.right, max(self._footer.top, self._header.bottom + Gap.L))

    def page(self, page: Box, boxes: list[Box]) -> Page:
        placed = [(panel, box, panel.height(box.width)) for panel, box in zip(self._headed, boxes, strict=True)]
        for panel, box, height in placed:
            # Plots that stand side by side start level.
            abreast = (other for _, at, other in placed if (at.top, at.bottom) == (box.top, box.bottom))
            panel.lay_out(box, height and max(abreast))
        parts = [self._header.marks, *(panel.marks for panel in self._headed), self._footer.marks]

        def marks(frame: Frame) -> list[Mark]:
            return [mark for part in parts for mark in part(frame)]

        return Page(page.width, page.height, [plot for panel in self.panels for plot in panel.plots], marks)


def page_for(scene: Scene, context: PanelContext, measure: Measure, logo: Bitmap | None, notify: Notify) -> Page:
    """Every shape gets the same area of design pixels: a larger size scales, another shape re-flows.

    The whole page is then zoomed: in when there is room to spare, and out when the panels would not fit.
    """
    composition, (width, height) = _Composition(scene, context, measure, logo), scene.output.size
    scale = math.sqrt(width * height / _DESIGN_AREA) * scene.output.text_scale

    def zoomed(zoom: float) -> tuple[Box, Box]:
        page = Box(0, 0, width / scale / zoom, height / scale / zoom)
        return page, composition.frame(page, _MARGIN)

    page, body = zoomed(zoom := 1.0)
    arrangement, reflowed = arrange(
        scene.panels, composition.hints, [panel.on_score_axis for panel in composition.panels], body
    )
    if (spare := min(arrangement.fit(body, wished=True), arrangement.fit(body))) > 1.05:
        page, body = zoomed(zoom := min(_MOST_ZOOM, spare**0.75))
    for _ in range(_PASSES):
        if (fit := arrangement.fit(body)) >= 1:
            break
        page, body = zoomed(zoom := zoom * max(0.7, min(0.995, fit**0.8)))
    laid_out = composition.page(page, arrangement.boxes(body))
    laid_out.marks(context.frames[-1])  # live text may be shortened too
    for notice in _notices(composition, zoom * max(1, scene.output.text_scale), reflowed):
        notify(notice)
    return laid_out


def stacked_page(scene: Scene, context: PanelContext, measure: Measure, logo: Bitmap | None, width: float) -> Page:
    """The panels one under another, as tall as they need. Wider than `width` only if a panel has to be."""
    composition = _Composition(scene, context, measure, logo)
    room = width - 1.8 * _NARROW_MARGIN
    hints = tuple(
        next((hint for hint in each if hint.least_width <= room), min(each, key=lambda hint: hint.least_width))
        for each in composition.hints
    )
    width = max(room, *(hint.least_width for hint in hints)) + 1.8 * _NARROW_MARGIN
    height = sum(max(hint.least_height, hint.height * min(1, room / hint.width)) + Gap.M for hint in hints)
    trial = Box(0, 0, width, 100 * width)
    page = Box(0, 0, width, math.ceil(height + trial.height - composition.frame(trial, _NARROW_MARGIN).height))
    arrangement = Arrangement((tuple(range(len(hints))),), True, hints)
    return composition.page(page, arrangement.boxes(composition.frame(page, _NARROW_MARGIN)))


def _notices(composition: _Composition, zoom: float, reflowed: bool) -> Iterator[str]:
    for panel in composition.panels:
        yield from panel.notices()
    if reflowed:
        yield "the rows or columns that the scene names do not fit this shape, so the panels are re-flowed."
    if zoom * Size.SMALL < SMALLEST_READABLE:
        yield (
            f"the panels are shrunk to {zoom:.0%} to fit, so some text is under {SMALLEST_READABLE} px. "
            "Use fewer panels, shorter texts or a smaller text_scale."
        )
    if composition.type.shortened:
        longest = quoted(" ".join(max(composition.type.shortened, key=len).split()))
        yield f"text such as {longest} is shortened to fit. Write a shorter one, or give its panel more room."
