"""Recall against the false positive rate."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from prviz.core.metrics import METRICS
from prviz.core.scores import Array, Scores
from prviz.core.steps import visible_points
from prviz.errors import PrvizError, quoted
from prviz.marks import Line
from prviz.panels.context import PanelContext
from prviz.panels.parts.curve import CurvePanel
from prviz.panels.parts.plot import stroke
from prviz.style.scale import Stroke


class RocPanel(CurvePanel):
    heading = "roc"
    across, up = METRICS["fpr"], METRICS["recall"]
    area_name, area_term = "roc_auc", "auc"

    @classmethod
    def check(cls, context: PanelContext, settings: Any) -> None:
        for model in context.dataset.models:
            if not model.negatives.total:
                raise PrvizError(
                    f"{quoted(model.name)} has no negative row, so it has no ROC curve. Remove the roc panel."
                )

    def corners(self, model: Scores) -> tuple[Array, Array, Array]:
        # From the rows as they were read, so that re-weighting leaves the curve exactly where it is.
        curve = model.original.outline
        # Rows that were never scored tie below all others, so the curve ends in the corner even with them.
        xs = self.plot.x(np.concatenate([[0], self.across.along(curve), [1]]))
        ys = self.plot.y(np.concatenate([[0], self.up.along(curve), [1]]))
        kept = visible_points(xs, ys)
        return xs[kept], ys[kept], np.concatenate([[0], model.outline.flagged, [model.size]])[kept]

    def counts_at(self, model: Scores, xs: Array, ys: Array) -> tuple[Array, Array]:
        return ys * model.positives.total, xs * model.negatives.total

    def no_skill(self, models: Sequence[Scores]) -> list[tuple[Line, str]]:
        area = self.plot.area
        diagonal = stroke(
            f"{self.name}.no_skill", area.left, area.bottom, area.right, area.top, "muted", Stroke.HAIR, Stroke.DASHED
        )
        return [(diagonal, self.language.word("no_skill"))]
