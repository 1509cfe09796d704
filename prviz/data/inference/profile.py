"""What one column's name and values show about it."""

from collections.abc import Hashable
from contextlib import suppress
from functools import cached_property

import numpy as np

from prviz.core.scores import Array
from prviz.data.checks import decoration_of
from prviz.data.labels import classes_among, comparable, meaning, missing_among
from prviz.data.tables.names import bare, kinds_of_word, role_of, subject_of, words_in
from prviz.data.tables.numbers import looks_numeric
from prviz.data.tables.table import Table

_MOST_CLASSES = 1000
_GLANCE = 200
_COUNTERS = {"id", "ids", "index", "idx", "row", "inst", "instance", "key", "fold", "no", "num", "number"}


class Profile:
    """Worked out on demand, and from the first rows where they suffice, so an unused column costs little."""

    def __init__(self, table: Table, index: int) -> None:
        self.table, self.index = table, index
        self.header, self.column = table.headers[index], table.columns[index]
        self.role, self.words = role_of(self.header), kinds_of_word(self.header, table.headers)
        self.subject = subject_of(self.header)

    @property
    def short(self) -> bool:
        """In so few rows, a true label may well follow the score exactly."""
        return self.table.height < 30

    @property
    def named_prediction(self) -> bool:
        return "prediction" in self.words and "truth" not in self.words

    @property
    def named_either_way(self) -> bool:
        """Tools give the name `label` to their prediction as often as to the truth."""
        return self.words == {"class"} and (self.role == "label" or not self.subject)

    @property
    def named_truth(self) -> bool:
        return (self.role == "label" and not self.named_either_way) or ("truth" in self.words and not self.subject)

    @cached_property
    def _seen(self) -> list[object]:
        """The first distinct values that are not missing."""
        values = list(dict.fromkeys(self.column.head))[:_GLANCE]
        return [value for value, missing in zip(values, missing_among(values), strict=True) if not missing]

    @cached_property
    def _seen_numbers(self) -> Array:
        numbers = np.array([_number(value) for value in self._seen])
        return np.asarray(numbers[np.isfinite(numbers)])

    @cached_property
    def head(self) -> Array:
        """The first rows as numbers, leniently, with NaN for the rest."""
        return np.array([_number(value) for value in self.column.head])

    @property
    def whole(self) -> bool:
        return not np.any(self._seen_numbers % 1)

    @property
    def fractional(self) -> bool:
        return 2 * int(np.count_nonzero(self._seen_numbers % 1)) > len(self._seen)

    @property
    def like_probabilities(self) -> bool:
        return not self.whole and 0 <= self._seen_numbers.min() <= self._seen_numbers.max() <= 1

    @property
    def like_percentages(self) -> bool:
        named = bool(self.words & {"score", "probability"}) and len(self._seen_numbers) > 1
        return named and 1 < self._seen_numbers.min() <= self._seen_numbers.max() <= 100

    @cached_property
    def decoration(self) -> tuple[object, str, str] | None:
        """A cell such as *0.96 or [0.2,0.8], with its fault and remedy, if such cells are the rule."""
        found = [(value, *fault) for value in self._seen if isinstance(value, str) and (fault := decoration_of(value))]
        return found[0] if found and 10 * len(found) >= len(self._seen) else None

    @cached_property
    def classes(self) -> dict[Hashable, str]:
        """Each class's meaning and spelling. Empty if the column does not hold classes."""
        if len(self._seen) >= _GLANCE or not self.whole or self.decoration:
            return {}
        distinct = self.column.distinct
        classes = classes_among(distinct) if len(distinct) <= _MOST_CLASSES else {}
        return {} if any(isinstance(each, float) and each % 1 for each in classes) else classes

    @property
    def binary(self) -> bool:
        return len(set(map(meaning, self._seen[:20]))) <= 2 and len(self.classes) == 2

    @cached_property
    def comparable(self) -> dict[Hashable, Hashable]:
        return comparable(self.classes)

    def rows_of(self, wanted: Hashable) -> Array:
        """Which rows hold a class, given in its comparable form."""
        return self.column.rows_with([self.comparable.get(meaning(each)) == wanted for each in self.column.distinct])

    @cached_property
    def numbers(self) -> Array:
        return self.column.numbers(self.table.cells(self.index, "score"))

    @property
    def hard(self) -> bool:
        """Whether it holds decisions rather than degrees."""
        if len(self._seen) > 20 or not self.classes:
            return False
        named = self.named_prediction or bare(self.header) in ("decision", "output", "error")
        repeats = 2 * len(self.classes) <= self.table.height or not np.any(self._seen_numbers > 20)
        return set(self.classes) <= {-1, 0, 1} or (named and repeats and len(self.classes) <= 20)

    @property
    def graded(self) -> bool:
        """Whether its values could be scores."""
        numeric = 2 * len(self._seen_numbers) >= len(self._seen) > 0 or self.decoration is not None
        return numeric and not self.hard

    @property
    def row_names(self) -> bool:
        if self.header:
            return self.role == "index"
        if any(self.table.headers):
            return not self.decoration
        return self._counts_up and len(self.table.headers) > 2

    @property
    def counter(self) -> bool:
        """Whether it numbers the rows under a name of its own, as PassengerId does."""
        words = words_in(self.header)
        if not self.whole or self.decoration or not words or "rank" in words or self.words:
            return False
        return bool({words[0], words[-1]} & _COUNTERS) or words[-1].endswith("id")

    @property
    def _counts_up(self) -> bool:
        return bool(self.head[0] in (0, 1) and np.all(np.diff(self.head) == 1))


def _number(value: object) -> float:
    if not isinstance(value, str):
        return float(value) if isinstance(value, int | float) else np.nan
    text = value.strip().strip('"')
    if not looks_numeric(text):
        return np.nan
    digits = "".join(text.rstrip("%").replace("−", "-").split()).replace("'", "").replace("’", "")
    with suppress(ValueError):
        return float(digits.replace(",", "." if "." not in digits else "")) / (100 if text.endswith("%") else 1)
    return 1e6  # with several thousands separators; only its rough size matters here
