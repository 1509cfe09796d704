"""What each panel shows, and that the fast path shows the same as a full draw."""

import random

import numpy as np
import pytest
from prviz.panels.parts.lanes import Dots, Histogram, NamedDots
from support import LABELS, SCORES, clip_of, random_data, shipped, text_faults, texts_in

import prviz
from prviz.panels import PANELS

OPTIONS = {
    "pr_curve": {"band": 0.95, "iso_f1": True, "shade": True},
    "by_threshold": {"f1": True, "flagged": True},
    "no_skill": {"p": 0.3, "q": 0.5},
}
STORY = [
    {"to": 0, "name": "all"},
    {"to": "recall >= 0.6", "seconds": 0.08, "spotlight": "recall", "name": "most", "caption": "Missed {fn}"},
    {"to": "flagged <= 50%", "seconds": 0.08, "spotlight": "precision"},
    {"to": "> 100%", "seconds": 0.08},
]
MANY = random_data(0, size=20_000, distinct=10**6)
SOME = random_data(0, size=600, distinct=10**6)
DATA = {"few": (LABELS, SCORES), "some": SOME, "many": MANY, "two models": (SOME[0], {"A": SOME[1], "B": SOME[1] ** 2})}
CASES = [
    (name, data)
    for name, kind in PANELS.items()
    for data in DATA
    if data == "few" or (kind.needs and name != "table" and (kind.compares_models or data != "two models"))
]


def alone(name, data, **keys):
    panels = [{name: OPTIONS.get(name, {})}]
    return prviz.animate(*DATA[data], panels=panels, costs={"fp": 1, "fn": 3}, output={"size": "640x360"}, **keys)


@pytest.mark.parametrize("motion", [{"story": STORY}, {"sweep": {"steps": 5}}], ids=["story", "sweep"])
@pytest.mark.parametrize(("name", "data"), CASES)
def test_every_panel_draws_any_frame_in_any_order_as_a_full_redraw_would(name, data, motion):
    with clip_of(alone(name, data, **motion)) as clip:
        in_order = [pixels.copy() for _, pixels in clip.play()]
        for index in random.Random(0).sample(range(len(in_order)), len(in_order)):
            np.testing.assert_array_equal(clip.renderer.pixels(clip.frames[index]), in_order[index])
            figure = clip.renderer.figure_at(clip.frames[index])
            figure.canvas.draw()
            np.testing.assert_array_equal(figure.canvas.buffer_rgba(), in_order[index])
            assert text_faults(figure) == []


def posed(name, data, at):
    with clip_of(alone(name, data, at=at)) as clip:
        clip.renderer.figure_at(clip.frames[0])
        labels, scores = (np.array(each) for each in DATA[data])
        flagged = scores >= at
        counts = {"tp": flagged & (labels == 1), "fp": flagged & (labels == 0)}
        counts |= {"fn": ~flagged & (labels == 1), "tn": ~flagged & (labels == 0)}
        return clip.renderer.panels[0], {cell: int(rows.sum()) for cell, rows in counts.items()}


def shares(plot, x, y):
    return (x - plot.area.left) / plot.area.width, (plot.area.bottom - y) / plot.area.height


@pytest.mark.parametrize("data", ["few", "some", "many"])
def test_the_matrix_and_the_curves_show_the_counts(data):
    matrix, n = posed("matrix", data, 0.37)
    precision, recall = n["tp"] / (n["tp"] + n["fp"]), n["tp"] / (n["tp"] + n["fn"])
    assert {cell.outcome: cell.count.get_text() for cell in matrix.cells} == {
        key: f"{count:,}" for key, count in n.items()
    }
    assert [(each.value.get_text(), each.denominator.get_text()) for each in matrix.readouts] == [
        (f"{precision:.0%}", f"{n['tp'] + n['fp']:,}"),
        (f"{recall:.0%}", f"{n['tp'] + n['fn']:,}"),
    ]
    panel, _ = posed("pr_curve", data, 0.37)
    assert shares(panel.plot, *panel.heads[0].disc.center) == pytest.approx((recall, precision))
    panel, _ = posed("roc", data, 0.37)
    assert shares(panel.plot, *panel.heads[0].disc.center) == pytest.approx((n["fp"] / (n["fp"] + n["tn"]), recall))
    panel, _ = posed("cost", data, 0.37)
    assert shares(panel.plot, *panel.heads[0].disc.center) == pytest.approx(
        (0.37, (n["fp"] + 3 * n["fn"]) / panel._top)
    )
    panel, _ = posed("by_threshold", data, 0.37)
    for name, value in (("precision", precision), ("recall", recall)):
        assert shares(panel.plots[0], *panel.heads[0][name].disc.center) == pytest.approx((0.37, value))


@pytest.mark.parametrize(("data", "tolerance"), [("few", 1e-9), ("some", 1e-9), ("many", 1e-3)])
def test_the_area_under_each_drawn_curve_is_the_one_stated(data, tolerance):
    for name, key in (("pr_curve", "average_precision"), ("roc", "roc_auc")):
        panel, _ = posed(name, data, 0.5)
        xs, ys = shares(panel.plot, panel.traces[0].xs, panel.traces[0].ys)
        assert -np.trapezoid(ys, xs) == pytest.approx(getattr(panel.stage.models[0], key), abs=tolerance)
        assert len(xs) < 8000


def test_nothing_flagged_is_a_hollow_point_marked_as_a_convention():
    panel, _ = posed("pr_curve", "few", 1)
    assert panel.heads[0].disc.get_facecolor() == (1, 1, 1, 1)
    assert {"100%*", "* by convention"} <= set(texts_in(prviz.animate(LABELS, SCORES).figure(at=1)))


def test_each_dot_is_at_its_score_and_strong_only_if_flagged():
    panel, n = posed("scores", "some", 0.37)
    labels, scores = SOME
    for lane, label, cell in zip(panel.lanes[0], (1, 0), ("tp", "fp"), strict=True):
        assert isinstance(lane, Dots)
        np.testing.assert_allclose(
            (lane.whole.get_xdata() - lane.box.left) / lane.box.width, np.sort(scores[labels == label]), atol=1e-12
        )
        assert len(lane.flagged.get_xdata()) == n[cell]


def test_a_histogram_covers_all_rows_and_the_subtitle_says_so():
    panel, n = posed("scores", "many", 0.375)
    lane = panel.lanes[0][0]

    def area(shape):
        return np.trapezoid(lane.box.bottom - shape.get_path().vertices[:, 1], shape.get_path().vertices[:, 0])

    assert isinstance(lane, Histogram)
    assert area(lane.flagged) / area(lane.whole) == pytest.approx(n["tp"] / (n["tp"] + n["fn"]), abs=0.01)
    assert any("histogram of all rows" in text for text in texts_in(panel.sheet.figure))


def test_a_crossing_patient_and_the_cells_that_change_are_highlighted():
    with clip_of(shipped("toy_patients")) as clip:
        scores, matrix = clip.renderer.panels[:2]
        assert isinstance(scores.lanes[0][0], NamedDots)
        for threshold, patients, cells in (
            (26, [[0], []], {"tp", "fn"}),
            (38, [[], [5]], {"fp", "tn"}),
            (40, [[], []], set()),
        ):
            figure = clip.renderer.figure_at(clip.frames[threshold // 2])
            assert [
                [i for i, ring in enumerate(lane.rings) if ring.get_visible()] for lane in scores.lanes[0]
            ] == patients
            assert {cell.outcome for cell in matrix.cells if cell.highlight.get_visible()} == cells
        assert set("ABCDEFGHIJ") <= set(texts_in(figure))


def test_the_table_and_the_selection_show_each_individual():
    table, n = posed("table", "few", 0.3)
    assert [label.get_text() for label in table.outcomes[:6]] == [
        *["True positive", "False positive"] * 2,
        "False negative",
        "True negative",
    ]
    selection, _ = posed("selection", "few", 0.3)
    assert {cell: len(dots.get_xdata()) for cell, dots in selection.dots.items()} == n


def test_a_spotlight_fades_the_same_outcomes_in_the_dots_and_the_matrix():
    with clip_of(prviz.animate(*SOME, story=[{"to": 0.5, "spotlight": "recall"}])) as clip:
        clip.renderer.figure_at(clip.frames[0])
        scores, matrix = clip.renderer.panels[:2]
        faded = clip.theme.fill("tn", "recall")
        assert [lane.flagged.get_color() for lane in scores.lanes[0]] == [clip.theme.positive, faded]
        assert len({cell.plate.get_facecolor() for cell in matrix.cells if cell.outcome in ("fp", "tn")}) == 1


def test_a_rule_shows_its_floor_and_a_named_stop_leaves_a_mark():
    with clip_of(shipped("churn_strategies")) as clip:
        stops = [set(texts_in(clip.renderer.figure_at(frame))) for frame in clip.frames if frame.stop is not None]
    assert ["Recall floor: 95%" in texts for texts in stops] == [False, True, False, False]
    assert ["Lose no customers" in texts for texts in stops] == [False, True, True, True]


def test_compared_models_are_labelled_with_their_average_precision():
    with clip_of(shipped("model_comparison")) as clip:
        assert {"Perfect · AP 1.00", "XGBoost · AP 0.66"} <= set(texts_in(clip.renderer.figure_at(clip.frames[0])))


def test_no_skill_shows_numbers_only_when_given_p_and_q():
    with_numbers, without = (
        texts_in(prviz.animate(LABELS, SCORES, panels=[{"no_skill": o}]).figure()) for o in (OPTIONS["no_skill"], {})
    )
    assert {"pq", "= 15%", "= 35%"} <= set(with_numbers)
    assert "pq" in without
    assert "= 15%" not in without


def test_a_rare_classs_histogram_says_how_much_it_is_magnified():
    animation = prviz.animate([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1], sample_weight=[500, 100, 2000, 20_000], at=0.5)
    with clip_of(animation) as clip:
        assert [text for text in texts_in(clip.renderer.figure_at(clip.frames[0])) if "×" in text] == ["heights ×40"]
