"""Putting a finished draft in its place, without losing what was there."""

import itertools
import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

from prviz.errors import Notify

BLANK_STAMP = b"prviz:" + b"0" * 64
"""Marks a file as prviz's own, without vouching for what it was made from."""
# A stamp with markup after it is that of a figure pasted into someone's page.
_STAMP = re.compile(rb"prviz:[0-9a-f]{64}(?! -->\s*\S)")
_TAIL = 256
_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)


class FileHeldError(OSError):
    """The folder can be written to, but the file in it cannot be replaced."""


def publish(draft: Path, path: Path, on_backup: Notify | None) -> None:
    """A rename is atomic only within one file system, so the finished draft is first copied beside its target."""
    keep = on_backup is not None and _is_foreign(path)
    # A link is written through, unless it leads to a file to keep: then the link itself is set aside.
    place = path if keep else path.resolve()
    beside = place.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("rb") as source, beside.open("xb") as copy:
            shutil.copyfileobj(source, copy)
            copy.flush()
            os.fsync(copy.fileno())
        if on_backup and keep:
            _set_aside(path, on_backup)
        _rename(beside, place)
    finally:
        beside.unlink(missing_ok=True)


def _is_foreign(path: Path) -> bool:
    """Whether the file holds something that prviz did not write."""
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL))
            tail = file.read()
    except OSError:
        return True
    return bool(tail) and not _STAMP.search(tail)


def _set_aside(path: Path, on_backup: Notify) -> None:
    for number in itertools.count(1):
        backup = path.with_stem(f"{path.stem}.backup" + f"-{number}" * (number > 1))
        # Creating the name claims it, even against another process.
        with suppress(FileExistsError):
            if not backup.is_dir():
                backup.touch(exist_ok=False)
                break
    try:
        with suppress(FileNotFoundError):  # another run has just set it aside
            _rename(path, backup)
    finally:
        if backup.stat().st_size:
            on_backup(f"{path} was not written by prviz, so it is kept as {backup}.")
        else:
            backup.unlink()


def _rename(old: Path, new: Path) -> None:
    """Windows renames nothing that is open. A virus scanner or a preview lets go in a moment; PowerPoint does not."""
    for pause in (0, *_PAUSES):
        time.sleep(pause)
        with suppress(PermissionError):
            old.replace(new)
            return
    raise FileHeldError("it is read-only, or open in another program such as PowerPoint")
