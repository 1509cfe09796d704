"""What a panel is given."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from prviz.core.axis import Axis
from prviz.core.costs import Prices
from prviz.core.dataset import Dataset, DataState
from prviz.core.frames import Emphasis, Frame, OperatingPoint
from prviz.core.metrics import METRICS, Metric
from prviz.core.scores import Scores
from prviz.marks.typesetting import shapes
from prviz.scene.figure import Quadrants
from prviz.style.theme import MOST_COLOURED_MODELS
from prviz.text.descriptions import Describer
from prviz.text.language import HIDDEN, Language

A_HANDFUL = 4
_MOST_SAMPLES = 9


@dataclass(frozen=True)
class PanelContext:
    """All that stays the same while a figure plays."""

    frames: Sequence[Frame]
    """Every frame to come, so that room is made for the widest."""
    describer: Describer
    prices: Prices | None
    quadrants: Quadrants

    @property
    def axis(self) -> Axis:
        return self.describer.formatter.axis

    @property
    def language(self) -> Language:
        return self.describer.formatter.language

    @property
    def dataset(self) -> Dataset:
        return self.frames[0].dataset

    @property
    def metrics(self) -> list[Metric]:
        return [METRICS[name] for name in self.describer.metrics]

    @cached_property
    def models(self) -> tuple[Scores, ...]:
        """Those on the first frame. Every frame has as many."""
        return self.frames[0].models

    @property
    def crowded(self) -> bool:
        """Whether there are too many models for each to have its own lanes and plots."""
        return len(self.models) > A_HANDFUL

    @cached_property
    def states(self) -> list[DataState]:
        return list(dict.fromkeys(frame.data for frame in self.frames))

    @property
    def data_moves(self) -> bool:
        return len(self.states) > 1

    @cached_property
    def samples(self) -> list[Frame]:
        """Frames that between them show how far the data moves."""
        by_state = list({frame.data: frame for frame in self.frames}.values())
        spread = (by_state[round(step * (len(by_state) - 1) / (_MOST_SAMPLES - 1))] for step in range(_MOST_SAMPLES))
        stops = (frame for frame in self.frames if frame.stop is not None)
        return list({frame.data: frame for frame in (*spread, *stops)}.values())

    @property
    def rests(self) -> list[Frame]:
        """Those that are looked at for long: a story's stops, or a still."""
        return [frame for frame in self.frames if frame.stop is not None or len(self.frames) == 1]

    @cached_property
    def extremes(self) -> list[DataState]:
        """What a scale must hold: the data of the sampled frames, and each model that takes a turn."""
        turns = {state.model: state for state in self.states if state.model is not None}
        return list(dict.fromkeys([*(frame.data for frame in self.samples), *turns.values()]))

    def every_model(self) -> Iterator[Scores]:
        for state in self.extremes:
            yield from self.dataset.at(state)

    @cached_property
    def points(self) -> list[OperatingPoint]:
        return list({point.counts: point for frame in self.frames for point in frame.points}.values())

    @cached_property
    def count_shapes(self) -> list[str]:
        """Of every count that a cell will show."""
        return shapes(map(self.language.count, {count for at in self.points for count in vars(at.counts).values()}))

    def model_colour(self, index: int) -> str:
        return f"model.{index}" if len(self.models) <= MOST_COLOURED_MODELS else "muted"

    def model_name(self, model: Scores) -> str:
        """A bare number, as of a fold, would read as a value."""
        return f"#{model.name}" if model.name.isdecimal() and len(model.name) < 4 else model.name

    def position(self, point: OperatingPoint) -> float:
        return float(self.axis.position(float(point.threshold.shown)))

    def count_text(self, cell: str, point: OperatingPoint, emphasis: Emphasis) -> str:
        return HIDDEN if cell in emphasis.hidden else self.language.count(getattr(point.counts, cell))

    def metric_text(self, metric: Metric, point: OperatingPoint, emphasis: Emphasis) -> str:
        return HIDDEN if metric.name in emphasis.hidden else self.language.metric_value(metric, point.counts)

    @property
    def classes(self) -> tuple[bool, bool]:
        """Whether each lane, from the top, holds the positives: the order of the matrix."""
        positives_first = self.quadrants[0][0] in ("tp", "fn")
        return positives_first, not positives_first


def cell_of(positive: bool, flagged: bool) -> str:
    return (("tn", "fp"), ("fn", "tp"))[positive][flagged]


def class_of(cell: str) -> str:
    """The true class, as a term and as a colour."""
    return "positive" if cell in ("tp", "fn") else "negative"


def decision_of(cell: str) -> str:
    return "flagged" if cell in ("tp", "fp") else "not_flagged"


def is_lit(name: str, emphasis: Emphasis) -> bool:
    """Whether a cell or a metric keeps its colour under the spotlight."""
    lit = emphasis.spotlight
    return lit is None or name == lit or name in METRICS[lit].cells or name in emphasis.cited
