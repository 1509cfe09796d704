"""The old model against the new."""

import json

import pandas as pd
import pytest
from awkward import calibrated
from reading import across, at_stops, counted, drawn, label_of
from support import named, still_marks, text_of

import prviz

LABELS, OLD = calibrated(2000, 0.1, 1.8)
NEW = calibrated(2000, 0.1, 2.4, seed=1)[1]
MODELS = {"Current": OLD, "New": NEW}
MATCHED = {"Current": "35%", "New": "fpr <= fpr@1"}


def best_with(alarms, labels=LABELS, scores=NEW):
    """The most that can be caught with no more false alarms, and where."""
    allowed = [(n["tp"], score) for score in scores if (n := counted(labels, scores, score))["fp"] <= alarms]
    return max(allowed)


def test_the_old_model_stays_and_the_new_one_matches_its_false_alarms():
    old = counted(LABELS, OLD, 0.35)
    caught, _ = best_with(old["fp"])
    caption = "{tp@2 - tp@1} more {tp@2 - tp@1|is|are} caught, or {recall@2 - recall@1}"
    marks = drawn(["matrix"], (LABELS, MODELS), at=MATCHED, caption=caption, words={"tp": "spam caught"})
    more = caught - old["tp"]
    assert [text_of(marks, f"matrix.{row}.tp.count") for row in (0, 1, "difference")] == [
        str(old["tp"]),
        str(caught),
        f"+{more}",
    ]
    assert text_of(marks, "caption") == f"{more} more are caught, or {more / 2:.1f}\u00a0pts"
    assert [text_of(marks, f"matrix.{cell}.header") for cell in ("tp", "fp")] == ["Spam caught", "False positives"]
    assert not named(marks, "matrix.0.tp.cell")


def test_a_stop_moves_only_the_models_that_it_names():
    story = [{"to": "35%"}, {"to": {"New": "fpr <= fpr@1"}}]
    before, after = at_stops(prviz.animate(LABELS, MODELS, panels=["matrix"], story=story))
    assert text_of(before, "matrix.0.tp.count") == text_of(after, "matrix.0.tp.count")
    assert text_of(after, "matrix.1.tp.count") == str(best_with(counted(LABELS, OLD, 0.35)["fp"])[0])


def test_the_match_is_made_on_validation_data(cli):
    there = {"Current": calibrated(2000, 0.1, 1.8, seed=2)[1], "New": calibrated(2000, 0.1, 2.4, seed=3)[1]}
    for name, scores in (("t.csv", MODELS), ("v.csv", there)):
        pd.DataFrame({"label": LABELS, **scores}).to_csv(name, index=False)
    flags = ["--score", "Current", "--score", "New", "--choose-on", "v.csv", "--json"]
    old, new = json.loads(cli("metrics", "t.csv", "--at", "{Current: 35%, New: fpr <= fpr@1}", *flags).stdout)["models"]
    _, threshold = best_with(counted(LABELS, there["Current"], 0.35)["fp"], scores=there["New"])
    assert new["at"][0]["threshold"] == pytest.approx(threshold)
    assert new["at"][0]["chosen_on"]["met"]
    assert new["at"][0]["met"] == (new["at"][0]["fp"] <= old["at"][0]["fp"])


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"at": {"Current": 0.3}}, "no point for 'New'"),
        ({"at": {"Curent": 0.3, "New": 0.3}}, "Did you mean 'Current'"),
        ({"at": {"Current": "fpr <= fpr@2", "New": 0.3}}, "comes before 'Current'"),
        ({"at": "fpr <= fpr@1"}, "a point for each model"),
        ({"at": {"Current": 0.3, "New": "fpr <= recall@1"}}, "only to an earlier model's fpr"),
        ({"caption": "{tp@2 - fp@1}"}, "not one number of two models"),
        ({"caption": "{tp@2 - tp@3}"}, "asked of model 3"),
        ({"caption": "{tp@2 + tp@1}"}, "model's number"),
    ],
)
def test_mistakes_are_named(keys, cause):
    with pytest.raises(prviz.PrvizError, match=cause):
        prviz.animate(LABELS, MODELS, **keys)


@pytest.mark.parametrize(("alarms", "shown"), [((4300, 3900), ["4.3%", "3.9%"]), ((4310, 4290), ["4.31%", "4.29%"])])
def test_different_rates_never_read_the_same(alarms, shown):
    rows = [
        {"labels": [1, 0, 0], "scores": [0.9, 0.8, 0.1], "weights": [9, n, 100_000 - n], "name": str(n)} for n in alarms
    ]
    pd.DataFrame({"label": [1, 0], "score": [0.9, 0.1]}).to_csv("t.csv", index=False)
    marks = still_marks(prviz.load("t.csv", data=rows, at=0.5, metrics=["fpr"], caption="{fpr@1} {fpr@2}"))
    assert (
        [text_of(marks, f"matrix.{index}.fpr.value") for index in range(2)]
        == text_of(marks, "caption").split()
        == shown
    )


def test_roc_is_zoomed_to_where_the_choice_lies_and_says_so():
    marks = drawn(["roc"], (LABELS, MODELS), at="fpr <= 4%")
    assert across(marks, "roc").ends == (0, 0.08)
    assert text_of(marks, "roc.x.title") == "False positive rate, zoomed in"
    assert across(drawn(["roc"], (LABELS, MODELS), at=0.5), "roc").ends == (0, 1)


def test_intervals_stand_by_their_values():
    animation = prviz.animate(LABELS, MODELS, at=0.35, intervals=0.95, panels=["matrix", "pr_curve"])
    marks, model = still_marks(animation), animation.metrics()["models"][1]
    recall, area = model["at"][0]["intervals"]["recall"], model["intervals"]["average_precision"]
    assert text_of(marks, "matrix.1.recall.interval") == "[{:.1%}–{:.1%}]".format(*recall)
    assert label_of(marks, "pr_curve.curve.1").endswith("[{:.2f}–{:.2f}])".format(*area))
    assert "95% confidence intervals" in text_of(marks, "subtitle")
    alone = drawn(["matrix"], (LABELS, NEW), at=0.35, intervals=0.95)
    assert text_of(alone, "matrix.recall.interval") == "[{:.0%}–{:.0%}]".format(*recall)
    asked = drawn(["matrix"], (LABELS, NEW), story=[{"to": 0.35, "hide": "recall"}], intervals=0.95)
    assert not named(asked, "matrix.recall.interval")
