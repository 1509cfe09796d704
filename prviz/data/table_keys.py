"""The keys of a `data` block that names a table."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from pydantic import Field, ValidationInfo

from prviz.data.base import LowerIsPositive, Source, WeightsAreCounts
from prviz.data.folders import files_of
from prviz.data.held import Held
from prviz.data.labels import meaning
from prviz.options import Mistake, Name, context_of, input_path, one_or_more, parsed_by


def _table(written: object, info: ValidationInfo) -> Path | Held:
    if isinstance(written, Held):
        return written
    path = input_path(written, info)
    context_of(info).files.extend(files_of(path)[1:])
    return path


_Table = Annotated[Path | Held, parsed_by(_table, str)]
_Names = Annotated[tuple[Name, ...], one_or_more(Name)]


class TableKeys(Source):
    file: _Table = Field(description="A local path, relative to the scene.")
    label: _Names = Field(
        default=(),
        description="The column of true classes, by name or by number from 1. Several pair with as many scores.",
    )
    score: _Names = Field(default=(), description="The column of scores. Several columns compare models.")
    positive: _Names = Field(
        default=(),
        description='The positive class, unless the labels imply it, or grades such as ">= 1". '
        "Several give each one's curve against the rest.",
    )
    negative: Name | None = Field(default=None, description="The only negative class. Rows of any other are left out.")
    weight: Name | None = Field(default=None, description="A column of weights or counts, or none.")
    weights_are_counts: WeightsAreCounts = False
    sheet: Name | None = Field(default=None, description="The sheet of a workbook, by name or by number from 1.")
    confidence_in: Name | None = Field(
        default=None, description="The column of predicted classes, if the score is confidence in that class; or none."
    )
    lower_is_positive: LowerIsPositive = False
    drop_missing: bool = Field(default=False, description="Leave out rows with no label or score, and say how many.")
    keep_unscored: bool = Field(
        default=False, description="A row with no score is never flagged, so a positive one is always a miss."
    )
    by: Name | None = Field(default=None, description="One model for each value of this column, such as a fold.")
    pooled: bool = Field(
        default=False, description="With groups, classes or labels: a rule picks one threshold on them all together."
    )
    choose_on: _Table | None = Field(
        default=None, description="A validation table with the same columns, on which rules pick their threshold."
    )

    def inconsistencies(self) -> Iterable[Mistake]:
        labels, scores, classes = len(self.label), len(self.score), len(self.positive)
        if self.name and scores > 1 and classes < 2 and labels < 2 and not self.by:
            yield ("name",), "names one model, but score lists several. Write one entry under data for each."
        if classes > 1 and scores not in (0, classes):
            yield ("score",), f"needs one column for each of the {classes} positive classes, in the same order."
        if labels > 1 and scores not in (0, labels):
            yield ("score",), f"needs one column for each of the {labels} labels, in the same order."
        if labels > 1 and classes > 1:
            yield ("positive",), "takes one class when there are several labels. Write one entry under data for each."
        if len(set(map(meaning, self.positive))) < classes:
            yield ("positive",), "lists a class twice. Keep one."
        if self.confidence_in is None or self.confidence_in.lower() == "none":
            return
        if max(labels, scores) > 1:
            yield ("confidence_in",), "goes with one score. Write one entry under data for each model."
        if self.lower_is_positive:
            yield ("lower_is_positive",), "cannot go with confidence_in, which says how the score runs. Remove one."

    def model_count(self) -> int:
        return max(1, len(self.label), len(self.score), len(self.positive))
