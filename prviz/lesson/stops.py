"""The lesson's stops, and what is said at each."""

from typing import Any

from prviz.core.axis_choice import axis_for
from prviz.core.dataset import DataState
from prviz.core.metrics import DEFAULT_METRICS, METRICS, Metric
from prviz.core.sample import Sample
from prviz.core.scores import CELLS, Scores
from prviz.core.thresholds import Threshold, shortest, typed
from prviz.lesson.thresholds import thresholds_for
from prviz.lesson.verdict import Verdict, evidence_in, verdict_on
from prviz.panels.parts.waffle import MOST_ICONS
from prviz.panels.scores import MOST_DOTS
from prviz.scene.model import Scene
from prviz.text.class_names import language_for
from prviz.text.language import Language
from prviz.text.templates import escaped

Keys = dict[str, Any]

_LOPSIDED = 0.65
"""With this share of the rows in one class, always naming that class is right most of the time."""
_SIZE_OF = {"flagged": "flagged", "not_flagged": "not_flagged", "positive": "positives", "negative": "negatives"}
_BRISK = 0.8
"""Seconds, for a change in which no dot travels far."""


class Lesson:
    def __init__(self, scene: Scene, model: Scores) -> None:
        self._scene, self._model, self._axis = scene, model, axis_for([model])
        own = {key: word for key, word in scene.words if word is not None}
        plain = [key for key in (*CELLS, "no_skill") if key not in own and f"{key}_name" not in own]
        self.words = {key: Language(scene.language).say(f"plain_{key}") for key in plain}
        """Everyday ones, for the terms that the scene does not rename."""
        self._language = language_for(scene.language, own | self.words, [model])
        self._cut = Sample.of([model], {MOST_ICONS, MOST_DOTS}, [DataState()]).closer(model).cut
        seen = self._axis
        if self._cut is not None:
            seen = seen.flagged_by(typed(self._cut).shown, model.lower_is_positive)
        self._verdict, self._visited = verdict_on(model), thresholds_for(model, seen)
        asked = scene.metrics[:2]
        self._is_roc = bool({"specificity", "fpr"} & set(asked)) and "precision" not in asked
        pair = ("recall", "fpr" if "fpr" in asked else "specificity") if self._is_roc else DEFAULT_METRICS
        self._taught = [METRICS[name] for name in dict.fromkeys([*asked, *pair])]
        self._pair = [metric for metric in self._taught if metric.name in pair]
        """The two that trade off, and that make the curve."""

    def stops(self) -> list[Keys]:
        say = self._language.say
        title = self._scene.title or say("lesson_question", pos=self._language.state("positive"))
        reason = self._against_accuracy()
        scores = {"title": say("lesson_model_title"), "panels": ["scores"], "caption": self._about_the_scores()}
        decision = self._caption("lesson_decision")
        mistakes = self._caption("lesson_outcomes", fp=self._counted("fp"), fn=self._counted("fn"))
        icons = [{"matrix": {"style": "icons"}}]
        return [
            {"title": title, "panels": ["icons"], "metrics": [], "caption": self._caption("lesson_population")},
            *reason,
            scores | ({"to": "none", "metrics": []} if reason else {}),
            {
                "title": say("lesson_decision_title"),
                **self._visit(self._visited.usual),
                "caption": decision,
                "seconds": _BRISK,
            },
            {"title": say("lesson_outcomes_title"), "panels": icons, "caption": mistakes},
            *map(self._teaching, self._taught),
            *self._trading(),
            *self._curve(),
            {
                "title": say("lesson_remember_title"),
                "panels": ["shares"],
                "caption": self._caption("lesson_remember" if self._verdict is Verdict.BETTER else "lesson_check"),
                "seconds": _BRISK,
            },
        ]

    def moving_caption(self) -> str:
        return self._caption("lesson_flagging")

    def _caption(self, phrase: str, **templates: str) -> str:
        terms = {"pos": "positive", "neg": "negative", "flag": "flagged"}
        states = {slot: escaped(self._language.state(term)) for slot, term in terms.items()}
        states["higher"] = escaped(self._language.say("lower" if self._model.lower_is_positive else "higher"))
        return self._language.template(phrase, **(states | templates))

    def _visit(self, threshold: Threshold) -> Keys:
        """It leaves its name and its counts on the curve."""
        name = escaped(self._language.word("threshold"))
        label = f"{name} {{threshold}}\n{self._counted('tp')}, {self._counted('fp')}"
        return {"to": self._written(threshold), "label": label}

    def _written(self, threshold: Threshold) -> str:
        shown = threshold.shown
        number = f"{shown.scaleb(2).normalize():f}%" if self._axis.percent else f"{shown.normalize():f}"
        return f"{threshold.sign} {number}".strip()

    def _against_accuracy(self) -> list[Keys]:
        """Nothing, where naming one class every time would often be wrong."""
        model = self._model
        if model.prevalence <= 1 - _LOPSIDED:
            phrase, score = "lesson_nobody", model.flagging_nobody()
            mistakes = self._language.template("title", first=self._counted("tp"), second=self._counted("fn"))
        elif model.prevalence >= _LOPSIDED and model.outline.flagged[-1] >= model.size * (1 - 1e-9):
            phrase, score = "lesson_everyone", model.highest if model.lower_is_positive else model.lowest
            mistakes = self._counted("fp")
        else:
            return []
        return [
            {
                "title": self._language.say("lesson_accuracy_title"),
                "to": self._written(shortest(score, [model], self._axis)),
                "metrics": ["accuracy"],
                "caption": self._caption(phrase, mistakes=mistakes),
                "seconds": _BRISK / 2,
            }
        ]

    def _about_the_scores(self) -> str:
        language, model = self._language, self._model
        if count := model.positives.unscored:
            states = {"pos": language.state("positive"), "flag": language.state("flagged")}
            return escaped(language.say("lesson_unscored", count=language.amount(count), **states))
        if self._cut is not None and self._verdict is Verdict.BETTER and model.counts(self._cut).flagged:
            cut = language.score(typed(self._cut).shown, self._axis)
            reach = language.say("above" if model.lower_is_positive else "below", value=cut)
            count = model.negatives.scored - model.counts(self._cut).fp
            return self._caption("lesson_closer", count=language.count(count), range=escaped(reach))
        if evidence_in(model).roc_auc == 1:
            return self._caption("lesson_separate")
        if self._verdict is Verdict.BACKWARDS:
            opposite = language.say("higher" if model.lower_is_positive else "lower")
            return self._caption("lesson_reversed", higher=escaped(opposite))
        return self._caption("lesson_tend" if self._verdict is Verdict.BETTER else "lesson_mixed")

    def _counted(self, cell: str) -> str:
        """Its count, and its name in the number that agrees."""
        one, many = (self._language.word(cell, count, in_a_sentence=True) for count in (1, 2))
        if one == many or set(one + many) & set("{}|"):
            return f"{{{cell}}} {escaped(many)}"
        return f"{{{cell}}} {{{cell}|{one}|{many}}}"

    def _teaching(self, metric: Metric) -> Keys:
        language = self._language
        caption = self._caption("lesson_metric", name=escaped(language.word(metric.name)), value=f"{{{metric.name}}}")
        if metric.share:
            [cell], whole = metric.cells_above, metric.share[1]
            caption = self._caption(
                "lesson_out_of",
                count=self._counted(cell),
                total=f"{{{_SIZE_OF[whole]}}}",
                whole=escaped(language.state(whole)),
                result=self._clause("is", metric),
            )
        title = language.question(metric, "lesson_share_title") or language.word(metric.name)
        return {
            "title": title,
            "metrics": [metric.name],
            "spotlight": metric.name,
            "caption": caption,
            "seconds": _BRISK,
        }

    def _name(self, term: str) -> str:
        return escaped(self._language.word(term, in_a_sentence=True))

    def _clause(self, verb: str, metric: Metric) -> str:
        return self._language.template(f"lesson_{verb}", name=self._name(metric.name), value=f"{{{metric.name}}}")

    def _trading(self) -> list[Keys]:
        usual, fewer, more = self._visited
        page = {
            "title": self._language.say("lesson_trade_title"),
            "panels": ["scores", "shares"],
            "metrics": [metric.name for metric in self._pair],
            "seconds": 2.4,
        }
        return [page | self._trade("lesson_fewer", usual, fewer), self._trade("lesson_more", fewer, more)]

    def _trade(self, phrase: str, start: Threshold, end: Threshold) -> Keys:
        """Each verb follows the numbers as they are printed. Precision that moves by luck is given none."""

        def verb(metric: Metric) -> str:
            before, after = (metric.of(self._model.counts(each.value)) for each in (start, end))
            if before is None or after is None or (metric.follows_prevalence and self._verdict is not Verdict.BETTER):
                return "is"
            if self._language.rate(metric, before) == self._language.rate(metric, after):
                return "stays"
            return "rises" if after > before else "falls"

        first, second = (self._clause(verb(metric), metric) for metric in self._pair)
        visit = {"to": self._written(end)} if end == self._visited.usual else self._visit(end)
        return visit | {"caption": self._caption(phrase, first=first, second=second)}

    def _curve(self) -> list[Keys]:
        say, (usual, fewer, _) = self._language.say, self._visited
        curve, across, up, area = "pr_curve", "recall", "precision", "average_precision"
        if self._is_roc:
            curve, across, up, area = "roc", "fpr", "recall", "auc"
        is_taught = METRICS[across] in self._taught
        axes = self._caption(
            "lesson_axes" if is_taught else "lesson_roc_axes", across=self._name(across), up=self._name(up)
        )
        shaded = self._caption("lesson_area", name=escaped(self._language.word(area)))
        traced = {curve: {"reveal": True, "no_skill": False}}
        return [
            {"title": say("lesson_point_title"), "panels": ["scores", traced], "caption": axes, "seconds": _BRISK},
            {"title": say("lesson_curve_title"), "to": self._written(fewer), "caption": self._caption("lesson_joined")},
            {
                "title": say("lesson_guessing_title"),
                "panels": [{curve: {"shade": True}}],
                "to": self._written(usual),
                "caption": f"{self._caption(self._verdict.value)} {shaded}",
            },
        ]
