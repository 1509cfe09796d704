"""Groups that are named by dates."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

_MONTHS = [
    "jan|ene",
    "f[eé][bv]",
    "m[aä]r",
    "a[pvb]r",
    "ma[iy]",
    "ju[i]?n",
    "ju[i]?l",
    "aug|ao[uû]|ago",
    "sep",
    "o[ck]t",
    "nov",
    "d[eéi][cz]",
]
_MONTH_WORD = (
    "(?:{})(?:uary|uar|vier|v|ro|ruary|ruar|rier|r|rero|ch|s|zo?|il|o|e|io?|y|let|ust|t|sto|[a-z]*b[er][re])?\\b\\.?"
)
_FORMATS = (
    "%Y",
    "%Y %m",
    "%m %Y",
    "%Y %m %d",
    "%Y %m %d %H %M %S",
    "%d %m %Y",
    "%m %d %Y",
    "%G W%V",
    "M%m %Y",
    "%Y M%m",
    "M%m",
    "M%m %y",
    "%d M%m %Y",
    "M%m %d %Y",
)
_YEAR = 365


def days_of(names: Sequence[str]) -> list[float] | None:
    """When each name is, in days. `None` unless all are dates in one form, whose order is beyond doubt."""
    if len(names) < 2:
        return None
    texts = list(map(_plain, names))
    readings = [days for form in _FORMATS if (days := _read(texts, form))]
    orders = {tuple(sorted(range(len(days)), key=days.__getitem__)) for days in readings}
    if len(orders) != 1:
        return None
    # 01/02/2025 and 01/03/2025 are in the same order either way, and more evenly spaced in the right one.
    return min(readings, key=lambda days: _longest_step(days) / (max(days) - min(days)))


def _plain(name: str) -> str:
    """With one space between its parts. A month's name, or a quarter, becomes M and the month's number."""
    text = name.casefold()
    for number, month in enumerate(_MONTHS, 1):
        text = re.sub(rf"\b{_MONTH_WORD.format(month)}", f" M{number} ", text)
    text = re.sub(r"q([1-4])\b", lambda quarter: f" M{3 * int(quarter[1]) - 2} ", text)
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)?$", r"\1 \2 \3", text)
    return " ".join(re.split(r"[-/.,:t\s]+", text)).strip().upper()


def _read(texts: Sequence[str], form: str) -> list[float] | None:
    weekday = "%V" in form  # a week is read only with one of its days
    try:
        dates = [datetime.strptime(text + " 1" * weekday, form + " %u" * weekday) for text in texts]
    except ValueError:
        return None
    days = [(date - datetime.min).total_seconds() / 86_400 for date in dates]
    if form == "M%m":
        # With no year, they start after the longest gap: November, December, January.
        ordered = sorted(days)
        _, start = max(pairwise([ordered[-1] - _YEAR, *ordered]), key=lambda pair: round((pair[1] - pair[0]) / 30))
        days = [day if day >= start else day + _YEAR for day in days]
    elif not all(1950 <= date.year < 2100 for date in dates):
        return None
    return days if len(set(days)) == len(days) else None


def _longest_step(days: Sequence[float]) -> float:
    return max(later - earlier for earlier, later in pairwise(sorted(days)))


def days_in_order(names: Sequence[str]) -> list[float] | None:
    """If the names are dates, and each is later than the one before."""
    days = days_of(names)
    return days if days and days == sorted(days) else None
