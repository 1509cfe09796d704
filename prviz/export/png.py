"""A still, in pixels."""

import zlib
from pathlib import Path

from prviz.core.places import PRINT_DPI
from prviz.export.clip import Clip
from prviz.render.png import as_png

_END_CHUNK = 12


def write(clip: Clip, path: Path) -> None:
    raster = clip.raster()
    raster.paint(clip.stills[0])
    path.write_bytes(as_png(raster.pixels[..., :3], PRINT_DPI if clip.inches else None))


def seal(content: bytes, stamp: bytes) -> bytes:
    text = b"Comment\0" + stamp
    chunk = len(text).to_bytes(4) + b"tEXt" + text + zlib.crc32(b"tEXt" + text).to_bytes(4)
    return content[:-_END_CHUNK] + chunk + content[-_END_CHUNK:]
