"""From a settled reading of a table to models: check the values, leave out what may be, and split into groups."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np

from prviz.core.counted import Family
from prviz.core.dates import days_of
from prviz.core.scores import Array, RowPair, Scores
from prviz.data.base import Needs
from prviz.data.checks import checked_amounts, checked_scores, checked_weights, missing_numbers
from prviz.data.columns import TableCells
from prviz.data.confidence import from_confidence, predictions_of
from prviz.data.labels import Sides, meaning, sides_of
from prviz.data.naming import counted, distinctive_parts, group_name, printable
from prviz.data.reading import CurveColumns, Reading
from prviz.data.tables.table import Table
from prviz.errors import Notify, PrvizError, SettingError, listing, quoted

ModelKey = tuple[int, str | None]
"""Which of the scores, and which group."""
_MOST_CLASSES = 50_000


@dataclass(frozen=True)
class Rows:
    table: Table
    reading: Reading
    names: Sequence[str] = ()
    """Each row's, to be shown by its dot."""

    def models(
        self, name: str | None, needs: Needs, notify: Notify, only: Collection[ModelKey] | None = None
    ) -> dict[ModelKey, Scores]:
        """The one place where a table's columns become `Scores`, whether it is a file, arrays or inline rows."""
        reading = self.reading
        self._report_dropped(notify)
        weights = self._weights()
        prices = {key: checked_amounts(self._cells(index, "price")) for key, index in reading.prices.items()}
        groups = self._groups(needs if only is None else None)
        models = {}
        for index, (curve, family) in enumerate(zip(reading.curves, self._families(name), strict=True)):
            sides, kept, values = self.sides(curve), self._counted(curve), self._values(curve)
            truth = self.table.columns[curve.label].rows_of(sides.positives)
            what_is_counted = replace(
                counted(self.table.title(curve.label), self.table.classes(curve.label), sides, curve.positive),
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
                        self._name(name, index, group),
                        truth[rows],
                        values[rows],
                        None if weights is None else weights[rows],
                        np.array(self.names, dtype=object)[rows] if self.names else None,
                        sort=_sorted_in_place,
                        lower_is_positive=reading.lower_is_positive,
                        prices={key: each[rows] for key, each in prices.items()},
                        needs_positives=needs_positives,
                    )
                except PrvizError as error:
                    raise self._about_model(error, curve, group) from None
                model.counted, model.family = what_is_counted, family
                models[index, group] = model
        if len(models) == 2 and len(groups) == 1 and not any(model.family for model in models.values()):
            self._pair(list(models.values()), truth, weights)
        if reading.pooled:
            self._pool(models)
        return models

    @property
    def _has_a_curve_for_each_class(self) -> bool:
        return len(self.reading.labels) > 1 or len(self.reading.positive) > 1

    def _families(self, name: str | None) -> list[Family | None]:
        """For each score."""
        reading, indices = self.reading, range(len(self.reading.scores))
        if reading.by is not None:
            column = printable(self.table.title(reading.by))
            return [Family(self._name(name, index, ""), "groups", column) for index in indices]
        family = Family(name or "", "labels" if len(reading.labels) > 1 else "classes")
        return [family if self._has_a_curve_for_each_class else None for _ in indices]

    def _pool(self, models: Mapping[ModelKey, Scores]) -> None:
        """Different models' scores are never pooled: each has its own pool of groups."""
        if self.reading.by is None and not self._has_a_curve_for_each_class:
            message = "picks one threshold for several groups, classes or labels, and there are none. Add by: COLUMN."
            raise SettingError(message, ("pooled",))
        pools: dict[int, list[Scores]] = {}
        for (index, _), model in models.items():
            pools.setdefault(0 if self._has_a_curve_for_each_class else index, []).append(model)
        for pool in map(tuple, pools.values()):
            for model in pool:
                model.pool = pool

    def sides(self, curve: CurveColumns) -> Sides:
        cells = self.table.cells(curve.label, "label")
        if (count := len(cells.column.distinct)) > _MOST_CLASSES:
            raise SettingError(cells.about(f"the labels have {count:,} different values. Choose the true classes."))
        try:
            return sides_of(self.table.classes(curve.label), curve.positive, self.reading.negative)
        except SettingError as error:
            raise type(error)(cells.about(error), error.key) from None

    def _weights(self) -> Array | None:
        if not isinstance(self.reading.weight, int):
            return None
        return checked_weights(self._cells(self.reading.weight, "weight"), self.reading.weights_are_counts)

    def numbers(self, index: int) -> Array:
        """Unchecked, with NaN for a cell that is not a number."""
        return self.table.columns[index].numbers(self.table.cells(index, "score"))

    def raw_scores(self, curve: CurveColumns) -> Array:
        values = self.numbers(curve.score)
        others = [self.numbers(index) for index in self.reading.logits if index != curve.score]
        return _log_odds(values, others) if others else values

    def ignored(self, curve: CurveColumns) -> Array:
        """The rows whose label is neither positive nor negative."""
        sides = self.sides(curve)
        return ~self.table.columns[curve.label].rows_of({*sides.positives, *sides.negatives})

    def gaps(self, curve: CurveColumns) -> dict[int, Array]:
        """For each column that the score is made from, the rows where it is empty."""
        gaps = {
            index: missing_numbers(self.numbers(index), self.table.cells(index, "score"))
            for index in self.reading.logits or (curve.score,)
        }
        if isinstance(prediction := self.reading.confidence_in, int):
            gaps[prediction] = self.table.columns[prediction].missing()
        return gaps

    def unscored(self, curve: CurveColumns) -> Array:
        return _in_any(self.gaps(curve).values())

    def predicted_positive(self, curve: CurveColumns, prediction: int) -> Array:
        labels, predicted = self.table.classes(curve.label), self.table.classes(prediction)
        sides = self.sides(curve)
        if len(sides.positives) > 1 or len(sides.negatives) > 1 or len(predicted) > 2 or len(self.reading.positive) > 1:
            cause = "confidence in one class gives the other's score only when there are two classes"
            message = self.table.cells(curve.label, "label").about(f"{cause}. Export each class's probability.")
            raise SettingError(message, ("confidence_in",))
        used = {each: labels[each] for each in (*sides.positives, *sides.negatives) if each in labels}
        positives = predictions_of(sides.positives, used, predicted)
        if positives is None:
            theirs, ours = (listing(map(quoted, sorted(each.values()))) for each in (predicted, used))
            message = f"the predictions are {theirs}, and the labels are {ours}. Spell each class alike in both."
            raise SettingError(self.table.cells(prediction, "prediction").about(message), ("confidence_in",))
        return self.table.columns[prediction].rows_of(positives)

    @cached_property
    def _complete(self) -> Array:
        """The rows that `drop_missing` keeps."""
        if not self.reading.drop_missing:
            return np.ones(self.table.height, bool)
        gaps = [self.table.unlabelled(index) for index in self.reading.labels]
        if not self.reading.keep_unscored:
            gaps += map(self.unscored, self.reading.curves)
        return ~_in_any(gaps)

    def _counted(self, curve: CurveColumns) -> Array:
        return self._complete if self.reading.negative is None else self._complete & ~self.ignored(curve)

    @cached_property
    def _used(self) -> Array:
        """The rows that any model counts."""
        return _in_any(map(self._counted, self.reading.curves))

    def _cells(self, index: int, role: str) -> TableCells:
        return replace(self.table.cells(index, role), kept=self._used)

    def _report_dropped(self, notify: Notify) -> None:
        count, height = np.count_nonzero(~self._complete), self.table.height
        if not count:
            return
        if count == height:
            raise PrvizError(self.table.about("no row has both a label and a score. Check the columns."))
        rows = "1 row" if count == 1 else f"{count:,} rows"
        lacking = "no label" if self.reading.keep_unscored else "no label or no score"
        notify(self.table.about(f"{rows} left out of {height:,}, with {lacking}."))

    def _values(self, curve: CurveColumns) -> Array:
        """The positive class's scores, with NaN where there is none."""
        unscored = self.unscored(curve) & self.reading.keep_unscored
        kept = self._counted(curve) & ~unscored
        for index in self.reading.logits:
            checked_scores(self.numbers(index), replace(self.table.cells(index, "score"), kept=kept))
        cells = replace(self.table.cells(curve.score, "score"), kept=kept)
        values = checked_scores(self.raw_scores(curve), cells)
        if isinstance(prediction := self.reading.confidence_in, int):
            values = from_confidence(values, self.predicted_positive(curve, prediction), cells)
        return np.where(unscored, np.nan, values) if unscored.any() else values

    def _groups(self, needs: Needs | None) -> Mapping[str | None, Array | slice]:
        """Each group's rows, in the order of their categories, of time, or else of first appearance."""
        if self.reading.by is None:
            return {None: slice(None)}
        by, used = self._cells(self.reading.by, "group"), self._used
        rank_of = {group_name(value): rank for rank, value in enumerate(by.column.order)}
        by = replace(by, column=by.column.as_written())
        names = [group_name(value) for value in by.column.distinct]
        by.refuse(by.column.rows_with([not name for name in names]), "is missing")
        number_of = {name: number for number, name in enumerate(dict.fromkeys(names))}
        numbers = np.array([number_of[name] for name in names], np.min_scalar_type(len(names)))[by.column.codes]
        sizes = np.bincount(numbers[used], minlength=len(number_of))
        if needs:
            needs.check_count(int(np.count_nonzero(sizes)) * len(self.reading.scores), "by")
        order = np.argsort(numbers, kind="stable")
        parts = np.split(order[used[order]], np.cumsum(sizes)[:-1])
        groups = [(name, rows) for name, rows in zip(number_of, parts, strict=True) if len(rows)]
        day_of = dict(zip(dict(groups), days_of(list(dict(groups))) or (), strict=False))
        return dict(sorted(groups, key=lambda each: (rank_of.get(each[0], 0), day_of.get(each[0], 0), each[1][0])))

    def _pair(self, models: Sequence[Scores], truth: Array, weights: Array | None) -> None:
        """Two score columns of one table are known to have scored the same rows."""
        rows = _among(slice(None), self._used if weights is None else self._used & (weights > 0))
        first, second = (self._values(curve)[rows] for curve in self.reading.curves)
        models[0].pair = models[1].pair = RowPair(
            truth[rows], (first, second), None if weights is None else weights[rows]
        )

    def _name(self, given: str | None, index: int, group: str | None) -> str:
        reading, curve = self.reading, self.reading.curves[index]
        if len(reading.labels) > 1:
            own = distinctive_parts([self._header(each) for each in reading.labels])[index]
        elif len(reading.positive) > 1:
            own = self.table.classes(curve.label).get(meaning(curve.positive), str(curve.positive))
        elif len(reading.scores) == 1 and (given or group is not None):
            own = ""
        else:
            own = "log-odds" if reading.logits else self._header(curve.score)
        return " · ".join(filter(None, [given, printable(own), group]))

    def _header(self, index: int) -> str:
        return self.table.title(index) or f"column {index + 1}"

    def _about_model(self, error: PrvizError, curve: CurveColumns, group: str | None) -> PrvizError:
        message = str(error)
        if len(self.reading.positive) > 1:
            message = f"for the class {quoted(curve.positive)}, {message}"
        if group is not None and "positive" not in message:
            message = f"in the group {quoted(group)}, {message} Or merge that group with another."
        return PrvizError(self.table.cells(curve.label, "label").about(message))


def _log_odds(logit: Array, others: list[Array]) -> Array:
    """It ranks rows as the softmax does, and does not round the surest of them to 1."""
    with np.errstate(invalid="ignore"):
        difference = logit.astype(np.float64) - np.logaddexp.reduce(np.array(others, dtype=np.float64))
    return np.asarray(difference.round(12))  # 0.3 - 0.1 ties with 0.4 - 0.2


def _in_any(masks: Iterable[Array]) -> Array:
    return reduce(np.logical_or, masks)


def _among(members: Array | slice, kept: Array) -> Array | slice:
    """A slice of all the rows spares a copy."""
    if isinstance(members, slice):
        return members if kept.all() else kept
    return np.asarray(members[kept[members]])


def _sorted_in_place(values: Array) -> Array:
    """`Scores` sorts arrays that it has just made, so a second copy would be wasted."""
    values.sort()
    return values
