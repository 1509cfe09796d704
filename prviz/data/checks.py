"""Refusals that every source shares, worded alike."""

import re
from typing import TYPE_CHECKING

import numpy as np

from prviz.core.scores import EXACT_INTEGERS, MAX_ROWS, Array
from prviz.errors import PrvizError

if TYPE_CHECKING:  # it is built on the readers, which check their size here
    from prviz.data.table_column import TableColumn

_DECORATIONS = (
    (
        re.compile(r"\*\d?[.,]?\d+"),
        "has a star, as Weka marks the predicted class in a distribution",
        "Export the predictions without the distribution and add --confidence-in predicted, or remove the stars.",
    ),
    (
        re.compile(r"\w*[\[({].*\d\.\d.*[\])}]", re.DOTALL),
        "is a list of values, like Spark's vector of each class's probability",
        "Export the positive class's probability as a plain number; in Spark, vector_to_array('probability')[1].",
    ),
)


def check_size(rows: int, subject: str) -> None:
    if rows > MAX_ROWS:
        raise PrvizError(
            f"{subject} has more than {MAX_ROWS:,} rows, which is the limit. "
            "Group it by label and score, and give the count as the weight."
        )


def decoration_of(cell: object) -> tuple[str, str] | None:
    """The fault and the remedy, for a score that a tool has wrapped in something else."""
    text = str(cell).strip()
    return next(
        ((fault, remedy) for form, fault, remedy in _DECORATIONS if len(text) < 5000 and form.fullmatch(text)), None
    )


def _checked_numbers(values: Array, column: "TableColumn", role: str, kept: Array) -> Array:
    """Finite floats, at their own precision. Faults outside the `kept` rows do not matter."""
    if values.dtype.kind in "iu":
        inexact = (values > EXACT_INTEGERS) | (values < -EXACT_INTEGERS)
        column.refuse(role, kept & inexact, "is too large to compare exactly", "Rescale the column.")
    if values.dtype not in (np.float16, np.float32, np.float64):
        values = values.astype(float)
    column.refuse(role, kept & ~np.isfinite(values), "is not a finite number")
    return values


def checked_scores(values: Array, column: "TableColumn", kept: Array) -> Array:
    faulty = kept & ~np.isfinite(values)
    if faulty.any() and (decoration := decoration_of(column.cells.cell(int(faulty.argmax())))):
        column.refuse("score", faulty, *decoration)
    return _checked_numbers(values, column, "score", kept)


def checked_amounts(column: "TableColumn", role: str, kept: Array) -> Array:
    """Weights or prices."""
    amounts = _checked_numbers(column.parsed, column, role, kept).astype(float)
    column.refuse(role, kept & (abs(amounts) > 1e100), "is too large to add up", "Rescale the column.")
    return amounts


def checked_weights(column: "TableColumn", kept: Array, are_counts: bool) -> Array:
    weights = checked_amounts(column, "weight", kept)
    column.refuse("weight", kept & (weights < 0), "is negative")
    if are_counts:
        remedy = "Do not say that weights are counts."
        column.refuse("weight", kept & (weights % 1 > 0), "is not whole, so it is no count of rows", remedy)
    return weights
