"""CSV, TSV and space-separated text. `csv` says what a file holds; polars is a shortcut for large, regular ones."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from prviz.data.tables.content import SMALL, occurrences
from prviz.data.tables.header import SAMPLE_ROWS, Row, split_header
from prviz.data.tables.numbers import decimal_marks, looks_numeric, plain_numbers
from prviz.data.tables.table import Table, table_of_text
from prviz.errors import Notify, PrvizError, others, quoted

_HEAD = 2000
_SEPARATORS = "\t;|, "
"""In order of precedence: a comma may be a decimal mark, and a space part of a name."""


@dataclass(frozen=True)
class _Delimited:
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

    def has_cell_of_several_lines(self, first_line: int) -> bool:
        """Such a cell may be a quote that was never closed, and that swallows the rows below."""
        return b'"' in self.content and any("\n" in cell for row in self.rows(first_line) for cell in row.cells)


def read_delimited(content: bytes, name: str, notify: Notify) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), min(len(content), 2**31 - 1)))  # a cell may hold a document
    text = _split(name, content)
    header, body = split_header(list(islice(text.rows(), SAMPLE_ROWS)), name, notify)
    if not body:
        return Table(name, [], [], 0, str)
    headers, start = _headers(header, body), body[0].number

    def place(row: int) -> str:
        return f"line {next(islice(text.rows(start), row, None)).number:,}"

    if len(content) >= SMALL and (table := _read_with_polars(text, start, headers, place)):
        return table
    return table_of_text(name, headers, _transposed(list(_body(text, start, len(headers))), len(headers)), place)


def _body(text: _Delimited, start: int, width: int) -> Iterator[Row]:
    """The rows of data, each with the right number of cells."""
    first_ragged, ragged = None, 0
    for row in text.rows(start, strict=text.has_cell_of_several_lines(start)):
        if len(row.cells) < width or any(row.cells[width:]):
            first_ragged = first_ragged or row
            ragged += 1
        yield row
    if first_ragged:
        raise _ragged(text, first_ragged, ragged, width)


def _transposed(rows: Sequence[Row], width: int) -> list[list[str]]:
    return [[row.cells[index] if index < len(row.cells) else "" for row in rows] for index in range(width)]


def _split(name: str, content: bytes) -> _Delimited:
    """Choose the separator that leaves rows of equal length with a number in them.

    General sniffers go by regularity alone, and so take the decimal comma in `1;0,35` or a title for the table.
    """
    sample = content[: content.rfind(b"\n", 0, 1 << 17) + 1 or None] if len(content) > 1 << 17 else content

    def text(content: bytes, separator: str) -> _Delimited:
        if separator == " ":
            content = re.sub(rb"(?m)^ | $", b"", re.sub(rb"[ \t]{2,}|\t", b" ", content))
        return _Delimited(name, content, separator)

    def merit(separator: str) -> tuple[bool, ...]:
        try:
            rows = list(islice(text(sample if separator == " " else content, separator).rows(), SAMPLE_ROWS))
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
    # numpy's savetxt writes the header as a comment.
    if names[0] == "#" and len(names) == width + 1:
        del names[0]
    elif names[0].startswith("# ") and not names[0].startswith("# of "):
        names[0] = names[0].removeprefix("# ")
    # R names no column for its row names. They are unique, which unquoted decimal commas are not.
    if width == len(names) + 1 and len({row.cells[0] for row in body}) == len(body):
        return ["", *names]
    return names[: max(header.width, *(row.width for row in body))]


def _read_with_polars(text: _Delimited, start: int, headers: list[str], place: Callable[[int], str]) -> Table | None:
    """`None` if polars cannot be trusted with the file: it takes the quote in `12" tv` for the start of a cell."""
    import polars as pl

    from prviz.data.tables.series import SeriesColumn, blank_rows

    width, offset = len(headers), 0
    for _ in range(start - 1):
        offset = text.content.index(b"\n", offset) + 1
    heads = _transposed(list(islice(text.rows(start), _HEAD)), width)
    marks = decimal_marks(heads)

    def likely_type(head: list[str]) -> pl.DataType:
        """Numbers take a fraction of the room of text."""
        distinct = set(head)
        if marks == {","} or plain_numbers(head) is None:
            return pl.String()
        if distinct <= {"0", "1", "-1"}:
            return pl.Int32()
        if re.search("[.eE]", "".join(head)):
            return pl.Float64() if len(distinct) > 100 else pl.String()
        return pl.Int64() if len(distinct) > _HEAD / 2 else pl.String()  # ids; groups keep their spelling

    def read(types: list[pl.DataType] | None) -> pl.DataFrame:
        return pl.read_csv(
            text.content,
            has_header=False,
            skip_lines=start - 1,
            separator=text.separator,
            infer_schema=False,
            schema_overrides=types,
            truncate_ragged_lines=True,
        )[:, :width]

    try:
        try:
            frame = read([likely_type(head) for head in heads])
        except pl.exceptions.PolarsError:
            frame = read(None)
    except pl.exceptions.PolarsError:
        return None
    if (blank := blank_rows(frame)).any():
        frame = frame.filter(~blank)
    separators = occurrences(text.content, text.separator, offset)
    regular = separators == frame.height * (width - 1) and not frame[:, -1].has_nulls()
    regular = frame.width == width and (regular or _same_separators(text, offset, width, frame.height))
    if not regular and sum(1 for _ in _body(text, start, width)) != frame.height:
        return None

    def as_written(index: int) -> pl.Series:
        return read(None).to_series(index).filter(~blank)

    columns = [
        SeriesColumn(series.clone, marks, None if series.dtype == pl.String else partial(as_written, index))
        for index, series in enumerate(frame)
    ]
    return Table(text.name, headers, columns, frame.height, place)


def _same_separators(text: _Delimited, offset: int, width: int, height: int) -> bool:
    """Whether each line has the right number outside quotes. It saves walking a file with empty or quoted cells."""
    separator = text.separator.encode()
    rest = bytes(set(range(256)) - {*separator, *b'"\n'})
    marks = text.content.translate(None, rest)[len(text.content[:offset].translate(None, rest)) :]
    marks = re.sub(rb'"[^"\n]*"', b"", marks.replace(b'""', b""))
    return marks.rstrip(b"\n") + b"\n" == (separator * (width - 1) + b"\n") * height


def _ragged(text: _Delimited, first: Row, count: int, width: int) -> PrvizError:
    remedy = "Correct the row."
    if text.separator == "," and len(first.cells) > width:
        remedy = "If its numbers have decimal commas, quote them or separate the columns with semicolons."
    elif text.separator == " " and b"inst#" in text.content[:4000]:
        remedy = "Weka's plain text leaves its error column blank: export the predictions as CSV."
    return PrvizError(
        f"{text.name}, line {first.number:,}: {quoted(text.separator.join(first.cells))} has {len(first.cells)} "
        f"of the table's {width} columns{others(count)}. {remedy}"
    )
