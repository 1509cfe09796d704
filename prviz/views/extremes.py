"""The widest texts and the furthest values over a page's frames, gathered once."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from prviz.core.frames import Frame, OperatingPoint
from prviz.core.metrics import Metric
from prviz.core.scores import A_HANDFUL, CELLS, Scores
from prviz.text.numbers import shape_of
from prviz.views.view import Stage, View

_MOST_STATES = 9


class Extremes:
    def __init__(self, frames: Sequence[Frame], stage: Stage, metrics: Sequence[Metric]) -> None:
        self._frames, self._stage, self._metrics = frames, stage, metrics
        self.states = list(dict.fromkeys(frame.data for frame in frames))
        self.models = frames[0].models
        """Those on the first frame. Every frame has as many."""
        self.has_threshold = bool(frames[0].points)
        self.bounds = list(dict.fromkeys(frame.emphasis.bound for frame in frames if frame.emphasis.bound))
        self.markers = list(dict.fromkeys(marker for frame in frames for marker in frame.emphasis.markers))

    @property
    def data_moves(self) -> bool:
        return len(self.states) > 1

    @property
    def parts_the_rows(self) -> bool:
        """Whether some threshold flags some of them, and not all."""
        counts = (at.counts for frame in self._frames for at in frame.points)
        return any(each.flagged and each.fn + each.tn for each in counts)

    @property
    def thresholds_differ(self) -> bool:
        """Whether the models ever have different ones."""
        return any(len(set(frame.thresholds)) > 1 for frame in self._frames)

    @cached_property
    def rests(self) -> list[View]:
        """Those that are looked at for long: a story's stops, a still, or else the middle of a sweep."""
        stops = [frame for frame in self._frames if frame.stop is not None]
        named = [frame for frame in self._frames if frame.spec] or self._frames
        return [View(frame, self._stage) for frame in stops or [named[(len(named) - 1) // 2]]]

    @cached_property
    def views(self) -> list[View]:
        """Between them they show every shape of every number, every stop, and how far the data moves."""
        step = (len(self.states) - 1) / (_MOST_STATES - 1)
        spread = {self.states[round(turn * step)] for turn in range(_MOST_STATES)}
        seen: set[object] = set()
        views = []
        for frame in self._frames:
            traits = {frame.emphasis.hidden, *(shape for at in frame.points for shape in self._shapes(at))}
            traits |= {shape_of(text) for text in (frame.title, frame.subtitle) if text}
            if frame.data.model is None:
                traits |= set(map(shape_of, self._stage.describer.data_state(frame)))
            if len(frame.points) == 2:
                view, names = View(frame, self._stage), (*CELLS, *(metric.name for metric in self._metrics))
                traits |= {(name, shape_of(view.difference(name).with_interval + view.changes(name))) for name in names}
            if frame.data in spread:
                traits.add(frame.data)
            if frame.data.model is not None:
                traits.add(("name", len(self._stage.dataset.models[frame.data.model].name)))
            # A table of a few models gives more digits where they are close.
            is_compared = frame.spec is not None and 1 < len(frame.points) <= A_HANDFUL
            if frame.stop is not None or is_compared or frame is self._frames[-1] or not traits <= seen:
                views.append(View(frame, self._stage))
                seen |= traits
        return views

    def _shapes(self, at: OperatingPoint) -> Iterator[object]:
        language, counts = self._stage.language, at.shown
        sums = {"flagged": counts.flagged, "not_flagged": counts.fn + counts.tn}
        for name, count in (*vars(counts).items(), *sums.items()):
            yield name, len(str(count)) if isinstance(count, int) else shape_of(language.count(count)), count < 2
        for metric in self._metrics:
            yield metric.name, shape_of(language.percent(metric.of(at.counts) or 0, 1))
            yield metric.name, shape_of(language.rate(metric, metric.of(at.counts)))
        yield "threshold", shape_of(language.threshold(at.threshold, self._stage.describer.formatter.axis))
        yield "cost", len(str(round(at.cost or 0))), bool((at.cost or 0) % 1)
        yield "met", at.met, at.reached

    def every_model(self) -> Iterator[Scores]:
        """What a scale must hold: the data of the views, and each model that takes a turn."""
        turns = {state.model: state for state in self.states if state.model is not None}
        for state in dict.fromkeys([*(view.data for view in self.views), *turns.values()]):
            yield from self._stage.dataset.at(state)

    @cached_property
    def most(self) -> dict[str, float]:
        """The largest count that each cell reaches, in a population of the data's own size."""
        counts = [(at.shown, frame.data.times) for frame in self._frames for at in frame.points]
        return {cell: max((getattr(each, cell) / times for each, times in counts), default=0) for cell in CELLS}

    @cached_property
    def finest_threshold(self) -> int:
        """The last decimal place of any threshold."""
        places = (at.threshold.shown.as_tuple().exponent for frame in self._frames for at in frame.points)
        return min(map(int, places), default=0)
