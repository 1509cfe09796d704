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
_BATCH = 4096


class Palette:
    """The theme's colours exactly, then those that best serve the samples, then any that turn up badly served."""

    def __init__(self, exact: Sequence[str], samples: Iterable[Array], size: int = MOST_COLOURS) -> None:
        self._entries = np.array([channels(colour) for colour in exact], dtype=np.float32)  # exact, and quick
        self._size = size
        self._index_of = np.zeros(1 << 24, dtype=np.uint8)
        self._serve(*_commonest(samples), round(size * (1 - _SHARE_KEPT_FOR_LATE_COLOURS)), 0)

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
            self._serve(*np.unique(new := packed[unmapped], return_counts=True), self._size, _ERROR_WORTH_A_LATE_ENTRY)
            found[unmapped] = self._index_of[new]
        return found

    def _serve(self, packed: Array, counts: Array, size: int, tolerated: int) -> None:
        """Map these colours, adding the one that is worst served, over all its pixels, while there is room and need.

        Pillow's quantisers average colours and cannot start from fixed ones: with few entries, a grey line turns green.
        """
        seen = packed.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3].astype(np.float32)
        lengths, doubled = (self._entries**2).sum(axis=1), 2 * self._entries.T
        batches = (seen[start : start + _BATCH] for start in range(0, len(seen), _BATCH))
        nearest = np.concatenate([(lengths - batch @ doubled).argmin(axis=1) for batch in batches])
        planes = np.ascontiguousarray(seen.T)
        error = counts * ((planes - self._entries[nearest].T) ** 2).sum(axis=0)
        while len(self._entries) < size and error.max() > tolerated:
            colour = seen[error.argmax()]
            with_it = counts * ((planes - colour[:, None]) ** 2).sum(axis=0)
            nearest[with_it < error] = len(self._entries)
            error, self._entries = np.minimum(error, with_it), np.vstack([self._entries, colour])
        self._index_of[packed] = nearest + 1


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
