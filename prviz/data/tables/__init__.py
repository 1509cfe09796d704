"""From a file's bytes to a table of cells. Only the readers that need polars import it: it is slow to start."""

import re
from pathlib import Path

from prviz.data.held import Held
from prviz.data.tables.content import as_utf8, read_stream, unpacked
from prviz.data.tables.delimited import read_delimited
from prviz.data.tables.frames import read_frame
from prviz.data.tables.json_rows import read_json
from prviz.data.tables.npz import is_npz, read_npz
from prviz.data.tables.table import Table
from prviz.errors import Notify, PrvizError, SettingError, closest, quoted

_GZIP, _PARQUET, _WORKBOOKS = b"\x1f\x8b", b"PAR1", (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(rb'\s*(\{\s*["\n]|\[\s*[\[{\n])')
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")


def read_table(source: Path | Held, sheet: str | None, notify: Notify, key: str = "file") -> Table:
    """Libraries get bytes or an open file: given a path, they would expand globs and open URLs."""
    if isinstance(source, Path) and not source.is_file() and not source.is_dir():
        match = closest(source.name, (file.name for file in source.parent.glob("*") if file.is_file()))
        hint = f"Did you mean {quoted(match)}?" if match else "In a scene, a path starts from the scene's folder."
        raise SettingError(f"{source}: no such file. {hint}", (key,))
    try:
        table = _read(source, sheet, notify)
    except OSError as error:
        raise SettingError(f"{source} cannot be read: {error.strerror or error}. Check the file.", (key,)) from None
    if sheet is not None and key == "file" and table.name == str(source):  # a workbook's name includes its sheet
        raise SettingError(f"{source} is not a workbook, so it has no sheets. Remove the setting.", ("sheet",))
    if not table.height:
        raise PrvizError(f"{source} has no rows of data. It needs a label and a score on each row.")
    return table


def _read(source: Path | Held, sheet: str | None, notify: Notify) -> Table:
    name = str(source)
    if isinstance(source, Held):
        if source.is_from_python:
            return read_frame(source.content, name, source.arguments)
        content = source.content
    elif source.is_dir():
        from prviz.data.tables.parquet import read_parts

        return read_parts(source, notify)
    else:
        with source.open("rb") as file:
            if file.peek().startswith(_PARQUET) or source.suffix.lower() == ".parquet":
                from prviz.data.tables.parquet import read_parquet

                return read_parquet(source, name, notify)
            content = read_stream(file, name, is_a_file=True)
    if content.startswith(_GZIP):
        content = unpacked(content, name)
    if is_npz(content, name):
        return read_npz(content, name)
    if content.startswith(_WORKBOOKS):
        from prviz.data.tables.workbook import read_workbook

        return read_workbook(content, name, sheet, notify)
    if content.startswith(_PARQUET):
        from prviz.data.tables.parquet import read_parquet

        return read_parquet(content, name, notify)
    content = as_utf8(content, name)
    is_json = _JSON.match(content) or (content and name.lower().removesuffix(".gz").endswith(_JSON_SUFFIXES))
    return read_json(content, name) if is_json else read_delimited(content, name, notify)
