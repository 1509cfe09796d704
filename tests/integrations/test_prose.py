"""Live values in a sentence."""

from pathlib import Path

import pytest
from support import LABELS, SCORES, TOY_CSV, TOY_DATA

import prviz
from prviz.data.file import FileData
from prviz.integrations.prose import sentence

GROUPS = """\
label,score,month,n
1,0.9,2026-02,1200
1,0.2,2026-02,400
0,0.7,2026-02,1
1,0.8,2026-01,3
0,0.1,2026-01,5
"""
MONTHS = "data: {file: groups.csv, label: label, score: score, by: month, weight: n}\n"
CLASSES = "data: {file: classes.csv, label: y, score: [p_a, p_b, p_c], positive: [a, b, c]}\n"


@pytest.fixture(autouse=True)
def tables(write):
    write("groups.csv", GROUPS)
    write("classes.csv", "y,p_a,p_b,p_c\na,0.6,0.3,0.1\nb,0.2,0.7,0.1\nc,0.5,0.1,0.4\n")


@pytest.mark.parametrize(
    ("scene", "template", "expected"),
    [
        (TOY_DATA + "at: 0.3", "{recall:.1%}, {fn} {fn|miss|misses} {{at}} {threshold}", "66.7%, 1 miss {at} 30%"),
        (TOY_DATA + "sweep: {steps: 4}", "{threshold}: {tp}", "50%: 2"),
        (TOY_DATA + "story: [{to: 0.9, hide: tp}, {to: 0.2}]", "{tp}", "3"),
        (TOY_DATA + "story: [{to: 0.2, prevalence: 50%}]", "{prevalence}, {precision}", "50%, 78%"),
        (TOY_DATA + "at: none", "{roc_auc}", "0.86"),
        (TOY_DATA + "at: 0.3\ncosts: {fp: 1, fn: 10, currency: EUR}", "{cost}, {saving}", "€12, €18"),
        (MONTHS + "at: 0.5", "{model@-1}: {tp@-1}, {recall@-1}. {model}: {tp}", "2026-02: 1,200, 75%. All: 1,203"),
        (MONTHS + "at: 0.5", "{recall@-1 - recall@-2}", "−25.0\xa0pts"),
        (MONTHS + "story: [{to: 0.5, model: -1}]", "{model}: {recall}, from {recall@1}", "2026-02: 75%, from 100%"),
        (MONTHS + "at: 0.5\nlanguage: de", "{tp@-1}, {recall@-1:.2f}", "1.200, 0,75"),
        ("data: {counts: {tp: 9, fp: 89, fn: 1, tn: 901}}", "{recall}", "90%"),
    ],
)
def test_a_sentence_says_what_the_stills_caption_would(scene, template, expected, cli, write):
    path = write("s.yaml", scene)
    assert prviz.load(path, caption=template)._prepared.timeline.still.caption == expected
    assert prviz.load(path).text(template) == expected
    assert cli("metrics", path, "--text", template).stdout == expected + "\n"


def test_the_lesson_has_the_values_of_its_last_stop():
    lesson = prviz.animate(LABELS, SCORES, story="explain")
    assert lesson.text("{tp}") == str(lesson.metrics()["models"][0]["at"][-1]["tp"])


@pytest.mark.parametrize(
    ("scene", "template", "expected"),
    [
        (TOY_DATA, "{recal}", "Did you mean 'recall'"),
        (TOY_DATA, "{recall", "unmatched {"),
        (TOY_DATA, "{recall.__class__}", "not a live value"),
        (TOY_DATA, "{cost}", "needs costs"),
        (TOY_DATA, "{separation}", "only when it moves"),
        (TOY_DATA, "{recall@-2}", "model 2, and data has 1"),
        (TOY_DATA + "at: none", "{recall}", "needs a threshold"),
        (TOY_DATA + "story: [{to: 0.5}, {to: none}]", "{recall}", "needs a threshold"),
        (TOY_DATA + "story: [{to: 0.5, hide: tp}]", "{recall}", "hidden at the story's last stop"),
        ("data: {counts: {tp: 9, fp: 89, fn: 1, tn: 901}}", "{threshold}", "needs scores"),
        ("panels: outcomes", "{size}", "data has 0"),
        (CLASSES + "story: [{to: 0.5, model: 1}, {model: all}]", "{accuracy}", "Name one class"),
    ],
)
def test_a_value_that_cannot_be_given_is_refused(scene, template, expected, write):
    animation = prviz.load(write("s.yaml", scene))
    with pytest.raises(prviz.PrvizError, match=expected):
        animation.text(template)


def test_the_command_prints_a_line_for_each_text_at_one_point(cli, write):
    table = write("t.csv", TOY_CSV)
    assert cli("metrics", table, "--at", "recall >= 1", "--text", "{tp}", "--text", "{fp}").stdout == "3\n2\n"
    for flags in (["--json"], ["--at", "0.1", "--at", "0.2"], ["--text", "{recal}"]):
        assert cli("metrics", table, "--text", "{tp}", *flags, status=2).stdout == ""


def test_ten_sentences_read_the_table_once_until_it_or_a_parent_is_saved(write, monkeypatch):
    def load(*arguments, real=FileData.load):
        reads.append(arguments)
        return real(*arguments)

    def ten():
        return {sentence("{tp}", Path(folder, "s.yaml"), "en", files, print) for folder in [".", "docs/.."] * 5}

    reads, files = [], []
    monkeypatch.setattr(FileData, "load", load)
    write("docs/t.csv", TOY_CSV)
    write("docs/_house.yaml", "data: {file: t.csv}\nat: 0.3")
    write("s.yaml", "extends: docs/_house.yaml")
    assert (ten(), len(reads)) == ({"2"}, 1)
    write("docs/t.csv", TOY_CSV + "1,0.99\n")
    assert (ten(), len(reads)) == ({"3"}, 2)
    write("docs/_house.yaml", "data: {file: t.csv}\nat: 0.15")
    assert (ten(), len(reads)) == ({"4"}, 3)
    assert {file.name for file in files} == {"s.yaml", "_house.yaml", "t.csv"}
