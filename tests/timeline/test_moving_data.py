import json
import weakref
from itertools import pairwise

import numpy as np
import pytest
from support import LABELS, SCORES, TOY_DATA, alt_of, frames_of, named, page_of, random_data, text_of, texts_in

import prviz
from prviz.core.metrics import METRICS
from prviz.core.scores import CELLS
from prviz.marks import Line
from prviz.timeline.story import clips

pytestmark = pytest.mark.filterwarnings("ignore:prviz")
TRUTH, TIED = random_data(2, 400, distinct=50)
WEIGHTS = np.random.default_rng(0).random(400)
OVERLAP = {"generate": "overlap", "size": 200}


@pytest.fixture
def scene(write):
    return lambda **keys: prviz.load(write("s.yaml", json.dumps(keys)))


def rarer(at=0.5, steps=6, **keys):
    sweep = {"over": "prevalence", "from": "50%", "to": "0.1%", "at": at, "steps": steps}
    return prviz.animate(TRUTH, TIED, sweep=sweep, **keys)


def values(name, frames):
    return [METRICS[name].of(frame.points[0].counts) for frame in frames]


def places(marks, *names):
    """The x and y of all the points of those marks, each sorted."""
    shown = [mark for name in names for mark in named(marks, name)]
    pairs = [getattr(mark, "shown", (mark.points.xs, mark.points.ys)) for mark in shown]
    return [np.sort(np.concatenate(side)) for side in zip(*pairs, strict=True)]


def stops_of(animation):
    return [frame for frame in frames_of(animation) if frame.stop is not None]


@pytest.mark.parametrize("keys", [{}, {"sample_weight": WEIGHTS}, {"lower_is_positive": True}])
def test_as_positives_get_rare_precision_follows_bayes_and_recall_is_exactly_still(keys):
    animation = rarer(steps=100, **keys)
    frames, [read] = frames_of(animation), animation.metrics(at=0.5)["models"]
    for name in ("recall", "specificity", "fpr", "balanced_accuracy"):
        assert set(values(name, frames)) == {read["at"][0][name]}
    assert {frame.models[0].roc_auc for frame in frames} == {read["roc_auc"]}
    shares = np.array([frame.data.prevalence for frame in frames])
    hits, alarms = shares * read["at"][0]["recall"], (1 - shares) * read["at"][0]["fpr"]
    np.testing.assert_allclose(values("precision", frames), hits / (hits + alarms))
    population = read["size"] * frames[0].data.times
    np.testing.assert_allclose([sum(vars(frame.points[0].counts).values()) for frame in frames], population)
    assert (len(shares), shares[0], shares[-1]) == (101, 0.5, 0.001)
    np.testing.assert_allclose(np.diff(np.log(shares / (1 - shares))), -np.log(999) / 100, rtol=1 / 3)


def test_the_figure_moves_what_depends_on_prevalence_and_nothing_else():
    page, frames = page_of(rarer(panels=["matrix", "pr_curve", "roc"], caption="{prevalence}: {positives}"))
    first, last = page.marks(frames[0]), page.marks(frames[-1])
    for name in ("roc.curve.0", "roc.point"):
        np.testing.assert_allclose(places(first, name), places(last, name), rtol=0, atol=1e-9)
    for name in ("roc.note", "matrix.recall.value", "pr_curve.x.tick", "pr_curve.y.tick"):
        assert named(first, name) == named(last, name) != []
    for name in ("pr_curve.curve.0", "pr_curve.no_skill", "pr_curve.point"):
        assert places(last, name)[1].mean() > places(first, name)[1].mean() + 20  # y runs down the page
    assert (text_of(last, "badge.prevalence"), text_of(last, "caption")) == ("Prevalence 0.1%", "0.1%: 40")
    assert "Expected counts" in text_of(last, "subtitle")


def test_dots_thin_out_and_never_reshuffle():
    page, frames = page_of(rarer(panels=[{"scores": {"style": "dots"}}]))
    drawn = [
        {
            dot
            for cell in ("tp", "fn")
            for mark in named(marks, f"scores.{cell}.dots")
            for dot in zip(*mark.shown, strict=True)
        }
        for marks in map(page.marks, frames)
    ]
    assert all(later <= earlier for earlier, later in pairwise(drawn))
    assert len(drawn[0]) > len(drawn[2]) > len(drawn[4])


def test_a_rule_is_resolved_again_on_each_frame():
    frames = frames_of(rarer("best_f1"))
    for frame in frames:
        share = frame.data.prevalence
        weights = np.where(TRUTH, share / TRUTH.sum(), (1 - share) / (1 - TRUTH).sum())
        best = max(2 * (weights * TRUTH)[at <= TIED].sum() / (weights[at <= TIED].sum() + share) for at in TIED)
        assert values("f1", [frame]) == [pytest.approx(best)]
    assert frames[0].points[0].threshold.value < frames[-1].points[0].threshold.value


def test_a_rule_that_falls_out_of_reach_shows_the_nearest_threshold_and_says_so():
    sweep = {"over": "prevalence", "to": 0.1, "at": "precision >= 60%", "steps": 2}
    with pytest.warns(UserWarning, match="cannot be met on some frames"):
        animation = prviz.animate([0, 1, 1, 0], [0.9, 0.8, 0.7, 0.1], sweep=sweep, panels=["matrix"])
    page, frames = page_of(animation)
    said = ["out of reach (18.2%)" in " ".join(texts_in(page.marks(frame))) for frame in (frames[0], frames[-1])]
    assert said == [False, True]
    assert [(at["threshold"], at["met"]) for at in animation.metrics()["models"][0]["at"]] == [
        (0.7, True),
        (0.7, False),
    ]


def test_a_notice_is_given_once_for_all_frames(cli, write):
    scene = write("s.yaml", TOY_DATA + "sweep: {over: prevalence, at: 50, steps: 3}")
    assert cli("validate", scene, status=2).stderr.count("Write 50%") == 1


def test_a_rule_that_a_later_stop_puts_out_of_reach_blames_that_stop(scene):
    data = {"labels": [0, 1, 1, 0], "scores": [0.9, 0.8, 0.7, 0.1]}
    with pytest.raises(prviz.PrvizError, match=r"story\[2\]: no threshold .* best precision is 18\.18%"):
        scene(data=data, story=[{"to": "precision >= 60%"}, {"prevalence": 0.1}])


def test_the_alt_text_gives_both_ends():
    alt = alt_of(prviz.animate(LABELS, SCORES, sweep={"over": "prevalence", "at": 0.3, "steps": 2}))
    assert "Prevalence moves from 50% to 1%" in alt
    assert alt.index("precision 70%, recall 67%") < alt.index("precision 2%, recall 67%")


def test_frames_keep_no_copy_of_the_data():
    frames = frames_of(rarer("best_f1", steps=50))
    copies = [weakref.ref(frame.models[0]) for frame in frames]
    assert sum(copy() is not None for copy in copies) <= 2


def test_separation_slides_each_row_from_no_skill_to_perfect(scene):
    frames = frames_of(scene(data=OVERLAP, sweep={"over": "separation", "to": 8, "steps": 8}, caption="{separation}"))
    models = [frame.models[0] for frame in frames]
    areas = [model.average_precision for model in models]
    assert areas == sorted(areas)
    assert (areas[0], areas[-1]) == (pytest.approx(0.3, abs=0.1), pytest.approx(1))
    logits = np.array([np.log(model.positives.values / (1 - model.positives.values)) for model in models])
    np.testing.assert_allclose(np.diff(logits, axis=0), 0.5)
    assert frames[3].caption == "3.00"
    assert frames[3].points[0].counts == frames_of(scene(data=OVERLAP | {"separation": 3}, at=0.5))[0].points[0].counts


def test_the_axis_holds_both_ends_of_a_separation(scene):
    animation = scene(data=OVERLAP | {"units": {"mean": 90, "sd": 10}}, sweep={"over": "separation", "steps": 2})
    frames, axis = frames_of(animation), animation._prepared.framer.axis
    assert axis.low <= frames[0].models[0].lowest < frames[-1].models[0].highest <= axis.high


def epochs(count, **keys):
    labels, groups = np.tile([1, 0, 1, 0], count), np.repeat(np.arange(count), 4)
    return prviz.animate(labels, np.random.default_rng(0).random(4 * count), by=groups, **keys)


def test_models_take_turns_with_their_name_and_the_earlier_curves():
    animation = epochs(4, sweep={"over": "models", "at": "best_f1"}, panels=["matrix", "pr_curve"], caption="{model}")
    page, frames = page_of(animation)
    for turn, (frame, model) in enumerate(zip(frames, animation.metrics()["models"], strict=True)):
        marks = page.marks(frame)
        assert (text_of(marks, "badge.model"), frame.caption) == (f"Group {turn}", str(turn))
        assert [int(text_of(marks, f"matrix.{cell}.count")) for cell in CELLS] == [model["at"][0][c] for c in CELLS]
        assert any(isinstance(mark, Line) for mark in named(marks, "pr_curve.earlier")) == (turn > 0)


def test_a_thousand_groups_can_take_turns():
    frames = frames_of(epochs(1000, sweep={"over": "models"}))
    assert [frame.models[0].name for frame in frames] == list(map(str, range(1000)))
    with pytest.raises(prviz.PrvizError, match="1,000"):
        epochs(1001, sweep={"over": "models"})
    with pytest.raises(prviz.PrvizError, match="over: models"):
        epochs(61)


def test_a_stops_data_holds_until_a_later_stop_changes_it(scene):
    data = [OVERLAP | {"name": name, "seed": seed} for seed, name in enumerate(("old", "new"))]
    story = [{"to": 0.5}, {"prevalence": "2%"}, {"separation": 3}, {"model": "new"}, {"to": "best_f1", "model": 1}]
    animation = scene(data=data, story=story, caption="{model} {prevalence} {separation}")
    stops = stops_of(animation)
    assert [stop.caption for stop in stops] == [
        "old 30% 1.50",
        "old 2% 1.50",
        "old 2% 3.00",
        "new 2% 3.00",
        "old 2% 3.00",
    ]
    report = animation.metrics()["models"]
    for index, stop in enumerate(stops):
        [at] = [model["at"][index] for model in report if model["at"][index]["shown"]]
        assert {cell: at[cell] * stop.data.times for cell in CELLS} == pytest.approx(vars(stop.points[0].counts))
        assert at["average_precision"] == pytest.approx(stop.models[0].average_precision)
    first_move = [frame.data.prevalence for frame in frames_of(animation)[1:42]]
    assert first_move == sorted(first_move, reverse=True)
    assert (first_move[0] > 0.29, len(set(first_move)) > 30, first_move[-1]) == (True, True, 0.02)


def test_models_named_by_numbers_are_never_taken_by_position():
    assert stops_of(epochs(3, story=[{"to": 0.5, "model": 1}]))[0].models[0].name == "1"
    with pytest.raises(prviz.PrvizError, match="no model is called '3'"):
        epochs(3, story=[{"to": 0.5, "model": 3}])


def test_each_stops_clip_goes_from_the_data_before_to_its_own():
    story = [{"to": 0.3}, {"prevalence": 0.1}, {"prevalence": 0.01, "seconds": 0}]
    parts = clips(frames_of(prviz.animate(LABELS, SCORES, story=story, caption="{positives}")))
    assert [(part[0].caption, part[-1].caption) for part in parts] == [("3", "3"), ("3", "100"), ("100", "10")]


def test_a_question_is_not_answered_before_its_stop():
    story = [{"to": 0.2}, {"to": 0.3, "prevalence": 0.1, "hide": "precision", "seconds": 0.2}, {"seconds": 0.2}]
    animation = prviz.animate(LABELS, SCORES, story=story, caption="{precision:.0%} {recall}")
    page, (first, *asked, answer) = page_of(animation)
    assert (first.caption, answer.caption) == ("60% 100%", "21% 67%")
    assert {frame.caption[0] for frame in asked} == {"?"}
    marks = page.marks(asked[-1])
    assert text_of(marks, "matrix.precision.value") == "?"
    assert not any("21%" in text for text in texts_in(marks))
    revealing = {"pr_curve.point", "pr_curve.curve.0", "by_threshold.precision", "by_threshold.precision.point"}
    assert revealing.isdisjoint(mark.name for mark in marks)
    assert revealing <= {mark.name for mark in page.marks(answer)}


@pytest.mark.parametrize(
    ("hide", "expected"),
    [
        ("specificity", "? ? 50% 2 4 5 a"),
        ("fp", "? ? ? ? ? ? a"),
        ("fn", "71% 29% 50% 2 4 ? b"),
        ("cost", "71% 29% 50% 2 4 ? a"),
    ],
)
def test_what_gives_a_hidden_value_away_is_hidden_with_it(hide, expected):
    stop = {"to": 0.3, "hide": hide, "caption": "{specificity} {fpr} {precision} {fp} {flagged} {cost} {fn|a|b}"}
    animation = prviz.animate(LABELS, SCORES, story=[stop], costs={"fp": 1, "fn": 3})
    assert frames_of(animation)[0].caption == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sweep: {over: separation}", "line 2: sweep.over: separation can move only in data: {generate: overlap}"),
        ("story: [{to: 0.5}, {separation: 2}]", "story[2].separation: separation can move only"),
        ("sweep: {over: models}", "needs several models"),
        ("sweep: {over: models, steps: 5}", "does not go with over: models"),
        ("sweep: {at: 0.5}", "Add over: prevalence"),
        ("sweep: {over: prevalence}\nat: 0.5", "put at inside sweep"),
        ("sweep: {over: prevalence, from: 50}", "Did you mean 50%?"),
        ("sweep: {over: prevalence, to: 0}", "between 0.0001% and 99.9999%"),
        ("sweep: {over: prevalence, from: 1%}", "Give both from and to"),
        ("sweep: {over: prevalence, steps: scores}", "Give a number of steps"),
        ("sweep: {over: prevalence}\npanels: [table]", "expected counts"),
        ("story: [{to: 0.5, model: xgb}]", "story[1].model: no model is called 'xgb'"),
        ("story: [{to: 0.5, hide: cost}]", "cost needs costs"),
        ("caption: '{separation}'", "known only when it moves"),
        ("metrics: [f1, f1]", "twice"),
    ],
)
def test_keys_that_do_not_go_together_get_a_remedy(cli, write, text, expected):
    assert expected in cli("validate", write("s.yaml", TOY_DATA + text), status=2).stderr


def test_prevalence_needs_both_classes():
    with pytest.raises(prviz.PrvizError, match="no negative row"):
        prviz.animate([1, 1], [0.2, 0.4], sweep={"over": "prevalence"})
