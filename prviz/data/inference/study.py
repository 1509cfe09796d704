"""What every rule is given, and what it may answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from prviz.data.advice import Advice
from prviz.data.inference.evidence import relation_in
from prviz.data.profile import Profile
from prviz.data.reading import Reading

_SMALL = 40


@dataclass(frozen=True)
class Doubt:
    reason: str
    readings: Sequence[Reading] = ()
    """Those that would end it, the likeliest first. With none, the reading is ruled out."""


class Study:
    def __init__(self, profiles: Sequence[Profile], asked: Reading, advice: Advice) -> None:
        self.profiles, self.asked, self.advice = profiles, asked, advice
        self.table = profiles[0].table
        self.small = self.table.height <= _SMALL
        """In so few rows, a true label may well follow the score exactly, or have nothing to do with it."""
        self.relation = cache(relation_in)
        """How a reading's first score ranks its positives against its negatives."""

    def free(self, reading: Reading) -> list[Profile]:
        """The columns that have no part in a reading."""
        taken = {*reading.columns, *reading.logits, *reading.prices.values()}
        return [column for column in self.profiles if column not in taken and not column.row_names]

    @cached_property
    def predictions(self) -> list[Profile]:
        """The columns of predicted classes."""
        given = self.asked.confidence_in
        return [each for each in self.profiles if each is given or (each.named_prediction and each.hard)]

    def doubt(self, reason: str, *readings: Reading) -> Doubt:
        return Doubt(self.table.about(reason), readings)


Rule = Callable[[Study, Reading], Reading | Doubt]
"""It completes a reading, lets it pass unchanged, or doubts it."""
