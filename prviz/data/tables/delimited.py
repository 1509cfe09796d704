"""CSV, TSV and space-separated text. `csv` reads small files and explains faults; polars reads large ones."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from prviz.data.columns import HEAD
from prviz.data.tables.content import SMALL, occurrences
from prviz.data.tables.header import SAMPLE_ROWS, Row, split_header
from prviz.data.tables.numbers import decimal_marks, looks_numeric, plain_numbers
from prviz.data.tables.table import Table, table_of_text
from prviz.errors import Notify, PrvizError, others, quoted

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


def read_delimited(content: bytes, name: str, notify: Notify) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), min(len(content), 2**31 - 1)))  # a cell may hold a document
    text = _split(name, content)
    header, body = split_header(list(islice(text.rows(), SAMPLE_ROWS)), name, notify)
    if not body:
        return Table(name, [], [], 0, str)
    headers, start = _headers(header, body), body[0].number

    def place(row: int) -> str:
        return f"line {next(islice(text.rows(start), row, None)).number:,}"

    if len(content) < SMALL:
        with suppress(PrvizError):  # polars is less strict about quotes
            rows = list(text.rows(start, strict=True))
            _refuse_ragged(text, rows, len(headers))
            return table_of_text(name, headers, _transposed(rows, len(headers)), place)
    return _read_with_polars(text, start, headers, place)


def _transposed(rows: Sequence[Row], width: int) -> list[list[str]]:
    return [[row.cells[index] if index < len(row.cells) else "" for row in rows] for index in range(width)]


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
    # R names no column for its row names. They are unique, which unquoted decimal commas are not.
    if width == len(names) + 1 and len({row.cells[0] for row in body}) == len(body):
        return ["", *names]
    return names[: max(header.width, *(row.width for row in body))]


def _read_with_polars(text: _Text, start: int, headers: list[str], place: Callable[[int], str]) -> Table:
    import polars as pl

    from prviz.data.tables.series import blank_rows, table_of_frame

    width, offset = len(headers), 0
    for _ in range(start - 1):
        offset = text.content.index(b"\n", offset) + 1
    heads = _transposed(list(islice(text.rows(start), HEAD)), width)
    marks = decimal_marks(heads)

    def likely_type(head: list[str]) -> pl.DataType:
        """Numbers take a fraction of the room of text. Few values may be names, and must stay as they are written."""
        distinct = set(head)
        if marks == {","} or plain_numbers(head) is None:
            return pl.String()
        if distinct <= {"0", "1", "-1"}:
            return pl.Int32()
        return pl.Float64() if len(distinct) > 100 and any("." in cell for cell in distinct) else pl.String()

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
        _refuse_ragged(text, text.rows(start, strict=True), width)
        raise _stray_quote(text, start) from None
    if (blank := blank_rows(frame)).any():
        frame = frame.filter(~blank)
    separators = occurrences(text.content, text.separator, offset)
    regular = separators == frame.height * (width - 1) and not frame[:, -1].has_nulls()
    regular = frame.width == width and (regular or _same_separators(text, offset, width, frame.height))
    if not regular and _refuse_ragged(text, text.rows(start, strict=True), width) != frame.height:
        raise _stray_quote(text, start)
    return table_of_frame(text.name, headers, frame, place, marks)


def _same_separators(text: _Text, offset: int, width: int, height: int) -> bool:
    """Whether each line has the right number outside quotes. It saves walking a file with empty or quoted cells."""
    separator = text.separator.encode()
    rest = bytes(set(range(256)) - {*separator, *b'"\n'})
    marks = text.content.translate(None, rest)[len(text.content[:offset].translate(None, rest)) :]
    marks = re.sub(rb'"[^"\n]*"', b"", marks.replace(b'""', b""))
    return marks.rstrip(b"\n") + b"\n" == (separator * (width - 1) + b"\n") * height


def _refuse_ragged(text: _Text, rows: Iterable[Row], width: int) -> int:
    """Returns the number of rows, if all have the right width."""
    first, ragged, total = None, 0, 0
    for row in rows:
        total += 1
        if len(row.cells) < width or any(row.cells[width:]):
            first, ragged = first or row, ragged + 1
    if first:
        remedy = "Correct the row."
        if text.separator == "," and len(first.cells) > width:
            remedy = "If its numbers have decimal commas, quote them or separate the columns with semicolons."
        elif text.separator == " " and b"inst#" in text.content[:4000]:
            remedy = "Weka's plain text leaves its error column blank: export the predictions as CSV."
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
