"""From a file's bytes to models: read the cells, choose the columns, check the values."""

from pathlib import Path

import numpy as np
import polars as pl

from prviz.core.scores import Array, Scores
from prviz.data.checks import checked_numbers, checked_weights
from prviz.data.labels import missing_among, positive_among
from prviz.data.tables.columns import Columns, choose_columns, doubt_label
from prviz.data.tables.delimited import read_delimited
from prviz.data.tables.numbers import numbers_in
from prviz.data.tables.parquet import read_parquet
from prviz.data.tables.table import Table
from prviz.data.tables.workbook import read_workbook
from prviz.errors import Notify, PrvizError, SettingError, closest, quoted

__all__ = ["choose_columns", "doubt_label", "models_in", "read_table"]
_MOST_CLASSES = 50_000


def read_table(path: Path, sheet: str | None, notify: Notify) -> Table:
    """Libraries get bytes or an open file: given a path, they would expand globs and open URLs."""
    if not path.is_file():
        match = closest(path.name, (file.name for file in path.parent.glob("*") if file.is_file()))
        hint = f"Did you mean {quoted(match)}?" if match else "In a scene, a path starts from the scene's folder."
        raise SettingError(f"{path}: no such file. {hint}", ("file",))
    try:
        with path.open("rb") as file:
            signature = file.read(4)
            file.seek(0)
            if signature in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
                table = read_workbook(file, str(path), sheet, notify)
            elif sheet is not None:
                raise SettingError(f"{path} is not a workbook, so it has no sheets. Remove the setting.", ("sheet",))
            elif signature == b"PAR1" or path.suffix.lower() == ".parquet":
                table = read_parquet(file, str(path))
            else:
                table = read_delimited(file, str(path), notify)
    except OSError as error:
        raise SettingError(f"{path} cannot be read: {error.strerror or error}. Check the file.", ("file",)) from None
    if not table.frame.height:
        raise PrvizError(f"{path} has no rows of data. It needs a label and a score on each row.")
    return table


def models_in(table: Table, columns: Columns, positive: str | None, name: str | None, notify: Notify) -> list[Scores]:
    truth = _truth(table, columns.label, positive, notify)
    weights = None
    if columns.weight is not None:
        cells = table.cells(columns.weight, "weight")
        weights = checked_weights(numbers_in(table, columns.weight, cells), cells)
    models = []
    for column in columns.scores:
        cells = table.cells(column, "score")
        values = checked_numbers(numbers_in(table, column, cells), cells)
        try:
            models.append(
                Scores(
                    name or table.headers[column] or f"column {column + 1}",
                    truth,
                    values,
                    weights,
                    sort=_sort_on_all_cores,
                )
            )
        except PrvizError as error:
            raise PrvizError(f"{table.name}, {table.describe(columns.label)}: {error}") from None
    return models


def _sort_on_all_cores(values: Array) -> Array:
    return pl.Series(values).sort().to_numpy()


def _truth(table: Table, column: int, positive: str | None, notify: Notify) -> Array:
    labels = table.column(column)
    labels = labels if labels.dtype == pl.String or labels.dtype.is_numeric() else labels.cast(pl.String)
    distinct = labels.unique()
    where = f"{table.name}, {table.describe(column)}"
    if len(distinct) > _MOST_CLASSES:
        raise SettingError(f"{where} has {len(distinct):,} different values. Choose the column of true classes.")

    def rows_with(chosen: list[bool]) -> Array:
        if not any(chosen):
            return np.zeros(len(labels), dtype=bool)
        if sum(chosen) == 1:
            return labels.eq_missing(distinct.filter(chosen)).to_numpy()
        return labels.is_in(distinct.filter(chosen).implode(), nulls_equal=True).to_numpy()

    table.cells(column, "label").refuse(rows_with(missing_among(distinct.to_list())), "is missing")
    try:
        return rows_with(positive_among(distinct.to_list(), positive, notify))
    except SettingError as error:
        raise SettingError(f"{where}: {error}", error.key) from None
