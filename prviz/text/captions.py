"""The live values that a caption may name."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple

from prviz.core.axis import Axis
from prviz.core.bidi import isolated
from prviz.core.families import first_family, share_their_rows
from prviz.core.frames import Frame, OperatingPoint
from prviz.core.intervals import AREAS, Interval, area_interval, is_a_share, share_interval
from prviz.core.metrics import METRICS, NOT_OVER_CLASSES, SHARE_FLAGGED, Metric, hint_for
from prviz.core.points import summed
from prviz.core.scores import Counts, Scores
from prviz.core.thresholds import Threshold
from prviz.core.whole_counts import whole_counts
from prviz.errors import PrvizError, quoted
from prviz.options import translated
from prviz.text.language import ENGLISH, Language
from prviz.text.templates import escaped, fill, slots
from prviz.text.values import HIDDEN, State, Value

_SLOT = re.compile(r"(?P<name>[^@:!]*)(?:@(?P<model>[^:!]*))?(?P<format>[:!].*)?", re.DOTALL)
_DIFFERENCE = re.compile(r"([^:!]+?)(?<!@)[-−]([^:!]+.*)", re.DOTALL)
_MOST_PLACES = 3
_FORMAT = re.compile(r":\.(\d|1[0-5])([%f])")

Kind = Literal["threshold", "count", "percent", "decimal", "cost", "model"]


@dataclass(frozen=True)
class LiveValue:
    meaning: str
    kind: Kind
    """How it is printed. Only a count can choose between a singular and a plural."""
    read: Callable[[Scores, Any], float | None] = lambda model, at: None
    """From a model and its operating point."""
    needs_threshold: bool = True


def _metric(metric: Metric) -> LiveValue:
    kind: Kind = "percent" if metric.percent else "decimal"
    return LiveValue(ENGLISH.inline_formula(metric), kind, lambda model, at: metric.of(at.counts))


def _classes(model: Scores, at: OperatingPoint | None) -> tuple[float, float]:
    """How many positives and negatives there are, rounded as the cells are."""
    if at and at.rounded:
        return at.rounded.tp + at.rounded.fn, at.rounded.fp + at.rounded.tn
    nobody_flagged = Counts(0, 0, model.positives.total, model.negatives.total)
    shown = whole_counts(model, nobody_flagged) or nobody_flagged
    return shown.fn, shown.tn


def _size(model: Scores, at: OperatingPoint | None) -> float:
    total = sum(_classes(model, at))
    return total if isinstance(total, int) else model.size


VALUES = {
    "threshold": LiveValue(
        "The threshold, as the figure shows it", "threshold", lambda _, at: float(at.threshold.shown)
    ),
    "tp": LiveValue("True positives", "count", lambda _, at: at.shown.tp),
    "fp": LiveValue("False positives", "count", lambda _, at: at.shown.fp),
    "fn": LiveValue("False negatives", "count", lambda _, at: at.shown.fn),
    "tn": LiveValue("True negatives", "count", lambda _, at: at.shown.tn),
    "flagged": LiveValue("TP + FP", "count", lambda _, at: at.shown.flagged),
    "not_flagged": LiveValue("FN + TN", "count", lambda _, at: at.shown.fn + at.shown.tn),
    "positives": LiveValue("TP + FN", "count", lambda model, at: _classes(model, at)[0], needs_threshold=False),
    "negatives": LiveValue("FP + TN", "count", lambda model, at: _classes(model, at)[1], needs_threshold=False),
    "size": LiveValue("All rows, or their total weight", "count", _size, needs_threshold=False),
    **{name: _metric(metric) for name, metric in METRICS.items()},
    "share_flagged": LiveValue("Flagged / size", "percent", lambda _, at: SHARE_FLAGGED.of(at.counts)),
    "prevalence": LiveValue("Positives / size", "percent", lambda model, _: model.prevalence, needs_threshold=False),
    "separation": LiveValue("The separation, when it moves", "decimal", needs_threshold=False),
    "average_precision": LiveValue(
        "The area under the curve's steps", "decimal", lambda model, _: model.average_precision, needs_threshold=False
    ),
    "roc_auc": LiveValue(
        "The area under the ROC curve", "decimal", lambda model, _: model.roc_auc, needs_threshold=False
    ),
    "cost": LiveValue("The total cost; needs `costs`", "cost", lambda _, at: at.cost),
    "saving": LiveValue("The cost of flagging nobody, less the cost", "cost", lambda _, at: at.saving),
    "model": LiveValue("The model's name", "model", needs_threshold=False),
}


def live_value(name: str) -> LiveValue:
    return VALUES[name] if name in VALUES else _metric(METRICS[name])


class Mention(NamedTuple):
    """`{recall@2:.1%}` is the second model's recall, as a percentage with one decimal."""

    name: str
    model: int | None = None
    places: int | None = None
    as_percent: bool = False
    less: int | None = None
    """The model whose value is taken away, as in `{tp@2 - tp@1}`."""

    @property
    def last_model(self) -> int:
        return max(abs(self.model or 1), abs(self.less or 1))


class Subject(NamedTuple):
    """What a live value speaks of."""

    model: Scores
    point: OperatingPoint | None
    thresholds: tuple[Threshold, ...] = ()
    """Each group's, if it is several together."""
    repeats_rows: bool = False
    """Whether it is a table's classes together, which count each row several times."""


def subject_in(frame: Frame, index: int) -> Subject:
    """One of the models that are shown."""
    return Subject(frame.models[index], frame.points[index] if frame.points else None)


def everyone_in(frame: Frame) -> Subject:
    """The first model that is shown, with its table's other groups or classes."""
    members = first_family(frame.models)
    if len(members) == 1:
        return subject_in(frame, 0)
    together = frame.dataset.together(tuple(frame.models[index] for index in members))
    points = [frame.points[index] for index in members if frame.points]
    thresholds = tuple(point.threshold for point in points)
    return Subject(together, summed(points) if points else None, thresholds, share_their_rows(frame.models))


def _mention(slot: str) -> Mention:
    if not (difference := _DIFFERENCE.fullmatch(slot)):
        return _single_mention(slot)
    first, second = _single_mention(difference[1].strip()), _single_mention(difference[2].strip())
    if first.name != second.name or not (first.model and second.model) or first.name in ("model", "threshold"):
        raise PrvizError(f"{quoted(f'{{{slot}}}')} is not one number of two models. Write it as in {{tp@2 - tp@1}}.")
    return second._replace(model=first.model, less=second.model)


def _single_mention(slot: str) -> Mention:
    parts, shown = _SLOT.fullmatch(slot), quoted(f"{{{slot}}}")
    assert parts is not None
    name, model = parts["name"].strip(), parts["model"]
    if name not in VALUES and name not in METRICS:
        raise PrvizError(f"{shown} is not a live value. {hint_for(name, VALUES)}")
    if model is not None and not re.fullmatch("-?[1-9][0-9]{0,2}", model):
        raise PrvizError(f"{shown} needs a model's number after the @, as in {{{name}@2}}, or -1 for the last.")
    number = None if model is None else int(model)
    if parts["format"] is None:
        return Mention(name, number)
    if not (style := _FORMAT.fullmatch(parts["format"])):
        raise PrvizError(f"{shown} has an unknown format. Write .N% or .Nf, as in {{recall:.1%}} or {{recall:.3f}}.")
    if live_value(name).kind == "model" or (style[2] == "%" and live_value(name).kind in ("count", "cost")):
        raise PrvizError(f"{shown}: {name} cannot take the format {parts['format'][1:]}. Remove it.")
    return Mention(name, number, int(style[1]), style[2] == "%")


def mentions(template: str) -> Iterator[Mention]:
    for slot in slots(template):
        mention = _mention(slot.name)
        if slot.forms and live_value(mention.name).kind != "count":
            raise PrvizError(f"{{{mention.name}}} is not a count, so it has no singular and plural.")
        yield mention


def needs_threshold(template: str) -> bool:
    return any(live_value(mention.name).needs_threshold for mention in mentions(template))


def as_template(text: str | None, can_fill: Callable[[Mention], bool]) -> str | None:
    """A title in which only live values are slots, and other braces are text. `None` if it has no live value."""

    def is_live(written: str) -> bool:
        try:
            return len(written) > 1 and all(map(can_fill, mentions(written)))
        except PrvizError:
            return False

    pieces = re.split(r"(\{[^{}]+\})", text or "")
    live = [index for index, piece in enumerate(pieces) if index % 2 and is_live(piece)]
    return "".join(each if index in live else escaped(each) for index, each in enumerate(pieces)) if live else None


Caption = Annotated[str, translated(400, check=lambda template: list(mentions(template)))]


@dataclass(frozen=True)
class CaptionFormatter:
    """Puts a frame's numbers into words."""

    axis: Axis
    language: Language
    currency: str = ""
    confidence: float | None = None
    """The level of its intervals."""

    def fill(self, template: str, subject_of: Callable[[int | None], Subject], frame: Frame) -> str:
        """A subject is asked for by the number after the @."""
        named = list(mentions(template))

        def value_of(mention: Mention) -> Value:
            return self.read(mention, subject_of(mention.model), frame)

        def said(slot: str) -> Value:
            mention = _mention(slot)
            compared = [each for each in named if each.name == mention.name and each.places is None and not each.less]
            if mention.less:
                value = self.difference(mention, value_of(mention), value_of(mention._replace(model=mention.less)))
            elif mention in compared and len(compared) > 1:
                apart = self.apart(mention.name, (value_of(each).number for each in compared))
                value = value_of(apart._replace(model=mention.model))
            else:
                value = value_of(mention)
            return Value(self.in_a_sentence(value), singular=value.singular)

        return fill(template, said)

    def in_a_sentence(self, value: Value) -> str:
        return self.language.say("by_convention", value=value.text) if value.is_conventional else value.text

    def read(self, mention: Mention, subject: Subject, frame: Frame) -> Value:
        """Every value that a figure gives comes through here, which is where a story's hiding is enforced."""
        name, language = mention.name, self.language
        live, (model, point, thresholds, repeats_rows) = live_value(name), subject
        if name in frame.emphasis.hidden:
            return Value(HIDDEN, state=State.HIDDEN)
        if live.kind == "model":
            return Value(isolated(model.name) or language.say("all"))
        if repeats_rows and name == "size":
            return self.written(_size(frame.models[0], None), mention)
        if (
            (point is None and live.needs_threshold)
            or (not model.has_scores and name in ("threshold", *AREAS))
            or (repeats_rows and name in NOT_OVER_CLASSES)
        ):
            return Value("–", state=State.ABSENT)
        number = frame.data.separation if name == "separation" else live.read(model, point)
        if number is None:
            if name in METRICS and (convention := METRICS[name].convention) is not None:
                return replace(self.written(convention, mention), state=State.CONVENTION)
            return Value(language.word("undefined"), state=State.UNDEFINED)
        if live.kind == "threshold" and len(set(thresholds)) > 1:
            lowest, *_, highest = sorted(thresholds, key=lambda each: each.value)
            return Value(f"{language.threshold(lowest, self.axis)} – {language.threshold(highest, self.axis)}", number)
        if live.kind == "threshold" and point and (mention.places is None or point.threshold.past):
            return Value(language.threshold(point.threshold, self.axis), number)
        if name == "prevalence" and mention.places is None and frame.data.prevalence is not None:
            return Value(language.exact_percent(frame.data.prevalence), number)
        ends = self._interval(name, subject)
        interval = "–".join(self.written(end, mention).text for end in ends or ())
        return replace(self.written(number, mention), interval=interval, ends=ends)

    def apart(self, name: str, numbers: Iterable[float | None], least_places: int = 0) -> Mention:
        """In the format with the fewest decimals in which different values of it do not read the same."""
        kind = live_value(name).kind
        distinct = {round(number, 12) for number in numbers if number is not None} | {0.0, 1.0}
        formats = [] if kind == "percent" and least_places else [Mention(name)]
        if kind == "percent":
            formats += [Mention(name, places=places, as_percent=True) for places in range(1, _MOST_PLACES + 1)]
        elif kind == "decimal":
            formats += [Mention(name, places=places) for places in range(3, _MOST_PLACES + 3)]

        def tells_apart(mention: Mention) -> bool:
            return len({self.written(number, mention).text for number in distinct}) == len(distinct)

        return next(filter(tells_apart, formats), formats[-1])

    def difference(self, mention: Mention, one: Value, other: Value) -> Value:
        """Two shares differ by points, unless a format is given."""
        if one.number is None:
            return one
        if other.number is None:
            return other
        if one.is_conventional or other.is_conventional:
            return Value(self.language.word("undefined"), state=State.UNDEFINED)
        number = one.number - other.number
        if live_value(mention.name).kind == "percent" and mention.places is None:
            return Value(self.language.say("points", number=self.language.decimal(100 * number, 1)), number)
        return self.written(number, mention)

    def _interval(self, name: str, subject: Subject) -> Interval | None:
        if not self.confidence or subject.repeats_rows:
            return None
        if name in AREAS:
            return area_interval(name, subject.model, self.confidence)
        if subject.point and is_a_share(name):
            return share_interval(name, subject.point.counts, self.confidence)
        return None

    def written(self, number: float, mention: Mention) -> Value:
        language, kind, places = self.language, live_value(mention.name).kind, mention.places
        if kind == "cost":
            return Value(language.money(number, self.currency, places), number)
        if places is not None:
            text = language.percent(number, places) if mention.as_percent else language.decimal(number, places)
            return Value(text, number, singular=language.amount(round(number, places)).singular)
        if kind == "count":
            return language.amount(number)
        return Value(language.percent(number) if kind == "percent" else language.area(number), number)
