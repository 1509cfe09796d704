"""GIF, streamed: one palette, only the pixels that change, and holds as long delays."""

import os
import struct
import tempfile
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.GifImagePlugin import GifImageFile

from prviz.core.scores import Array
from prviz.export.budget import meet_budget, with_briefer_moves
from prviz.export.clip import Clip
from prviz.export.palette import Palette, samples_of
from prviz.export.patches import UNCHANGED, Patch, compressed, patches

_KEEP_PREVIOUS = 1
_HAS_256_COLOURS = 0xF7
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_TRAILER = b";"
_HEADER_BYTES = 13
_HAS_TRANSPARENCY = 1


def write(clip: Clip, path: Path) -> None:
    clip = replace(clip, frames=with_briefer_moves(clip.played_out().frames))
    meet_budget(clip, partial(_encode, path))


def _encode(path: Path, clip: Clip, colours: int, limit: float) -> int:
    """Returns the size written, and gives up as soon as that passes `limit`."""
    raster = clip.raster()
    has_fades = any(frame.move for frame in clip.frames)
    palette = Palette(clip.theme.exact_colours(), samples_of(clip.frames, raster), colours, has_fades)
    # `save_all` would hold every frame in memory; so the header and each frame are written apart.
    frames = compressed(patches(clip, raster, palette.indices, np.uint8), _blocks)
    with path.open("wb") as file, closing(frames):
        header = b"GIF89a" + struct.pack("<HHBBB", *clip.size, _HAS_256_COLOURS, UNCHANGED, 0)
        file.write(header + bytes(3 * 256))
        if clip.loop:
            file.write(_LOOP_FOR_EVER)
        for blocks in frames:
            file.write(blocks)
            if file.tell() > limit:
                break
        file.write(_TRAILER)
        file.seek(_HEADER_BYTES)
        file.write(palette.colours.tobytes())  # only now are they all known
        return file.seek(0, os.SEEK_END)


def _blocks(patch: Patch) -> bytes:
    height, width = patch.values.shape
    control = struct.pack("<BHB", _KEEP_PREVIOUS << 2 | _HAS_TRANSPARENCY, patch.milliseconds // 10, UNCHANGED)
    place = struct.pack("<4H", patch.left, patch.top, width, height)
    return b"!\xf9\x04" + control + b"\0," + place + b"\0" + _compressed_pixels(patch.values)


def _compressed_pixels(values: Array) -> bytes:
    """Cut from Pillow's GIF of them. Pillow lets other threads run only for a real file."""
    picture = Image.frombuffer("P", values.shape[::-1], values, "raw", "P", 0, 1)
    with tempfile.TemporaryFile() as scratch:
        picture.save(scratch, "GIF", optimize=False, interlace=False)
        scratch.seek(0)
        scratch.seek(GifImageFile(scratch).tile[0].offset - 1)  # the byte before the pixels is the size of a code
        return scratch.read().removesuffix(_TRAILER)


def seal(content: bytes, stamp: bytes) -> bytes:
    return content.removesuffix(_TRAILER) + b"!\xfe" + bytes([len(stamp)]) + stamp + b"\0" + _TRAILER
