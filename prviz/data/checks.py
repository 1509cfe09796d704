"""Refusals that every source shares, worded alike."""

import re

import numpy as np

from prviz.core.scores import EXACT_INTEGERS, MAX_ROWS, Array
from prviz.data.columns import TableCells
from prviz.errors import PrvizError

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


def missing_numbers(values: Array, cells: TableCells) -> Array:
    """Which rows are empty, as opposed to mistyped."""
    missing = np.isnan(values)
    if missing.any():
        missing[missing] = cells.column.take(np.flatnonzero(missing)).missing()
    return np.asarray(missing)


def checked_numbers(values: Array, cells: TableCells) -> Array:
    """Finite floats, at their own precision. A cell that could not be read arrives as NaN."""
    if values.dtype.kind in "iu":
        inexact = (values > EXACT_INTEGERS) | (values < -EXACT_INTEGERS)
        cells.refuse(inexact, "is too large to compare exactly", "Rescale the column.")
    if values.dtype not in (np.float16, np.float32, np.float64):
        values = values.astype(np.float64)
    cells.refuse(~np.isfinite(values), "is not a finite number")
    return values


def checked_scores(values: Array, cells: TableCells) -> Array:
    faulty = ~np.isfinite(values) & cells.kept
    if faulty.any() and (decoration := decoration_of(cells.column.cell(int(faulty.argmax())))):
        cells.refuse(faulty, *decoration)
    return checked_numbers(values, cells)


def checked_amounts(cells: TableCells) -> Array:
    """Weights or prices."""
    amounts = checked_numbers(cells.column.numbers(cells), cells).astype(np.float64)
    cells.refuse(np.abs(amounts) > 1e100, "is too large to add up", "Rescale the column.")
    return amounts


def checked_weights(cells: TableCells, are_counts: bool) -> Array:
    weights = checked_amounts(cells)
    cells.refuse(weights < 0, "is negative")
    if are_counts:
        cells.refuse(weights % 1 > 0, "is not whole, so it is no count of rows", "Do not say that weights are counts.")
    return weights
