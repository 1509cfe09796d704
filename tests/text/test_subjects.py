"""Which model, or which groups, a live value speaks of."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score
from support import LABELS, SCORES, frames_of, random_data, still_marks, text_of

import prviz

pytestmark = pytest.mark.filterwarnings("ignore:prviz")
MODELS = {"Old": [0.9, 0.8, 0.3, 0.7, 0.2, 0.1, 0.1, 0.1, 0.1, 0.1], "New": SCORES}
CAPTION = "{model} {tp}/{fp}, {model@1} {tp@1}/{fp@1}, {model@2} {tp@2}/{fp@2}"
Y, P = random_data(4, size=1000)
FOLDS = pd.DataFrame({"fold": np.arange(1000) % 5, "label": Y, "score": P, "other": 1 - P, "amount": np.arange(1000)})


@pytest.mark.parametrize(
    ("motion", "expected"),
    [
        ({"story": [{"to": 0.5, "model": "New"}]}, "New 2/1, Old 1/2, New 2/1"),
        ({"story": [{"to": "recall >= 0.6", "model": "New"}]}, "New 2/1, Old 3/2, New 2/1"),
        ({"sweep": {"over": "models", "at": 0.5}}, "New 2/1, Old 1/2, New 2/1"),
        ({"at": 0.5}, "Old 1/2, Old 1/2, New 2/1"),
    ],
)
def test_a_number_is_the_scenes_model_whichever_is_shown(motion, expected):
    assert frames_of(prviz.animate(LABELS, MODELS, caption=CAPTION, **motion))[-1].caption == expected


def test_the_json_names_the_model_that_a_stop_shows():
    report = prviz.animate(LABELS, MODELS, story=[{"to": 0.5, "model": "New"}]).metrics()
    assert [model["at"][0]["model"] for model in report["models"]] == ["New", "New"]


@pytest.mark.parametrize(("scores", "size"), [("score", "1,000 cases"), (["score", "other"], "1,000 cases per model")])
def test_groups_are_taken_together(scores, size):
    caption = "{size} {fn} {fn@1} {average_precision:.6f} {cost:.0f}"
    costs = {"fp": 0, "fn": "amount"}
    animation = prviz.animate("label", scores, data=FOLDS, by="fold", at=0.5, caption=caption, costs=costs)
    missed = FOLDS[(Y == 1) & (P < 0.5)]
    expected = (
        f"1,000 {len(missed)} {sum(missed.fold == 0)} {average_precision_score(Y, P):.6f} {missed.amount.sum():,}"
    )
    assert frames_of(animation)[0].caption == expected
    assert text_of(still_marks(animation), "subtitle").startswith(f"{size} · Positive: {Y.sum()} (")


def test_groups_with_their_own_thresholds_give_the_range():
    animation = prviz.animate("label", "score", data=FOLDS, by="fold", at="best_f1", caption="{model}: {threshold}")
    assert frames_of(animation)[0].caption.startswith("All: ")
    assert " – " in frames_of(animation)[0].caption


def test_a_starter_for_groups_counts_them_all(cli):
    FOLDS.to_csv("t.csv")
    cli("new", "s.yaml", "--from", "t.csv", "--by", "fold")
    missed = sum((Y == 1) & (P < 0.5))
    caption = frames_of(prviz.load("s.yaml", at=0.5))[0].caption
    assert caption.endswith(f" {missed} missed.")
    assert ":" not in caption


@pytest.mark.parametrize("copies", [1, 3])
def test_a_budget_is_for_the_main_table_whatever_the_size_of_the_validation_data(copies):
    test = pd.DataFrame({"label": Y, "score": np.arange(1000) / 1000})
    animation = prviz.animate("label", "score", data=test, choose_on=pd.concat([test] * copies), at="flagged <= 90")
    [at] = animation.metrics()["models"][0]["at"]
    assert (at["tp"] + at["fp"], at["met"], at["chosen_on"]["met"]) == (90, True, True)


def test_tiny_weights_keep_their_digits():
    animation = prviz.animate(LABELS, SCORES, sample_weight=[1e-9] * 10, at=0.5, caption="{tp}")
    assert frames_of(animation)[0].caption == "2.00e−9"


def test_above_a_histogram_that_pools_models_the_size_is_that_of_each():
    labels, scores = random_data(0)
    marks = still_marks(prviz.animate(labels, {f"Month {power}": scores**power for power in range(1, 7)}, at=0.5))
    assert text_of(marks, "subtitle").startswith("200 cases per model · ")
