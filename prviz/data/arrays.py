"""Labels and scores held in memory: lists, numpy arrays, pandas and polars series."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from prviz.core.scores import Array, Scores
from prviz.data.base import Needs, Source
from prviz.data.checks import check_size
from prviz.data.columns import Cells, Column
from prviz.data.labels import meaning
from prviz.data.rows import Rows
from prviz.errors import Notify, PrvizError
from prviz.options import plain_text


class ArrayData(Source):
    """The arrays that `prviz.animate` is given. It has no YAML form."""

    labels: Any
    scores: Any
    positive: tuple[Any, ...] = ()
    weights: Any = None
    by: Any = None
    confidence_in: Any = None
    prices: Any = None
    lower_is_positive: bool = False
    drop_missing: bool = False

    def model_count(self) -> int:
        return len(self.scores) if isinstance(self.scores, Mapping) else max(1, len(self.positive))

    def load(self, needs: Needs, notify: Notify) -> list[Scores]:
        if not self.prices or not set(needs.price_columns) <= set(self.prices):
            needs.refuse_prices("arrays", "an array, or pass a data frame as data=")
        labels = as_column(self.labels, "y_true")
        if not self.positive and labels.dtype.kind == "f" and len(np.unique(labels[np.modf(labels)[0] > 0])) > 2:
            raise PrvizError("y_true holds fractions, like scores. The order is animate(y_true, y_score): swap them.")

        def optional(role: str, values: Any, subject: str) -> Cells | None:
            return None if values is None else cells_of(role, as_column(values, subject, len(labels)))

        scores = []
        for name, subject, values in self._named_scores():
            column = as_column(self._positive_column(values, labels, subject), subject, len(labels))
            if _same_index_in_another_order(self.labels, values):
                notify(f"y_true and {subject} have one index in two orders. Rows are paired by position, not by index.")
            scores.append((plain_text(name, 80), cells_of(subject, column)))
        rows = Rows(
            cells_of("label", labels),
            scores,
            self.positive,
            optional("weight", self.weights, "sample_weight"),
            optional("group", self.by, "by"),
            optional("prediction", self.confidence_in, "confidence_in"),
            {name: cells_of("price", as_column(each, name, len(labels))) for name, each in (self.prices or {}).items()},
            self.lower_is_positive,
            self.drop_missing,
        )
        return list(rows.models(needs, notify).values())

    def _named_scores(self) -> list[tuple[object, str, Any]]:
        """Each model's name, how the caller would refer to its scores, and those scores."""
        if len(self.positive) < 2:
            if isinstance(self.scores, Mapping):
                return [(name, f"y_score[{name!r}]", values) for name, values in self.scores.items()]
            return [("score", "y_score", self.scores)]
        # The order of a bare matrix's columns is not known, and a wrong guess would swap the classes in silence.
        keys = self.scores if isinstance(self.scores, Mapping) else getattr(self.scores, "columns", ())
        key_of = {meaning(key): key for key in keys}
        if not all(meaning(each) in key_of for each in self.positive):
            raise PrvizError(
                "pos_label lists several classes, so y_score needs each one's scores under its name, "
                "as in dict(zip(model.classes_, model.predict_proba(X).T))."
            )
        keys = [key_of[meaning(each)] for each in self.positive]
        return [(key, f"y_score[{key!r}]", self.scores[key]) for key in keys]

    def _positive_column(self, scores: Any, labels: Array, subject: str) -> Any:
        """`predict_proba` orders its columns as the sorted classes, which is beyond doubt only for 0 and 1."""
        table = _as_array(scores, subject)
        if table.ndim != 2 or table.shape[1] < 2:
            return table
        headers = [meaning(str(header).removeprefix("column_")) for header in getattr(scores, "columns", (0, 1))]
        binary = {meaning(label) for label in Column(labels).distinct} <= {0, 1}
        if binary and headers == [0, 1] and table.shape[1] == 2 and table.dtype.kind == "f":
            total = table.sum(axis=1)
            if np.allclose(total[np.isfinite(total)], 1, atol=0.01):
                return table[:, 0 if [*map(meaning, self.positive)] == [0] else 1]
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


def cells_of(role: str, values: Array) -> Cells:
    return Cells(role, Column(values), row_and_index)


def row_and_index(row: int) -> str:
    return f"row {row + 1:,} (index {row})"


def _as_array(values: Any, subject: str) -> Array:
    if np.ma.isMaskedArray(values) and np.ma.is_masked(values):
        return np.where(values.mask, np.array(None), values.data)
    try:
        return np.asarray(values)
    except (ValueError, TypeError) as error:
        raise PrvizError(f"{subject} should hold one value for each row: {error}") from None
