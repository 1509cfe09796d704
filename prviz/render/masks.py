"""How much of each pixel a shape covers, as Agg draws it."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
import PIL.Image
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from prviz.core.scores import Array
from prviz.marks.geometry import Box
from prviz.render.fonts import Run
from prviz.render.shapes import circles, path_of, rectangle

PHASES = 4
"""Places within a pixel where a word, a digit or a dot can stand."""
_MOST_PIXELS_UNCUT, _BANDS = 20_000, 10


class Mask:
    """Coverage, or a picture with alpha, and where its corner lies. Compared by identity."""

    __slots__ = ("image", "left", "top")

    def __init__(self, image: PIL.Image.Image, left: int, top: int) -> None:
        self.image, self.left, self.top = image, left, top


def bands(mask: Mask) -> Iterator[Mask]:
    """Strips cut down to their ink. A line leaves most of its box blank, and blank pixels cost as much as others."""
    width, height = mask.image.size
    if width * height <= _MOST_PIXELS_UNCUT:
        yield mask
        return
    step = -(-height // _BANDS)
    for top in range(0, height, step):
        band = mask.image.crop((0, top, width, min(top + step, height)))
        if ink := band.getbbox():
            yield Mask(band.crop(ink), mask.left + ink[0], mask.top + top + ink[1])


def faded(mask: Mask | None, size: tuple[int, int], opacity: float) -> Mask:
    """`None` stands for a solid one."""
    if mask is None:
        return Mask(PIL.Image.new("L", size, round(255 * opacity)), 0, 0)
    levels = _levels(opacity)
    if mask.image.mode == "RGBA":
        levels = [*range(256)] * 3 + levels
    return Mask(mask.image.point(levels), mask.left, mask.top)


@lru_cache(maxsize=16)
def _levels(opacity: float) -> list[int]:
    return [round(level * opacity) for level in range(256)]


def lettering(run: Run, size: float, phase: int, upright: bool) -> Mask | None:
    vertices = np.asarray(run.outline.vertices) * (size, -size) + (phase / PHASES, 0)
    return coverage(path_of(vertices[:, ::-1] * (1, -1) if upright else vertices, np.asarray(run.outline.codes)))


def disc(across: int, down: int, radius: float, stroke: float) -> Mask | None:
    return coverage(circles(np.array([(across, down)]) / PHASES, radius), stroke=stroke)


@lru_cache(maxsize=8)
def _discs(radius: float) -> Array:
    """A disc's coverage of a square around its centre's pixel, by where in that pixel the centre lies."""
    reach = math.ceil(radius)
    discs = np.zeros((PHASES, PHASES, 2 * reach + 1, 2 * reach + 1), dtype=np.uint32)
    for across, down in product(range(PHASES), repeat=2):
        if one := disc(across, down, radius, 0):
            top, left, (width, height) = one.top + reach, one.left + reach, one.image.size
            discs[across, down, top : top + height, left : left + width] = np.asarray(one.image)
    return discs


def scattered(centres: Array, radius: float, within: Box) -> Mask | None:
    """Adding up copies of a disc is faster than having Agg draw each."""
    near = within.padded(-radius)
    centres = centres[((centres >= near[:2]) & (centres <= near[2:])).all(axis=1)]
    if not len(centres):
        return None
    discs, (pixels, phases) = _discs(radius), np.divmod(np.floor(centres * PHASES + 0.5).astype(int), PHASES)
    side, corner = discs.shape[-1], pixels.min(axis=0)
    (xs, ys), (width, height) = (pixels - corner).T, (pixels.max(axis=0) - corner + side).tolist()
    places = (ys * width + xs)[:, None] + (np.arange(side)[:, None] * width + np.arange(side)).ravel()
    sums, alpha, places = np.zeros(width * height, np.uint32), np.zeros(width * height, np.uint8), places.ravel()
    np.add.at(sums, places, discs[phases[:, 0], phases[:, 1]].ravel())
    alpha[places] = np.minimum(sums[places], 255)
    return Mask(PIL.Image.frombytes("L", (width, height), alpha.tobytes()), *(corner - side // 2).tolist())


def rounded(size: tuple[int, int], radius: float, stroke: float, shift: float) -> Mask | None:
    return coverage(rectangle(Box(0, 0, *size).moved(shift, shift), radius), stroke=stroke)


def coverage(
    path: Path, within: Box | None = None, *, stroke: float = 0, dashes: Sequence[float] = (), fineness: int = 1
) -> Mask | None:
    """Of the path's stroke if that has a width, and else of its inside. The path is in pixels, with y downwards."""
    if not len(path):
        return None
    axes = np.ascontiguousarray(np.transpose(path.vertices))
    (left, top), (right, bottom) = np.fmin.reduce(axes, axis=1).tolist(), np.fmax.reduce(axes, axis=1).tolist()
    box = Box(left, top, right, bottom).padded(-stroke / 2)
    if within:
        box = Box(*map(max, box[:2], within[:2]), *map(min, box[2:], within[2:]))
    if not (box.width > 0 and box.height > 0):
        return None
    left, top, right, bottom = math.floor(box.left), math.floor(box.top), math.ceil(box.right), math.ceil(box.bottom)
    size = (right - left) * fineness, (bottom - top) * fineness
    renderer = RendererAgg(*size, 72 * fineness)  # where a point is a pixel
    pen, ink = renderer.new_gc(), (0, 0, 0, 1)
    pen.set_snap(False)
    pen.set_linewidth(stroke)
    pen.set_foreground(ink, isRGBA=True)
    if dashes:
        pen.set_dashes(0, dashes)
    upwards = Affine2D(np.array([(fineness, 0, -left * fineness), (0, -fineness, bottom * fineness), (0, 0, 1.0)]))
    renderer.draw_path(pen, path, upwards, None if stroke else ink)
    alpha = PIL.Image.frombuffer("RGBA", size, renderer.buffer_rgba(), "raw", "RGBA", 0, 1).getchannel(3)
    return Mask(alpha.reduce(fineness) if fineness > 1 else alpha, left, top)
