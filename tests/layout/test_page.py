"""What stands around the panels, and how they share the page."""

from functools import reduce
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from awkward import LONG_FRENCH, calibrated
from PIL import Image
from reading import SOME, counted, drawn, number, played
from support import measure, named, one, page_of, still_marks, text_faults, text_of, texts_in

import prviz
from prviz.marks import Text
from prviz.marks.geometry import Box
from prviz.marks.typesetting import bounds


def test_each_frame_has_its_own_caption_which_starts_in_one_place():
    frames = played(["matrix"], caption="{tp} found at {threshold}", sweep={"from": 0.2, "to": 0.8, "steps": 3})
    expected = [f"{counted(*SOME, at)['tp']} found at {at:.0%}" for at in (0.2, 0.4, 0.6, 0.8)]
    assert [text_of(marks, "caption") for marks in frames] == expected
    assert len({one(marks, "caption").x for marks in frames}) == 1


def test_the_header_says_what_the_data_is_and_the_threshold_if_no_panel_does():
    marks, positives = drawn(["matrix"], at=0.37), SOME[0].sum()
    assert text_of(marks, "title") == "Precision and recall"
    assert text_of(marks, "subtitle") == f"600 cases · Positive: {positives} ({positives / 600:.0%})"
    assert text_of(marks, "badge.threshold") == "Threshold 37%"
    marks = drawn(["scores"], at=0.37, title="Ours", subtitle="")
    assert [text_of(marks, name) for name in ("title", "subtitle", "badge.threshold")] == ["Ours", "", ""]


@pytest.mark.parametrize("size", ["1280x720", "720x1280"])
def test_the_source_is_at_the_foot_and_the_logo_at_the_top_right_in_its_own_shape(size):
    Image.new("RGB", (300, 100), "teal").save("logo.png")
    keys = {"title": "A title that is long enough to reach the far side of the page " * 2, "caption": "A caption"}
    animation = prviz.animate(*SOME, at=0.5, source="Source: ours", logo="logo.png", output={"size": size}, **keys)
    page, (frame,) = page_of(animation)
    marks = page.marks(frame)
    texts, logo = [mark for mark in marks if isinstance(mark, Text)], one(marks, "logo")
    assert max(texts, key=lambda text: text.y).text == "Source: ours"
    assert logo.box.width / logo.box.height == pytest.approx(3)
    assert 0 < logo.box.top < 40
    assert 0 < page.width - logo.box.right < 40
    assert logo.bitmap.pixels[0, 0].tolist() == [0, 128, 128, 255]
    assert not any(bounds(text, measure()).overlaps(logo.box) for text in texts)
    assert text_faults(page, marks) == []


def test_a_panel_takes_a_title_over_it_or_none():
    marks = drawn([{"scores": {"title": "Ours"}}, {"matrix": {"title": "Counts"}}, {"roc": {"title": ""}}, "pr_curve"])
    titles = [text_of(marks, f"{panel}.title") for panel in ("scores", "matrix", "roc", "pr_curve")]
    assert titles == ["Ours", "Counts", "", "Precision-recall curve"]
    assert one(marks, "scores.title").y < one(marks, "scores.pill").box.top
    assert one(marks, "matrix.title").y < one(marks, "matrix.columns.title").y


def test_a_threshold_chosen_on_another_table_says_so_and_that_its_floor_is_missed_here():
    validation, test = (calibrated(600, 0.3, gap) for gap in (3, 1.5))
    pd.DataFrame({"label": validation[0], "score": validation[1]}).to_csv("validation.csv", index=False)
    pd.DataFrame({"label": test[0], "score": test[1]}).to_csv("test.csv", index=False)
    keys = {"choose_on": "validation.csv", "label": "label", "score": "score", "subtitle": "June", "panels": ["matrix"]}
    marks = still_marks(prviz.load("test.csv", at="recall >= 90%", **keys))
    threshold = number(text_of(marks, "badge.threshold").split()[-1])
    here = counted(*test, threshold)
    assert counted(*validation, threshold)["recall"] >= 0.9
    assert text_of(marks, "matrix.tp.count") == str(here["tp"])
    assert text_of(marks, "subtitle") == "June · Threshold chosen on validation data"
    assert text_of(marks, "missed").endswith(f"is met on validation data, but missed here ({here['recall']:.1%})")
    assert "validation" not in " ".join(texts_in(still_marks(prviz.load("test.csv", at=0.5, **keys))))


def test_renamed_words_appear_in_no_plot():
    panels = ["scores", "matrix", "pr_curve", "roc", "by_threshold", "cost"]
    words = {"recall": "Sensitivity", "threshold": "Cut-off"}
    said = " ".join(texts_in(drawn(panels, at="recall >= 80%", costs={"fp": 1, "fn": 3}, words=words))).lower()
    assert [word in said for word in ("sensitivity", "cut-off", "recall", "threshold")] == [True, True, False, False]


@pytest.mark.parametrize(("key", "axis"), [("rows", "ys"), ("columns", "xs")])
def test_named_rows_and_columns_are_kept(key, axis):
    marks = drawn({key: [["roc"], ["pr_curve"]]}, at=0.5, output={"size": "900x900"})
    first, second = (getattr(one(marks, f"{plot}.curve.0").points, axis) for plot in ("roc", "pr_curve"))
    assert np.max(first) < np.min(second)


def test_among_many_panels_the_two_curves_stand_level_side_by_side():
    page, frames = page_of(prviz.animate(*SOME, at=0.5, panels=["scores", "matrix", "pr_curve", "roc", "by_threshold"]))
    left, right = (plot.box for plot in page.plots(frames[0]) if plot.panel in ("pr_curve", "roc"))
    assert (left.top, left.bottom) == pytest.approx((right.top, right.bottom))


def test_a_larger_size_is_the_same_figure():
    small, large = (drawn(["scores", "matrix"], at=0.5, output={"size": size}) for size in ("1280x720", "2560x1440"))
    assert named(small, "matrix.tp.count") == named(large, "matrix.tp.count")


@pytest.mark.parametrize(
    ("keys", "notice"),
    [
        ({"panels": {"rows": [["scores", "matrix", "roc", "pr_curve"]]}, "output": {"size": "720x1280"}}, "re-flowed"),
        (
            {"panels": ["scores", "matrix", "roc", "pr_curve", "by_threshold", "definitions", "outcomes"]},
            "Leave out outc",
        ),
        ({"panels": ["scores", "matrix", "roc"], "output": {"text_scale": 2.5}}, "lower text_scale to"),
        ({"words": {"positive": "FAR TOO WIDE " * 6}}, "shortened"),
    ],
)
def test_what_does_not_fit_gets_a_notice(keys, notice):
    page_of(prviz.animate(*SOME, at=0.5, **keys), notices := [])
    assert any(notice in each for each in notices)


@pytest.mark.parametrize("size", ["1280x720", "1080x1080", "720x1280"])
def test_words_do_not_change_the_arrangement(size):
    def neighbours(**words):
        panels = ["scores", "matrix", "pr_curve", "by_threshold"]
        marks = drawn(panels, at=0.5, output={"size": size}, **words)
        boxes = [
            reduce(Box.joined, (bounds(mark, measure()) for mark in marks if is_text_of(mark, panel)))
            for panel in panels
        ]
        return [(one.right <= other.left, one.bottom <= other.top) for one, other in permutations(boxes, 2)]

    def is_text_of(mark, panel):
        return isinstance(mark, Text) and mark.name.startswith(f"{panel}.")

    assert neighbours() == neighbours(language="fr", words=LONG_FRENCH) == neighbours(language="de")
