"""Filling in the built-in lesson: thresholds that make its points on this data, and words that are true of it."""

from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np

from prviz.core.axis import Axis
from prviz.core.axis_choice import axis_for
from prviz.core.metrics import DEFAULT_METRICS, METRICS, Metric
from prviz.core.scores import Scores, as_written
from prviz.core.thresholds import Threshold, shortest
from prviz.errors import SettingError, listing, quoted
from prviz.options import ValidationContext
from prviz.scene.model import Scene
from prviz.scene.motion import Stop, lesson_outline
from prviz.text.class_names import language_for
from prviz.text.language import Language
from prviz.text.templates import escaped

_CLEAR = 0.1
"""How far from 0.5 the ROC AUC must be for one class to be said to score higher."""
_NEAR_ENOUGH = 0.12
"""A round threshold may flag this much more or less than was aimed for."""
_SIZE_OF = {"flagged": "flagged", "not_flagged": "not_flagged", "positive": "positives", "negative": "negatives"}


def with_lesson(scene: Scene, models: tuple[Scores, ...]) -> Scene:
    """The scene itself, unless its story is `explain` and still has to be written."""
    if not scene.awaits_its_lesson:
        return scene
    context = ValidationContext(Path(), scene.language.code)
    stops = tuple(Stop.model_validate(stop, context=context) for stop in lesson_stops(scene, models))
    lesson = _Lesson(scene, models[0])
    return scene.model_copy(update={"story": stops, "caption": scene.caption or lesson.moving_caption()})


def lesson_stops(scene: Scene, models: tuple[Scores, ...]) -> list[dict[str, Any]]:
    """As a scene file would hold them."""
    if len(models) > 1:
        names = listing((quoted(model.name) for model in models), most=4)
        remedy = "Choose one with --score COLUMN, or score: in the scene, and leave out by and further classes."
        raise SettingError(f"the lesson explains one model, and the data has {names}. {remedy}", ("story",))
    if not models[0].negatives.total:
        raise SettingError("the lesson needs both classes, and no row is negative. Check the labels.", ("story",))
    chosen = _Lesson(scene, models[0]).choices()

    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: filled(each) for key, each in value.items()}
        if isinstance(value, list):
            return [filled(each) for each in value]
        return chosen[value[1:]] if isinstance(value, str) and value.startswith("$") else value

    return [filled(stop) for stop in lesson_outline()]


class _Lesson:
    def __init__(self, scene: Scene, model: Scores) -> None:
        self._scene, self._model = scene, model
        self._language: Language = language_for(scene.language, dict(scene.words), [model])
        self._axis: Axis = axis_for([model])
        first, second, *_ = dict.fromkeys([*scene.metrics, *DEFAULT_METRICS])
        self._metrics = METRICS[first], METRICS[second]
        self._is_roc = bool({first, second} & {"specificity", "fpr"}) and "precision" not in (first, second)
        self._ranking = (model.roc_auc or 0) - 0.5
        self._is_perfect = model.roc_auc == 1 and not model.positives.unscored

    def choices(self) -> dict[str, Any]:
        say, (first, second) = self._language.template, self._metrics
        strict, usual, loose, everyone, fewest = self._thresholds()
        curve = "roc" if self._is_roc else "pr_curve"
        axes = (METRICS["recall"], METRICS["fpr" if self._is_roc else "precision"])
        titles = {
            f"{name}_title": self._language.say(f"lesson_{name}_title")
            for name in ("opening", "scores", "threshold", "outcomes", "trade", "point", "curve", "chance")
        }
        points = {"strict": strict, "usual": usual, "loose": loose, "everyone": everyone, "fewest": fewest}
        return {
            **titles,
            **{name: self._written(threshold) for name, threshold in points.items()},
            "opening_title": self._scene.title or titles["opening_title"],
            "opening": say("lesson_opening"),
            "scores": self._about_the_scores(),
            "threshold": say("lesson_threshold", higher=self._direction(flagged_side=True)),
            "outcomes": say("lesson_outcomes", fp=self._counted("fp"), fn=self._counted("fn")),
            "first": first.name,
            "first_title": self._metric_title(first),
            "first_caption": self._metric_caption(first),
            "second": second.name,
            "second_title": self._metric_title(second),
            "second_caption": self._metric_caption(second),
            "stricter": self._trade("lesson_stricter", usual, strict),
            "looser": self._trade("lesson_looser", strict, loose),
            "traced_curve": {curve: {"reveal": True, "no_skill": False}},
            "whole_curve": {curve: {"shade": True}},
            "point": say("lesson_point", first=self._clause("is", axes[0]), second=self._clause("is", axes[1])),
            "loosest": say("lesson_loosest", first=self._clause("is", axes[0]), second=self._clause("is", axes[1])),
            "curve": say("lesson_curve"),
            "chance": self._against_chance(),
        }

    def moving_caption(self) -> str:
        first, second = (self._clause("is", metric) for metric in self._metrics)
        return self._language.template("lesson_moving", first=first, second=second)

    def _thresholds(self) -> list[Threshold]:
        """A strict, a usual and a loose one, and then the two ends."""
        model, flagged = self._model, self._model.curve.flagged
        positives, negatives, last = model.positives.scored, model.negatives.scored, len(flagged) - 1

        def nearest(count: float) -> int:
            return int(np.abs(flagged - count).argmin())

        # A few more than there are positives, so that precision and recall differ.
        usual = nearest(positives if self._is_perfect else positives + min(positives, negatives) / 4)
        usual = min(max(usual, 1), last - 1) if last > 1 and not self._is_perfect else usual
        strict = min(nearest(0.4 * flagged[usual]), usual - 1)
        precision = METRICS["precision"].along(model.curve)
        if len(more_precise := np.flatnonzero(precision[:usual] > precision[usual] + 0.01)) and self._ranking > 0:
            strict = int(more_precise[np.abs(more_precise - strict).argmin()])
        loose = min(max(nearest(min(2.4 * positives, positives + 0.7 * negatives)), usual + 1), last)
        rounded = [self._round(index) for index in (strict, usual, loose)]
        # Rounding must not change their order.
        counts = [model.counts(each.value).flagged for each in rounded]
        if not counts[0] < counts[1] < counts[2]:
            rounded = [self._exact(index) for index in (strict, usual, loose)]
        return [*rounded, self._exact(last), self._exact(0)]

    def _exact(self, index: int) -> Threshold:
        """-1 flags nobody."""
        model = self._model
        score = as_written(model.curve.thresholds[index]) if index >= 0 else model.flagging_nobody()
        return shortest(score, [model], self._axis)

    def _round(self, index: int) -> Threshold:
        """The roundest that flags about as many."""
        exact, model = self._exact(index), self._model
        wanted = model.counts(exact.value).flagged
        slack = 0 if self._is_perfect else _NEAR_ENOUGH * wanted
        place = self._axis.exponent(float(exact.shown))
        for step in (Decimal(digit).scaleb(place) for digit in (10, 5, 1) if not exact.past):
            candidate = Threshold((round(exact.shown / step) * step).normalize())
            if candidate.shown and abs(model.counts(candidate.value).flagged - wanted) <= slack:
                return candidate
        return exact

    def _written(self, threshold: Threshold) -> str:
        shown = threshold.shown
        number = f"{shown.scaleb(2).normalize():f}%" if self._axis.percent else f"{shown.normalize():f}"
        return f"{threshold.sign} {number}".strip()

    def _direction(self, flagged_side: bool) -> str:
        return escaped(self._language.say("lower" if flagged_side == self._model.lower_is_positive else "higher"))

    def _about_the_scores(self) -> str:
        say = self._language.template
        if self._is_perfect:
            return say("lesson_apart", higher=self._direction(flagged_side=True))
        if self._ranking >= _CLEAR:
            return say("lesson_overlap", higher=self._direction(flagged_side=True))
        if self._ranking <= -_CLEAR:
            return say("lesson_backwards", higher=self._direction(flagged_side=False))
        return say("lesson_alike")

    def _counted(self, cell: str) -> str:
        """Its count, and its name in the number that agrees."""
        one, many = (self._language.word(cell, count, in_a_sentence=True) for count in (1, 2))
        if one == many or set(one + many) & set("{}|"):
            return f"{{{cell}}} {escaped(many)}"
        return f"{{{cell}}} {{{cell}|{one}|{many}}}"

    def _metric_title(self, metric: Metric) -> str:
        language = self._language
        return language.say(f"lesson_{metric.name}") if metric.name in DEFAULT_METRICS else language.word(metric.name)

    def _metric_caption(self, metric: Metric) -> str:
        language, value = self._language, f"{{{metric.name}}}"
        if metric.name in DEFAULT_METRICS:
            return language.template(f"lesson_{metric.name}_caption")
        if (share := metric.share) is None:
            return language.template("lesson_metric", name=escaped(language.word(metric.name)), value=value)
        (part, whole), (cell,) = share, metric.cells_above
        return language.template(
            "lesson_share",
            size=f"{{{_SIZE_OF[whole]}}}",
            whole=escaped(language.word(whole)),
            count=f"{{{cell}}}",
            part=escaped(language.word(part)),
            value=value,
        )

    def _clause(self, verb: str, metric: Metric) -> str:
        name = escaped(self._language.word(metric.name, in_a_sentence=True))
        return self._language.template(f"lesson_{verb}", name=name, value=f"{{{metric.name}}}")

    def _trade(self, phrase: str, start: Threshold, end: Threshold) -> str:
        """Each verb follows the numbers as they are printed."""

        def verb(metric: Metric) -> str:
            before, after = (metric.of(self._model.counts(each.value)) for each in (start, end))
            if before is None or after is None:
                return "is"
            if self._language.rate(metric, before) == self._language.rate(metric, after):
                return "stays"
            return "rises" if after > before else "falls"

        first, second = (self._clause(verb(metric), metric) for metric in self._metrics)
        return self._language.template(phrase, first=first, second=second)

    def _against_chance(self) -> str:
        model, language = self._model, self._language
        name, chance = (
            ("roc_auc", 0.5) if self._is_roc else ("average_precision", model.no_skill_precision * model.highest_recall)
        )
        gain, verdict = getattr(model, name) - chance, "lesson_unclear"
        if self._ranking >= _CLEAR and gain > 0:
            verdict = "lesson_better"
        elif self._ranking <= -_CLEAR and gain < 0:
            verdict = "lesson_worse"
        word = language.word("auc" if self._is_roc else name)
        return language.template(verdict, name=escaped(word), area=f"{{{name}}}")
