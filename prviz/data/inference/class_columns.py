"""Scores that come one for each class, under names that differ only by the class: p0 and p1, or P(x=a) and P(x=b)."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from prviz.core.scores import Array
from prviz.data.inference.evidence import relation
from prviz.data.labels import comparable
from prviz.data.profile import Profile
from prviz.data.tables.names import A_RAW_OUTPUT, folded

_SYNONYMS: dict[Hashable, tuple[str, ...]] = {
    1: ("1", "1.0", "true", "yes", "pos", "positive"),
    0: ("0", "0.0", "false", "no", "neg", "negative"),
}
_Pattern = tuple[str, str]
"""What stands before and after the class in each name."""


@dataclass(frozen=True)
class ClassColumns:
    of: Mapping[Hashable, Profile]
    members: Sequence[Profile]
    """With those of classes that no row has."""
    logits: tuple[Profile, ...] = ()


def class_columns(label: Profile, columns: Sequence[Profile]) -> list[ClassColumns]:
    found: dict[frozenset[Profile], ClassColumns] = {}
    classes = tuple(label.classes.items())
    for pattern, positions in _named_alike(classes, tuple(column.header for column in columns)).items():
        of = {each: columns[position] for each, position in positions.items()}
        own = list(of.values())
        if len(set(own)) < 2 or not all(each.graded for each in own):
            continue
        absent = [each for each in columns if each not in own and _fits(each, pattern, label)]
        members = own + absent
        if absent and len(of) < len(classes):
            continue  # as for the classes 1, 2 and 3 beside the columns 0, 1 and 2
        if any(add_up(each.numbers for each in group) for group in (members, own)):
            family = ClassColumns(of, members)
        elif _are_logits(of, label):
            family = ClassColumns(of, members, tuple(members))
        elif all(isinstance(each, str) for each in of) or (len(of) > 2 and all(each.may_be_score for each in members)):
            # Each class is scored against the rest. Features x0, x1 and x2, or two models, are named alike too.
            family = ClassColumns(of, own)
        else:
            continue
        found.setdefault(frozenset(own), family)
    return list(found.values())


@lru_cache(maxsize=16)
def _named_alike(
    classes: tuple[tuple[Hashable, str], ...], headers: tuple[str, ...]
) -> dict[_Pattern, dict[Hashable, int]]:
    """For each pattern, where each class's name stands among the headers."""
    patterns: dict[_Pattern, dict[Hashable, int]] = defaultdict(dict)
    polarity = comparable(dict(classes))
    for each, written in classes:
        text = folded(written)
        spellings = {text, text.removesuffix(".0"), *(re.sub(r"\W", filler, text) for filler in ("_", ".", ""))}
        for spelling in sorted((spellings | set(_SYNONYMS.get(polarity[each], ()))) - {""}):
            whole_number = re.compile(rf"(?<!\d){re.escape(spelling)}(?!\d)")
            for position, header in enumerate(map(folded, headers)):
                for found in whole_number.finditer(header):
                    patterns[header[: found.start()], header[found.end() :]].setdefault(each, position)
    return patterns


def _fits(column: Profile, pattern: _Pattern, label: Profile) -> bool:
    before, after = map(re.escape, pattern)
    named_by_text = any(pattern) and any(isinstance(each, str) for each in label.classes)
    name = ".+" if named_by_text else r"\d+"
    return re.fullmatch(before + name + after, folded(column.header)) is not None and column.graded


def add_up(columns: Iterable[Array]) -> bool:
    """Two models' scores may be named like two classes', but do not add up to 1."""
    total = np.sum(list(columns), axis=0)
    total = total[np.isfinite(total)]
    return bool(len(total)) and any(np.mean(np.isclose(total, whole, rtol=0.021)) > 0.95 for whole in (1, 100))


def _are_logits(of: Mapping[Hashable, Profile], label: Profile) -> bool:
    """By their name; or, for two margins that are called scores, if their difference ranks better than either."""
    if all("logit" in column.words for column in of.values()):
        return True
    are_outputs = all(column.words or column.is_called(A_RAW_OUTPUT) for column in of.values())
    if len(of) != 2 or not are_outputs or any(column.like_probabilities for column in of.values()):
        return False
    (one, first), (other, second) = of.items()
    rows = [label.cells.rows_of([each]) for each in (one, other)]
    margins = first.numbers - second.numbers, first.numbers, -second.numbers
    difference, *alone = (relation(values, *rows).auc for values in margins)
    return difference >= max(alone) - 0.01
