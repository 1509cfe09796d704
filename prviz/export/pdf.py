"""Stills as vectors, a page each, with text that can be selected."""

import os
from pathlib import Path
from typing import BinaryIO

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages

from prviz.export.clip import Clip


def write(clip: Clip, path: Path) -> None:
    metadata = {"CreationDate": None, "Creator": "prviz", "Title": clip.title, "Subject": clip.alt}
    # Publishers' checks reject the default Type 3 fonts.
    with (
        matplotlib.rc_context({"pdf.fonttype": 42}),
        path.open("wb") as file,
        PdfPages(file, metadata=metadata) as pages,
    ):
        for frame in clip.stills:
            figure = clip.renderer.figure_at(frame)
            pages.savefig(figure, dpi=2 * figure.dpi)


def seal(file: BinaryIO, stamp: bytes) -> None:
    """A comment before the closing pointer to the cross-references, which moves no object."""
    start = file.seek(-64, os.SEEK_END)
    ending = file.read()
    pointer = ending.rindex(b"startxref")
    file.seek(start + pointer)
    file.write(b"% " + stamp + b"\n" + ending[pointer:])
