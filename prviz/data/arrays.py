"""Labels and scores held in memory: lists, numpy arrays, pandas and polars series."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from prviz.core.scores import Array, Scores
from prviz.data.base import Source
from prviz.data.checks import Cells, check_size, checked_numbers, checked_weights
from prviz.data.labels import meaning, missing_among, positive_among
from prviz.errors import Notify, PrvizError
from prviz.options import plain_text


class ArrayData(Source):
    """What `prviz.animate` is given. It has no YAML form."""

    labels: Any
    scores: Any
    positive: Any = None
    weights: Any = None

    def model_count(self) -> int:
        return len(self.scores) if isinstance(self.scores, Mapping) else 1

    def load(self, notify: Notify) -> list[Scores]:
        labels = as_column(self.labels, "y_true")
        if self.positive is None and labels.dtype.kind == "f" and len(np.unique(labels[np.modf(labels)[0] > 0])) > 2:
            raise PrvizError("y_true holds fractions, like scores. The order is animate(y_true, y_score): swap them.")
        truth = truth_of(labels, self.positive, notify)
        weights = None if self.weights is None else weights_of(as_column(self.weights, "sample_weight", len(truth)))
        named = self.scores if isinstance(self.scores, Mapping) else {"score": self.scores}
        models = []
        for name, scores in named.items():
            subject = f"y_score[{name!r}]" if named is self.scores else "y_score"
            column = as_column(self._positive_column(scores, labels, subject), subject, len(truth))
            if _same_index_in_another_order(self.labels, scores):
                notify(f"y_true and {subject} have one index in two orders. Rows are paired by position, not by index.")
            models.append(Scores(plain_text(name, 80), truth, numbers_of(column, subject), weights))
        return models

    def _positive_column(self, scores: Any, labels: Array, subject: str) -> Any:
        """`predict_proba` orders its columns as the sorted classes, which is beyond doubt only for 0 and 1."""
        table = _as_array(scores, subject)
        if table.ndim != 2 or table.shape[1] < 2:
            return table
        headers = [meaning(str(header).removeprefix("column_")) for header in getattr(scores, "columns", (0, 1))]
        binary = {meaning(label) for label in _distinct(labels)[0]} <= {0, 1}
        if binary and headers == [0, 1] and table.shape[1] == 2 and table.dtype.kind == "f":
            total = table.sum(axis=1)
            if np.allclose(total[np.isfinite(total)], 1, atol=0.01):
                return table[:, 0 if meaning(self.positive) == 0 else 1]
        raise PrvizError(
            f"{subject} has {table.shape[1]} columns, and it is not certain which scores the positive class. Pass "
            "that column alone, such as y_score[:, list(model.classes_).index(pos_label)], or a dict to compare models."
        )


def _same_index_in_another_order(*series: Any) -> bool:
    one, other = (getattr(each, "index", None) for each in series)
    if one is None or other is None or not hasattr(one, "isin") or not hasattr(other, "isin"):
        return False
    return one.nlevels == other.nlevels and not one.equals(other) and bool(one.isin(other).all())


def as_column(values: Any, subject: str, rows: int | None = None) -> Array:
    column = _as_array(values, subject)
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1 or not len(column):
        raise PrvizError(f"{subject} should hold one value for each row; its shape is {column.shape}.")
    if rows is not None and len(column) != rows:
        raise PrvizError(f"{subject} has {len(column):,} values and the labels have {rows:,}. Give one for each row.")
    check_size(len(column), subject)
    return column


def truth_of(labels: Array, positive: object, notify: Notify) -> Array:
    distinct, codes = _distinct(labels)
    _cells("label", labels).refuse(np.array(missing_among(distinct))[codes], "is missing")
    return np.asarray(np.array(positive_among(distinct, positive, notify))[codes])


def numbers_of(column: Array, subject: str) -> Array:
    return checked_numbers(_numeric(column), _cells(subject, column))


def weights_of(column: Array) -> Array:
    return checked_weights(_numeric(column), _cells("weight", column))


def _as_array(values: Any, subject: str) -> Array:
    if np.ma.isMaskedArray(values) and np.ma.is_masked(values):
        return np.where(values.mask, np.array(None), values.data)
    try:
        return np.asarray(values)
    except (ValueError, TypeError) as error:
        raise PrvizError(f"{subject} should hold one value for each row: {error}") from None


def _distinct(labels: Array) -> tuple[Sequence[object], Array]:
    """The distinct labels, and each row's index among them."""
    if labels.dtype.kind in "biuf":
        distinct = np.unique(labels)
        return distinct.tolist(), np.searchsorted(distinct, labels)
    seen: dict[str | None, int] = {}
    texts = (label.decode(errors="replace") if isinstance(label, bytes) else label for label in labels.tolist())
    codes = [seen.setdefault(None if text is None else str(text), len(seen)) for text in texts]
    return list(seen), np.array(codes)


def _numeric(column: Array) -> Array:
    def number(value: Any) -> float:
        try:
            return float(value)
        except (TypeError, ValueError, OverflowError):
            return np.nan

    return column if column.dtype.kind in "biuf" else np.array([number(value) for value in column.tolist()])


def _cells(role: str, column: Array) -> Cells:
    return Cells(role, column.__getitem__, lambda row: f"row {row + 1:,} (index {row})")
