"""A still, as vectors. Letters are outlines, so it looks the same without the font."""

import os
from pathlib import Path
from typing import BinaryIO

import matplotlib

from prviz.export.clip import Clip


def write(clip: Clip, path: Path) -> None:
    figure = clip.renderer.figure_at(clip.stills[0])
    metadata = {"Date": None, "Creator": "prviz", "Title": clip.title, "Description": clip.alt}
    with matplotlib.rc_context({"svg.hashsalt": "prviz"}), path.open("wb") as file:
        figure.savefig(file, format="svg", metadata=metadata, dpi=2 * figure.dpi)


def seal(file: BinaryIO, stamp: bytes) -> None:
    file.seek(0, os.SEEK_END)
    file.write(b"<!-- " + stamp + b" -->\n")
