"""Which column is the score, and which way it runs."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace

import numpy as np

from prviz.core.scores import Scores
from prviz.core.stand_ins import missing_codes
from prviz.data.advice import Advice
from prviz.data.checks import checked_scores, decoration_of
from prviz.data.inference.class_columns import class_columns
from prviz.data.inference.evidence import Relation, decides, same_order
from prviz.data.inference.study import Doubt, Study
from prviz.data.labels import implied_positive, meaning
from prviz.data.profile import Profile
from prviz.data.reading import Reading
from prviz.data.table_column import names_of
from prviz.data.tables.names import A_LOW_SCORE, A_MODEL, subject_of, words_in
from prviz.errors import Notify, listing, quoted


def choose_score(study: Study, reading: Reading) -> Reading | Doubt:
    """The one column that names and values point to."""
    readings = [reading] if reading.scores else _with_each_score(study, reading)
    if len(readings) == 1:
        return readings[0]
    choose = f"Choose with {study.advice.name('score')}."
    if readings:
        names = names_of(each.score for each in readings)
        return study.doubt(f"the score could be any of {names}. {choose}", *readings)
    missing = "no column plainly holds the scores (a hard prediction is not one)"
    if reading.has_a_curve_for_each_class:
        each = listing(map(quoted, reading.positive)) if len(reading.positive) > 1 else "the labels"
        missing = f"no columns plainly hold the scores of {each}, one for each in order"
    return study.doubt(f"{missing}. The columns are {names_of(study.profiles)}. {choose}")


def scores_are_numbers(study: Study, reading: Reading) -> Reading | Doubt:
    """No command is offered that a mistyped cell would stop."""
    for curve in reading.curves:
        if not np.isfinite(values := curve.score.parsed).all():
            checked_scores(values, curve.score, curve.sided_rows & ~curve.unscored)
    return reading


def score_may_mean_missing(study: Study, reading: Reading) -> Reading | Doubt:
    """A score that the author named is counted as given."""
    if study.asked.scores or reading.logits or reading.confidence_in:
        return reading
    for score in reading.scores:
        if len(codes := missing_codes(score.numbers)):
            fault = score.first_of("score", np.isin(score.numbers, codes), "lies far from the others")
            shown = " or ".join(f"{code:g}" for code in codes)
            remedy = f"If {shown} means that there is no score, empty those cells. Otherwise name the column."
            return Doubt(f"{fault} {remedy}", [reading])
    return reading


def score_may_be_a_feature(study: Study, reading: Reading) -> Reading | Doubt:
    """A number with no telling name must explain the predictions, or else say something about the labels."""
    score = reading.score
    if study.asked.scores or score.role or score.words or not score.subject or len(study.profiles) == 2:
        return reading
    is_clear = study.relation(reading).is_clear
    if study.predictions:
        is_score = any(decides(score.numbers, each) for each in study.predictions)
        is_score = is_score or (score.like_probabilities and is_clear)
    else:
        is_score = score.like_probabilities or study.small or is_clear
    if is_score:
        return reading
    return study.doubt(f"no column plainly holds the scores: {score} may be a feature.", reading)


def score_runs_backwards(study: Study, reading: Reading) -> Reading | Doubt:
    """A score that the author named is drawn as given."""
    is_confirmed = study.asked.scores or (reading.logits and study.asked.labels)
    if is_confirmed or len(reading.scores) > 1 or reading.confidence_in:
        return reading
    if reading.confidence_in != study.asked.confidence_in:
        return reading
    score = reading.score
    found, negatives = study.relation(reading), reading.sides.negatives
    if reading.lower_is_positive:
        found = replace(found, auc=1 - found.auc)
    by_name = (score.is_called(A_LOW_SCORE) or _is_for_one_of(negatives, score)) and not reading.lower_is_positive
    if not found.runs_backwards and not (by_name and found.auc <= 0.5):
        return reading
    readings = [replace(reading, lower_is_positive=not reading.lower_is_positive)]
    if not reading.positive and len(negatives) == 1 and not reading.logits:
        readings.append(replace(reading, positive=(reading.label.classes[negatives[0]],)))
    reason = f"{score} runs backwards, with a ROC AUC of {found.auc:.2f}. Its other end may be the positive one."
    return study.doubt(reason, *readings, reading)


def note_backward_scores(models: Sequence[Scores], advice: Advice, notify: Notify) -> None:
    """For scores that the author named. Unscored positives lower the area too, and so does chance among many groups."""
    found = [each for each in models if Relation.of(each).runs_backwards and not each.positives.unscored]
    if len(found) > len(models) / 10:
        notify(
            f"{quoted(found[0].name)} runs backwards, with a ROC AUC of {found[0].roc_auc:.2f}, and is counted as "
            f"given. If its other end is the positive one, change {advice.name('lower_is_positive')}."
        )


def scores_in_another_order(study: Study, reading: Reading) -> Reading | Doubt:
    """Scores pair with classes, or with labels, in order. Their names must not say otherwise."""
    if study.asked.scores and reading.has_a_curve_for_each_class:
        for named in _with_each_score(study, replace(reading, scores=())):
            if named.scores != reading.scores and set(named.scores) & set(reading.scores):
                given, meant = (names_of(each.scores) for each in (reading, named))
                return study.doubt(f"the scores are in the order {given}, but their names call for {meant}.", named)
    return reading


def with_likeliest_score(study: Study, reading: Reading) -> Reading | None:
    return reading if reading.scores else next(iter(_with_each_score(study, reading)), None)


def _with_each_score(study: Study, reading: Reading) -> list[Reading]:
    free, label = study.free(reading), reading.label
    if len(reading.labels) > 1:
        own = [[each for each in free if each.is_named_after(label) and each.graded] for label in reading.labels]
        return [replace(reading, scores=tuple(each[0] for each in own))] if all(len(each) == 1 for each in own) else []
    wanted: list[Hashable] = [meaning(each) for each in reading.positive] or [implied_positive(label.classes)]
    families = [family for family in class_columns(label, free) if all(each in family.of for each in wanted)]
    families = [family for family in families if not family.logits] or families
    readings = [
        replace(reading, scores=tuple(family.of[each] for each in wanted), logits=family.logits) for family in families
    ]
    if len(wanted) > 1 or (families and families[0].logits):
        return readings
    if not families:
        scores = _for_class(wanted[0], label, _single_scores(label, free))
        return [replace(reading, scores=(each,)) for each in scores]
    # A column called `score` beside them repeats one, is the highest of them, or is another model's.
    members = [each.numbers for each in families[0].members]
    for column in (each for each in free if each.role == "score" and each.graded):
        if same_order(families[0].of[wanted[0]], column):
            readings[0] = replace(reading, scores=(column,))
        elif not any(
            np.allclose(column.numbers, each, atol=0.006, equal_nan=True) for each in (*members, np.max(members, 0))
        ):
            readings.append(replace(reading, scores=(column,)))
    return readings


def classes_named_by(score: Profile, label: Profile) -> list[Hashable]:
    """p_flat is named after flat, and p_up after both mild_up and strong_up."""
    words = set(score.subject)
    named = {each: set(subject_of(each)) for each in label.classes if isinstance(each, str)}
    exactly = [each for each, own in named.items() if own and own <= words]
    return list(exactly or [each for each, own in named.items() if words and words <= own])


def _for_class(positive: Hashable, label: Profile, scores: list[Profile]) -> list[Profile]:
    """Of several classes, one's score says too little about another. Of two, it may run backwards."""
    if len(label.classes) < 3 or positive not in label.classes:
        return sorted(scores, key=lambda each: _is_for_one_of(label.classes.keys() - {positive}, each))
    return [each for each in scores if positive in (classes_named_by(each, label) or [positive])]


def _is_for_one_of(classes: Collection[Hashable], score: Profile) -> bool:
    return bool(score.words) and any(meaning(word) in classes for word in words_in(score.header))


def _single_scores(label: Profile, columns: Sequence[Profile]) -> list[Profile]:
    # A constant is a model with no skill, unless another column is plainly the model's.
    if any(each.named_output and each.graded and not each.constant for each in columns):
        columns = [each for each in columns if not each.constant]
    named = [each for each in columns if each.role == "score" and (each.graded or each.constant)]
    if named and all(each.constant for each in named):
        return _as_one([each for each in columns if each.like_probabilities and not each.constant]) + named
    # A bare `score` outside 0..1 may be a feature, such as a credit score.
    if any(each.bare_name != "score" or each.like_probabilities for each in named):
        return _as_one(named)
    measures = [each for each in columns if each.role is None and each.measure]
    shares = [each for each in measures if each.named_output and each.like_probabilities]
    if named:
        return _as_one(named + shares)
    # A column of text under a score's name is still the score, so that its cells are explained.
    wrapped = [each for each in columns if each.role == "score" and not each.hard]
    wrapped += [each for each in columns if not measures and any(map(decoration_of, each.cells.sample[:20]))]
    namesakes = [each for each in measures if each.is_named_after(label)]
    outputs = [each for each in measures if each.named_output and not each.subject]
    found = [each for each in namesakes if each in shares] or list(dict.fromkeys(namesakes + shares + outputs))
    return _as_one(found or wrapped[:1] or measures)


def _as_one(scores: Sequence[Profile]) -> list[Profile]:
    """A margin and its probability give one curve."""
    shares = [each for each in scores if each.like_probabilities]
    if len(shares) == 1 and all(same_order(each, shares[0]) for each in scores if each not in shares):
        return shares
    return sorted(scores, key=lambda each: (each not in shares, not each.is_called(A_MODEL)))
