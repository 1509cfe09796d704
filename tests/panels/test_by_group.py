"""Months as a trend, and other groups as rows."""

import numpy as np
import pytest
from awkward import calibrated
from reading import counted, number
from support import named, one, page_of, still_marks, text_of, texts_in

import prviz
from prviz.core.dates import days_of

LABELS, SCORES = calibrated(1800, 0.25, 1.6)
MONTHS = ["2025-07", "2025-01", "2025-03", "2025-02", "2025-06", "2025-05"]
AGES = ["18–39", "40–59", "60–79", "80+", "unknown"]


def grouped(names, **keys):
    return prviz.animate(LABELS, SCORES, by=np.resize(names, 1800), **keys)


def numbers_of(names, name, at=0.4):
    rows = np.resize(names, 1800) == name
    return counted(LABELS[rows], SCORES[rows], at) | {"prevalence": LABELS[rows].mean()}


@pytest.mark.parametrize(
    "names",
    [
        ["2024-12", "2025-01", "2025-10"],
        ["Dec 2024", "Jan 2025", "February 2025"],
        ["déc. 2024", "janvier 2025", "août 2025"],
        ["November", "December", "January"],
        ["2024 Q4", "2025 Q1", "2025 Q2"],
        ["2025-W09", "2025-W10", "2026-W01"],
        ["28/01/2025", "03/02/2025", "01/03/2025"],
        ["202412", "202501", "202502"],
    ],
)
def test_dates_are_put_in_the_order_of_time(names):
    assert [model["name"] for model in grouped(names[::-1]).metrics()["models"]] == names


@pytest.mark.parametrize("names", [["01/02/2025", "02/01/2025"], ["1", "2", "3"], ["March", "Marketing"], AGES])
def test_other_names_and_doubtful_dates_are_not(names):
    assert days_of(names) is None


def test_months_are_a_line_with_its_gap_and_its_last_value():
    marks = still_marks(grouped(MONTHS, at=0.4, caption="{recall@-1}"))
    recalls = np.array([numbers_of(MONTHS, month)["recall"] for month in sorted(MONTHS)])
    line, points = one(marks, "by_group.recall").points, one(marks, "by_group.recall.points").points
    assert np.isnan(line.ys).tolist() == [False] * 3 + [True] + [False] * 3
    assert np.corrcoef(points.ys, recalls)[0, 1] == pytest.approx(-1)
    assert np.corrcoef(points.xs, [1, 2, 3, 5, 6, 7])[0, 1] == pytest.approx(1, abs=1e-3)
    assert text_of(marks, "by_group.recall.last") == f"Recall {recalls[-1]:.0%}"
    assert text_of(marks, "caption") == f"{recalls[-1]:.0%}"
    assert named(marks, "by_group.x.tick")[-1].text == "2025-07"


def test_groups_are_rows_with_their_prevalence_on_one_scale():
    marks = still_marks(grouped(AGES, at=0.4, intervals=True))
    for index, age in enumerate(AGES):
        own, row = numbers_of(AGES, age), f"by_group.{index}"
        shown = [text_of(marks, f"{row}.{name}.value") for name in ("size", "prevalence", "recall")]
        assert shown == ["360", f"{own['prevalence']:.0%}", f"{own['recall']:.0%}"]
        (left, right), (x,) = (one(marks, f"{row}.recall.{part}").points.xs for part in ("track", "point"))
        assert (x - left) / (right - left) == pytest.approx(own["recall"], abs=0.005)
        low, high = one(marks, f"{row}.recall.interval").points.xs
        assert low < x < high
    assert text_of(marks, "by_group.all.size.value") == "1,800"


def test_it_follows_the_threshold():
    canvas, frames = page_of(grouped(AGES, story=[{"to": 0.2}, {"to": 0.6}]))
    shown = [text_of(canvas.marks(each), "by_group.0.recall.value") for each in frames if each.stop is not None]
    assert shown == [f"{numbers_of(AGES, AGES[0], at)['recall']:.0%}" for at in (0.2, 0.6)]


def test_a_story_shows_the_last_month_and_then_all():
    canvas, frames = page_of(grouped(MONTHS, story=[{"to": 0.4, "model": -1}, {"model": "all"}]))
    last, every = (canvas.marks(each) for each in frames if each.stop is not None)
    assert text_of(last, "matrix.tp.count") == str(numbers_of(MONTHS, "2025-07")["tp"])
    assert len(one(every, "by_group.recall.points").points) == 6


def test_a_rule_gives_each_row_its_own_threshold():
    animation = grouped(AGES, at="recall >= 80%")
    marks = still_marks(animation)
    for index, model in enumerate(animation.metrics()["models"]):
        shown = number(text_of(marks, f"by_group.{index}.threshold.value"))
        assert numbers_of(AGES, model["name"], shown)["recall"] == model["at"][0]["recall"]
    assert not named(marks, "by_group.all.threshold.value")


def test_a_group_that_is_called_all_is_shown_alone():
    assert grouped(["some", "all", "few"], story=[{"to": 0.4, "model": "all"}]).text("{model}: {size}") == "all: 600"


def test_a_bound_on_a_count_is_named_on_the_curve():
    marks = still_marks(prviz.animate(LABELS, SCORES, at="fp <= 50", panels=["pr_curve"]))
    assert "False positives ≤\u00a050" in texts_in(marks)


def test_earlier_months_are_drawn_only_after_their_turn_and_are_then_named():
    alone = still_marks(grouped(MONTHS, story=[{"to": 0.4, "model": -1, "panels": ["pr_curve"]}]))
    assert not named(alone, "pr_curve.earlier")
    story = [{"to": 0.4, "model": 1, "panels": ["matrix"]}, {"model": -1}, {"panels": ["pr_curve"]}]
    marks = still_marks(grouped(MONTHS, story=story))
    assert len(named(marks, "pr_curve.earlier")) == len(MONTHS) - 1
    assert any("Earlier" in text for text in texts_in(marks))
