"""Parquet files, and folders of them. A column is read when it is used, and keeps its type."""

import os
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from pathlib import Path
from urllib.parse import unquote

import polars as pl

from prviz.data.checks import check_size
from prviz.data.folders import parts_in, tables_among
from prviz.data.tables.names import role_of
from prviz.data.tables.series import SeriesColumn
from prviz.data.tables.table import Table
from prviz.errors import Notify, PrvizError, listing, quoted

_MOST_DIGITS = 38
_ANY_TIME_ZONE = "POLARS_IGNORE_TIMEZONE_PARSE_ERROR"
"""Without it, polars panics at a column in a zone such as +05:30, even one that is not read."""


@dataclass(frozen=True)
class _Part:
    name: str
    source: Path | bytes
    partition: dict[str, str]
    """Values that the folders above it give to all of its rows, as in fold=3/."""

    @contextmanager
    def scan(self, column: str | None = None) -> Iterator[pl.LazyFrame]:
        was_unset = _ANY_TIME_ZONE not in os.environ
        os.environ.setdefault(_ANY_TIME_ZONE, "1")
        try:
            with self.source.open("rb") if isinstance(self.source, Path) else nullcontext(self.source) as file:
                yield pl.scan_parquet(file)
        except OSError as error:
            raise PrvizError(f"{self.name} cannot be read: {error.strerror or error}. Check the file.") from None
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
            cause = str(error).splitlines()[0]
            if column is not None:
                raise PrvizError(_unreadable(self.name, column, cause)) from None
            raise PrvizError(f"{self.name} is not a whole Parquet file ({cause}). Save it again.") from None
        finally:
            if was_unset:
                os.environ.pop(_ANY_TIME_ZONE, None)

    def shape(self) -> tuple[dict[str, object], int]:
        """Each column's type, and how many rows there are."""
        with self.scan() as scan:
            return {**scan.collect_schema(), **dict.fromkeys(self.partition)}, scan.select(pl.len()).collect().item()

    def column(self, name: str, rows: int) -> pl.Series:
        if name in self.partition:
            return pl.repeat(self.partition[name] or None, rows, dtype=pl.String, eager=True)
        with self.scan(name) as scan:
            return scan.select(pl.nth(scan.collect_schema().names().index(name))).collect().to_series()


def _unreadable(name: str, column: str, cause: str) -> str:
    return f"{name}: column {quoted(column)} cannot be read ({cause}). Save it as floats or as text."


def read_parquet(source: Path | bytes, name: str, notify: Notify) -> Table:
    return _table(name, [_Part(name, source, {})], notify)


def read_parts(folder: Path, notify: Notify) -> Table:
    if (folder / "_delta_log").exists():
        raise PrvizError(f"{folder} is a Delta table, whose parts may hold deleted rows. Export it as plain Parquet.")
    parts = [_Part(str(file), file, _partition(file.relative_to(folder))) for file in parts_in(folder)]
    if not parts:
        raise PrvizError(f"{folder} is a folder with no Parquet parts. Give a table.")
    if len(tables := tables_among([Path(part.name) for part in parts])) > 1:
        names = listing(quoted(str(file.relative_to(folder))) for file in tables)
        raise PrvizError(
            f"{folder} seems to hold several tables: {names}. Give one of them, such as {tables[0]}. "
            "If they are parts of one table, name them alike, as part-0.parquet and part-1.parquet."
        )
    if len(parts) > 1:
        notify(f"{folder}: its {len(parts):,} Parquet files are read as one table.")
    return _table(str(folder), parts, notify)


def _partition(file: Path) -> dict[str, str]:
    pairs = (folder.split("=", 1) for folder in file.parts[:-1])
    return {unquote(key): unquote(value).replace("__HIVE_DEFAULT_PARTITION__", "") for key, value in pairs}


def _table(name: str, parts: Sequence[_Part], notify: Notify) -> Table:
    types, heights = zip(*(part.shape() for part in parts), strict=True)
    starts = [0, *accumulate(heights)]
    check_size(starts[-1], name)
    for part, own in zip(parts, types, strict=True):
        if different := own.keys() ^ types[0].keys():
            raise PrvizError(
                f"{part.name} and {parts[0].name} differ in the columns {listing(map(quoted, sorted(different)))}, "
                "so they are not parts of one table. Give one file."
            )

    def read(column: str) -> pl.Series:
        pieces = [part.column(column, height) for part, height in zip(parts, heights, strict=True) if height]
        kinds = {piece.dtype for piece in pieces} - {pl.Null()}
        if len(kinds) > 1 and not all(kind.is_integer() for kind in kinds):
            raise PrvizError(
                f"{name}: column {quoted(column)} has different types in different parts. Save them alike."
            )
        return pl.concat([piece.to_frame("") for piece in pieces], how="vertical_relaxed").to_series()

    def place(row: int) -> str:
        index = bisect_right(starts, row) - 1
        within = "" if parts[index].name == name else f" of {Path(parts[index].name).relative_to(name)}"
        return f"row {row - starts[index] + 1:,}{within}"

    columns = []
    for column, kind in types[0].items():
        if isinstance(kind, pl.Decimal) and kind.precision > _MOST_DIGITS:
            fault = _unreadable(name, column, f"its decimals have more than {_MOST_DIGITS} digits")
            if role_of(column) in ("label", "score", "weight"):
                raise PrvizError(fault)
            notify(f"{fault} Until then it stands empty.")
            columns.append(SeriesColumn(lambda: pl.Series(dtype=pl.String).clear(starts[-1])))
        else:
            columns.append(SeriesColumn(partial(read, column)))
    return Table(name, [column.strip() for column in types[0]], columns, starts[-1], place)
