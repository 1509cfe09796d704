"""GIF, streamed: one palette, only the pixels that change, and holds as long delays."""

import os
import struct
import tempfile
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from prviz.core.frames import Frame
from prviz.core.scores import Array
from prviz.export.budget import meet_budget
from prviz.export.clip import Clip
from prviz.export.palette import MOST_COLOURS, UNCHANGED, Change, Palette, indexed

_KEEP_PREVIOUS = 1
_MOST_QUEUED = 3
_TRAILER = b";"
_GREY_HEADER = 13 + 3 * 256
_OFFSET_AT = 9  # past the control block and the image separator


def write(clip: Clip, path: Path) -> None:
    if clip.max_bytes is None:
        _encode(clip, path, MOST_COLOURS)
    else:
        meet_budget(clip, clip.max_bytes, lambda clip, colours, limit: _encode(clip, path, colours, limit))


def _encode(clip: Clip, path: Path, colours: int, limit: float = float("inf")) -> int:
    """Returns the size written, and gives up as soon as that passes `limit`."""
    palette = Palette(clip, colours)
    screen = Image.new("P", clip.size)
    screen.putpalette(palette.colours.tobytes())
    # `save_all` would hold every frame in memory; so the header and each frame are written apart.
    header, _ = GifImagePlugin.getheader(screen, info={"duration": 1, **({"loop": 0} if clip.loop else {})})
    first, changes = indexed(clip, palette)
    # Pillow compresses frames on the second core while later ones are drawn.
    with path.open("wb") as file, tempfile.TemporaryFile() as scratch, ThreadPoolExecutor(1) as compressor:
        file.writelines(header)
        queue = deque([compressor.submit(_compressed, scratch, first, (0, 0), clip.frames[0])])
        for change in changes:
            queue.append(compressor.submit(_compressed, scratch, *_patch(change, clip.size[0]), change.frame))
            if len(queue) > _MOST_QUEUED:
                file.write(queue.popleft().result())
            if file.tell() > limit:
                break
        file.writelines([*(frame.result() for frame in queue), _TRAILER])
        return file.tell()


def _patch(change: Change, width: int) -> tuple[Array, tuple[int, int]]:
    """The smallest rectangle that holds the change, and its offset."""
    if not len(change.positions):
        return np.full((1, 1), UNCHANGED, dtype=np.uint8), (0, 0)
    top, bottom = int(change.positions[0]) // width, int(change.positions[-1]) // width
    rows = np.full((bottom - top + 1, width), UNCHANGED, dtype=np.uint8)
    rows.reshape(-1)[change.positions - top * width] = change.after
    columns = np.flatnonzero(rows.max(axis=0) != UNCHANGED)
    return rows[:, columns[0] : columns[-1] + 1], (int(columns[0]), top)


def _compressed(scratch: BinaryIO, patch: Array, offset: tuple[int, int], frame: Frame) -> bytes:
    """A frame's blocks, cut from a GIF of that frame alone. Pillow lets other threads run only for a real file."""
    timing = {"duration": frame.milliseconds, "disposal": _KEEP_PREVIOUS, "transparency": UNCHANGED}
    scratch.seek(0)
    Image.fromarray(patch).save(scratch, "GIF", optimize=False, interlace=False, **timing)
    length = scratch.tell() - _GREY_HEADER - len(_TRAILER)
    scratch.seek(_GREY_HEADER)
    blocks = scratch.read(length)
    return blocks[:_OFFSET_AT] + struct.pack("<HH", *offset) + blocks[_OFFSET_AT + 4 :]


def seal(file: BinaryIO, stamp: bytes) -> None:
    file.seek(-len(_TRAILER), os.SEEK_END)
    file.write(b"!\xfe" + bytes([len(stamp)]) + stamp + b"\0" + _TRAILER)
