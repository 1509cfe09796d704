"""Precision against recall, as steps through every distinct score."""

from collections.abc import Iterator

import numpy as np
from pydantic import Field

from prviz.boxes.labels import Label, Swatch
from prviz.boxes.plot import Layer, Obstacle
from prviz.boxes.scale import Axes
from prviz.core.frames import has_few_rows
from prviz.core.intervals import precision_interval
from prviz.core.metrics import METRICS
from prviz.core.scores import Array, Scores
from prviz.core.steps import staircase, visible_points
from prviz.marks import Area, Dots, Line, Mark, Points, segment
from prviz.marks.geometry import XY
from prviz.options import ConfidenceLevel
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import PanelKind, Shape, Titled
from prviz.panels.parts.curve import Corners, CurveKind, CurveSettings, changes_with, curve_panel, traced, zoomed_end
from prviz.style.scale import Stroke

_RECALL, _PRECISION = METRICS["recall"], METRICS["precision"]
_F1_LEVELS = (0.2, 0.4, 0.6, 0.8)
_FIRST_RECALL = 0.05
_BAND_OPACITY = 0.2


class PrCurveSettings(CurveSettings):
    band: ConfidenceLevel | None = Field(
        default=None, description="Draw a pointwise Wilson interval on precision, at this confidence: `0.95`."
    )
    iso_f1: bool = Field(default=False, description="Draw lines of equal F1.")

    @property
    def has_a_band(self) -> bool:
        return self.band is not None


def _corners(model: Scores, pixels: float) -> Corners:
    xs, ys = _RECALL.along(model.outline), _PRECISION.along(model.outline)
    kept = visible_points(xs * pixels, ys)
    return Corners(*staircase(xs[kept], ys[kept], 0), np.repeat(model.outline.flagged[kept], 2))


def _counts_at(model: Scores, recall: Array, precision: Array) -> tuple[Array, Array]:
    tp = recall * model.positives.total
    return tp, tp * (1 / precision - 1)


def _reach(context: PanelContext) -> XY:
    """Precision is zoomed if every curve lies on the floor, but for the luck of its very first rows."""
    peak = 0.0
    for model in context.extremes.every_model():
        curve = model.outline
        is_settled = curve.tp > _FIRST_RECALL * curve.positives
        peak = max(peak, float(_PRECISION.along(curve)[is_settled].max(initial=0)))
    for view in context.extremes.rests:
        chosen = [view.value("precision", index) for index in view.indices if view.is_a_rest]
        peak = max([peak, *(each.number or 0 for each in chosen if not each.is_conventional)])
    return 1, zoomed_end(1.25 * peak)


_KIND = CurveKind(
    "pr_curve",
    across=_RECALL,
    up=_PRECISION,
    area="average_precision",
    area_terms=("average_precision", "ap"),
    corners=_corners,
    counts_at=_counts_at,
    reach=_reach,
)


def pr_curve(context: PanelContext, settings: PrCurveSettings) -> Titled:
    layers = [_iso_f1(context)] if settings.iso_f1 else []
    if settings.no_skill:
        layers.append(_no_skill(context))
    if settings.band:
        layers.append(_band(context, settings.band, settings.reveal))
    if context.look.names_each_curve:
        layers.append(_scores(context, settings.reveal))
    return curve_panel(context, _KIND, settings, layers)


def _scores(context: PanelContext, reveal: bool) -> Layer:
    """Without its points, a short curve's vertical drops look like glitches."""

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        for index, model in enumerate(view.models):
            if has_few_rows(model):
                xs, ys, flagged = traced(_KIND, axes, view, index, reveal)
                ends_a_step = np.diff(flagged, append=np.inf) > 0
                places, colour = Points(axes.x(xs[ends_a_step]), axes.y(ys[ends_a_step])), context.model_colour(index)
                yield Dots(f"{context.name}.scores", places, Stroke.HEAVY, colour, which=str(index))

    return Layer(draw, _KIND.names, obstacle=Obstacle.NONE, changes_with=changes_with(reveal))


def _band(context: PanelContext, level: float, reveal: bool) -> Layer:
    name, language, count = f"{context.name}.band", context.language, len(context.models)

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        for index, model in enumerate(view.models):
            xs, ys, flagged = traced(_KIND, axes, view, index, reveal)
            if not len(xs):
                continue
            lows, highs = precision_interval(model, ys, flagged, level)
            around = axes.region(np.append(xs, xs[::-1]), np.append(lows, highs[::-1]))
            colour = context.model_colour(index) if count > 1 else "precision"
            yield Area(f"{name}.{index}", around, colour, _BAND_OPACITY / max(1, count / 4))

    text = language.say("band", level=language.exact_percent(level))
    style = context.style.but(colour="precision" if count == 1 else "muted")
    label = Label(name, text, style, swatch=Swatch.AREA, listed=True)
    return Layer(draw, _KIND.names, [label], changes_with=changes_with(reveal))


def _iso_f1(context: PanelContext) -> Layer:
    language = context.language

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        for level in _F1_LEVELS:
            recall = np.geomspace(level / (2 - level), 1, 80)
            points = axes.line(recall, level * recall / (2 * recall - level))
            yield Line(f"{context.name}.f1.{level}", points, "rule", Stroke.HAIR, Stroke.DOTTED)

    def label(level: float) -> Label:
        text = f"{language.word('f1')} {language.decimal(level, 1)}"
        return Label(f"{context.name}.f1.{level}", text, context.quiet, near=1, on_its_line=True, optional=True)

    return Layer(draw, (), [label(level) for level in _F1_LEVELS], Obstacle.NONE, changes_with=lambda view: None)


def _no_skill(context: PanelContext) -> Layer:
    """That of the scored rows in a random order. Models with other prevalences, such as classes, have their own."""
    name, language = f"{context.name}.no_skill", context.language

    def shares(view: View) -> list[str]:
        if view.data.prevalence is not None and not any(each.unscored for each in view.models[0].groups):
            return [view.value("prevalence").text]
        return [language.percent(model.no_skill_precision) for model in view.models]

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        are_own = len(set(shares(view))) > 1 or len({model.highest_recall for model in view.models}) > 1
        for index, model in enumerate(view.models if are_own else view.models[:1]):
            colour = context.model_colour(index).replace("muted", "rule") if are_own else "muted"
            x, y = axes.at(model.highest_recall, model.no_skill_precision)
            yield segment(name, (axes.box.left, y), (x, y), colour, dashes=Stroke.DASHED, which=str(index))

    def says(view: View) -> str:
        share, *others = set(shares(view))
        term = language.word("no_skill")
        return term if others else language.say("labelled", name=term, value=share)

    label = Label(name, says, context.quiet, near=0, dashes=Stroke.DASHED)
    return Layer(draw, (), [label], changes_with=lambda view: view.data)


PANEL = PanelKind(
    "The precision-recall curve, its average precision and the no-skill line.",
    pr_curve,
    PrCurveSettings,
    shape=Shape.CURVE,
    needs=("data", "scores"),
    compares_models=True,
    shows=("precision", "recall", "average_precision"),
)
