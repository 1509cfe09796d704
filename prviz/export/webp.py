"""Lossless animated WebP. Pillow's own animation writer holds every frame, so it encodes one picture at a time."""

import io
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image

from prviz.export.clip import Clip
from prviz.export.patches import Patch, compressed, patches
from prviz.style.colours import channels

_ANIMATED_WITH_ALPHA = 0x12
_RIFF_HEADER = 12


def write(clip: Clip, path: Path) -> None:
    clip = clip.played_out()
    width, height = clip.size
    frames = compressed(patches(clip, clip.raster(), np.asarray, "<u4"), _frame)
    with path.open("wb") as file, closing(frames):
        file.write(b"WEBP")
        file.write(_chunk(b"VP8X", bytes([_ANIMATED_WITH_ALPHA, 0, 0, 0]) + _triples(width - 1, height - 1)))
        ground = bytes([*reversed(channels(clip.theme.background)), 255])
        file.write(_chunk(b"ANIM", ground + (0 if clip.loop else 1).to_bytes(2, "little")))
        file.writelines(frames)


def _frame(patch: Patch) -> bytes:
    height, width = patch.values.shape
    picture = io.BytesIO()
    Image.fromarray(patch.values.view(np.uint8).reshape(height, width, 4)).save(
        picture, "WEBP", lossless=True, method=1, quality=25
    )
    placement = _triples(patch.left // 2, patch.top // 2, width - 1, height - 1, patch.milliseconds)
    return _chunk(b"ANMF", placement + b"\0" + picture.getvalue()[_RIFF_HEADER:])


def _triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _chunk(kind: bytes, content: bytes) -> bytes:
    return kind + len(content).to_bytes(4, "little") + content + b"\0" * (len(content) % 2)


def seal(content: bytes, stamp: bytes) -> bytes:
    """It also adds the outer chunk, whose length counts the stamp."""
    return _chunk(b"RIFF", content + _chunk(b"PRVZ", stamp))
