"""A POINT: a threshold, or a rule that chooses one. One syntax serves scenes, flags and Python."""

import math
import re
from dataclasses import dataclass, field
from decimal import Decimal
from numbers import Real

from prviz.errors import PrvizError, closest, quoted

_BOUNDS = {"recall": ">=", "precision": ">=", "flagged": "<="}
_OPTIMA = ("best_f1", "min_cost")
_FORMS = "Write 0.3, 30%, recall >= 0.8, precision >= 75%, flagged <= 200, best_f1 or min_cost."
_NUMBER = re.compile(r"([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,3})?)(%?)")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+")
_RULE = re.compile(r"([a-z_0-9]+)([<>=]+)(.+)")


@dataclass(frozen=True)
class ThresholdSpec:
    kind: str
    """`threshold`, `above` (just past a threshold, as in "> 100%"), or a rule's name."""
    value: float = 0.0
    share: bool = False
    """Whether a `flagged` budget is a share of the rows rather than a count."""
    typed_as_percent: bool = field(default=False, compare=False, repr=False)

    def __str__(self) -> str:
        if self.kind in _OPTIMA:
            return self.kind
        if self.kind in _BOUNDS:
            amount = f"{self.value * 100:.10g}%" if self.share else f"{self.value:.15g}"
            return f"{self.kind} {_BOUNDS[self.kind]} {amount}"
        return ("> " if self.kind == "above" else "") + f"{self.value:.15g}"


def parse_spec(written: object) -> ThresholdSpec:
    if isinstance(written, bool) or not isinstance(written, str | Real | Decimal):
        raise PrvizError(f"{quoted(written)} is not a point. {_FORMS}")
    text = "".join(str(written).lower().split()).translate(str.maketrans({"≥": ">=", "≤": "<=", "−": "-"}))
    if text in _OPTIMA:
        return ThresholdSpec(text)
    if _NUMBER.fullmatch(text.removeprefix(">")):
        kind = "above" if text.startswith(">") else "threshold"
        return ThresholdSpec(kind, _number(text.removeprefix(">")), typed_as_percent=text.endswith("%"))
    rule = _RULE.fullmatch(text)
    if rule and rule[1] in _BOUNDS:
        return _bounded_rule(*rule.groups())
    match = closest(rule[1] if rule else text, [*_BOUNDS, *_OPTIMA])
    hint = f"Did you mean {quoted(match)}? " if match and match != text else ""
    raise PrvizError(f"{quoted(written)} is not a point. {hint}{_FORMS}")


def _bounded_rule(name: str, sign: str, amount: str) -> ThresholdSpec:
    if sign != _BOUNDS[name]:
        raise PrvizError(f"{name} takes {_BOUNDS[name]}, not {sign}. Write {name} {_BOUNDS[name]} {amount}.")
    if name == "flagged":
        budget = _number(amount.replace(",", "") if _THOUSANDS.fullmatch(amount) else amount)
        if budget < 0:
            raise PrvizError("a budget of flagged rows cannot be negative.")
        return ThresholdSpec(name, budget, share=amount.endswith("%"))
    floor = _number(amount)
    if not 0 <= floor <= 1:
        hint = f" Did you mean {name} >= {amount}%?" if 1 < floor <= 100 and "%" not in amount else ""
        raise PrvizError(f"{name} lies between 0 and 1, or 0% and 100%.{hint}")
    return ThresholdSpec(name, floor)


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
