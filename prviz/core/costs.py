"""What the outcomes cost."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from prviz.core.scores import CELLS, Array, Curve, Scores


@dataclass(frozen=True)
class Prices:
    """The price of one outcome of each kind: a number, or the name of a column that gives each row's."""

    fp: float | str
    fn: float | str
    tp: float | str = 0
    tn: float | str = 0
    currency: str = ""

    @property
    def by_cell(self) -> dict[str, float | str]:
        return {cell: price for cell in CELLS if (price := getattr(self, cell))}

    @property
    def columns(self) -> list[str]:
        """Those of the data that it names."""
        return list(dict.fromkeys(price for price in self.by_cell.values() if isinstance(price, str)))

    def total(self, model: Scores, threshold: float) -> float:
        counts, total = model.counts(threshold), Fraction()
        for cell, price in self.by_cell.items():
            if isinstance(price, str):
                total += Fraction(float(_column_sum(model, cell, price, threshold)))
            else:
                total += Fraction(str(price)) * Fraction(getattr(counts, cell))
        return float(total)

    def of_nobody(self, model: Scores) -> float:
        return self.total(model, model.flagging_nobody())

    def along(self, model: Scores, curve: Curve) -> Array:
        """The total at each point of one of the model's curves."""
        total = np.zeros(len(curve.tp))
        for cell, price in self.by_cell.items():
            if isinstance(price, str):
                total += _column_sum(model, cell, price, curve.thresholds)
            else:
                total += float(price) * getattr(curve, cell)
        return total

    def in_whole_units(self) -> "Prices":
        """Scaled to integers, so that 3 x 0.1 ties with 1 x 0.3 as it should."""
        if self.columns:
            return self
        exact = [Fraction(str(price)) for price in (self.fp, self.fn, self.tp, self.tn)]
        scale = math.lcm(*(price.denominator for price in exact))
        fp, fn, tp, tn = (float(price * scale) for price in exact)
        return Prices(fp, fn, tp, tn)


def _column_sum(model: Scores, cell: str, column: str, thresholds: Array | float) -> Array:
    group = model.positives if cell in ("tp", "fn") else model.negatives
    flagged, not_flagged = group.priced(column, thresholds)
    return flagged if cell in ("tp", "fp") else not_flagged
