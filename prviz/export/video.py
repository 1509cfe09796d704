"""A clip as uncompressed video for FFmpeg. Only what changes is converted."""

import struct
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from prviz.core.scores import Array
from prviz.export.clip import Clip
from prviz.render.raster import Raster, Window

_LUMA = np.array([0.2126, 0.7152, 0.0722])  # BT.709
_BLUE, _RED = ((np.eye(3)[channel] - _LUMA) / (1 - _LUMA[channel]) for channel in (2, 0))
_TO_Y = (*_LUMA * 219 / 255, 16)
_TO_YUV = (*_TO_Y, *_BLUE * 112 / 255, 128, *_RED * 112 / 255, 128)


class _Planes:
    """YUV 4:2:0, which needs even sides."""

    def __init__(self, size: tuple[int, int], ground: str) -> None:
        self.size = width, height = size[0] + size[0] % 2, size[1] + size[1] % 2
        self.whole = np.empty(width * height * 3 // 2, dtype=np.uint8)
        self._luma = self.whole[: width * height].reshape(height, width)
        self._chroma = self.whole[width * height :].reshape(2, height // 2, width // 2)
        self._luma[:] = np.asarray(Image.new("RGB", (1, 1), ground).convert("L", _TO_Y))

    def update(self, pixels: Array, window: Window) -> None:
        left, top, right, bottom = window
        left, top = left - left % 2, top - top % 2
        part = pixels[top : bottom + bottom % 2, left : right + right % 2]
        height, width, _ = part.shape
        picture = Image.frombytes("RGB", (width, height), part.tobytes(), "raw", "RGBX")
        self._luma[top : top + height, left : left + width] = np.asarray(picture.convert("L", _TO_Y))
        small = np.asarray(picture.reduce(2).convert("RGB", _TO_YUV))
        height, width, _ = small.shape
        self._chroma[:, top // 2 : top // 2 + height, left // 2 : left // 2 + width] = small.transpose(2, 0, 1)[1:]


def raw_video(
    clip: Clip, beat: int, beats: Sequence[Sequence[int]], raster: Raster | None
) -> Iterator[bytes | memoryview]:
    """In IVF, the simplest container that gives each frame a time. `beats` are those on which each frame is sent."""
    planes = _Planes(clip.size, clip.theme.background)
    yield struct.pack("<4sHH4sHHIIII", b"DKIF", 0, 32, b"I420", *planes.size, 1000, beat, beats[-1][-1] + 1, 0)
    for (_, pixels, windows), own in zip(clip.play(raster), beats, strict=True):
        for window in windows:
            planes.update(pixels, window)
        for time in own:
            yield from (struct.pack("<IQ", planes.whole.size, time), planes.whole.data)
