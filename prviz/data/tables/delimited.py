"""CSV, TSV and space-separated text. polars reads the cells; `csv` walks the lines that need explaining."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import BinaryIO

import numpy as np
import polars as pl

from prviz.data.checks import check_size
from prviz.data.tables.header import SAMPLE_ROWS, Row, split_header
from prviz.data.tables.numbers import looks_numeric
from prviz.data.tables.table import Table, blank_rows
from prviz.decoding import decoded
from prviz.errors import Notify, PrvizError, others, quoted

_BLOCK = 1 << 20
_SEPARATORS = "\t;|, "
"""In order of precedence: a comma may be a decimal mark, and a space part of a name."""


@dataclass(frozen=True)
class _Text:
    name: str
    content: bytes
    """UTF-8, with \\n line ends."""
    separator: str

    def rows(self, first_line: int = 1, strict: bool = False) -> Iterator[Row]:
        """Rows that are not blank."""
        lines = islice(io.TextIOWrapper(io.BytesIO(self.content), encoding="utf-8"), first_line - 1, None)
        reader = csv.reader(lines, delimiter=self.separator, strict=strict)
        number = first_line
        try:
            for cells in reader:
                if "".join(cells).strip():
                    yield Row(number, [cell.strip() for cell in cells])
                number = first_line + reader.line_num
        except csv.Error as error:
            raise PrvizError(f"{self.name}, line {number:,}: {error}. Check the quotes on that line.") from None


def read_delimited(file: BinaryIO, name: str, notify: Notify) -> Table:
    text = _split(name, _utf8(file, name))
    header, body = split_header(list(islice(text.rows(), SAMPLE_ROWS)), name, notify)
    if not body:
        return Table(name, [], pl.DataFrame(), str)
    headers, start = _headers(header, body), body[0].number
    frame = _cells(text, start, len(headers))
    return Table(name, headers, frame, lambda row: f"line {next(islice(text.rows(start), row, None)).number:,}")


def _utf8(file: BinaryIO, name: str) -> bytes:
    line_ends: Counter[str] = Counter()
    while block := file.read(_BLOCK):
        line_ends.update({end: _occurrences(block, end) for end in "\n\r"})
        check_size(max(line_ends.values(), default=0) - 1, name)
    file.seek(0)
    text = decoded(file.read())
    if "\0" in text or text.startswith(('{"', "[{", "{\n", "[\n")):
        raise PrvizError(
            f"{name} is not a table that prviz reads. Save it uncompressed, as CSV (UTF-8), TSV, Parquet or xlsx."
        )
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).encode()


def _occurrences(content: bytes, character: str, start: int = 0) -> int:
    """Five times as fast as `bytes.count`."""
    codes = np.frombuffer(content, dtype=np.uint8)
    return sum(
        int(np.count_nonzero(codes[at : at + _BLOCK] == ord(character))) for at in range(start, len(codes), _BLOCK)
    )


def _split(name: str, content: bytes) -> _Text:
    """Choose the separator that leaves rows of equal length with a number in them.

    General sniffers go by regularity alone, and so take the decimal comma in `1;0,35` or a title for the table.
    """
    sample = content[: content.rfind(b"\n", 0, 1 << 17) + 1 or None] if len(content) > 1 << 17 else content

    def text(content: bytes, separator: str) -> _Text:
        if separator == " ":
            content = re.sub(rb"(?m)^ | $", b"", re.sub(rb"[ \t]{2,}|\t", b" ", content))
        return _Text(name, content, separator)

    def merit(separator: str) -> tuple[bool, ...]:
        try:
            rows = list(islice(text(sample, separator).rows(), SAMPLE_ROWS))
        except PrvizError:
            return False, False, False
        rows = rows[len(rows) // 2 :]
        split = [row for row in rows if row.filled > 1]
        # Splitting "1 0,35" at its comma leaves "1 0", which is two numbers.
        numeric = [row for row in split if any(map(looks_numeric, row.cells)) and not _holds_two_numbers(row)]
        with_gaps = [row for row in rows if len(row.cells) > 1]
        return tuple(2 * len(found) >= len(rows) > 0 for found in (numeric, split, with_gaps))

    return text(content, max(_SEPARATORS, key=merit))


def _holds_two_numbers(row: Row) -> bool:
    return len(row.cells) == 2 and any(re.fullmatch(r"\S+ +-?0|\d+ +[01]", cell) for cell in row.cells)


def _headers(header: Row | None, body: Sequence[Row]) -> list[str]:
    width = Counter(row.width for row in body).most_common(1)[0][0]
    if header is None:
        return [""] * width
    names = [cell.strip('"') for cell in header.cells]
    # R names no column for its row names. They are unique, which unquoted decimal commas are not.
    if width == len(names) + 1 and len({row.cells[0] for row in body}) == len(body):
        return ["", *names]
    return names[: max(header.width, *(row.width for row in body))]


def _cells(text: _Text, start: int, width: int) -> pl.DataFrame:
    offset = 0
    for _ in range(start - 1):
        offset = text.content.index(b"\n", offset) + 1
    try:
        frame = pl.read_csv(
            text.content,
            has_header=False,
            skip_lines=start - 1,
            separator=text.separator,
            infer_schema=False,
            truncate_ragged_lines=True,
        )[:, :width]
    except pl.exceptions.PolarsError:
        _refuse_ragged(text, start, width)
        raise _stray_quote(text, start) from None
    if (blank := blank_rows(frame)).any():
        frame = frame.filter(~blank)
    separators = _occurrences(text.content, text.separator, offset)
    regular = separators == frame.height * (width - 1) and frame.width == width and not frame[:, -1].has_nulls()
    if not regular and _refuse_ragged(text, start, width) != frame.height:
        raise _stray_quote(text, start)
    return frame


def _refuse_ragged(text: _Text, start: int, width: int) -> int:
    """Returns the number of rows, if all have the right width."""
    first, ragged, total = None, 0, 0
    for row in text.rows(start, strict=True):
        total += 1
        if len(row.cells) < width or any(row.cells[width:]):
            first, ragged = first or row, ragged + 1
    if first:
        remedy = "Correct the row."
        if text.separator == "," and len(first.cells) > width:
            remedy = "If its numbers have decimal commas, quote them or separate the columns with semicolons."
        raise PrvizError(
            f"{text.name}, line {first.number:,}: {quoted(text.separator.join(first.cells))} has {len(first.cells)} "
            f"of the table's {width} columns{others(ragged)}. {remedy}"
        )
    return total


def _stray_quote(text: _Text, start: int) -> PrvizError:
    line = next((row.number for row in text.rows(start) if any('"' in cell for cell in row.cells)), start)
    return PrvizError(
        f"{text.name}, line {line:,}: a quote inside a cell hides where rows end. Quote the whole cell and double "
        'the quote inside, as in "12"" screen".'
    )
