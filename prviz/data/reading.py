"""From a `data` block that names a table to its models."""

from collections.abc import Sequence
from pathlib import Path

from prviz.core.scores import Scores
from prviz.data.base import Needs
from prviz.data.file import FileData
from prviz.data.held import Held
from prviz.data.inference import Columns, complete
from prviz.data.rows import ModelKey, Rows
from prviz.data.tables import read_table
from prviz.data.tables.table import Table
from prviz.errors import Notify, PrvizError, SettingError, quoted


def models_of(source: FileData, needs: Needs, notify: Notify) -> list[Scores]:
    table = read_table(source.file, source.sheet, notify)
    columns = columns_of(source, table, needs.price_columns, notify)
    needs.check_count(len(columns.scores))
    models = _rows(source, table, columns).models(needs, notify)
    if source.choose_on is not None:
        _add_validation(models, source, table, columns, needs, notify)
    return list(models.values())


def columns_of(source: FileData, table: Table, price_columns: Sequence[str], notify: Notify) -> Columns:
    if len(table.headers) < 2:
        raise SettingError(
            f"{table.name} has one column, and needs a label and a score. "
            "Separate them with commas, semicolons, tabs or spaces."
        )

    def find(key: str) -> int | None:
        wanted = getattr(source, key)
        return None if wanted is None else table.find(wanted, key)

    label, scores = find("label"), tuple(table.find(score, "score") for score in source.score)
    prices = {name: table.find(name, None, ", which costs names", by_number=False) for name in price_columns}
    asked = Columns(label, scores, find("confidence_in"), find("weight"), find("by"), prices, source.lower_is_positive)
    taken = [each for each in (label, *scores, asked.confidence_in, asked.weight, asked.by) if each is not None]
    if repeated := [column for column in taken if taken.count(column) > 1]:
        raise SettingError(f"{table.name}: {table.describe(repeated[0])} is asked for twice. Give each its own column.")
    return complete(table, asked, source.positive, source.advice, notify)


def _rows(source: FileData, table: Table, columns: Columns) -> Rows:
    assert columns.label is not None
    weight, by, prediction = (
        None if index is None else table.cells(index, role)
        for index, role in ((columns.weight, "weight"), (columns.by, "group"), (columns.confidence_in, "prediction"))
    )
    return Rows(
        table.cells(columns.label, "label"),
        [(table.headers[index] or f"column {index + 1}", table.cells(index, "score")) for index in columns.scores],
        source.positive,
        weight,
        by,
        prediction,
        {name: table.cells(index, "price") for name, index in columns.prices.items()},
        source.lower_is_positive,
        source.drop_missing,
        source.name,
        table.name,
    )


def _add_validation(
    models: dict[ModelKey, Scores], source: FileData, test: Table, columns: Columns, needs: Needs, notify: Notify
) -> None:
    assert source.choose_on is not None

    def same(index: int) -> int:
        if not test.headers[index] and validation.headers != test.headers:
            raise SettingError(f"{validation.name} and {test.name} have different columns. Give both the same header.")
        renamed = source.file.extra.get(test.headers[index]) if isinstance(source.file, Held) else None
        if validation.headers == test.headers and renamed is None:
            return index
        header = renamed if isinstance(renamed, str) else test.headers[index]
        return validation.find(header, None, f", which is used in {test.name}", by_number=False)

    try:
        validation = read_table(source.choose_on, source.sheet, notify, "choose_on")
        label, prediction, weight, by = (
            None if index is None else same(index)
            for index in (columns.label, columns.confidence_in, columns.weight, columns.by)
        )
        prices = {name: same(index) for name, index in columns.prices.items()}
        there = Columns(label, tuple(map(same, columns.scores)), prediction, weight, by, prices)
        chosen = _rows(source, validation, there).models(needs, notify, only=models)
        if absent := [group for index, group in models if (index, group) not in chosen]:
            raise SettingError(
                f"{validation.name} has no row of the group {quoted(absent[0])}. It needs each group of {test.name}."
            )
    except PrvizError as error:
        raise SettingError(str(error), ("choose_on",)) from None
    for key, model in models.items():
        model.chosen_on = chosen[key]
        model.chosen_on.name = Path(str(source.choose_on)).name
