"""Single frames: finding each model's threshold, counting there, and filling in the caption."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from prviz.core.axis import Axis
from prviz.core.costs import Prices
from prviz.core.dataset import Dataset, DataState, changed
from prviz.core.families import families_in
from prviz.core.frames import Emphasis, Frame, OperatingPoint
from prviz.core.rules import UnmetRuleError, threshold_for, within
from prviz.core.scores import CELLS, Counts, Scores
from prviz.core.specs import ThresholdSpec
from prviz.core.thresholds import Threshold, shortest, typed
from prviz.errors import Notify
from prviz.text.captions import CaptionFormatter, Subject, live_value, mentions


def point_at(threshold: Threshold, model: Scores, prices: Prices | None) -> OperatingPoint:
    value = threshold.value
    return OperatingPoint(threshold, model.counts(value), prices.total(model, value) if prices else None)


def point_for(
    spec: ThresholdSpec, model: Scores, axis: Axis, prices: Prices | None, nearest: bool = False
) -> OperatingPoint:
    """With `nearest`, a rule that cannot be met gives the threshold that comes closest, and no error."""
    if spec.kind == "threshold":
        return point_at(typed(spec.value), model, prices)
    try:
        value, reached = threshold_for(spec, model, prices), True
    except UnmetRuleError as error:
        if not nearest:
            raise
        value, reached = error.nearest, False
    if spec.kind != "rule" and not model.counts(value).flagged:
        return point_at(Threshold(typed(spec.value).shown, 1 if spec.kind == ">" else -1), model, prices)
    point = point_at(shortest(value, model, axis), model, prices)
    met = spec.bound is None or bool(within(spec.bound, model, point.counts))
    return replace(point, met=met, reached=reached, validated=model.chosen_on is not None and spec.kind == "rule")


@dataclass(frozen=True)
class Framer:
    dataset: Dataset
    formatter: CaptionFormatter
    prices: Prices | None
    notify: Notify

    @property
    def axis(self) -> Axis:
        return self.formatter.axis

    def at_thresholds(self, thresholds: Sequence[Threshold], data: DataState) -> Frame:
        pairs = zip(thresholds, self.dataset.at(data), strict=True)
        return Frame(
            tuple(point_at(threshold, model, self.prices) for threshold, model in pairs), 0, self.dataset, data
        )

    def at_spec(self, spec: ThresholdSpec, data: DataState, nearest: bool = False) -> Frame:
        """A rule is resolved for each model."""
        models = self.dataset.at(data)
        points = tuple(point_for(spec, model, self.axis, self.prices, nearest) for model in models)
        if not all(point.reached for point in points):
            self.notify(f"{spec} cannot be met on some frames. They show the nearest threshold.")
        return Frame(points, 0, self.dataset, data, spec=spec, emphasis=Emphasis(bound=spec.bound))

    def captioned(self, frame: Frame, caption: str) -> Frame:
        if not caption:
            return frame
        named = list(mentions(caption))
        cited = frozenset(name for each in named for name in (each.name, *live_value(each.name).cells))
        frame = replace(frame, emphasis=replace(frame.emphasis, cited=cited))
        subjects = {number: self._subject(number, frame) for number in {each.model for each in named}}
        # Words in the place of a number make another caption, which is centred by itself.
        states = [self.formatter.read(each, subjects[each.model], frame).state for each in named]
        return replace(frame, caption=self.formatter.fill(caption, subjects, frame), wording=f"{caption}{states}")

    def _subject(self, number: int | None, frame: Frame) -> Subject:
        """A number is the scene's Nth model, shown or not. With none it is the first shown, or its groups together."""
        if number is None:
            points = [frame.points[index] for index in families_in(frame.models)[0]]
            thresholds = tuple(point.threshold for point in points)
            return Subject(self.dataset.together(frame.data), summed(points), thresholds)
        if frame.data.model is None:
            return Subject(frame.models[number - 1], frame.points[number - 1])
        model = changed(self.dataset.models[number - 1], frame.data)
        if frame.spec:
            return Subject(model, point_for(frame.spec, model, self.axis, self.prices, nearest=True))
        return Subject(model, point_at(frame.points[0].threshold, model, self.prices))


def summed(points: Sequence[OperatingPoint]) -> OperatingPoint:
    if len(points) == 1:
        return points[0]
    counts = Counts(*(sum(getattr(point.counts, cell) for point in points) for cell in CELLS))
    costs = [point.cost for point in points if point.cost is not None]
    return OperatingPoint(points[0].threshold, counts, math.fsum(costs) if costs else None)


def traced_from_the_left(frame: Frame) -> Frame:
    """As if a sweep had led there."""
    return replace(frame, traced=tuple((-math.inf, point.threshold.value) for point in frame.points))


def with_traces(frames: Sequence[Frame]) -> list[Frame]:
    """Give each frame the span of thresholds visited so far."""
    spans = [(math.inf, -math.inf)] * len(frames[0].points)
    traced = []
    for frame in frames:
        values = (point.threshold.value for point in frame.points)
        spans = [(min(low, value), max(high, value)) for (low, high), value in zip(spans, values, strict=True)]
        traced.append(replace(frame, traced=tuple(spans)))
    return traced
