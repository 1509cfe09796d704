"""Rows typed into the scene."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from prviz.core.scores import Scores
from prviz.data.base import LowerIsPositive, Needs, Source, WeightsAreCounts
from prviz.data.checks import NO_WEIGHTS, checked_weights
from prviz.data.labels import OpenPositiveError, classes_among, sides_of
from prviz.data.naming import counted
from prviz.data.values import cells_of
from prviz.errors import Notify, SettingError, blaming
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
        if self.weights_are_counts and not self.weights:
            yield ("weights_are_counts",), NO_WEIGHTS
        for key in ("scores", "names", "weights"):
            count = len(getattr(self, key))
            if key in self.model_fields_set and count != len(self.labels):
                yield (key,), f"has {count} values and labels has {len(self.labels)}. Give one for each row."

    def load(self, needs: Needs, notify: Notify) -> list[Scores]:
        needs.refuse_prices("inline rows")
        labels = cells_of("label", np.array(self.labels, dtype=object))
        labels.refuse(labels.column.missing(), "is missing")
        classes = classes_among(labels.column.distinct)
        try:
            sides = sides_of(classes, self.positive)
        except OpenPositiveError as error:
            raise SettingError(f"{error} Set the positive class with `positive`.") from None
        truth = labels.column.rows_of(sides.positives)
        with blaming("weights"):
            cells = cells_of("weight", np.array(self.weights))
            weights = checked_weights(cells, self.weights_are_counts) if self.weights else None
        names = np.array(self.names, dtype=object) if self.names else None
        scores = np.array(self.scores, dtype=np.float64)
        model = Scores(self.name or "score", truth, scores, weights, names, lower_is_positive=self.lower_is_positive)
        is_sampled = weights is not None and not self.weights_are_counts
        model.counted = replace(counted("", classes, sides, self.positive), has_sampling_weights=is_sampled)
        return [model]
