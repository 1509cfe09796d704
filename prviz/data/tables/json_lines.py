"""A shortcut for large JSON Lines in which each line is the first one with other values.

polars's own reader would respell 1.10 as 1.1, and pass over a field that first appears far down.
"""

import json
import re
from collections.abc import Callable, Mapping
from functools import partial

import polars as pl

from prviz.data.tables.numbers import decimal_marks
from prviz.data.tables.series import SeriesColumn
from prviz.data.tables.table import Table

_TEXT = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'
_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?"
_VALUE = f"({_TEXT}|{_NUMBER}|true|false|null)"
_HEAD = 2000


def read_regular_lines(
    content: bytes, name: str, first_row: Mapping[str, object], place: Callable[[int], str]
) -> Table | None:
    """`None` if any line is laid out otherwise."""
    try:
        lines = pl.read_csv(content, has_header=False, separator="\0", quote_char=None).to_series().drop_nulls()
        pieces = re.split(f"(?:(?<=:)|(?<=: )){_VALUE}(?=[,}}])", lines[0])
        layout, values = pieces[::2], pieces[1::2]
        if not values or [json.loads(each, parse_int=str, parse_float=str) for each in values] != list(
            first_row.values()
        ):
            return None  # a field holds a list, or null, or stands twice
        frame = lines.str.extract_groups(f"^{_VALUE.join(map(pl.escape_regex, layout))}$").struct.unnest()
    except pl.exceptions.PolarsError:
        return None
    if frame.to_series().has_nulls():
        return None
    marks = decimal_marks(_decoded(column).to_list() for column in frame.head(_HEAD))
    columns = [SeriesColumn(partial(_decoded, column), marks) for column in frame]
    return Table(name, list(map(str.strip, first_row)), columns, frame.height, place)


def _decoded(written: pl.Series) -> pl.Series:
    texts = written.set(~written.str.starts_with('"'), None).str.json_decode(pl.String)
    return texts.str.strip_chars().fill_null(written.replace("null", ""))
