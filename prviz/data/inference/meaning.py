"""Columns that change what a row or a score means: a count, a model, or the class that a score is confidence in."""

from dataclasses import replace

import numpy as np

from prviz.data.confidence import is_never_low
from prviz.data.inference.class_columns import class_columns
from prviz.data.inference.evidence import agree, could_be_confidence, relation, same_classes
from prviz.data.inference.profile import Profile
from prviz.data.inference.study import Doubt, Study
from prviz.data.reading import Reading, Said
from prviz.data.rows import Rows
from prviz.data.tables.names import bare, names_a_run, names_a_sampling_weight
from prviz.errors import PrvizError


def column_may_be_a_weight(study: Study, reading: Reading) -> Reading | Doubt:
    """Among other measures, `weight` or `n` is a feature. Beside only labels, scores and groups, it counts the rows."""
    if reading.weight is not None:
        return reading
    free = study.free(reading)
    named = [each for each in free if each.role == "weight"]
    if named:
        is_alone = not any(each.measure and not each.words for each in free if each not in named)
        found = [each for each in named if is_alone or names_a_sampling_weight(each.header)]
    else:
        found = [
            each for each in free if len(free) == 1 and each.measure and each.whole and _is_grouped(study, reading)
        ]
    found = [each for each in found if np.all(each.head >= 0) and np.any(each.head != 1)]
    if not found:
        return reading
    weighted = [replace(reading, weight=each.index) for each in found]
    reason = f"{found[0]} may say how much each row counts."
    return study.doubt(reason, *weighted, replace(reading, weight=Said.NONE))


def _is_grouped(study: Study, reading: Reading) -> bool:
    """Whether scores repeat, but never with the same label, as after GROUP BY label, score."""
    labels, scores = (study.table.columns[each[0]].head for each in (reading.labels, reading.scores))
    return len(set(zip(labels, scores, strict=True))) == len(scores) >= 1.2 * len(set(scores))


def rows_may_repeat_for_each_model(study: Study, reading: Reading) -> Reading | Doubt:
    """A long table lists the same cases once for each model, and a curve of them all is no model's."""
    if study.asked.scores or reading.by is not None or study.small:
        return reading
    labels = study.table.columns[reading.labels[0]]
    for column in study.free(reading):
        if not names_a_run(column.header) or len(column.classes) < 2:
            continue
        first, *others = (labels.codes[column.column.rows_of([each])] for each in column.classes)
        if all(np.array_equal(first, each) for each in others):
            reason = f"the same labels recur for each value of {column}, so each may be a model of its own."
            return study.doubt(reason, replace(reading, by=column.index), reading)
    return reading


def score_may_be_confidence(study: Study, reading: Reading) -> Reading | Doubt:
    """A score that is never low, whichever class was predicted, may be confidence in that class."""
    if reading.confidence_in is not None or len(reading.scores) > 1 or reading.logits or reading.lower_is_positive:
        return reading
    score = study.profiles[reading.scores[0]]
    if np.any(score.head < 0.05) or any(_is_for_one_class(score, study, each) for each in reading.labels):
        return reading
    columns = sorted(study.free(reading), key=lambda each: not each.words & {"prediction", "class"})
    prediction = next((each for each in columns if _is_predicted_by(score, each, study, reading)), None)
    if prediction is None:
        return reading
    cause = f"{score} is never low, whatever {prediction} holds, so it may be confidence in the predicted class"
    as_it_is = replace(reading, confidence_in=Said.NONE)
    try:
        Rows(study.table, reading).predicted_positive(reading.curves[0], prediction.index)
    except PrvizError:
        return study.doubt(f"{cause}, which gives no curve here: export each class's probability.", as_it_is)
    return study.doubt(f"{cause}.", replace(reading, confidence_in=prediction.index), as_it_is)


def _is_for_one_class(score: Profile, study: Study, label: int) -> bool:
    families = class_columns(study.profiles[label], study.profiles)
    return any(score in family.members for family in families)


def _is_predicted_by(score: Profile, column: Profile, study: Study, reading: Reading) -> bool:
    label = study.profiles[reading.labels[0]]
    is_named = column.named_prediction or (column.words == {"class"} and not column.subject)
    if not is_named and np.any(score.head < 0.5):
        return False
    has_the_same_texts = all(isinstance(each, str) for each in label.classes) and same_classes(label, column)
    if not (is_named or has_the_same_texts or agree(label, column)) or not could_be_confidence(score, column):
        return False
    rows = Rows(study.table, reading)
    try:
        predicted = rows.predicted_positive(reading.curves[0], column.index)
    except PrvizError:
        return True
    # In a few rows, a column that is called confidence may follow the classes by chance.
    if study.small and bare(score.header) in ("predictionscore", "prediction", "confidence"):
        return not predicted.all()
    found = relation(rows.numbers(score.index), predicted, ~predicted)
    return not predicted.all() and not (found.exact and found.auc > 0.5)


def confidence_is_too_low(study: Study, reading: Reading) -> Reading | Doubt:
    """PyCaret before 2.2 gave the positive class's probability under the names that it later gave to confidence."""
    if not isinstance(reading.confidence_in, int):
        return reading
    rows, curve = Rows(study.table, reading), reading.curves[0]
    values = rows.numbers(curve.score)
    predicted = rows.predicted_positive(curve, reading.confidence_in)
    usable = ~rows.unscored(curve) & (values >= 0)
    if is_never_low(values[usable], predicted[usable]):
        return reading
    reason = (
        f"{study.profiles[curve.score]} goes down to {np.min(values[usable]):g}, and of two classes a confidence is "
        "never this low. It may be the positive class's probability."
    )
    return study.doubt(reason, replace(reading, confidence_in=Said.NONE))
