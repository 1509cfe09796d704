"""Which column holds the true classes. Names propose, values rule out, and a tie stays a tie."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from prviz.data.inference.class_columns import class_columns
from prviz.data.inference.evidence import Relation, agreement, could_be_confidence, decides, same_classes
from prviz.data.inference.score import with_likeliest_score
from prviz.data.inference.study import Doubt, Study
from prviz.data.labels import implied_positive, main_pair, meaning
from prviz.data.profile import Profile
from prviz.data.reading import Reading
from prviz.data.table_column import names_of
from prviz.data.tables.names import A_VERDICT, AN_OUTCOME, bare

_HANDFUL = 15


class Claim(IntEnum):
    NONE = 0
    OUTCOME = 1
    """As `churned` has."""
    NAMED = 2
    """It is called a label, or the model's output is named after it or its classes."""
    TRUTH = 3


class Candidate:
    """A column, as it would look if it were the label."""

    def __init__(self, study: Study, column: Profile) -> None:
        self.study, self.column = study, column
        self.reading = replace(study.asked, labels=(column,))
        self.is_yes_or_no = implied_positive(column.classes) is not None
        self.has_positive = meaning(study.asked.first_positive) in column.classes
        # Any class shows how the column and the score are related.
        any_class = () if self.is_yes_or_no else tuple(column.classes.values())[:1]
        self._scored = with_likeliest_score(study, replace(self.reading, positive=any_class, negative=None))
        self.score = self._scored.score if self._scored else None
        self.has_namesake = any(each.is_named_after(column) for each in (self.score, *study.predictions) if each)

    @cached_property
    def claim(self) -> Claim:
        column = self.column
        if (column.named_truth or ("truth" in column.words and self.has_namesake)) and not self.is_output:
            return Claim.TRUTH
        if column.named_label or self.has_namesake or self.names_the_scores:
            return Claim.NAMED
        return Claim.OUTCOME if column.is_called(AN_OUTCOME) else Claim.NONE

    @cached_property
    def names_the_scores(self) -> bool:
        """Whether scores are named after its classes. Any column of 0 and 1 would fit p0 and p1."""
        classes = self.column.classes
        if self.score is None or set(classes) <= {0, 1} or not class_columns(self.column, self.study.profiles):
            return False
        return any(bare(each) in self.score.bare_name for each in classes.values())

    @cached_property
    def relation(self) -> Relation:
        return self.study.relation(self._scored) if self._scored and self.column.classes else Relation()

    @cached_property
    def follows_the_score(self) -> bool:
        if self._scored is None or not self.is_nearly_output:
            return False
        return decides(self._scored.raw_scores, self.column)

    @cached_property
    def has_confidence(self) -> bool:
        """Whether the score looks like confidence in this column's class."""
        may_be_predicted = ("class" in self.column.words or self.has_namesake) and not self.study.predictions
        if self.score is None or self.score.constant or not may_be_predicted or len(self.column.classes) != 2:
            return False
        return self.relation.auc < 0.7 and could_be_confidence(self.score, self.column)

    @cached_property
    def is_output(self) -> bool:
        """Whether it is some model's prediction, to judge by any of the scores."""
        # Kaggle's submissions call their predictions `target`.
        if self.column.named_truth and "target" not in self.column.bare_name:
            return False
        if self.follows_the_score or self.has_confidence:
            return True
        # In a handful of rows, a feature may part the classes by chance.
        scores = (each for each in self.study.profiles if each.named_output or self.study.table.height > _HANDFUL)
        others = (each for each in scores if each.may_be_score and each is not self.score)
        return any(decides(each.numbers, self.column) for each in others)

    @property
    def is_nearly_output(self) -> bool:
        """As a decision is when a few were overridden, or each group has its own threshold."""
        return abs(self.relation.auc - 0.5) > 0.47

    @cached_property
    def is_unrelated(self) -> bool:
        """A few rows cannot show that, nor can confidence. A score that is named after it is merely weak."""
        if self.study.small or self.score is None or self.has_namesake or self.relation.is_clear:
            return False
        return not any(could_be_confidence(self.score, each) for each in self.study.predictions)


def choose_label(study: Study, reading: Reading) -> Reading | Doubt:
    """The one column that is left when each of `RULED_OUT_BY` has had its turn."""
    if reading.labels:
        return reading
    columns = [each for each in study.free(reading) if each.role in (None, "label") and not each.named_prediction]
    # Most tables are settled by a name, and their other columns are then never read.
    named = [
        each
        for each in columns
        if each.named_label or each.is_called(AN_OUTCOME) or any(other.is_named_after(each) for other in study.profiles)
    ]
    found = _narrowed(study, named)
    if not found or not all(map(_is_trusted, found)):
        found = _narrowed(study, columns)
    choose = f"Choose with {study.advice.name('label')}"
    if not found:
        is_scored = reading.scores or any(each.graded and not each.whole for each in study.profiles)
        cause = "it has scores but no true classes" if is_scored else "no column plainly holds the true classes"
        return study.doubt(f"{cause}. Its columns are {names_of(study.profiles)}. {choose}, or add such a column.")
    if len(found) == 1:
        reason = _why_it_may_not_be_the_truth(found[0])
        if reason is None:
            return found[0].reading
        return study.doubt(f"{reason}, and the table may hold no truth.", found[0].reading)
    in_order = tuple(each.column for each in found)
    found.sort(key=_unlikelihood)
    readings = [each.reading for each in found]
    if all(each.has_namesake and not each.is_output for each in found) and len(reading.positive) < 2:
        readings.insert(0, replace(reading, labels=in_order))
    reason = f"the label could be any of {names_of(each.column for each in found)}. {choose}."
    if found[-1].is_output:
        reason += f" A score decides {found[-1].column}, so that may be a prediction."
    return study.doubt(reason, *readings)


def _why_it_may_not_be_the_truth(label: Candidate) -> str | None:
    """Rows that were scored before the truth was known may still have a prediction, or a feature with few values."""
    study, column = label.study, label.column
    if label.claim == Claim.TRUTH or label.score is None:
        return None
    if label.follows_the_score and not study.small:
        return f"{column} follows the score exactly, so it may be the prediction"
    # A few typed rows of 0 and 1 may all have high scores.
    if label.has_confidence and not (study.small and main_pair(column.classes)):
        return f"{column} has a score that looks like confidence in it, so it may be the prediction"
    has_features = any(each.measure and not each.words for each in study.free(label.reading) if each is not label.score)
    if len(study.profiles) == 2 or label.claim >= (Claim.NAMED if has_features and not study.small else Claim.OUTCOME):
        return None
    if label.is_unrelated or (has_features and abs(label.relation.auc - 0.5) < 0.1):
        return f"the score says little about {column}, so that may be a feature"
    return None


def lacks_the_positive_class(one: Candidate, other: Candidate) -> bool:
    return other.has_positive and not one.has_positive and isinstance(meaning(one.reading.first_positive), str)


def is_outranked_by_the_truth(one: Candidate, other: Candidate) -> bool:
    return other.claim == Claim.TRUTH and one.claim < Claim.TRUTH


def lacks_the_scored_classes(one: Candidate, other: Candidate) -> bool:
    may_be_encoded = one.claim >= Claim.NAMED and one.is_yes_or_no
    return other.names_the_scores and not (one.names_the_scores or one.has_namesake or may_be_encoded)


def has_too_many_classes(one: Candidate, other: Candidate) -> bool:
    return other.column.two_sided and not one.column.two_sided and not one.claim and not one.has_positive


def marks_mistakes(one: Candidate, other: Candidate) -> bool:
    """As `correct` does, beside a prediction."""
    return one.column.is_called(A_VERDICT) and bool(one.study.predictions) and other.claim > one.claim


def is_a_bystander(one: Candidate, other: Candidate) -> bool:
    """The score says nothing about it, while the other has a better name."""
    if one.column.role == "label" or not (other.column.role == "label" or other.claim > one.claim):
        return False
    if one.study.small:
        return not (one.claim or one.is_yes_or_no or same_classes(other.column, one.column))
    is_called_a_label = other.column.role == "label" or "truth" in other.column.words
    return one.is_unrelated and (is_called_a_label or not other.is_unrelated)


def repeats_the_other(one: Candidate, other: Candidate) -> bool:
    if one.study.small or other.claim < one.claim or one.relation != other.relation:
        return False
    return np.array_equal(one.column.rows_by_class, other.column.rows_by_class)


RULED_OUT_BY = (
    lacks_the_positive_class,
    is_outranked_by_the_truth,
    lacks_the_scored_classes,
    has_too_many_classes,
    marks_mistakes,
    is_a_bystander,
    repeats_the_other,
)


def _narrowed(study: Study, columns: Sequence[Profile]) -> list[Candidate]:
    kept = [Candidate(study, each) for each in columns if each.may_be_label]
    for rules_out in RULED_OUT_BY:
        for one in kept[::-1]:
            if any(other is not one and rules_out(one, other) and _may_displace(other, one) for other in kept):
                kept.remove(one)
    return kept


def _may_displace(other: Candidate, one: Candidate) -> bool:
    """However well it is named, a prediction never hides what may be the truth."""
    return other.study.small or one.is_output or not other.is_output


def _is_trusted(label: Candidate) -> bool:
    has_sides = label.has_positive or label.is_yes_or_no or label.column.bare_name == "label"
    is_doubtful = label.is_output or label.is_nearly_output or label.is_unrelated
    return (has_sides and label.claim >= Claim.NAMED and not is_doubtful) or label.claim == Claim.TRUTH


def _unlikelihood(label: Candidate) -> tuple[float, ...]:
    is_a_feature = label.is_unrelated and not (label.column.two_sided and label.claim)
    # In a handful of rows, the truth follows the score by chance more often than it has no name and odd classes.
    is_odd = label.study.table.height <= _HANDFUL and not (label.is_yes_or_no or label.claim or label.has_positive)
    return is_odd, label.is_output, is_a_feature, label.is_nearly_output, -label.claim, -_agreement(label)


def _agreement(label: Candidate) -> float:
    """With the prediction if there is one, since the score may be confidence; and else with the score."""
    predictions = (each for each in label.study.profiles if each.named_prediction or each.words == {"class"})
    for prediction in predictions:
        if prediction is not label.column and len(prediction.classes) == 2 and label.column.two_sided:
            return abs(agreement(label.column, prediction))
    return abs(label.relation.auc - 0.5)
