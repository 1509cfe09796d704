"""Sentences about a frame, for the header, for alternative text and for screen readers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from prviz.core.bidi import isolated
from prviz.core.families import chooser_for, family_of, share_their_rows, tables_in
from prviz.core.frames import Frame
from prviz.core.metrics import METRICS, SHARE_FLAGGED
from prviz.core.points import summed
from prviz.core.scores import A_HANDFUL, CELLS, Counts, Scores
from prviz.core.shows import Shows
from prviz.core.specs import Bound
from prviz.text.captions import CaptionFormatter, Mention, Subject, subject_in
from prviz.text.class_names import counting_notes
from prviz.text.language import Language

_MOST_MODELS_DESCRIBED = 6
_RATES = (*METRICS, "flagged", "cost")
_AREA_TERMS = {"average_precision": "average_precision", "roc_auc": "auc"}


@dataclass(frozen=True)
class Describer:
    formatter: CaptionFormatter
    shows: Sequence[Shows]
    """For each page."""

    @property
    def language(self) -> Language:
        return self.formatter.language

    def drawn(self, frame: Frame) -> list[str]:
        return self.shows[frame.page].while_hiding(frame.emphasis.hidden)

    def value(self, name: str, frame: Frame, index: int = 0) -> str:
        """Of one of the models that are shown."""
        value = self.formatter.read(Mention(name), subject_in(frame, index), frame)
        return value.with_interval if value.interval else self.formatter.in_a_sentence(value)

    def population(self, frame: Frame) -> str:
        """How many there are and how many are positive, if the models agree on that."""
        language, models, tables = self.language, frame.models, tables_in(frame.models)
        sizes = {sum(model.size for model in table) for table in tables}
        positives = {sum(model.positives.total for model in table) for table in tables}
        # The note on expected counts gives the size of a larger population.
        if len(sizes) != 1 or frame.data.times > 1:
            return ""
        text = self.size(tables[0])
        if share_their_rows(models):
            return text
        if len(models) > A_HANDFUL and len(tables) > 1:
            text = language.say("per_model", size=text)
        if frame.data.prevalence is not None or len(positives) > 1:
            return text
        count = positives.pop()
        share = language.percent(count / sizes.pop())
        return f"{text} · {language.say('positives', positives=language.count(count), prevalence=share)}"

    def size(self, models: Sequence[Scores], times: int = 1) -> str:
        """Of them all together."""
        language, size = self.language, times * sum(model.size for model in models)
        phrase = "size" if all(model.whole for model in models) else "size_weighted"
        return language.say(phrase, size=language.count(size), items=language.word("item" if size == 1 else "items"))

    def expected(self, frame: Frame) -> str:
        """That the counts were not observed, and the population that they are for if it is not the data's."""
        if frame.data.prevalence is None:
            return ""
        if frame.data.times == 1:
            return self.language.say("expected")
        everyone = tables_in(frame.models)[0]
        return self.language.say("expected_in", size=self.size(everyone, frame.data.times))

    def threshold(self, frame: Frame) -> str:
        """One value, a few by their models' names, or their range."""
        values = [self.value("threshold", frame, index) for index in range(len(frame.points))]
        if len(set(values)) < 2:
            return "".join(values[:1])
        if len(values) > A_HANDFUL:
            return self.threshold_range(frame)
        return " · ".join(
            f"{value} ({isolated(model.name)})" for value, model in zip(values, frame.models, strict=True)
        )

    def threshold_range(self, frame: Frame) -> str:
        subject = Subject(frame.models[0], frame.points[0], frame.thresholds)
        return self.formatter.read(Mention("threshold"), subject, frame).text

    def quantity(self, name: str, frame: Frame) -> str:
        """The value of what moves: `threshold`, `prevalence`, `separation` or `model`."""
        if name == "threshold":
            return self.threshold(frame)
        if name == "model" and frame.data.model is None:
            return self.language.say("all")
        if name != "prevalence" or frame.data.prevalence is not None:
            return self.value(name, frame)
        # Each table, or each model, still has its own.
        tables = [frame.models] if family_of(frame.models) else [[model] for model in frame.models]
        shares = sorted(sum(each.positives.total for each in own) / sum(each.size for each in own) for own in tables)
        return " – ".join(dict.fromkeys(map(self.language.percent, (shares[0], shares[-1]))))

    def labelled(self, name: str, frame: Frame) -> str:
        value = self.quantity(name, frame)
        is_a_name = name == "model" and any(letter.isalpha() for letter in value)
        return value if is_a_name else f"{self.language.word(name)} {value}"

    def data_state(self, frame: Frame) -> list[str]:
        names = ("prevalence", "separation", "model")
        return [self.labelled(name, frame) for name in names if getattr(frame.data, name) is not None]

    def missed_bound(self, frame: Frame) -> str:
        """The first bound that is missed, and the value of each model that misses it."""
        language = self.language
        missed = {frame.models[index]: point for index, point in enumerate(frame.points) if not point.met}
        if not missed:
            return ""
        (model, first), *_ = missed.items()
        bound = first.bound
        if not bound or bound.subject in frame.emphasis.hidden:
            return ""
        if frame.models[0].pool:
            values = [self._shortfall(bound, chooser_for(model).counts(first.threshold.value))]
        elif len(frame.points) == 1:
            values = [self._shortfall(bound, first.counts)]
        else:
            missed = {model: point for model, point in missed.items() if point.bound == bound}
            values = [
                f"{isolated(model.name)} {self._shortfall(bound, point.counts)}" for model, point in missed.items()
            ]
        if len(values) > 2:
            values[2:] = [language.say("more", count=len(values) - 2)]
        wanted, value = language.bound(bound), " · ".join(values)
        if bound.like and bound.on_validation is not None:  # that model had another value on the validation data
            wanted = language.bounded_by(bound, isolated(frame.dataset.models[bound.like - 1].name))
        if first.validated and all(point.reached for point in missed.values()):
            return language.say("missed_here", bound=wanted, table=language.say("validation"), value=value)
        return language.say("out_of_reach", bound=wanted, value=value)

    def _shortfall(self, bound: Bound, counts: Counts) -> str:
        """With enough decimals that 79.96% is not said to miss 80% by being 80.0%."""
        language = self.language
        if bound.is_in_rows:
            return language.count(bound.of(counts) or 0)
        metric = SHARE_FLAGGED if bound.subject == "flagged" else METRICS[bound.subject]
        if (value := metric.of(counts)) is None:
            return language.word("undefined", in_a_sentence=True)
        places = next((n for n in range(3, 8) if abs(value - bound.value) > 0.5 / 10**n), 8)
        return language.percent(value, places - 2) if metric.percent else language.decimal(value, places)

    def scope_of_rule(self, frame: Frame) -> str:
        """Whether a rule holds for each of a table's groups, or for all together."""
        language, bound, models = self.language, frame.emphasis.bound, frame.models
        if not frame.spec or frame.spec.kind != "rule":
            return ""
        if models[0].pool:
            one = language.say("one_threshold", count=len(models[0].pool))
            return language.say("labelled", name=one, value=language.bound(bound)) if bound else one
        family = family_of(models)
        if not family or not bound or bound.subject != "flagged" or bound.share:
            return ""
        total = self.formatter.read(Mention("flagged"), Subject(models[0], summed(frame.points)), frame).text
        return language.say("each_budget", bound=language.bound(bound), count=len(models), total=total)

    def chosen_on_validation(self) -> str:
        return self.language.say("chosen_on", table=self.language.say("validation"))

    def numbers(self, frame: Frame) -> str:
        """All that the frame shows: the state of the data, then each model's threshold, metrics and counts."""
        notes = self.data_state(frame)
        if any(point.validated for point in frame.points):
            notes.append(self.chosen_on_validation())
        notes += [self.scope_of_rule(frame), self.missed_bound(frame), self.expected(frame)]
        sentences = [f"{note}." for note in notes if note]
        if frame.points:
            sentences.append(self._for_each_model(frame, partial(self._reading, frame, self.drawn(frame))))
        return " ".join(sentences)

    def _reading(self, frame: Frame, names: Sequence[str], index: int) -> str:
        """One model's threshold, and then those of the values that are metrics, sums or counts."""
        language = self.language
        # A singular would give away a hidden count.
        counts = vars(frame.points[index].shown) | dict.fromkeys(frame.emphasis.hidden, 2)
        value = partial(self.value, frame=frame, index=index)
        rates = ", ".join(
            f"{language.word(name, in_a_sentence=True)} {value(name)}" for name in names if name in _RATES
        )
        cells = ", ".join(
            f"{value(name)} {language.word(f'{name}_name', counts[name], True)}" for name in names if name in CELLS
        )
        said = "; ".join(filter(None, [rates, cells]))
        if not frame.models[index].has_scores:
            return f"{said}."
        if rates and cells:
            return language.say("reading", threshold=value("threshold"), metrics=rates, counts=cells)
        where = f"{language.word('threshold')} {value('threshold')}"
        return f"{language.say('labelled', name=where, value=said) if said else where}."

    def sentence(self, frame: Frame) -> str:
        """A short one, to stand in for a caption."""
        names = [name for name in self.drawn(frame) if name in METRICS][:2] or ["flagged"]
        if frame.points[0].cost is not None:
            names.append("cost")
        if len(frame.points) > 2:
            return f"{self.labelled('threshold', frame)}."
        return self._for_each_model(frame, partial(self._reading, frame, names))

    def areas(self, frame: Frame) -> str:
        names = [name for name in _AREA_TERMS if name in self.drawn(frame)]

        def said(index: int) -> str:
            return " ".join(
                f"{self.language.word(_AREA_TERMS[name])} {self.value(name, frame, index)}." for name in names
            )

        return self._for_each_model(frame, said) if names else ""

    def numbers_and_areas(self, frame: Frame) -> str:
        return f"{self.numbers(frame)} {self.areas(frame)}".strip() if frame.models else ""

    def answers(self, frame: Frame) -> str:
        """For the lecturer, who is told what the picture hides."""
        return self.numbers_and_areas(replace(frame, emphasis=replace(frame.emphasis, hidden=frozenset())))

    def _for_each_model(self, frame: Frame, said: Callable[[int], str]) -> str:
        models = frame.models
        if len(models) == 1:
            return said(0)
        # The last may be the newest, and so is always among them.
        indices = [*range(min(len(models), _MOST_MODELS_DESCRIBED) - 1), len(models) - 1]
        texts = [self.language.say("labelled", name=models[index].name, value=said(index)) for index in indices]
        if rest := len(models) - len(texts):
            texts.append(f"({self.language.say('more', count=rest)})")
        return " ".join(texts)

    def alt(self, title: str, frames: Sequence[Frame], moving: str) -> str:
        """`moving` is what a sweep changes."""
        language, first, last = self.language, frames[0], frames[-1]
        sentences = [title if not title or title[-1] in ".?!" else f"{title}."]
        if not first.models:
            sentences += [language.say("alt_definitions")]
            metrics = [METRICS[name] for name in self.drawn(first) if name in METRICS]
            sentences += [f"{language.word(each.name)} = {language.inline_formula(each)}." for each in metrics]
            return " ".join(filter(None, [*sentences, first.caption]))
        stops = [frame for frame in frames if frame.stop is not None]
        if stops and len(frames) > 1:
            sentences.append(language.say("alt_story", count=language.amount(len(stops))))
        elif len(frames) > 1:
            start, end = (self.quantity(moving, frame) for frame in (first, last))
            sentences.append(language.say("alt_sweep", quantity=language.word(moving), start=start, end=end))
        else:
            sentences.append(language.say("alt_still"))
        if "size" in self.drawn(last) and (population := self.population(last)):
            sentences.append(population.replace(" · ", ". ") + ".")
        if "notes" in self.drawn(last):
            sentences += [f"{note}." for note in counting_notes(last.models, language)]
        if first.data != last.data:
            sentences += [self.numbers_and_areas(first), self.numbers_and_areas(last)]
        else:
            sentences += [self.areas(last), self.numbers(last) if stops or len(frames) == 1 else ""]
        return " ".join(filter(None, sentences)).replace("\n", " ")
