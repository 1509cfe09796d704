"""What every rule is given, and what it may answer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

from prviz.data.advice import Advice
from prviz.data.inference.evidence import relation_in
from prviz.data.inference.profile import Profile
from prviz.data.reading import Reading
from prviz.data.tables.table import Table

_SMALL = 40


@dataclass(frozen=True)
class Doubt:
    reason: str
    readings: Sequence[Reading] = ()
    """Those that would end it, the likeliest first. With none, the reading is ruled out."""


class Study:
    def __init__(self, table: Table, asked: Reading, advice: Advice) -> None:
        self.table, self.asked, self.advice = table, asked, advice
        self.profiles = [Profile(table, index) for index in range(len(table.headers))]
        self.relation = cache(partial(relation_in, table))
        """How a reading's first score ranks its positives against its negatives."""

    @property
    def small(self) -> bool:
        """In so few rows, a true label may well follow the score exactly, or have nothing to do with it."""
        return self.table.height <= _SMALL

    def free(self, reading: Reading) -> list[Profile]:
        """The columns that have no part in a reading."""
        taken = {*reading.columns, *reading.logits, *reading.prices.values()}
        return [column for column in self.profiles if column.index not in taken and not column.row_names]

    @cached_property
    def predictions(self) -> list[Profile]:
        """The columns of predicted classes."""
        given = self.asked.confidence_in
        return [each for each in self.profiles if each.index == given or (each.named_prediction and each.hard)]

    def has_namesake(self, column: Profile) -> bool:
        return any(each.is_named_after(column) for each in self.profiles)

    def doubt(self, reason: str, *readings: Reading) -> Doubt:
        return Doubt(self.table.about(reason), readings)

    def names(self, columns: Iterable[Profile]) -> str:
        return self.table.names([column.index for column in columns])


Rule = Callable[[Study, Reading], Reading | Doubt]
"""It completes a reading, lets it pass unchanged, or doubts it."""
