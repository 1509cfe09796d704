"""One undithered palette for a whole clip, and each frame as the pixels that changed."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from prviz.core.frames import Frame
from prviz.core.scores import Array
from prviz.export.clip import Clip
from prviz.style.colours import channels

UNCHANGED = 0
"""The palette index that no colour takes."""
MOST_COLOURS = 255
_RGB = np.uint32(0xFFFFFF)
_MOST_SAMPLES = 8


def _packed(pixels: Array) -> Array:
    return pixels.reshape(-1).view("<u4")


def _unpacked(colours: Array) -> Array:
    return colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]


class Palette:
    """The theme's colours exactly, then those that best serve a sample of the frames."""

    def __init__(self, clip: Clip, size: int = MOST_COLOURS) -> None:
        exact = np.array([channels(colour) for colour in clip.theme.exact_colours()], dtype=np.uint8)
        self.colours = np.concatenate([exact[:1], _extended(exact, *_colours_seen(clip), size)])
        self._index_of = np.zeros(1 << 24, dtype=np.uint8)

    def indices(self, packed: Array) -> Array:
        """Each colour's nearest entry. Pillow's own mapping is approximate, and turns white grey."""
        packed = packed & _RGB
        found = self._index_of[packed]
        if not found.all():
            new = np.unique(packed[found == UNCHANGED])
            entries = self.colours[1:].astype(np.int32)
            distances = (entries**2).sum(axis=1) - 2 * _unpacked(new).astype(np.int32) @ entries.T
            self._index_of[new] = distances.argmin(axis=1) + 1
            found = self._index_of[packed]
        return np.asarray(found)


def _extended(exact: Array, seen: Array, counts: Array, size: int) -> Array:
    """Add the colour that is worst served, over all its pixels, until there are `size`.

    Pillow's quantisers average colours and cannot start from fixed ones: with few entries, a grey line turns green.
    """
    planes = np.ascontiguousarray(seen.T, dtype=np.int32)

    def error_with(colour: Array) -> Array:
        return np.asarray(counts * ((planes - colour[:, None]) ** 2).sum(axis=0))

    colours = list(exact)
    error = np.min([error_with(colour) for colour in colours], axis=0)
    while len(colours) < size and error.any():
        colours.append(seen[error.argmax()])
        error = np.minimum(error, error_with(colours[-1]))
    return np.array(colours)


def _ground(clip: Clip) -> np.uint32:
    return np.uint32(int.from_bytes(bytes([*channels(clip.theme.background), 255]), "little"))


def _colours_seen(clip: Clip) -> tuple[Array, Array]:
    frames, renderer = clip.frames, clip.renderer
    looks = {frame.emphasis.spotlight: frame for frame in frames if frame.stop is not None}
    samples = dict.fromkeys([frames[len(frames) * 2 // 3], *looks.values(), frames[len(frames) // 3], frames[0]])
    ground = _ground(clip)
    inked = [np.array([ground])]
    for frame in list(samples)[:_MOST_SAMPLES]:
        packed = _packed(renderer.pixels(frame))
        inked.append(packed[packed != ground])
    seen, counts = np.unique(np.concatenate(inked), return_counts=True)
    return _unpacked(seen), counts


@dataclass(frozen=True)
class Change:
    """The pixels of a frame that differ from the one before, by their position in reading order."""

    frame: Frame
    positions: Array
    before: Array
    after: Array


def indexed(clip: Clip, palette: Palette) -> tuple[Array, Iterator[Change]]:
    """The first frame as palette indices, and each later frame as a change."""
    width, height = clip.size
    drawn = np.full(width * height, _ground(clip))
    shown = np.full(width * height, palette.indices(drawn[:1])[0])

    def changes() -> Iterator[Change]:
        for frame, pixels in clip.play():
            packed = _packed(pixels)
            positions = np.flatnonzero(packed != drawn)
            drawn[positions] = colours = packed[positions]
            before, after = shown[positions], palette.indices(colours)
            shown[positions] = after
            visible = before != after
            yield Change(frame, positions[visible], before[visible], after[visible])

    later = changes()
    next(later)
    return shown.reshape(height, width).copy(), later
