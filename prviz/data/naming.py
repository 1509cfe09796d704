"""The names that a table gives to its classes and its models."""

import re
from collections.abc import Hashable, Sequence

from prviz.core.counted import ClassName, Counted
from prviz.data.labels import grade_bound, implied_positive, meaning, spelling
from prviz.data.reading import Reading
from prviz.data.tables.names import subject_of

_LONGEST = 40
_OPPOSITE = {"≥": "<", ">": "≤", "≤": ">", "<": "≥"}


def counted(curve: Reading) -> Counted:
    classes, negatives = curve.label.labels, curve.sides.negatives
    own_name = _shown(curve.label.title) if subject_of(curve.label.title) else ""
    yes = implied_positive(classes)

    def numbered(sign: str, value: float) -> ClassName:
        number = f"{value:.15g}"
        if own_name:
            return ClassName(f"{own_name} {sign} {number}")
        return ClassName(number if sign == "=" else f"{sign} {number}", "numbered_class")

    def name(each: Hashable) -> ClassName:
        if own_name and yes not in (None, "positive", "pos"):
            return ClassName(own_name, None if each == yes else "not_class")
        if isinstance(each, float):
            return numbered("=", each)
        return ClassName(_shown(classes.get(each, str(each))))

    positives = curve.sides.positives
    bound = None if meaning(curve.first_positive) in classes else grade_bound(curve.first_positive)
    positive = numbered(*bound) if bound else name(positives[0])
    if bound and len(positives) + len(negatives) == len(classes):
        sign, value = bound
        return Counted(positive, numbered(_OPPOSITE[sign], value))
    if len(negatives) > 1:
        spellings = sorted(_shown(classes[each]) for each in negatives)
        return Counted(positive, ClassName("", "other_classes"), tuple(spellings))
    if not bound and not own_name and positives == [1] and set(negatives) <= {0, -1}:
        return Counted()
    return Counted(positive, name(negatives[0]) if negatives else None)


def distinctive_parts(headers: Sequence[str]) -> list[str]:
    """`cat` and `dog`, for true_cat and true_dog."""
    pieces = [re.split(r"([\W_]+)", header) for header in headers]
    for end in (0, -1):
        while all(len(each) > 1 and each[end] == pieces[0][end] for each in pieces):
            for each in pieces:
                each.pop(end)
    parts = ["".join(each) for each in pieces]
    return parts if all(parts) and len(set(parts)) == len(parts) else list(headers)


def group_name(value: object) -> str:
    """Empty if it is missing. NA is a name here: it may be North America."""
    if value is None or value != value:
        return ""
    return printable(spelling(value))


def printable(text: str) -> str:
    """On one line, with control characters spelled out, so that a table cannot command a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda found: f"\\x{ord(found[0]):02x}", " ".join(text.split()))


def _shown(text: str) -> str:
    text = printable(text)
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
