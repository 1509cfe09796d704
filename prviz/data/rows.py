"""From a settled reading of a table to models: check the values, leave out what may be, and split into groups."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from prviz.core.counted import Family
from prviz.core.scores import Array, Scores
from prviz.data.base import Needs
from prviz.data.checks import checked_amounts, checked_scores, checked_weights, missing_numbers
from prviz.data.columns import Cells
from prviz.data.confidence import from_confidence, predictions_of
from prviz.data.labels import Sides, meaning, sides_of
from prviz.data.naming import counted, distinctive_parts, group_name, printable
from prviz.data.reading import Curve, Reading
from prviz.data.tables.table import Table
from prviz.errors import Notify, PrvizError, SettingError, listing, quoted

ModelKey = tuple[int, str | None]
"""Which of the scores, and which group."""
_MOST_CLASSES = 50_000


@dataclass(frozen=True)
class Rows:
    table: Table
    reading: Reading

    def models(
        self, name: str | None, needs: Needs, notify: Notify, only: Collection[ModelKey] | None = None
    ) -> dict[ModelKey, Scores]:
        self._report_dropped(notify)
        weights = self.weights()
        has_sampling_weights = weights is not None and not self.reading.weights_are_counts
        prices = {key: checked_amounts(self._cells(index, "price")) for key, index in self.reading.prices.items()}
        groups = self._groups(needs if only is None else None)
        models = {}
        families = self._families(name)
        for index, curve in enumerate(self.reading.curves):
            sides = self.sides(curve)
            truth = self.table.columns[curve.label].rows_of(sides.positives)
            values, kept = self._values(curve), self._counted(curve)
            names = counted(self.table.headers[curve.label], self.table.classes(curve.label), sides, curve.positive)
            left_out = 0 if kept is None else int(np.count_nonzero(~kept))
            needs_positives = len(groups) == 1 or not truth[slice(None) if kept is None else kept].any()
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
                        sort=_sorted_in_place,
                        lower_is_positive=self.reading.lower_is_positive,
                        prices={key: each[rows] for key, each in prices.items()},
                        needs_positives=needs_positives,
                    )
                except PrvizError as error:
                    raise self._about_model(error, curve, group) from None
                model.counted = replace(names, left_out=left_out, has_sampling_weights=has_sampling_weights)
                model.family = families[index]
                models[index, group] = model
        if self.reading.pooled:
            self._pool(models)
        return models

    @property
    def _has_a_curve_for_each_class(self) -> bool:
        return len(self.reading.labels) > 1 or len(self.reading.positive) > 1

    def _families(self, name: str | None) -> list[Family | None]:
        """For each score."""
        reading, indices = self.reading, range(len(self.reading.scores))
        if reading.by is not None:
            column = printable(self.table.headers[reading.by])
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

    def sides(self, curve: Curve) -> Sides:
        cells = self.table.cells(curve.label, "label")
        if (count := len(cells.column.distinct)) > _MOST_CLASSES:
            raise SettingError(cells.about(f"the labels have {count:,} different values. Choose the true classes."))
        try:
            return sides_of(self.table.classes(curve.label), curve.positive, self.reading.negative)
        except SettingError as error:
            raise type(error)(cells.about(error), error.key) from None

    def weights(self) -> Array | None:
        if not isinstance(self.reading.weight, int):
            return None
        return checked_weights(self._cells(self.reading.weight, "weight"), self.reading.weights_are_counts)

    def numbers(self, index: int) -> Array:
        """Unchecked, with NaN for a cell that is not a number."""
        return self.table.columns[index].numbers(self.table.cells(index, "score"))

    def raw_scores(self, curve: Curve) -> Array:
        values = self.numbers(curve.score)
        others = [self.numbers(index) for index in self.reading.logits if index != curve.score]
        return _log_odds(values, others) if others else values

    def unlabelled(self) -> Array:
        return np.asarray(np.logical_or.reduce([self.table.unlabelled(index) for index in self.reading.labels]))

    def ignored(self, curve: Curve) -> Array:
        """The rows whose label is neither positive nor negative."""
        sides = self.sides(curve)
        return ~self.table.columns[curve.label].rows_of({*sides.positives, *sides.negatives})

    def gaps(self, curve: Curve) -> dict[int, Array]:
        """For each column that the score is made from, the rows where it is empty."""
        gaps = {
            index: missing_numbers(self.numbers(index), self.table.cells(index, "score"))
            for index in self.reading.logits or (curve.score,)
        }
        if isinstance(prediction := self.reading.confidence_in, int):
            gaps[prediction] = self.table.columns[prediction].missing()
        return gaps

    def unscored(self, curve: Curve) -> Array:
        return np.asarray(np.logical_or.reduce(list(self.gaps(curve).values())))

    def predicted_positive(self, curve: Curve, prediction: int) -> Array:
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
    def _complete(self) -> Array | None:
        """The rows that `drop_missing` keeps. `None` stands for all."""
        if not self.reading.drop_missing:
            return None
        dropped = self.unlabelled()
        if not self.reading.keep_unscored:
            for curve in self.reading.curves:
                dropped |= self.unscored(curve)
        return ~dropped if dropped.any() else None

    def _counted(self, curve: Curve) -> Array | None:
        if self.reading.negative is None:
            return self._complete
        return ~self.ignored(curve) if self._complete is None else self._complete & ~self.ignored(curve)

    @cached_property
    def _used(self) -> Array | None:
        """The rows that any model counts."""
        each = [rows for curve in self.reading.curves if (rows := self._counted(curve)) is not None]
        return np.asarray(np.logical_or.reduce(each)) if each else None

    def _cells(self, index: int, role: str) -> Cells:
        return replace(self.table.cells(index, role), kept=self._used)

    def _report_dropped(self, notify: Notify) -> None:
        if self._complete is None:
            return
        count, height = int(np.count_nonzero(~self._complete)), self.table.height
        if count == height:
            raise PrvizError(self.table.about("no row has both a label and a score. Check the columns."))
        rows = "1 row" if count == 1 else f"{count:,} rows"
        lacking = "no label" if self.reading.keep_unscored else "no label or no score"
        notify(self.table.about(f"{rows} left out of {height:,}, with {lacking}."))

    def _values(self, curve: Curve) -> Array:
        """The positive class's scores, with NaN where there is none."""
        kept = self._counted(curve)
        unscored = self.unscored(curve) if self.reading.keep_unscored else None
        if unscored is not None:
            kept = ~unscored if kept is None else kept & ~unscored

        for index in self.reading.logits:
            checked_scores(self.numbers(index), replace(self.table.cells(index, "score"), kept=kept))
        cells = replace(self.table.cells(curve.score, "score"), kept=kept)
        values = checked_scores(self.raw_scores(curve), cells)
        if isinstance(prediction := self.reading.confidence_in, int):
            values = from_confidence(values, self.predicted_positive(curve, prediction), cells)
        return values if unscored is None else np.where(unscored, np.nan, values)

    def _groups(self, needs: Needs | None) -> Mapping[str | None, Array | slice]:
        """Each group's rows, in the order of their categories, or else of first appearance."""
        if self.reading.by is None:
            return {None: slice(None)}
        by, used = self._cells(self.reading.by, "group"), self._used
        rank_of = {group_name(value): rank for rank, value in enumerate(by.column.order)}
        by = replace(by, column=by.column.as_written())
        names = [group_name(value) for value in by.column.distinct]
        by.refuse(by.column.rows_with([not name for name in names]), "is missing")
        number_of = {name: number for number, name in enumerate(dict.fromkeys(names))}
        numbers = np.array([number_of[name] for name in names], np.min_scalar_type(len(names)))[by.column.codes]
        sizes = np.bincount(numbers if used is None else numbers[used], minlength=len(number_of))
        if needs:
            needs.check_count(int(np.count_nonzero(sizes)) * len(self.reading.scores), "by")
        order = np.argsort(numbers, kind="stable")
        parts = np.split(order if used is None else order[used[order]], np.cumsum(sizes)[:-1])
        groups = [(name, rows) for name, rows in zip(number_of, parts, strict=True) if len(rows)]
        return dict(sorted(groups, key=lambda group: (rank_of.get(group[0], 0), int(group[1][0]))))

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
        return self.table.headers[index] or f"column {index + 1}"

    def _about_model(self, error: PrvizError, curve: Curve, group: str | None) -> PrvizError:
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


def _among(members: Array | slice, kept: Array | None) -> Array | slice:
    if kept is None:
        return members
    return kept if isinstance(members, slice) else members[kept[members]]


def _sorted_in_place(values: Array) -> Array:
    """`Scores` sorts arrays that it has just made, so a second copy would be wasted."""
    values.sort()
    return values
