"""The formats. Each is a module with `write(clip, path)` and `seal(content, stamp)`, imported when it is used."""

import errno
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from prviz.errors import Notify, OutputError
from prviz.export.clip import Clip
from prviz.export.publishing import FileHeldError, publish
from prviz.export.seals import sealed


def write(clips: Sequence[Clip], path: Path, format_name: str, *, source: str | None, on_backup: Notify) -> None:
    """Only a deck takes several clips. `source` is the hash of what the file is made from."""
    writer = import_module(f"{__name__}.{format_name}")
    with explained(path), tempfile.TemporaryDirectory(prefix="prviz-", ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch, f"draft.{format_name}")
        writer.write(*clips, path=draft)
        for clip in clips:
            check_letters(clip, format_name)
        publish(sealed(draft.read_bytes(), writer.seal, source), path, on_backup)


def check_letters(clip: Clip, format_name: str) -> None:
    leaves_fonts_to_the_reader = format_name == "html" or (format_name == "svg" and clip.svg_text)
    if not leaves_fonts_to_the_reader:
        clip.fonts.refuse_boxes()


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
