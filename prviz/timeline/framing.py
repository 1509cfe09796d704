"""Single frames: finding each model's threshold, counting there, and filling in the caption."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from prviz.core.axis import Axis
from prviz.core.costs import Prices
from prviz.core.dataset import Dataset, DataState, changed
from prviz.core.frames import Emphasis, Frame, OperatingPoint
from prviz.core.metrics import SUMS
from prviz.core.points import own_spec, point_at, point_for
from prviz.core.scores import Scores
from prviz.core.specs import ThresholdSpec
from prviz.core.thresholds import Threshold, as_typed
from prviz.errors import Notify, blaming
from prviz.text.captions import CaptionFormatter, Subject, everyone_in, mentions, subject_in


@dataclass(frozen=True)
class Framer:
    dataset: Dataset
    formatter: CaptionFormatter
    prices: Prices | None
    notify: Notify
    headings: Sequence[tuple[str | None, str | None]]
    """For each page, its title and its subtitle as templates, if they hold live values."""
    times: int = 1
    """How many times as large a population expected counts are for."""

    @property
    def axis(self) -> Axis:
        return self.formatter.axis

    def at_thresholds(self, thresholds: Sequence[Threshold], data: DataState) -> Frame:
        data = self._enlarged(data)
        pairs = zip(thresholds, self.dataset.at(data), strict=True)
        points = tuple(point_at(threshold, model, self.prices) for threshold, model in pairs)
        return Frame(points, 0, self.dataset, data)

    def at_spec(self, spec: ThresholdSpec, data: DataState, nearest: bool = False) -> Frame:
        """A rule is resolved for each model."""
        data = self._enlarged(data)
        models = self.dataset.at(data)
        if spec.kind == "none":
            return Frame((), 0, self.dataset, data, spec=spec)
        if spec.kind == "threshold":
            return replace(self.at_thresholds([as_typed(spec.value, models, self.axis)] * len(models), data), spec=spec)
        first = data.model or 0
        points = tuple(self._point(spec, first + at, model, data, nearest) for at, model in enumerate(models))
        if not all(point.reached for point in points):
            self.notify(f"{spec} cannot be met on some frames. They show the nearest threshold.")
        # A bound is drawn if there is just one, and it does not move with the data.
        bounds = {point.bound for point in points if point.bound and not (point.bound.like and nearest)}
        emphasis = Emphasis(bound=bounds.pop() if len(bounds) == 1 else None)
        return Frame(points, 0, self.dataset, data, spec=spec, emphasis=emphasis)

    def still(self, spec: ThresholdSpec, data: DataState, caption: str | None, nearest: bool = False) -> Frame:
        """Its curve is traced as if a sweep had led there from the left. With no threshold, all of it is shown."""
        with blaming("at"):
            frame = self.at_spec(spec, data, nearest)
        traced = tuple((-math.inf, threshold.value) for threshold in frame.thresholds)
        return self.captioned(replace(frame, traced=traced), caption)

    def _enlarged(self, data: DataState) -> DataState:
        return data if data.prevalence is None else replace(data, times=self.times)

    def _point(self, spec: ThresholdSpec, index: int, model: Scores, data: DataState, nearest: bool) -> OperatingPoint:
        own = own_spec(spec, self.dataset.models, index, data, self.prices)
        return point_for(own.in_a_population(data.times), model, self.axis, self.prices, nearest)

    def captioned(self, frame: Frame, caption: str | None) -> Frame:
        """With its caption, and with any live values in its page's title and subtitle."""
        title, subtitle = (text and self.filled(text, frame) for text in self.headings[frame.page])
        if title or subtitle:
            frame = replace(frame, title=title, subtitle=subtitle)
        if not caption:
            return frame
        named, subject_of = list(mentions(caption)), cache(partial(self._subject, frame))
        cited = frozenset(name for each in named for name in (each.name, *SUMS.get(each.name, ())))
        # Words in the place of a number make another caption, which is centred by itself.
        states = [self.formatter.read(each, subject_of(each.model), frame).state for each in named]
        return replace(
            frame,
            caption=self.formatter.fill(caption, subject_of, frame),
            wording=f"{caption}{states}",
            emphasis=replace(frame.emphasis, cited=cited),
        )

    def filled(self, template: str, frame: Frame) -> str:
        return self.formatter.fill(template, cache(partial(self._subject, frame)), frame)

    def _subject(self, frame: Frame, number: int | None) -> Subject:
        """A number is the scene's Nth model, shown or not. With none it is the first shown, or its family together."""
        if number is None:
            return everyone_in(frame)
        index = number - 1 if number > 0 else len(self.dataset.models) + number
        if frame.data.model is None:
            return subject_in(frame, index)
        model = changed(self.dataset.models[index], frame.data)
        if not frame.points:
            return Subject(model, None)
        if frame.spec:
            return Subject(model, self._point(frame.spec, index, model, frame.data, nearest=True))
        return Subject(model, point_at(frame.thresholds[0], model, self.prices))


class Tracer:
    """Gives each frame in turn the span of thresholds visited so far."""

    def __init__(self) -> None:
        self._spans: list[tuple[float, float]] = []

    def traced(self, frame: Frame) -> Frame:
        if not frame.points:
            return replace(frame, traced=((math.inf, math.inf),) * len(frame.models))
        values = [threshold.value for threshold in frame.thresholds]
        spans = zip(self._spans or [(value, value) for value in values], values, strict=True)
        self._spans = [(min(low, value), max(high, value)) for (low, high), value in spans]
        return replace(frame, traced=tuple(self._spans))


def with_traces(frames: Sequence[Frame]) -> list[Frame]:
    return list(map(Tracer().traced, frames))


def with_wakes(frames: Sequence[Frame], before: Frame | None = None, flight: int = 8) -> list[Frame]:
    """An individual that crosses flies for that many frames, or for fewer so as to land by the last."""
    cuts = [frame.thresholds[0].value for frame in (before or frames[0], *frames)]
    waked = []
    for index, frame in enumerate(frames):
        left = len(frames) - 1 - index
        ages = range(1, min(flight, index + 2)) if left and frame.data == frames[0].data else ()
        wake = tuple((cuts[index + 1 - age], age / min(flight, age + left)) for age in ages)
        waked.append(replace(frame, wake=wake) if any(cut != cuts[index + 1] for cut, _ in wake) else frame)
    return waked
