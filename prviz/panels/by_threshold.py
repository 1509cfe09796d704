"""The metrics against the threshold."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np
from pydantic import Field

from prviz.boxes.flow import Flow
from prviz.boxes.grid import column
from prviz.boxes.labels import Label, legend_entries
from prviz.boxes.node import Node, Span
from prviz.boxes.plot import Layer, Obstacle
from prviz.boxes.scale import Axes, Scale, Tick
from prviz.core.metrics import METRICS, SHARE_FLAGGED, Metric
from prviz.marks import Line, Mark, point
from prviz.marks.page import DataScale
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import METRICS_OF_THE_PAGE, PanelKind, PanelSettings, Shape, Titled
from prviz.panels.parts.scales import rounded_scale
from prviz.panels.parts.threshold_plot import steps, threshold_plot
from prviz.style.look import Series
from prviz.style.scale import Gap

_HEIGHT = Span(76, 120)
_LABEL_PLACES = 0.72, 0.3


class ByThresholdSettings(PanelSettings):
    f1: bool = Field(default=False, description="Add F1.")
    flagged: bool = Field(default=False, description="Add the share of rows that are flagged.")


def by_threshold(context: PanelContext, settings: ByThresholdSettings) -> Titled:
    series = list(context.metrics) or [METRICS["precision"], METRICS["recall"]]
    if settings.f1 and METRICS["f1"] not in series:
        series.append(METRICS["f1"])
    if settings.flagged:
        series.append(SHARE_FLAGGED)
    body = _by_metric(context, series) if len(context.models) > 1 else _together(context, series)
    return Titled(body, heading=context.language.word("by_threshold"))


def _scale(context: PanelContext, series: Sequence[Metric]) -> Scale:
    """From 0 to 1, and further only where a metric goes further."""
    language = context.language
    unbounded = [metric for metric in series if metric.lowest < 0 or metric.highest > 1]
    curves = [metric.along(model.outline) for metric in unbounded for model in context.extremes.every_model()]
    dip = min((np.nanmin(curve, initial=0) for curve in curves), default=0)
    peak = max((np.nanmax(curve, initial=1) for curve in curves), default=1)
    if peak > 1:
        return rounded_scale(context, (dip, peak), language.compact)
    label = language.exact_percent if any(metric.percent for metric in series) else language.compact
    quarters = range(min(0, math.floor(4 * (dip + 0.02))), 5)
    choices = [[Tick(each / 4, label(each / 4)) for each in quarters if each % step == 0] for step in (1, 2, 4)]
    return Scale(DataScale(quarters[0] / 4, 1), choices[1:] if context.is_brief else choices, context.quiet)


def _lines(context: PanelContext, metric: Metric, pens: Sequence[Series], labels: Sequence[Label] = ()) -> Layer:
    """With a pen for each model."""
    name = f"{context.name}.{metric.name}"

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        for index, pen in enumerate(pens):
            # From the rows as they were read if that gives the same, to the last bit, so that it is not redrawn.
            model = view.models[index] if metric.follows_prevalence else view.models[index].original
            beyond = metric.of(model.counts(model.flagging_nobody()))
            points = steps(axes, model, np.maximum(metric.along(model.outline), axes.up.data.low), beyond)
            yield Line(name, points, pen.colour, pen.width, pen.dashes, opacity=pen.opacity, which=str(index))

    return Layer(draw, (metric.name,), labels, changes_with=lambda view: view.data)


def _points(context: PanelContext, metric: Metric, pens: Sequence[Series]) -> Layer:
    name = f"{context.name}.{metric.name}.point"

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        for index in view.indices:
            value, pen = view.value(metric.name, index), pens[index]
            if value.number is not None:
                at = axes.at(view.threshold(index), max(value.number, axes.up.data.low))
                yield point(name, at, pen.colour, radius=pen.radius - 1, hollow=value.is_conventional, which=str(index))

    return Layer(draw, (metric.name,), obstacle=Obstacle.NONE)


def _together(context: PanelContext, series: Sequence[Metric]) -> Node:
    """One plot, with a line for each metric."""
    is_listed = context.extremes.data_moves or len(series) > 2
    lines, points = [], []
    for metric, dashes, near in zip(series, cycle(context.look.metric_dashes), cycle(_LABEL_PLACES)):
        pen = Series(metric.colour, dashes)
        label = context.label(metric.name, context.language.word(metric.name), pen)
        lines.append(_lines(context, metric, [pen], [replace(label, near=near, listed=is_listed)]))
        points.append(_points(context, metric, [pen]))
    return threshold_plot(context, _scale(context, series), lines + points, _HEIGHT)


def _by_metric(context: PanelContext, series: Sequence[Metric]) -> Node:
    """A small plot for each metric, with a line for each model in the colour that it has elsewhere."""
    pens, scale, plots = context.look.series, _scale(context, series), []
    for metric in series:
        own = context.within(metric.name)
        name = own.text(
            "name", context.language.word(metric.name), context.style.but(bold=True, align="center"), lines=2
        )
        plot = threshold_plot(
            own, scale, [_lines(context, metric, pens), _points(context, metric, pens)], _HEIGHT, is_small=True
        )
        plots.append(column(name, plot, growth=[0, 1]))
    named = pens if context.look.names_each_curve else ()
    labels = [context.label(str(index), context.model_name(index), pen) for index, pen in enumerate(named)]
    legend = Flow(legend_entries(labels, context.extremes.views), Gap.M)
    return column(Flow(plots, Gap.S, fills=True), legend, growth=[1, 0])


PANEL = PanelKind(
    "The metrics against the threshold.",
    by_threshold,
    ByThresholdSettings,
    shape=Shape.STRIP,
    needs=("data", "scores"),
    compares_models=True,
    shows=(METRICS_OF_THE_PAGE,),
)
