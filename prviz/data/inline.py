"""Rows typed into the scene."""

from collections.abc import Iterable
from typing import Annotated

import numpy as np
from pydantic import Field

from prviz.core.scores import Scores
from prviz.data.base import LowerIsPositive, Needs, Source, WeightsAreCounts
from prviz.data.columns import Column
from prviz.data.labels import OpenPositiveError, missing_among
from prviz.errors import Notify, SettingError
from prviz.options import AS_SHARE, Mistake, Name, Word, one_or_more

_Score = Annotated[float, AS_SHARE]
_Weight = Annotated[float, Field(ge=0)]


class InlineData(Source):
    """Rows typed into the scene."""

    marker = "labels"

    labels: Annotated[tuple[Name, ...], one_or_more(Name)] = Field(description="Each row's true class.")
    scores: Annotated[tuple[_Score, ...], one_or_more(_Score)] = Field(description="Each row's score.")
    names: Annotated[tuple[Word, ...], one_or_more(Word)] = Field(
        default=(), description="Each row's name, shown by its dot."
    )
    weights: Annotated[tuple[_Weight, ...], one_or_more(_Weight)] = Field(default=(), description="Each row's weight.")
    weights_are_counts: WeightsAreCounts = False
    positive: Name | None = Field(default=None, description="The positive class, unless the labels imply it.")
    lower_is_positive: LowerIsPositive = False

    def inconsistencies(self) -> Iterable[Mistake]:
        if not self.labels:
            yield ("labels",), "is empty. Give one label for each row."
        for row, is_missing in enumerate(missing_among(self.labels)):
            if is_missing:
                yield ("labels", row), "is missing. Give the row's class, or remove the row."
        for key in ("scores", "names", "weights"):
            count = len(getattr(self, key))
            if key in self.model_fields_set and count != len(self.labels):
                yield (key,), f"has {count} values and labels has {len(self.labels)}. Give one for each row."

    def load(self, needs: Needs, notify: Notify) -> list[Scores]:
        # A figure that is up to date needs none of these.
        from prviz.data.profile import profiles_of
        from prviz.data.reading import Reading
        from prviz.data.rows import Rows
        from prviz.data.tables.table import Table

        needs.refuse_prices("inline rows")
        columns = [Column(np.array(each)) for each in (self.labels, self.scores, self.weights)]
        table = Table("", ["label", "score", "weight"], columns, len(self.labels), lambda row: f"row {row + 1:,}")
        label, score, weight = profiles_of(table)
        reading = Reading(
            labels=(label,),
            scores=(score,),
            weight=weight if self.weights else None,
            weights_are_counts=self.weights_are_counts,
            positive=() if self.positive is None else (self.positive,),
            lower_is_positive=self.lower_is_positive,
        )
        try:
            return list(Rows(reading, self.names).models(self.name, needs, notify).values())
        except OpenPositiveError as error:
            raise SettingError(f"{error} Set the positive class with `positive`.") from None
