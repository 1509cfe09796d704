"""Which columns could be the label and the score. Names propose, values decide, and a tie stays a tie."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial

from prviz.data.inference import evidence
from prviz.data.inference.profile import Profile
from prviz.data.labels import implied_positive, meaning
from prviz.data.tables.names import (
    bare,
    claims_truth,
    may_be_output,
    may_be_verdict,
    names_an_outcome,
    same_subject,
    subject_of,
    words_in,
)

Scored = tuple[Profile, ...]
"""The score columns of one reading of a table."""


def _preferring(columns: Sequence[Profile], test: Callable[[Profile], object]) -> list[Profile]:
    return [column for column in columns if test(column)] or list(columns)


class Candidates:
    def __init__(self, free: Sequence[Profile], scores: Scored, positive: Sequence[str], prediction: Profile | None):
        """`free` are the columns that no setting has taken."""
        self.free = [column for column in free if not column.row_names]
        self._scores, self._positive = scores, positive
        self.predictions = [column for column in self.free if column.named_prediction and column.hard]
        self.predictions += [prediction] if prediction else []
        self._families = cache(partial(evidence.class_columns, columns=[*self.free, *scores]))

    def positives(self, label: Profile) -> list[tuple[str, ...]]:
        """Each choice of positive class that is still open, the rarest first. Empty stands for the implied one."""
        if self._positive or implied_positive(label.classes) is not None or not label.classes:
            return [tuple(self._positive)]
        by_size = sorted(label.classes, key=lambda each: int(label.rows_of(each).sum()))
        return [(label.classes[each],) for each in by_size[:4]]

    def positive_of(self, label: Profile, positive: Sequence[str]) -> Hashable:
        return meaning(positive[0]) if positive else implied_positive(label.classes)

    def class_scored(self, label: Profile, score: Profile) -> Hashable:
        """The class that it is named after, if each class has such a column."""
        found = (each for family in self._families(label) for each, column in family.items() if column is score)
        return next(found, None)

    def labels(self) -> list[Profile]:
        named = [column for column in self.free if column.role == "label" and not self._holds_scores(column)]
        if len(named) == 1 and named[0].binary and (named[0].named_truth or self._is_unopposed(named[0])):
            return named
        pool = self._with_the_right_classes([*named, *filter(self._could_be_label, self.free)])
        named = _preferring([column for column in named if column in pool], lambda each: not self._is_output(each))
        named = self._without_repeats(named)
        linked = [column for column in pool if column not in named and self._is_linked(column)]
        stated = [
            column for column in pool if column not in named and (column.named_truth or claims_truth(column.header))
        ]
        predicted = len(named) == 1 and named[0].named_either_way and self._is_output(named[0])
        if predicted and (better := [each for each in dict.fromkeys(stated + linked) if not self._is_output(each)]):
            return self._without_repeats(better)
        if named:
            # A column that the scores are named after rivals `class` or `outcome`, which may be features.
            vague = all(column.named_either_way or bare(column.header) in ("outcome", "y") for column in named)
            if vague and not linked and not any(map(self._fits_the_model, named)):
                linked = self._by_elimination([each for each in pool if each.binary and self._fits_the_model(each)])
            return self._without_repeats(named + [each for each in linked if vague and not self._is_output(each)])
        if pointed := [column for column in stated if column.named_truth] or list(dict.fromkeys(linked + stated)):
            return self._without_repeats(_preferring(pointed, lambda each: not self._is_output(each)))
        return self._by_elimination(pool)

    def scores(self, label: Profile, positive: Sequence[str]) -> list[Scored]:
        if self._scores:
            return [self._scores]
        free = [column for column in self.free if column is not label]
        if len(positive) > 1:
            wanted = [meaning(each) for each in positive]
            return [tuple(map(each.__getitem__, wanted)) for each in self._families(label) if set(wanted) <= set(each)]
        named = [column for column in free if column.role == "score" and not column.hard]
        chosen = self.positive_of(label, positive)
        if families := [family for family in self._families(label) if chosen in family]:
            members = [column for family in families for column in family.values()]
            found = [family[chosen] for family in families]
            for column in named:
                if len(found) == 1 and column not in members and evidence.same_order(found[0], column):
                    found = [column]
                elif not column.decoration and not evidence.derived_from(column, members):
                    found.append(column)
        else:
            found = self._single_scores(label, named, [column for column in free if column.role is None])
        return [(column,) for column in found]

    def _single_scores(self, label: Profile, named: list[Profile], others: list[Profile]) -> list[Profile]:
        def likely() -> list[Profile]:
            worded = (column for column in others if column.words & {"probability", "prediction"} and column.graded)
            return [each for each in worded if each.decoration or each.like_probabilities or not each.subject]

        if named:
            # A bare `score` outside 0..1 may be a feature, such as a credit score.
            if all(each.decoration or (bare(each.header) == "score" and not each.like_probabilities) for each in named):
                rivals = [each for each in likely() if each.like_probabilities]
                named += [each for each in rivals if not evidence.same_order(named[0], each)]
            return self._as_one(named)
        graded = [column for column in others if column.graded]
        linked = [each for each in graded if each.words - {"class"} and same_subject(each.subject, label.subject)]
        linked = [each for each in linked if "truth" not in each.words]
        if linked and all(each.words & {"probability", "prediction"} for each in linked):
            return self._as_one(linked)
        if found := list(dict.fromkeys(linked + likely())):
            return self._as_one(found)
        outputs = (each for each in others if "probability" in each.words or each.words >= {"prediction", "score"})
        if any(not each.graded for each in outputs) and self.predictions:
            return []  # the model's own score says nothing, as a full-grown tree's does, and the rest are features
        shares = [column for column in graded if column.like_probabilities]
        measures = [column for column in graded if not column.counter]
        if len(shares) == 1 and (len(measures) == 1 or "score" in shares[0].words):
            return shares
        if len(graded) == 1 and not shares:
            # Beside a hard prediction that it does not explain, a lone number is a feature.
            explains = (evidence.follows(each, graded[0]) for each in self.predictions)
            unexplained = self.predictions and not graded[0].words and not graded[0].decoration and not any(explains)
            return [] if unexplained else measures
        if decorated := [column for column in graded if column.decoration and not shares]:
            return decorated
        # A lone number that is left once the row counters are set aside may still be a feature.
        return [*shares, *(each for each in (measures if len(measures) != 1 else graded) if each not in shares)]

    def _as_one(self, scores: list[Profile]) -> list[Profile]:
        """A margin and its probability give one curve."""
        scores = _preferring(scores, lambda each: not each.decoration or not any(s.like_probabilities for s in scores))
        shares = [column for column in scores if column.like_probabilities]
        if len(shares) == 1 and all(evidence.same_order(each, shares[0]) for each in scores):
            return shares
        return scores

    def is_a_guess(self, label: Profile) -> bool:
        """Whether nothing but its two values speaks for it."""
        return not (label.role or label.words or names_an_outcome(label.header) or self._is_linked(label))

    def _is_unopposed(self, label: Profile) -> bool:
        """True of most tables with a `label` and a `score`, whose other columns then need not be read."""
        score = self._score_of(label)
        plain = score is not None and not score.subject and not any(each.subject for each in self.predictions)
        return plain and len(self.positives(label)) == 1 and self._fits_positive(label) and not self._is_output(label)

    def _fits_the_model(self, label: Profile) -> bool:
        """Whether it has the classes that are predicted, or else the two that one score suggests."""
        if self.predictions and not (self._positive and label.binary):
            return implied_positive(label.classes) is not None or any(
                evidence.same_classes(label, each) for each in self.predictions
            )
        return label.binary or bool(self._positive)

    def _fits_positive(self, label: Profile) -> bool:
        wanted = meaning(self._positive[0]) if self._positive else None
        return not isinstance(wanted, str) or wanted in label.classes

    def _holds_scores(self, column: Profile) -> bool:
        """As Kaggle's `target` does."""
        return column.fractional and not (self._positive and meaning(self._positive[0]) in column.head)

    def _could_be_label(self, column: Profile) -> bool:
        if column.role or column.named_prediction or (column.words & {"score", "probability"} and not column.binary):
            return False
        if column.binary:
            return True
        if len(column.table.headers) == 2:  # there is nothing else for it to be, however many classes it has
            others = [each for each in (*self.free, *self._scores) if each is not column]
            return 0 < len(column.classes) <= 20 and not all(each.whole for each in others)
        if len(column.classes) < 3:
            return False
        # Yes, no and a stray third value are still the truth, and must not lose to a feature in silence.
        stray = names_an_outcome(column.header) and (
            {0, 1} < set(column.classes) or {"yes", "no"} < set(column.classes)
        )
        asked = any(isinstance(wanted, str) and wanted in column.classes for wanted in map(meaning, self._positive))
        return stray or asked or column.named_truth or self._has_named_classes(column) or self._is_linked(column)

    def _has_named_classes(self, column: Profile) -> bool:
        """Whether the classes that the model names, in its headers or its predictions, are this column's."""
        texts = {each for each in column.classes if isinstance(each, str)}
        if any(each.classes and each.classes.keys() <= texts for each in self.predictions):
            return True
        spelled = (
            all(bare(str(each)) in bare(score.header) for each, score in family.items())
            for family in (self._families(column) if texts or len(column.classes) > 2 else ())
        )
        return any(spelled)

    def _with_the_right_classes(self, pool: list[Profile]) -> list[Profile]:
        pool = _preferring(pool, self._fits_positive)
        if not (matching := [column for column in pool if self._has_named_classes(column)]):
            return pool
        plain = [each for each in pool if each.role == "label" and implied_positive(each.classes) is not None]
        return [column for column in pool if column in matching or column in plain or self._is_linked(column)]

    def _score_of(self, label: Profile) -> Profile | None:
        found = self.scores(label, self.positives(label)[0])
        return found[0][0] if found and found[0][0].graded and not found[0][0].decoration else None

    def _is_linked(self, column: Profile) -> bool:
        """Whether a prediction or a score is named after it."""
        if not column.subject:
            return False
        outputs = [*self.predictions, *self._scores]
        outputs += [each for each in self.free if each.words & {"probability", "prediction", "score"}]
        if any(each in self.predictions and same_subject(column.subject, each.subject) for each in outputs):
            return True
        classes = {word for each in column.classes.values() for word in subject_of(each)} - set(column.subject)
        namesakes = [
            each
            for each in outputs
            if each is not column
            and same_subject(column.subject, [word for word in each.subject if word not in classes])
        ]
        families = self._families(column) if len(column.classes) <= 20 else []
        if any(bare(column.header) in bare(next(iter(family.values())).header) for family in families):
            return True
        return bool(namesakes) and any(
            scored[0] in namesakes for scored in self.scores(column, self.positives(column)[0])
        )

    def _is_output(self, column: Profile) -> bool:
        """Whether the score decides it, or is confidence in it."""
        if column.named_truth or not column.binary or (score := self._score_of(column)) is None:
            return False
        if evidence.follows(column, score):
            return True
        if not evidence.could_be_confidence(score, column, None):
            return False
        rivals = (each for each in self.free if each is not column and each.binary)
        return (column.named_either_way or may_be_output(column.header)) and any(
            self.is_confidence(score, column, rival) for rival in rivals
        )

    def is_confidence(self, score: Profile, prediction: Profile, truth: Profile) -> bool:
        """Whether the score looks like confidence in a column, given which one is the truth."""
        positive = truth.comparable.get(self.positive_of(truth, self._positive))
        if not evidence.could_be_confidence(score, prediction, positive):
            return False
        if prediction in self.predictions:
            return True
        if any(may_be_verdict(each.header) for each in (truth, prediction) if not each.named_truth):
            return False
        if truth.named_prediction or evidence.identical(truth, prediction):
            return False
        if prediction.named_either_way and (truth.named_truth or score.table.headers[-2:] == ["Label", "Score"]):
            return True
        return evidence.agree(truth, prediction) and evidence.surer_when_right(score, prediction, truth)

    def _without_repeats(self, labels: list[Profile]) -> list[Profile]:
        kept: list[Profile] = []
        for column in sorted(labels, key=lambda each: len(each.header)):
            if not any(evidence.identical(each, column) for each in kept):
                kept.append(column)
        return [column for column in labels if column in kept]

    def _by_elimination(self, pool: list[Profile]) -> list[Profile]:
        def explained(column: Profile) -> bool:
            if not may_be_output(column.header) or (score := self._score_of(column)) is None:
                return False
            if self._is_output(column):
                return not (column.short and len(words_in(column.header)) > 1)
            plain = (each for each in pool if may_be_verdict(column.header) and not may_be_output(each.header))
            return any(evidence.marks_mistakes(column, truth, score, self.predictions) for truth in plain)

        pool = [column for column in pool if not explained(column)]
        plain = [column for column in pool if not may_be_output(column.header)]
        outcomes = [column for column in pool if names_an_outcome(column.header)]
        if len(plain) == 1 and outcomes == plain:
            return plain
        if len(pool) < 3:
            return pool
        # The likeliest first. A table's target is often its last column before the model's.
        agreeing = [each for each in pool if any(evidence.agree(each, prediction) for prediction in self.predictions)]
        return sorted(pool, key=lambda each: (each not in agreeing, each not in outcomes, -each.index))
