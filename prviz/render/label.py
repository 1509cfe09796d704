"""A matplotlib text that is set in our fonts, and lands where the raster puts it."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontPath, FontProperties, weight_dict
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox

from prviz.errors import PrvizError
from prviz.marks import BEFORE_ANCHOR
from prviz.render.fonts import BOXES, BUNDLED_FAMILY, Fonts, Run, one_line, spaced

_ASCENT, _DESCENT = 0.8, 0.22


class _Files(FontProperties):
    def get_file(self) -> str:
        return self.get_family()[0]

    def copy(self) -> "_Files":
        return _Files(family=self.get_family(), size=self.get_size())


@lru_cache(maxsize=64)
def font_of_files(files: tuple[FontPath, ...], size: float) -> FontProperties:
    """A font that falls back from one file to the next, for which matplotlib has no public way.

    It takes `fname` for every family in turn, so these families are files. If that ever stops, this refuses to draw.
    """
    probes = _Files(family=[BOXES]), FontProperties(fname=BOXES)
    if len({text_to_path.get_text_width_height_descent("m", probe, ismath=False) for probe in probes}) > 1:
        raise PrvizError(f"matplotlib {matplotlib.__version__} would set the text in another font. Upgrade prviz.")
    return _Files(family=list(files), size=size)


class TextArtist(Text):
    """One line, anchored on its baseline."""

    def __init__(self, fonts: Fonts, x: float, y: float, text: str, **style: Any) -> None:
        super().__init__(
            x, y, one_line(text), fontfamily=[*fonts.families, BUNDLED_FAMILY, "sans-serif"],
            verticalalignment="baseline", rotation_mode="anchor", parse_math=False, usetex=False, **style,
        )  # fmt: skip
        self._fonts = fonts
        self.stand_ins: Mapping[FontPath, FontPath] = {}
        """Files to embed in the place of others."""

    @property
    def bold(self) -> bool:
        weight = self.get_fontweight()
        return int(weight_dict.get(str(weight), weight)) >= weight_dict["semibold"]

    def draw(self, renderer: RendererBase) -> None:
        if not (self.get_visible() and self.get_text()):
            return
        assert self.figure is not None
        runs = self._fonts.runs(self.get_text(), self.bold)
        placement, colour = self._placement(self.figure.dpi), to_rgba(self.get_color(), self.get_alpha())
        pen = renderer.new_gc()
        pen.set_foreground(colour, isRGBA=True)
        pen.set_linewidth(0)
        pen.set_snap(False)
        renderer.open_group("text", self.get_gid())
        if isinstance(renderer, RendererAgg):
            start = placement.transform((0, 0))
            placement.translate(*(np.floor(start + 0.5) - start))
            for run, along in spaced(runs):
                renderer.draw_path(pen, run.outline, Affine2D().translate(along, 0) + placement, colour)
        else:
            # An SVG that keeps its text leaves fonts and alignment to whatever opens it.
            kept = self.figure.canvas.get_default_filetype() == "svg" and matplotlib.rcParams["svg.fonttype"] == "none"
            font = self.get_fontproperties() if kept else self._files()
            for text, along in [(self.get_text(), 0.0)] if kept else _stretches(runs):
                x, y = placement.transform((along, 0))
                y = renderer.get_canvas_width_height()[1] - y if renderer.flipy() else y
                renderer.draw_text(pen, x, y, text, font, self.get_rotation(), mtext=self if kept else None)
        renderer.close_group("text")
        pen.restore()
        self.stale = False

    def get_window_extent(self, renderer: RendererBase | None = None, dpi: float | None = None) -> Bbox:
        assert self.figure is not None
        width = self._fonts.width(self.get_text(), self.bold)
        corners = self._placement(dpi or self.figure.dpi).transform([(0, -_DESCENT), (width, _ASCENT)])
        return Bbox([corners.min(axis=0), corners.max(axis=0)])

    def _files(self) -> FontProperties:
        files = self._fonts.face(self.get_text(), self.bold).files
        return font_of_files(tuple(self.stand_ins.get(file, file) for file in files), float(self.get_fontsize()))

    def _placement(self, dpi: float) -> Affine2D:
        """From ems to pixels."""
        back = self._fonts.width(self.get_text(), self.bold) * BEFORE_ANCHOR[self.get_horizontalalignment()]
        ems = Affine2D().translate(-back, 0).scale(float(self.get_fontsize()) * dpi / 72)
        return ems.rotate(math.radians(self.get_rotation())).translate(
            *self.get_transform().transform(self.get_position())
        )


def _stretches(runs: list[Run]) -> Iterator[tuple[str, float]]:
    """The text in as few pieces as can be, for it to be selected. Only a digit that was given more room is apart."""
    for _, group in groupby(spaced(runs), key=lambda each: each[1] if each[0].indent else None):
        together, starts = zip(*group, strict=True)
        yield "".join(run.text for run in together), starts[0] + together[0].indent
