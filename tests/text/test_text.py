import tomllib

import pytest
from support import LABELS, ROOT, SCORES, frames_of

import prviz
from prviz.options import LANGUAGES
from prviz.text.captions import VALUES
from prviz.text.language import Language
from prviz.text.language_files import LanguageFile
from prviz.text.templates import slots


def caption(template, **keys):
    return frames_of(prviz.animate(LABELS, SCORES, **{"at": 0.3, "caption": template, **keys}))[0].caption


@pytest.mark.parametrize("code", LANGUAGES)
def test_language_files_agree(code):
    def outline(code):
        file = tomllib.loads((ROOT / f"prviz/text/languages/{code}.toml").read_text(encoding="utf-8"))
        return {(part, key): {slot.name for slot in slots(text)} for part in file for key, text in file[part].items()}

    assert outline(code) == outline("en")


def test_french_numbers():
    french = Language(LanguageFile("fr"))
    assert french.decimal(0.35) == "0,35"
    assert french.percent(0.35) == "35\u202f%"
    assert french.count(1247) == "1\u202f247"
    assert french.money(1247, "EUR") == "1\u202f247\u00a0€"


@pytest.mark.parametrize(
    ("share", "text"),
    [(0, "0%"), (1, "100%"), (0.125, "13%"), (0.996, "99.6%"), (0.99999, ">99.9%"), (0.001, "0.1%"), (1e-6, "<0.01%")],
)
def test_only_the_extremes_read_as_0_and_100_percent(share, text):
    assert Language(LanguageFile("en")).percent(share) == text


def test_zero_is_plural_in_english_and_singular_in_french():
    assert caption("{fn} {fn|miss|misses}", at=0) == "0 misses"
    assert caption("{fn} {fn|miss|misses}") == "1 miss"
    assert caption("{fn} {fn|oubli|oublis}", at=0, language="fr") == "0 oubli"


def test_every_live_value():
    template = "|".join(f"{{{name}}}" for name in VALUES if name != "separation")  # which is known only when it moves
    assert caption(template, costs={"fp": 10, "fn": 60.5, "currency": "USD"}) == (
        "30%|2|2|1|5|4|6|3|7|10|50%|67%|71%|83%|29%|70%|69%|0.57|0.63|0.36|40%|30%|0.76|0.86|$80.50|$101|score"
    )


def test_doubled_braces_are_text():
    assert caption("{{tp}} is {tp}") == "{tp} is 2"


@pytest.mark.parametrize(
    "template",
    ["{tp.__class__}", "{tp[0]}", "{tp!r}", "{tp:>999999999}", "{}", "{0}", "{tp", "{recall|a|b}", "{tp@2}", "{cost}"],
)
def test_a_template_reaches_nothing_but_the_listed_values(template):
    with pytest.raises(prviz.PrvizError, match="caption"):
        caption(template)
