"""Frames as pixels, repainted only where their stamps differ from those of the frame before.

A pixel is the background under the stamps that cover it, in order. So a repaint cannot differ from a full draw.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import PIL.Image

from prviz.core.frames import Frame
from prviz.core.scores import Array
from prviz.marks import Dots, Mark
from prviz.marks.page import Canvas
from prviz.render.fonts import Fonts
from prviz.render.stamps import Stamp, Stamper, opaque
from prviz.style.theme import Theme

_DOTS_PER_BLOCK = 32
_MOST_DOTS_DRAWN_SINGLY = 400
_PIXELS_PER_WINDOW = 6000  # repainting this many costs about as much as starting another window
_MOST_WINDOWS = 48
_MOST_PIXELS_AT_ONCE = 250_000
_ALPHA = np.frombuffer(b"\0\0\0\xff", dtype=np.uint32)[0]


class Window(NamedTuple):
    """A rectangle of whole pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def strips(self) -> list["Window"]:
        """Small enough that working on one takes little memory, however large the picture."""
        left, top, right, bottom = self
        rows = _MOST_PIXELS_AT_ONCE // (right - left)
        return [Window(left, start, right, min(start + rows, bottom)) for start in range(top, bottom, rows)]


class Raster:
    def __init__(self, canvas: Canvas, theme: Theme, fonts: Fonts, size: tuple[int, int]) -> None:
        self.pixels: Array = np.empty((size[1], size[0], 4), dtype=np.uint8)
        """Opaque RGBA of the frame painted last."""
        self._canvas, self.whole, self._ground = canvas, Window(0, 0, *size), opaque(theme.background)
        self._stamper = Stamper(theme, fonts, size[0] / canvas.width, size)
        self._stamps_of: dict[Mark, list[Stamp]] = {}
        self._stamps: list[Stamp] | None = None

    def paint(self, frame: Frame) -> list[Window]:
        """Returns windows that hold every pixel which changed. They may overlap."""
        marks, known = list(_in_blocks(self._canvas.marks(frame))), self._stamps_of
        groups = [found if (found := known.get(mark)) is not None else self._stamper.stamps(mark) for mark in marks]
        stamps = list(chain.from_iterable(groups))
        changed = None if self._stamps is None else _differing(self._stamps, stamps)
        windows = [self.whole] if changed is None else _windows(changed, self.whole)
        windows = [strip for window in windows for strip in window.strips()]
        self._stamps = None  # until the pixels are whole again
        left, top, right, bottom = np.fromiter(chain.from_iterable(stamp.box for stamp in stamps), int).reshape(-1, 4).T
        for window in windows:
            inside = (left < window.right) & (right > window.left) & (top < window.bottom) & (bottom > window.top)
            self._repaint(window, [stamps[index] for index in np.flatnonzero(inside).tolist()])
        self._stamps_of, self._stamps = dict(zip(marks, groups, strict=True)), stamps
        return windows

    def _repaint(self, window: Window, stamps: Iterable[Stamp]) -> None:
        x, y = window.left, window.top
        tile = PIL.Image.new("RGB", (window.right - x, window.bottom - y), self._ground)
        for (left, top, right, bottom), colour, mask in stamps:
            box = left - x, top - y, right - x, bottom - y
            if mask:
                tile.paste(colour or mask.image, box, mask.image)
            elif colour:
                tile.paste(colour, box)
        target = self.pixels.view(np.uint32)[..., 0][window.slices]
        painted = np.frombuffer(tile.tobytes("raw", "RGBX"), dtype=np.uint32).reshape(target.shape)
        np.bitwise_or(painted, _ALPHA, out=target)


def _in_blocks(marks: Iterable[Mark]) -> Iterator[Mark]:
    """Cut dots at fixed places, so that moving an end leaves most of the blocks equal."""
    for mark in marks:
        if not isinstance(mark, Dots):
            yield mark
            continue
        points = mark.points
        start, stop, _ = slice(mark.start, mark.stop).indices(len(points))
        step = _block_size(mark)
        for first in range(start - start % step, stop, step):
            yield mark._replace(start=max(first, start), stop=min(first + step, stop))


def _block_size(dots: Dots) -> int:
    xs, whole = dots.points.xs, max(1, len(dots.points))
    if dots.opacity < 1:
        return whole  # blocks that overlap would be darker there
    if dots.fill and dots.edge and whole <= _MOST_DOTS_DRAWN_SINGLY:
        return 1  # each covers the edges of those before it
    if (dots.start, dots.stop) == (0, None):
        return whole  # it has no end that moves
    if (xs[1:] < xs[:-1]).any():
        return whole  # any block would be as wide as the whole
    return _DOTS_PER_BLOCK


def _differing(before: Sequence[Stamp], after: Sequence[Stamp]) -> set[Stamp] | None:
    """The stamps that came or went; `None` if the others changed their order."""
    changed = set(before) ^ set(after)
    kept_before, kept_after = ([stamp for stamp in stamps if stamp not in changed] for stamps in (before, after))
    return changed if kept_before == kept_after else None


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
    return [Window(*box) for box in boxes]
