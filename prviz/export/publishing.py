"""Putting a finished draft in its place, without losing what was there."""

import itertools
import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

from prviz.errors import Notify
from prviz.export.seals import Origin, origin_of

_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)


class FileHeldError(OSError):
    """The folder can be written to, but the file in it cannot be replaced."""


def publish(draft: Path, path: Path, keep_foreign: bool, on_backup: Notify) -> None:
    """A rename is atomic only within one file system, so the finished draft is first copied beside its target."""
    origin = _origin(path)
    keep = origin is Origin.EDITED or (origin is Origin.FOREIGN and keep_foreign)
    # A link is written through, unless it leads to a file to keep: then the link itself is set aside.
    place = path if keep else path.resolve()
    beside = place.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("rb") as source, beside.open("xb") as copy:
            if path.is_file():
                _copy_permissions(path, beside)
            shutil.copyfileobj(source, copy)
            copy.flush()
            os.fsync(copy.fileno())
        if keep:
            _set_aside(path, origin, on_backup)
        _rename(beside, place)
    finally:
        beside.unlink(missing_ok=True)


def _origin(path: Path) -> Origin | None:
    """`None` if there is nothing to lose."""
    if not path.is_file():
        return None
    try:
        content = path.read_bytes()
    except OSError:
        return Origin.FOREIGN
    return origin_of(content) if content else None


def _copy_permissions(old: Path, new: Path) -> None:
    """Windows has no such bits, but for one that would stop the draft from being removed."""
    if sys.platform != "win32":
        status = old.stat()
        with suppress(OSError):  # only root may give a file away, and only a member may set its group
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)
        with suppress(OSError):  # as on a FAT drive
            shutil.copymode(old, new)


def _set_aside(path: Path, origin: Origin | None, on_backup: Notify) -> None:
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
            cause = (
                "may have been edited since prviz wrote it" if origin is Origin.EDITED else "was not written by prviz"
            )
            on_backup(f"{path} {cause}, so it is kept as {backup}.")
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
