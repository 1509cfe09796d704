"""Numbers as people write them: 0.35, 0,35, 35%, 1 247, 3.5e-1."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np

from prviz.core.scores import Array
from prviz.data.columns import Column, Refuse

if TYPE_CHECKING:
    import polars as pl

_SPACE = "[ \u00a0\u202f\u2009'’]"
_NUMERIC = re.compile(rf"[+\-−]?(\d{{1,3}}({_SPACE}\d{{3}})+|\d|[.,]\d)[\d.,]*([eE][+\-−]?\d+)?\s*%?")
_GROUP = r"^[+-]?[1-9]\d{0,2}"
# "0,35" proves that its mark is decimal, and "1,234" does not.
_FRACTION = {mark: rf"^\s*[+\-−]?\d*[{mark}]\d+([eE][+-]?\d+)?\s*%?\s*$" for mark in ".,"}
_THOUSANDS = {mark: rf"^\s*[+\-−]?[1-9]\d{{0,2}}[{mark}]\d{{3}}\s*$" for mark in ".,"}


def looks_numeric(cell: str) -> bool:
    return _NUMERIC.fullmatch(cell) is not None


def rough_number(value: object) -> float:
    """Enough to judge a column by, with NaN for what is not a number."""
    if not isinstance(value, str):
        return float(value) if isinstance(value, Real | Decimal) else np.nan
    text = value.strip().strip('"')
    if not looks_numeric(text):
        return np.nan
    digits = re.sub(r"[\s'’%]", "", text).replace("−", "-")
    with suppress(ValueError):
        return float(digits.replace(",", "." if "." not in digits else "")) / (100 if text.endswith("%") else 1)
    return 1e6  # with several thousands separators; only its rough size matters here


def decimal_marks(columns: Iterable[Sequence[str]]) -> set[str]:
    """The marks that some cell proves to be decimal."""
    cells = set[str]().union(*columns)
    return {
        mark
        for mark in ".,"
        if any(
            mark in cell and re.match(_FRACTION[mark], cell) and not re.match(_THOUSANDS[mark], cell) for cell in cells
        )
    }


def plain_numbers(cells: Sequence[str]) -> Array | None:
    """The cells as numbers, if all are written as a program writes them, or are empty."""
    if not re.fullmatch(r"[-+.0-9eE]*", "".join(cells)):
        return None
    try:
        return np.array([cell or "nan" for cell in cells], dtype=np.float64)
    except ValueError:
        return None


class TextColumn(Column):
    """Cells of a small file, which is read in less time than polars takes to import."""

    def __init__(self, cells: Sequence[str], marks: set[str]) -> None:
        super().__init__(np.array(cells, dtype=object))
        self._cells, self._marks = cells, marks

    def numbers(self, refuse: Refuse) -> Array:
        if self._marks != {","} and (plain := plain_numbers(self._cells)) is not None:
            return plain
        import polars as pl

        return numbers_in(pl.Series(self._cells, dtype=pl.String), self._marks, refuse)


def numbers_in(column: "pl.Series", marks: set[str], refuse: Refuse) -> Array:
    """Text as numbers, with NaN for a cell that is not one. `marks` are the table's decimal marks."""
    import polars as pl

    plain = column.cast(pl.Float64, strict=False)
    if not plain.has_nulls() and marks != {","}:
        return plain.to_numpy()

    text = column.fill_null("").str.strip_chars().str.strip_chars('"').str.replace_all("−", "-", literal=True)
    percent = text.str.ends_with("%") & (text != "%")
    text = text.str.strip_suffix("%").str.strip_chars()
    text = _without(text, _GROUP + rf"({_SPACE}\d{{3}})+([.,]\d*)?$", _SPACE)
    marks = {
        mark for mark in ".," if (text.str.contains(_FRACTION[mark]) & ~text.str.contains(_THOUSANDS[mark])).any()
    } or marks
    for mark, clear in ((",", len(marks) == 1), (".", marks != {","})):
        if not clear:
            remedy = f"The {mark!r} could mark decimals or thousands: save the numbers without thousands separators."
            refuse("number", text.str.contains(_GROUP + rf"[{mark}]\d{{3}}$").to_numpy(), "is ambiguous", remedy)
    english = r"(,\d{3})+(\.\d*)?$" if marks == {"."} else r"((,\d{3})+\.\d*|(,\d{3}){2,})$"
    text = _without(text, _GROUP + english, ",")
    text = _without(text, _GROUP + r"((\.\d{3})+,\d*|(\.\d{3}){2,})$", r"\.")
    text = text.str.replace(",", ".", literal=True)
    values = text.cast(pl.Float64, strict=False)
    if percent.any():
        remedy = "Write every value as a percentage, or none."
        refuse(
            "number",
            (~percent & (values.abs() > 1)).fill_null(False).to_numpy(),
            "has no % sign, unlike others",
            remedy,
        )
        # An exponent moves the decimal point exactly; dividing 35.1 by 100 would miss 0.351.
        values = (text + "e-2").cast(pl.Float64, strict=False).fill_null(values / 100).zip_with(percent, values)
    return values.to_numpy()


def _without(text: "pl.Series", pattern: str, mark: str) -> "pl.Series":
    """The mark goes from the cells that match the pattern."""
    matches = text.str.contains(pattern)
    return text.str.replace_all(mark, "").zip_with(matches, text) if matches.any() else text
