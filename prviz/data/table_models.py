"""From a `data` block that names a table to its models."""

from collections.abc import Sequence

from prviz.core.scores import Scores
from prviz.data.base import Needs
from prviz.data.inference import settle
from prviz.data.inference.score import note_backward_scores
from prviz.data.inference.study import Study
from prviz.data.profile import Profile, profiles_of
from prviz.data.reading import Reading, Said
from prviz.data.rows import Rows
from prviz.data.table_column import find_column
from prviz.data.table_keys import TableKeys
from prviz.data.tables import read_table
from prviz.data.validation import add_validation
from prviz.errors import Notify, PrvizError, SettingError


def models_of(keys: TableKeys, needs: Needs, notify: Notify) -> list[Scores]:
    reading = reading_of(keys, needs.price_columns, notify)
    models = Rows(reading).models(keys.name, needs, notify)
    note_backward_scores(list(models.values()), keys.advice, notify)
    if keys.choose_on is not None:
        try:
            table = read_table(keys.choose_on, keys.sheet, notify, "choose_on")
            add_validation(models, reading, table, needs, keys, notify)
        except PrvizError as error:
            raise SettingError(str(error), ("choose_on",)) from None
    return list(models.values())


def reading_of(keys: TableKeys, price_columns: Sequence[str], notify: Notify) -> Reading:
    table = read_table(keys.file, keys.sheet, notify)
    if len(table.headers) < 2:
        raise SettingError(
            f"{table.name} has one column, and needs a label and a score. "
            "Separate them with commas, semicolons, tabs or spaces."
        )
    columns = profiles_of(table)
    asked = _asked(keys, columns, price_columns)
    for column in asked.columns:
        if asked.columns.count(column) > 1:
            raise SettingError(table.about(f"{column} is asked for twice. Give each its own column."))
    return settle(Study(columns, asked, keys.advice), notify)


def _asked(keys: TableKeys, columns: Sequence[Profile], price_columns: Sequence[str]) -> Reading:
    def optional(wanted: str | None, key: str) -> Profile | Said | None:
        if wanted is None:
            return None
        if wanted.lower() == "none" and wanted not in columns[0].table.headers:
            return Said.NONE
        return find_column(columns, wanted, key)

    return Reading(
        labels=tuple(find_column(columns, each, "label") for each in keys.label),
        scores=tuple(find_column(columns, each, "score") for each in keys.score),
        positive=keys.positive,
        negative=keys.negative,
        confidence_in=optional(keys.confidence_in, "confidence_in"),
        weight=optional(keys.weight, "weight"),
        weights_are_counts=keys.weights_are_counts,
        by=None if keys.by is None else find_column(columns, keys.by, "by"),
        prices={name: find_column(columns, name, purpose=", which costs names") for name in price_columns},
        lower_is_positive=keys.lower_is_positive,
        drop_missing=keys.drop_missing,
        keep_unscored=keys.keep_unscored,
        pooled=keys.pooled,
    )
