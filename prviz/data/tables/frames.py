"""pandas and polars data frames, read through numpy so that neither needs pyarrow."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any

import numpy as np

from prviz.core.scores import Array
from prviz.data.arrays import as_column, row_and_index
from prviz.data.checks import check_size
from prviz.data.columns import Column
from prviz.data.tables.table import Table
from prviz.errors import PrvizError


class _LateColumn(Column):
    def __init__(self, read: Callable[[], Array]) -> None:
        self._read = read

    @cached_property
    def _values(self) -> Array:  # type: ignore[override]
        return self._read()


def read_frame(frame: Any, name: str, extra: Mapping[str, Any]) -> Table:
    """`extra` columns take the place of any with the same name."""
    if hasattr(frame, "collect_schema") and hasattr(frame, "collect"):
        frame = frame.collect()
    if not hasattr(frame, "columns") or not hasattr(frame, "shape"):
        raise PrvizError(f"{name} should be a pandas or polars data frame; got {type(frame).__name__}.")
    check_size(height := frame.shape[0], name)
    own = {index: str(header).strip() for index, header in enumerate(frame.columns) if header not in extra}
    columns: list[Column] = [_LateColumn(partial(_values, frame, index)) for index in own]
    for header, values in extra.items():
        columns.append(Column(as_column(frame[values] if isinstance(values, str) else values, header, height)))
    return Table(name, [*own.values(), *extra], columns, height, row_and_index)


def _values(frame: Any, index: int) -> Array:
    series = frame.iloc[:, index] if hasattr(frame, "iloc") else frame.to_series(index)
    values = np.asarray(series)
    if values.ndim > 1:
        return np.array(list(map(str, values.tolist())), dtype=object)
    if values.dtype.kind in "biuf":
        return values
    missing = np.asarray(series.isna() if hasattr(series, "isna") else series.is_null())
    if values.dtype.kind == "M":
        values = np.datetime_as_string(values, unit="auto")
    return np.where(missing, np.array(None), values.astype(object))
