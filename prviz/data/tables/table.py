"""A table's cells, whatever file they came from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from prviz.core.scores import Array
from prviz.data.columns import Column, TableCells
from prviz.data.labels import Classes, classes_among, meaning
from prviz.data.tables.names import folded
from prviz.data.tables.numbers import TextColumn, decimal_marks
from prviz.errors import ONE_AT_A_TIME, PrvizError, SettingError, closest, is_list_of, listing, quoted

_MOST_FOOTNOTES = 10


@dataclass(frozen=True)
class Table:
    name: str
    """Empty for arrays and inline rows, whose author knows them by their headers alone."""
    headers: list[str]
    """Empty text where a column has no name."""
    columns: Sequence[Column]
    height: int
    place: Callable[[int], str]
    """Where an editor shows a row: "line 12"."""
    unreadable: Mapping[int, PrvizError] = field(default_factory=dict, kw_only=True)
    """Columns that stand empty, and what to say if one is asked for."""
    titles: Mapping[str, str] = field(default_factory=dict, kw_only=True)
    """What the figure calls a column, by its header, where the two differ."""

    def about(self, text: str, *where: str) -> str:
        places = ", ".join(filter(None, [self.name, *where]))
        return f"{places}: {text}" if places else text

    def title(self, index: int) -> str:
        return self.titles.get(self.headers[index], self.headers[index])

    def describe(self, index: int) -> str:
        return f"column {self.names([index])}" if self.name else self.headers[index]

    def names(self, indices: Sequence[int]) -> str:
        return listing((quoted(self.headers[index]) if self.headers[index] else index + 1 for index in indices), 30)

    def address(self, index: int) -> str:
        """What `find` takes to give this column."""
        header = self.headers[index]
        return header if header and header.isprintable() and self.headers.count(header) == 1 else str(index + 1)

    def cells(self, index: int, role: str) -> TableCells:
        return TableCells(role, self.columns[index], self.place, self.name, self.describe(index))

    def classes(self, index: int) -> Classes:
        """Those of a column of labels. A footnote is not a class."""
        classes = dict(classes_among(self.columns[index].distinct))
        for row in self.footnotes(index):
            del classes[meaning(self.columns[index].cell(row))]
        return classes

    def footnotes(self, index: int) -> list[int]:
        """The rows where a note under the table stands in this column."""
        return self._footnotes if index == 0 else []

    def unlabelled(self, index: int) -> Array:
        rows = self.columns[index].missing()
        rows[self.footnotes(index)] = True
        return rows

    @cached_property
    def _footnotes(self) -> list[int]:
        """The last rows that hold only a text in the first column, unlike any other there."""
        first, *others = self.columns
        rows: list[int] = []
        for row in reversed(range(self.height)[-_MOST_FOOTNOTES:]):
            text = meaning(first.cell(row))
            if not isinstance(text, str) or np.count_nonzero(first.rows_of([text])) > 1:
                break
            if not all(meaning(column.cell(row)) in (None, "-") for column in others):
                break
            rows.append(row)
        classes_above = len(classes_among(first.distinct)) - len(rows)
        return rows if classes_above > 1 else []

    def find(self, wanted: str, key: str | None, purpose: str = "", by_number: bool = True) -> int:
        """A column by its name, or by its number from 1. `key` is the setting to blame."""
        index = self._index_of(wanted, key, purpose, by_number)
        if index in self.unreadable:
            raise self.unreadable[index]
        return index

    def _index_of(self, wanted: str, key: str | None, purpose: str, by_number: bool) -> int:
        blamed = (key,) if key else ()
        for spelling in (str, folded):
            matches = [index for index, header in enumerate(self.headers) if spelling(header) == spelling(wanted)]
            if len(matches) == 1:
                return matches[0]
            if matches:
                numbers = listing(index + 1 for index in matches)
                message = f"{self.name} has several columns called {quoted(wanted)}. Give a number instead: {numbers}."
                raise SettingError(message, blamed)
        if by_number and wanted.isdecimal() and 1 <= int(wanted) <= len(self.headers):
            return int(wanted) - 1
        if not self.name:
            raise SettingError(f"arrays have no column {quoted(wanted)}{purpose}. Pass an array, or a frame as data=.")
        match = closest(wanted, self.headers)
        hint = f" Did you mean {quoted(match)}?" if match else ""
        if key == "score" and is_list_of(wanted, self.headers):
            hint = f" {ONE_AT_A_TIME}"
        every = self.names(range(len(self.headers)))
        raise SettingError(
            f"{self.name} has no column {quoted(wanted)}{purpose}.{hint} Its columns are {every}.", blamed
        )


def table_of_text(name: str, headers: list[str], columns: Sequence[list[str]], place: Callable[[int], str]) -> Table:
    marks = decimal_marks(columns)
    return Table(
        name, headers, [TextColumn(cells, marks) for cells in columns], max(map(len, columns), default=0), place
    )
