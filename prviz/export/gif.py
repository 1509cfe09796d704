"""GIF, streamed: one palette, only the pixels that change, and holds as long delays."""

import os
import struct
import tempfile
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image

from prviz.export.budget import meet_budget
from prviz.export.clip import Clip
from prviz.export.palette import MOST_COLOURS, Palette, samples_of
from prviz.export.patches import UNCHANGED, Patch, compressed, patches

_KEEP_PREVIOUS = 1
_HAS_256_COLOURS = 0xF7
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_TRAILER = b";"
_COLOURS_AT = 13
_FRAMES_AT = _COLOURS_AT + 3 * 256
_OFFSET_AT = 9  # past the control block and the image separator


def write(clip: Clip, path: Path) -> None:
    if clip.max_bytes is None:
        _encode(clip, path, MOST_COLOURS)
    else:
        meet_budget(clip, clip.max_bytes, lambda clip, colours, limit: _encode(clip, path, colours, limit))


def _encode(clip: Clip, path: Path, colours: int, limit: float = float("inf")) -> int:
    """Returns the size written, and gives up as soon as that passes `limit`."""
    raster = clip.raster()
    palette = Palette(clip.theme.exact_colours(), samples_of(clip.frames, raster), colours)
    # `save_all` would hold every frame in memory; so the header and each frame are written apart.
    frames = compressed(patches(clip.play(raster), palette.indices, np.uint8), _blocks)
    with path.open("wb") as file, closing(frames):
        header = b"GIF89a" + struct.pack("<HHBBB", *clip.size, _HAS_256_COLOURS, UNCHANGED, 0)
        file.write(header.ljust(_FRAMES_AT, b"\0") + _LOOP_FOR_EVER * clip.loop)
        for blocks in frames:
            file.write(blocks)
            if file.tell() > limit:
                break
        file.write(_TRAILER)
        file.seek(_COLOURS_AT)
        file.write(palette.colours.tobytes())  # only now are they all known
        return file.seek(0, os.SEEK_END)


def _blocks(patch: Patch) -> bytes:
    """A frame's blocks, cut from a GIF of that frame alone. Pillow lets other threads run only for a real file."""
    timing = {"duration": patch.milliseconds, "disposal": _KEEP_PREVIOUS, "transparency": UNCHANGED}
    with tempfile.TemporaryFile() as scratch:
        Image.fromarray(patch.values).save(scratch, "GIF", optimize=False, interlace=False, **timing)
        scratch.seek(_FRAMES_AT)
        blocks = scratch.read().removesuffix(_TRAILER)
    return blocks[:_OFFSET_AT] + struct.pack("<HH", patch.left, patch.top) + blocks[_OFFSET_AT + 4 :]


def seal(file: BinaryIO, stamp: bytes) -> None:
    file.seek(-len(_TRAILER), os.SEEK_END)
    file.write(b"!\xfe" + bytes([len(stamp)]) + stamp + b"\0" + _TRAILER)
