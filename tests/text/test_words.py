"""A renamed term is gone from every text."""

import re

import pytest
from support import LABELS, SCORES, alt_of, page_of, random_data, texts_in

import prviz
from prviz.options import LANGUAGES
from prviz.panels import PANELS
from prviz.text.language import Language
from prviz.text.language_files import TERM, LanguageFile, shipped

pytestmark = pytest.mark.filterwarnings("ignore:prviz")
MEDICAL = {"recall": "Sensitivity", "precision": "PPV", "threshold": "Cut-off"}
KEYS = {"costs": {"fp": 1, "fn": 3}, "story": [{"to": "recall >= 0.6"}, {"to": "flagged <= 5", "seconds": 0}]}


def all_text(animation):
    page, frames = page_of(animation)
    texts = [text for frame in (frames[0], frames[-1]) for text in texts_in(page.marks(frame))]
    return " ".join([*texts, alt_of(animation)])


@pytest.mark.parametrize("panel", PANELS)
def test_the_old_words_appear_in_no_panel(panel):
    text = all_text(prviz.animate(LABELS, SCORES, panels=[panel], words=MEDICAL, **KEYS))
    assert not re.findall("recall|precision|threshold", text, re.IGNORECASE)
    assert all(word in text for word in MEDICAL.values())


@pytest.mark.parametrize(("models", "sweep"), [(2, "prevalence"), (6, "threshold"), (6, "models")])
def test_nor_with_several_models_or_moving_data(models, sweep):
    scores = {f"M{seed}": random_data(seed, 60)[1] for seed in range(models)}
    motion = {"over": sweep, "steps": None if sweep == "models" else 1}
    motion |= {} if sweep == "threshold" else {"at": "precision >= 100%"}
    text = all_text(prviz.animate(random_data(0, 60)[0], scores, words=MEDICAL, sweep=motion))
    assert not re.findall("recall|precision|threshold", text, re.IGNORECASE)


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_text_of_a_language_spells_out_a_term_that_it_should_insert(code):
    tables, language = shipped(code), Language(LanguageFile(code))
    texts = [
        TERM.sub("", re.sub(r"\{.*?\}", "", text)) for part in ("words", "phrases") for text in tables[part].values()
    ]
    for key in (*MEDICAL, "accuracy", "specificity", "prevalence", "items", "selected", "relevant"):
        term = language.word(key).lower()
        spelled = {text for text in texts if re.search(rf"\b{term}\b", text.lower())}
        assert spelled <= {tables["words"][key], tables["words"].get(f"not_{key}")}


def test_an_authors_word_stays_as_it_was_typed():
    text = all_text(prviz.animate(LABELS, SCORES, at=0.3, words={"recall": "{tp} [f1] $x$"}, panels=["pr_curve"]))
    assert "Precision-{tp} [f1] $x$ curve" in text


def test_an_outcome_agrees_with_its_count():
    words = {"fn": "miss|misses", "fp": "false alarm|false alarms"}
    text = all_text(prviz.animate(LABELS, SCORES, at=0.3, words=words, panels=["matrix"]))
    assert re.findall(r"miss\w*|alarm\w*", text)[:2] == ["alarms", "miss"]
