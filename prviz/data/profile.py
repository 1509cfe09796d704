"""What one column's name and values show about it."""

import re
from functools import cached_property

import numpy as np

from prviz.core.scores import Array
from prviz.core.stand_ins import missing_codes
from prviz.data.labels import Classes, comparable, present_among
from prviz.data.table_column import TableColumn
from prviz.data.tables.names import (
    A_DECISION,
    bare,
    kinds_of_word,
    names_a_counter,
    role_of,
    same_subject,
    subject_of,
)
from prviz.data.tables.numbers import rough_number
from prviz.data.tables.table import Table
from prviz.errors import PrvizError

_MOST_CLASSES = 100
_MOST_STRAYS = 3


class Profile(TableColumn):
    """Worked out on demand, so an unused column costs nothing. The order of the rows changes none of it."""

    def __init__(self, table: Table, index: int) -> None:
        super().__init__(table, index)
        self.bare_name = bare(self.header)
        self.role = role_of(self.header)
        self.words = kinds_of_word(self.header, table.headers)
        self.subject = subject_of(self.header)
        self.named_output = bool(self.words - {"truth", "class"})
        self.named_prediction = "prediction" in self.words and "truth" not in self.words
        self.named_label = self.role == "label" or bool(self.words & {"truth", "class"})
        # `label`, `class` and `y` are not enough: tools give those names to predictions and features too.
        self.named_truth = not self.subject and ("truth" in self.words or self.bare_name in ("ytrue", "ytest"))

    def is_called(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.bare_name))

    def is_named_after(self, label: "Profile") -> bool:
        """As fraud_probability and predicted_fraud are after is_fraud."""
        return self.named_output and self is not label and same_subject(self.subject, label.subject)

    @cached_property
    def _seen(self) -> list[object]:
        """A sample of the distinct values that are not missing."""
        return present_among(self.cells.sample)

    @cached_property
    def seen_numbers(self) -> Array:
        numbers = np.sort([rough_number(value) for value in self._seen])
        return np.asarray(numbers[np.isfinite(numbers)])

    @property
    def whole(self) -> bool:
        return not np.any(self.seen_numbers % 1)

    @property
    def fractional(self) -> bool:
        return 2 * int(np.count_nonzero(self.seen_numbers % 1)) > len(self._seen)

    @cached_property
    def like_probabilities(self) -> bool:
        scores = np.setdiff1d(self.seen_numbers, missing_codes(self.seen_numbers))
        return not self.whole and bool(0 <= scores[0] <= scores[-1] <= 1)

    @property
    def may_be_score(self) -> bool:
        """Whether its name or its range suggests a model's output."""
        return self.graded and (self.named_output or self.like_probabilities)

    @property
    def constant(self) -> bool:
        return len(self._seen) == len(self.seen_numbers) == 1

    @cached_property
    def classes(self) -> Classes:
        """Empty if the column does not hold classes."""
        if len(self._seen) > _MOST_CLASSES or self.fractional:
            return {}
        return self.labels

    @cached_property
    def rows_by_class(self) -> list[Array]:
        """In one order for every column that has the same classes, however it spells them."""
        meanings = comparable(self.classes)
        return [self.cells.rows_of([each]) for each in sorted(meanings, key=lambda each: str(meanings[each]))]

    @cached_property
    def two_sided(self) -> bool:
        """Whether it has two classes, and at most a few rows of others, such as a draw or a total."""
        if not 2 <= len(self.classes) <= 2 + _MOST_STRAYS:
            return False
        *strays, second, _ = sorted(map(int, map(np.count_nonzero, self.rows_by_class)))
        return not strays or (sum(strays) < second and sum(strays) <= max(1, self.table.height / 20))

    @cached_property
    def numbers(self) -> Array:
        """With NaN for what is not a number. A fault in how they are written matters only once the column is chosen."""
        try:
            return self.parsed
        except PrvizError:
            return np.full(self.table.height, np.nan)

    @property
    def may_be_label(self) -> bool:
        """Kaggle's `target` holds scores, and SAS's `Obs` numbers the rows."""
        repeats = len(self.classes) < max(3, self.table.height)
        if self.role == "label":
            return not self.fractional and (repeats or not self.graded)
        if len(self.table.headers) == 2 and len(self.classes) == 1:
            return True
        return repeats and 2 <= len(self.classes) <= 20 and (len(self.classes) == 2 or not self.named_output)

    @property
    def hard(self) -> bool:
        """Whether it holds decisions rather than degrees."""
        if len(self._seen) > 20 or not self.classes or not self.whole:
            return False
        named = self.named_prediction or self.is_called(A_DECISION)
        repeats = 2 * len(self.classes) <= self.table.height or not np.any(self.seen_numbers > 20)
        return set(self.classes) <= {-1, 0, 1} or (named and repeats)

    @cached_property
    def graded(self) -> bool:
        """Whether its values could be scores."""
        return 2 * len(self.seen_numbers) >= len(self._seen) > 0 and not self.hard

    @cached_property
    def row_names(self) -> bool:
        """Whether it names or numbers the rows."""
        if self.header or len(self.table.headers) < 3:
            return self.role == "index"
        if any(self.table.headers):
            return self.index == 0 and not self.fractional and not (self.two_sided and self.table.height > 4)
        counts_up = self.graded and np.all(np.diff(np.sort(self.numbers)) == 1)
        return bool(counts_up and self.numbers.min() in (0, 1))

    @property
    def measure(self) -> bool:
        """Whether it is a number that says something about a row."""
        return self.graded and not (self.whole and not self.words and names_a_counter(self.header))


def profiles_of(table: Table) -> list[Profile]:
    return [Profile(table, index) for index in range(len(table.headers))]
