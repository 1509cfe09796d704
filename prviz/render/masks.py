"""How much of each pixel a shape covers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import PIL.Image
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from prviz.core.scores import Array
from prviz.marks.geometry import Box
from prviz.render.fonts import Run

PHASES = 4
"""Places within a pixel where a word, a digit or a dot can stand."""
_MOST_PIXELS_UNCUT, _BANDS = 20_000, 10


@dataclass(eq=False)
class Mask:
    """Coverage, or a picture with alpha, and where its corner lies. Compared by identity."""

    image: PIL.Image.Image
    left: int = 0
    top: int = 0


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


def lettering(run: Run, size: float, phase: int, upright: bool) -> Mask | None:
    vertices = np.asarray(run.outline.vertices) * (size, -size) + (phase / PHASES, 0)
    return coverage(Path(vertices[:, ::-1] * (1, -1) if upright else vertices, run.outline.codes))


@lru_cache(maxsize=16)
def _discs(radius: float, stroke: float) -> Array:
    """Coverage of a square around the centre's pixel, by where in that pixel the centre lies. A stroke makes a ring."""
    reach = math.ceil(radius + stroke / 2)
    offsets = np.arange(-reach, reach + 1) + 0.5 - np.arange(PHASES)[:, None] / PHASES
    depth = radius + 0.5 - np.hypot(offsets[:, None, None, :], offsets[:, :, None])
    covered = np.clip(depth + stroke / 2, 0, 1)
    if stroke:
        covered -= np.clip(depth - stroke / 2, 0, 1)
    return np.asarray(255 * covered, dtype=np.uint32)


def scattered(centres: Array, radius: float, stroke: float, within: Box) -> Mask | None:
    """Adding up copies of a disc is faster than having Agg draw each."""
    discs = _discs(radius, stroke)
    side = discs.shape[-1]
    if len(centres) == 1 and within.holds(*(centre := centres[0].tolist())):  # a marker, which needs no sums
        (x, across), (y, down) = (divmod(math.floor(at * PHASES + 0.5), PHASES) for at in centre)
        return Mask(PIL.Image.fromarray(discs[across, down].astype(np.uint8)), x - side // 2, y - side // 2)
    near = within.padded(-side)
    centres = centres[((centres >= near[:2]) & (centres <= near[2:])).all(axis=1)]
    if not len(centres):
        return None
    pixels, phases = np.divmod(np.floor(centres * PHASES + 0.5).astype(int), PHASES)
    corner = pixels.min(axis=0)
    (xs, ys), (width, height) = (pixels - corner).T, (pixels.max(axis=0) - corner + side).tolist()
    places = (ys * width + xs)[:, None] + (np.arange(side)[:, None] * width + np.arange(side)).ravel()
    sums, alpha, places = np.zeros(width * height, np.uint32), np.zeros(width * height, np.uint8), places.ravel()
    np.add.at(sums, places, discs[phases[:, 0], phases[:, 1]].ravel())
    alpha[places] = np.minimum(sums[places], 255)
    return Mask(PIL.Image.frombytes("L", (width, height), alpha.tobytes()), *(corner - side // 2).tolist())


def coverage(
    path: Path, within: Box | None = None, *, stroke: float = 0, dashes: Sequence[float] = (), fineness: int = 1
) -> Mask | None:
    """Of the path's stroke if that has a width, and else of its inside. The path is in pixels, with y downwards."""
    if not len(path):
        return None
    axes = np.ascontiguousarray(np.transpose(path.vertices))
    box = Box(*np.fmin.reduce(axes, axis=1).tolist(), *np.fmax.reduce(axes, axis=1).tolist()).padded(-stroke / 2)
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
    if dashes:
        pen.set_dashes(0, dashes)
    upwards = Affine2D(np.array([(fineness, 0, -left * fineness), (0, -fineness, bottom * fineness), (0, 0, 1.0)]))
    path.should_simplify = False  # whatever the host's settings say
    renderer.draw_path(pen, path, upwards, None if stroke else ink)
    alpha = PIL.Image.frombuffer("RGBA", size, renderer.buffer_rgba(), "raw", "RGBA", 0, 1).getchannel(3)
    return Mask(alpha.reduce(fineness) if fineness > 1 else alpha, left, top)
