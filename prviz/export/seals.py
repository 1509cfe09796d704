"""The stamp near the end of each output: a hash of what it was made from, and a hash of the file itself."""

import hashlib
import re
from collections.abc import Callable

_UNKNOWN_SOURCE = "0" * 64
"""Marks a file as prviz's own, without vouching for what it was made from."""
_STAMP = re.compile(rb"prviz:(?P<source>[0-9a-f]{64})\+(?P<content>[0-9a-f]{16})")
_CHECKSUM = 4
"""So many bytes after a stamp may depend on it, as a PNG's checksum does."""

Seal = Callable[[bytes, bytes], bytes]
"""A format's way to add a stamp to its content, where its readers ignore it."""


def sealed(content: bytes, seal: Seal, source: str | None = None) -> bytes:
    """`source` is the hash of what it is made from, if that is known."""

    def with_hash(content_hash: bytes) -> bytes:
        return seal(content, b"prviz:%s+%s" % ((source or _UNKNOWN_SOURCE).encode(), content_hash))

    # A trial seal shows what will stand around the stamp, which is then hashed.
    trial = _last_stamp(with_hash(b"0" * 16))
    assert trial is not None
    content_hash = _hash_around(trial)
    del trial  # it holds a copy of the file
    return with_hash(content_hash)


def closing_comment(template: bytes) -> Seal:
    """The seal of a text format: a last line, with the stamp in the place of %s."""
    return lambda content, stamp: content + template % stamp + b"\n"


def source_of(content: bytes) -> str | None:
    """What a file was made from, if it is as prviz left it."""
    stamp = _last_stamp(content)
    if stamp is None or stamp["content"] != _hash_around(stamp):
        return None
    return stamp["source"].decode()


def is_text(content: bytes) -> bool:
    """As git judges it, when it decides whether to convert line ends."""
    return b"\0" not in content[:8000]


def _last_stamp(content: bytes) -> re.Match[bytes] | None:
    stamps = list(_STAMP.finditer(content))
    return stamps[-1] if stamps else None


def _hash_around(stamp: re.Match[bytes]) -> bytes:
    content = stamp.string
    if is_text(content):
        around = hashlib.sha256((content[: stamp.start()] + content[stamp.end() :]).replace(b"\r\n", b"\n"))
    else:
        around = hashlib.sha256(memoryview(content)[: stamp.start()])  # a video is too large to copy lightly
        around.update(content[stamp.end() + _CHECKSUM :])
    return around.hexdigest()[:16].encode()
