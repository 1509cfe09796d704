"""The live values that a caption may name."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from prviz.core.axis import Axis
from prviz.core.frames import Frame, OperatingPoint
from prviz.core.metrics import METRICS, SHARE_FLAGGED, Metric, hint_for
from prviz.core.scores import Scores
from prviz.core.thresholds import Threshold
from prviz.errors import PrvizError, quoted
from prviz.options import translated
from prviz.text.language import HIDDEN, Language
from prviz.text.language_files import LanguageFile
from prviz.text.templates import Amount, fill, slots

_SLOT = re.compile(r"(?P<name>[^@:!]*)(?:@(?P<model>[^:!]*))?(?P<format>[:!].*)?", re.DOTALL)
_ENGLISH = Language(LanguageFile("en"))
_FORMAT = re.compile(r":\.(\d|1[0-5])([%f])")


@dataclass(frozen=True)
class Value:
    meaning: str
    kind: Literal["threshold", "count", "percent", "decimal", "cost", "model"]
    """How it is printed. Only a count can choose between a singular and a plural."""
    read: Callable[[Scores, OperatingPoint], float | None] = lambda model, at: None
    cells: tuple[str, ...] = ()
    """The cells that it changes with, and would give away."""


def _metric(metric: Metric) -> Value:
    kind: Literal["percent", "decimal"] = "percent" if metric.percent else "decimal"
    return Value(_ENGLISH.inline_formula(metric), kind, lambda model, at: metric.of(at.counts))


VALUES = {
    "threshold": Value("The threshold, as the figure shows it", "threshold", lambda _, at: float(at.threshold.shown)),
    "tp": Value("True positives", "count", lambda _, at: at.counts.tp, ("tp",)),
    "fp": Value("False positives", "count", lambda _, at: at.counts.fp, ("fp",)),
    "fn": Value("False negatives", "count", lambda _, at: at.counts.fn, ("fn",)),
    "tn": Value("True negatives", "count", lambda _, at: at.counts.tn, ("tn",)),
    "flagged": Value("TP + FP", "count", lambda _, at: at.counts.flagged, ("tp", "fp")),
    "not_flagged": Value("FN + TN", "count", lambda _, at: at.counts.fn + at.counts.tn, ("fn", "tn")),
    "positives": Value("TP + FN", "count", lambda model, _: model.positives.total),
    "negatives": Value("FP + TN", "count", lambda model, _: model.negatives.total),
    "size": Value("All rows, or their total weight", "count", lambda model, _: model.size),
    **{name: _metric(metric) for name, metric in METRICS.items()},
    "share_flagged": Value("Flagged / size", "percent", lambda _, at: SHARE_FLAGGED.of(at.counts), ("tp", "fp")),
    "prevalence": Value("Positives / size", "percent", lambda model, _: model.prevalence),
    "separation": Value("The separation, when it moves", "decimal"),
    "average_precision": Value("The area under the curve's steps", "decimal", lambda model, _: model.average_precision),
    "roc_auc": Value("The area under the ROC curve", "decimal", lambda model, _: model.roc_auc),
    "cost": Value("The total cost; needs `costs`", "cost", lambda _, at: at.cost),
    "model": Value("The model's name", "model"),
}


class Mention(NamedTuple):
    """`{recall@2:.1%}` is the second model's recall, as a percentage with one decimal."""

    name: str
    model: int | None = None
    places: int | None = None
    as_percent: bool = False


class Subject(NamedTuple):
    """What a live value speaks of."""

    model: Scores
    point: OperatingPoint
    thresholds: tuple[Threshold, ...] = ()
    """Each group's, if it is several together."""


def _mention(slot: str) -> Mention:
    parts, shown = _SLOT.fullmatch(slot), quoted(f"{{{slot}}}")
    assert parts is not None
    name, model = parts["name"].strip(), parts["model"]
    if name not in VALUES:
        raise PrvizError(f"{shown} is not a live value. {hint_for(name, VALUES)}")
    if model is not None and not re.fullmatch("[1-9][0-9]?", model):
        raise PrvizError(f"{shown} needs a model's number after the @, as in {{{name}@2}}.")
    number = None if model is None else int(model)
    if parts["format"] is None:
        return Mention(name, number)
    if not (style := _FORMAT.fullmatch(parts["format"])):
        raise PrvizError(f"{shown} has an unknown format. Write .N% or .Nf, as in {{recall:.1%}} or {{recall:.3f}}.")
    if VALUES[name].kind == "model" or (style[2] == "%" and VALUES[name].kind in ("count", "cost")):
        raise PrvizError(f"{shown}: {name} cannot take the format {parts['format'][1:]}. Remove it.")
    return Mention(name, number, int(style[1]), style[2] == "%")


def mentions(template: str) -> Iterator[Mention]:
    for slot in slots(template):
        mention = _mention(slot.name)
        if slot.forms and VALUES[mention.name].kind != "count":
            raise PrvizError(f"{{{mention.name}}} is not a count, so it has no singular and plural.")
        yield mention


Caption = Annotated[str, translated(400, check=lambda template: list(mentions(template)))]


@dataclass(frozen=True)
class CaptionFormatter:
    """Puts a frame's numbers into words."""

    axis: Axis
    language: Language
    currency: str = ""

    def fill(self, template: str, subjects: Mapping[int | None, Subject], frame: Frame) -> str:
        """`subjects` are by the number after the @."""

        def value(slot: str) -> Amount | str:
            mention = _mention(slot)
            return self.value(mention, subjects[mention.model], frame)

        return fill(template, value)

    def value(self, mention: Mention, subject: Subject, frame: Frame) -> Amount | str:
        name, places = mention.name, mention.places
        language, value = self.language, VALUES[name]
        model, point = subject.model, subject.point
        if frame.emphasis.hidden.intersection((name, *value.cells)):
            return HIDDEN
        if value.kind == "model":
            return model.name or language.say("all")
        if value.kind == "threshold" and len(set(subject.thresholds)) > 1:
            lowest, *_, highest = sorted(subject.thresholds, key=lambda each: each.value)
            return f"{language.threshold(lowest, self.axis)} – {language.threshold(highest, self.axis)}"
        if value.kind == "threshold" and (places is None or point.threshold.past):
            return language.threshold(point.threshold, self.axis)
        if name == "prevalence" and places is None and frame.data.prevalence is not None:
            return language.exact_percent(frame.data.prevalence)
        number = frame.data.separation if name == "separation" else value.read(model, point)
        if number is not None:
            return self._number(number, mention)
        if name in METRICS and (convention := METRICS[name].convention) is not None:
            return language.say("by_convention", value=self._number(convention, mention))
        return language.word("undefined")

    def _number(self, number: float, mention: Mention) -> Amount | str:
        language, kind, places = self.language, VALUES[mention.name].kind, mention.places
        if kind == "cost":
            return language.money(number, self.currency, places)
        if places is not None:
            text = language.percent(number, places) if mention.as_percent else language.decimal(number, places)
            return Amount(text, language.amount(round(number, places)).singular)
        if kind == "count":
            return language.amount(number)
        return language.percent(number) if kind == "percent" else language.area(number)
