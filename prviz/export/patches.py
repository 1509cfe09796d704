"""Frames as the pixels that changed, for formats that lay each frame over the one before."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from prviz.core.scores import Array
from prviz.export.clip import Clip
from prviz.render.raster import Raster

UNCHANGED = 0
"""The value that no colour takes."""
_COMPRESSORS = 2
_MOST_QUEUED = 3


class Patch(NamedTuple):
    values: Array
    left: int
    top: int
    milliseconds: int


def patches(clip: Clip, raster: Raster, convert: Callable[[Array], Array], kind: DTypeLike) -> Iterator[Patch]:
    """`convert` turns pixels, each packed in 32 bits, into the format's values of that `kind`."""
    shown, packed = np.full(raster.packed.shape, UNCHANGED, dtype=kind), raster.packed
    for frame, _, windows in clip.play(raster):
        left, top = (min((window[side] for window in windows), default=0) for side in (0, 1))
        right, bottom = (max((window[side] for window in windows), default=1) for side in (2, 3))
        values = np.zeros((bottom - top, right - left), dtype=kind)
        for window in windows:
            before, after = shown[window.slices], convert(packed[window.slices])
            place = values[window.top - top : window.bottom - top, window.left - left : window.right - left]
            np.copyto(place, after, where=before != after)
            before[:] = after
        yield Patch(values, left, top, frame.milliseconds)


def compressed(each: Iterable[Patch], compress: Callable[[Patch], bytes]) -> Generator[bytes, None, None]:
    """In order. Other threads compress frames while later ones are drawn."""
    with ThreadPoolExecutor(_COMPRESSORS) as pool:
        queue: deque[Future[bytes]] = deque()
        for patch in each:
            queue.append(pool.submit(compress, patch))
            if len(queue) > _MOST_QUEUED:
                yield queue.popleft().result()
        yield from (waiting.result() for waiting in queue)
