"""The names that a table gives to its classes and its models."""

import re
from collections.abc import Hashable, Sequence

from prviz.core.counted import ClassName, Counted
from prviz.data.labels import Classes, Sides, grade_bound, implied_positive, meaning
from prviz.data.tables.names import subject_of

_LONGEST = 40
_OPPOSITE = {"≥": "<", ">": "≤", "≤": ">", "<": "≥"}


def counted(header: str, classes: Classes, sides: Sides, positive: str | None) -> Counted:
    """`header` is the label column's, and `positive` is as the author wrote it."""
    own_name = _shown(header) if subject_of(header) else ""
    yes = implied_positive(classes)

    def numbered(sign: str, number: str) -> ClassName:
        if own_name:
            return ClassName(f"{own_name} {sign} {number}")
        return ClassName(number if sign == "=" else f"{sign} {number}", "numbered_class")

    def name(each: Hashable) -> ClassName:
        if own_name and yes not in (None, "positive", "pos"):
            return ClassName(own_name, None if each == yes else "not_class")
        if isinstance(each, float):
            return numbered("=", f"{each:.15g}")
        return ClassName(_shown(classes.get(each, str(each))))

    bound = grade_bound(positive)
    if bound and meaning(positive) not in classes:
        sign, number = bound[0].replace(">=", "≥").replace("<=", "≤"), f"{bound[1]:.15g}"
        is_whole_table = len(sides.positives) + len(sides.negatives) == len(classes)
        negative = numbered(_OPPOSITE[sign], number) if is_whole_table else name(sides.negatives[0])
        if is_whole_table or len(sides.negatives) == 1:
            return Counted(numbered(sign, number), negative)
        return Counted(numbered(sign, number), ClassName("", "other_classes"), _spellings(classes, sides.negatives))
    if len(sides.negatives) > 1:
        return Counted(name(sides.positives[0]), ClassName("", "other_classes"), _spellings(classes, sides.negatives))
    if not own_name and list(sides.positives) == [1] and set(sides.negatives) <= {0, -1}:
        return Counted()
    return Counted(name(sides.positives[0]), name(sides.negatives[0]) if sides.negatives else None)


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
    return str(value).removesuffix(".0") if isinstance(value, float) else printable(str(value))


def printable(text: str) -> str:
    """On one line, with control characters spelled out, so that a table cannot command a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda found: f"\\x{ord(found[0]):02x}", " ".join(text.split()))


def _shown(text: str) -> str:
    text = printable(text)
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def _spellings(classes: Classes, chosen: Sequence[Hashable]) -> tuple[str, ...]:
    return tuple(sorted(_shown(classes[each]) for each in chosen))
