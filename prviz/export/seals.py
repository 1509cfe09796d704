"""The stamp near the end of each output: a hash of what it was made from, and a hash of the file itself."""

import hashlib
import io
import re
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import BinaryIO

UNKNOWN_SOURCE = "0" * 64
"""Marks a file as prviz's own, without vouching for what it was made from."""
_STAMP = re.compile(rb"prviz:(?P<source>[0-9a-f]{64})(?:\+(?P<content>[0-9a-f]{16}))?")
_CHECKSUM = 4
"""So many bytes after a stamp may depend on it, as a PNG's checksum does."""

Seal = Callable[[BinaryIO, bytes], None]
"""A format's way to add a stamp where its readers ignore it."""


class Origin(Enum):
    OURS = auto()
    EDITED = auto()
    """prviz wrote it, and someone may have changed it since."""
    FOREIGN = auto()


def seal_file(path: Path, seal: Seal, source: str) -> None:
    """A trial seal shows what will stand around the stamp, which is then hashed."""
    unsealed = path.read_bytes()

    def sealed(content_hash: bytes) -> bytes:
        file = io.BytesIO(unsealed)
        seal(file, b"prviz:%s+%s" % (source.encode(), content_hash))
        return file.getvalue()

    trial = sealed(b"0" * 16)
    stamp = _last_stamp(trial)
    assert stamp is not None
    path.write_bytes(sealed(_hash_around(stamp)))


def source_of(content: bytes) -> str | None:
    """What a file was made from, if it is as prviz left it."""
    stamp = _last_stamp(content)
    if stamp is None or stamp["content"] != _hash_around(stamp):
        return None
    return stamp["source"].decode()


def origin_of(content: bytes) -> Origin:
    stamp = _last_stamp(content)
    if stamp is None:
        return Origin.FOREIGN
    if stamp["content"] is None:
        # Only text can be edited and keep its stamp in place, and a stamp with no hash of the content cannot tell.
        is_at_the_end = len(content) - stamp.start() < 256
        return Origin.OURS if is_at_the_end and not is_text(content) else Origin.EDITED
    return Origin.OURS if stamp["content"] == _hash_around(stamp) else Origin.EDITED


def is_text(content: bytes) -> bool:
    """As git judges it, when it decides whether to convert line ends."""
    return b"\0" not in content[:8000]


def _last_stamp(content: bytes) -> re.Match[bytes] | None:
    stamps = list(_STAMP.finditer(content))
    return stamps[-1] if stamps else None


def _hash_around(stamp: re.Match[bytes]) -> bytes:
    content = stamp.string
    if is_text(content):
        around = (content[: stamp.start()] + content[stamp.end() :]).replace(b"\r\n", b"\n")
    else:
        around = content[: stamp.start()] + content[stamp.end() + _CHECKSUM :]
    return hashlib.sha256(around).hexdigest()[:16].encode()
