"""A clip as uncompressed video for FFmpeg. Only what changes is converted."""

import struct
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from prviz.export.clip import Clip
from prviz.render.raster import Raster, Window

_LUMA = np.array([0.2126, 0.7152, 0.0722])  # BT.709
_BLUE, _RED = ((np.eye(3)[channel] - _LUMA) / (1 - _LUMA[channel]) for channel in (2, 0))
_TO_Y = (*_LUMA * 219 / 255, 16)
_TO_YUV = (*_TO_Y, *_BLUE * 112 / 255, 128, *_RED * 112 / 255, 128)


def raw_video(clip: Clip, beat: int, beats: Sequence[Sequence[int]], raster: Raster) -> Iterator[bytes | memoryview]:
    """In IVF, the simplest container that gives each frame a time. `beats` are those on which each frame is sent."""
    width, height = (side + side % 2 for side in clip.size)  # as YUV 4:2:0 needs
    ground = Image.new("RGB", (1, 1), clip.theme.background).convert("L", _TO_Y)
    planes = np.full(width * height * 3 // 2, ground.getpixel((0, 0)), dtype=np.uint8)
    luma = planes[: width * height].reshape(height, width)[: clip.size[1], : clip.size[0]]
    chroma = planes[width * height :].reshape(2, height // 2, width // 2)
    yield struct.pack("<4sHH4sHHIIII", b"DKIF", 0, 32, b"I420", width, height, 1000, beat, beats[-1][-1] + 1, 0)
    for (_, pixels, windows), own in zip(clip.play(raster), beats, strict=True):
        for window in windows:
            picture = Image.frombytes(
                "RGB", window.size, np.ascontiguousarray(pixels[window.slices]).data, "raw", "RGBX"
            )
            luma[window.slices] = np.asarray(picture.convert("L", _TO_Y))
            small = np.asarray(picture.reduce(2).convert("RGB", _TO_YUV))
            rows, columns = Window(*((side + 1) // 2 for side in window)).slices
            chroma[:, rows, columns] = small.transpose(2, 0, 1)[1:]
        for time in own:
            yield from (struct.pack("<IQ", planes.size, time), planes.data)
