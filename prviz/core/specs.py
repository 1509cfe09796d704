"""A threshold, or a rule that chooses one. One syntax serves scenes, flags and Python."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from numbers import Real
from typing import Literal

from prviz.core.metrics import METRICS, OTHER_NAMES, hint_for
from prviz.core.scores import CELLS, Counts
from prviz.errors import PrvizError, closest, quoted

_ALONE = {"recall": ">=", "precision": ">=", "specificity": ">=", "fpr": "<="}
_ALONE |= {"flagged": "<=", "tp": ">=", "fp": "<=", "fn": "<=", "tn": ">="}
"""The bounds that are a rule by themselves."""
COUNTS = ("flagged", *CELLS)
_KIND_BY_SIGN: dict[str, Literal[">", "<", "threshold"]] = {">": ">", "<": "<"}
_FORMS = (
    "Write 0.3, 30%, recall >= 0.8, precision >= 75%, flagged <= 200, best_f1, min_cost, "
    "or best_recall where specificity >= 95%."
)
_NUMBER = re.compile(r"([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,3})?)(%?)")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+")
_BOUND = re.compile(r"([a-z_0-9]+)([<>=]+)(.+)")


class Percentage(float):
    """A number that was typed with a percent sign."""


@dataclass(frozen=True)
class Bound:
    subject: str
    """A metric, or one of `COUNTS`."""
    sign: str
    value: float
    share: bool = False
    """Whether a `flagged` budget is a share of the rows rather than a count."""
    like: int | None = None
    """The number of the earlier model whose value it takes. Until that is known, its value is infinite."""
    on_validation: float | None = None
    """That model's value on the validation data."""

    @property
    def is_in_rows(self) -> bool:
        return self.subject in COUNTS and not self.share

    def of(self, counts: Counts) -> float | None:
        """The value that it bounds."""
        return getattr(counts, self.subject) if self.subject in COUNTS else METRICS[self.subject].of(counts)

    def __str__(self) -> str:
        if self.like:
            return f"{self.subject} {self.sign} {self.subject}@{self.like}"
        amount = f"{self.value * 100:.10g}%" if self.share else f"{self.value:.15g}"
        return f"{self.subject} {self.sign} {amount}"


@dataclass(frozen=True)
class ThresholdSpec:
    kind: Literal["threshold", ">", "<", "rule", "each", "none"]
    """A sign means just past the value, as in "> 100%". With `each`, each model has its own."""
    value: float = 0.0
    goal: str = ""
    """`best_METRIC` or `min_cost`. Empty for a bound that stands alone."""
    bound: Bound | None = None
    each: tuple[tuple[str, "ThresholdSpec"], ...] = ()
    """By the model's name."""

    @property
    def parts(self) -> list["ThresholdSpec"]:
        return [own for _, own in self.each] or [self]

    def in_a_population(self, times: int) -> "ThresholdSpec":
        """A bound in rows grows with the population."""
        if self.bound is None or not self.bound.is_in_rows or self.bound.like:
            return self
        return replace(self, bound=replace(self.bound, value=self.bound.value * times))

    def after(self, earlier: "ThresholdSpec | None", names: Sequence[str]) -> "ThresholdSpec":
        """In a story, a model that a stop does not name keeps its point."""
        if self.kind != "each" or earlier is None or earlier.kind == "none":
            return self
        kept = earlier.each or tuple((name, earlier) for name in names)
        return replace(self, each=tuple({**dict(kept), **dict(self.each)}.items()))

    def __str__(self) -> str:
        if self.kind == "none":
            return "none"
        if self.kind == "each":
            return "{" + ", ".join(f"{name}: {own}" for name, own in self.each) + "}"
        if self.kind == "rule":
            return " where ".join(str(part) for part in (self.goal, self.bound) if part)
        return f"{self.kind} {self.value:.15g}".removeprefix("threshold ")


NO_THRESHOLD = ThresholdSpec("none")
THE_DECISION = ThresholdSpec("threshold", 0.5)
"""For counts, whose flagged individuals stand at 1 and the others at 0."""
BEST_F1 = ThresholdSpec("rule", goal="best_f1")
MIN_COST = ThresholdSpec("rule", goal="min_cost")


def _goals() -> list[str]:
    return [*(f"best_{name}" for name in METRICS), "min_cost"]


def parse_spec(written: object) -> ThresholdSpec:
    if isinstance(written, str) and written.strip().lower() == "none":
        return NO_THRESHOLD
    if isinstance(written, str) and (braced := re.fullmatch(r"\s*\{(.*:.*)\}\s*", written)):
        pairs = (pair.rpartition(":") for pair in re.split(r",(?=[^,:]*:)", braced[1]))
        written = {name.strip(): point for name, _, point in pairs}
    if isinstance(written, Mapping) and written:
        return ThresholdSpec("each", each=tuple((str(name), _point(point)) for name, point in written.items()))
    point = _point(written)
    if point.bound and point.bound.like:
        raise PrvizError(f"{point.bound} needs a point for each model, as in {{Old: 35%, New: {point}}}.")
    return point


def _point(written: object) -> ThresholdSpec:
    if isinstance(written, bool) or not isinstance(written, str | Real | Decimal):
        raise PrvizError(f"{quoted(written)} is not a point. {_FORMS}")
    text = "".join(str(written).lower().split()).translate(str.maketrans({"≥": ">=", "≤": "<=", "−": "-"}))
    if _NUMBER.fullmatch(number := re.sub("^[<>]", "", text)):
        value = _number(number)
        return ThresholdSpec(
            _KIND_BY_SIGN.get(text[0], "threshold"), Percentage(value) if text.endswith("%") else value
        )
    goal, where, condition = text.partition("where")
    if goal in _goals():
        return ThresholdSpec("rule", goal=goal, bound=_bound(condition) if where else None)
    alone = None if where else _BOUND.fullmatch(text)
    if alone and _ALONE.get(alone[1]) == alone[2]:
        return ThresholdSpec("rule", bound=_bound(text))
    if alone and alone[1] in _ALONE:
        name, sign, amount = alone.groups()
        raise PrvizError(f"{name} takes {_ALONE[name]}, not {sign}. Write {name} {_ALONE[name]} {amount}.")
    if alone and alone[1] in METRICS:
        aim = "best_specificity" if alone[1] == "npv" else "best_recall"
        raise PrvizError(f"{quoted(written)} does not say what to aim for. Write {aim} where {_bound(text)}.")
    match = _meant(alone[1] if alone else goal, is_a_bound=bool(alone))
    hint = f"Did you mean {quoted(match)}? " if match else ""
    raise PrvizError(f"{quoted(written)} is not a point. {hint}{_FORMS}")


def _meant(word: str, is_a_bound: bool) -> str | None:
    if goal := next((goal for goal in _goals() if is_a_bound and word.startswith(goal)), None):
        return f"{goal} where ..."
    name = re.sub("^(best|max|min)_?", "", word)
    # Youden's J is twice the balanced accuracy, less one.
    name = "balanced_accuracy" if name.startswith("youden") else OTHER_NAMES.get(name, name)
    if name in METRICS:
        return name if is_a_bound else f"best_{name}"
    return closest(word, [*_ALONE, *_goals()])


def _bound(text: str) -> Bound:
    match = _BOUND.fullmatch(text)
    if not match or re.search("[<>=]", match[3]):
        raise PrvizError("a rule takes one condition, as in best_f1 where recall >= 80% or where flagged <= 200.")
    name, sign, amount = match.groups()
    if name not in (*COUNTS, *METRICS):
        raise PrvizError(f"{quoted(name)} is neither a metric nor a count. {hint_for(name, [*METRICS, *COUNTS])}")
    if sign not in (signs := ("<=",) if name == "flagged" else (">=", "<=")):
        raise PrvizError(f"{name} takes {' or '.join(signs)}, not {sign}. Write {name} {signs[0]} {amount}.")
    if "@" in amount:
        if not (other := re.fullmatch(f"{name}@([1-9][0-9]?)", amount)):
            raise PrvizError(f"{name} can be matched only to an earlier model's {name}, as in {name} {sign} {name}@1.")
        return Bound(name, sign, math.inf, like=int(other[1]))
    if name in CELLS and amount.endswith("%"):
        raise PrvizError(f"{name} is a number of rows. For a share, bound a metric, such as fpr or recall.")
    if name in COUNTS:
        budget = _number(amount.replace(",", "") if _THOUSANDS.fullmatch(amount) else amount)
        if budget < 0:
            raise PrvizError("a number of rows cannot be negative.")
        return Bound(name, sign, budget, share=amount.endswith("%"))
    value, lowest, highest = _number(amount), METRICS[name].lowest, METRICS[name].highest
    if not lowest <= value <= highest:
        hint = f" Did you mean {name} {sign} {amount}%?" if 1 < value <= 100 and "%" not in amount else ""
        raise PrvizError(f"{name} lies between {lowest:g} and {highest:g}, or {lowest:.0%} and {highest:.0%}.{hint}")
    return Bound(name, sign, value)


def _number(text: str) -> float:
    match = _NUMBER.fullmatch(text)
    if not match:
        raise PrvizError(f"{quoted(text)} is not a number. {_FORMS}")
    digits, percent = match.groups()
    if not percent and _THOUSANDS.fullmatch(digits):
        raise PrvizError(f"{quoted(text)} is ambiguous. Write {text.replace(',', '.')} or {text.replace(',', '')}.")
    # Moving the decimal point keeps 35.1% the same float as 0.351; dividing by 100 would not.
    value = float(Decimal(digits.replace(",", ".")).scaleb(-2 if percent else 0))
    if not math.isfinite(value):
        raise PrvizError(f"{quoted(text)} is too large for a threshold.")
    return value
