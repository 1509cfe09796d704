"""The table on which rules pick their threshold. It is read as the main one is."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from prviz.core.scores import Scores
from prviz.data.base import Needs
from prviz.data.inference import gaps, meaning, settle
from prviz.data.inference.study import Study
from prviz.data.profile import Profile, profiles_of
from prviz.data.reading import Reading
from prviz.data.rows import ModelKey, Rows
from prviz.data.table_column import find_column
from prviz.data.table_keys import TableKeys
from prviz.data.tables.table import Table
from prviz.errors import Notify, SettingError, quoted

_RULES = (
    gaps.row_is_no_case,
    gaps.rows_without_a_label,
    meaning.confidence_is_too_low,
    gaps.rows_without_a_score,
)


def add_validation(
    models: Mapping[ModelKey, Scores], main: Reading, table: Table, needs: Needs, keys: TableKeys, notify: Notify
) -> None:
    columns, main_table = profiles_of(table), main.label.table

    def same(column: Profile) -> Profile:
        if table.headers == main_table.headers:
            return columns[column.index]
        if not column.header:
            raise SettingError(f"{table.name} and {main_table.name} have different columns. Give both one header.")
        return find_column(columns, column.header, purpose=f", which is used in {main_table.name}")

    reading = replace(
        main,
        labels=tuple(map(same, main.labels)),
        scores=tuple(map(same, main.scores)),
        logits=tuple(map(same, main.logits)),
        confidence_in=main.confidence_in and same(main.confidence_in),
        weight=main.weight and same(main.weight),
        by=main.by and same(main.by),
        prices={name: same(column) for name, column in main.prices.items()},
    )
    settle(Study(columns, reading, keys.advice), lambda _: None, _RULES)
    chosen = Rows(reading).models(None, needs, notify, only=models)
    for key, model in models.items():
        if key not in chosen:
            raise SettingError(f"{table.name} has no row of the group {quoted(key[1])}. It needs each group.")
        model.chosen_on = chosen[key]
        model.chosen_on.name = Path(str(keys.choose_on)).name
