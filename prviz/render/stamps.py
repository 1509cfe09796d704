"""Marks as stamps: one colour through a mask of coverage. A stamp depends on its mark alone."""

import math
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

import numpy as np
import PIL.Image
from matplotlib.path import Path
from PIL import ImageChops

from prviz.core.scores import Array
from prviz.marks import BEFORE_ANCHOR, Area, Dots, Image, Line, Mark, Rect, Text
from prviz.marks.geometry import Box
from prviz.render import masks
from prviz.render.fonts import Fonts, spaced
from prviz.render.masks import PHASES, Mask
from prviz.render.shapes import rectangle
from prviz.style.colours import channels
from prviz.style.theme import Theme

Colour = tuple[int, int, int]
_MOST_KEPT_WORDS = 1024
_DENSE = 128
"""A line with more points than this has strokes that may be far shorter than a pixel."""


class Stamp(NamedTuple):
    """Solid if it has no mask; the mask's own picture if it has no colour."""

    box: tuple[int, int, int, int]
    colour: Colour | None
    mask: Mask | None = None

    def faded(self, opacity: float) -> "Stamp":
        (left, top, right, bottom), level = self.box, round(255 * opacity)
        mode, veil = ("L", level) if self.colour else ("RGBA", (255, 255, 255, level))
        image = PIL.Image.new(mode, (right - left, bottom - top), veil)
        return self._replace(mask=Mask(ImageChops.multiply(image, self.mask.image) if self.mask else image))


class Stamper:
    def __init__(self, theme: Theme, fonts: Fonts, scale: float, size: tuple[int, int]) -> None:
        self._theme, self._fonts, self._scale, self._page = theme, fonts, scale, Box(0, 0, *size)
        self._lettering = lru_cache(_MOST_KEPT_WORDS)(masks.lettering)

    def stamps(self, mark: Mark) -> list[Stamp]:
        stamps = self._opaque_stamps(mark)
        return stamps if mark.opacity == 1 else [stamp.faded(mark.opacity) for stamp in stamps]

    def _opaque_stamps(self, mark: Mark) -> list[Stamp]:
        match mark:
            case Text():
                return self._text(mark)
            case Rect():
                return self._rect(mark)
            case Line():
                return self._line(mark) if mark.width > 0 else []
            case Dots():
                return self._dots(mark)
            case Area():
                return self._shape(Path(self._pixels(mark.points.xs, mark.points.ys)), mark.colour)
            case Image():
                return self._image(mark)

    def _colour(self, role: str) -> Colour:
        return channels(self._theme.colour(role))

    def _pixels(self, xs: Array, ys: Array) -> Array:
        return np.array((xs * self._scale, ys * self._scale)).T

    def _whole(self, length: float) -> int:
        return max(1, _nearest(length * self._scale))

    def _snapped(self, box: Box, shift: float = 0) -> tuple[int, int, int, int]:
        left, top, right, bottom = (_nearest(side * self._scale - shift) for side in box)
        return left, top, max(right, left + (box.width > 0)), max(bottom, top + (box.height > 0))

    def _shape(self, path: Path, colour: str | None, stroke: float = 0) -> list[Stamp]:
        return _placed(masks.coverage(path, self._page, stroke=stroke), self._colour(colour)) if colour else []

    def _text(self, mark: Text) -> list[Stamp]:
        size, colour = mark.size * self._scale, channels(self._theme.text_colour(mark.colour, mark.ground))
        back = self._fonts.width(mark.text, mark.bold) * size * BEFORE_ANCHOR[mark.align]
        # Starting on a whole pixel keeps the baseline crisp, and a text's look the same as it moves.
        x = _nearest(mark.x * self._scale - (0 if mark.upright else back))
        y = _nearest(mark.y * self._scale + (back if mark.upright else 0))
        stamps = []
        for run, ems in spaced(self._fonts.runs(mark.text, mark.bold)):
            along, phase = divmod(_nearest(ems * size * PHASES), PHASES)
            mask = self._lettering(run, size, phase, mark.upright)
            stamps += _placed(mask, colour, x, y - along) if mark.upright else _placed(mask, colour, x + along, y)
        return stamps

    def _rect(self, mark: Rect) -> list[Stamp]:
        edge = self._whole(mark.width) if mark.edge and mark.width else 0
        left, top, right, bottom = self._snapped(mark.box, edge / 2)
        if mark.radius:
            path = rectangle(Box(left, top, right, bottom).moved(edge / 2, edge / 2), mark.radius * self._scale)
            return self._shape(path, mark.fill) + (self._shape(path, mark.edge, edge) if edge else [])
        stamps = [Stamp((left, top, right + edge, bottom + edge), self._colour(mark.fill))] if mark.fill else []
        if mark.edge:
            stamps += [Stamp((left, y, right + edge, y + edge), self._colour(mark.edge)) for y in (top, bottom)]
            stamps += [Stamp((x, top, x + edge, bottom + edge), self._colour(mark.edge)) for x in (left, right)]
        return stamps

    def _dots(self, mark: Dots) -> list[Stamp]:
        centres, stamps = self._pixels(*mark.shown), []
        radius, width = mark.radius * self._scale, mark.width * self._scale
        if mark.fill:
            stamps += _placed(masks.scattered(centres, radius, 0, self._page), self._colour(mark.fill))
        if mark.edge and width:
            stamps += _placed(masks.scattered(centres, radius, width, self._page), self._colour(mark.edge))
        return stamps

    def _line(self, mark: Line) -> list[Stamp]:
        vertices, width = self._pixels(mark.points.xs, mark.points.ys), mark.width * self._scale
        dashes, colour = [length * self._scale for length in mark.dashes], self._colour(mark.colour)
        if mark.crisp:
            width = self._whole(mark.width)
            if len(vertices) == 2 and _is_level_or_upright(vertices):
                return _rule(vertices, width, [self._whole(length) for length in mark.dashes], colour)
            vertices = np.floor(vertices + 0.5 - width / 2) + width / 2  # so that its sides fall between pixels
        # Where tiny strokes overlap, Agg adds up their coverage, and a thin curve turns jagged.
        fineness = 2 if len(vertices) > _DENSE and self._scale < 2 else 1
        mask = masks.coverage(Path(vertices), self._page, stroke=width, dashes=dashes, fineness=fineness)
        return [stamp for band in masks.bands(mask) for stamp in _placed(band, colour)] if mask else []

    def _image(self, mark: Image) -> list[Stamp]:
        left, top, right, bottom = box = self._snapped(mark.box)
        if left == right or top == bottom:
            return []
        picture = PIL.Image.fromarray(mark.bitmap.pixels)
        return [Stamp(box, None, Mask(picture.resize((right - left, bottom - top), PIL.Image.Resampling.LANCZOS)))]


def _nearest(value: float) -> int:
    """Halves go up. `round` sends them to the even side, which makes equal lengths unequal."""
    return math.floor(value + 0.5)


def _placed(mask: Mask | None, colour: Colour | None, x: int = 0, y: int = 0) -> list[Stamp]:
    if mask is None:
        return []
    left, top, (width, height) = x + mask.left, y + mask.top, mask.image.size
    return [Stamp((left, top, left + width, top + height), colour, mask)]


def _is_level_or_upright(ends: Array) -> bool:
    across, down = (ends[1] - ends[0]).tolist()
    return bool(across * down == 0)  # and not NaN, as when the pen is lifted


def _rule(ends: Array, width: int, dashes: list[int], colour: Colour) -> list[Stamp]:
    """A level or upright line on whole pixels needs no Agg. Most lines that move are such."""
    upright = ends[0, 0] == ends[1, 0]
    (across, start), (_, end) = (ends if upright else ends[:, ::-1]).tolist()
    side, near, far = _nearest(across - width / 2), *sorted((_nearest(start), _nearest(end)))
    box = (side, near, side + width, far) if upright else (near, side, far, side + width)
    if not dashes or near == far:
        return [Stamp(box, colour)]
    period = b"".join(ink * length for ink, length in zip(cycle((b"\xff", b"\0")), dashes))
    inks = (period * (far - near))[: far - near][:: 1 if start < end else -1]
    strip = PIL.Image.frombytes("L", (far - near, width), inks * width)
    return [Stamp(box, colour, Mask(strip.transpose(PIL.Image.Transpose.TRANSPOSE) if upright else strip))]
