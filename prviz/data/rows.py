"""From a settled reading of a table to models: check the values, leave out what may be, and split into groups."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from prviz.core.counted import Family
from prviz.core.dates import days_of
from prviz.core.scores import Array, RowPair, Scores
from prviz.data.base import Needs
from prviz.data.checks import checked_amounts, checked_scores, checked_weights
from prviz.data.confidence import from_confidence, predicted_positive
from prviz.data.labels import meaning
from prviz.data.naming import counted, distinctive_parts, group_name, printable
from prviz.data.profile import Profile
from prviz.data.reading import Reading, in_any
from prviz.errors import Notify, PrvizError, SettingError, quoted

ModelKey = tuple[int, str | None]
"""Which of the scores, and which group."""


@dataclass(frozen=True)
class Rows:
    reading: Reading
    names: Sequence[str] = ()
    """Each row's, to be shown by its dot."""

    def models(
        self, name: str | None, needs: Needs, notify: Notify, only: Collection[ModelKey] | None = None
    ) -> dict[ModelKey, Scores]:
        """The one place where a table's columns become `Scores`, whether it is a file, arrays or inline rows."""
        reading = self.reading
        complete = _complete_rows(reading, notify)
        kept_by_curve = [complete if each.negative is None else complete & each.sided_rows for each in reading.curves]
        used = in_any(kept_by_curve)
        weights = checked_weights(reading.weight, used, reading.weights_are_counts) if reading.weight else None
        prices = {key: checked_amounts(column, "price", used) for key, column in reading.prices.items()}
        groups = _groups(reading.by, used) if reading.by else {None: slice(None)}
        if reading.by and only is None:
            needs.check_groups(len(groups) * len(reading.scores))
        models = {}
        for index, (curve, family) in enumerate(zip(reading.curves, _families(reading, name), strict=True)):
            kept = kept_by_curve[index]
            truth, values = curve.positive_rows, _scores(curve, kept)
            what_is_counted = replace(
                counted(curve),
                left_out=int(np.count_nonzero(~kept)),
                has_sampling_weights=weights is not None and not reading.weights_are_counts,
            )
            needs_positives = len(groups) == 1 or not np.any(truth & kept)
            for group, members in groups.items():
                if only is not None and (index, group) not in only:
                    continue
                rows = _among(members, kept)
                try:
                    model = Scores(
                        _name(reading, name, index, group),
                        truth[rows],
                        values[rows],
                        None if weights is None else weights[rows],
                        np.array(self.names, dtype=object)[rows] if self.names else None,
                        lower_is_positive=reading.lower_is_positive,
                        prices={key: each[rows] for key, each in prices.items()},
                        needs_positives=needs_positives,
                    )
                except PrvizError as error:
                    raise _about_model(str(error), reading, curve, group) from None
                model.counted, model.family = what_is_counted, family
                models[index, group] = model
        if len(models) == 2 and len(groups) == 1 and not any(model.family for model in models.values()):
            _pair(reading, list(models.values()), used, weights)
        if reading.pooled:
            _pool(reading, models)
        return models


def _complete_rows(reading: Reading, notify: Notify) -> Array:
    """The rows that `drop_missing` keeps."""
    table = reading.label.table
    if not reading.drop_missing:
        return np.ones(table.height, bool)
    gaps = [label.unlabelled for label in reading.labels]
    if not reading.keep_unscored:
        gaps += [curve.unscored for curve in reading.curves]
    dropped = in_any(gaps)
    if dropped.all():
        raise PrvizError(table.about("no row has both a label and a score. Check the columns."))
    if dropped.any():
        lacking = "no label" if reading.keep_unscored else "no label or no score"
        notify(table.about(f"{row_count(dropped)} left out of {table.height:,}, with {lacking}."))
    return ~dropped


def _families(reading: Reading, name: str | None) -> list[Family | None]:
    """For each score."""
    count = len(reading.scores)
    if reading.by:
        column = printable(reading.by.title)
        return [Family(_name(reading, name, index, ""), "groups", column) for index in range(count)]
    family = Family(name or "", "labels" if len(reading.labels) > 1 else "classes")
    return [family if reading.has_a_curve_for_each_class else None] * count


def _pair(reading: Reading, models: Sequence[Scores], used: Array, weights: Array | None) -> None:
    """Two score columns of one table are known to have scored the same rows."""
    rows = _among(slice(None), used if weights is None else used & (weights > 0))
    first, second = (_scores(curve, used)[rows] for curve in reading.curves)
    pair = RowPair(reading.curves[0].positive_rows[rows], (first, second), None if weights is None else weights[rows])
    models[0].pair = models[1].pair = pair


def _pool(reading: Reading, models: Mapping[ModelKey, Scores]) -> None:
    """Different models' scores are never pooled: each has its own pool of groups."""
    is_one_pool = reading.has_a_curve_for_each_class
    if not reading.by and not is_one_pool:
        message = "picks one threshold for several groups, classes or labels, and there are none. Add by: COLUMN."
        raise SettingError(message, ("pooled",))
    for index in range(len(reading.scores)):
        pool = tuple(model for key, model in models.items() if is_one_pool or key[0] == index)
        for model in pool:
            model.pool = pool


def _name(reading: Reading, given: str | None, index: int, group: str | None) -> str:
    curve = reading.curves[index]
    if len(reading.labels) > 1:
        own = distinctive_parts(list(map(_title, reading.labels)))[index]
    elif len(reading.positive) > 1:
        own = curve.label.labels.get(meaning(curve.first_positive), curve.positive[0])
    elif len(reading.scores) == 1 and (given or group is not None):
        own = ""
    else:
        own = "log-odds" if reading.logits else _title(curve.score)
    return " · ".join(filter(None, [given, printable(own), group]))


def _about_model(message: str, reading: Reading, curve: Reading, group: str | None) -> PrvizError:
    if len(reading.positive) > 1:
        message = f"for the class {quoted(curve.first_positive)}, {message}"
    if group and "positive" not in message:
        message = f"in the group {quoted(group)}, {message} Or merge that group with another."
    return PrvizError(curve.label.about(message))


def row_count(rows: Array) -> str:
    return "1 row" if rows.sum() == 1 else f"{rows.sum():,} rows"


def _title(column: Profile) -> str:
    return column.title or f"column {column.index + 1}"


def _scores(curve: Reading, kept: Array) -> Array:
    """The positive class's scores, with NaN where there is none."""
    unscored = curve.unscored & curve.keep_unscored
    kept = kept & ~unscored
    for logit in curve.logits:
        checked_scores(logit.parsed, logit, kept)
    values = checked_scores(curve.raw_scores, curve.score, kept)
    if curve.confidence_in:
        values = from_confidence(values, predicted_positive(curve, curve.confidence_in), curve.score, kept)
    return np.where(unscored, np.nan, values) if unscored.any() else values


def _groups(by: Profile, used: Array) -> Mapping[str | None, Array | slice]:
    """Each group's rows, in the order of their categories, of time, or else of first appearance."""
    cells = by.cells.as_written()
    names = list(map(group_name, cells.distinct))
    by.refuse("group", used & cells.rows_with([not name for name in names]), "is missing")
    number_of = {name: number for number, name in enumerate(dict.fromkeys(names))}
    numbers = np.array([number_of[name] for name in names], np.min_scalar_type(len(names)))[cells.codes]
    sizes = np.bincount(numbers[used], minlength=len(number_of))
    order = np.argsort(numbers, kind="stable")
    parts = np.split(order[used[order]], np.cumsum(sizes)[:-1])
    groups = {name: rows for name, rows in zip(number_of, parts, strict=True) if len(rows)}
    rank_of = {group_name(value): rank for rank, value in enumerate(by.cells.order)}
    days = days_of(list(groups))
    day_of = dict(zip(groups, days, strict=True)) if days else {}
    in_order = sorted(groups, key=lambda name: (rank_of.get(name, 0), day_of.get(name, 0), groups[name][0]))
    return {name: groups[name] for name in in_order}


def _among(members: Array | slice, kept: Array) -> Array | slice:
    """A slice of all the rows spares a copy."""
    if isinstance(members, slice):
        return members if kept.all() else kept
    return members.compress(kept[members])
