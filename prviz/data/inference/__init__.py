"""Choosing a table's columns: those asked for, else the one reading that the evidence leaves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from prviz.data.advice import Advice, shell_word
from prviz.data.checks import missing_numbers as missing_numbers
from prviz.data.inference import evidence
from prviz.data.inference.candidates import Candidates
from prviz.data.inference.candidates import Scored as Scored
from prviz.data.inference.profile import Profile
from prviz.data.inference.refusals import MOST_SHOWN, Reading, Refusals
from prviz.data.labels import meaning, positive_among
from prviz.data.tables.names import may_be_verdict
from prviz.data.tables.table import Table
from prviz.errors import Notify, SettingError, quoted
from prviz.errors import PrvizError as PrvizError
from prviz.errors import listing as listing


@dataclass(frozen=True)
class Columns:
    label: int | None
    scores: tuple[int, ...]
    confidence_in: int | None
    weight: int | None
    by: int | None
    prices: dict[str, int]
    low: bool = False
    """Whether low scores are positive."""


def complete(table: Table, asked: Columns, positive: Sequence[str], advice: Advice, notify: Notify) -> Columns:
    """The columns that were asked for, and the label and score if they were not."""
    reading = _Chooser(table, asked, positive, advice, notify).choose()
    columns = replace(asked, label=reading.label.index, scores=tuple(score.index for score in reading.scores))
    inferred = [f"{table.describe(reading.label.index)} as the label"] * (asked.label is None)
    if not asked.scores:
        plural = "s" * (len(columns.scores) > 1)
        inferred.append(f"column{plural} {table.names(columns.scores)} as the score{plural}")
    if inferred:
        notify(f"{table.name}: using {' and '.join(inferred)}.")
    return columns


class _Chooser:
    def __init__(self, table: Table, asked: Columns, positive: Sequence[str], advice: Advice, notify: Notify) -> None:
        self._table, self._asked, self._positive = table, asked, tuple(positive)
        self._refusals, self._notify = Refusals(table, positive, advice), notify
        self._profiles = profiles = [Profile(table, index) for index in range(len(table.headers))]
        taken = {asked.label, *asked.scores, asked.confidence_in, asked.weight, asked.by, *asked.prices.values()}
        self._free = [profile for profile in profiles if profile.index not in taken]
        prediction = None if asked.confidence_in is None else profiles[asked.confidence_in]
        self._candidates = Candidates(
            self._free, tuple(profiles[index] for index in asked.scores), positive, prediction
        )

    def choose(self) -> Reading:
        labels = self._candidates.labels() if self._asked.label is None else [self._profiles[self._asked.label]]
        if not labels:
            raise self._refusals.no_label(
                bool(self._asked.scores) or any(each.graded and not each.whole for each in self._free)
            )
        readings = self._readings(labels)
        if not readings:
            raise self._refusals.no_score(labels)
        if all(reading.scores[0].decoration for reading in readings):
            raise self._refusals.decorated(readings[0].scores[0])
        first = readings[0]
        if len(labels) > 1:
            raise self._refusals.tie("label", labels, self._with_confidence(readings))
        if len(rivals := [each.scores[0] for each in readings if each.positive == first.positive]) > 1:
            raise self._refusals.tie("score", rivals, self._with_confidence(readings))
        if self._asked.label is None:
            self._doubt_label(first)
        self._doubt_score(readings)
        if first.positive != self._positive:
            try:
                positive_among(first.label.column.distinct, None, self._notify)
            except SettingError as error:
                readings.sort(key=self._runs_backwards)
                raise self._refusals.offering(
                    f", {self._table.describe(first.label.index)}: {error}", readings
                ) from None
        if not self._asked.scores and len(first.scores) == 1:
            self._doubt_class(first)
        self._note_swapped(first)
        self._note_unused(first)
        return first

    def _readings(self, labels: Sequence[Profile]) -> list[Reading]:
        return [
            Reading(label, scores, positive)
            for label in labels[:MOST_SHOWN]
            for positive in self._candidates.positives(label)
            for scores in self._candidates.scores(label, positive)
        ]

    def _runs_backwards(self, reading: Reading) -> bool:
        return not evidence.higher_for(meaning(reading.positive[0]), reading.label, reading.scores[0])

    def _prediction_behind(self, reading: Reading) -> Profile | None:
        """The column that the score seems to be confidence in."""
        score = reading.scores[0]
        if self._asked.confidence_in is not None or len(reading.scores) > 1:
            return None
        if not (score.like_probabilities or score.like_percentages):
            return None
        predictions = self._candidates.predictions
        if any(evidence.follows(each, score) and score.head.min() < 0.5 for each in predictions):
            return None
        if self._candidates.class_scored(reading.label, score) is not None:
            return None
        others = self._candidates.free if score.like_probabilities and not (score.head < 0.5).any() else []
        possible = (each for each in (*predictions, *others) if each is not reading.label and each is not score)
        return next(
            (
                each
                for each in possible
                if (each in predictions or each.binary) and self._candidates.is_confidence(score, each, reading.label)
            ),
            None,
        )

    def _doubt_score(self, readings: list[Reading]) -> None:
        first = readings[0]
        if (prediction := self._prediction_behind(first)) is None:
            return
        score, predicted = (self._table.describe(each.index) for each in (first.scores[0], prediction))
        cause = f": {score} is never low, whatever {predicted} holds, so it may be confidence in the predicted class"
        fitting = [replace(each, confidence_in=prediction) for each in readings]
        if not (first.label.binary and evidence.same_classes(first.label, prediction)):
            cause, fitting = f"{cause}, which gives no curve here: export each class's probability", []
        if not self._asked.scores:
            raise self._refusals.offering(f"{cause}. Say which it is.", fitting + readings)
        remedy = f" If so, add --confidence-in {shell_word(self._table.address(prediction.index))}." * bool(fitting)
        self._notify(f"{self._table.name}{cause}.{remedy} It is used as the positive class's score.")

    def _doubt_class(self, reading: Reading) -> None:
        label, score = reading.label, reading.scores[0]
        other = evidence.other_class_named(score, label, self._candidates.positive_of(label, reading.positive))
        if other is not None and not self._asked.low:
            name = label.classes[other]
            raise self._refusals.offering(
                f": {self._table.describe(score.index)} scores the class {quoted(name)}, which is not positive. "
                "Make it the positive class, or flag the rows where it is low.",
                [replace(reading, positive=(name,)), replace(reading, low=True)],
            )

    def _doubt_label(self, reading: Reading) -> None:
        """Some tools call their prediction `label`, or name it after the target."""
        label, score = reading.label, reading.scores[0]
        if any(each.role == "label" and each.fractional for each in self._free) and not label.role and not label.words:
            scored = next(each for each in self._free if each.role == "label")
            cause = f": {self._table.describe(scored.index)} holds scores, so the true classes may be absent."
            raise self._refusals.offering(cause, self._with_confidence(self._readings([label])))
        if label.named_truth or not label.binary or not score.graded:
            return
        described = self._table.describe(label.index)

        def rivals() -> list[Profile]:
            others = (
                each for each in reversed(self._candidates.free) if each is not label and not each.named_prediction
            )
            binary = (each for each in others if each.binary and not may_be_verdict(each.header))
            return [
                each for each in binary if not evidence.identical(label, each) and not evidence.follows(each, score)
            ]

        never_low = label.named_either_way and self._asked.confidence_in is None and not (score.head < 0.5).any()
        if never_low and (truths := [each for each in rivals() if self._candidates.is_confidence(score, label, each)]):
            truths.sort(key=lambda each: not evidence.agree(each, label))
            cause = (
                f": {described} may be the prediction, and {self._table.describe(score.index)}, which is never "
                f"under 0.5, the confidence in it. "
                f"The truth would then be in {self._refusals.names(truths)}. Say which it is."
            )
            raise self._refusals.offering(
                cause, self._with_confidence(self._readings(truths) + self._readings([label]))
            )
        if never_low and not self._candidates.predictions and not label.short:
            self._note_unrelated(reading)
        if not any(evidence.follows(label, each) for each in reading.scores):
            self._note_guess(reading)
            return
        if self._candidates.predictions and label.short:
            return
        cause = f": {described} follows the score exactly, so it may be the prediction and not the truth."
        if truths := [each for each in rivals() if evidence.agree(each, label)]:
            cause += f" The truth would then be in {self._refusals.names(truths)}. Say which it is."
            raise self._refusals.offering(
                cause, self._with_confidence(self._readings(truths) + self._readings([label]))
            )
        if truths := rivals():
            self._notify(
                f"{self._table.name}{cause} If the truth is in {self._refusals.names(truths)}, choose it with --label."
            )
        elif label.named_either_way or not label.short:
            self._notify(f"{self._table.name}{cause} If it is the truth, --label confirms it.")

    def _note_unrelated(self, reading: Reading) -> None:
        label, score = reading.label, reading.scores[0]
        positive = label.comparable.get(self._candidates.positive_of(label, reading.positive))
        if evidence.could_be_confidence(score, label, positive) and not evidence.higher_for(positive, label, score):
            self._notify(
                f"{self._table.name}: {self._table.describe(score.index)} is never under 0.5, and is no higher for "
                f"the positive class. If it is confidence in {self._table.describe(label.index)}, that column is a "
                "prediction, and the true classes are absent."
            )

    def _note_guess(self, reading: Reading) -> None:
        """Rows that were scored before the truth was known may still have one feature with two values."""
        label, telling = reading.label, len(self._candidates.free) > 2 and self._table.height >= 100
        if telling and self._candidates.is_a_guess(label) and evidence.unrelated(label, reading.scores[0]):
            self._notify(
                f"{self._table.name}: the score says nothing about {self._table.describe(label.index)}, so that may be "
                "a feature and not the truth. If it is the truth, --label confirms it."
            )

    def _note_swapped(self, reading: Reading) -> None:
        for positive, score in zip(reading.positive, reading.scores, strict=True) if len(reading.positive) > 1 else ():
            if (named := self._candidates.class_scored(reading.label, score)) not in (None, meaning(positive)):
                self._notify(
                    f"{self._table.name}: {self._table.describe(score.index)} is used for {quoted(positive)}, but is "
                    f"named after {quoted(reading.label.classes[named])}. List the scores in the classes' order."
                )

    def _note_unused(self, reading: Reading) -> None:
        for column in self._free if self._asked.weight is None else ():
            if column.role == "weight" and column not in (reading.label, *reading.scores):
                described, flag = self._table.describe(column.index), shell_word(self._table.address(column.index))
                self._notify(f"{self._table.name}: {described} is not used. To weight the rows, add --weight {flag}.")

    def _with_confidence(self, readings: list[Reading]) -> list[Reading]:
        def completed(reading: Reading) -> Reading:
            prediction = self._prediction_behind(reading)
            fits = prediction and reading.label.binary and evidence.same_classes(reading.label, prediction)
            return replace(reading, confidence_in=prediction) if fits else reading

        return [completed(reading) for reading in readings if not reading.scores[0].decoration]
