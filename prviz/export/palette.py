"""One undithered palette for a whole clip. An entry never changes, so nothing flickers."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from prviz.core.frames import Frame
from prviz.core.scores import Array
from prviz.export.patches import UNCHANGED
from prviz.render.raster import Raster
from prviz.style.colours import channels

MOST_COLOURS = 255
_RGB = np.uint32(0xFFFFFF)
_MOST_SAMPLES = 10
_MOST_CANDIDATES = 20_000
_BATCH = 4096
_SHARE_KEPT_FOR_LATE_COLOURS = 1 / 8
# Errors are squared distances between colours. Shades finer than these cannot be seen, and only add bytes.
_DECIBELS = 49
_MOST_ERROR_PER_PIXEL = 3 * 255**2 / 10 ** (_DECIBELS / 10)
_MOST_ERROR_PER_COLOUR = 25_000  # over all of its pixels in a frame
_LEAST_WEIGHT = 50  # pixels that any colour counts for, so that a rare one is not far out
_LEAST_WEIGHT_IN_A_FADE = 300  # where the shade of an edge may come to fill a whole shape


class Palette:
    """The theme's colours exactly, then those that best serve the samples, then any that turn up badly served."""

    def __init__(
        self, exact: Sequence[str], samples: Iterable[Array], size: int = MOST_COLOURS, has_fades: bool = False
    ) -> None:
        self._least_weight = _LEAST_WEIGHT_IN_A_FADE if has_fades else _LEAST_WEIGHT
        self._entries = np.array([channels(colour) for colour in exact], dtype=np.float32)  # exact, and quick
        self._size = size
        self._index_of = np.zeros(1 << 24, dtype=np.uint8)
        seen, counts = _commonest(samples)
        self._serve(seen, counts, size * (1 - _SHARE_KEPT_FOR_LATE_COLOURS), counts.sum() * _MOST_ERROR_PER_PIXEL)

    @property
    def colours(self) -> Array:
        """By index. It grows as frames are mapped."""
        return np.concatenate([self._entries[:1], self._entries]).astype(np.uint8)

    def indices(self, packed: Array) -> Array:
        """Each colour's nearest entry. Pillow's own mapping is approximate, and turns white grey."""
        packed = packed & _RGB
        found = self._index_of.take(packed)
        if not found.all():
            unmapped = found == UNCHANGED
            self._serve(*np.unique(new := packed[unmapped], return_counts=True), self._size, math.inf)
            found[unmapped] = self._index_of[new]
        return found

    def _serve(self, packed: Array, counts: Array, size: float, most_error: float) -> None:
        """Map these colours, adding the one that is worst served while there is room and need.

        Pillow's quantisers average colours and cannot start from fixed ones: with few entries, a grey line turns green.
        """
        seen = packed.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3].astype(np.float32)
        lengths, doubled = (self._entries**2).sum(axis=1), 2 * self._entries.T
        batches = (seen[start : start + _BATCH] for start in range(0, len(seen), _BATCH))
        nearest = np.concatenate([(lengths - batch @ doubled).argmin(axis=1) for batch in batches])
        planes, weights = np.ascontiguousarray(seen.T), counts + self._least_weight
        errors = ((planes - self._entries[nearest].T) ** 2).sum(axis=0)
        while len(self._entries) < size:
            worst = (weights * errors).argmax()
            if weights[worst] * errors[worst] <= _MOST_ERROR_PER_COLOUR and (counts * errors).sum() <= most_error:
                break
            with_it = ((planes - seen[worst, :, None]) ** 2).sum(axis=0)
            nearest[with_it < errors] = len(self._entries)
            errors, self._entries = np.minimum(errors, with_it), np.vstack([self._entries, seen[worst]])
        self._index_of[packed] = nearest + 1


def samples_of(frames: Sequence[Frame], raster: Raster) -> Iterator[Array]:
    """The packed pixels of the frames most likely to differ in their colours, ending on the first."""
    last = len(frames) - 1
    looks = {(frame.emphasis.spotlight, frame.came_from is None): index for index, frame in enumerate(frames)}
    for index in sorted({0, last, *list(looks.values())[:_MOST_SAMPLES]}, reverse=True):
        raster.paint(frames[index])
        yield raster.packed.ravel()


def _commonest(samples: Iterable[Array]) -> tuple[Array, Array]:
    """Colours, and how many pixels each has in a sample on average."""
    colours, lengths = [], []
    for sample in samples:
        starts = np.flatnonzero(np.concatenate([[True], sample[1:] != sample[:-1]]))  # most repeat the one before
        colours.append(sample[starts] & _RGB)
        lengths.append(np.diff(starts, append=len(sample)))
    seen, which = np.unique(np.concatenate(colours), return_inverse=True)
    counts = np.bincount(which, np.concatenate(lengths)) / len(lengths)
    kept = np.argsort(-counts, kind="stable")[:_MOST_CANDIDATES]
    return seen[kept], counts[kept]
