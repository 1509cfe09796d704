"""What the precision-recall and ROC panels share: one metric against another, with a point at the threshold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import ClassVar

import numpy as np

from prviz.core.dataset import DataState
from prviz.core.frames import Frame, OperatingPoint, StopMarker
from prviz.core.metrics import METRICS, Metric
from prviz.core.rules import within
from prviz.core.scores import Array, CountArrays, Counts, Scores
from prviz.core.specs import Bound
from prviz.marks import Line, Mark, Points
from prviz.marks.geometry import Box
from prviz.panels.base import Panel, SizeHint
from prviz.panels.parts.hatching import boundary, hatching
from prviz.panels.parts.labels import LEAST_SIDE_LEGEND, Label, Labels, legend_height
from prviz.panels.parts.placing import LabelPlacer, along
from prviz.panels.parts.plot import Plot, Scale, point, point_radius, share_scale, stroke
from prviz.style.scale import Radius, Size, Stroke
from prviz.style.theme import MOST_COLOURED_MODELS

_MOST_STRETCH = 1.3
_LEAST_SIDE, _SIDE = 190, 300
_MARGINS = 92, 52
"""Roughly what the ticks and titles take, across and down."""
_MOST_EARLIER = 24
_MEDIAN_AT = np.linspace(0, 1, 201)


def _colour(metric: Metric) -> str:
    """The other metrics borrow the colours of compared models, whose curves are drawn here."""
    return "ink" if metric.colour.startswith("model.") else metric.colour


class CurvePanel(Panel):
    across: ClassVar[Metric]
    up: ClassVar[Metric]
    area_name: ClassVar[str]
    """The live value that measures the area under the curve."""
    area_term: ClassVar[str]
    """Its abbreviation, as a term."""

    def corners(self, model: Scores) -> tuple[Array, Array, Array]:
        """The curve from left to right: each corner's place on the page, and how many are flagged there."""
        raise NotImplementedError

    def no_skill(self, models: Sequence[Scores]) -> list[tuple[Line, str]]:
        """The lines that chance would give, each with its name."""
        raise NotImplementedError

    def counts_at(self, model: Scores, xs: Array, ys: Array) -> tuple[Array, Array]:
        """TP and FP at shares of the plot."""
        raise NotImplementedError

    def backdrop(self, models: Sequence[Scores], traced: Frame | None) -> list[Mark]:
        """What lies under the curves."""
        return []

    def further_labels(self, placer: LabelPlacer) -> list[Label]:
        return []

    def area_of(self, frame: Frame, index: int) -> str:
        return self.context.describer.value(self.area_name, frame, index)

    def note(self, frame: Frame) -> str:
        language, count = self.language, len(frame.points)
        name = language.word("average_precision" if self.area_name == "average_precision" else self.area_term)
        if count == 1 or self.area_name in frame.emphasis.hidden:
            return f"{name} {self.area_of(frame, 0)}"
        if not self.context.crowded:
            return language.say(f"{self.area_term}_meaning")
        areas = [getattr(model, self.area_name) for model in frame.models]
        lowest, median, highest = (language.area(float(area)) for area in np.quantile(areas, [0, 0.5, 1]))
        return language.say(
            "labelled", name=name, value=language.say("spread", median=median, lowest=lowest, highest=highest)
        )

    def size_hints(self) -> Sequence[SizeHint]:
        across, down = _MARGINS
        labels = self._model_labels()
        width = (
            min(430, across + _SIDE + self.type.width([label.text for label in labels], bold=True) / 4) if labels else 0
        )
        least_width = max(across + _LEAST_SIDE + Size.HUGE, width)
        legend = legend_height(self.type, labels, least_width)
        under = SizeHint(
            least_width, down + _LEAST_SIDE + legend, across + _SIDE * _MOST_STRETCH, down + _SIDE + legend
        )
        if not labels:
            return [under]
        side = max(
            LEAST_SIDE_LEGEND, min(260, self.type.width([label.text for label in labels], bold=True) / 2 + Size.HUGE)
        )
        tall = max(down + _LEAST_SIDE, legend_height(self.type, labels, side - Size.SMALL) + Size.HUGE)
        return [SizeHint(across + tall - down + side, tall, across + _SIDE + side, max(tall, down + _SIDE)), under]

    def lay_out(self, box: Box) -> None:
        across, down = _MARGINS
        self._labels = Labels(self.type, box, self._draft, plot_width=across + (box.height - down) / 1.15)
        self.extent = self.plot.extent.joined(self._labels.extent or self.plot.extent)
        self.plots = [self.plot.described(self.name, f"{self.name}.point")]

    def _scale(self, metric: Metric) -> Scale:
        return share_scale(self.context, self.language.word(metric.name), _colour(metric))

    def _draft(self, box: Box) -> tuple[LabelPlacer, list[Label], Box]:
        context, name = self.context, self.name
        self.plot = Plot(
            name, self.type, box, self._scale(self.across), self._scale(self.up), most_stretch=_MOST_STRETCH
        )
        self._curves = lru_cache(maxsize=2 + _MOST_EARLIER)(self._curves_at)
        self._backdrop = lru_cache(maxsize=2)(lambda data: self.backdrop(context.dataset.at(data), None))
        self._ruled_out = lru_cache(maxsize=8)(self._ruled_out_by)
        placer, still = LabelPlacer(self.plot.area), not context.data_moves
        for data in context.extremes:
            for index, (points, _) in enumerate(self._curves(data)[0]):
                placer.add(f"{name}.curve.{index}", points)
        for index in range(0 if still else len(context.models)):
            placer.sweep(f"{name}.curve.{index}")
        for guide in (guide for frame in context.rests for guide in self._guides(frame)):
            placer.add(f"{name}.guide", guide.points, passing=True)
        if any(map(self._is_hidden, context.frames)):
            placer.taken.append(self.plot.area.at_most(3 * Size.TITLE, 3 * Size.TITLE))
        labels = self._model_labels()
        if still and len(labels) > 1 and not context.crowded:
            curves = self._curves(context.states[0])[0]
            labels = [
                replace(label, anchors=along(points, self.plot.area.x))
                for label, (points, _) in zip(labels, curves, strict=True)
            ]
        labels = self._marker_labels(placer) + labels + self._no_skill_labels(placer)
        return placer, labels + self.further_labels(placer) + self._bound_labels(placer), self.plot.extent

    def _model_labels(self) -> list[Label]:
        context, language = self.context, self.language
        if len(context.models) > MOST_COLOURED_MODELS:
            each = Label(f"{self.name}.curve", language.say("each_model", count=len(context.models)), "muted")
            return [each, Label(f"{self.name}.median", language.word("median"), "ink", bold=True)]
        if context.states[0].model is not None:
            return [Label(f"{self.name}.earlier", language.say("earlier"), "muted")] * context.data_moves

        def says(index: int, frame: Frame) -> str:
            name = context.model_name(frame.models[index])
            return f"{name} ({language.word(self.area_term)}\u00a0{self.area_of(frame, index)})"

        def label(index: int) -> Label:
            widest, colour = (
                max((says(index, frame) for frame in context.samples), key=len),
                context.model_colour(index),
            )
            return Label(
                f"{self.name}.curve.{index}", widest, colour, bold=True, group="models", live=partial(says, index)
            )

        return [label(index) for index in range(len(context.models))] if len(context.models) > 1 else []

    def _no_skill_labels(self, placer: LabelPlacer) -> list[Label]:
        context = self.context

        def says(frame: Frame) -> str:
            names = {name for _, name in self.no_skill(frame.models)}
            return names.pop() if len(names) == 1 else self.language.word("no_skill")

        lines = [each for frame in context.samples for each, _ in self.no_skill(frame.models)]
        for each in lines:
            placer.add(f"{self.name}.no_skill", each.points)
        fixed = len({each.points for each in lines}) == 1
        if context.data_moves:
            placer.sweep(f"{self.name}.no_skill")
        anchors = (
            along(lines[0].points, self.plot.area.x if self.across.name == "fpr" else self.plot.area.left)
            if fixed
            else None
        )
        widest = max((says(frame) for frame in context.samples), key=len) + "0" * (not fixed)
        return [Label(f"{self.name}.no_skill", widest, "muted", anchors, "dashed", live=says)]

    def _marker_labels(self, placer: LabelPlacer) -> list[Label]:
        markers = dict.fromkeys(marker for frame in self.context.frames for marker in frame.emphasis.markers)

        def says(marker: StopMarker, frame: Frame) -> str:
            return marker.label if marker in frame.emphasis.markers and not self._is_hidden(frame) else ""

        labels = []
        for index, marker in enumerate(markers):
            x, y = self.place(marker.points[0])
            placer.add(name := f"{self.name}.marker.{index}", Points((x,), (y,)))
            anchor = Points((x,), (y,))
            labels.append(
                Label(
                    name, marker.label, "ink", anchor, bold=True, leader=True, optional=True, live=partial(says, marker)
                )
            )
        return labels

    def _bound_labels(self, placer: LabelPlacer) -> list[Label]:
        context = self.context

        def says(bound: Bound, frame: Frame) -> str:
            return self.language.bound(bound) if self._bound(frame) == bound else ""

        labels: list[Label] = []
        for bound, frame in {frame.emphasis.bound: frame for frame in context.frames}.items():
            if bound:
                name, edges = f"{self.name}.bound.{len(labels)}", self._ruled_out(bound, frame.data)[1:]
                for edge in edges:
                    placer.add(name, edge.points, passing=True)
                moves = context.data_moves and bound.subject not in (self.across.name, self.up.name)
                anchors = None if moves else along(edges[0].points, self.plot.area.right)
                text, colour = self.language.bound(bound), edges[0].colour if len(edges) == 1 else "muted"
                labels.append(
                    Label(name, text, colour, anchors, group="bounds", in_turn=True, live=partial(says, bound))
                )
        return labels

    def place(self, at: OperatingPoint) -> tuple[float, float]:
        return self._place(at.counts)

    def _place(self, counts: Counts) -> tuple[float, float]:
        return float(self.plot.x(self.across.shown(counts) or 0)), float(self.plot.y(self.up.shown(counts) or 0))

    def _curves_at(self, data: DataState) -> tuple[list[tuple[Points, Array]], Points | None]:
        """Each model's corners with how many they flag, and the median curve of a crowd."""
        curves = [(Points(xs, ys), flagged) for xs, ys, flagged in map(self.corners, self.context.dataset.at(data))]
        if len(curves) <= MOST_COLOURED_MODELS:
            return curves, None
        xs = self.plot.x(_MEDIAN_AT)
        return curves, Points(xs, np.median([np.interp(xs, each.xs, each.ys) for each, _ in curves], axis=0))

    def _ruled_out_by(self, bound: Bound, data: DataState) -> list[Line]:
        """What is ruled out for every model is hatched. Where their boundaries differ, each has its own."""

        def allowed(model: Scores, xs: Array, ys: Array) -> Array:
            tp, fp = self.counts_at(model, xs, ys)
            cells = CountArrays(tp, fp, model.positives.total - tp, np.maximum(model.negatives.total - fp, 0))
            return within(bound, model, cells)

        models = self.context.dataset.at(data)
        same = bound.subject in (self.across.name, self.up.name) or len({(m.size, m.prevalence) for m in models}) == 1
        models, area = models[:1] if same else models, self.plot.area
        tests = [partial(allowed, model) for model in models]
        lines = [
            hatching(f"{self.name}.ruled_out", area, lambda xs, ys: np.any([test(xs, ys) for test in tests], axis=0))
        ]
        own = _colour(METRICS[bound.subject]) if bound.subject in METRICS else "muted"
        for index, test in enumerate(tests):
            colour, width = (own, Stroke.THIN) if same else (self.context.model_colour(index), Stroke.HAIR)
            lines.append(Line(f"{self.name}.bound", boundary(area, test), colour, width))
        return lines

    def _is_hidden(self, frame: Frame) -> bool:
        return bool(frame.emphasis.hidden & {self.across.name, self.up.name})

    def _bound(self, frame: Frame) -> Bound | None:
        """A rule's point lies on its boundary, which would give a hidden value away."""
        bound, hidden = frame.emphasis.bound, frame.emphasis.hidden
        harmless = {self.across.name, self.up.name} - hidden
        if bound and (bound.subject in hidden or (self._is_hidden(frame) and bound.subject not in harmless)):
            return None
        return bound

    def _guides(self, frame: Frame) -> list[Line]:
        if len(frame.points) > 1:
            return []
        (x, y), area, hidden = self.place(frame.points[0]), self.plot.area, self._is_hidden(frame)
        guides = (
            (self.across, (x, area.bottom, x, area.top if hidden else y)),
            (self.up, (area.left, y, area.right if hidden else x, y)),
        )
        return [
            stroke(f"{self.name}.guide.{metric.name}", *ends, _colour(metric), Stroke.THIN, Stroke.DOTTED)
            for metric, ends in guides
            if metric.name not in frame.emphasis.hidden
        ]

    def marks(self, frame: Frame) -> list[Mark]:
        name, emphasis, hidden = self.name, frame.emphasis, self._is_hidden(frame)
        marks = [*self.plot.grid]
        if bound := self._bound(frame):
            marks += self._ruled_out(bound, frame.data)
        if not hidden:
            marks += self.backdrop(frame.models, frame) if self.settings.reveal else self._backdrop(frame.data)
        marks += self._guides(frame)
        marks += self._labels.marks(frame)
        marks += [each for each, _ in self.no_skill(frame.models)]
        if hidden:
            return marks + self.plot.question()
        marks += self._lines(frame)
        for marker in emphasis.markers:
            marks += [
                point(f"{name}.marker", *self.place(at), "ink", Radius.MARKER, hollow=True) for at in marker.points
            ]
        radius = point_radius(self.context)
        for index, at in enumerate(frame.points):
            hollow, colour = self.up.of(at.counts) is None, self.context.model_colour(index).replace("muted", "ink")
            marks.append(point(f"{name}.point", *self.place(at), colour, radius, hollow))
        return marks

    def _lines(self, frame: Frame) -> Iterator[Line]:
        context, current = self.context, frame.data.model
        every = -(-len(context.dataset.models) // _MOST_EARLIER)
        for index in range(0, current or 0, every):
            earlier = self._curves(replace(frame.data, model=index))[0][0][0]
            yield Line(f"{self.name}.earlier", earlier, "rule", Stroke.HAIR)
        curves, median = self._curves(frame.data)
        for index, (points, flagged) in enumerate(curves):
            if self.settings.reveal:
                points = self._traced(points, flagged, frame.models[index], frame.traced[index])
            width, opacity = (Stroke.HAIR, 0.55) if median else (Stroke.THIN if context.crowded else Stroke.BOLD, 1)
            yield Line(f"{self.name}.curve.{index}", points, context.model_colour(index), width, opacity=opacity)
        if median and not self.settings.reveal:
            yield Line(f"{self.name}.median", median, "ink", Stroke.BOLD)

    def _traced(self, points: Points, flagged: Array, model: Scores, span: tuple[float, float]) -> Points:
        fewest, most = sorted(map(model.counts, span), key=lambda counts: counts.flagged)
        kept = (flagged > fewest.flagged) & (flagged <= most.flagged)
        # No threshold joins the conventional point to the curve, so no line does.
        first, last = (
            np.array([self._place(end)] * (self.up.of(end) is not None)).reshape(-1, 2) for end in (fewest, most)
        )
        return Points(
            np.concatenate([first[:, 0], points.xs[kept], last[:, 0]]),
            np.concatenate([first[:, 1], points.ys[kept], last[:, 1]]),
        )
