import warnings
from pathlib import Path

import pytest
from support import LABELS, ROOT, SCORES, TOY_DATA, alt_of, frames_of

import prviz
from prviz.options import LANGUAGES
from prviz.text.language import Language
from prviz.text.language_files import LanguageFile

DUTCH = '[numbers]\ndecimal = ","\nthousands = "."\n\n[words]\nprecision = "Precisie"\n'


def alt(**keys):
    return alt_of(prviz.animate(LABELS, SCORES, at=0.3, **keys))


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("es", "exhaustividad 67\u202f%; 2 verdaderos positivos, 2 falsos positivos, 1 falso negativo"),
        ("de", "Trefferquote 67\u202f%; 2 Richtig Positive, 2 Falsch Positive, 1 Falsch negativ,"),
    ],
)
def test_terms_take_the_languages_case_and_plural(code, expected):
    assert expected in alt(language=code)


@pytest.mark.parametrize(("code", "expected"), [("es", "1,6\u00a0M"), ("de", "1,6\u00a0Mio."), ("en", "1.6M")])
def test_large_numbers(code, expected):
    assert Language(LanguageFile(code)).compact(1_600_000) == expected


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_escape_is_left_to_be_printed(code):
    assert "\\\\" not in (ROOT / f"prviz/text/languages/{code}.toml").read_text(encoding="utf-8")


def test_a_phrase_agrees_with_any_count():
    assert [Language(LanguageFile("fr")).say("more", count=count) for count in (1, 2)] == ["et 1 autre", "et 2 autres"]


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_file_to_start_from_is_valid_and_whole(cli, code):
    cli("language", "nl.toml", "--from", code)
    with warnings.catch_warnings(action="error"):
        assert alt(language="nl.toml") == alt(language=code)


def test_the_command_never_overwrites(cli, write):
    cli("language", write("nl.toml", DUTCH), status=2)
    assert Path("nl.toml").read_text(encoding="utf-8") == DUTCH
    assert "Choose from" in cli("language", "it.toml", "--from", "xx", status=2).stderr
    assert ".toml" in cli("language", "it", status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_a_file_lacks_comes_from_english_with_a_notice(write, encoding):
    write("course/nl.toml", DUTCH.replace("\n", "\r\n").encode(encoding))
    scene = write("course/s.yaml", TOY_DATA + "language: nl.toml\nat: 0.3\ncaption: {en: 'no', nl: 'F1 {f1}'}")
    with pytest.warns(UserWarning, match="lacks percent.* English is used"):
        animation = prviz.load(scene)
    assert frames_of(animation)[0].caption == "F1 0,57"
    assert "Average precisie 0,76. Threshold 30%: precisie 50%, recall 67%" in alt_of(animation)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[words]\n\nrecal = "x"', "nl.toml, line 3: words.recal: unknown key. Did you mean 'recall'?"),
        ('[phrases]\nrecall = "x"', "It belongs under [words]"),
        ('recall = "x"', "line 1: recall: is not a section"),
        ("[words]\nrecall = 3", "should be text in quotes"),
        ("[words]\nrecall = Herinnering", "not valid TOML: Invalid value (at line 2"),
        ('[words]\nf1 = "a"\nf1 = "b"', "Write each entry once"),
        ('[words]\npr_curve = "[precisie]"', "[precisie] is not one of the words. Did you mean 'precision'?"),
        ('[words]\nrecall = "Hoge [recall]"', "words.recall: inserts itself"),
        ('[words]\ntp_name = "[Tp]"', "words.tp_name: inserts itself"),
        ('[phrases]\ntitle = "{eerste} en {second}"', "should hold {first}, {second}"),
        ('[phrases]\ntitle = "{first.__class__} {second}"', "should hold {first}, {second}"),
        ('[phrases]\nmore = "{count"', "unmatched {"),
        ('[numbers]\ndecimal = ","', "also the mark between thousands"),
        ('[numbers]\nsingular = "one"', "exactly_one"),
        pytest.param("# " + "x" * 100_000, "100 kB", id="large"),
    ],
)
def test_a_mistake_in_the_file_is_named(cli, write, text, expected):
    write("nl.toml", text)
    assert expected in cli("validate", write("s.yaml", TOY_DATA + "language: nl.toml"), status=2).stderr


@pytest.mark.parametrize(("written", "expected"), [("nl.toml", "no such file"), ("nl", "Choose from: de, en, es, fr")])
def test_a_missing_language_points_to_the_command(written, expected):
    with pytest.raises(prviz.PrvizError, match=f"{expected}.*prviz language nl.toml"):
        alt(language=written)


def test_the_file_counts_as_an_input(cli, write):
    write("nl.toml", DUTCH)
    scene = write("s.yaml", TOY_DATA + "language: nl.toml\nat: 0.3\npanels: [matrix]\noutput: {size: 320x180}")
    cli("render", scene)
    cli("render", scene, "--check")
    write("nl.toml", DUTCH + 'recall = "Vangst"\n')
    cli("render", scene, "--check", status=1)
