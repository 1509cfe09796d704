"""Data on which a picture or a sentence could say something false."""

import numpy as np
import pytest
from reading import at_stops, label_of, number, values
from support import alt_of, clip_of, measure, named, one, page_of, still_marks, text_of, texts_in

import prviz
from prviz.core.scores import CELLS
from prviz.marks.typesetting import Style

RANDOM = np.random.default_rng(0)
CLASSES = RANDOM.integers(10, size=400)
CHANCES = np.exp(RANDOM.normal(size=(400, 10)) + 2.5 * np.eye(10)[CLASSES])
CHANCES /= CHANCES.sum(axis=1, keepdims=True)


def ten_classes(**keys):
    return prviz.animate(CLASSES, CHANCES, pos_label=range(10), at=0.3, **keys)


def counts_scene(write, counts, rest):
    return prviz.load(write("s.yaml", f"data: {{counts: {dict(zip(CELLS, counts, strict=True))}}}\n{rest}"))


@pytest.mark.parametrize(("pile", "at", "cell"), [(0, 0.001, "tn"), (0.5, 0.501, "tn"), (0.519, 0.518, "fp")])
def test_a_bars_colour_follows_its_rows(pile, at, cell):
    scores = np.append(np.full(600, pile), np.linspace(0.005, 0.995, 100))
    labels = np.append(np.zeros(600), np.arange(100) % 3 == 2)
    panels = [{"scores": {"style": "histogram"}}]
    marks = still_marks(prviz.animate(labels, scores, at=at, panels=panels, axis="linear"))
    bars = named(marks, "scores.tn.bars") + named(marks, "scores.fp.bars")
    tallest = min(bar.box.top for bar in bars)
    widest = max((bar for bar in bars if bar.box.top == tallest), key=lambda bar: bar.box.width)
    assert widest.fill == cell


def test_the_median_stops_where_the_curves_do():
    labels, scores = [1, 0, 0, 1, 1, 1] * 7, [0.9, 0.8, 0.7, np.nan, np.nan, np.nan] * 7
    queries = np.repeat(list("abcdefg"), 6)
    marks = still_marks(prviz.animate(labels, scores, by=queries, keep_unscored=True, at="none", panels="pr_curve"))
    recalls, _ = values(marks, "pr_curve", one(marks, "pr_curve.median"))
    assert recalls.max() == pytest.approx(0.25, abs=0.005)


def test_no_skill_is_that_of_the_scored_rows_and_ends_with_the_curve():
    labels, scores = [1, 0, 1, 1, 0, 0, 1, 0, 0, 0] + [1] * 12, [*np.linspace(0.9, 0.1, 10), *[np.nan] * 12]
    marks = still_marks(prviz.animate(labels, scores, keep_unscored=True, at="none", panels=["pr_curve", "roc"]))
    recalls, precisions = values(marks, "pr_curve", one(marks, "pr_curve.no_skill"))
    assert [*recalls, *precisions] == pytest.approx([0, 0.25, 0.4, 0.4], abs=1e-6)
    assert label_of(marks, "pr_curve.no_skill") == "No skill: 40%"
    rates, recalls = values(marks, "roc", one(marks, "roc.no_skill"))
    assert (rates[1], recalls[1]) == pytest.approx((1, 0.25), abs=1e-6)


def test_a_caption_on_classes_speaks_of_them_all():
    animation = ten_classes(caption="{recall:.4f} of {size}")
    recall = animation.metrics()["all"]["at"][0]["recall"]
    assert text_of(still_marks(animation), "caption") == f"{recall:.4f} of 400"


def test_the_prevalence_badge_speaks_of_all_the_groups():
    labels = np.array([1] * 50 + [0] * 50 + [1] * 10 + [0] * 90)
    story = [{"to": 0.5}, {"prevalence": 0.05}]
    first, _ = at_stops(prviz.animate(labels, labels / 2 + 0.2, by=np.repeat(["a", "b"], 100), story=story))
    assert text_of(first, "badge.prevalence") == "Prevalence 30%"


def test_classes_have_no_accuracy_together():
    animation = ten_classes(metrics=["accuracy"], panels="matrix")
    marks = still_marks(animation)
    assert text_of(marks, "by_group.0.accuracy.value").endswith("%")
    assert text_of(marks, "by_group.all.accuracy.value") == text_of(marks, "by_group.mean.accuracy.value") == "–"
    assert animation.metrics()["all"]["at"][0]["accuracy"] is None
    with pytest.raises(prviz.PrvizError, match="accuracy@1"):
        ten_classes(caption="{accuracy}")


def test_a_larger_population_is_counted_where_whole_counts_would_belie_a_metric(write):
    scene = counts_scene(write, (90, 90, 10, 810), "panels: matrix\nstory: {prevalence: 0.1%}")
    marks = still_marks(scene)
    assert [number(text_of(marks, f"matrix.{cell}.count")) for cell in CELLS] == [9, 999, 1, 8991]
    assert "Expected counts for 10,000 cases" in text_of(marks, "subtitle")
    assert scene.metrics()["models"][0]["at"][0]["tp"] == pytest.approx(0.9)


def test_a_sweep_keeps_one_population(write):
    canvas, frames = page_of(counts_scene(write, (90, 90, 10, 810), "sweep: {over: prevalence, to: 0.1%, steps: 12}"))
    sizes = set()
    for marks in map(canvas.marks, frames):
        tp, fp, fn, tn = (number(text_of(marks, f"matrix.{cell}.count")) for cell in CELLS)
        assert tp / (tp + fn) == pytest.approx(0.9, abs=0.05)
        sizes.add(tp + fp + fn + tn)
    assert sizes in ({10_000}, {100_000})


def test_a_budget_grows_with_the_population():
    labels, scores = np.arange(200) % 2, np.arange(200) / 200
    animation = prviz.animate(labels, scores, story={"to": "flagged <= 50", "prevalence": 0.001}, caption="{flagged}")
    frame = animation._prepared.timeline.still
    assert frame.data.times > 1
    assert frame.points[0].threshold.value == animation.metrics()["models"][0]["at"][0]["threshold"]


@pytest.mark.parametrize("panel", ["{matrix: {style: icons}}", "icons", "selection"])
@pytest.mark.parametrize("counts", [(90, 200, 10, 99_700), (1, 1, 1, 50_000), (5000, 1, 1, 5000)])
def test_each_cell_with_cases_has_a_dot(panel, counts, write):
    marks = still_marks(counts_scene(write, counts, f"panels: [{panel}]"))
    for cell in CELLS:
        assert any(len(mark.shown[0]) for mark in marks if mark.name.endswith((f".{cell}.dots", f".{cell}.specks")))


def test_alt_text_keeps_what_a_curve_hides_and_the_notes_give_it():
    models = {"a": [0.9, 0.6, 0.4, 0.1], "b": [0.7, 0.8, 0.6, 0.2]}
    animation = prviz.animate([1, 0, 1, 0], models, panels="pr_curve", story={"to": 0.5, "hide": "precision"})
    assert not any("0.83" in text for text in texts_in(still_marks(animation)))
    assert "0.83" not in alt_of(animation)
    assert "recall 50%" not in alt_of(animation)
    with clip_of(animation) as clip:
        assert "precision 50%" in clip.answers_in(clip.frames[-1])


@pytest.mark.parametrize("text", ["Prevalence 13.7%", "Prévalence 13,7\u00a0%", "Month 1,234,567"])
def test_words_are_shortened_and_numbers_never(text):
    for width in range(10, 130, 3):
        (line,) = Style(measure()).lines(text, width, 1)
        assert line.endswith(text.partition(" ")[2])


def test_the_players_badge_has_room_for_every_prevalence():
    sweep = {"over": "prevalence", "from": 0.5, "to": 0.01, "at": 0.5, "steps": 20}
    with clip_of(prviz.animate(CLASSES < 3, CHANCES[:, 0], sweep=sweep, panels="matrix")) as clip:
        exploration, canvases = clip.explore()
    badges = {text_of(canvas.marks(frame), "badge.prevalence") for canvas in canvases for frame in exploration.steps}
    assert "Prevalence 13.7%" in badges
    assert not any("…" in badge for badge in badges)
