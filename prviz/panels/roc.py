"""Recall against the false positive rate."""

from collections.abc import Iterator

import numpy as np

from prviz.boxes.labels import Label
from prviz.boxes.plot import Layer
from prviz.boxes.scale import Axes
from prviz.core.metrics import METRICS
from prviz.core.scores import Array, Scores
from prviz.core.steps import visible_points
from prviz.errors import PrvizError, quoted
from prviz.marks import Line, Mark
from prviz.marks.geometry import XY
from prviz.panels.context import PanelContext, Stage, View
from prviz.panels.kind import PanelKind, Shape, Titled
from prviz.panels.parts.curve import Corners, CurveKind, CurveSettings, curve_panel, zoomed_end
from prviz.style.scale import Stroke

_FPR, _RECALL = METRICS["fpr"], METRICS["recall"]


def _corners(model: Scores, pixels: float) -> Corners:
    # From the rows as they were read, so that re-weighting leaves the curve exactly where it is.
    curve = model.original.outline
    # Rows that were never scored tie below all others, so the curve ends in the corner even with them.
    xs = np.concatenate([[0], _FPR.along(curve), [1]])
    ys = np.concatenate([[0], _RECALL.along(curve), [1]])
    kept = visible_points(xs * pixels, ys)
    return Corners(xs[kept], ys[kept], np.concatenate([[0], model.outline.flagged, [model.size]])[kept])


def _counts_at(model: Scores, fpr: Array, recall: Array) -> tuple[Array, Array]:
    return recall * model.positives.total, fpr * model.negatives.total


def _reach(context: PanelContext) -> XY:
    """If every rule allows few false positives, the choice lies at the far left."""
    needed = 0.0
    for view in context.extremes.rests:
        if (
            view.bound is None
            or view.bound.subject not in ("fpr", "specificity", "flagged", "fp")
            or view.hides(["fpr"])
        ):
            return 1, 1
        limit = {"fpr": view.bound.value, "specificity": 1 - view.bound.value}.get(view.bound.subject, 0)
        needed = max(needed, limit, *(view.value("fpr", index).number or 0 for index in view.indices))
    return zoomed_end(2 * needed), 1


_KIND = CurveKind(
    "roc",
    across=_FPR,
    up=_RECALL,
    area="roc_auc",
    area_terms=("auc", "auc"),
    corners=_corners,
    counts_at=_counts_at,
    reach=_reach,
)


def roc(context: PanelContext, settings: CurveSettings) -> Titled:
    return curve_panel(context, _KIND, settings, [_no_skill(context)] if settings.no_skill else [])


def _no_skill(context: PanelContext) -> Layer:
    """That of the scored rows in a random order. The others tie below them."""
    name = f"{context.name}.no_skill"

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        originals = [model.original for model in view.models if model.positives.total]
        bends = {(model.negatives.scored / model.negatives.total, model.highest_recall) for model in originals}
        for turn, (x, y) in enumerate(sorted(bends)):
            points = axes.line(*np.array(list(dict.fromkeys([(0, 0), (x, y), (1, 1)]))).T)
            yield Line(name, points, "muted", Stroke.HAIR, Stroke.DASHED, which=str(turn))

    label = Label(name, context.language.word("no_skill"), context.quiet, dashes=Stroke.DASHED)
    return Layer(draw, (), [label], changes_with=lambda view: view.data.model)


def _check(stage: Stage, metrics: tuple[str, ...]) -> None:
    for model in stage.dataset.models:
        if not model.negatives.total:
            raise PrvizError(f"{quoted(model.name)} has no negative row, so it has no ROC curve. Remove the roc panel.")


PANEL = PanelKind(
    "The ROC curve and its AUC. Tied scores give a slanted segment.",
    roc,
    CurveSettings,
    shape=Shape.CURVE,
    needs=("data", "scores"),
    compares_models=True,
    shows=("recall", "fpr", "roc_auc"),
    check=_check,
)
