"""One way to read a table: which columns are used, which classes are sought, and what becomes of gaps."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property, reduce
from typing import Literal

import numpy as np

from prviz.core.scores import Array
from prviz.data.labels import Sides
from prviz.data.profile import Profile
from prviz.errors import SettingError


class Said(Enum):
    NONE = "none"
    """The author said that no column has this part. `None` means that they said nothing."""

    def __bool__(self) -> Literal[False]:
        """Either way, there is no such column."""
        return False


@dataclass(frozen=True)
class Reading:
    """Its fields are the keys of `data`. Where it has several curves, its properties are those of the first."""

    labels: tuple[Profile, ...] = ()
    scores: tuple[Profile, ...] = ()
    logits: tuple[Profile, ...] = ()
    """Every class's logit, if the scores are among them. A class is then scored by its log-odds."""
    positive: tuple[str, ...] = ()
    negative: str | None = None
    confidence_in: Profile | Said | None = None
    weight: Profile | Said | None = None
    weights_are_counts: bool = False
    by: Profile | None = None
    prices: Mapping[str, Profile] = field(default_factory=dict, hash=False)
    lower_is_positive: bool = False
    drop_missing: bool = False
    keep_unscored: bool = False
    pooled: bool = False

    def __post_init__(self) -> None:
        if self.weights_are_counts and not self.weight:
            message = "the weights are said to be counts, and there are none. Give the weights, or do not say so."
            raise SettingError(message, ("weights_are_counts",))

    @property
    def columns(self) -> list[object]:
        """Those with a part of their own. A price may share one."""
        return [*self.labels, *self.scores, *filter(None, [self.confidence_in, self.weight, self.by])]

    @property
    def has_a_curve_for_each_class(self) -> bool:
        return len(self.labels) > 1 or len(self.positive) > 1

    @cached_property
    def curves(self) -> list["Reading"]:
        """Several labels, or several positive classes, pair with the scores in order. A single one serves them all."""
        return [
            replace(
                self,
                scores=(score,),
                labels=self.labels[at : at + 1] or self.labels,
                positive=self.positive[at : at + 1] or self.positive,
            )
            for at, score in enumerate(self.scores)
        ]

    @property
    def label(self) -> Profile:
        return self.labels[0]

    @property
    def score(self) -> Profile:
        return self.scores[0]

    @property
    def first_positive(self) -> str | None:
        return self.positive[0] if self.positive else None

    @property
    def sides(self) -> Sides:
        return self.label.sides(self.first_positive, self.negative)

    @property
    def positive_rows(self) -> Array:
        return self.label.cells.rows_of(self.sides.positives)

    @property
    def negative_rows(self) -> Array:
        return self.label.cells.rows_of(set(self.sides.negatives))

    @property
    def sided_rows(self) -> Array:
        """Rows of any other class are left out."""
        return in_any([self.positive_rows, self.negative_rows])

    @property
    def raw_scores(self) -> Array:
        """Unchecked. Log-odds rank rows as the softmax does, and do not round the surest of them to 1."""
        others = [each.parsed for each in self.logits if each is not self.score]
        if not others:
            return self.score.parsed
        with np.errstate(invalid="ignore"):
            log_odds: Array = self.score.parsed - np.logaddexp.reduce(np.array(others, dtype=float))
        return log_odds.round(12)  # 0.3 - 0.1 ties with 0.4 - 0.2

    @property
    def gaps(self) -> dict[Profile, Array]:
        """For each column that the score is made from, the rows where it is empty."""
        gaps = {each: each.lacks_a_number for each in self.logits or [self.score]}
        if self.confidence_in:
            gaps[self.confidence_in] = self.confidence_in.cells.missing()
        return gaps

    @property
    def unscored(self) -> Array:
        return in_any(self.gaps.values())

    def settings(self) -> dict[str, object]:
        """The keys that ask for this reading. Log-odds are in no column, and are found again without `score`."""
        return {
            "label": _as_written(self.labels),
            "score": None if self.logits else _as_written(self.scores),
            "positive": _as_written(self.positive),
            "negative": self.negative,
            "confidence_in": _as_written(self.confidence_in),
            "weight": _as_written(self.weight),
            "by": _as_written(self.by),
            "lower_is_positive": self.lower_is_positive,
            "drop_missing": self.drop_missing,
            "keep_unscored": self.keep_unscored,
        }


def in_any(masks: Iterable[Array]) -> Array:
    return reduce(np.logical_or, masks)


def _as_written(setting: object) -> object:
    if isinstance(setting, tuple):
        values = list(map(_as_written, setting))
        return values[0] if len(values) == 1 else values or None
    if isinstance(setting, Said):
        return setting.value
    return setting.address if isinstance(setting, Profile) else setting
