"""The built-in lesson says only what is so of its data."""

import re
from itertools import pairwise

import numpy as np
import pytest
from awkward import AWKWARD, calibrated, table
from reading import DATA, at_stops
from support import ROOT, TOY_CSV, frames_of, page_of, text_faults, texts_in

import prviz
from prviz.core.metrics import METRICS
from prviz.marks import Dots
from prviz.options import LANGUAGES

LABELS, SCORES = calibrated(2000, 0.25, 1.6)
MODELS = {
    "skilled": (table(LABELS, SCORES), "tends to score higher, but", "Yes"),
    "perfect": (table(LABELS, np.where(LABELS, 0.6, 0) + SCORES / 3), "all of “Positive” scores higher", "Yes"),
    "useless": (table(LABELS, np.random.default_rng(0).random(2000)), "do little", "A lottery"),
    "constant": (table(LABELS, np.full(2000, 0.5)), "do little", "A lottery"),
    "reversed": (table(LABELS, 1 - SCORES), "score lower: the model runs backwards", "No"),
    "low": (table(LABELS, 1 - SCORES, lower_is_positive=True), "tends to score lower, but", "Yes"),
    "ten": (table(*DATA["few"]), "tends to score higher, but", "Yes"),
}


def stops_of(animation):
    return [frame for frame in frames_of(animation) if frame.stop is not None]


@pytest.mark.parametrize("name", MODELS)
def test_its_words_are_true(name):
    keys, about_the_scores, verdict = MODELS[name]
    animation = prviz.animate(**keys, story="explain")
    stops = stops_of(animation)
    assert about_the_scores in stops[1].caption
    assert stops[-1].caption.startswith(verdict)
    assert 60 < sum(frame.milliseconds for frame in frames_of(animation)) / 1000 < 90
    usual, strict, loose = (stops[index].points[0].counts for index in (5, 6, 7))
    assert strict.flagged < usual.flagged <= loose.flagged
    for (before, after), stop in zip(pairwise([usual, strict, loose]), stops[6:8], strict=True):
        for metric, verb in re.findall(r"(precision|recall) (rises|falls|stays)", stop.caption):
            change = METRICS[metric].of(after) - METRICS[metric].of(before)
            assert {"rises": change > 0, "falls": change < 0, "stays": abs(change) < 0.01}[verb]
    if name in ("skilled", "low", "ten"):
        assert re.fullmatch(r"Stricter, .*: precision rises .* recall falls .*", stops[6].caption)
        assert min(vars(usual).values()) > 0


@pytest.mark.parametrize("name", [name for name in AWKWARD if "model" not in name and "folds" not in name])
def test_it_is_legible_on_awkward_tables_in_a_slide_and_a_video(name):
    for place in ("slide", "video"):
        canvas, frames = page_of(
            prviz.animate(**AWKWARD[name](), story="explain", output={"for": place}), notices := []
        )
        assert not notices or name == "long French names", place
        for frame in (frame for frame in frames if frame.stop is not None):
            assert text_faults(canvas, canvas.marks(frame), least=0) == []


@pytest.mark.parametrize(("prevalence", "most"), [(0.3, 200), (0.004, 2000)])
def test_it_uses_few_dots_unless_the_positives_would_vanish(prevalence, most):
    first = at_stops(prviz.animate(*calibrated(50_000, prevalence), story="explain"))[0]
    dots = {mark.name: len(mark.points) for mark in first if isinstance(mark, Dots)}
    assert dots["icons.positive.dots"] >= 4
    assert dots["icons.positive.dots"] + dots["icons.negative.dots"] <= most


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_follows_the_scenes_words_metrics_and_language(language):
    keys = {"metrics": ["recall", "specificity"], "words": {"recall": "{Sens}", "fp": "a|b"}, "language": language}
    stops = at_stops(prviz.animate(LABELS, SCORES, story="explain", **keys))
    said = " ".join(text for marks in stops for text in texts_in(marks))
    assert "{Sens}" in said
    assert not re.search("ecall|recision|\\$|lesson", said)
    assert ("lottery" in said) == (language == "en")
    assert any(mark.name == "roc.shade" for mark in stops[-1])


def test_its_stops_can_be_written_out_and_tell_the_same(cli, write):
    cli("new", "s.yaml", "--from", write("t.csv", TOY_CSV), "--explain")
    written, built_in = stops_of(prviz.load("s.yaml")), stops_of(prviz.load("t.csv", story="explain"))
    assert [(each.caption, each.points, each.milliseconds) for each in written] == [
        (each.caption, each.points, each.milliseconds) for each in built_in
    ]


@pytest.mark.parametrize(("size", "prevalence"), [(600, 0.3), (30_000, 0.004)])
def test_the_scene_that_is_written_out_draws_the_same_marks(size, prevalence, cli):
    np.savetxt("t.csv", np.c_[calibrated(size, prevalence, 3)], "%.6g", ",", header="label,score", comments="")
    cli("new", "s.yaml", "--from", "t.csv", "--explain")
    (own, own_frames), (built_in, frames) = page_of(prviz.load("s.yaml")), page_of(prviz.load("t.csv", story="explain"))
    assert len(own_frames) == len(frames)
    for one, other in list(zip(own_frames, frames, strict=True))[::7]:
        assert own.marks(one) == built_in.marks(other)


def test_the_flag_writes_and_checks_a_file_of_its_own(cli, write):
    arguments = ["render", write("t.csv", TOY_CSV), "-o", "a.png"]
    cli(*arguments, "--explain")
    cli(*arguments, "--explain", "--check")
    cli(*arguments, "--check", status=1)


def test_several_models_are_refused_with_the_remedy():
    with pytest.raises(prviz.PrvizError, match=r"explains one model.*--score COLUMN"):
        prviz.animate(LABELS, {"a": SCORES, "b": SCORES**2}, story="explain")


@pytest.mark.skipif(not (ROOT.parent / "shared/data").is_dir(), reason="the shared tables are absent")
def test_the_sketchs_table():
    stops = stops_of(prviz.load(ROOT.parent / "shared/data/lesson.csv", story="explain"))
    assert "27 of 100" in stops[0].caption
