"""The formats. Each is a module of that name with `write(clip, path)` and `seal(file, stamp)`, imported when used."""

import tempfile
from importlib import import_module
from pathlib import Path

from prviz.core.formats import FORMATS, format_of
from prviz.errors import Notify, OutputError
from prviz.export.clip import Clip
from prviz.export.publishing import BLANK_STAMP, FileHeldError, publish

__all__ = ["FORMATS", "format_of", "write"]


def write(
    clip: Clip, path: Path, format_name: str, stamp: bytes | None = None, on_backup: Notify | None = None
) -> None:
    """Write `path` whole or not at all. With `on_backup`, a file there that prviz did not write is kept beside it.

    The stamp goes at the file's very end. So it can never be parted from the picture, and a cut file has none.
    """
    writer = import_module(f"{__name__}.{format_name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="prviz-", ignore_cleanup_errors=True) as scratch:
            draft = Path(scratch, f"draft.{format_name}")
            writer.write(clip, draft)
            with draft.open("r+b") as file:
                writer.seal(file, stamp or BLANK_STAMP)
            publish(draft, path, on_backup)
    except OSError as error:
        cause = error.strerror or str(error)
        remedy = "Check the folder, its permissions and the free space there and in the temporary folder."
        if isinstance(error, FileHeldError):
            remedy = "Close it there, or write to another name."
        raise OutputError(f"cannot write {path}: {cause}. {remedy} Any earlier file is unchanged.") from None
