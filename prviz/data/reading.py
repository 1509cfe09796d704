"""One way to read a table: which columns are used, which classes are sought, and what becomes of gaps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from prviz.data.tables.table import Table
from prviz.errors import SettingError


class Said(Enum):
    NONE = "none"
    """The author said that no column has this part. `None` means that they said nothing."""


@dataclass(frozen=True)
class CurveColumns:
    """What one model is made from."""

    label: int
    score: int
    positive: str | None


@dataclass(frozen=True)
class Reading:
    """Columns are given by their index. The other fields are the keys of `data`."""

    labels: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    logits: tuple[int, ...] = ()
    """Every class's logit, if the scores are among them. A class is then scored by its log-odds."""
    positive: tuple[str, ...] = ()
    negative: str | None = None
    confidence_in: int | Said | None = None
    weight: int | Said | None = None
    weights_are_counts: bool = False
    by: int | None = None
    prices: Mapping[str, int] = field(default_factory=dict, hash=False)
    lower_is_positive: bool = False
    drop_missing: bool = False
    keep_unscored: bool = False
    pooled: bool = False

    def __post_init__(self) -> None:
        if self.weights_are_counts and not isinstance(self.weight, int):
            message = "the weights are said to be counts, and there are none. Give the weights, or do not say so."
            raise SettingError(message, ("weights_are_counts",))

    @property
    def columns(self) -> list[int]:
        """Those with a part of their own. A price may share one."""
        optional = (self.confidence_in, self.weight, self.by)
        return [*self.labels, *self.scores, *(each for each in optional if isinstance(each, int))]

    @property
    def curves(self) -> list[CurveColumns]:
        """Several labels, or several positive classes, pair with the scores in order. A single one serves them all."""
        count = len(self.scores)
        labels = self.labels if len(self.labels) > 1 else self.labels * count
        positives = self.positive if len(self.positive) > 1 else [self.first_positive] * count
        return [CurveColumns(*parts) for parts in zip(labels, self.scores, positives, strict=True)]

    @property
    def first_positive(self) -> str | None:
        return self.positive[0] if self.positive else None

    def settings(self, table: Table) -> dict[str, object]:
        """The keys that ask for this reading. Log-odds are in no column, and are found again without `score`."""

        def address(column: int | Said | None) -> str | None:
            if isinstance(column, Said):
                return column.value
            return None if column is None else table.address(column)

        return {
            "label": _one_or_list([table.address(each) for each in self.labels]),
            "score": None if self.logits else _one_or_list([table.address(each) for each in self.scores]),
            "positive": _one_or_list(list(self.positive)),
            "negative": self.negative,
            "confidence_in": address(self.confidence_in),
            "weight": address(self.weight),
            "by": address(self.by),
            "lower_is_positive": self.lower_is_positive,
            "drop_missing": self.drop_missing,
            "keep_unscored": self.keep_unscored,
        }


def _one_or_list(values: list[str]) -> object:
    return values[0] if len(values) == 1 else values or None
