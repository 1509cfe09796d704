"""A textbook's two-by-two table."""

from typing import Annotated

import numpy as np
from pydantic import Field

from prviz.core.scores import CELLS, EXACT_INTEGERS, Scores
from prviz.data.base import Needs, Source
from prviz.errors import Notify, SettingError
from prviz.options import Options

_Count = Annotated[int, Field(ge=0, lt=EXACT_INTEGERS // 4)]


class FourCounts(Options):
    """How many there are of each outcome."""

    tp: _Count = Field(description="True positives.")
    fp: _Count = Field(description="False positives.")
    fn: _Count = Field(description="False negatives.")
    tn: _Count = Field(description="True negatives.")


class CountsData(Source):
    """A two-by-two table. It has no scores, and so no threshold."""

    marker = "counts"
    has_scores = False

    counts: FourCounts = Field(description="As in `{tp: 9, fp: 89, fn: 1, tn: 901}`.")

    def load(self, needs: Needs, notify: Notify) -> list[Scores]:
        needs.refuse_prices("counts")
        if not self.counts.tp + self.counts.fn:
            raise SettingError("tp and fn are both 0, so recall has no meaning. Check the counts.", ("counts",))
        # The decision stands in for a score, which is never shown.
        truth, decision = np.array([True, False, True, False]), np.array([1.0, 1.0, 0.0, 0.0])
        model = Scores(self.name or "counts", truth, decision, np.array([getattr(self.counts, cell) for cell in CELLS]))
        model.has_scores = False
        return [model]
