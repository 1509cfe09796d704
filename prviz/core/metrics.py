"""The metrics. Rules, captions, JSON, read-outs, spotlights and the reference all derive from this table."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from prviz.core.outcomes import class_of, decision_of
from prviz.core.scores import CELLS, Array, ExpectedCounts
from prviz.errors import quoted, suggestion


class Cells(Protocol):
    """The four counts, each a number or an array of them."""

    @property
    def tp(self) -> Any: ...
    @property
    def fp(self) -> Any: ...
    @property
    def fn(self) -> Any: ...
    @property
    def tn(self) -> Any: ...


@dataclass(frozen=True)
class Metric:
    name: str
    formula: tuple[str, str]
    """Above and below the line, with each cell's name in braces."""
    parts: Callable[[Cells], tuple[Any, Any]]
    """The values above and below the line."""
    colour: str
    cells: tuple[str, ...] = CELLS
    """Those that it is made of."""
    counted: bool = False
    """Whether both parts are sums of counts, so that equal values are equal floats."""
    percent: bool = True
    lowest: float = 0
    highest: float = 1
    """Either end of its range may be infinite."""
    lower_is_better: bool = False
    convention: float | None = None
    """What figures show where it is undefined."""
    follows_prevalence: bool = True

    @property
    def cells_above(self) -> list[str]:
        return [cell for cell in self.cells if f"{{{cell}}}" in self.formula[0]]

    @property
    def share(self) -> tuple[str, str] | None:
        """If it is one cell's share of a row or a column: the terms for that part, and for that whole."""
        if len(self.cells) != 2:
            return None
        [cell] = self.cells_above
        is_within_a_class = len(set(map(class_of, self.cells))) == 1
        return (decision_of(cell), class_of(cell)) if is_within_a_class else (class_of(cell), decision_of(cell))

    def of(self, counts: Cells) -> float | None:
        if isinstance(counts, ExpectedCounts) and not self.follows_prevalence:
            counts = counts.measured  # scaling both parts would move the last digit
        above, below = self.parts(counts)
        return float(above / below) if below else None

    def shown(self, counts: Cells) -> float | None:
        value = self.of(counts)
        return self.convention if value is None else value

    def along(self, counts: Cells) -> Array:
        """NaN where it is undefined."""
        above, below = self.parts(counts)
        with np.errstate(divide="ignore", invalid="ignore"):
            values = np.asarray(np.divide(above, below))
        return np.where(np.isinf(values), np.nan, values) if self.highest - self.lowest == np.inf else values


def _ratio(name: str, above: dict[str, int], below: dict[str, int], colour: str, **rest: Any) -> Metric:
    def written(terms: dict[str, int]) -> str:
        return " + ".join(f"{times} {{{cell}}}".removeprefix("1 ") for cell, times in terms.items())

    def total(terms: dict[str, int], counts: Cells) -> Any:
        first, *others = (getattr(counts, c) if n == 1 else n * getattr(counts, c) for c, n in terms.items())
        return sum(others, first)

    def parts(counts: Cells) -> tuple[Any, Any]:
        return total(above, counts), total(below, counts)

    return Metric(name, (written(above), written(below)), parts, colour, cells=tuple(below), counted=True, **rest)


def _balanced_accuracy(at: Cells) -> tuple[Any, Any]:
    positives, negatives = at.tp + at.fn, at.tn + at.fp
    defined = (positives > 0) * (negatives > 0)
    return defined * (at.tp / (positives + (positives == 0)) + at.tn / (negatives + (negatives == 0))), defined * 2


def _mcc(at: Cells) -> tuple[Any, Any]:
    tp, fp, fn, tn = (1.0 * getattr(at, cell) for cell in CELLS)  # products of counts overflow integers
    return tp * tn - fp * fn, ((tp + fp) * (tp + fn)) ** 0.5 * ((tn + fp) * (tn + fn)) ** 0.5


_ALL = dict.fromkeys(CELLS, 1)
METRICS = {
    metric.name: metric
    for metric in (
        _ratio("precision", {"tp": 1}, {"tp": 1, "fp": 1}, "precision", convention=1.0),
        _ratio("recall", {"tp": 1}, {"tp": 1, "fn": 1}, "recall", follows_prevalence=False),
        _ratio("specificity", {"tn": 1}, {"tn": 1, "fp": 1}, "negative", follows_prevalence=False),
        _ratio("npv", {"tn": 1}, {"tn": 1, "fn": 1}, "model.1"),
        _ratio("fpr", {"fp": 1}, {"fp": 1, "tn": 1}, "model.2", lower_is_better=True, follows_prevalence=False),
        _ratio("accuracy", {"tp": 1, "tn": 1}, _ALL, "model.3"),
        Metric(
            "balanced_accuracy",
            ("{recall} + {specificity}", "2"),
            _balanced_accuracy,
            "model.4",
            follows_prevalence=False,
        ),
        _ratio("f1", {"tp": 2}, {"tp": 2, "fp": 1, "fn": 1}, "ink", percent=False),
        _ratio("f2", {"tp": 5}, {"tp": 5, "fp": 1, "fn": 4}, "model.5", percent=False),
        Metric("mcc", ("{tp} × {tn} − {fp} × {fn}", "√({margins})"), _mcc, "muted", percent=False, lowest=-1),
    )
}
SHARE_FLAGGED = _ratio("share_flagged", {"tp": 1, "fp": 1}, _ALL, "muted")
SUMS = {"flagged": ("tp", "fp"), "share_flagged": ("tp", "fp"), "not_flagged": ("fn", "tn")}
"""Other values that are made of some of the cells."""
NOT_OVER_CLASSES = ("accuracy", "balanced_accuracy")
"""A classifier has its own, and the sum or the mean of its classes' would be taken for that."""
DEFAULT_METRICS = ("precision", "recall")
OTHER_NAMES = {
    "sensitivity": "recall",
    "tpr": "recall",
    "ppv": "precision",
    "tnr": "specificity",
    "f1_score": "f1",
    "auc": "roc_auc",
    "ap": "average_precision",
    "cutoff": "threshold",
}
"""What other fields call them. By spelling alone, ppv would be taken for npv and tpr for fpr."""


def hint_for(name: object, choices: Collection[str]) -> str:
    if (ours := OTHER_NAMES.get(str(name).lower())) in choices:
        return f"Here it is called {quoted(ours)}."
    return suggestion(name, choices)


def given_away_by(hidden: frozenset[str]) -> frozenset[str]:
    """What must be hidden with these: a metric's complement, and whatever is made of a hidden cell."""
    lines = [set(METRICS[name].cells) for name in hidden if name in METRICS and len(METRICS[name].cells) == 2]
    metrics = {name for name, each in METRICS.items() if set(each.cells) in lines or hidden & set(each.cells)}
    hidden = hidden | metrics | {name for name, cells in SUMS.items() if hidden & set(cells)}
    return hidden | {"cost", "saving"} if hidden & {"cost", *CELLS} else hidden
