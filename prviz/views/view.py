"""The only way from a frame to a panel. What a story hides is withheld here, so no panel has to remember it."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from prviz.core.costs import Prices
from prviz.core.dataset import Dataset, DataState
from prviz.core.differences import Two, are_paired, area_difference, changes_between, share_difference
from prviz.core.families import are_two_rivals, share_their_rows, sizes_differ
from prviz.core.frames import Frame, OperatingPoint, StopMarker
from prviz.core.intervals import AREAS, is_a_share
from prviz.core.metrics import METRICS, NOT_OVER_CLASSES, Metric
from prviz.core.outcomes import Quadrants, cell_of, class_of, decision_of
from prviz.core.sample import Individuals, Ranks, Sample
from prviz.core.scores import A_HANDFUL, CELLS, Scores
from prviz.core.specs import Bound
from prviz.style.look import Ink, Look
from prviz.text.captions import CaptionFormatter, Mention, Subject, everyone_in
from prviz.text.descriptions import Describer
from prviz.text.language import Language
from prviz.text.values import HIDDEN, Value


@dataclass(frozen=True)
class Stage:
    """All that stays the same while a figure plays."""

    dataset: Dataset
    states: tuple[DataState, ...]
    describer: Describer
    prices: Prices | None
    quadrants: Quadrants
    sample: Sample
    """Of the whole population."""
    closer: Sample
    """For panels that tell the four cells apart. It is finer if positives are rare."""
    looks: Sequence[Look]
    """For each page."""

    @property
    def language(self) -> Language:
        return self.describer.formatter.language


def tint_of(cell: str) -> str:
    """A ground that takes little ink, and that dots stand out on."""
    return f"{class_of(cell)}/{20 if decision_of(cell) == 'flagged' else 7}"


def _signed(number: float, text: str) -> str:
    return f"+{text}" if number > 0 else text


class Side(NamedTuple):
    """The individuals of one class on one side of the threshold; or all of them, if there is no threshold."""

    name: str
    """A cell, or else a class."""
    ranks: Ranks
    fill: str


class View:
    """`index` counts among the models that are shown."""

    def __init__(self, frame: Frame, stage: Stage) -> None:
        self._frame, self._stage = frame, stage
        self._values: dict[tuple[str, int], Value] = {}
        self._formats: dict[str, Mention] = {}

    @property
    def look(self) -> Look:
        return self._stage.looks[self._frame.page]

    @property
    def data(self) -> DataState:
        return self._frame.data

    @property
    def models(self) -> tuple[Scores, ...]:
        """What is worked out from these belongs in a plot's layer, which names the values that it reveals."""
        return self._frame.models

    @property
    def indices(self) -> range:
        """Of the models that have a threshold: all of them, or none."""
        return range(len(self._frame.points))

    @property
    def is_a_rest(self) -> bool:
        """Whether the scene names this threshold, rather than passing it on the way."""
        return self._frame.stop is not None or self._frame.spec is not None

    @property
    def headings(self) -> tuple[str | None, str | None]:
        """The title and the subtitle, if they hold live values."""
        return self._frame.title, self._frame.subtitle

    @property
    def is_validated(self) -> bool:
        return any(point.validated for point in self._frame.points)

    def bound_of(self, index: int) -> Bound | None:
        return self._frame.points[index].bound if self._frame.points else None

    @property
    def bound(self) -> Bound | None:
        return self._frame.emphasis.bound

    @property
    def markers(self) -> tuple[StopMarker, ...]:
        return self._frame.emphasis.markers

    @property
    def caption(self) -> tuple[str, str]:
        """Its text, and what it shares with the captions that differ from it only in their numbers."""
        return self._frame.caption, self._frame.wording

    def traced(self, index: int) -> tuple[float, float] | None:
        """The lowest and the highest threshold so far."""
        return self._frame.traced[index] if self._frame.traced else None

    def hides(self, names: Collection[str]) -> bool:
        return not self._frame.emphasis.hidden.isdisjoint(names)

    def value(self, name: str, index: int = 0) -> Value:
        """Any live value that a caption may name."""
        if (name, index) not in self._values:
            self._values[name, index] = self._read(Mention(name), Subject(self.models[index], self._point(index)))
        return self._values[name, index]

    def compared(self, name: str, index: int) -> Value:
        """As a table gives it: with the digits that tell the models apart, and a cost for each row if sizes differ."""
        return self._for_a_table(name, Subject(self.models[index], self._point(index)))

    def together(self, name: str) -> Value:
        """Of a table's groups or classes."""
        return self._for_a_table(name, everyone_in(self._frame))

    def mean(self, name: str) -> Value:
        """Of a metric or an area, over the models for which it is defined. That of counts would form no real matrix."""
        values = [self.value(name, index) for index in range(len(self.models))]
        numbers = [value.number or 0 for value in values if value.is_measured]
        if name not in (*METRICS, *AREAS):
            return Value("")
        if not numbers or (name in NOT_OVER_CLASSES and share_their_rows(self.models)):
            return self.together(name)
        return self._formatter.written(fmean(numbers), self._format_of(name))

    def difference(self, name: str) -> Value:
        """The second model's less the first's, with its sign and its interval."""
        formatter, level = self._formatter, self._formatter.confidence
        value = formatter.difference(Mention(name), self.compared(name, 1), self.compared(name, 0))
        ends = None
        if level and value.number is not None and are_two_rivals(self.models):
            if name in AREAS:
                ends = area_difference(name, self._two, level)
            elif is_a_share(name):
                ends = share_difference(name, self._two, (self.cut(0), self.cut(1)), level)
        places, unit = (3, 1) if name in AREAS else (1, 100)
        interval = formatter.language.between.join(
            _signed(end, formatter.language.decimal(unit * end, places)) for end in ends or ()
        )
        return replace(value, text=_signed(value.number or 0, value.text), interval=interval)

    def pairing(self) -> str:
        """What a difference rests on."""
        if not are_two_rivals(self.models):
            return ""
        if are_paired(self._two):
            return self._stage.language.say("same_rows")
        return self._stage.language.say("separate_rows") if self._formatter.confidence else ""

    def changes(self, cell: str) -> str:
        """How many rows the second model brings into a flagged cell, and how many it takes out."""
        if cell not in ("tp", "fp") or not are_paired(self._two) or self.hides(CELLS):
            return ""
        counts = changes_between(self._two, (self.cut(0), self.cut(1)))
        gained, lost = map(self._stage.language.count, counts[:2] if cell == "tp" else counts[2:])
        return self._stage.language.say(f"changed_{cell}", gained=gained, lost=lost)

    @property
    def _two(self) -> Two:
        return self.models[0], self.models[1]

    def _for_a_table(self, name: str, subject: Subject) -> Value:
        value = self._read(self._format_of(name), subject)
        if name == "cost" and value.number is not None and sizes_differ(self.models):
            return self._formatter.written(value.number / subject.model.size, Mention(name))
        return value

    def _format_of(self, name: str) -> Mention:
        """While the threshold moves, the number of digits stays as it is."""
        if name not in self._formats:
            are_few = len(self.models) <= A_HANDFUL
            is_read = self.is_a_rest and are_few
            numbers = [self.value(name, index).number for index in range(len(self.models))] if is_read else []
            self._formats[name] = self._formatter.apart(name, numbers, least_places=1 if are_few else 0)
        return self._formats[name]

    @property
    def _formatter(self) -> CaptionFormatter:
        return self._stage.describer.formatter

    def _read(self, mention: Mention, subject: Subject) -> Value:
        return self._formatter.read(mention, subject, self._frame)

    def fraction(self, metric: Metric) -> tuple[str, str]:
        """The numbers above and below a metric's line."""
        at, language = self._point(0), self._stage.language
        if at is None or self.hides([metric.name]):
            return HIDDEN, HIDDEN
        written = language.count if metric.counted else language.compact
        above, below = metric.parts(at.shown)
        return written(above), written(below)

    def equals_sign(self, metric: Metric) -> str:
        """Expected counts are rounded, and the metric is not."""
        at = self._point(0)
        if at is None or at.rounded is None or self.hides([metric.name]):
            return "="
        exact, rounded = metric.of(at.counts), metric.of(at.rounded)
        return "=" if exact == rounded or (exact and rounded and math.isclose(exact, rounded)) else "≈"

    def cell_name(self, cell: str, in_a_sentence: bool = False) -> str:
        """In the singular or the plural, by its count."""
        return self._stage.language.word(cell, 1 if self.value(cell).singular else 2, in_a_sentence)

    def counted(self, cell: str) -> str:
        """As in "15 false alarms"."""
        return f"{self.value(cell).text} {self.cell_name(cell, in_a_sentence=True)}"

    def labelled(self, quantity: str) -> str:
        """What moves, with its name: "Threshold 35%"."""
        return self._stage.describer.labelled(quantity, self._frame)

    def told(self, sentence: Callable[[Describer, Frame], str]) -> str:
        """One of the describer's sentences about this frame."""
        return sentence(self._stage.describer, self._frame)

    def threshold(self, index: int) -> float:
        """Where it stands on the score axis."""
        return float(self._formatter.axis.clamped(self._frame.points[index].threshold.shown))

    def cut(self, index: int = 0, earlier: bool = False) -> float:
        """The score that parts the individuals; with `earlier`, as it was before some of a few just crossed."""
        points = self._frame.came_from if earlier and self._frame.came_from else self._frame.points
        return points[index].threshold.value

    @property
    def wake(self) -> tuple[tuple[float, float], ...]:
        return self._frame.wake

    def has_just_changed(self, cell: str) -> bool:
        before = self._frame.came_from
        return before is not None and getattr(before[0].counts, cell) != getattr(self._frame.points[0].counts, cell)

    def individuals(self, sample: Sample, positive: bool, index: int = 0) -> Individuals:
        """They stay in sight when a count is hidden: counting them is the exercise."""
        return sample.individuals(self.models[index], positive)

    def sides(self, sample: Sample, positive: bool, index: int = 0) -> list[Side]:
        """From the low scores to the high ones."""
        model, at = self.models[index], self._point(index)
        if at is None:
            name = "positive" if positive else "negative"
            return [Side(name, sample.whole_class(model, positive), name)]
        cells = [cell_of(positive, flagged) for flagged in (model.lower_is_positive, not model.lower_is_positive)]
        ranks = sample.either_side(model, positive, at.threshold.value, [getattr(at.shown, cell) for cell in cells])
        return [Side(cell, each, self.dot_fill(cell)) for cell, each in zip(cells, ranks, strict=True)]

    def is_lit(self, name: str) -> bool:
        """Whether a cell or a metric keeps its colour under the spotlight."""
        lit, cited = self._frame.emphasis.spotlight, self._frame.emphasis.cited
        return lit is None or name == lit or name in cited or (lit in METRICS and name in METRICS[lit].cells)

    def dot_fill(self, cell: str) -> str:
        return cell if self.is_lit(cell) else "muted/25"

    def cell_ink(self, cell: str) -> Ink:
        if not self.is_lit(cell):
            return Ink("muted", "faded")
        return Ink("ink", tint_of(cell)) if self.look.has_pale_cells else Ink("auto", cell)

    def class_ink(self, cell: str) -> Ink:
        """For words about a cell that stand on the page's own ground."""
        return Ink(class_of(cell) if self.is_lit(cell) else "muted")

    def _point(self, index: int) -> OperatingPoint | None:
        return self._frame.points[index] if self._frame.points else None
