"""The metrics against the threshold."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np
from pydantic import Field

from prviz.boxes.flow import Flow
from prviz.boxes.grid import Cell, Grid, Tracks
from prviz.boxes.labels import Label, legend_entries
from prviz.boxes.node import Node, Span, space
from prviz.boxes.plot import Layer, Obstacle, labels_of
from prviz.boxes.scale import Axes, Scale, Tick
from prviz.boxes.wrappers import Padded
from prviz.core.metrics import METRICS, SHARE_FLAGGED, Metric
from prviz.marks import Line, Mark, point
from prviz.panels.context import Detail, PanelContext, View
from prviz.panels.kind import METRICS_OF_THE_PAGE, PanelKind, PanelSettings, Shape, Titled
from prviz.panels.parts.scales import linear_scale, rounded_scale
from prviz.panels.parts.series import Series
from prviz.panels.parts.threshold_plot import point_radius, steps, threshold_plot
from prviz.style.scale import Gap, Stroke

_HEIGHT = Span(76, 120)


class ByThresholdSettings(PanelSettings):
    f1: bool = Field(default=False, description="Add F1.")
    flagged: bool = Field(default=False, description="Add the share of rows that are flagged.")


def by_threshold(context: PanelContext, settings: ByThresholdSettings) -> Titled:
    series = list(context.metrics) or [METRICS["precision"], METRICS["recall"]]
    if settings.f1 and METRICS["f1"] not in series:
        series.append(METRICS["f1"])
    if settings.flagged:
        series.append(SHARE_FLAGGED)
    scale = _scale(context, series)
    if len(context.models) > 1 and not context.crowded:
        body = _small_plots(context, series, scale)
    else:
        body = threshold_plot(context, scale, _layers(context, series, range(len(context.models))), _HEIGHT)
    return Titled(body, heading=context.language.word("by_threshold"))


def _scale(context: PanelContext, series: Sequence[Metric]) -> Scale:
    """From 0 to 1, and further only where a metric goes further."""
    language = context.language
    unbounded = [metric for metric in series if metric.lowest < 0 or metric.highest > 1]
    curves = [metric.along(model.outline) for metric in unbounded for model in context.extremes.every_model()]
    dip = min((np.nanmin(curve, initial=0) for curve in curves), default=0)
    peak = max((np.nanmax(curve, initial=1) for curve in curves), default=1)
    if peak > 1:
        return rounded_scale(context, (dip, peak), language.compact, space())
    label = language.exact_percent if any(metric.percent for metric in series) else language.compact
    quarters = range(min(0, math.floor(4 * (dip + 0.02))), 5)
    choices = [[Tick(each / 4, label(each / 4)) for each in quarters if each % step == 0] for step in (1, 2, 4)]
    scale = linear_scale(context, (quarters[0] / 4, 1), label, space())
    return replace(scale, choices=choices[1:] if context.detail is Detail.BARE else choices)


def _layers(context: PanelContext, series: Sequence[Metric], indices: Sequence[int]) -> list[Layer]:
    is_listed = len(context.models) > 1 or context.extremes.data_moves or len(series) > 2
    lines = [_lines(context, metric, indices, turn, is_listed) for turn, metric in enumerate(series)]
    return lines + [_points(context, metric, indices) for metric in series]


def _lines(context: PanelContext, metric: Metric, indices: Sequence[int], turn: int, is_listed: bool) -> Layer:
    name = f"{context.name}.{metric.name}"
    near, dashes = 0.3 if turn % 2 else 0.72, Series.of(turn, without_colour=True).dashes
    dashes = dashes if context.stage.is_for_print else ()
    width, opacity = (Stroke.HAIR, 0.6) if context.crowded else (Stroke.BOLD, 1)

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        for index in indices:
            # From the rows as they were read if that gives the same, to the last bit, so that it is not redrawn.
            model = view.models[index] if metric.follows_prevalence else view.models[index].original
            beyond = metric.of(model.counts(model.flagging_nobody()))
            values = np.maximum(metric.along(model.outline), axes.up.data.low)
            points = steps(context, axes, model, values, beyond)
            yield Line(name, points, metric.colour, width, dashes, opacity=opacity, which=str(index))

    text, style = context.language.word(metric.name), context.style.but(colour=metric.colour, bold=True)
    label = Label(name, lambda view: text, style, near=near, dashes=dashes, group="metrics", listed=is_listed)
    return Layer(draw, (metric.name,), [label], changes_with=lambda view: view.data)


def _points(context: PanelContext, metric: Metric, indices: Sequence[int]) -> Layer:
    name, radius = f"{context.name}.{metric.name}.point", point_radius(context) - 1

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        for index in indices if view.indices else ():
            value = view.value(metric.name, index)
            if value.number is not None:
                at = axes.at(view.threshold(index), max(value.number, axes.up.data.low))
                yield point(name, at, metric.colour, radius=radius, hollow=value.is_conventional, which=str(index))

    return Layer(draw, (metric.name,), obstacle=Obstacle.NONE)


def _small_plots(context: PanelContext, series: Sequence[Metric], scale: Scale) -> Node:
    """One for each model, under its name, with one legend."""
    names = [context.model_name(index) for index in range(len(context.models))]
    if context.style.but(bold=True).depth(names, 400 / len(names)) > 2:
        names = _distinctive(names)
    bare = replace(scale, choices=[[Tick(tick.value, "") for tick in ticks] for ticks in scale.choices])
    cells = []
    for index, name in enumerate(names):
        own = replace(context, name=f"{context.name}.{index}")
        layers = [replace(layer, labels=()) for layer in _layers(own, series, [index])]
        style = context.style.but(colour=context.model_colour(index), bold=True, align="center")
        heading = own.text("name", name, style, lines=2, widest=100)
        cells.append(Cell(Padded(heading, left=0 if index else scale.breadth()), 0, index))
        cells.append(Cell(threshold_plot(own, bare if index else scale, layers, _HEIGHT, only=index), 1, index))
    views = context.extremes.views
    legend = Flow(legend_entries(labels_of(_layers(context, series, []), views), views), Gap.M)
    cells.append(Cell(legend, 2, 0, columns=len(names)))
    return Grid(cells, Tracks([1] * len(names), Gap.M), Tracks([0, 1, 0]))


def _distinctive(names: Sequence[str]) -> list[str]:
    """Without the words that all begin or end with, but for the last of the first: it may say what a number is."""
    words = [name.split() for name in names]

    def shared(columns: Iterable[tuple[str, ...]]) -> int:
        return len(list(takewhile(lambda column: len(set(column)) == 1, columns)))

    start = max(0, shared(zip(*words, strict=False)) - 1)
    end = shared(zip(*map(reversed, words), strict=False))
    kept = (" ".join(each[start : len(each) - end]).rstrip(",;:") for each in words)
    return [f"{'…' if start else ''}{text}{'…' if end else ''}" for text in kept]


PANEL = PanelKind(
    "The metrics against the threshold.",
    by_threshold,
    ByThresholdSettings,
    shape=Shape.STRIP,
    needs=("data", "scores"),
    compares_models=True,
    shows=(METRICS_OF_THE_PAGE,),
)
