import numpy as np
import pytest
from awkward import AWKWARD, calibrated, logits
from support import LABELS, SCORES, frames_of, named, still_marks

import prviz
from prviz.core.axis_choice import axis_for
from prviz.core.scores import Scores

pytestmark = pytest.mark.filterwarnings("ignore:prviz")


def axis_of(animation):
    return animation._prepared.framer.axis


def awkward(name, **keys):
    return prviz.animate(**AWKWARD[name]() | keys)


def fraud(size=50_000):
    """0.4% positives, a third of them hard to tell, and 99% of all scores under 1%."""
    random, labels = np.random.default_rng(3), np.arange(size) < size // 250
    frauds = np.where(random.random(size) < 0.3, random.normal(-5, 2, size), random.normal(0.5, 2.5, size))
    return labels, 1 / (1 + np.exp(-np.where(labels, frauds, random.normal(-8.3, 1.5, size))))


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("one in ten thousand", "log logit"),
        ("99% positives", "logit"),
        ("all near 1", "logit"),
        ("up to 419", "log"),
        ("p-values", "log"),
        ("five scores", "linear"),
        ("logits", "linear"),
        ("two rows", "linear"),
        ("one score", "linear"),
        ("four close models", "linear"),
    ],
)
def test_the_scale_suits_the_scores(name, kinds):
    animation = awkward(name, at="best_f1")
    axis = axis_of(animation)
    assert axis.kind in kinds.split()
    assert 0.15 <= axis.position(frames_of(animation)[0].points[0].threshold.value) <= 0.85


@pytest.mark.parametrize("prevalence", [0.004, 0.02, 0.08, 0.3, 0.9])
@pytest.mark.parametrize("separation", [1, 2, 3, 5])
def test_precision_meets_recall_well_inside_the_axis(prevalence, separation):
    labels, scores = calibrated(20_000, prevalence, separation)
    assert 0.15 < axis_for([Scores("", labels, scores)]).position(np.sort(scores)[-labels.sum()]) <= 0.8


def test_positives_near_one_are_spread_out():
    assert axis_of(prviz.animate(*fraud())).kind == "logit"


def test_ratings_get_whole_ticks():
    ticks = named(still_marks(awkward("five scores", panels=["scores"])), "scores.x.tick")
    assert [mark.text for mark in ticks] == ["1", "2", "3", "4", "5"]


def test_a_sweep_of_rare_positives_is_even_and_near_the_decision_halfway():
    animation = prviz.animate(*fraud(), costs={"fp": 8, "fn": 200})
    axis, points = axis_of(animation), [frame.points[0] for frame in frames_of(animation)]
    cheapest = animation.metrics(at="min_cost")["models"][0]["at"][0]["threshold"]
    places = axis.position(np.array([point.threshold.value for point in points]))
    assert abs(places[len(places) // 2] - axis.position(cheapest)) < 0.15
    assert 0.002 < np.diff(places).min() <= np.diff(places).max() < 0.025
    flagged = [point.counts.flagged for point in points]
    assert (flagged[0], flagged[-1]) == (50_000, 0)
    assert flagged[1] > 25_000
    assert -np.diff([point.counts.tp for point in points]).min() < 0.2 * 200


@pytest.mark.parametrize(("name", "ends"), [("exact ends", "≤ ≥"), ("an outlier", "− ≥")])
def test_scores_beyond_an_end_land_there_and_the_tick_says_so(name, ends):
    animation = awkward(name, panels=["scores"], at="best_f1")
    axis, [model] = axis_of(animation), animation._prepared.models
    ticks = [mark.text for mark in named(still_marks(animation), "scores.x.tick")]
    assert [ticks[0][0], ticks[-1][0]] == ends.split()
    assert axis.high < model.highest
    assert axis.position(model.highest) == 1


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("log", ("log", 0.02, 1)),
        ({"scale": "logit", "from": "0.01%", "to": "99%"}, ("logit", 0.0001, 0.99)),
        ({"scale": "linear", "from": 0.1, "to": "60%"}, ("linear", 0.1, 0.6)),
        ({"to": 0.5}, ("linear", 0, 0.5)),
    ],
)
def test_the_authors_axis_is_kept_and_the_sweep_still_goes_from_all_to_none(written, expected):
    animation = prviz.animate(LABELS, SCORES, axis=written)
    axis, flagged = axis_of(animation), [frame.points[0].counts.flagged for frame in frames_of(animation)]
    assert (axis.kind, float(axis.low), float(axis.high)) == expected
    assert (flagged[0], flagged[-1]) == (10, 0)
    assert flagged == sorted(flagged, reverse=True)


@pytest.mark.parametrize(
    ("scores", "written", "cause"),
    [
        ([2, -1], "log", "axis.scale: a log scale needs scores of 0 or more.* from -1 to 2. Use linear"),
        ([419, 0.5], "logit", "axis.scale: a logit scale needs scores from 0 to 1"),
        ([0.9, 0.1], {"scale": "log", "from": 0}, "axis.from: a log scale never reaches 0"),
        ([0.9, 0.1], {"scale": "logit", "to": "100%"}, "axis.to: a logit scale never reaches 1"),
        ([0.9, 0.1], {"from": 0.6, "to": 0.4}, "axis.to: must be above from"),
        ([0.9, 0.1], {"from": 10, "to": 90}, "axis.from: 10 is above every score"),
    ],
)
def test_an_axis_that_the_scores_cannot_have_is_refused(scores, written, cause):
    with pytest.raises(prviz.PrvizError, match=cause):
        prviz.animate([1, 0], scores, axis=written)


def test_the_axis_reaches_a_threshold_that_the_scene_names():
    assert float(axis_of(prviz.animate(*fraud(), at=1e-7)).low) <= 1e-7
    assert axis_of(prviz.animate(*logits(100, 0.3), at=9)).high >= 9


@pytest.mark.parametrize("motion", ["at: 0", "story: explain"])
def test_scores_that_fit_no_axis_are_refused_at_their_line(tmp_path, motion):
    scene = tmp_path / "tiny.yaml"
    scene.write_text(f"{motion}\ndata: {{labels: [1, 0], scores: [4.0e-310, 0]}}\n", encoding="utf-8")
    with pytest.raises(prviz.PrvizError, match=r"line 2: data: scores from 0 to 4e-310 do not fit on an axis"):
        prviz.load(scene)
