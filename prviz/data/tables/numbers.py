"""Numbers as people write them: 0.35, 0,35, 35%, 1 247, 3.5e-1."""

import re

import polars as pl

from prviz.core.scores import Array
from prviz.data.checks import Cells
from prviz.data.tables.table import Table

_SPACE = "[ \u00a0\u202f\u2009'’]"
_NUMERIC = re.compile(rf"[+\-−]?(\d{{1,3}}({_SPACE}\d{{3}})+|\d|[.,]\d)[\d.,]*([eE][+\-−]?\d+)?\s*%?")
_GROUP = r"^[+-]?[1-9]\d{0,2}"


def looks_numeric(cell: str) -> bool:
    return _NUMERIC.fullmatch(cell) is not None


def numbers_in(table: Table, index: int, cells: Cells) -> Array:
    """A column as numbers, with NaN for a cell that is not one."""
    column = table.column(index)
    if column.dtype.is_float() or column.dtype.is_integer():
        return column.to_numpy()
    column = column.cast(pl.String)
    marks = set().union(*(_decimal_marks(other.head(1000)) for other in table.frame if other.dtype == pl.String))
    plain = column.cast(pl.Float64, strict=False)
    if not plain.has_nulls() and marks != {","}:
        return plain.to_numpy()

    text = column.fill_null("").str.strip_chars().str.strip_chars('"').str.replace_all("−", "-", literal=True)
    percent = text.str.ends_with("%")
    text = text.str.strip_suffix("%").str.strip_chars()
    text = _where(text, _GROUP + rf"({_SPACE}\d{{3}})+([.,]\d*)?$", _SPACE, "")
    marks = _decimal_marks(text) or marks
    for mark, clear in ((",", len(marks) == 1), (".", marks != {","})):
        if not clear:
            remedy = f"The {mark!r} could mark decimals or thousands: save the numbers without thousands separators."
            cells.refuse(text.str.contains(_GROUP + rf"[{mark}]\d{{3}}$").to_numpy(), "is ambiguous", remedy)
    english = r"(,\d{3})+(\.\d*)?$" if marks == {"."} else r"((,\d{3})+\.\d*|(,\d{3}){2,})$"
    text = _where(text, _GROUP + english, ",", "")
    text = _where(text, _GROUP + r"((\.\d{3})+,\d*|(\.\d{3}){2,})$", r"\.", "")
    text = text.str.replace(",", ".", literal=True)
    values = text.cast(pl.Float64, strict=False)
    if percent.any():
        remedy = "Write every value as a percentage, or none."
        cells.refuse(
            (~percent & (values.abs() > 1)).fill_null(False).to_numpy(), "has no % sign, unlike others", remedy
        )
        # An exponent moves the decimal point exactly; dividing 35.1 by 100 would miss 0.351.
        values = (text + "e-2").cast(pl.Float64, strict=False).fill_null(values / 100).zip_with(percent, values)
    return values.to_numpy()


def _where(text: pl.Series, pattern: str, old: str, new: str) -> pl.Series:
    matches = text.str.contains(pattern)
    return text.str.replace_all(old, new).zip_with(matches, text) if matches.any() else text


def _decimal_marks(text: pl.Series) -> set[str]:
    """The marks that some cell proves to be decimal: "0,35" does, and "1,234" does not."""
    return {
        mark
        for mark in ".,"
        if (
            text.str.contains(rf"^\s*[+\-−]?\d*[{mark}]\d+([eE][+-]?\d+)?\s*%?\s*$")
            & ~text.str.contains(rf"^\s*[+\-−]?[1-9]\d{{0,2}}[{mark}]\d{{3}}\s*$")
        ).any()
    }
