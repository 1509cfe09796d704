"""Which classes are positive, when the labels do not imply it."""

from dataclasses import replace

import numpy as np

from prviz.data.inference.class_columns import class_columns
from prviz.data.inference.score import classes_named_by, with_likeliest_score
from prviz.data.inference.study import Doubt, Study
from prviz.data.labels import OpenPositiveError, are_all_yes_or_no, main_pair, meaning, spellings_of
from prviz.data.profile import Profile
from prviz.data.reading import Reading

_MOST_OFFERED = 6


def class_is_spelled_two_ways(study: Study, reading: Reading) -> Reading | Doubt:
    """With `yes` as the positive class, each `Y` would count as a negative."""
    for label in reading.labels:
        if len(label.classes) > 2 and are_all_yes_or_no(label.classes):
            spellings = spellings_of(label.classes)
            return study.doubt(f"{label} says yes and no in several ways: {spellings}. Spell each class one way.")
    return reading


def choose_positive(study: Study, reading: Reading) -> Reading | Doubt:
    """Each class may be the one. Numbers may also be grades, or hold a value that means "ignore"."""
    for label in reading.labels:
        try:
            for positive in reading.positive or (None,):
                label.sides(positive, reading.negative)
        except OpenPositiveError as error:
            remedy = f"Set the positive class with {study.advice.name('positive')}."
            return Doubt(f"{error} {remedy}", _choices(study, reading, label))
    return reading


def _choices(study: Study, reading: Reading, label: Profile) -> list[Reading]:
    classes = label.classes
    by_size = sorted(classes, key=lambda each: label.cells.rows_of([each]).sum())
    open_classes = [each for each in by_size if each != meaning(reading.negative)]
    # A score that is named after a class is for that class.
    scores = reading.scores or study.free(reading)
    named = [each for score in scores if score.may_be_score for each in classes_named_by(score, label)]
    likely = [each for each in named if each in open_classes and len(classes) > 2] or open_classes
    singly = [replace(reading, positive=(classes[each],)) for each in likely[:_MOST_OFFERED]]
    singly.sort(key=lambda each: _is_scored_low(study, each))
    if len(classes) <= 2:
        return singly
    if not reading.scores and (families := class_columns(label, study.free(reading))):
        scored = [classes[each] for each in open_classes if each in families[0].of]
        together = replace(reading, positive=tuple(sorted(scored)))
        return [together, *(each for each in singly if each.positive[0] in scored)]
    pair_only = []
    if pair := main_pair(classes):
        yes = replace(reading, positive=(classes[pair[0]],))
        pair_only = [yes] if reading.negative else [replace(yes, negative=classes[pair[1]]), yes]
    grades = sorted(each for each in classes if isinstance(each, int | float))
    if len(grades) < len(classes):
        return pair_only + singly
    bounds = [replace(reading, positive=(f">= {grade:g}",)) for grade in grades[1:4]]
    is_a_scale = grades[0] >= 0 and all(np.diff(grades) == 1)
    return bounds + pair_only + singly if is_a_scale else pair_only + singly + bounds


def _is_scored_low(study: Study, reading: Reading) -> bool:
    scored = with_likeliest_score(study, reading)
    if scored is None:
        return False
    score = scored.score
    may_be_confidence = score.like_probabilities and not np.any(score.numbers < 0.5)
    return not may_be_confidence and (study.relation(scored).auc < 0.5) != reading.lower_is_positive
