"""JSON Lines: one object for each row."""

import io
import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from prviz.data.tables.content import SMALL, not_a_table
from prviz.data.tables.table import Table, table_of_text
from prviz.errors import PrvizError


def read_json_lines(content: bytes, name: str) -> Table:
    def lines() -> Iterator[tuple[int, bytes]]:
        return ((number, line) for number, line in enumerate(io.BytesIO(content), 1) if line.strip())

    def place(row: int) -> str:
        return f"line {next(islice(lines(), row, None))[0]:,}"

    if len(content) >= SMALL:
        import polars as pl

        from prviz.data.tables.series import table_of_frame

        with suppress(pl.exceptions.PolarsError):  # Python takes NaN and mixed types, or else names the line
            frame = pl.read_ndjson(content, infer_schema_length=None)
            return table_of_frame(name, [header.strip() for header in frame.columns], frame, place)
    rows = [_row(line, number, name) for number, line in lines()]
    if len(rows) == 1 and all(isinstance(value, dict | list) for value in rows[0].values()):
        raise not_a_table(name, "it is one JSON object, not one for each row")
    keys = list(dict.fromkeys(key for row in rows for key in row))
    columns = [[_text(row.get(key)) for row in rows] for key in keys]
    return table_of_text(name, [key.strip() for key in keys], columns, place)


def _row(line: bytes, number: int, name: str) -> dict[str, object]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise PrvizError(
            f"{name}, line {number:,}: this is not one whole JSON object, so the file is not a table. Write one row on "
            "each line, as pandas' to_json(orient='records', lines=True) does."
        )
    return row


def _text(value: object) -> str:
    return "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value)
