"""Putting a finished draft in its place, without losing what was there."""

import itertools
import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

from prviz.errors import Notify
from prviz.export.seals import source_of

_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)


class FileHeldError(OSError):
    """The folder can be written to, but the file in it cannot be replaced."""


def publish(content: bytes, path: Path, on_backup: Notify) -> None:
    """Whatever was there is kept under another name, unless it is empty, or is prviz's own and unchanged."""
    keep = _is_someones_work(path)
    # A link is written through, unless it leads to a file to keep: then the link itself is set aside.
    place = path if keep else path.resolve()
    place.parent.mkdir(parents=True, exist_ok=True)
    # A rename is atomic only within one file system, so the content is first written beside its target.
    beside = place.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with beside.open("xb") as file:
            if path.is_file():
                _copy_permissions(path, beside)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if keep:
            _set_aside(path, on_backup)
        _rename(beside, place)
    finally:
        beside.unlink(missing_ok=True)


def _is_someones_work(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        content = path.read_bytes()
    except OSError:
        return True
    return bool(content) and source_of(content) is None


def _copy_permissions(old: Path, new: Path) -> None:
    """Windows has no such bits, but for one that would stop the draft from being removed."""
    if sys.platform != "win32":
        status = old.stat()
        with suppress(OSError):  # only root may give a file away, and only a member may set its group
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)
        with suppress(OSError):  # as on a FAT drive
            shutil.copymode(old, new)


def _set_aside(path: Path, on_backup: Notify) -> None:
    for number in itertools.count(1):
        backup = path.with_stem(f"{path.stem}.backup" if number == 1 else f"{path.stem}.backup-{number}")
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
            # Most editors drop the stamp, so an edited figure cannot be told from any other file.
            on_backup(f"{path} was edited, or was not written by prviz, so it is kept as {backup}.")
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
