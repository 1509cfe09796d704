"""What one column's name and values show about it."""

from functools import cached_property

import numpy as np

from prviz.core.scores import Array
from prviz.data.labels import Classes, missing_among
from prviz.data.tables.names import (
    bare,
    kinds_of_word,
    names_a_counter,
    names_a_decision,
    role_of,
    same_subject,
    subject_of,
)
from prviz.data.tables.numbers import rough_number
from prviz.data.tables.table import Table

_GLANCE = 200
_MOST_STRAYS = 3


class Profile:
    """Worked out on demand, and from the first rows where they suffice, so an unused column costs little."""

    def __init__(self, table: Table, index: int) -> None:
        self.table, self.index = table, index
        self.header, self.column = table.headers[index], table.columns[index]
        self.role = role_of(self.header)
        self.words = kinds_of_word(self.header, table.headers)
        self.subject = subject_of(self.header)
        self.named_output = bool(self.words - {"truth", "class"})
        self.named_prediction = "prediction" in self.words and "truth" not in self.words
        self.named_label = self.role == "label" or bool(self.words & {"truth", "class"})
        # `label`, `class` and `y` are not enough: tools give those names to predictions and features too.
        self.named_truth = not self.subject and ("truth" in self.words or bare(self.header) in ("ytrue", "ytest"))

    def __str__(self) -> str:
        return self.table.describe(self.index)

    def is_named_after(self, label: "Profile") -> bool:
        """As fraud_probability and predicted_fraud are after is_fraud."""
        return self.named_output and self is not label and same_subject(self.subject, label.subject)

    @cached_property
    def _seen(self) -> list[object]:
        """The first distinct values that are not missing."""
        values = list(dict.fromkeys(self.column.head))[:_GLANCE]
        return [value for value, missing in zip(values, missing_among(values), strict=True) if not missing]

    @cached_property
    def _seen_numbers(self) -> Array:
        numbers = np.array([rough_number(value) for value in self._seen])
        return np.asarray(numbers[np.isfinite(numbers)])

    @cached_property
    def head(self) -> Array:
        """The first rows as numbers, leniently, with NaN for the rest."""
        return np.array([rough_number(value) for value in self.column.head])

    @property
    def whole(self) -> bool:
        return not np.any(self._seen_numbers % 1)

    @property
    def fractional(self) -> bool:
        return 2 * int(np.count_nonzero(self._seen_numbers % 1)) > len(self._seen)

    @property
    def like_probabilities(self) -> bool:
        return not self.whole and 0 <= self._seen_numbers.min() <= self._seen_numbers.max() <= 1

    @cached_property
    def classes(self) -> Classes:
        """Empty if the column does not hold classes."""
        if len(self._seen) > _GLANCE / 2 or self.fractional:
            return {}
        return self.table.classes(self.index)

    @cached_property
    def two_sided(self) -> bool:
        """Whether it has two classes, and at most a few rows of others, such as a draw or a total."""
        if not 2 <= len(self.classes) <= 2 + _MOST_STRAYS:
            return False
        *strays, second, _ = sorted(int(np.count_nonzero(self.column.rows_of([each]))) for each in self.classes)
        return not strays or (sum(strays) < second and sum(strays) <= max(1, self.table.height / 20))

    @cached_property
    def numbers(self) -> Array:
        return self.column.numbers(self.table.cells(self.index, "score"))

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
        named = self.named_prediction or names_a_decision(self.header)
        repeats = 2 * len(self.classes) <= self.table.height or not np.any(self._seen_numbers > 20)
        return set(self.classes) <= {-1, 0, 1} or (named and repeats)

    @property
    def graded(self) -> bool:
        """Whether its values could be scores."""
        return 2 * len(self._seen_numbers) >= len(self._seen) > 0 and not self.hard

    @property
    def row_names(self) -> bool:
        """Whether it names or numbers the rows."""
        if any(self.table.headers):
            return self.role == "index" or not self.header
        counts_up = self.head[0] in (0, 1) and np.all(np.diff(self.head) == 1)
        return bool(counts_up) and len(self.table.headers) > 2

    @property
    def measure(self) -> bool:
        """Whether it is a number that says something about a row."""
        return self.graded and not (self.whole and not self.words and names_a_counter(self.header))
