"""A table's bytes: unpacked, within the limits, and as UTF-8 if they are text."""

import gzip
import io
import zlib
from typing import BinaryIO

import numpy as np

from prviz.data.checks import check_size
from prviz.decoding import decoded
from prviz.errors import PrvizError

MAX_UNPACKED = 2_000_000_000
SMALL = 1 << 20
"""Below this many bytes, Python reads a file in less time than polars takes to import."""
_BLOCK = 1 << 20


def read_stream(stream: BinaryIO | gzip.GzipFile, name: str, is_a_file: bool = False) -> bytes:
    """It stops as soon as a limit is passed. A plain file's only limit is on its rows."""
    content, feeds, returns = io.BytesIO(), 0, 0
    while block := stream.read(_BLOCK):
        content.write(block)
        feeds += occurrences(block, "\n")
        returns += occurrences(block, "\r")
        check_size(max(feeds, returns) - 1, name)
        if not is_a_file:
            check_unpacked(content.tell(), name)
    return content.getvalue()


def unpacked(content: bytes, name: str) -> bytes:
    try:
        return read_stream(gzip.open(io.BytesIO(content)), name)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise PrvizError(f"{name} is not a table: it is not a whole gzip file ({error}). Save it again.") from None


def check_unpacked(size: int, name: str) -> None:
    if size > MAX_UNPACKED:
        raise PrvizError(
            f"{name} holds more than {MAX_UNPACKED / 1e9:g} GB, which is the limit for packed or piped data. "
            "Save it as a plain file, or export only the columns that are needed."
        )


def as_utf8(content: bytes, name: str) -> bytes:
    """With \\n line ends. Most large files are ASCII, and are not copied."""
    if not content.isascii():
        content = decoded(content).encode()
    if (at := content.find(b"\0")) >= 0:
        line = content.count(b"\n", 0, at) + 1
        raise not_a_table(name, f"line {line:,} holds a NUL byte, which text does not")
    return content.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in content else content


def not_a_table(name: str, cause: str) -> PrvizError:
    return PrvizError(
        f"{name} is not a table that prviz reads: {cause}. Save it as CSV (UTF-8), TSV, JSON, Parquet, npz or xlsx, "
        "packed with gzip or not at all."
    )


def occurrences(content: bytes, character: str, start: int = 0) -> int:
    """Five times as fast as `bytes.count`."""
    codes = np.frombuffer(content, dtype=np.uint8)
    return sum(
        int(np.count_nonzero(codes[at : at + _BLOCK] == ord(character))) for at in range(start, len(codes), _BLOCK)
    )
