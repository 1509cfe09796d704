"""Columns that change what a row or a score means: a count, a model, or the class that a score is confidence in."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from prviz.data.columns import SAMPLE
from prviz.data.confidence import is_never_low, predicted_positive
from prviz.data.inference.class_columns import class_columns
from prviz.data.inference.evidence import agreement, could_be_confidence, lies_above, same_classes, tally
from prviz.data.inference.study import Doubt, Study
from prviz.data.profile import Profile
from prviz.data.reading import Reading, Said
from prviz.data.table_column import names_of
from prviz.data.tables.names import A_CONFIDENCE, A_COUNT, A_RUN, A_SAMPLING_WEIGHT
from prviz.errors import PrvizError

_LARGEST_SUMMARY = 2_000_000
"""In cells. A larger table is not searched for counts that are not called so."""


def column_may_be_a_weight(study: Study, reading: Reading) -> Reading | Doubt:
    """Among other measures, `weight` or `n` is a feature, unless the rows are groups of cases."""
    if reading.weight is not None:
        return reading
    free = study.free(reading)
    named = [each for each in free if each.role == "weight"]
    is_alone = named and not any(each.measure and not each.words for each in free if each not in named)
    found = [each for each in named if is_alone or each.is_called(A_SAMPLING_WEIGHT)]
    if not found and study.table.height * len(free) <= _LARGEST_SUMMARY:
        found = [each for each in named or free if each.measure and each.whole and _is_grouped(study, reading, each)]
    found = [each for each in found if np.all(each.seen_numbers >= 0) and np.any(each.seen_numbers != 1)]
    if not found:
        return reading
    weighted = [replace(reading, weight=each) for each in found]
    reason = f"{found[0]} may say how much each row counts."
    return study.doubt(reason, *weighted, replace(reading, weight=Said.NONE))


def _is_grouped(study: Study, reading: Reading, count: Profile) -> bool:
    """As after GROUP BY label, score and perhaps more: no two rows are the same, and many differ by label alone."""
    height = study.table.height
    groups = [each for each in study.free(reading) if each is not count and 0 < len(each.classes) <= height / 2]
    is_called_a_count = count.is_called(A_COUNT) and study.small and not study.asked.scores
    for keys in ([each for each in groups if not each.graded], groups):
        twins = height - len(tally(*keys, reading.score))
        if (is_called_a_count or twins > min(9, height / 6)) and len(
            tally(*keys, reading.score, reading.label)
        ) == height:
            return True
    return False


def cases_may_repeat(study: Study, reading: Reading) -> Reading | Doubt:
    """A long table lists the same cases once for each model, and a curve of them all is no model's."""
    if study.asked.scores:
        return reading
    label = reading.label
    taken = {*replace(reading, by=None).columns, *reading.logits}
    others = [each for each in study.profiles if each not in taken and each not in study.predictions]
    settings = [each for each in others if 1 < len(each.cells.sample) < SAMPLE]
    ids = [each for each in others if settings and _is_a_repeated_id(each, label)]
    found = [each for each in settings if _has_the_same_cases(each, ids, label)]
    if not found or reading.by in found:
        return reading
    found.sort(key=lambda each: (not each.is_called(A_RUN), -each.cells.variety))
    reason = f"the same cases recur for each value of {found[0]}, so each may be a model of its own."
    if len(tally(*found)) > found[0].cells.variety:
        reason += f" If each combination of {names_of(found)} is a model, add a column that names it."
    return study.doubt(reason, *(replace(reading, by=each) for each in found), reading)


def _is_a_repeated_id(column: Profile, label: Profile) -> bool:
    """Whatever it is called: its values recur, and each always has the same label."""
    variety = column.cells.variety
    return not column.named_output and 1 < variety < column.table.height and len(tally(column, label)) == variety


def _has_the_same_cases(setting: Profile, ids: Sequence[Profile], label: Profile) -> bool:
    """Most ids stand under every value, equally often. Folds share the ids out, and so do not pass."""
    for each in ids:
        counts, cases = tally(setting, each), each.cells.variety
        usual = np.bincount(counts).argmax()
        if usual < cases and np.count_nonzero(counts == usual) >= 0.7 * cases * setting.cells.variety:
            return True
    # With no id, equal numbers of each label could be stratified folds, and only the name can tell.
    counts = tally(setting, label)
    is_even = np.array_equal(counts, np.tile(counts[: label.cells.variety], setting.cells.variety))
    return is_even and setting.is_called(A_RUN)


def score_may_be_confidence(study: Study, reading: Reading) -> Reading | Doubt:
    """A score that is never low, whichever class was predicted, may be confidence in that class."""
    if reading.confidence_in is not None or len(reading.scores) > 1 or reading.logits or reading.lower_is_positive:
        return reading
    score = reading.score
    if np.any(score.numbers < 0.05):
        return reading
    if any(score in family.members for family in class_columns(reading.label, study.profiles)):
        return reading
    columns = sorted(study.free(reading), key=lambda each: not each.words & {"prediction", "class"})
    prediction = next((each for each in columns if _is_confidence_in(each, study, reading)), None)
    if prediction is None:
        return reading
    cause = f"{score} is never low, whatever {prediction} holds, so it may be confidence in the predicted class"
    as_it_is = replace(reading, confidence_in=Said.NONE)
    try:
        predicted_positive(reading, prediction)
    except PrvizError:
        return study.doubt(f"{cause}, which gives no curve here: export each class's probability.", as_it_is)
    return study.doubt(f"{cause}.", replace(reading, confidence_in=prediction), as_it_is)


def _is_confidence_in(column: Profile, study: Study, reading: Reading) -> bool:
    label, score = reading.label, reading.score
    is_named = column.named_prediction or (column.words == {"class"} and not column.subject)
    if not is_named and np.any(score.numbers < 0.5):
        return False
    has_texts = all(isinstance(each, str) for each in label.classes)
    agrees = len(label.classes) == len(column.classes) == 2 and agreement(label, column) >= 0.3
    if not (is_named or (same_classes(label, column) and (has_texts or agrees))):
        return False
    if not could_be_confidence(score, column):
        return False
    try:
        predicted = predicted_positive(reading, column)
    except PrvizError:
        return True
    if predicted.all():
        return False
    # In a few rows, a column that is called confidence may follow the classes by chance.
    return (study.small and score.is_called(A_CONFIDENCE)) or not lies_above(score.numbers, predicted, ~predicted)


def confidence_is_too_low(study: Study, reading: Reading) -> Reading | Doubt:
    """PyCaret before 2.2 gave the positive class's probability under the names that it later gave to confidence."""
    if not reading.confidence_in:
        return reading
    values = reading.score.parsed
    predicted = predicted_positive(reading, reading.confidence_in)
    usable = ~reading.unscored & (values >= 0)
    if is_never_low(values, [predicted & usable, ~predicted & usable]):
        return reading
    reason = (
        f"{reading.score} goes down to {np.min(values[usable]):g}, and of two classes a confidence is "
        "never this low. It may be the positive class's probability."
    )
    return study.doubt(reason, replace(reading, confidence_in=Said.NONE))
