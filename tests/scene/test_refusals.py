"""Each slip in a scene is shown at its line, with its cause."""

import pytest

SOME = "data: {generate: overlap, size: 200}\n"
COUNTS = "data: {counts: {tp: 9, fp: 89, fn: 1, tn: 901}}\n"
SLIPS = [
    (SOME + "at: fp <= 5%", "fp is a number of rows"),
    (SOME + "at: fp <= -1", "cannot be negative"),
    (SOME + "at: recall >= high", "is not a number"),
    (SOME + "axis: {from: 0.999, to: 1}", "leaves out every score"),
    (SOME + "quadrants: [[tp, tn], [fp, fn]]", "must lie on a diagonal"),
    (SOME + "quadrants: [tp, tn]", "should name each of"),
    (SOME + "costs: {fp: true, fn: 1}", "should be a number, or the name of a column"),
    (SOME + "story: []", "is empty. Add a stop"),
    (SOME + "story: lesson", "should be a list of stops, or explain"),
    (SOME + "story: [{to: 0.5, prevalence: 5}]", "Did you mean 5%?"),
    (SOME + "sweep: {steps: 0}", "should be a whole number from 1"),
    (SOME + "sweep: {from: best_f1}", "A story can move between rules"),
    (SOME + "sweep: {over: prevalence, at: none}", "none is for a still or a stop"),
    (SOME + "output: {size: 2000x100}", "too thin to lay out"),
    (SOME + "output: {max_size: small}", "is not a file size"),
    (SOME + "output: {loop: never}", "should be true or false"),
    (SOME + "panels: {rows: [[scores]], columns: [[matrix]]}", "rows or columns, not both"),
    (SOME + "panels: [{no_skill: {p: 0.2}}]", "needs both p and q"),
    (SOME + 'caption: "{fn|miss}"', "needs a singular and a plural"),
    (SOME + "title: {en: One, french: Un}", "unknown language"),
    (SOME + "logo: absent.png", "no such file"),
    (SOME + "logo: s.yaml", "is not a PNG, JPEG, GIF or WebP picture"),
    (COUNTS + "sweep: {steps: 5}", "needs scores, and counts have none"),
    ("title: A\ndata: {counts: {tp: 0, fp: 1, fn: 0, tn: 1}}", "recall has no meaning"),
    ("title: A\ndata: {generate: uniform, separation: 2}", "applies only to generate: overlap"),
    ("title: A\ndata: {generate: uniform, size: 10, prevalence: 1%}", "gives no positive row"),
    ("title: A\ndata: {labels: [cat, dog], scores: [0.1, 0.9]}", "Set the positive class"),
    ("title: A\ndata: [{generate: uniform}, {counts: {tp: 1, fp: 1, fn: 1, tn: 1}}]", "mixes counts with scores"),
]


@pytest.mark.parametrize(("scene", "cause"), SLIPS, ids=[cause for _, cause in SLIPS])
def test_a_slip_is_refused_at_its_line(cli, write, scene, cause):
    refusal = cli("validate", write("s.yaml", scene + "\n"), status=2).stderr
    assert "s.yaml, line 2" in refusal
    assert cause in refusal
