"""The built-in lesson says only what is so of its data."""

import re

import numpy as np
import pytest
from awkward import AWKWARD, calibrated, logits, table
from reading import DATA, at_stops, label_of
from support import ROOT, TOY_CSV, frames_of, named, one, page_of, text_faults, text_of, texts_in

import prviz
from prviz.core.metrics import METRICS
from prviz.core.rules import threshold_for
from prviz.core.scores import Scores
from prviz.core.specs import parse_spec
from prviz.lesson import lesson_keys
from prviz.lesson.verdict import Verdict, verdict_on
from prviz.marks import Dots
from prviz.options import LANGUAGES

LABELS, SCORES = calibrated(2000, 0.25, 1.6)
MODELS = {
    "skilled": (table(LABELS, SCORES), "tend to score higher, but", "Yes"),
    "perfect": (table(LABELS, np.where(LABELS, 0.6, 0) + SCORES / 3), "all score higher", "Yes"),
    "useless": (table(LABELS, np.random.default_rng(1).random(2000)), "do not clearly", "Nothing here shows"),
    "constant": (table(LABELS, np.full(2000, 0.5)), "do not clearly", "Nothing here shows"),
    "reversed": (table(LABELS, 1 - SCORES), "score lower: it runs backwards", "No"),
    "low": (table(LABELS, 1 - SCORES, lower_is_positive=True), "tend to score lower, but", "Yes"),
    "ten": (table(*DATA["few"]), "do not clearly", "There are too few"),
}
FRAUD = calibrated(60_000, 0.004, 3.2)


def stops_of(animation):
    return [frame for frame in frames_of(animation) if frame.stop is not None]


def by_title(animation):
    """The first stop under each title."""
    pages = animation._prepared.scene.pages
    return {pages[frame.page].title: frame for frame in reversed(stops_of(animation))}


def written(labels, scores, **keys):
    """The stops as a scene would hold them, without their frames."""
    animation = prviz.animate(labels, scores, at="none", **keys)._prepared
    return lesson_keys(animation.scene, animation.models)["story"]


@pytest.mark.parametrize("name", MODELS)
def test_its_words_are_true(name):
    keys, about_the_scores, verdict = MODELS[name]
    animation = prviz.animate(**keys, story="explain")
    stops = by_title(animation)
    assert about_the_scores in stops["The model gives each one a score"].caption
    assert stops["Is it better than guessing?"].caption.startswith(verdict)
    assert 60 < sum(frame.milliseconds for frame in frames_of(animation)) / 1000 < 90
    if name in ("skilled", "low"):
        assert re.search("fewer .* precision rises .* recall falls", stops["What if we move the threshold?"].caption)
        assert min(vars(stops["Four things can happen"].points[0].counts).values()) > 0


@pytest.mark.parametrize("seed", range(40))
def test_every_comparing_word_agrees_with_the_numbers(seed):
    random = np.random.default_rng(seed)
    size, prevalence = random.choice([8, 30, 300, 5000]), random.choice([0.02, 0.3, 0.5, 0.9])
    labels = np.append([0, 1], random.random(size) < prevalence)
    scores = np.round(random.normal(random.choice([-1, 0, 1, 3]) * labels), random.choice([0, 1, 4]))
    model, here = Scores("", labels == 1, scores), None
    for stop in written(labels, scores):
        caption, earlier = stop["caption"], here
        if stop.get("to", "none") != "none":
            here = model.counts(threshold_for(parse_spec(stop["to"]), model, None))
        assert "fewer are" not in caption or here.flagged < earlier.flagged
        assert "more are" not in caption or here.flagged > earlier.flagged
        assert "With none" not in caption or (here.flagged == 0 and here.tn > here.fn)
        assert "With all" not in caption or (here.flagged == model.size and here.tp > here.fp)
        assert "all score higher" not in caption or scores[labels == 1].min() > scores[labels == 0].max()
        assert "tend to score higher" not in caption or 0.5 < model.roc_auc < 1
        assert "backwards" not in caption or model.roc_auc < 0.5
        assert "Yes:" not in caption or model.average_precision > model.prevalence
        for metric, verb in re.findall(r"(precision|recall) (rises|falls|stays)", caption):
            change = METRICS[metric].of(here) - METRICS[metric].of(earlier)
            assert {"rises": change > 0, "falls": change < 0, "stays": abs(change) < 0.01}[verb]


@pytest.mark.parametrize("size", [12, 50, 1000])
def test_noise_is_seldom_called_better_or_backwards(size):
    random, truth = np.random.default_rng(size), np.arange(size) < 0.3 * size
    verdicts = [verdict_on(Scores("", truth, random.random(size))) for _ in range(400)]
    assert max(verdicts.count(Verdict.BETTER), verdicts.count(Verdict.BACKWARDS)) <= 20


def test_the_lesson_has_one_word_for_each_thing():
    said = " ".join(f"{stop.get('title')} {stop['caption']}" for stop in written(*FRAUD)).lower()
    assert "flag" in said
    assert not re.search("pick|lottery|no skill|belong to|stricter|cut-off", said)


def test_noise_is_not_taught_as_a_trade_off():
    captions = " ".join(stop["caption"] for stop in written(LABELS, np.random.default_rng(1).random(2000)))
    assert not re.search("precision (rises|falls)|costs more", captions)


def test_the_verdict_needs_the_curve_to_be_above_that_of_guessing():
    # Most positives outrank most negatives, but the very highest scores are all negatives'.
    scores = np.concatenate([np.linspace(0.4, 0.6, 3000), np.linspace(0.7, 1, 1300), np.linspace(0, 0.3, 1700)])
    model = Scores("", np.arange(6000) < 3000, scores)
    assert model.roc_auc > 0.55
    assert model.average_precision < model.prevalence
    assert verdict_on(model) is Verdict.UNPROVEN
    assert verdict_on(Scores("", *calibrated(20_000, 0.02, 1))) is Verdict.BETTER  # though its area is under 0.5


def test_sampling_weights_are_not_taken_for_evidence():
    labels, scores = [1, 0, 1, 0, 1, 0], [0.9, 0.8, 0.7, 0.4, 0.3, 0.1]
    assert "too few" in written(labels, scores, sample_weight=[500] * 6)[-2]["caption"]
    assert "Yes" in written(labels, scores, sample_weight=[500] * 6, weights_are_counts=True)[-2]["caption"]


def test_among_few_cases_the_bar_stands_between_dots():
    labels, scores = [1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 0], np.linspace(0.95, 0.07, 12).round(2)
    stops = written(labels, scores)
    assert "too few" in stops[-2]["caption"]
    for stop in (each for each in stops if "label" in each):
        assert np.abs(scores - parse_spec(stop["to"]).value).min() > 0.02


@pytest.mark.parametrize(
    ("prevalence", "said"),
    [(0.1, "flag none, we are right 90%"), (0.9, "all of them flagged, we are already right 90%"), (0.5, None)],
)
def test_it_begins_with_the_reason_where_there_is_one(prevalence, said):
    stop = by_title(prviz.animate(*calibrated(1000, prevalence), story="explain")).get(
        "Why not just count right answers?"
    )
    assert said in stop.caption if said else stop is None


def test_those_never_scored_are_shown_and_not_taken_for_a_backward_model():
    scores = [0.9, 0.8, *[np.nan] * 4, 0.3, 0.2]
    animation = prviz.animate([1] * 6 + [0] * 2, scores, keep_unscored=True, story="explain")
    assert not re.search("backwards|overlap", " ".join(stop.caption for stop in stops_of(animation)))
    marks = page_of(animation)[0].marks(by_title(animation)["The model gives each one a score"])
    xs, zero = one(marks, "scores.positive.dots").shown[0], named(marks, "scores.x.tick")[0].x
    assert (len(xs), (xs < zero).sum(), text_of(marks, "scores.x.aside")) == (6, 4, "No score")


def test_scores_piled_at_the_ends_are_taught_at_thresholds_that_stand_apart():
    labels, values = logits(300, 0.35, 1)
    animation = prviz.animate(labels, np.round(1 / (1 + np.exp(14 - 6 * values)), 6), story="explain")
    bars = {named(marks, "scores.bar")[0].points.xs[0] for marks in at_stops(animation) if named(marks, "scores.pill")}
    thresholds = [
        point.threshold.value for marker in stops_of(animation)[-1].emphasis.markers for point in marker.points
    ]
    assert len(bars) >= len(thresholds) == 3
    assert np.diff(np.sort(animation._prepared.framer.axis.position(np.array(thresholds)))).min() > 0.04


def test_a_lab_value_keeps_its_words_and_each_metric_is_explained():
    labels, values = logits(900, 0.2)
    keys = {"words": {"model": "Blood test", "threshold": "Cut-off"}, "metrics": ["recall", "specificity"]}
    stops = at_stops(prviz.animate(labels, np.exp(4 - values), lower_is_positive=True, story="explain", **keys))
    said = [" ".join(texts_in(marks)) for marks in stops]
    assert "The Blood test gives" in said[2]
    assert not re.search(r"(?i:threshold|\bmodel|precision)|cut-off|\b[Aa] Cut-off", " ".join(said))
    assert "100% less specificity" in next(text for text in said if "alse positive rate" in text)


def test_the_three_thresholds_are_named_on_the_curve_with_their_counts():
    animation = prviz.animate(*FRAUD, story="explain")
    marks, stops = at_stops(animation)[-2], stops_of(animation)
    for turn, frame in enumerate(stop for stop in stops if stop.stop):
        counts = frame.points[0].counts
        expected = f"{frame.stop} {counts.tp} caught, {counts.fp} false alarm"
        assert label_of(marks, f"pr_curve.marker.{turn}").startswith(expected)
    assert turn == 2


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
    assert ("guessing" in said) == (language == "en")
    assert any(mark.name == "roc.shade" for mark in stops[-2])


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
    for own_frame, other in list(zip(own_frames, frames, strict=True))[::7]:
        assert own.marks(own_frame) == built_in.marks(other)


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
    assert "Of 100 cases, 27 are" in stops[0].caption


def test_stops_are_written_for_as_many_as_the_data_gives(cli, write):
    table = write("t.csv", "label,score\n1,.9\n0,.6\n1,.4\n0,.1\n")
    stale = cli("render", table, "--explain", "--stops", "--format", "png", "--check", status=1).stdout
    assert len(re.findall(r"t-\d\d\.png", stale)) == len(stops_of(prviz.load(table, story="explain"))) == 12


def test_in_a_video_the_curve_fills_the_width_and_the_bar_stays_in_view():
    canvas, frames = page_of(prviz.animate(*FRAUD, story="explain", output={"for": "video"}))
    for frame in (frame for frame in frames if frame.stop is not None):
        curves = [plot.box for plot in canvas.plots(frame) if plot.panel == "pr_curve"]
        assert all(box.width > 0.65 * canvas.width for box in curves)
        assert named(canvas.marks(frame), "scores.bar") or not re.match("At |Those that score", frame.caption)
