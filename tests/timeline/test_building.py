"""A story that builds its picture."""

from itertools import pairwise

import numpy as np
import pytest
from awkward import calibrated
from pages import full_draw
from reading import DATA, SOME, at_stops, counted, drawn, label_of, paint_of, values
from support import alt_of, clip_of, named, one, page_of, still_marks, text_of, texts_in

import prviz
from prviz.core.frames import Move
from prviz.core.scores import CELLS
from prviz.marks import Dots

HUNDRED = calibrated(100, 0.3)
ICONS = {"matrix": {"style": "icons"}}
STORY = [
    {"title": "Who?", "panels": ["icons"], "caption": "Of {size}, {positives}."},
    {"title": "Scores", "panels": ["scores"], "seconds": 0.2},
    {"to": 0.35, "seconds": 0.2},
    {"panels": [ICONS], "metrics": [], "spotlight": "fn", "seconds": 0.2},
    {"metrics": ["precision"], "spotlight": "precision", "seconds": 0.2},
    {"to": 0.7},
]
COUNTS = "data: {counts: {tp: 9, fp: 89, fn: 1, tn: 901}}\n"


def individuals(marks, panel):
    """By id: its place and its mark's cell or class."""
    found = {}
    for mark in marks:
        if isinstance(mark, Dots) and mark.points.ids is not None and mark.name.startswith(panel):
            ids = mark.points.ids[mark.start : mark.stop].tolist()
            found |= {each: (x, y, mark.name.split(".")[1]) for each, x, y in zip(ids, *mark.shown, strict=True)}
    return found


def test_each_stop_shows_its_own_page_with_the_same_individuals():
    stops, n = at_stops(prviz.animate(*HUNDRED, story=STORY)), counted(*HUNDRED, 0.35)
    assert [text_of(marks, "title") for marks in stops] == ["Who?", *["Scores"] * 5]
    assert [text_of(stops[0], f"icons.{name}.count") for name in ("positive", "negative")] == ["30", "70"]
    assert [bool(named(marks, "scores.bar")) for marks in stops[:3]] == [False, False, True]
    dots = [
        individuals(marks, panel) for marks, panel in zip(stops, ["icons", "scores", "scores", "matrix"], strict=False)
    ]
    assert len(dots[0]) == 100
    assert all(each.keys() == dots[0].keys() for each in dots)
    assert {each: cell for each, (_, _, cell) in dots[2].items()} == {
        each: cell for each, (_, _, cell) in dots[3].items()
    }
    for cell in CELLS:
        box, mark = one(stops[3], f"matrix.{cell}.cell").box, one(stops[3], f"matrix.{cell}.dots")
        assert [box.holds(x, y) for x, y in zip(*mark.shown, strict=True)] == [True] * n[cell]
        assert (paint_of(mark) == cell) == (cell == "fn")
    assert not {"TP", "Precision", "+"} & set(texts_in(stops[3]))
    parts = [text_of(stops[4], f"matrix.precision.{part}") for part in ("above", "below.0", "below.1", "value")]
    assert parts == [str(n["tp"]), str(n["tp"]), str(n["fp"]), f"{n['precision']:.0%}"]


def test_a_moves_ends_are_the_stops_own_pictures():
    with clip_of(prviz.animate(*HUNDRED, story=STORY[:5], output={"size": "480x270"})) as clip:
        stops = [frame for frame in clip.frames if frame.stop is not None]
        for start, end in pairwise(stops):
            for progress, stop in ((0, start), (1, end)):
                moved = type(start)(**vars(start) | {"move": Move(start, end, progress)})
                assert np.abs(full_draw(clip, moved).astype(int) - full_draw(clip, stop)).mean() < 0.05


def test_a_dot_that_crosses_flies_to_the_next_cell_while_the_others_stay():
    canvas, frames = page_of(prviz.animate(*HUNDRED, panels=[ICONS], story=[{"to": 0.35}, {"to": 0.7}]))
    shots = [individuals(canvas.marks(frame), "matrix") for frame in frames]
    for each, (x, y, cell) in shots[0].items():
        path = np.array([shot[each][:2] for shot in shots])
        if shots[-1][each][2] == cell:
            assert (path == (x, y)).all()
        else:
            assert np.hypot(*np.diff(path, axis=0).T).max() < 0.6 * np.hypot(*(path[-1] - path[0]))


def test_dots_that_remain_keep_their_places_as_the_prevalence_changes():
    story = [{"panels": ["scores"], "prevalence": 0.5}, {"prevalence": 0.1}, {"panels": ["icons"]}]
    before, after, grid = at_stops(prviz.animate(*SOME, story=story))
    before, after = individuals(before, "scores"), individuals(after, "scores")
    assert all(before[each] == after[each] for each in before.keys() & after.keys())
    assert individuals(grid, "icons").keys() == after.keys()
    assert text_of(grid, "icons.positive.count") == "60"


@pytest.mark.parametrize(("size", "dots", "said"), [(1000, 1000, "June"), (5000, 100, "June · 1 dot ≈ 50 cases")])
def test_past_a_thousand_a_dot_stands_for_a_round_number(size, dots, said):
    marks = drawn(["icons"], data := calibrated(size, 0.3), at=0.5, subtitle="June")
    assert len(individuals(marks, "icons")) == dots
    assert text_of(marks, "subtitle") == said
    assert text_of(marks, "icons.tp.count") == f"{counted(*data, 0.5)['tp']:,}"


def test_few_rows_lose_their_signs_in_a_lesson():
    assert not [
        mark for marks in at_stops(prviz.animate(*DATA["few"], story=STORY)) for mark in marks if "signs" in mark.name
    ]


@pytest.mark.parametrize("plot", ["pr_curve", "roc"])
def test_nothing_comes_before_its_time(plot):
    story = [{"to": 0}, {"to": 0.5, "seconds": 0}, {"to": 1, "seconds": 0}]
    stops = at_stops(
        prviz.animate(*SOME, panels=[{plot: {"reveal": True, "shade": True, "no_skill": False}}], story=story)
    )
    assert [bool(text_of(marks, f"{plot}.note")) for marks in stops] == [False, False, True]
    assert not any(label_of(marks, f"{plot}.no_skill") or named(marks, f"{plot}.no_skill") for marks in stops)
    half, whole = (abs(np.trapezoid(*values(marks, plot, "shade")[::-1])) for marks in stops[1:])
    assert 0 < half < whole == pytest.approx(float(text_of(stops[2], f"{plot}.note").split()[-1]), abs=0.005)


def test_counts_need_no_scores_and_show_no_threshold(write):
    animation = prviz.load(write("s.yaml", COUNTS))
    marks, (model,) = still_marks(animation), animation.metrics()["models"]
    assert [len(one(marks, f"matrix.{cell}.dots").points) for cell in CELLS] == [9, 89, 1, 901]
    assert "hreshold" not in " ".join([*texts_in(marks), alt_of(animation)])
    assert (model["average_precision"], model["at"][0]["threshold"], model["at"][0]["precision"]) == (
        None,
        None,
        9 / 98,
    )


def test_counts_take_a_story_that_sets_the_prevalence(write, cli):
    scene = write("s.yaml", COUNTS + "story: [{caption: '{precision}'}, {prevalence: 20%}]")
    assert [text_of(marks, "matrix.tp.count") for marks in at_stops(prviz.load(scene))] == ["9", "180"]
    assert "counts, prevalence 20%" in cli("metrics", scene).stdout


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        (COUNTS + "panels: [pr_curve]", "pr_curve panel needs scores"),
        (COUNTS + "at: 0.3", "threshold needs scores"),
        (COUNTS + "caption: '{threshold}'", "needs scores"),
        (COUNTS + "story: explain", "lesson needs scores"),
        ("data: {counts: {tp: 9, fp: 8, fn: 1}}", "tn: is required"),
        ("data: {generate: overlap}\nstory: [{panels: [matrix]}]", "line 2: .*none before the first to"),
        ("data: {generate: overlap}\nstory: [{caption: '{tp}'}, {to: 0.5}]", "none before the first to"),
        (
            "data: [{generate: overlap}, {generate: uniform}]\npanels: [{matrix: {style: icons}}]",
            "with icons shows one",
        ),
    ],
)
def test_what_cannot_be_shown_is_refused(write, scene, cause):
    with pytest.raises(prviz.PrvizError, match=cause):
        prviz.load(write("s.yaml", scene))
