"""A language's terms and phrases, with the author's own words in place."""

import re
from collections.abc import Mapping

from prviz.core.bidi import isolated
from prviz.core.metrics import METRICS, Metric
from prviz.core.scores import CELLS
from prviz.core.specs import Bound
from prviz.text.language_files import TERM, LanguageFile
from prviz.text.numbers import Numbers
from prviz.text.templates import escaped, fill, fill_some


class Language(Numbers):
    def __init__(self, file: LanguageFile, own: Mapping[str, str] | None = None) -> None:
        tables = file.tables
        super().__init__(tables["numbers"])
        self.code = file.code
        self.own = {key: "|".join(map(isolated, word.split("|"))) for key, word in (own or {}).items()}
        """The terms that the author renamed. They are shown exactly as typed."""
        self._terms, self._lower_case = tables["words"], tables["numbers"]["terms_in_a_sentence"] == "lower_case"
        self._phrases = {
            key: TERM.sub(lambda term: escaped(self._inserted(term[1])), text)
            for key, text in tables["phrases"].items()
        }

    def say(self, phrase: str, **values: object) -> str:
        values = {key: isolated(value) if isinstance(value, str) else value for key, value in values.items()}
        return fill(self._phrases[phrase], values.__getitem__)

    def template(self, phrase: str, **templates: str) -> str:
        """A phrase as a caption, whose live values are still to be filled in."""
        return fill_some(self._phrases[phrase], templates)

    def word(self, key: str, count: float = 1, in_a_sentence: bool = False) -> str:
        """A term. An outcome's name agrees with `count`."""
        text = self._term(key, in_a_sentence)
        if key.removesuffix("_name") in CELLS and text.count("|") == 1:
            singular, plural = text.split("|")
            return (singular if self.amount(count).singular else plural).strip()
        return text

    def _term(self, key: str, in_a_sentence: bool) -> str:
        if key in self.own:
            return self.own[key]
        text = self._terms[key]
        if in_a_sentence and self._lower_case:
            # Abbreviations keep their capitals.
            text = re.sub(r"(^\[?|\|)(\w)(?=[^\W\d_A-Z])", lambda start: start[1] + start[2].lower(), text)
        return TERM.sub(lambda term: self._inserted(term[1]), text)

    def _inserted(self, written: str) -> str:
        text = self._term(written.lower(), written[0].islower())
        return text if written[0].islower() else _capitalised(text)

    def state(self, term: str) -> str:
        """What those of a class or a decision "are", in a sentence. The author's own word is quoted."""
        return self.say("quoted", name=self.word(term)) if term in self.own else self.say(f"are_{term}")

    def question(self, metric: Metric, phrase: str = "of_those") -> str:
        """What a share asks. Other metrics ask nothing."""
        if metric.share is None:
            return ""
        part, whole = map(self.state, metric.share)
        return self.say(phrase, name=self.word(metric.name), part=part, whole=whole)

    def is_feminine(self, key: str) -> bool:
        first_word = self.word(key).partition(" ")[0].lower()
        return first_word.endswith(tuple(self.say("feminine_endings").split()))

    def heading(self, key: str) -> str:
        """A term at the head of a column. It gets a capital, and an outcome is in the plural."""
        return _capitalised(self.word(key, 2))

    def formula(self, metric: Metric) -> tuple[str, str]:
        above, below = (
            fill(part, lambda key: self.word(f"{key}_short" if key in CELLS else key)) for part in metric.formula
        )
        return above, below

    def inline_formula(self, metric: Metric) -> str:
        return " / ".join(f"({part})" if " + " in part or " − " in part else part for part in self.formula(metric))

    def rate(self, metric: Metric, value: float | None) -> str:
        if value is None:
            return self.word("undefined")
        return self.percent(value) if metric.percent else self.area(value)

    def bounded_by(self, bound: Bound, limit: str) -> str:
        subject = self.heading(bound.subject) if bound.subject in CELLS else self.word(bound.subject)
        return f"{subject} {'≥' if bound.sign == '>=' else '≤'}\u00a0{limit}"

    def bound(self, bound: Bound) -> str:
        if bound.share:
            return self.say("budget_share", share=self.exact_percent(bound.value))
        if bound.is_in_rows:
            rows = self.count(bound.value if bound.value % 1 else int(bound.value))
            return self.bounded_by(bound, rows) if bound.subject in CELLS else self.say("budget", count=rows)
        # Another model's value is rounded, and the author's own keeps every digit.
        if METRICS[bound.subject].percent:
            limit = self.percent(bound.value, 1) if bound.like else self.exact_percent(bound.value)
        else:
            limit = self.area(bound.value) if bound.like else self.compact(bound.value, 10)
        return self.bounded_by(bound, limit)


def _capitalised(text: str) -> str:
    """A word such as pH stays as it is."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


ENGLISH = Language(LanguageFile("en"))
