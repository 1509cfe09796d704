"""pandas, polars and pyarrow tables, read through numpy so that none needs another."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from prviz.core.scores import Array
from prviz.data.checks import check_size
from prviz.data.columns import Column, LateColumn
from prviz.data.held import Argument
from prviz.data.tables.table import Table
from prviz.data.values import as_column, order_of, row_and_index
from prviz.errors import PrvizError


def headers_of(frame: Any) -> list[Any]:
    if hasattr(frame, "collect_schema"):
        return list(frame.collect_schema())
    return list(frame.column_names if _is_arrow(frame) else getattr(frame, "columns", ()))


def read_frame(frame: Any, name: str, arguments: Sequence[Argument]) -> Table:
    """The frame's columns, if there is one, and the arrays, which take the place of any with the same name."""
    if hasattr(frame, "collect_schema") and hasattr(frame, "collect"):
        frame = frame.collect()
    if frame is not None and not (hasattr(frame, "columns") and hasattr(frame, "shape")):
        raise PrvizError(
            f"{name} should be a pandas or polars data frame, or a pyarrow table; got {type(frame).__name__}."
        )
    arrays = [each for each in arguments if each.values is not None]
    height = len(as_column(arrays[0].values, arrays[0].header)) if frame is None else frame.shape[0]
    check_size(height, name or arrays[0].header)
    headers = [each.header for each in arrays]
    own = {index: str(header).strip() for index, header in enumerate(headers_of(frame)) if header not in headers}
    columns: list[Column] = [
        LateColumn(partial(_values, frame, index), order_of(_series(frame, index))) for index in own
    ]
    columns += [Column(as_column(each.values, each.header, height), order_of(each.values)) for each in arrays]
    titles = {each.header: each.title for each in arguments}
    return Table(name, [*own.values(), *headers], columns, height, row_and_index, titles=titles)


def _is_arrow(frame: Any) -> bool:
    return type(frame).__module__.startswith("pyarrow")


def _series(frame: Any, index: int) -> Any:
    if _is_arrow(frame):
        return frame.column(index)
    return frame.iloc[:, index] if hasattr(frame, "iloc") else frame.to_series(index)


def _values(frame: Any, index: int) -> Array:
    series = _series(frame, index)
    values = np.asarray(series)
    if values.ndim > 1:
        return np.array(list(map(str, values.tolist())), dtype=object)
    missing = np.asarray(series.isna() if hasattr(series, "isna") else series.is_null())
    if values.dtype.kind in "biuf":
        # pyarrow fills the gaps of a dictionary with one of its values.
        return np.where(missing, np.nan, values) if missing.any() else values
    if values.dtype.kind == "M":
        values = np.datetime_as_string(values, unit="auto")
    return np.where(missing, np.array(None), values.astype(object))
