"""The arguments of `prviz.animate` as a table: arrays, matrices, mappings, and names of a data frame's columns."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from prviz.core.scores import Array
from prviz.data.columns import Column
from prviz.data.held import Argument, Held
from prviz.data.inference.class_columns import add_up
from prviz.data.labels import as_text, meaning
from prviz.data.tables.frames import headers_of
from prviz.data.values import as_array
from prviz.errors import PrvizError

ARGUMENT_FOR = {"label": "y_true", "score": "y_score", "positive": "pos_label", "weight": "sample_weight"}


def block_of(frame: Any, given: Mapping[str, Any], positive: Any, prices: Mapping[str, Any]) -> dict[str, Any]:
    """A `data` block. `given` has what was passed for each column, by its key in the block."""
    if isinstance(frame, str | os.PathLike) or (isinstance(frame, Mapping) and "file" in frame):
        raise PrvizError("data takes a pandas, polars or pyarrow table. For a file, use prviz.load.")
    classes = [] if positive is None else list(positive if np.ndim(positive) else [positive])
    labels = _listed("y_true", given["label"], frame) or _labels(given["label"], frame, classes)
    scores = _listed("y_score", given["score"], frame) or _scores(given["score"], frame, labels, classes)
    block: dict[str, Any] = {
        "label": [each.header for each in labels],
        "score": [each.header for each in scores],
        "positive": list(map(as_text, classes)),
    }
    arguments = [*labels, *scores, *(Argument(name, name, values) for name, values in prices.items())]
    for key in ("weight", "by", "confidence_in"):
        if given[key] is not None:
            arguments.append(_one(ARGUMENT_FOR.get(key, key), given[key], frame))
            block[key] = arguments[-1].header
    return block | {"file": Held("" if frame is None else "data", frame, arguments)}


def _one(header: str, given: Any, frame: Any, title: str = "") -> Argument:
    """An array, which may have a name of its own, or the name of one of the frame's columns."""
    if not np.isscalar(given) or (frame is None and not isinstance(given, str)):
        name = getattr(given, "name", None)
        return Argument(header, title or (name if isinstance(name, str) else ""), given)
    if frame is None and given != "none":
        raise PrvizError(f"{header} is a column's name, so pass the data frame too: animate('y', 'p', data=frame).")
    if not isinstance(given, str) and given not in headers_of(frame):
        raise PrvizError(f"data has no column {given!r}. Give a column's name.")
    return Argument(str(given), title or str(given))


def _listed(header: str, given: Any, frame: Any) -> list[Argument]:
    """Names of the frame's columns. A list of texts is that, unless it holds each row's label."""
    if frame is None or np.ndim(given) != 1 or not all(isinstance(each, str) for each in given):
        return []
    if header == "y_true" and (len(set(given)) < len(given) or not set(given) & set(headers_of(frame))):
        return []
    return [Argument(each, each) for each in given]


def _labels(y_true: Any, frame: Any, classes: Sequence[Any]) -> list[Argument]:
    values = as_array(y_true, "y_true")
    if not classes and values.dtype.kind == "f" and len(np.unique(values[np.modf(values)[0] > 0])) > 2:
        raise PrvizError("y_true holds fractions, like scores. The order is animate(y_true, y_score): swap them.")
    if values.ndim != 2 or values.shape[1] < 2:
        return [_one("y_true", y_true, frame)]
    if len(classes) > 1:
        raise PrvizError("y_true has a column for each class already, so pos_label takes one value. Remove it.")
    return _columns_of(y_true, "y_true", frame)


def _scores(y_score: Any, frame: Any, labels: Sequence[Argument], classes: Sequence[Any]) -> list[Argument]:
    if y_score is None and frame is not None:
        return []  # it is inferred, as for a file
    if y_score is None or (isinstance(y_score, Mapping) and not y_score):
        raise PrvizError("y_score is missing, or an empty mapping. Give one score for each row.")
    if len(labels) > 1:
        return _one_for_each([each.title for each in labels], y_score, frame, is_ordered=True)
    if len(classes) > 1:
        # A bare matrix's columns follow the sorted classes, as model.classes_ does. Any other order may be a slip.
        return _one_for_each(list(map(as_text, classes)), y_score, frame, list(np.sort(classes)) == classes)
    if isinstance(y_score, Mapping):
        models = _columns_of(y_score, "y_score", frame)
    else:
        own_name = str(y_score) if np.isscalar(y_score) else "y_score"
        models = [_one("y_score", y_score, frame, "score" if frame is None else own_name)]
    return [_positive_column(each, labels[0], classes) for each in models]


def _positive_column(scores: Argument, labels: Argument, classes: Sequence[Any]) -> Argument:
    """`predict_proba` orders its columns as the sorted classes, which is beyond doubt only for 0 and 1."""
    matrix, header = as_array(scores.values, scores.header), scores.header
    if matrix.ndim != 2 or matrix.shape[1] < 2:
        return scores
    if _may_be_logits(matrix):
        raise PrvizError(
            f"{header} has {matrix.shape[1]} columns that are not probabilities. If they are logits, pass the "
            f"positive class's log-odds: {header}[:, 1] - {header}[:, 0] for two classes, or its column of "
            f"scipy.special.softmax({header}, axis=1). If they are models, pass a dict of them."
        )
    seen = {meaning(label) for label in Column(np.ravel(labels.values)).distinct} - {None}
    titles = [meaning(each.title) for each in _columns_of(scores.values, header, None)]
    if not seen or not seen <= {0, 1} or titles != [0, 1] or matrix.dtype.kind != "f":
        raise PrvizError(
            f"{header} has {matrix.shape[1]} columns, and it is not certain which scores the positive class. Pass "
            "that column alone, such as y_score[:, list(model.classes_).index(pos_label)]; or pos_label=model.classes_ "
            "for each class's curve; or a dict to compare models."
        )
    if not add_up(matrix.T):
        raise PrvizError(
            f"{header}'s rows do not add up to 1, so its columns are not two classes' probabilities. Pass the "
            f"positive class's column alone, such as {header}[:, 1]; or a dict, if they are two models."
        )
    return Argument(header, scores.title, matrix[:, 0 if [*map(meaning, classes)] == [0] else 1])


def _one_for_each(names: Sequence[str], y_score: Any, frame: Any, is_ordered: bool) -> list[Argument]:
    """The scores of each class or label: by name if they have those names, and else by position."""
    columns, is_mapping = _columns_of(y_score, "y_score", frame), isinstance(y_score, Mapping)
    by_name = {meaning(each.title): each for each in columns}
    if (is_mapping or hasattr(y_score, "columns")) and all(meaning(name) in by_name for name in names):
        columns = [by_name[meaning(name)] for name in names]
    elif len(columns) != len(names) or (frame is None if is_mapping else not is_ordered):
        raise PrvizError(
            f"y_score needs a column for each of the {len(names)} classes, in the order of model.classes_, or each "
            "one's scores under its name, as in dict(zip(model.classes_, model.predict_proba(X).T))."
        )
    if not is_mapping and _may_be_logits(as_array(y_score, "y_score")):
        raise PrvizError(
            "y_score's columns are not probabilities. If they are logits of classes that exclude each other, pass "
            "scipy.special.softmax(y_score, axis=1). If each class is scored by itself, pass a dict of the columns."
        )
    return columns


def _columns_of(matrix: Any, header: str, frame: Any) -> list[Argument]:
    if isinstance(matrix, Mapping):
        return [_one(f"{header}[{as_text(name)!r}]", each, frame, as_text(name)) for name, each in matrix.items()]
    values = as_array(matrix, header)
    if values.ndim != 2:
        return []
    names = [as_text(each).removeprefix("column_") for each in headers_of(matrix) or range(values.shape[1])]
    form = "{}[{!r}]" if hasattr(matrix, "columns") else "{}[:, {}]"
    return [Argument(form.format(header, name), name, each) for name, each in zip(names, values.T, strict=True)]


def _may_be_logits(matrix: Array) -> bool:
    """The logs of probabilities are not in doubt: each ranks the rows as its probability does."""
    if matrix.dtype.kind not in "fi" or not np.any((matrix < 0) | (matrix > 1)):
        return False
    with np.errstate(over="ignore"):
        return not add_up(np.exp(matrix.T)) and not (add_up(matrix.T) and np.nanmin(matrix) >= 0)
