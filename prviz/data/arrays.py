"""Labels and scores held in memory: lists, numpy arrays, pandas and polars series, and matrices of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from prviz.core.scores import Array, Scores
from prviz.data.base import Needs, Source
from prviz.data.columns import Cells, Column
from prviz.data.inference import settle
from prviz.data.inference.score import note_backward_scores
from prviz.data.labels import meaning
from prviz.data.reading import Reading
from prviz.data.rows import Rows
from prviz.data.tables.table import Table
from prviz.data.values import as_array, as_column, order_of, row_and_index
from prviz.errors import Notify, PrvizError
from prviz.options import plain_text


@dataclass(frozen=True)
class _Argument:
    name: str
    """What the figure calls it."""
    subject: str
    """How the caller would refer to it."""
    values: Any


@dataclass(frozen=True)
class _Arguments(Table):
    subjects: Sequence[str]

    def about(self, text: str) -> str:
        return text

    def describe(self, index: int) -> str:
        return self.subjects[index]

    def cells(self, index: int, role: str) -> Cells:
        return Cells(self.subjects[index] if role == "score" else role, self.columns[index], self.place)


class ArrayData(Source):
    """The arrays that `prviz.animate` is given. It has no YAML form."""

    labels: Any
    scores: Any
    positive: tuple[Any, ...] = ()
    negative: Any = None
    weights: Any = None
    weights_are_counts: bool = False
    by: Any = None
    confidence_in: Any = None
    prices: Any = None
    lower_is_positive: bool = False
    drop_missing: bool = False
    keep_unscored: bool = False
    pooled: bool = False

    def model_count(self) -> int:
        return len(self.scores) if isinstance(self.scores, Mapping) else max(1, len(self.positive))

    def load(self, needs: Needs, notify: Notify) -> list[Scores]:
        if not self.prices or not set(needs.price_columns) <= set(self.prices):
            needs.refuse_prices("arrays", "an array, or pass a data frame as data=")
        arguments: list[_Argument] = []

        def add(argument: _Argument) -> int:
            arguments.append(argument)
            return len(arguments) - 1

        def optional(subject: str, values: Any) -> int | None:
            is_absent = values is None or (isinstance(values, str) and values == "none")
            return None if is_absent else add(_Argument(subject, subject, values))

        labels = self._labels()
        asked = Reading(
            labels=tuple(map(add, labels)),
            scores=tuple(map(add, self._scores(labels))),
            positive=tuple(map(_as_text, self.positive)),
            negative=None if self.negative is None else _as_text(self.negative),
            confidence_in=optional("confidence_in", self.confidence_in),
            weight=optional("sample_weight", self.weights),
            weights_are_counts=self.weights_are_counts,
            by=None if self.by is None else add(_Argument(_name_of(self.by), "by", self.by)),
            prices={name: add(_Argument(name, name, each)) for name, each in (self.prices or {}).items()},
            lower_is_positive=self.lower_is_positive,
            drop_missing=self.drop_missing,
            keep_unscored=self.keep_unscored,
            pooled=self.pooled,
        )
        needs.check_count(len(asked.scores))
        height = len(as_column(labels[0].values, labels[0].subject))
        table = _Arguments(
            name="",
            headers=[plain_text(each.name, 80) for each in arguments],
            columns=[Column(as_column(each.values, each.subject, height), order_of(each.values)) for each in arguments],
            height=height,
            place=row_and_index,
            subjects=[each.subject for each in arguments],
        )
        reading = settle(table, asked, self.advice, notify)
        models = list(Rows(table, reading).models(None, needs, notify).values())
        note_backward_scores(models, self.advice, notify)
        return models

    def _labels(self) -> list[_Argument]:
        values = as_array(self.labels, "y_true")
        if not self.positive and values.dtype.kind == "f" and len(np.unique(values[np.modf(values)[0] > 0])) > 2:
            raise PrvizError("y_true holds fractions, like scores. The order is animate(y_true, y_score): swap them.")
        if values.ndim == 2 and values.shape[1] > 1:
            return _columns_of(self.labels, "y_true")
        return [_Argument(_name_of(self.labels), "y_true", values)]

    def _scores(self, labels: Sequence[_Argument]) -> list[_Argument]:
        if len(labels) > 1 and len(self.positive) > 1:
            raise PrvizError("y_true has a column for each class already, so pos_label takes one value. Remove it.")
        if len(labels) > 1:
            return _one_for_each([each.name for each in labels], self.scores, is_ordered=True)
        if len(self.positive) > 1:
            # A bare matrix's columns follow the sorted classes, as model.classes_ does. Any other order may be a slip.
            is_sorted = np.array_equal(np.sort(np.array(self.positive)), np.array(self.positive))
            return _one_for_each(list(map(_as_text, self.positive)), self.scores, is_sorted)
        if isinstance(self.scores, Mapping):
            models = [_Argument(str(name), f"y_score[{name!r}]", values) for name, values in self.scores.items()]
        else:
            models = [_Argument("score", "y_score", self.scores)]
        return [_Argument(each.name, each.subject, self._positive_column(each, labels[0].values)) for each in models]

    def _positive_column(self, scores: _Argument, labels: Array) -> Array:
        """`predict_proba` orders its columns as the sorted classes, which is beyond doubt only for 0 and 1."""
        table, subject = as_array(scores.values, scores.subject), scores.subject
        if table.ndim != 2 or table.shape[1] < 2:
            return table
        if _may_be_logits(table):
            raise PrvizError(
                f"{subject} has {table.shape[1]} columns that are not probabilities. If they are logits, pass the "
                f"positive class's log-odds: {subject}[:, 1] - {subject}[:, 0] for two classes, or its column of "
                f"scipy.special.softmax({subject}, axis=1). If they are models, pass a dict of them."
            )
        headers = [meaning(each.name) for each in _columns_of(scores.values, subject)]
        is_binary = {meaning(label) for label in Column(labels.ravel()).distinct} <= {0, 1, None}
        if is_binary and headers == [0, 1] and table.dtype.kind == "f":
            if _adds_up(table):
                return table[:, 0 if [*map(meaning, self.positive)] == [0] else 1]
            raise PrvizError(
                f"{subject}'s rows do not add up to 1, so its columns are not two classes' probabilities. Pass the "
                f"positive class's column alone, such as {subject}[:, 1]; or a dict, if they are two models."
            )
        raise PrvizError(
            f"{subject} has {table.shape[1]} columns, and it is not certain which scores the positive class. Pass "
            "that column alone, such as y_score[:, list(model.classes_).index(pos_label)]; or pos_label=model.classes_ "
            "for each class's curve; or a dict to compare models."
        )


def _name_of(series: Any) -> str:
    name = getattr(series, "name", None)
    return name if isinstance(name, str) and name.isprintable() else ""


def _one_for_each(names: Sequence[str], scores: Any, is_ordered: bool) -> list[_Argument]:
    """The scores of each class or label: by name if they have those names, and else by position."""
    columns = _columns_of(scores, "y_score")
    by_name = {meaning(each.name): each for each in columns}
    is_named = isinstance(scores, Mapping) or hasattr(scores, "columns")
    if is_named and all(meaning(name) in by_name for name in names):
        found = [by_name[meaning(name)] for name in names]
    elif is_ordered and len(columns) == len(names) and not isinstance(scores, Mapping):
        found = columns
    else:
        raise PrvizError(
            f"y_score needs a column for each of the {len(names)} classes, in the order of model.classes_, or each "
            "one's scores under its name, as in dict(zip(model.classes_, model.predict_proba(X).T))."
        )
    if not isinstance(scores, Mapping) and _may_be_logits(as_array(scores, "y_score")):
        raise PrvizError(
            "y_score's columns are not probabilities. If they are logits of classes that exclude each other, pass "
            "scipy.special.softmax(y_score, axis=1). If each class is scored by itself, pass a dict of the columns."
        )
    return found


def _columns_of(matrix: Any, subject: str) -> list[_Argument]:
    if isinstance(matrix, Mapping):
        return [_Argument(_as_text(name), f"{subject}[{name!r}]", values) for name, values in matrix.items()]
    values = as_array(matrix, subject)
    if values.ndim != 2:
        return []
    names = [_as_text(each).removeprefix("column_") for each in getattr(matrix, "columns", range(values.shape[1]))]
    return [_Argument(name, f"{subject}[:, {index}]", values[:, index]) for index, name in enumerate(names)]


def _may_be_logits(matrix: Array) -> bool:
    """The logs of probabilities are not in doubt: each ranks the rows as its probability does."""
    if matrix.dtype.kind not in "fi" or not np.any((matrix < 0) | (matrix > 1)):
        return False
    with np.errstate(over="ignore"):
        return not _adds_up(np.exp(matrix)) and not _adds_up(matrix / 100)


def _adds_up(matrix: Array) -> bool:
    total = matrix.sum(axis=1)
    return bool(np.allclose(total[~np.isnan(total)], 1, atol=0.01))


def _as_text(label: object) -> str:
    return label.decode(errors="replace") if isinstance(label, bytes) else str(label)
