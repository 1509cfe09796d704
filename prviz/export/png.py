"""A still, in pixels."""

import os
from pathlib import Path
from typing import BinaryIO

from PIL import Image, PngImagePlugin

from prviz.core.places import PRINT_DPI
from prviz.export.clip import Clip

_END_CHUNK = 12


def write(clip: Clip, path: Path) -> None:
    raster = clip.raster()
    raster.paint(clip.stills[0])
    Image.fromarray(raster.pixels).convert("RGB").save(path, "PNG", dpi=(PRINT_DPI, PRINT_DPI) if clip.inches else None)


def seal(file: BinaryIO, stamp: bytes) -> None:
    file.seek(-_END_CHUNK, os.SEEK_END)
    PngImagePlugin.putchunk(file, b"tEXt", b"Comment\0" + stamp)
    PngImagePlugin.putchunk(file, b"IEND", b"")
