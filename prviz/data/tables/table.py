"""A table's cells, whatever file they came from."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from prviz.data.checks import Cells
from prviz.errors import quoted


@dataclass(frozen=True)
class Table:
    name: str
    headers: list[str]
    """Empty text where a column has no name."""
    frame: pl.DataFrame
    place: Callable[[int], str]
    """Where an editor shows a row: "line 12"."""

    def column(self, index: int) -> pl.Series:
        return self.frame.to_series(index)

    def describe(self, index: int) -> str:
        return f"column {quoted(self.headers[index]) if self.headers[index] else index + 1}"

    def cells(self, index: int, role: str) -> Cells:
        return Cells(
            role, self.column(index).item, lambda row: f"{self.name}, {self.place(row)}, {self.describe(index)}"
        )


def blank_rows(frame: pl.DataFrame) -> pl.Series:
    """Which rows of a frame of text hold nothing but spaces."""
    blank = pl.repeat(True, frame.height, eager=True)
    for column in frame:
        blank &= (column < "!").fill_null(True)  # quick, and true of any cell that starts with a space
        if blank.any():
            blank &= (column.str.strip_chars() == "").fill_null(True)
        if not blank.any():
            break
    return blank
