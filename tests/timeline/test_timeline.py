import numpy as np
import pytest
from support import LABELS, SCORES, frames_of, random_data, shipped

import prviz
from prviz.timeline.story import clips

pytestmark = pytest.mark.filterwarnings("ignore:prviz")
LABELS_200, TIED = random_data(0)
SMOOTH = random_data(0, distinct=10**9)[1]


def shown(animation):
    return [animation._prepared.stage.describer.threshold(frame) for frame in frames_of(animation)]


def test_the_default_sweep_visits_each_percent_and_holds_its_ends():
    animation = prviz.animate(LABELS_200, SMOOTH * 0.99)
    assert shown(animation) == [f"{percent}%" for percent in range(101)]
    assert [frame.milliseconds for frame in frames_of(animation)] == [1100, *[100] * 99, 2000]


def test_the_frame_that_says_35_percent_counts_at_it():
    assert frames_of(prviz.animate([1, 0], [0.35, 0.1]))[35].points[0].counts.tp == 1


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    "motion",
    [
        {},
        {"sweep": {"steps": 37}},
        {"sweep": {"steps": "scores"}},
        {"story": [{"to": "best_f1"}, {"to": "recall >= 0.9"}, {"to": "flagged <= 40%"}]},
    ],
)
@pytest.mark.parametrize(
    "scores",
    [TIED, SMOOTH.astype(np.float32), SMOOTH * 14 - 9, SMOOTH * 419, SMOOTH * 4e-9, SMOOTH**14, 1e9 + SMOOTH * 1e8],
    ids=["ties", "float32", "logits", "hundreds", "tiny", "piled", "huge"],
)
def test_typing_back_the_threshold_shown_gives_the_same_counts(scores, motion, language):
    animation = prviz.animate(LABELS_200, scores, language=language, **motion)
    # French 1,234 is refused as ambiguous, so it is typed with a point.
    typed = animation.metrics(at=[text.replace(",", ".") for text in shown(animation)])["models"][0]["at"]
    assert [(at["tp"], at["fp"]) for at in typed] == [
        (frame.points[0].counts.tp, frame.points[0].counts.fp) for frame in frames_of(animation)
    ]
    if "story" not in motion:
        flagged = [at["tp"] + at["fp"] for at in typed]
        assert flagged == sorted(flagged, reverse=True)
        assert (flagged[0], flagged[-1]) == (200, 0)


def test_scores_of_exactly_one_get_one_more_frame():
    assert shown(prviz.animate([1, 0], [1.0, 0.2]))[-2:] == ["100%", ">\u00a0100%"]
    assert shown(prviz.animate([1, 0], [1.0, 0.2], sweep={"from": 1, "to": 0}))[:2] == [">\u00a0100%", "100%"]
    assert shown(prviz.animate([1, 0], [1.0, 0.2], sweep={"to": 0.5}))[-1] == "50.0%"


def test_steps_can_visit_each_score():
    flagged = [f.points[0].counts.flagged for f in frames_of(prviz.animate(LABELS, SCORES, sweep={"steps": "scores"}))]
    assert flagged == [10, *range(10, -1, -1)]


@pytest.mark.parametrize(("steps", "seconds"), [(7, 1), (30, 10), (100, 3.3), (1000, 10)])
def test_durations_add_up_and_none_is_too_short_for_a_browser(steps, seconds):
    durations = [
        f.milliseconds for f in frames_of(prviz.animate(LABELS, SCORES, sweep={"steps": steps, "seconds": seconds}))
    ]
    assert sum(durations) == seconds * 1000 + 3000
    assert min(durations) >= 20


def test_many_steps_get_more_time_unless_it_is_fixed():
    assert len(frames_of(prviz.animate(LABELS, SCORES, sweep={"steps": 1000}))) == 1001
    with pytest.warns(UserWarning, match="500 are shown"):
        prviz.animate(LABELS, SCORES, sweep={"steps": 1000, "seconds": 10})


def test_too_many_distinct_scores_to_visit():
    with pytest.raises(prviz.PrvizError, match="10,000 frames"):
        prviz.animate(*random_data(0, 20_000, 10**9), sweep={"steps": "scores"})


def test_the_toy_scene_lingers_on_each_patient_in_turn():
    frames = shipped("toy_patients").timeline.frames
    crossings = [frame for frame in frames if frame.came_from]
    assert [frame.points[0].counts.flagged for frame in crossings] == list(range(9, -1, -1))
    assert min(frame.milliseconds for frame in crossings) >= 1000
    captions = [frame.caption for frame in frames]
    assert "At 20%, 5 tests are positive: precision 60%, recall 100%." in captions
    assert "At 90%, 1 test is positive: precision 100%, recall 33%." in captions
    assert captions[-1] == "At 100%, 0 tests are positive: precision 100% (by convention), recall 0%."


def test_the_perfect_scene_stops_in_each_regime():
    stops = [f.points[0].counts for f in shipped("perfect_model").timeline.frames if f.stop is not None][1:4]
    assert [(counts.fp == 0, counts.fn == 0) for counts in stops] == [
        (False, True),
        (True, True),
        (True, False),
    ]


@pytest.mark.parametrize(("name", "size", "positives"), [("random_baseline", 7043, 1869), ("telco_churn", 2113, 561)])
def test_shipped_data_has_the_stated_size(name, size, positives):
    model = shipped(name).models[0]
    assert (model.size, model.positives.total) == (size, positives)


def test_a_story_eases_at_25_frames_a_second_and_speaks_only_at_its_stops():
    story = [
        {"to": 0.1, "hold": 2, "caption": "Missed {fn}", "name": "low"},
        {"to": 0.9, "seconds": 2, "caption": "word " * 30, "spotlight": "recall"},
    ]
    first, *move, last = frames_of(prviz.animate(LABELS, SCORES, story=story, caption="Moving"))
    assert (first.milliseconds, first.caption) == (2000, "Missed 0")
    assert {(frame.milliseconds, frame.caption, frame.emphasis.spotlight) for frame in move} == {(40, "Moving", None)}
    steps = np.diff([frame.points[0].threshold.value for frame in move])
    assert len(move) == 50
    assert min(steps) >= 0
    assert steps[25] > 4 * max(steps[0], steps[-1])
    assert last.milliseconds > 8000
    assert [mark.label for mark in last.emphasis.markers] == ["low"]


def test_clips_join_up():
    parts = clips(shipped("churn_strategies").timeline.frames)
    assert len(parts) == 4
    assert [part[0].points for part in parts[1:]] == [part[-1].points for part in parts[:-1]]


def test_a_rule_resolves_for_each_model():
    scores = {"sharp": SCORES, "halved": np.array(SCORES) / 2}
    frame = frames_of(prviz.animate(LABELS, scores, at="recall >= 1", caption="{model@2} {threshold@2}, {threshold}"))[
        0
    ]
    assert frame.caption == "halved 12%, 24%"
