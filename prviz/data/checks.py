"""Refusals that every source shares, worded alike."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from prviz.core.scores import EXACT_INTEGERS, MAX_ROWS, Array
from prviz.errors import PrvizError, others, quoted


@dataclass(frozen=True)
class Cells:
    """A column as its author knows it, for pointing at a fault."""

    role: str
    value: Callable[[int], object]
    place: Callable[[int], str]

    def refuse(self, faulty: Array, fault: str, remedy: str = "Correct or remove the row.") -> None:
        if faulty.any():
            row = int(faulty.argmax())
            value = self.value(row)
            shown = "(empty)" if value is None or not str(value).strip() else quoted(value)
            raise PrvizError(f"{self.place(row)}: the {self.role} {shown} {fault}{others(int(faulty.sum()))}. {remedy}")


def check_size(rows: int, subject: str) -> None:
    if rows > MAX_ROWS:
        raise PrvizError(
            f"{subject} has more than {MAX_ROWS:,} rows, which is the limit. "
            "Group it by label and score, and give the count as the weight."
        )


def checked_numbers(values: Array, cells: Cells) -> Array:
    """Finite floats, at their own precision. A cell that could not be read arrives as NaN."""
    if values.dtype.kind in "iu":
        inexact = (values > EXACT_INTEGERS) | (values < -EXACT_INTEGERS)
        cells.refuse(inexact, "is too large to compare exactly", "Rescale the column.")
    if values.dtype not in (np.float16, np.float32, np.float64):
        values = values.astype(np.float64)
    cells.refuse(~np.isfinite(values), "is not a finite number")
    return values


def checked_weights(values: Array, cells: Cells) -> Array:
    weights = checked_numbers(values, cells).astype(np.float64)
    cells.refuse(weights < 0, "is negative")
    cells.refuse(weights > 1e100, "is too large to add up", "Rescale the column.")
    return weights
