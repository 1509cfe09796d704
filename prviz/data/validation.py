"""The table on which rules pick their threshold. It is read as the main one is."""

from collections.abc import Mapping
from dataclasses import replace

from prviz.core.scores import Scores
from prviz.data.advice import Advice
from prviz.data.base import Needs
from prviz.data.inference import gaps, meaning, settle
from prviz.data.reading import Reading, Said
from prviz.data.rows import ModelKey, Rows
from prviz.data.tables.table import Table
from prviz.errors import Notify, SettingError, quoted

_RULES = (
    gaps.row_is_no_case,
    gaps.rows_without_a_label,
    meaning.confidence_is_too_low,
    gaps.rows_without_a_score,
)


def same_reading(test: Rows, validation: Table) -> Reading:
    headers, reading = test.table.headers, test.reading

    def same(index: int) -> int:
        if validation.headers == headers:
            return index
        if not headers[index]:
            raise SettingError(f"{validation.name} and {test.table.name} have different columns. Give both one header.")
        return validation.find(headers[index], None, f", which is used in {test.table.name}", by_number=False)

    def optional(index: int | Said | None) -> int | None:
        return same(index) if isinstance(index, int) else None

    return replace(
        reading,
        labels=tuple(map(same, reading.labels)),
        scores=tuple(map(same, reading.scores)),
        logits=tuple(map(same, reading.logits)),
        confidence_in=optional(reading.confidence_in),
        weight=optional(reading.weight),
        by=optional(reading.by),
        prices={name: same(index) for name, index in reading.prices.items()},
    )


def add_validation(
    models: Mapping[ModelKey, Scores], validation: Rows, needs: Needs, advice: Advice, notify: Notify
) -> None:
    settle(validation.table, validation.reading, advice, lambda _: None, _RULES)
    chosen = validation.models(None, needs, notify, only=models)
    for key, model in models.items():
        if key not in chosen:
            raise SettingError(
                f"{validation.table.name} has no row of the group {quoted(key[1])}. It needs each group."
            )
        model.chosen_on = chosen[key]
