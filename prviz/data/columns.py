"""One column of values, whatever holds them."""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from prviz.core.scores import Array
from prviz.data.labels import as_text, meaning, missing_among

SAMPLE = 200
Refuse = Callable[[str, Array, str, str], None]
"""Given a role, the faulty rows, their fault and its remedy, it raises if there are any."""


class Column:
    """Values in an array. Subclasses hold them elsewhere, and read them only when asked."""

    order: Sequence[object] = ()
    """Its categories, if they are ordered."""

    def __init__(self, values: Array, order: Sequence[object] = ()) -> None:
        self._values, self.order = values, order

    def cell(self, row: int) -> object:
        return self._values[row]

    def take(self, rows: Array) -> "Column":
        return Column(self._values[rows])

    def as_written(self) -> "Column":
        """For names, among which 1 and 01 differ."""
        return self

    @cached_property
    def _unique(self) -> Array:
        if self._values.dtype.kind in "biuf":
            return np.unique(self._values)
        return np.array(sorted(set(self._texts), key=str), dtype=object)

    @cached_property
    def distinct(self) -> Sequence[object]:
        """Sorted, so that the order of the rows has no say."""
        unique = self._unique
        return [float(str(each)) for each in unique] if unique.dtype.char in "ef" else list(unique.tolist())

    @cached_property
    def variety(self) -> int:
        """How many distinct values it has."""
        return len(self._unique)

    @cached_property
    def sample(self) -> Sequence[object]:
        """Its distinct values, thinned to a few hundred if there are more."""
        return Column(self._unique[:: max(1, self.variety // SAMPLE)]).distinct

    @cached_property
    def codes(self) -> Array:
        """Each row's index in `distinct`."""
        if self._values.dtype.kind in "biuf":
            return np.searchsorted(self._unique, self._values)
        code_of = {text: code for code, text in enumerate(self.distinct)}
        return np.array([code_of[text] for text in self._texts], dtype=np.intp)

    @cached_property
    def _texts(self) -> list[str | None]:
        return [None if each is None else as_text(each) for each in self._values.tolist()]

    def rows_with(self, chosen: Sequence[bool]) -> Array:
        """Which rows hold one of the chosen distinct values."""
        if sum(chosen) <= 1:
            return np.asarray(self.codes == chosen.index(True) if any(chosen) else np.zeros(len(self.codes), bool))
        return np.asarray(np.array(chosen)[self.codes])

    def rows_of(self, classes: Collection[Hashable]) -> Array:
        """Which rows hold one of these classes, however it is spelled."""
        return self.rows_with([meaning(value) in classes for value in self.distinct])

    def missing(self) -> Array:
        return self.rows_with(missing_among(self.distinct))

    def numbers(self, refuse: Refuse) -> Array:
        """With NaN for a cell that is not a number."""

        def number(value: Any) -> float:
            try:
                return float(value)
            except (TypeError, ValueError, OverflowError):
                return np.nan

        values = self._values
        return values if values.dtype.kind in "biuf" else np.array([number(value) for value in values.tolist()])


class LateColumn(Column):
    def __init__(self, read: Callable[[], Array], order: Sequence[object] = ()) -> None:
        self._read, self.order = read, order

    @cached_property
    def _values(self) -> Array:  # type: ignore[override]
        return self._read()
