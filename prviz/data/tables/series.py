"""Columns that polars holds."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from zoneinfo import available_timezones

import numpy as np
import polars as pl

from prviz.core.scores import Array, as_written
from prviz.data.columns import SAMPLE, Column, Refuse
from prviz.data.labels import as_text
from prviz.data.tables.numbers import numbers_in
from prviz.data.values import order_of

_Read = Callable[[], pl.Series]
_FEW = 4
_PICKED_ROWS = 20_000
_NUMPY_UNITS = {"Y": "Y", "A": "Y", "M": "M", "D": "D", "h": "h", "H": "h", "min": "m", "s": "s"}


class SeriesColumn(Column):
    def __init__(self, read: _Read, marks: set[str] | None = None, read_text: _Read | None = None) -> None:
        """Without a table's decimal `marks`, the column is judged alone. `read_text` is for text read as numbers."""
        self._read, self._marks, self._read_text = read, marks or set(), read_text

    @cached_property
    def order(self) -> Sequence[object]:  # type: ignore[override]
        return order_of(self._read())

    @cached_property
    def _series(self) -> pl.Series:
        return _numbers_or_text(self._read())

    @cached_property
    def variety(self) -> int:
        return self._series.n_unique()  # a column of ids is slow to sort

    @cached_property
    def sample(self) -> Sequence[object]:
        # Picking values by their hash is far quicker than sorting them all, and as blind to the order of the rows.
        picked = self._series.filter(self._series.hash() % (1 + len(self._series) // _PICKED_ROWS) == 0).unique()
        unique = picked.sort() if len(picked) > SAMPLE else self._unique
        return unique.gather_every(max(1, len(unique) // SAMPLE)).to_list()

    def cell(self, row: int) -> object:
        return self._series.item(row)

    def take(self, rows: Array) -> Column:
        return SeriesColumn(partial(self._series.gather, rows))

    @cached_property
    def _unique(self) -> pl.Series:  # type: ignore[override]
        return self._series.unique().sort()

    @cached_property
    def distinct(self) -> Sequence[object]:
        if self._unique.dtype.is_float() and self._unique.dtype != pl.Float64:
            return [as_written(each) for each in self._unique.to_numpy()]
        return self._unique.to_list()

    @cached_property
    def codes(self) -> Array:
        if len(self._unique) > _FEW:
            numbers = pl.int_range(len(self._unique), dtype=pl.UInt32, eager=True)
            return self._series.replace_strict(self._unique, numbers).to_numpy()
        codes = np.zeros(len(self._series), np.uint8)
        for code in range(1, len(self._unique)):
            codes += self._series.eq_missing(self._unique[code : code + 1]).to_numpy() * np.uint8(code)
        return codes

    def numbers(self, refuse: Refuse) -> Array:
        series = self._series
        if series.dtype.is_float() or series.dtype.is_integer():
            return series.to_numpy()
        return numbers_in(series.cast(pl.String), self._marks, refuse)

    def as_written(self) -> Column:
        return self if self._read_text is None else SeriesColumn(self._read_text)


def _numbers_or_text(series: pl.Series) -> pl.Series:
    kind = series.dtype
    if isinstance(kind, pl.Extension):
        if kind.ext_name() == "pandas.period":
            return _periods(series.ext.storage(), json.loads(kind.ext_metadata() or "{}").get("freq", ""))
        return _numbers_or_text(series.ext.storage())
    if kind == pl.Binary:
        return pl.Series([None if each is None else as_text(each) for each in series], dtype=pl.String)
    if kind == pl.String or kind.is_numeric():
        return series
    if isinstance(kind, pl.Datetime) and kind.time_zone and kind.time_zone not in available_timezones():
        return series.to_physical().cast(pl.Datetime(kind.time_unit)).cast(pl.String)  # polars panics at +05:30
    if kind.is_nested() or kind == pl.Duration:
        return pl.Series(
            [None if each is None else json.dumps(each, default=str) for each in series.to_physical().to_list()],
            dtype=pl.String,
        )
    return series.cast(pl.String)


def _periods(ordinals: pl.Series, frequency: str) -> pl.Series:
    """pandas counts periods from 1970."""
    unit = frequency.split("-")[0]

    def name(ordinal: int) -> str:
        if unit == "Q":
            return f"{1970 + ordinal // 4}Q{ordinal % 4 + 1}"
        if frequency == "W-SUN":
            return "/".join(str(np.datetime64(7 * ordinal + day, "D")) for day in (-10, -4))
        return str(np.array(ordinal, f"datetime64[{_NUMPY_UNITS[unit]}]")) if unit in _NUMPY_UNITS else str(ordinal)

    names = {ordinal: name(ordinal) for ordinal in ordinals.drop_nulls().unique()}
    return ordinals.replace_strict(names, default=None, return_dtype=pl.String)


def blank_rows(frame: pl.DataFrame) -> pl.Series:
    """Which rows hold nothing but spaces."""
    blank = pl.repeat(True, frame.height, eager=True)
    for column in frame:
        if column.dtype != pl.String:
            blank &= column.is_null()
        else:
            blank &= (column < "!").fill_null(True)  # quick, and true of any cell that starts with a space
            if blank.any():
                blank &= (column.str.strip_chars() == "").fill_null(True)
        if not blank.any():
            break
    return blank
