"""What the classes are called by default, and the notes that say what was counted."""

from collections.abc import Iterable, Mapping, Sequence

from prviz.core.bidi import isolated
from prviz.core.counted import ClassName
from prviz.core.families import family_of, tables_in
from prviz.core.scores import Scores
from prviz.text.language import Language
from prviz.text.language_files import LanguageFile

_MOST_CLASSES_NAMED = 4


def _class_words(models: Sequence[Scores], language: Language) -> dict[str, str]:
    """The terms `positive` and `negative` as the labels give them, if every model has the same two."""
    pairs = {(model.counted.positive, model.counted.negative) for model in models}
    if len(pairs) != 1:
        return {}
    names = zip(("positive", "negative"), pairs.pop(), strict=True)
    return {term: _said(name, language) for term, name in names if name}


def language_for(file: LanguageFile, own: Mapping[str, str | None], models: Sequence[Scores]) -> Language:
    """With the author's own words over those that the data gives. Groups and classes are not called models."""
    language = Language(file)
    words = _class_words(models, language)
    if family := family_of(models):
        words["model"], _, words["models"] = language.say(family.kind).partition("|")
    return Language(file, words | {key: word for key, word in own.items() if word is not None})


def _said(name: ClassName, language: Language) -> str:
    return language.say(name.phrase, name=name.text) if name.phrase else name.text


def counting_notes(models: Sequence[Scores], language: Language) -> list[str]:
    """Which classes make up the rest, and how many rows were never scored or were left out."""
    notes = []
    rests = {model.counted.rest for model in models}
    if len(rests) > 1 and any(rests):
        notes.append(language.say("each_against_rest"))
    elif any(rests):
        notes.append(language.say("labelled", name=language.word("negative"), value=_listed(rests.pop(), language)))
    tables = tables_in(models)
    unscored = [sum(group.unscored for model in table for group in model.groups) for table in tables]
    if any(unscored):
        positives = _range_of((sum(model.positives.unscored for model in table) for table in tables), language)
        notes.append(language.say("unscored", count=_range_of(unscored, language), positives=positives))
    left_out = [model.counted.left_out for model in models]
    if any(left_out):
        notes.append(language.say("left_out", count=_range_of(left_out, language)))
    return notes


def _listed(classes: Sequence[str], language: Language) -> str:
    if len(classes) <= _MOST_CLASSES_NAMED:
        return ", ".join(map(isolated, classes))
    named = [isolated(each) for each in classes[: _MOST_CLASSES_NAMED - 1]]
    return f"{', '.join(named)} {language.say('more', count=language.count(len(classes) - len(named)))}"


def _range_of(counts: Iterable[float], language: Language) -> str:
    least, *others = sorted(set(counts))
    return f"{language.count(least)}–{language.count(others[-1])}" if others else language.count(least)
