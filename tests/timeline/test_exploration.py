"""The thresholds that a player holds."""

import numpy as np
import pytest
from support import random_data

import prviz
from prviz.timeline.exploration import exploration_of

LABELS, SCORES = random_data(0, distinct=10**9)
SCORES = np.clip(SCORES, 0.001, 0.999)
MANY_STOPS = [{"to": "best_f1", "title": str(number)} for number in range(16)]


def sweeps_of(scores, **keys):
    prepared = prviz.animate(LABELS, scores, **keys)._prepared
    found = exploration_of(prepared.scene, prepared.framer, prepared.timeline.frames, prepared.stage.describer)
    return [[found.frames[index].points[0].threshold.value for index in sweep] for sweep in found.sweeps]


@pytest.mark.parametrize("motion", [{}, {"at": "best_f1"}, {"story": MANY_STOPS}], ids=["sweep", "still", "story"])
@pytest.mark.parametrize(
    ("scores", "scale", "round_ones"),
    [
        (SCORES, "linear", [0.05, 0.1, 0.25, 0.5, 0.75, 0.95]),
        (SCORES, "logit", [0.01, 0.02, 0.05, 0.1, 0.3, 0.5, 0.9, 0.95, 0.99]),
        (10 ** (6 * SCORES - 6), "log", [0.0001, 0.001, 0.005, 0.01, 0.05, 0.1, 0.5]),
        (14 * SCORES - 9, "linear", [-5, -2, -1, 0, 1, 2]),
        (300 + 550 * SCORES, "linear", [400, 500, 650, 700]),
    ],
)
def test_round_values_are_held_on_any_axis(scores, scale, round_ones, motion):
    for held in sweeps_of(scores, axis={"scale": scale}, **motion):
        assert set(round_ones) <= set(held)
        assert held == sorted(set(held))


def test_no_threshold_is_held_between_two_ratings():
    [held] = sweeps_of(np.ceil(5 * SCORES), at=3)
    assert [value for value in held if 1 <= value <= 5] == [1, 2, 3, 4, 5]


def test_a_stretched_axis_holds_a_sweeps_own_steps_only_if_the_scene_asks_for_them():
    [usual], [asked] = (sweeps_of(SCORES, axis={"scale": "logit"}, sweep=keys) for keys in ({}, {"steps": "scores"}))
    assert [value for value in usual if 0.04 <= value <= 0.06] == [0.04, 0.045, 0.05, 0.06]
    assert len(asked) > len(set(SCORES))
