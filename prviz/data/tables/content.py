"""A table's bytes: unpacked, within the limits, and as UTF-8 if they are text."""

import gzip
import io
import zlib
from collections import Counter
from typing import BinaryIO

import numpy as np

from prviz.data.checks import check_size
from prviz.decoding import decoded
from prviz.errors import PrvizError

GZIP, PARQUET, WORKBOOKS = b"\x1f\x8b", b"PAR1", (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_UNPACKED = 2_000_000_000
SMALL = 1 << 20
"""Below this many bytes, Python reads a file in less time than polars takes to import."""
_BLOCK = 1 << 20
_BEST_GZIP_RATIO = 1032


def read_stream(stream: BinaryIO | gzip.GzipFile, name: str) -> bytes:
    """Everything in a stream whose size is not known beforehand."""
    content, line_ends = io.BytesIO(), Counter[str]()
    while block := stream.read(_BLOCK):
        _count_rows(block, line_ends, name)
        content.write(block)
        check_unpacked(content.tell(), name)
    return content.getvalue()


def read_file(file: BinaryIO, name: str) -> bytes:
    packed = file.read(2) == GZIP
    size = file.seek(0, io.SEEK_END)
    if packed:
        return _unpacked(file, size, name)
    file.seek(0)
    line_ends = Counter[str]()
    while block := file.read(_BLOCK):
        _count_rows(block, line_ends, name)
    file.seek(0)
    return file.read(size)


def _unpacked(file: BinaryIO, size: int, name: str) -> bytes:
    # The last four bytes state the unpacked size, so most files past the limit are refused without unpacking.
    file.seek(max(0, size - 4))
    if (stated := int.from_bytes(file.read(4), "little")) <= size * _BEST_GZIP_RATIO:
        check_unpacked(stated, name, ", or is cut short")
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file) as stream:
            return read_stream(stream, name)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise PrvizError(f"{name} is not a table: it is not a whole gzip file ({error}). Save it again.") from None


def check_unpacked(size: int, name: str, otherwise: str = "") -> None:
    if size > MAX_UNPACKED:
        raise PrvizError(
            f"{name} holds more than {MAX_UNPACKED / 1e9:g} GB, which is the limit for packed or piped data"
            f"{otherwise}. Save it as a plain file, or export only the columns that are needed."
        )


def _count_rows(block: bytes, line_ends: Counter[str], name: str) -> None:
    line_ends.update({end: occurrences(block, end) for end in "\n\r" if end.encode() in block})
    check_size(max(line_ends.values(), default=0) - 1, name)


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
