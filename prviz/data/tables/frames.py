"""pandas, polars and pyarrow tables, read through numpy so that none needs another."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from prviz.core.scores import Array
from prviz.data.checks import check_size
from prviz.data.columns import Column, LateColumn
from prviz.data.tables.table import Table
from prviz.data.values import as_column, order_of, row_and_index
from prviz.errors import PrvizError


def headers_of(frame: Any) -> list[Any]:
    if hasattr(frame, "collect_schema"):
        return list(frame.collect_schema())
    return list(frame.column_names if _is_arrow(frame) else getattr(frame, "columns", ()))


def read_frame(frame: Any, name: str, extra: Mapping[str, Any]) -> Table:
    """`extra` columns take the place of any with the same name."""
    if hasattr(frame, "collect_schema") and hasattr(frame, "collect"):
        frame = frame.collect()
    if not hasattr(frame, "columns") or not hasattr(frame, "shape"):
        raise PrvizError(
            f"{name} should be a pandas or polars data frame, or a pyarrow table; got {type(frame).__name__}."
        )
    check_size(height := frame.shape[0], name)
    headers = headers_of(frame)
    own = {index: str(header).strip() for index, header in enumerate(headers) if header not in extra}
    columns: list[Column] = [
        LateColumn(partial(_values, frame, index), order_of(_series(frame, index))) for index in own
    ]
    for header, given in extra.items():
        values = _values(frame, headers.index(given)) if isinstance(given, str) else given
        columns.append(Column(as_column(values, header, height), order_of(given)))
    return Table(name, [*own.values(), *extra], columns, height, row_and_index)


def _is_arrow(frame: Any) -> bool:
    return type(frame).__module__.startswith("pyarrow")


def _series(frame: Any, index: int) -> Any:
    if _is_arrow(frame):
        return frame.column(index)
    return frame.iloc[:, index] if hasattr(frame, "iloc") else frame.to_series(index)


def _values(frame: Any, index: int) -> Array:
    series = _series(frame, index)
    if _is_arrow(frame):
        if series.null_count and not np.issubdtype(series[:0].to_numpy(zero_copy_only=False).dtype, np.number):
            return np.fromiter(series.to_pylist(), dtype=object)
        values = np.asarray(series.to_numpy(zero_copy_only=False))
    else:
        values = np.asarray(series)
    if values.ndim > 1:
        return np.array(list(map(str, values.tolist())), dtype=object)
    if values.dtype.kind in "biuf":
        return values
    missing = np.asarray(series.isna() if hasattr(series, "isna") else series.is_null())
    if values.dtype.kind == "M":
        values = np.datetime_as_string(values, unit="auto")
    return np.where(missing, np.array(None), values.astype(object))
