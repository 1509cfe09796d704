"""What columns show about each other."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from prviz.core.scores import Array
from prviz.data.inference.profile import Profile
from prviz.data.labels import meaning
from prviz.data.tables.names import bare, folded, words_in

_SAMPLE = 100_000
_SYNONYMS: dict[Hashable, tuple[str, ...]] = {
    1: ("1", "1.0", "true", "pos", "positive"),
    0: ("0", "0.0", "false", "neg", "negative"),
}


def _sample(values: Array) -> Array:
    return values[:: 1 + len(values) // _SAMPLE]


def _sides(classes: Profile, score: Profile) -> dict[Hashable, tuple[Array, Array]]:
    """For each class, its scores in a sample of the rows, and which rows of the whole table it has."""
    sides = {}
    for each in classes.comparable.values():
        rows = classes.rows_of(each)
        values = _sample(score.numbers)[_sample(rows)]
        if not len(values := values[np.isfinite(values)]):
            values = score.numbers[rows & np.isfinite(score.numbers)]
        if len(values):
            sides[each] = values, rows
    return sides


def follows(classes: Profile, score: Profile, high: Hashable = None) -> bool:
    """Whether one threshold on the score gives exactly these two classes, with `high`, if given, above it."""
    if not classes.binary or len(sides := _sides(classes, score)) != 2:
        return False
    (_, (below, low_rows)), (upper, (above, high_rows)) = sorted(sides.items(), key=lambda side: side[1][0].mean())
    if (high is not None and high != upper) or below.max() > above.min() or below.min() == above.max():
        return False
    top, bottom = np.nanmax(score.numbers[low_rows]), np.nanmin(score.numbers[high_rows])
    # Rounding can put a few rows of each class on the threshold itself.
    return bool(top < bottom or (top == bottom and 20 * np.count_nonzero(score.numbers == top) < len(low_rows)))


def could_be_confidence(score: Profile, prediction: Profile, positive: Hashable) -> bool:
    """Confidence in the predicted class is never low, whichever class that is.

    With two classes and a threshold t, it is at least t for one and 1 - t for the other.
    """
    if not 0 < len(prediction.classes) <= 20 or not (score.like_probabilities or score.like_percentages):
        return False
    sides = _sides(prediction, score)
    lows = [float(values.min()) / (100 if score.like_percentages else 1) for values, _ in sides.values()]
    if len(lows) == 1:
        return lows[0] >= 0.5 and positive not in sides
    if len(lows) > 2:
        return min(lows) >= 1 / len(lows) - 1e-3
    # PyCaret's name for it, and Weka's. In a few rows, confidence may follow the classes by chance.
    named = bare(score.header) in ("predictionscore", "prediction", "confidence") and min(lows, default=0) >= 0.5
    high = positive if positive in sides else None
    return sum(lows) >= 1 - 1e-3 and ((named and score.short) or not follows(prediction, score, high))


def higher_for(positive: Hashable, classes: Profile, score: Profile) -> bool:
    """By a third of a standard deviation, which is a ROC AUC of about 0.6."""
    sides = {each == positive: values for each, (values, _) in _sides(classes, score).items()}
    return len(sides) < 2 or bool(
        sides[True].mean() - sides[False].mean() > np.concatenate([*sides.values()]).std() / 3
    )


def unrelated(classes: Profile, score: Profile) -> bool:
    """Whether the two classes' mean scores lie within two standard errors."""
    sides = [values for values, _ in _sides(classes, score).values()]
    if len(sides) != 2:
        return False
    error = np.concatenate(sides).std() * sum(1 / len(values) for values in sides) ** 0.5
    return bool(abs(sides[0].mean() - sides[1].mean()) < 2 * error)


def other_class_named(score: Profile, label: Profile, positive: Hashable) -> Hashable:
    """The negative class, if the score is named after it, as p0 is, and is indeed higher for it."""
    words = words_in(score.header)
    named = meaning(words[-1]) if len(words) > 1 and score.words and label.binary else None
    if named not in label.classes or named == positive or len(sides := _sides(label, score)) < 2:
        return None
    return named if max(sides, key=lambda each: sides[each][0].mean()) == label.comparable[named] else None


def same_classes(one: Profile, other: Profile) -> bool:
    """Whether `other` could predict `one`."""
    return bool(other.classes) and (
        other.classes.keys() <= one.classes.keys() or set(other.comparable.values()) <= set(one.comparable.values())
    )


def identical(one: Profile, other: Profile) -> bool:
    return same_classes(one, other) and all(
        np.array_equal(one.rows_of(each), other.rows_of(each)) for each in one.comparable.values()
    )


def agree(one: Profile, other: Profile) -> bool:
    """Whether two columns of the same two classes agree more than chance explains, as truth and prediction do."""
    if not (one.binary and other.binary and same_classes(one, other)):
        return False
    side = next(iter(one.comparable.values()))
    a, b = one.rows_of(side), other.rows_of(side)
    size, in_a, in_b, in_both = len(a), *(int(np.count_nonzero(rows)) for rows in (a, b, a & b))
    correlation = (size * in_both - in_a * in_b) / (in_a * in_b * (size - in_a) * (size - in_b)) ** 0.5
    return bool(correlation >= min(0.4, max(0.05, 3 / size**0.5)))


def surer_when_right(score: Profile, prediction: Profile, truth: Profile) -> bool:
    """True of confidence within each predicted class. A positive class's score is higher when wrong, in one."""
    values = _sample(score.numbers)
    for each in prediction.comparable.values():
        predicted, actual = _sample(prediction.rows_of(each)) & np.isfinite(values), _sample(truth.rows_of(each))
        right, wrong = values[predicted & actual], values[predicted & ~actual]
        if len(right) and len(wrong) and right.mean() <= wrong.mean():
            return False
    return True


def marks_mistakes(column: Profile, truth: Profile, score: Profile, predictions: Sequence[Profile]) -> bool:
    """Whether it says which rows were predicted rightly, or wrongly."""
    if not (column.binary and truth.binary):
        return False
    marked, actual, *predicted = (
        each.rows_of(next(iter(each.comparable.values()))) for each in (column, truth, *predictions) if each.binary
    )
    implied = marked ^ actual
    if any(np.all(implied == each) or np.all(implied != each) for each in predicted):
        return True
    one, other = score.numbers[implied], score.numbers[~implied]
    return bool(len(one) and len(other) and (one.max() <= other.min() or other.max() <= one.min()))


def same_order(one: Profile, other: Profile) -> bool:
    """Whether two scores rank the rows alike, as a margin and its probability do."""
    both = np.isfinite(one.head) & np.isfinite(other.head)
    a, b = one.head[both], other.head[both]
    return bool(len(np.unique(b)) > 1 and np.all(np.diff(b[np.lexsort((b, a))]) >= 0))


def derived_from(score: Profile, family: Sequence[Profile]) -> bool:
    """Whether it repeats one class's probability, or the highest."""
    heads = [each.head for each in family]
    return any(np.allclose(score.head, each, atol=0.006, equal_nan=True) for each in (*heads, np.max(heads, axis=0)))


def class_columns(label: Profile, columns: Sequence[Profile]) -> list[dict[Hashable, Profile]]:
    """Sets of scores, one for each class, whose names differ only by the class: p0 and p1, or P(x=a) and P(x=b)."""
    families: dict[str, dict[Hashable, Profile]] = defaultdict(dict)
    headers = [(column, folded(column.header)) for column in columns]
    for each, written in label.classes.items() if len(label.classes) <= 200 else ():
        text = folded(written)
        spellings = {text, *(re.sub(r"\W", filler, text) for filler in ("_", ".", ""))} - {""}
        spellings |= {text.removesuffix(".0"), *_SYNONYMS.get(label.comparable[each], ())}
        for spelling in sorted(spellings):
            for column, header in headers:
                for found in re.finditer(re.escape(spelling), header) if spelling in header else ():
                    families[f"{header[: found.start()]}\0{header[found.end() :]}"].setdefault(each, column)
    distinct = {frozenset(family.items()): family for family in families.values() if len(set(family.values())) > 1}
    return [family for family in distinct.values() if _scores_the_classes(family, label)]


def _scores_the_classes(family: dict[Hashable, Profile], label: Profile) -> bool:
    """Features x0 and x1, or two models, are named like a family, but do not add up to 1."""
    if not all(column.graded and not column.whole for column in family.values()):
        return False
    if len(label.classes) > 2 and all(isinstance(each, str) for each in family):
        return True  # each class may be scored against the rest
    total = np.sum([column.head for column in family.values()], axis=0)
    total = total[np.isfinite(total)]
    return bool(len(total)) and any(np.mean(np.isclose(total, whole, rtol=0.021)) > 0.95 for whole in (1, 100))
