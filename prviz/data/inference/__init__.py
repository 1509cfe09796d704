"""Settling how a table is read: the one reading that the rules leave, or a refusal that offers each."""

from collections.abc import Sequence
from itertools import zip_longest

from prviz.data.inference import gaps, label, meaning, positive, score
from prviz.data.inference.study import Doubt, Rule, Study
from prviz.data.reading import Reading
from prviz.data.table_column import names_of
from prviz.errors import Notify, PrvizError, SettingError

RULES: tuple[Rule, ...] = (
    label.choose_label,
    gaps.row_is_no_case,
    gaps.rows_without_a_label,
    positive.class_is_spelled_two_ways,
    positive.choose_positive,
    score.choose_score,
    score.scores_are_numbers,
    score.score_may_mean_missing,
    score.scores_in_another_order,
    meaning.column_may_be_a_weight,
    meaning.cases_may_repeat,
    meaning.score_may_be_confidence,
    meaning.confidence_is_too_low,
    score.score_may_be_a_feature,
    score.score_runs_backwards,
    gaps.rows_without_a_score,
)
_MOST_FOLLOWED = 8


def settle(study: Study, notify: Notify, rules: Sequence[Rule] = RULES) -> Reading:
    """What was asked for, with the label and the score if they were not."""
    asked = study.asked
    found = _apply(rules, study, asked)
    if isinstance(found, Doubt):
        given, offered = asked.settings(), map(Reading.settings, found.readings)
        changes = ({key: value for key, value in each.items() if value != given[key]} for each in offered)
        raise SettingError(found.reason + study.advice.offer(changes))
    inferred = []
    if not asked.labels:
        inferred.append(f"{found.label} as the label")
    if found.logits:
        inferred.append(f"the log-odds from columns {names_of(found.logits)} as the score")
    elif len(found.scores) > 1 and not asked.scores:
        inferred.append(f"columns {names_of(found.scores)} as the scores")
    elif not asked.scores:
        inferred.append(f"{found.score} as the score")
    if inferred:
        notify(study.table.about(f"using {' and '.join(inferred)}."))
    return found


def _apply(rules: Sequence[Rule], study: Study, reading: Reading) -> Reading | Doubt:
    for position, rule in enumerate(rules):
        found = rule(study, reading)
        if isinstance(found, Doubt):
            return _followed_up(found, rules[position + 1 :], study)
        reading = found
    return reading


def _followed_up(doubt: Doubt, rules: Sequence[Rule], study: Study) -> Doubt:
    """Each answer goes through the remaining rules, so that what is offered leaves no doubt and needs nothing more."""
    branches = []
    for reading in doubt.readings[:_MOST_FOLLOWED]:
        try:
            found = _apply(rules, study, reading)
        except PrvizError as error:
            found = Doubt(str(error))
        branches.append(found if isinstance(found, Doubt) else Doubt("", [found]))
    alive = [branch for branch in branches if branch.readings]
    if not alive:
        return branches[0] if branches else doubt
    # The likeliest of each branch come first, then the second of each.
    readings = [each for rank in zip_longest(*(branch.readings for branch in alive)) for each in rank if each]
    return Doubt("\n".join(filter(None, [doubt.reason, alive[0].reason])), readings)
