"""A table on disk."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from pydantic import Field

from prviz.core.scores import Scores
from prviz.data.base import Source
from prviz.errors import Notify
from prviz.options import InputPath, Mistake, Name, one_or_more


class FileData(Source):
    """A CSV, TSV, Parquet or xlsx file."""

    marker = "file"

    file: InputPath = Field(description="A local path, relative to the scene.")
    label: Name | None = Field(default=None, description="The column of true classes, by name or by number from 1.")
    score: Annotated[tuple[Name, ...], one_or_more(Name)] = Field(
        default=(), description="The column of scores. Several columns compare models."
    )
    positive: Name | None = Field(default=None, description="The positive class, unless the labels imply it.")
    weight: Name | None = Field(default=None, description="A column of weights or counts.")
    sheet: Name | None = Field(default=None, description="The sheet of a workbook, by name or by number from 1.")

    def inconsistencies(self) -> Iterable[Mistake]:
        if self.name and len(self.score) > 1:
            yield ("name",), "names one model, but score lists several. Write one entry under data for each."

    def model_count(self) -> int:
        return max(1, len(self.score))

    def files(self) -> tuple[Path, ...]:
        return (self.file,)

    def load(self, notify: Notify) -> list[Scores]:
        from prviz.data.tables import choose_columns, doubt_label, models_in, read_table  # polars is slow to import

        table = read_table(self.file, self.sheet, notify)
        columns = choose_columns(table, self.label, self.score, self.weight, notify)
        models = models_in(table, columns, self.positive, self.name, notify)
        if self.label is None and any(model.roc_auc == 1 for model in models):
            doubt_label(table, columns, notify)
        return models
