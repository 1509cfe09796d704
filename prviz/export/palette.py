"""One undithered palette for a whole clip. An entry never changes, so nothing flickers."""

from collections.abc import Iterable, Sequence

import numpy as np

from prviz.core.frames import Frame
from prviz.core.scores import Array
from prviz.export.patches import UNCHANGED
from prviz.render.raster import Raster
from prviz.style.colours import channels

MOST_COLOURS = 255
_RGB = np.uint32(0xFFFFFF)
_MOST_SAMPLES = 12
_SHARE_KEPT_FOR_LATE_COLOURS = 1 / 8
_ERROR_WORTH_A_LATE_ENTRY = 5000  # squared levels, over all of the colour's pixels
_MOST_CANDIDATES = 20_000


class Palette:
    """The theme's colours exactly, then those that best serve the samples, then any that turn up badly served."""

    def __init__(self, exact: Sequence[str], samples: Iterable[Array], size: int = MOST_COLOURS) -> None:
        self._entries = [np.array(channels(colour), dtype=np.uint8) for colour in exact]
        self._size = size
        self._index_of = np.zeros(1 << 24, dtype=np.uint8)
        self._extend(*_commonest(samples), round(size * (1 - _SHARE_KEPT_FOR_LATE_COLOURS)), 0)

    @property
    def colours(self) -> Array:
        """By index. It grows as frames are mapped."""
        return np.array([self._entries[0], *self._entries])

    def indices(self, packed: Array) -> Array:
        """Each colour's nearest entry. Pillow's own mapping is approximate, and turns white grey."""
        packed = packed & _RGB
        found = self._index_of.take(packed)
        if not found.all():
            unmapped = found == UNCHANGED
            new, counts = np.unique(packed[unmapped], return_counts=True)
            self._extend(new, counts, self._size, _ERROR_WORTH_A_LATE_ENTRY)
            self._index_of[new] = self._nearest(_unpacked(new)) + 1
            found[unmapped] = self._index_of[packed[unmapped]]
        return found

    def _nearest(self, colours: Array) -> Array:
        entries = np.array(self._entries, dtype=np.float32)  # exact at this size, and quicker than integers
        lengths, batches = (entries**2).sum(axis=1), np.array_split(colours, len(colours) // 4096 + 1)
        return np.concatenate([(lengths - batch @ (2 * entries.T)).argmin(axis=1) for batch in batches])

    def _extend(self, packed: Array, counts: Array, size: int, tolerated: int) -> None:
        """Add the colour that is worst served, over all its pixels, until there are `size`.

        Pillow's quantisers average colours and cannot start from fixed ones: with few entries, a grey line turns green.
        """
        if len(self._entries) >= size:
            return
        seen = _unpacked(packed)
        planes = np.ascontiguousarray(seen.T, dtype=np.int32)
        error = counts * ((planes - np.array(self._entries)[self._nearest(seen)].T) ** 2).sum(axis=0)
        while len(self._entries) < size and error.max() > tolerated:
            self._entries.append(colour := seen[error.argmax()].copy())
            error = np.minimum(error, counts * ((planes - colour[:, None]) ** 2).sum(axis=0))


def samples_of(frames: Sequence[Frame], raster: Raster) -> Iterable[Array]:
    """The packed pixels of the first frame, and of what changes in those most likely to bring other colours."""
    looks = {(frame.emphasis.spotlight, frame.stop is None, frame.came_from is None): frame for frame in frames}
    spread = [frames[(len(frames) - 1) * third // 3] for third in (0, 1, 2, 3)]
    for frame in [*spread, *looks.values()][:_MOST_SAMPLES]:
        for window in raster.paint(frame):
            yield raster.pixels.view("<u4")[..., 0][window.slices]


def _commonest(samples: Iterable[Array]) -> tuple[Array, Array]:
    colours, lengths = [], []
    for sample in samples:
        row = sample.reshape(-1)
        starts = np.flatnonzero(np.concatenate([[True], row[1:] != row[:-1]]))  # most pixels repeat the one before
        colours.append(row[starts] & _RGB)
        lengths.append(np.diff(starts, append=len(row)))
    seen, which = np.unique(np.concatenate(colours), return_inverse=True)
    counts = np.bincount(which, np.concatenate(lengths))
    kept = np.argsort(-counts, kind="stable")[:_MOST_CANDIDATES]
    return seen[kept], counts[kept]


def _unpacked(colours: Array) -> Array:
    return colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
