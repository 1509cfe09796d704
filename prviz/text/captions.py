"""The live values that a caption may name."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from prviz.core.axis import Axis
from prviz.core.frames import OperatingPoint
from prviz.core.rules import Prices
from prviz.core.scores import Scores
from prviz.errors import PrvizError, quoted, suggestion
from prviz.options import translated
from prviz.text.language import Language
from prviz.text.templates import fill, slots


@dataclass(frozen=True)
class Value:
    meaning: str
    kind: str
    """How it is printed. Only a `count` can choose between a singular and a plural."""
    read: Callable[[Scores, OperatingPoint], float | None] = lambda model, at: None


VALUES = {
    "threshold": Value("The threshold, as the figure shows it", "threshold"),
    "tp": Value("True positives", "count", lambda model, at: at.counts.tp),
    "fp": Value("False positives", "count", lambda model, at: at.counts.fp),
    "fn": Value("False negatives", "count", lambda model, at: at.counts.fn),
    "tn": Value("True negatives", "count", lambda model, at: at.counts.tn),
    "flagged": Value("TP + FP", "count", lambda model, at: at.counts.flagged),
    "not_flagged": Value("FN + TN", "count", lambda model, at: at.counts.fn + at.counts.tn),
    "positives": Value("TP + FN", "count", lambda model, at: model.positives.total),
    "negatives": Value("FP + TN", "count", lambda model, at: model.negatives.total),
    "size": Value("All rows, or their total weight", "count", lambda model, at: model.size),
    "precision": Value("TP / (TP + FP)", "percent", lambda model, at: at.counts.precision),
    "recall": Value("TP / (TP + FN)", "percent", lambda model, at: at.counts.recall),
    "share_flagged": Value("Flagged / size", "percent", lambda model, at: at.counts.flagged / model.size),
    "prevalence": Value("Positives / size", "percent", lambda model, at: model.prevalence),
    "f1": Value("2 TP / (2 TP + FP + FN)", "area", lambda model, at: at.counts.f1),
    "average_precision": Value("The area under the curve's steps", "area", lambda model, at: model.average_precision),
    "roc_auc": Value("The area under the ROC curve", "area", lambda model, at: model.roc_auc),
    "cost": Value("The total cost; needs `costs`", "cost"),
    "model": Value("The model's name", "model"),
}


def values_named(template: str) -> Iterator[tuple[str, int]]:
    """Each value in a caption, with the number of its model: `{recall@2}` is the second model's."""
    for slot, forms in slots(template):
        name, at, number = slot.partition("@")
        if name not in VALUES:
            raise PrvizError(f"{quoted('{' + slot + '}')} is not a live value. {suggestion(name, VALUES)}")
        if at and number not in list("123456789"):
            raise PrvizError(f"{quoted('{' + slot + '}')} needs a model's number after the @, as in {{{name}@2}}.")
        if forms and VALUES[name].kind != "count":
            raise PrvizError(f"{{{name}}} is not a count, so it has no singular and plural.")
        yield name, int(number or 1)


Caption = Annotated[str, translated(400, check=lambda template: list(values_named(template)))]


@dataclass(frozen=True)
class CaptionFormatter:
    """Puts a frame's numbers into words."""

    models: tuple[Scores, ...]
    axis: Axis
    language: Language
    prices: Prices | None

    def fill(self, template: str, readings: Sequence[OperatingPoint], model: int = 0) -> str:
        def lookup(slot: str) -> object:
            name, _, number = slot.partition("@")
            index = int(number) - 1 if number else model
            return self._value(name, self.models[index], readings[index])

        return fill(template, lookup)

    def for_each_model(self, phrase: str, readings: Sequence[OperatingPoint]) -> str:
        texts = [self.fill(self.language.phrases[phrase], readings, index) for index in range(len(readings))]
        if len(texts) > 1:
            named = zip(self.models, texts, strict=True)
            texts = [self.language.say("alt_model", model=model.name, text=text) for model, text in named]
        return " ".join(texts)

    def _value(self, name: str, model: Scores, reading: OperatingPoint) -> object:
        language, value = self.language, VALUES[name]
        number = value.read(model, reading)
        match value.kind:
            case "threshold":
                return language.threshold(reading.cut, self.axis)
            case "model":
                return model.name
            case "cost" if self.prices:
                return language.money(self.prices.total(reading.counts), self.prices.currency)
            case "count" if number is not None:
                return language.amount(number)
            case "percent":
                conventional = language.say("by_convention", value=language.percent(1))
                return conventional if number is None else language.percent(number)
        return language.say("undefined") if number is None else language.area(number)
