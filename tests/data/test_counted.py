"""The figure says what was counted: the classes, and the rows that were never scored or were left out."""

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score
from support import named, random_data, still_marks, text_of

import prviz

pytestmark = pytest.mark.filterwarnings("ignore:prviz")
SCORES = ".9", ".6", ".4", ".1"


@pytest.fixture
def marks(write):
    def marks(header, labels, scores=SCORES, **keys):
        rows = "".join(f"{label},{score}\n" for label, score in zip(labels, scores, strict=True))
        return still_marks(prviz.load(write("t.csv", f"{header},score\n{rows}"), label=header, score="score", **keys))

    return marks


@pytest.mark.parametrize(
    ("header", "labels", "keys", "lanes"),
    [
        ("label", "1010", {}, ("Positive", "Negative")),
        ("label", ["Malignant", "Benign"] * 2, {"positive": "Malignant"}, ("Malignant", "Benign")),
        ("label", ["Negative", "Positive"] * 2, {"positive": "Negative"}, ("Negative", "Positive")),
        ("label", "0101", {"positive": 0}, ("Class 0", "Class 1")),
        ("has_contract", "1010", {}, ("has_contract", "Not has_contract")),
        ("has_contract", "1010", {"language": "de"}, ("has_contract", "Nicht has_contract")),
        ("has_contract", "1010", {"words": {"positive": "Signed", "negative": "Free"}}, ("Signed", "Free")),
        ("grade", "2010", {"positive": ">= 1"}, ("grade ≥ 1", "grade < 1")),
        ("pet", ["cat", "dog", "cat", "fox"], {"positive": "cat"}, ("cat", "Other classes")),
    ],
)
def test_the_labels_name_the_lanes(header, labels, keys, lanes, marks):
    found = marks(header, labels, **keys)
    assert (text_of(found, "scores.positive.name"), text_of(found, "scores.negative.name")) == lanes


@pytest.mark.parametrize(
    ("labels", "scores", "keys", "note"),
    [
        (["cat", "dog", "cat", "fox"], SCORES, {"positive": "cat"}, "Other classes: dog, fox"),
        ([1, 0, 1, -1], SCORES, {"positive": 1, "negative": 0}, "Left out: 1"),
        ("1010", [".9", "", "", ".1"], {"drop_missing": True}, "Left out: 2"),
        ("1010", [".9", "", "", ".1"], {"keep_unscored": True, "subtitle": "Mine"}, "Never scored: 2 (Positive: 1)"),
    ],
)
def test_the_subtitle_says_what_was_counted(labels, scores, keys, note, marks):
    assert note in text_of(marks("label", labels, scores, **keys), "subtitle")


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("sign", [1, -1])
def test_unscored_rows_are_never_flagged(seed, sign):
    labels, scores = random_data(seed)
    weights, unscored = np.arange(200) % 3 + 1, np.random.default_rng(seed + 9).random(200) < 0.3
    given = np.where(unscored, np.nan, sign * scores)
    animation = prviz.animate(labels, given, sample_weight=weights, keep_unscored=True, lower_is_positive=sign < 0)
    model = animation.metrics(-sign * 0.5)["models"][0]
    reached = (weights * labels)[~unscored].sum() / (weights * labels).sum()
    among_scored = average_precision_score(labels[~unscored], scores[~unscored], sample_weight=weights[~unscored])
    assert model["at"][0]["recall"] == pytest.approx(reached)
    assert model["average_precision"] == pytest.approx(among_scored * reached)
    assert model["roc_auc"] == pytest.approx(
        roc_auc_score(labels, np.where(unscored, -9, scores), sample_weight=weights)
    )


def test_unscored_rows_have_no_bar_and_the_table_lists_them_last(marks):
    panels = [{"scores": {"style": "histogram"}}, "table"]
    found = marks("label", "10101", [*SCORES, ""], keep_unscored=True, at=0.05, panels=panels)
    assert not named(found, "scores.fn.bars")
    assert text_of(found, "table.4.outcome") == "False negative"


def test_a_stand_in_for_minus_infinity_lies_at_the_axis_end(marks):
    found = marks("label", "1010", ["-.1", "-.5", "-.9", "-1.7976931348623157e308"])
    assert named(found, "scores.x.tick")[0].text.replace("\u00a0", " ") == "≤ −0.9"
