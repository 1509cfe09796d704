"""Python's lists, arrays and series as columns."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np

from prviz.core.scores import Array
from prviz.errors import PrvizError


def as_array(values: Any, subject: str) -> Array:
    if np.ma.isMaskedArray(values) and np.ma.is_masked(values):
        return np.where(values.mask, np.array(None), values.data)
    try:
        return np.asarray(values.toarray() if hasattr(values, "toarray") else values)  # scipy's sparse matrices
    except (ValueError, TypeError) as error:
        raise PrvizError(f"{subject} should hold one value for each row: {error}") from None


def as_column(values: Any, subject: str, rows: int | None = None) -> Array:
    column = as_array(values, subject)
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1 or not len(column):
        raise PrvizError(f"{subject} should hold one value for each row; its shape is {column.shape}.")
    if rows is not None and len(column) != rows:
        raise PrvizError(f"{subject} has {len(column):,} values and the labels have {rows:,}. Give one for each row.")
    return column


def order_of(series: Any) -> list[object]:
    """The categories of pandas's or pyarrow's ordered categorical, or of polars's Enum."""
    kind = getattr(series, "dtype", None)
    if getattr(kind, "ordered", False) or type(kind).__name__ == "Enum":
        return list(getattr(kind, "categories", ()))
    if getattr(getattr(series, "type", None), "ordered", False):
        whole = series.combine_chunks() if hasattr(series, "combine_chunks") else series
        return list(whole.dictionary.to_pylist())
    return []


def row_and_index(row: int) -> str:
    return f"row {row + 1:,} (index {row})"


def refuse_other_orders(arguments: Mapping[str, Any]) -> None:
    """pandas pairs rows by their index, and scikit-learn by position. Where the two differ, either may be meant."""
    indexes = {name: each.index for name, each in arguments.items() if hasattr(getattr(each, "index", None), "isin")}
    for (first, one), (second, other) in combinations(indexes.items(), 2):
        is_comparable = len(one) == len(other) and one.nlevels == other.nlevels
        if is_comparable and not one.equals(other) and one.isin(other).all() and other.isin(one).all():
            raise PrvizError(
                f"{first} and {second} have the same index in different orders. To pair rows by index, pass "
                f"{second}.reindex({first}.index); to pair them by position, pass {second}.to_numpy()."
            )
