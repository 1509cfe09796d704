"""The formats. Each is a module of that name with `write(clip, path)` and `seal(file, stamp)`, imported when used."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from prviz.core.formats import FORMATS, format_of
from prviz.errors import Notify, OutputError
from prviz.export.clip import Clip
from prviz.export.publishing import FileHeldError, publish
from prviz.export.seals import sealed

__all__ = ["FORMATS", "check_writable", "drafting", "explained", "format_of", "write"]


def write(clip: Clip, path: Path, format_name: str, *, source: str | None, on_backup: Notify) -> None:
    writer = import_module(f"{__name__}.{format_name}")
    leaves_fonts_to_the_reader = format_name == "html" or (format_name == "svg" and clip.svg_text)
    with drafting(path, format_name, source=source, on_backup=on_backup) as draft:
        if not leaves_fonts_to_the_reader:
            clip.fonts.refuse_boxes()  # the layout has measured nearly every text by now
        writer.write(clip, draft)
        if not leaves_fonts_to_the_reader:
            clip.fonts.refuse_boxes()


@contextmanager
def drafting(path: Path, format_name: str, *, source: str | None, on_backup: Notify) -> Iterator[Path]:
    """A draft to write, which becomes `path` once it is whole. `source` is the hash of what it is made from."""
    with explained(path), tempfile.TemporaryDirectory(prefix="prviz-", ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch, f"draft.{format_name}")
        yield draft
        seal = import_module(f"{__name__}.{format_name}").seal
        publish(sealed(draft.read_bytes(), seal, source), path, on_backup)


def check_writable(path: Path) -> None:
    """Find out before drawing, and leave nothing behind."""
    with explained(path):
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        nearest = next(folder for folder in path.resolve().parents if folder.exists())
        probe = nearest / f".{os.urandom(6).hex()}.part"
        probe.touch(exist_ok=False)
        probe.unlink()


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        remedy = "Check the folder, its permissions and the free space there and in the temporary folder."
        if isinstance(error, FileHeldError):
            remedy = "Close it there, or write to another name."
        raise OutputError(f"cannot write {path}: {cause}. {remedy} Any earlier file is unchanged.") from None
