"""Deciding which labels are positive."""

import math
import unicodedata
from collections.abc import Collection, Hashable, Sequence
from numbers import Real

from prviz.errors import Notify, SettingError, closest, listing, quoted

MISSING = frozenset(
    {"", "na", "n/a", "#n/a", "#na", "<na>", "nan", "nat", "null", "\\n", "?", "-", "."}
    | {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!"}
)
"""How tools spell an empty cell. `None` is not here: it is a common class name."""
_BOOLEANS = {"true": 1, "vrai": 1, "false": 0, "faux": 0}
_IMPLIED = ((1, 0), (1, -1), ("yes", "no"), ("oui", "non"), ("y", "n"), ("t", "f"))
_HOW_TO_SET = "Set the positive class: --positive VALUE, `positive` in a scene, or pos_label in Python."


def meaning(label: object) -> Hashable:
    """What a label stands for, however it is spelled: 1, "1.0", "1,0" and TRUE are one. `None` if it is missing."""
    if label is None:
        return None
    text = unicodedata.normalize("NFC", label.decode(errors="replace") if isinstance(label, bytes) else str(label))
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


def classes_among(labels: Sequence[object]) -> dict[Hashable, str]:
    """Each class's meaning, and a spelling of it."""
    present = (label for label, missing in zip(labels, missing_among(labels), strict=True) if not missing)
    return {meaning(label): str(label).strip() for label in present}


def implied_positive(classes: Collection[Hashable]) -> Hashable:
    return next((pair[0] for pair in _IMPLIED if set(classes) <= set(pair)), None)


def comparable(classes: Collection[Hashable]) -> dict[Hashable, Hashable]:
    """Yes and no become 1 and 0, so that a prediction matches a label that is spelled another way."""
    positive = implied_positive(classes)
    return {each: each if positive is None else int(each == positive) for each in classes}


def positive_among(labels: Sequence[object], positive: object, notify: Notify) -> list[bool]:
    """For each distinct label, whether it is the positive class."""
    meanings = [meaning(label) for label in labels]
    classes = classes_among(labels)
    values = listing(map(quoted, sorted(classes.values())))
    if positive is None:
        implied = implied_positive(classes)
        if implied is None:
            raise SettingError(f"the labels are {values}, and none is plainly the positive one. {_HOW_TO_SET}")
        return [value == implied for value in meanings]
    wanted = meaning(positive)
    if wanted not in classes:
        match = closest(positive, classes.values())
        hint = f"Did you mean {quoted(match)}?" if match else "Choose one of them."
        message = f"no label is {quoted(positive)}, so recall has no meaning. The labels are {values}. {hint}"
        raise SettingError(message, ("positive",))
    if len(classes) > 2:
        rest = sorted(name for value, name in classes.items() if value != wanted)
        notify(f"{quoted(positive)} is counted against the rest: {listing(map(quoted, rest))}.")
    return [value == wanted for value in meanings]
