"""Deciding which labels are positive."""

import math
import operator
import re
import unicodedata
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from numbers import Real

from prviz.errors import SettingError, closest, listing, quoted

MISSING = frozenset(
    {"", "na", "n/a", "#n/a", "#na", "<na>", "nan", "nat", "null", "\\n", "?", "-", "."}
    | {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!"}
)
"""How tools spell an empty cell. `None` is not here: it is a common class name."""
_BOOLEANS = {"true": 1, "vrai": 1, "false": 0, "faux": 0}
_IMPLIED = ((1, 0), (1, -1), ("yes", "no"), ("oui", "non"), ("y", "n"), ("t", "f"))
"""Ways to say yes and no."""
_POLAR = (("positive", "negative"), ("pos", "neg"))
_ENCODED = ("label_1", "label_0")
"""These match 1 and 0 in another column, but either may be the class that is sought."""
_GRADES = re.compile(r"([<>≤≥])(.+)")
_COMPARISONS = {"≥": operator.ge, ">": operator.gt, "≤": operator.le, "<": operator.lt}

Classes = dict[Hashable, str]
"""Each class's meaning, and a spelling of it."""


@dataclass(frozen=True)
class Sides:
    """Rows of a class that is on neither side are left out."""

    positives: Sequence[Hashable]
    negatives: Sequence[Hashable]


class OpenPositiveError(SettingError):
    """The labels do not imply the positive class, and none was named."""


def as_text(value: object) -> str:
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def meaning(label: object) -> Hashable:
    """What a label stands for, however it is spelled: 1, "1.0", "1,0" and TRUE are one. `None` if it is missing."""
    if label is None:
        return None
    text = unicodedata.normalize("NFC", as_text(label))
    text = text.strip().strip('"').casefold().replace("−", "-")
    if text == "-" or text not in MISSING:  # a lone minus is judged beside its plus
        if text in _BOOLEANS:
            return _BOOLEANS[text]
        try:
            number = float(label if isinstance(label, Real) else text.replace(",", ".").replace("_", "?"))
        except (ValueError, OverflowError):
            return text
        return number if math.isfinite(number) else text
    return None


def missing_among(labels: Sequence[object]) -> list[bool]:
    meanings = [meaning(label) for label in labels]
    return [value is None or (value == "-" and "+" not in meanings) for value in meanings]


def present_among(labels: Sequence[object]) -> list[object]:
    return [label for label, missing in zip(labels, missing_among(labels), strict=True) if not missing]


def classes_among(labels: Sequence[object]) -> Classes:
    return {meaning(label): spelling(label) for label in present_among(labels)}


def spelling(label: object) -> str:
    return str(label).removesuffix(".0") if isinstance(label, float) else str(label).strip()


def spellings_of(classes: Classes) -> str:
    return listing(map(quoted, sorted(classes.values())))


def implied_positive(classes: Collection[Hashable]) -> Hashable:
    return next((pair[0] for pair in _IMPLIED + _POLAR if set(classes) <= set(pair)), None)


def are_all_yes_or_no(classes: Collection[Hashable]) -> bool:
    spellings = {each for pair in _IMPLIED for each in pair} - {-1}
    return set(classes) <= spellings and main_pair(classes) is not None


def comparable(classes: Collection[Hashable]) -> dict[Hashable, Hashable]:
    """Yes and no become 1 and 0, so that a prediction matches a label that is spelled another way."""
    for positive, negative in (*_IMPLIED, *_POLAR, _ENCODED):
        if set(classes) <= {positive, negative}:
            return {each: int(each == positive) for each in classes}
    return {each: each for each in classes}


def main_pair(classes: Collection[Hashable]) -> tuple[Hashable, Hashable] | None:
    """The positive and the negative, if a pair such as 1 and 0 is among the classes."""
    return next((pair for pair in _IMPLIED if set(pair) <= set(classes)), None)


def grade_bound(written: object) -> tuple[str, float] | None:
    """The sign and the number of ">= 1"."""
    match = _GRADES.fullmatch(str(written).replace(">=", "≥").replace("<=", "≤").strip())
    if match and isinstance(number := meaning(match[2]), float):
        return match[1], number
    return None


def classes_named(written: object, classes: Classes, key: str) -> list[Hashable]:
    """The one class that is spelled so, or else the grades within a bound. A class may itself be called ">50"."""
    if meaning(written) in classes:
        return [meaning(written)]
    values = spellings_of(classes)
    if bound := grade_bound(written):
        sign, number = bound
        grades = [each for each in classes if isinstance(each, int | float)]
        if len(grades) < len(classes):
            raise SettingError(f"{quoted(written)} needs labels that are numbers. They are {values}.", (key,))
        if within := [each for each in grades if _COMPARISONS[sign](each, number)]:
            return list(within)
    match = closest(written, classes.values())
    hint = f"Did you mean {quoted(match)}?" if match else "Choose one of them."
    consequence = ", so recall has no meaning" if key == "positive" else ""
    raise SettingError(f"no label is {quoted(written)}{consequence}. The labels are {values}. {hint}", (key,))


def sides_of(classes: Classes, positive: object, negative: object = None) -> Sides:
    """`None` leaves the positive class to be implied, and makes all the other classes negative."""
    negatives = None if negative is None else classes_named(negative, classes, "negative")
    if positive is not None:
        positives = classes_named(positive, classes, "positive")
    elif negatives is not None and len(classes) == len(negatives) + 1:
        positives = [each for each in classes if each not in negatives]
    elif (implied := implied_positive(classes)) is not None:
        positives = [implied]
    else:
        raise OpenPositiveError(f"the labels are {spellings_of(classes)}, and none is plainly the positive one.")
    if negatives is None:
        return Sides(positives, [each for each in classes if each not in positives])
    if both := [each for each in negatives if each in positives]:
        raise SettingError(f"{quoted(classes[both[0]])} is both positive and negative. Change one.", ("negative",))
    return Sides(positives, negatives)
