"""From the chosen columns to models: check the values, leave out what may be, and split the rest into groups."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from prviz.core.scores import Array, Scores
from prviz.data.base import Needs
from prviz.data.checks import OR_DROP, checked_prices, checked_scores, checked_weights, missing_numbers
from prviz.data.columns import Cells
from prviz.data.labels import classes_among, comparable, meaning, positive_among
from prviz.errors import Notify, PrvizError, SettingError, listing, quoted

_MOST_CLASSES = 50_000
ModelKey = tuple[int, str | None]
"""Which of the scores, and which group."""


@dataclass(frozen=True)
class Rows:
    label: Cells
    scores: Sequence[tuple[str, Cells]]
    """With each model's name."""
    positive: Sequence[object]
    """None or one for all the scores, or one for each."""
    weight: Cells | None
    by: Cells | None
    prediction: Cells | None
    """The class that the scores are confidence in."""
    prices: Mapping[str, Cells]
    lower_is_positive: bool
    drop_missing: bool
    name: str | None = None
    table: str = ""

    def models(self, needs: Needs, notify: Notify, only: Collection[ModelKey] | None = None) -> dict[ModelKey, Scores]:
        if (classes := len(self.label.column.distinct)) > _MOST_CLASSES:
            raise SettingError(
                f"{self.label.where or 'y_true'} has {classes:,} different values. Choose the true classes."
            )
        values = [cells.column.numbers(cells) for _, cells in self.scores]
        kept = self._complete_rows(values, notify)
        values = [
            checked_scores(each, replace(cells, kept=kept))
            for each, (_, cells) in zip(values, self.scores, strict=True)
        ]
        truths = self._truths(notify)
        if self.prediction:
            agrees = self._predicted_positive(replace(self.prediction, kept=kept))
            values = [
                _from_confidence(each, agrees, replace(cells, kept=kept))
                for each, (_, cells) in zip(values, self.scores, strict=True)
            ]
        weights = checked_weights(replace(self.weight, kept=kept)) if self.weight else None
        prices = {name: checked_prices(replace(cells, kept=kept)) for name, cells in self.prices.items()}
        groups = self._groups(kept, needs if only is None else None)
        models = {}
        for index, (truth, scores) in enumerate(zip(truths, values, strict=True)):
            for group, rows in groups.items():
                if only is not None and (index, group) not in only:
                    continue
                try:
                    models[index, group] = Scores(
                        self._name(index, group),
                        truth[rows],
                        scores[rows],
                        None if weights is None else weights[rows],
                        sort=_sorted_in_place,
                        lower_is_positive=self.lower_is_positive,
                        prices={name: each[rows] for name, each in prices.items()},
                    )
                except PrvizError as error:
                    among = [f"in the group {quoted(group)}, "] * (group is not None)
                    among += [f"for the class {quoted(self.positive[index])}, "] if len(self.positive) > 1 else []
                    remedy = " Or merge that group with another." * (group is not None)
                    raise PrvizError(self.label.about(f"{''.join(among)}{error}{remedy}")) from None
        return models

    def _name(self, index: int, group: str | None) -> str:
        if len(self.positive) > 1:
            own = classes_among(self.label.column.distinct)[meaning(self.positive[index])]
        else:
            own = self.scores[index][0] if len(self.scores) > 1 or not (group or self.name) else ""
        return " · ".join(filter(None, [self.name, own, group]))

    def _complete_rows(self, values: Sequence[Array], notify: Notify) -> Array | None:
        """`None` stands for all rows."""
        missing = self.label.column.missing()
        if not self.drop_missing:
            self.label.refuse(missing, "is missing", OR_DROP)
            return None
        for each, (_, cells) in zip(values, self.scores, strict=True):
            missing |= missing_numbers(each, cells)
        if self.prediction:
            missing |= self.prediction.column.missing()
        prefix, count = f"{self.table}: " * bool(self.table), int(missing.sum())
        if count == len(missing):
            raise PrvizError(f"{prefix}no row has both a label and a score. Check the columns.")
        if count:
            notify(f"{prefix}{count:,} row{'s' * (count > 1)} left out of {len(missing):,}, with no label or no score.")
        return ~missing if count else None

    def _positive_labels(self, positive: object, notify: Notify) -> list[bool]:
        try:
            return positive_among(self.label.column.distinct, positive, notify)
        except SettingError as error:
            raise SettingError(self.label.about(error), error.key) from None

    def _truths(self, notify: Notify) -> list[Array]:
        column = self.label.column
        if len(self.positive) > 1:
            return [column.rows_with(self._positive_labels(each, lambda _: None)) for each in self.positive]
        return [column.rows_with(self._positive_labels(next(iter(self.positive), None), notify))] * len(self.scores)

    def _predicted_positive(self, cells: Cells) -> Array:
        labels, predictions = self.label.column.distinct, cells.column.distinct
        classes, predicted = classes_among(labels), classes_among(predictions)
        if len(classes) > 2 or len(self.positive) > 1:
            cause = (
                "confidence in one class gives the other's score only when there are two classes, and one is positive"
            )
            raise SettingError(self.label.about(f"{cause}. Export each class's probability."), ("confidence_in",))
        cells.refuse(cells.column.missing(), "is missing", OR_DROP)
        chosen = self._positive_labels(next(iter(self.positive), None), lambda _: None)
        positives = {meaning(label) for label, is_positive in zip(labels, chosen, strict=True) if is_positive}
        if len(classes.keys() | predicted.keys()) <= 2 and classes.keys() & predicted.keys():
            return cells.column.rows_with([meaning(each) in positives for each in predictions])
        ours, theirs = comparable(classes), comparable(predicted)
        known = [meaning(each) in classes or theirs.get(meaning(each)) in ours.values() for each in predictions]
        remedy = (
            f"confidence_in names the column of predicted classes, which are {listing(map(quoted, classes.values()))}."
        )
        cells.refuse(~cells.column.rows_with(known), "is not one of the labels", remedy)
        wanted = {ours[each] for each in positives}
        return cells.column.rows_with([theirs.get(meaning(each)) in wanted for each in predictions])

    def _groups(self, kept: Array | None, needs: Needs | None) -> Mapping[str | None, Array | slice]:
        """Each group's rows, in order of first appearance."""
        if self.by is None:
            return {None: slice(None) if kept is None else kept}
        names = [_group_name(value) for value in self.by.column.distinct]
        replace(self.by, kept=kept).refuse(self.by.column.rows_with([not name for name in names]), "is missing")
        number_of = {name: number for number, name in enumerate(dict.fromkeys(names))}
        numbers = np.array([number_of[name] for name in names], np.min_scalar_type(len(names)))[self.by.column.codes]
        sizes = np.bincount(numbers if kept is None else numbers[kept], minlength=len(number_of))
        if needs:
            needs.check_count(int(np.count_nonzero(sizes)) * len(self.scores), "by")
        order = np.argsort(numbers, kind="stable")
        parts = np.split(order if kept is None else order[kept[order]], np.cumsum(sizes)[:-1])
        groups = [(name, rows) for name, rows in zip(number_of, parts, strict=True) if len(rows)]
        return dict(sorted(groups, key=lambda group: int(group[1][0])))


def _group_name(value: object) -> str:
    """Empty if it is missing. NA is a name here: it may be North America."""
    if isinstance(value, float):
        return "" if np.isnan(value) else str(value).removesuffix(".0")
    return "" if value is None else " ".join(str(value).split())


def _sorted_in_place(values: Array) -> Array:
    """`Scores` sorts arrays that it has just made, so a second copy would be wasted."""
    values.sort()
    return values


def _from_confidence(confidence: Array, in_positive: Array, cells: Cells) -> Array:
    """In decimals, 1 - 0.93 is 0.07. In binary it is a little less, and a threshold of 0.07 would miss it."""
    counted = confidence if cells.kept is None else confidence[cells.kept]
    whole = 100 if counted.min() > 1 else 1
    cells.refuse((confidence < 0) | (confidence > whole), "is not a confidence", "Give all from 0 to 1, or in percent.")
    kind = confidence.dtype
    steps = 10.0 ** {2: 3, 4: 7, 8: 15}[kind.itemsize]
    scale = steps / whole
    digits = np.rint(confidence.astype(np.float64) * scale)
    is_short = (digits / scale).astype(kind) == confidence
    return np.where(
        in_positive, confidence, np.where(is_short, ((steps - digits) / scale).astype(kind), whole - confidence)
    )
