"""The formats. Each is a module of that name with `write(clip, path)` and `seal(file, stamp)`, imported when used."""

import os
import shutil
import tempfile
import uuid
from importlib import import_module
from pathlib import Path

from prviz.core.formats import FORMATS, format_of
from prviz.errors import OutputError
from prviz.export.clip import Clip

__all__ = ["FORMATS", "format_of", "write"]


def write(clip: Clip, path: Path, format_name: str, stamp: bytes | None = None) -> None:
    """Write `path` whole or not at all.

    The stamp goes at the file's very end. So it can never be parted from the picture, and a cut file has none.
    """
    writer = import_module(f"{__name__}.{format_name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="prviz-", ignore_cleanup_errors=True) as scratch:
            draft = Path(scratch, f"draft.{format_name}")
            writer.write(clip, draft)
            if stamp:
                with draft.open("r+b") as file:
                    writer.seal(file, stamp)
            _publish(draft, path)
    except OSError as error:
        cause = error.strerror or str(error)
        remedy = "Check the folder, its permissions and the free space there and in the temporary folder."
        raise OutputError(f"cannot write {path}: {cause}. {remedy} Any earlier file is unchanged.") from None


def _publish(draft: Path, path: Path) -> None:
    """A rename is atomic only within one file system, so the finished draft is first copied beside its target."""
    path = path.resolve()
    beside = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("rb") as source, beside.open("xb") as copy:
            shutil.copyfileobj(source, copy)
            copy.flush()
            os.fsync(copy.fileno())
        beside.replace(path)
    finally:
        beside.unlink(missing_ok=True)
