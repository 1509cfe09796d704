"""JSON and JSON Lines. Numbers stay as they were written, so a file reads as its CSV would."""

import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from prviz.data.tables.content import SMALL, not_a_table
from prviz.data.tables.lengths import columns_of_one_length
from prviz.data.tables.names import role_of
from prviz.data.tables.table import Table, table_of_text
from prviz.errors import PrvizError, listing, quoted

_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)


def read_json(content: bytes, name: str) -> Table:
    try:
        if _has_an_object_on_each_line(content):
            return _read_lines(content, name)
        rows = _rows_in(_DECODER.decode(content.decode()), name)
        return _table(name, rows, lambda row: f"row {row + 1:,}")
    except json.JSONDecodeError as error:
        raise PrvizError(f"{name}, line {error.lineno:,}: this is not valid JSON: {error.msg}. Correct it.") from None
    except RecursionError:
        raise not_a_table(name, "its JSON is nested too deeply") from None


def _lines(content: bytes) -> Iterator[tuple[int, bytes]]:
    return ((number, line) for number, line in enumerate(io.BytesIO(content), 1) if not line.isspace())


def _has_an_object_on_each_line(content: bytes) -> bool:
    first_two = [line for _, line in islice(_lines(content), 2)]
    return len(first_two) == 2 and _object_in(first_two[0]) is not None


def _object_in(line: bytes) -> dict[str, Any] | None:
    try:
        found = _DECODER.decode(line.decode())
    except ValueError:
        return None
    return found if isinstance(found, dict) else None


def _read_lines(content: bytes, name: str) -> Table:
    def rows() -> Iterator[dict[str, Any]]:
        for number, line in _lines(content):
            if (row := _object_in(line)) is None:
                raise PrvizError(f"{name}, line {number:,}: this is not one whole JSON object. Correct or remove it.")
            yield row

    def place(row: int) -> str:
        number, _ = next(islice(_lines(content), row, None))
        return f"line {number:,}"

    if len(content) >= SMALL:
        from prviz.data.tables.json_lines import read_regular_lines

        if table := read_regular_lines(content, name, dict(_fields(next(rows()))), place):
            return table
    return _table(name, rows(), place)


def _rows_in(document: Any, name: str) -> Iterable[Any]:
    """A document is a list of rows, or an object that holds such a list, or columns, or rows under their ids."""
    if isinstance(document, list):
        return document
    if not isinstance(document, dict):
        raise not_a_table(name, "its JSON is a single value")
    if isinstance(document.get("columns"), list) and _is_list_of(list, document.get("data")):
        return [dict(zip(map(_text, document["columns"]), row, strict=False)) for row in document["data"]]
    lists = {key: value for key, value in _fields(document) if isinstance(value, list)}
    if "schema" in document and "data" in lists:  # pandas lists the columns' types there
        return lists["data"]
    tables = [key for key, value in lists.items() if _is_list_of(dict, value)]
    if tables and len(tables) == len(lists):
        if len(tables) > 1:
            raise PrvizError(f"{name} holds several tables: {listing(map(quoted, tables))}. Save one by itself.")
        return lists[tables[0]]
    if _is_list_of(dict, list(document.values())) and not _are_columns_of_lists(document):
        return _rows_by_id(document)
    if not lists:
        return [document]
    keys = columns_of_one_length({key: len(value) for key, value in lists.items()}, name)
    return (dict(zip(keys, row, strict=True)) for row in zip(*(lists[key] for key in keys), strict=True))


def _is_list_of(kind: type, value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, kind) for each in value)


def _are_columns_of_lists(document: Mapping[str, Mapping[str, Any]]) -> bool:
    return all(isinstance(value, list) for inner in document.values() for value in inner.values())


def _rows_by_id(document: Mapping[str, Mapping[str, Any]]) -> Iterable[Any]:
    """Either the outer keys are the ids, or, as pandas writes by default, the inner ones."""
    inner_keys = list(dict.fromkeys(key for inner in document.values() for key in inner))
    outer_are_columns = any(role_of(key) in ("label", "score") for key in document)
    if not outer_are_columns and not all(key.isdecimal() for key in inner_keys):
        return document.values()
    return [{column: cells.get(key) for column, cells in document.items()} for key in inner_keys]


def _table(name: str, rows: Iterable[Any], place: Callable[[int], str]) -> Table:
    columns: dict[str, list[str]] = {}
    height = 0
    for row in rows:
        if isinstance(row, list):
            row = {f"column {number}": value for number, value in enumerate(row, 1)}
        if not isinstance(row, dict):
            raise PrvizError(f"{name}, {place(height)}: this is one value. Each row needs a label and a score.")
        for key, value in _fields(row):
            cells = columns.setdefault(key, [])
            if len(cells) > height:
                raise PrvizError(f"{name}, {place(height)}: two fields are called {quoted(key)}. Rename one.")
            if len(cells) < height:
                cells += [""] * (height - len(cells))
            cells.append(_text(value))
        height += 1
    for cells in columns.values():
        cells += [""] * (height - len(cells))
    return table_of_text(name, [key.strip() for key in columns], list(columns.values()), place)


def _fields(row: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A field inside an object is called `judge.score`."""
    for key, value in row.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key}.")
        elif value is not None:
            yield prefix + key, value


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    return "" if value is None else json.dumps(value)
