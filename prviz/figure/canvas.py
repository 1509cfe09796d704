"""The matplotlib figure, and the fast way to get each frame's pixels from it."""

import io
import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from prviz.core.frames import Emphasis, Frame
from prviz.core.scores import Array
from prviz.drawing.fitting import SMALLEST
from prviz.drawing.geometry import Box
from prviz.drawing.sheet import PIXELS_PER_INCH, Sheet
from prviz.errors import Notify, listing, quoted
from prviz.figure.layout import Layout, lay_out
from prviz.figure.margins import MARGIN, CaptionBand, Header
from prviz.panels.base import PanelContext
from prviz.scene.model import Scene

_DESIGN_AREA = 1280 * 720
_SETTINGS_LOCK = threading.RLock()


@contextmanager
def default_style() -> Iterator[None]:
    """Draw with matplotlib's own defaults, whatever the host or a matplotlibrc has set, and put those back after."""
    defaults: Any = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"}
    with _SETTINGS_LOCK, matplotlib.rc_context(defaults), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")  # we say it better
        yield


class _NotebookFigure(Figure):
    def _repr_png_(self) -> bytes:
        """Without pyplot, a notebook has no other way to show a figure."""
        file = io.BytesIO()
        with default_style():
            self.savefig(file, format="png")
        return file.getvalue()


class Canvas:
    """Use it inside `default_style`."""

    def __init__(self, scene: Scene, stage: PanelContext, size: tuple[int, int], notify: Notify) -> None:
        # Every shape gets the same area of design pixels: a larger size scales, another shape re-flows.
        scale = math.sqrt(size[0] * size[1] / _DESIGN_AREA) * scene.output.text_scale
        dpi = PIXELS_PER_INCH * scale
        inches = (size[0] + 1e-6) / dpi, (size[1] + 1e-6) / dpi  # matplotlib rounds pixels down
        self.figure = _NotebookFigure(figsize=inches, dpi=dpi, facecolor=scene.theme.background)
        self._agg = FigureCanvasAgg(self.figure)
        self.sheet = sheet = Sheet(self.figure, scene.theme)

        page = Box(0, 0, size[0] / scale, size[1] / scale)
        self.header, self.caption = Header(sheet, page, scene, stage), CaptionBand(sheet, page, stage)
        body = Box(MARGIN, self.header.bottom, page.right - MARGIN + 8, self.caption.top - 14)
        entries = scene.panels.entries
        layout = lay_out(scene.panels, [entry.kind.rooms(stage) for entry in entries], body)
        zoomed = sheet.zoomed(layout.zoom)
        self.panels = [
            entry.kind(zoomed, box, stage, entry.settings) for entry, box in zip(entries, layout.boxes, strict=True)
        ]

        self._emphasis: Emphasis | None = None
        self._backdrop: Any = None
        for notice in _notices(sheet, layout):
            notify(notice)

    def figure_at(self, frame: Frame) -> Figure:
        if frame.emphasis != self._emphasis:
            self._emphasis, self._backdrop = frame.emphasis, None
            for panel in self.panels:
                panel.emphasise(frame.emphasis)
        self.header.update(frame)
        self.caption.update(frame)
        for panel in self.panels:
            panel.update(frame)
        return self.figure

    def pixels(self, frame: Frame) -> Array:
        """The same pixels as a full draw of `figure_at(frame)`, valid until the next call."""
        self.figure_at(frame)
        renderer = self._agg.get_renderer()
        if self._backdrop is None:
            renderer.clear()
            for artist in (self.figure.patch, *self.sheet.fixed):
                artist.draw(renderer)
            self._backdrop = np.array(renderer.buffer_rgba())
        pixels = np.asarray(renderer.buffer_rgba())
        pixels[:] = self._backdrop
        for artist in self.sheet.animated:
            artist.draw(renderer)
        return pixels


def _notices(sheet: Sheet, layout: Layout) -> Iterator[str]:
    yield from sheet.notices
    if lacking := sheet.lacking_characters():
        named = listing((f"{letter!r} (U+{ord(letter):04X})" for letter in lacking), most=8)
        yield f"no chosen font has {named}. Name an installed font that does in the theme's `font` setting."
    if layout.reflowed:
        yield "the rows or columns that the scene names do not fit this shape, so the panels are re-flowed."
    if layout.zoom < 0.98:
        yield f"the panels are shrunk to {layout.zoom:.0%} to fit. Use fewer panels, or a smaller text_scale."
    if sheet.shrunk:
        longest = quoted(" ".join(max(sheet.shrunk, key=len).split()))
        yield f"text such as {longest} is drawn under {SMALLEST} px to fit. Shorten it, or give its panel more room."
