"""The metrics against the threshold."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import takewhile

import numpy as np

from prviz.core.dataset import DataState
from prviz.core.frames import Frame
from prviz.core.metrics import METRICS, SHARE_FLAGGED, Metric
from prviz.core.scores import Array
from prviz.core.specs import Bound
from prviz.marks import Line, Mark
from prviz.marks.geometry import Box
from prviz.panels.base import Panel, SizeHint
from prviz.panels.parts.labels import Label, Labels, legend_height
from prviz.panels.parts.placing import LabelPlacer, along
from prviz.panels.parts.plot import Plot, Scale, point, point_radius, score_scale, share_scale
from prviz.panels.parts.threshold_plot import cursors, placer_for, ruled_out, steps
from prviz.style.scale import LINE, Gap, Size, Stroke

_LEAST_WIDTH, _WIDTH = 400, 660
_LEAST_HEIGHT, _HEIGHT = 130, 175
_SMALL_PLOT = 90


class ByThresholdPanel(Panel):
    heading = "by_threshold"
    on_score_axis = True

    @cached_property
    def _series(self) -> list[Metric]:
        extra = [METRICS["f1"]] * self.settings.f1 + [SHARE_FLAGGED] * self.settings.flagged
        return list({metric.name: metric for metric in (*self.context.metrics, *extra)}.values())

    @property
    def _apart(self) -> bool:
        """Whether each model has a small plot of its own."""
        return len(self.context.models) > 1 and not self.context.crowded

    @cached_property
    def _scale(self) -> Scale:
        signed = [metric for metric in self._series if metric.lowest < 0]
        curves = [metric.along(model.outline) for metric in signed for model in self.context.every_model()]
        dip = min((np.nanmin(curve, initial=0) for curve in curves), default=0)
        lowest = min(0, math.floor(4 * (dip + 0.02))) / 4
        return share_scale(self.context, lowest=lowest, percent=any(metric.percent for metric in self._series))

    def _names(self) -> list[Label]:
        def label(metric: Metric) -> Label:
            text = self.language.word(metric.name)
            return Label(f"{self.name}.{metric.name}", text, metric.colour, bold=True, group="metrics",
                         live=lambda frame: "" if metric.name in frame.emphasis.hidden else text)  # fmt: skip

        return [label(metric) for metric in self._series]

    def least_gutter(self) -> float:
        return self._scale.breadth(self.type, _HEIGHT)

    def size_hints(self) -> Sequence[SizeHint]:
        context = self.context
        keyed = len(context.models) > 1 or context.data_moves or len(self._series) > 2
        extra = legend_height(self.type, self._names(), _LEAST_WIDTH) * keyed + 2 * LINE * self._apart
        least_width = max(_LEAST_WIDTH, self.least_gutter() + _SMALL_PLOT * len(context.models) * self._apart)
        return [SizeHint(least_width, _LEAST_HEIGHT + extra, _WIDTH, _HEIGHT + extra)]

    def lay_out(self, box: Box) -> None:
        self._labels = Labels(self.type, box, self._draft)
        self.plots = [plot.described(self.name, f"{plot.name}.bar") for plot in self._plots]

    def _draft(self, box: Box) -> tuple[LabelPlacer, list[Label], Box]:
        context, labels = self.context, self._names()
        self._fixed: list[Mark] = []
        if self._apart:
            self._plots = self._small_plots(box)
        else:
            scale = score_scale(context, self.language.word("threshold"))
            self._plots = [Plot(self.name, self.type, box, scale, self._scale, self.gutter)]
        self._fixed += [mark for plot in self._plots for mark in plot.grid]
        self._lines = lru_cache(maxsize=2)(self._lines_at)
        self._ruled_out = lru_cache(maxsize=2)(self._ruled_out_by)
        plot = self._plots[0]
        placer = placer_for(plot, context)
        if len(context.models) == 1 and not context.data_moves:
            lines = self._lines(context.states[0])
            for index, (_, each) in enumerate(lines):
                placer.add(each.name, each.points)
                labels[index] = replace(
                    labels[index], anchors=along(each.points, float(plot.x(0.72 if index % 2 == 0 else 0.3)))
                )
        return placer, labels, plot.extent

    def _small_plots(self, box: Box) -> list[Plot]:
        context, gutter = self.context, self.least_gutter()
        names = [context.model_name(model) for model in context.models]
        columns = box.inset(left=gutter).columns([1] * len(names), gap=Gap.M)
        if self.type.depth(names, columns[0].width, bold=True) > 2:
            names = _distinctive(names)
        height = LINE * min(2, self.type.depth(names, columns[0].width, bold=True))
        bare = replace(self._scale, choices=[[(share, "") for share, _ in ticks] for ticks in self._scale.choices])
        scale, plots = score_scale(context, ""), []
        overhang = scale.overhang(self.type, 0)
        for index, (name, column) in enumerate(zip(names, columns, strict=True)):
            row, colour = column.strip(box.top, height), context.model_colour(index)
            self._fixed += self.type.paragraph(
                f"{self.name}.{index}.name", row, name, Size.SMALL, colour, "center", True
            )
            room = column.inset(left=overhang - max(gutter, overhang) if index == 0 else 0, top=height)
            plots.append(Plot(f"{self.name}.{index}", self.type, room, scale, bare if index else self._scale))
        return plots

    def _share(self, value: Array | float) -> Array:
        lowest = self._scale.data.low
        return np.asarray(np.maximum((np.asarray(value, dtype=np.float64) - lowest) / (1 - lowest), 0))

    def _lines_at(self, data: DataState) -> list[tuple[Metric, Line]]:
        lines, crowded = [], self.context.crowded
        for index, model in enumerate(self.context.dataset.at(data)):
            plot, nobody = self._plots[index * self._apart], model.counts(model.flagging_nobody())
            for metric in self._series:
                beyond = None if (value := metric.of(nobody)) is None else float(self._share(value))
                counted = (
                    model if metric.follows_prevalence else model.original
                )  # to the last bit, so it is not redrawn
                points = steps(plot, self.context.axis, counted, self._share(metric.along(counted.outline)), beyond)
                width, opacity = (Stroke.HAIR, 0.6) if crowded else (Stroke.BOLD, 1)
                lines.append(
                    (metric, Line(f"{plot.name}.{metric.name}", points, metric.colour, width, opacity=opacity))
                )
        return lines

    def _ruled_out_by(self, bound: Bound, data: DataState) -> list[Line]:
        models = self.context.dataset.at(data)
        return [
            ruled_out(plot, self.context.axis, models[index : index + 1] if self._apart else models, bound)
            for index, plot in enumerate(self._plots)
        ]

    def marks(self, frame: Frame) -> list[Mark]:
        context, hidden, bound = self.context, frame.emphasis.hidden, frame.emphasis.bound
        plots = [self._plots[index * self._apart] for index in range(len(frame.points))]
        marks = [*self._fixed, *(self._ruled_out(bound, frame.data) if bound and bound.subject not in hidden else ())]
        for index, plot in enumerate(self._plots):
            marks += cursors(plot, context, frame.points[index : index + 1] if self._apart else frame.points)
        marks += self._labels.marks(frame)
        marks += [each for metric, each in self._lines(frame.data) if metric.name not in hidden]
        for plot, at in zip(plots, frame.points, strict=True):
            for metric in self._series:
                if metric.name not in hidden and (value := metric.shown(at.counts)) is not None:
                    place = float(plot.x(context.position(at))), float(plot.y(self._share(value)))
                    radius, hollow = (
                        point_radius(context) - 1,
                        metric.of(at.counts) is None,
                    )
                    marks.append(point(f"{plot.name}.{metric.name}.point", *place, metric.colour, radius, hollow))
        return marks


def _distinctive(names: Sequence[str]) -> list[str]:
    """Without the words that all begin or end with, but for the last of the first: it may say what a number is."""
    words = [name.split() for name in names]

    def shared(columns: Iterable[tuple[str, ...]]) -> int:
        return len(list(takewhile(lambda column: len(set(column)) == 1, columns)))

    start, end = max(0, shared(zip(*words, strict=False)) - 1), shared(zip(*map(reversed, words), strict=False))
    kept = (" ".join(each[start : len(each) - end]).rstrip(",;:") for each in words)
    return ["…" * bool(start) + text + "…" * bool(end) for text in kept]
