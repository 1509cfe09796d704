"""Marks as stamps: one colour through a mask of coverage. A stamp depends on its mark alone."""

import math
from collections.abc import Callable, Hashable
from itertools import cycle
from typing import NamedTuple

import numpy as np
import PIL.Image

from prviz.core.scores import Array
from prviz.marks import BEFORE_ANCHOR, Area, Dots, Image, Line, Mark, Rect, Text
from prviz.marks.geometry import Box
from prviz.render import masks
from prviz.render.fonts import Fonts
from prviz.render.masks import PHASES, Mask
from prviz.render.shapes import DENSE, circles, path_of
from prviz.style.colours import channels
from prviz.style.theme import Theme

Colour = tuple[int, int, int, int]
_MOST_KEPT_BYTES = 16_000_000
_BYTES_PER_ENTRY = 2000


class Stamp(NamedTuple):
    """Solid if it has no mask; the mask's own picture if it has no colour."""

    box: tuple[int, int, int, int]
    colour: Colour | None
    mask: Mask | None = None

    @property
    def size(self) -> tuple[int, int]:
        left, top, right, bottom = self.box
        return right - left, bottom - top


def opaque(colour: str) -> Colour:
    return (*channels(colour), 255)


class Stamper:
    def __init__(self, theme: Theme, fonts: Fonts, scale: float, size: tuple[int, int]) -> None:
        self._theme, self._fonts, self._scale, self._page = theme, fonts, scale, Box(0, 0, *size)
        self._kept: dict[Hashable, Mask | None] = {}
        self._kept_bytes = 0

    def stamps(self, mark: Mark) -> list[Stamp]:
        stamps = self._opaque_stamps(mark)
        if mark.opacity == 1:
            return stamps
        return [stamp._replace(mask=masks.faded(stamp.mask, stamp.size, mark.opacity)) for stamp in stamps]

    def _opaque_stamps(self, mark: Mark) -> list[Stamp]:
        match mark:
            case Text():
                return self._text(mark)
            case Rect():
                return self._rect(mark)
            case Line():
                return self._line(mark)
            case Dots():
                return self._dots(mark)
            case Area():
                path = path_of(self._pixels(mark.points.xs, mark.points.ys))
                return _placed(masks.coverage(path, self._page), self._colour(mark.colour))
            case Image():
                return self._image(mark)

    def _colour(self, role: str) -> Colour:
        return opaque(self._theme.colour(role))

    def _pixels(self, xs: Array, ys: Array) -> Array:
        return np.array((xs * self._scale, ys * self._scale)).T

    def _whole(self, length: float) -> int:
        return max(1, _nearest(length * self._scale))

    def _snapped(self, box: Box, shift: float = 0) -> tuple[int, int, int, int]:
        left, top, right, bottom = (_nearest(side * self._scale - shift) for side in box)
        return left, top, max(right, left + (box.width > 0)), max(bottom, top + (box.height > 0))

    def _keep(self, draw: Callable[..., Mask | None], *arguments: Hashable) -> Mask | None:
        """For masks that come back in other places or colours."""
        key = (draw, arguments)
        if key not in self._kept:
            if self._kept_bytes > _MOST_KEPT_BYTES:
                self._kept, self._kept_bytes = {}, 0
            mask = self._kept[key] = draw(*arguments)
            self._kept_bytes += _BYTES_PER_ENTRY + (math.prod(mask.image.size) if mask else 0)
        return self._kept[key]

    def _text(self, mark: Text) -> list[Stamp]:
        size, colour = mark.size * self._scale, opaque(self._theme.text_colour(mark.colour, mark.ground))
        back = self._fonts.width(mark.text, mark.bold) * size * BEFORE_ANCHOR[mark.align]
        # Starting on a whole pixel keeps the baseline crisp, and a text's look the same as it moves.
        x = _nearest(mark.x * self._scale - (0 if mark.upright else back))
        y = _nearest(mark.y * self._scale + (back if mark.upright else 0))
        stamps, pen = [], 0.0
        for run in self._fonts.runs(mark.text, mark.bold):
            along, phase = divmod(_nearest(pen * PHASES), PHASES)
            mask = self._keep(masks.lettering, run, size, phase, mark.upright)
            stamps += _placed(mask, colour, x, y - along) if mark.upright else _placed(mask, colour, x + along, y)
            pen += run.advance * size
        return stamps

    def _rect(self, mark: Rect) -> list[Stamp]:
        edge = self._whole(mark.width) if mark.edge and mark.width else 0
        left, top, right, bottom = self._snapped(mark.box, edge / 2)
        width, height, radius = right - left, bottom - top, mark.radius * self._scale
        stamps = []
        if mark.fill and width and height:
            x, y, colour = left + edge // 2, top + edge // 2, self._colour(mark.fill)
            if radius:
                stamps += _placed(self._keep(masks.rounded, (width, height), radius, 0, edge % 2 / 2), colour, x, y)
            else:
                stamps.append(Stamp((x, y, x + width, y + height), colour))
        if mark.edge and edge:
            colour = self._colour(mark.edge)
            if radius:
                ring = self._keep(masks.rounded, (width, height), radius, edge, edge / 2)
                stamps += _placed(ring, colour, left, top)
            else:
                stamps += [Stamp((left, y, right + edge, y + edge), colour) for y in (top, bottom)]
                stamps += [Stamp((x, top, x + edge, bottom + edge), colour) for x in (left, right)]
        return stamps

    def _line(self, mark: Line) -> list[Stamp]:
        if mark.width <= 0:
            return []
        if mark.crisp and len(mark.points) == 2:
            (x, far_x), (y, far_y) = mark.points.xs.tolist(), mark.points.ys.tolist()
            if (x == far_x or y == far_y) and math.isfinite(x + y + far_x + far_y):
                return self._rule(mark, x == far_x, *((x, y, far_y) if x == far_x else (y, x, far_x)))
        vertices, width = self._pixels(mark.points.xs, mark.points.ys), mark.width * self._scale
        dashes = [length * self._scale for length in mark.dashes]
        if mark.crisp:
            width, dashes = self._whole(mark.width), [self._whole(length) for length in mark.dashes]
            vertices = _on_whole_pixels(vertices, width)
        # Where tiny strokes overlap, Agg adds up their coverage, and a thin curve turns jagged.
        fineness = 2 if len(vertices) > DENSE and self._scale < 2 else 1
        mask = masks.coverage(path_of(vertices), self._page, stroke=width, dashes=dashes, fineness=fineness)
        colour = self._colour(mark.colour)
        return [stamp for band in masks.bands(mask) for stamp in _placed(band, colour)] if mask else []

    def _rule(self, mark: Line, upright: bool, across: float, start: float, end: float) -> list[Stamp]:
        """A level or upright line on whole pixels needs no Agg. Most lines that move are such."""
        width, start, end = self._whole(mark.width), _nearest(start * self._scale), _nearest(end * self._scale)
        side, (near, far), mask = _nearest(across * self._scale - width / 2), sorted((start, end)), None
        left, top, right, bottom = (side, near, side + width, far) if upright else (near, side, far, side + width)
        if mark.dashes and far > near:
            period = b"".join(bytes([ink]) * self._whole(each) for ink, each in zip(cycle((255, 0)), mark.dashes))
            inks = (period * ((far - near) // len(period) + 1))[: far - near][:: 1 if start < end else -1]
            strip = PIL.Image.frombytes("L", (1, len(inks)) if upright else (len(inks), 1), inks)
            mask = Mask(strip.resize((right - left, bottom - top), PIL.Image.Resampling.NEAREST), 0, 0)
        return [Stamp((left, top, right, bottom), self._colour(mark.colour), mask)] if far > near else []

    def _marker(self, mark: Dots) -> list[Stamp]:
        """A lone dot, to a quarter of a pixel."""
        (x, across), (y, down) = (divmod(_nearest(at[0] * self._scale * PHASES), PHASES) for at in mark.shown)
        strokes = [(mark.fill, 0.0), (mark.edge if mark.width else None, mark.width * self._scale)]
        return [
            stamp
            for colour, width in strokes
            if colour
            for stamp in _placed(
                self._keep(masks.disc, across, down, mark.radius * self._scale, width), self._colour(colour), x, y
            )
        ]

    def _dots(self, mark: Dots) -> list[Stamp]:
        if len(mark.points) == 1 and all(len(at) and math.isfinite(at[0]) for at in mark.shown):
            return self._marker(mark)
        if mark.fill and not mark.edge:
            mask = masks.scattered(self._pixels(*mark.shown), mark.radius * self._scale, self._page)
            return _placed(mask, self._colour(mark.fill))
        path = circles(self._pixels(*mark.shown), mark.radius * self._scale)
        stamps = _placed(masks.coverage(path, self._page), self._colour(mark.fill)) if mark.fill else []
        if mark.edge and mark.width:
            stamps += _placed(
                masks.coverage(path, self._page, stroke=mark.width * self._scale), self._colour(mark.edge)
            )
        return stamps

    def _image(self, mark: Image) -> list[Stamp]:
        left, top, right, bottom = self._snapped(mark.box)
        if left == right or top == bottom:
            return []
        picture = PIL.Image.fromarray(mark.bitmap.pixels)
        picture = picture.resize((right - left, bottom - top), PIL.Image.Resampling.LANCZOS)
        return _placed(Mask(picture, left, top), None)


def _nearest(value: float) -> int:
    """Halves go up. `round` sends them to the even side, which makes equal lengths unequal."""
    return math.floor(value + 0.5)


def _placed(mask: Mask | None, colour: Colour | None, x: int = 0, y: int = 0) -> list[Stamp]:
    if mask is None:
        return []
    left, top, (width, height) = x + mask.left, y + mask.top, mask.image.size
    return [Stamp((left, top, left + width, top + height), colour, mask)]


def _on_whole_pixels(vertices: Array, width: float) -> Array:
    """Centre each level or upright stroke so that its sides, and its free ends, fall between pixels."""
    steady = np.abs(vertices[1:] - vertices[:-1]) < 1e-6
    held = np.zeros(vertices.shape, dtype=bool)
    held[1:] = steady
    held[:-1] |= steady
    centred = np.floor(vertices + (0.5 - width / 2)) + width / 2
    return np.where(held, centred, np.where(held[:, ::-1], np.floor(vertices + 0.5), vertices))
