"""Frames as pixels, repainted only where their stamps differ from those of the frame before.

A pixel is the background under the stamps that cover it, in order. So a repaint cannot differ from a full draw.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
import PIL.Image

from prviz.core.frames import Frame
from prviz.core.scores import Array
from prviz.marks import Dots, Mark
from prviz.marks.page import Canvas
from prviz.render.fonts import Fonts
from prviz.render.stamps import Stamp, Stamper
from prviz.style.colours import channels
from prviz.style.theme import Theme

_DOTS_PER_BLOCK = 64
_PIXELS_PER_WINDOW = 6000  # repainting this many costs about as much as starting another window
_MOST_WINDOWS = 48
_MOST_PIXELS_AT_ONCE = 250_000


class Window(NamedTuple):
    """A rectangle of pixels. Its sides are even, as WebP and video need, but for those of an odd picture."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def strips(self) -> list["Window"]:
        """Small enough that working on one takes little memory, however large the picture."""
        left, top, right, bottom = self
        rows = _even(_MOST_PIXELS_AT_ONCE // (right - left))
        return [Window(left, start, right, min(start + rows, bottom)) for start in range(top, bottom, rows)]


class Raster:
    def __init__(self, canvas: Canvas, theme: Theme, fonts: Fonts, size: tuple[int, int]) -> None:
        self.pixels: Array = np.empty((size[1], size[0], 4), dtype=np.uint8)
        """Opaque RGBA of the frame painted last."""
        self.packed = self.pixels.view("<u4")[..., 0]
        """The same, with each pixel in 32 bits."""
        self._canvas, self.whole, self._ground = canvas, Window(0, 0, *size), channels(theme.background)
        self._stamper = Stamper(theme, fonts, size[0] / canvas.width, size)
        self._stamps_of: dict[Mark, list[Stamp]] = {}
        self._stamps: list[Stamp] | None = None

    def paint(self, frame: Frame) -> list[Window]:
        """Returns windows that hold every pixel which changed. They may overlap."""
        marks, known = list(_in_blocks(self._canvas.marks(frame))), self._stamps_of
        groups = [known.get(mark) or self._stamper.stamps(mark) for mark in marks]
        stamps = list(chain.from_iterable(groups))
        windows = [strip for window in self._changed(stamps) for strip in window.strips()]
        self._stamps = None  # until the pixels are whole again
        left, top, right, bottom = np.fromiter(chain.from_iterable(stamp.box for stamp in stamps), int).reshape(-1, 4).T
        for window in windows:
            inside = (left < window.right) & (right > window.left) & (top < window.bottom) & (bottom > window.top)
            self._repaint(window, [stamps[index] for index in np.flatnonzero(inside).tolist()])
        self._stamps_of, self._stamps = dict(zip(marks, groups, strict=True)), stamps
        return windows

    def _changed(self, after: list[Stamp]) -> list[Window]:
        """Around the stamps that came or went, unless the others changed their order."""
        if (before := self._stamps) is None:
            return [self.whole]
        changed = set(before) ^ set(after)
        kept_before, kept_after = ([stamp for stamp in stamps if stamp not in changed] for stamps in (before, after))
        return _windows(changed, self.whole) if kept_before == kept_after else [self.whole]

    def _repaint(self, window: Window, stamps: Iterable[Stamp]) -> None:
        x, y = window.left, window.top
        tile = PIL.Image.new("RGBX", window.size, self._ground)
        for (left, top, right, bottom), colour, mask in stamps:
            box = left - x, top - y, right - x, bottom - y
            if mask:
                tile.paste(colour or mask.image, box, mask.image)
            elif colour:
                tile.paste(colour, box)
        self.pixels[window.slices] = np.asarray(tile)


def _in_blocks(marks: Iterable[Mark]) -> Iterator[Mark]:
    """Cut dots at fixed places, so that moving an end leaves most of the blocks equal."""
    for mark in marks:
        if not (isinstance(mark, Dots) and _gains_from_blocks(mark)):
            yield mark
            continue
        start, stop, _ = slice(mark.start, mark.stop).indices(len(mark.points))
        for first in range(start - start % _DOTS_PER_BLOCK, stop, _DOTS_PER_BLOCK):
            yield mark._replace(start=max(first, start), stop=min(first + _DOTS_PER_BLOCK, stop))


def _gains_from_blocks(dots: Dots) -> bool:
    xs, has_a_moving_end = dots.points.xs, (dots.start, dots.stop) != (0, None)
    # Out of order, any block would be as wide as the whole. In a fade, blocks that overlap would be darker there.
    return has_a_moving_end and dots.opacity == 1 and not (xs[1:] < xs[:-1]).any()


def _even(number: int) -> int:
    return number - number % 2


def _windows(changed: Iterable[Stamp], whole: Window) -> list[Window]:
    """Few rectangles that cover the stamps, and little else."""
    boxes: list[tuple[int, int, int, int]] = []
    for left, top, right, bottom in sorted({stamp.box for stamp in changed}):
        left, top, right, bottom = max(left, 0), max(top, 0), min(right, whole.right), min(bottom, whole.bottom)
        if left >= right or top >= bottom:
            continue
        if len(boxes) > _MOST_WINDOWS:
            return [whole]
        allowed = (right - left) * (bottom - top) + _PIXELS_PER_WINDOW
        for index in reversed(range(len(boxes))):
            x, y, far, low = boxes[index]  # x <= left, as they are sorted
            joint = x, min(y, top), max(far, right), max(low, bottom)
            if (joint[2] - x) * (joint[3] - joint[1]) <= allowed + (far - x) * (low - y):
                boxes[index] = joint
                break
        else:
            boxes.append((left, top, right, bottom))
    return [
        Window(_even(left), _even(top), min(_even(right + 1), whole.right), min(_even(bottom + 1), whole.bottom))
        for left, top, right, bottom in boxes
    ]
