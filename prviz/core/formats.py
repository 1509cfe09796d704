"""The formats that can be written. Each has a module of its name in `export`."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Format:
    moves: bool
    place: str | None = None
    """What it is drawn for, unless the scene names a place or a size."""


FORMATS = {
    "gif": Format(moves=True),
    "mp4": Format(moves=True),
    "webp": Format(moves=True),
    "html": Format(moves=True),
    "pptx": Format(moves=True, place="slide"),
    "png": Format(moves=False),
    "svg": Format(moves=False),
    "pdf": Format(moves=False),
}


def format_of(path: Path) -> str | None:
    extension = path.suffix.lower().removeprefix(".")
    return extension if extension in FORMATS else None
