"""A column as its table's author knows it: by its name, and with a place for each fault."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np

from prviz.core.scores import Array
from prviz.data.labels import Classes, Sides, classes_among, meaning, sides_of
from prviz.data.tables.names import folded
from prviz.data.tables.table import Table
from prviz.errors import ONE_AT_A_TIME, PrvizError, SettingError, closest, is_list_of, listing, others, quoted

_MOST_FOOTNOTES = 10
_MOST_LABELS = 50_000


class TableColumn:
    def __init__(self, table: Table, index: int) -> None:
        self.table, self.index = table, index
        self.header, self.cells = table.headers[index], table.columns[index]
        self.title = table.titles.get(self.header, self.header)

    def __str__(self) -> str:
        return f"column {names_of([self])}" if self.table.name else self.header

    @property
    def address(self) -> str:
        """What `find_column` takes to give this column."""
        is_plain = self.header and self.header.isprintable() and self.table.headers.count(self.header) == 1
        return self.header if is_plain else str(self.index + 1)

    def about(self, text: object, place: str = "") -> str:
        return self.table.about(text, place, str(self))

    def first_of(self, role: str, faulty: Array, fault: str) -> str:
        """A sentence that points at the first faulty row, and counts the rest."""
        row = int(faulty.argmax())
        value = self.cells.cell(row)
        shown = "(empty)" if value is None or not str(value).strip() else quoted(value)
        return self.about(f"the {role} {shown} {fault}{others(faulty.sum())}.", self.table.place(row))

    def refuse(self, role: str, faulty: Array, fault: str, remedy: str = "Correct or remove the row.") -> None:
        if faulty.any():
            raise PrvizError(f"{self.first_of(role, faulty, fault)} {remedy}")

    @cached_property
    def parsed(self) -> Array:
        """With NaN for a cell that is not a number. One that could be either of two numbers is refused."""
        return self.cells.numbers(self.refuse)

    @cached_property
    def lacks_a_number(self) -> Array:
        """Which rows are empty, as opposed to mistyped."""
        missing: Array = np.isnan(self.parsed)
        if missing.any():
            missing[missing] = self.cells.take(np.flatnonzero(missing)).missing()
        return missing

    @cached_property
    def labels(self) -> Classes:
        """Its classes, however many there are. A footnote is not one."""
        classes = classes_among(self.cells.distinct)
        for row in self.footnotes:
            del classes[meaning(self.cells.cell(row))]
        return classes

    def sides(self, positive: str | None, negative: str | None) -> Sides:
        if (count := len(self.cells.distinct)) > _MOST_LABELS:
            message = f"the labels have {count:,} different values. Choose the true classes."
            raise SettingError(self.about(message))
        try:
            return sides_of(self.labels, positive, negative)
        except SettingError as error:
            raise type(error)(self.about(error), error.key) from None

    @cached_property
    def unlabelled(self) -> Array:
        rows = self.cells.missing()
        rows[self.footnotes] = True
        return rows

    @cached_property
    def footnotes(self) -> list[int]:
        """The last rows that hold only a text in the first column, unlike any other there."""
        rows: list[int] = []
        for row in reversed(range(self.table.height)[-_MOST_FOOTNOTES:]):
            text = meaning(self.cells.cell(row))
            if self.index or not isinstance(text, str) or self.cells.rows_of([text]).sum() > 1:
                break
            if any(meaning(column.cell(row)) not in (None, "-") for column in self.table.columns[1:]):
                break
            rows.append(row)
        return rows if len(classes_among(self.cells.distinct)) > len(rows) + 1 else []


_Found = TypeVar("_Found", bound=TableColumn)


def names_of(columns: Iterable[TableColumn]) -> str:
    return listing((quoted(each.header) if each.header else each.index + 1 for each in columns), 30)


def find_column(columns: Sequence[_Found], wanted: str, *key: str, purpose: str = "") -> _Found:
    """By its name; or by its number from 1, if a `key` asks for it. That is the setting to blame."""
    table = columns[0].table
    for spelling in (str, folded):
        matches = [each for each in columns if spelling(each.header) == spelling(wanted)]
        if len(matches) == 1:
            return matches[0]
        if matches:
            numbers = listing(each.index + 1 for each in matches)
            message = f"{table.name} has several columns called {quoted(wanted)}. Give a number instead: {numbers}."
            raise SettingError(message, key)
    if key and wanted.isdecimal() and 1 <= int(wanted) <= len(columns):
        return columns[int(wanted) - 1]
    if not table.name:
        raise SettingError(f"arrays have no column {quoted(wanted)}{purpose}. Pass an array, or a frame as data=.")
    match = closest(wanted, table.headers)
    hint = f" Did you mean {quoted(match)}?" if match else ""
    if "score" in key and is_list_of(wanted, table.headers):
        hint = f" {ONE_AT_A_TIME}"
    message = f"{table.name} has no column {quoted(wanted)}{purpose}.{hint} Its columns are {names_of(columns)}."
    raise SettingError(message, key)
