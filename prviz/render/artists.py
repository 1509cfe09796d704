"""Marks as matplotlib artists, for PDF files and for users' own figures."""

import io
from typing import Any, Protocol, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure, SubFigure
from matplotlib.image import BboxImage
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform, Transform, TransformedBbox

from prviz.core.frames import Frame
from prviz.core.places import PRINT_DPI
from prviz.marks import Area, Dots, Image, Line, Mark, Rect, Text
from prviz.marks.geometry import Box
from prviz.marks.page import Canvas
from prviz.render.fonts import Fonts
from prviz.render.label import TextArtist
from prviz.render.plots import add_axes
from prviz.render.settings import default_style
from prviz.render.shapes import polyline, rectangle
from prviz.style.theme import Theme

_PIXELS_PER_INCH = 96
_MOST_VECTOR_DOTS = 2000


class Drawable(Protocol):
    """The part of a clip that says how its frames look."""

    @property
    def canvas(self) -> Canvas: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def inches(self) -> tuple[float, float] | None: ...
    @property
    def theme(self) -> Theme: ...
    @property
    def fonts(self) -> Fonts: ...


class Picture(Artist):
    """A frame, over the unit square of `place`. Its text, lines and dots grow and shrink with that square."""

    def __init__(self, clip: Drawable, frame: Frame, figure: Figure | SubFigure, place: Transform) -> None:
        super().__init__()
        canvas = clip.canvas
        self._theme, self._fonts, self._extent = clip.theme, clip.fonts, Box(0, 0, canvas.width, canvas.height)
        self._points_per_unit = 1.0
        self.set(figure=figure, clip_on=False, zorder=-1)
        self.set_transform(Affine2D().scale(1 / canvas.width, -1 / canvas.height).translate(0, 1) + place)
        self._children = []
        with default_style():
            for mark in (Rect("background", self._extent, "background"), *canvas.marks(frame)):
                self._children.append(artist := self._artist(mark))
                artist.set(figure=figure, clip_on=False, label=mark.name)
                if mark.opacity < 1:
                    artist.set_alpha(mark.opacity)
        self._resize()

    def get_children(self) -> list[Artist]:
        return list(self._children)

    def place_of(self, box: Box) -> TransformedBbox:
        """In pixels. It follows the picture."""
        return TransformedBbox(Bbox.from_extents(*box), self.get_transform())

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        return self.place_of(self._extent).frozen()

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            self._resize()
            for child in self._children:
                child.draw(renderer)

    def _resize(self) -> None:
        """By a ratio, so that a size which the user changed stays changed."""
        assert self.figure is not None
        pixels = np.divide(self.get_window_extent().size, (self._extent.width, self._extent.height))
        ratio = float(pixels.min()) * 72 / self.figure.dpi / self._points_per_unit
        if ratio <= 0 or abs(ratio - 1) < 1e-6:
            return
        self._points_per_unit *= ratio
        with default_style():
            for child in self._children:
                if isinstance(child, TextArtist):
                    child.set_fontsize(float(child.get_fontsize()) * ratio)
                if isinstance(child, Patch):
                    child.set_linewidth(child.get_linewidth() * ratio)
                if isinstance(child, PathCollection):
                    child.set(sizes=child.get_sizes() * ratio**2, linewidth=np.multiply(child.get_linewidth(), ratio))

    def _artist(self, mark: Mark) -> Artist:
        """Sized as if a design pixel were a point."""
        match mark:
            case Text():
                return TextArtist(
                    self._fonts, mark.x, mark.y, mark.text, transform=self.get_transform(), fontsize=mark.size,
                    color=self._theme.text_colour(mark.colour, mark.ground), horizontalalignment=mark.align,
                    fontweight="semibold" if mark.bold else "normal", rotation=90 if mark.upright else 0,
                )  # fmt: skip
            case Rect():
                shown = mark.fill if mark.box.width and mark.box.height else None
                return self._patch(rectangle(mark.box, mark.radius), shown, mark.edge, mark.width, snap=True)
            case Line():
                dashed = mark.dashes and mark.width
                dashes = (0, [length / mark.width for length in mark.dashes]) if dashed else "solid"
                style = {"linestyle": dashes, "joinstyle": "round"}
                return self._patch(polyline(mark.points), None, mark.colour, mark.width, snap=mark.crisp, **style)
            case Dots():
                return self._dots(mark)
            case Area():
                return self._patch(polyline(mark.points), mark.colour, None, 0, snap=False)
            case Image():
                image = BboxImage(self.place_of(mark.box), origin="upper", resample=True)
                image.set_data(mark.bitmap.pixels)
                return image

    def _paint(self, fill: str | None, edge: str | None, width: float) -> dict[str, Any]:
        face, line = (self._theme.colour(role) if role else "none" for role in (fill, edge))
        return {"facecolor": face, "edgecolor": line, "linewidth": width if edge else 0}

    def _patch(self, path: Path, fill: str | None, edge: str | None, width: float, **style: Any) -> Artist:
        return PathPatch(path, transform=self.get_transform(), **self._paint(fill, edge, width), **style)

    def _dots(self, mark: Dots) -> Artist:
        return PathCollection(
            [Path.unit_circle()], [mark.radius**2], offsets=np.column_stack(mark.shown), snap=False,
            transform=IdentityTransform(), offset_transform=self.get_transform(),
            antialiaseds=[True, True],  # given one of everything, matplotlib moves each dot to a pixel's centre
            visible=len(mark.shown[0]) > 0,  # given no offsets, matplotlib 3.11.0 draws one dot at the origin
            rasterized=len(mark.points) > _MOST_VECTOR_DOTS, **self._paint(mark.fill, mark.edge, mark.width),
        )  # fmt: skip


class _NotebookFigure(Figure):
    def _repr_png_(self) -> bytes:
        """Without pyplot, a notebook has no other way to show a figure."""
        file = io.BytesIO()
        with default_style():
            self.savefig(file, format="png")
        return file.getvalue()


def plain_figure(clip: Drawable, frame: Frame) -> tuple[Figure, Picture]:
    """A figure of the clip's size that holds the frame's picture, and no Axes."""
    dpi = _PIXELS_PER_INCH * clip.size[0] / clip.canvas.width
    width, height = ((side + 1e-6) / dpi for side in clip.size)  # matplotlib rounds pixels down
    if clip.inches:
        (width, height), dpi = clip.inches, PRINT_DPI
    with default_style():
        figure = _NotebookFigure(figsize=(width, height), dpi=dpi, facecolor=clip.theme.background)
    FigureCanvasAgg(figure)
    picture = Picture(clip, frame, figure, figure.transFigure)
    figure.add_artist(picture)
    return figure, picture


def figure_of(clip: Drawable, frame: Frame, ax: Axes | None = None) -> Figure:
    """The frame with an Axes over each plot: as a new figure, or in the place of `ax` and so in its figure."""
    if ax is None:
        figure, picture = plain_figure(clip, frame)
    else:
        figure = cast(Figure, ax.get_figure(root=True))
        ax.set_axis_off()
        ax.set(aspect="auto", box_aspect=clip.canvas.height / clip.canvas.width)
        ax.apply_aspect()
        picture = Picture(clip, frame, ax.figure, ax.transAxes)
        ax.add_artist(picture)
    for plot in clip.canvas.plots(frame):
        add_axes(ax.figure if ax else figure, plot, picture.place_of(plot.box), ax)
    return figure
