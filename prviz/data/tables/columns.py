"""Choosing the columns: those asked for, else those with conventional names, else the only ones possible."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl

from prviz.data.labels import meaning
from prviz.data.tables.names import folded, role_of
from prviz.data.tables.numbers import looks_numeric
from prviz.data.tables.table import Table
from prviz.errors import ONE_AT_A_TIME, Notify, SettingError, closest, is_list_of, listing, quoted

_SAMPLE = 2000


@dataclass(frozen=True)
class Columns:
    label: int
    scores: tuple[int, ...]
    weight: int | None


def choose_columns(
    table: Table, label: str | None, scores: Sequence[str], weight: str | None, notify: Notify
) -> Columns:
    if table.frame.width < 2:
        raise SettingError(
            f"{table.name} has one column, and needs a label and a score. "
            "Separate them with commas, semicolons, tabs or spaces."
        )
    label_column = None if label is None else _find(table, label, "label")
    score_columns = [_find(table, score, "score") for score in scores]
    weight_column = None if weight is None else _find(table, weight, "weight")
    taken = [column for column in (label_column, *score_columns, weight_column) if column is not None]
    if repeated := [column for column in taken if taken.count(column) > 1]:
        raise SettingError(f"{table.name}: {table.describe(repeated[0])} is asked for twice. Give each its own column.")

    inferred = []
    if label_column is None:
        label_column = _infer(table, "label", _could_be_label, taken)
        inferred.append(f"{table.describe(label_column)} as the label")
    if not score_columns:
        score_columns = [_infer(table, "score", _could_be_score, [*taken, label_column])]
        inferred.append(f"{table.describe(score_columns[0])} as the score")
    if inferred:
        notify(f"{table.name}: using {' and '.join(inferred)}.")
    for index, header in enumerate(table.headers):
        if weight is None and role_of(header) == "weight" and index not in (label_column, *score_columns):
            notify(f"{table.name}: {table.describe(index)} is not used. To weight the rows, add --weight {header}.")
    return Columns(label_column, tuple(score_columns), weight_column)


def doubt_label(table: Table, columns: Columns, notify: Notify) -> None:
    """For an inferred label that the score separates perfectly. Some tools call their prediction `label`."""
    free = [index for index in range(len(table.headers)) if index not in (columns.label, *columns.scores)]
    if rivals := [index for index in free if _could_be_label(table, index)]:
        notify(
            f"{table.name}: {table.describe(columns.label)} follows the score exactly, as a prediction would. "
            f"If the truth is in {_names(table, rivals)}, choose it with --label."
        )


def _find(table: Table, wanted: str, role: str) -> int:
    for spelling in (str, folded):
        matches = [index for index, header in enumerate(table.headers) if spelling(header) == spelling(wanted)]
        if len(matches) == 1:
            return matches[0]
        if matches:
            numbers = listing(index + 1 for index in matches)
            message = f"{table.name} has several columns called {quoted(wanted)}. Give a number instead: {numbers}."
            raise SettingError(message, (role,))
    if wanted.isdecimal() and 1 <= int(wanted) <= len(table.headers):
        return int(wanted) - 1
    match = closest(wanted, table.headers)
    hint = f" Did you mean {quoted(match)}?" if match else ""
    if role == "score" and is_list_of(wanted, table.headers):
        hint = f" {ONE_AT_A_TIME}"
    every = _names(table, range(len(table.headers)))
    raise SettingError(f"{table.name} has no column {quoted(wanted)}.{hint} Its columns are {every}.", (role,))


def _infer(table: Table, role: str, possible: Callable[[Table, int], bool], taken: Sequence[int]) -> int:
    free = [index for index in range(len(table.headers)) if index not in taken]
    named = [index for index in free if role_of(table.headers[index]) == role]
    if role == "score":
        named = [index for index in named if not _is_hard_prediction(table, index)]
    candidates = named or [index for index in free if possible(table, index)]
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        cause = f"the {role} could be any of {_names(table, candidates)}"
    else:
        kind = "true classes" if role == "label" else "scores (a hard prediction is not one)"
        cause = f"no column plainly holds the {kind}. The columns are {_names(table, free)}"
    raise SettingError(f"{table.name}: {cause}. Choose with --{role} COLUMN, or `{role}` in a scene.")


def _names(table: Table, indices: Sequence[int]) -> str:
    return listing((quoted(table.headers[index]) if table.headers[index] else index + 1 for index in indices), 30)


def _meanings(column: pl.Series) -> set[object]:
    """The column's distinct values, or enough of them to show that there are many."""
    distinct = column.head(_SAMPLE).unique()
    if len(distinct) < 20:
        distinct = column.unique().head(_SAMPLE)
    return {meaning(value) for value in distinct} - {None}


def _is_whole(value: object) -> bool:
    return isinstance(value, int) or (isinstance(value, float) and value.is_integer())


def _is_row_number(table: Table, index: int) -> bool:
    if table.headers[index]:
        return False
    counted = [meaning(value) for value in table.column(index).head(_SAMPLE)]
    in_order = any(counted == list(range(start, start + len(counted))) for start in (0, 1))
    return any(table.headers) or (in_order and table.frame.width > 2)


def _could_be_label(table: Table, index: int) -> bool:
    if role_of(table.headers[index]) is not None or _is_row_number(table, index):
        return False
    values = _meanings(table.column(index))
    classes = all(_is_whole(value) or (isinstance(value, str) and not looks_numeric(value)) for value in values)
    # With only two columns there is nothing else for it to be, however many classes it has.
    return classes and (
        len(values) == 2 or (table.frame.width == 2 and 0 < len(values) <= 20 and _has_score(table, index))
    )


def _has_score(table: Table, label: int) -> bool:
    return not all(map(_is_whole, _meanings(table.column(1 - label))))


def _is_hard_prediction(table: Table, index: int) -> bool:
    values = _meanings(table.column(index))
    predicted = role_of(table.headers[index]) == "prediction" and len(values) <= 20
    return bool(values) and (values <= {-1, 0, 1} or (predicted and all(map(_is_whole, values))))


def _could_be_score(table: Table, index: int) -> bool:
    if role_of(table.headers[index]) in ("label", "weight", "index") or _is_row_number(table, index):
        return False
    cells = table.column(index).drop_nulls().head(_SAMPLE).cast(pl.String)
    numeric = sum(looks_numeric(cell.strip()) for cell in cells)
    return 2 * numeric >= len(cells) > 0 and not _is_hard_prediction(table, index)
