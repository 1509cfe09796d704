"""The counts, and the arithmetic that is read from them."""

from itertools import permutations

import numpy as np
import pytest
from reading import DATA, SOME, at_stops, counted, drawn, for_direction, level_of, number, paint_of
from sklearn import metrics as sklearn
from support import named, one, text_of

import prviz
from prviz.core.scores import CELLS
from prviz.style.colours import channels
from prviz.style.theme import THEMES, Theme, built_in

EVERY_ARRANGEMENT = [[[a, b], [c, d]] for a, b, c, d in permutations(CELLS) if {a, d} in ({"tp", "tn"}, {"fp", "fn"})]
HEADERS = {
    "tp": {"Positive", "Flagged"},
    "fp": {"Negative", "Flagged"},
    "fn": {"Positive", "Not flagged"},
    "tn": {"Negative", "Not flagged"},
}


def grid_of(marks):
    cells = sorted(CELLS, key=lambda cell: ((box := one(marks, f"matrix.{cell}.cell").box).top, box.left))
    return [cells[:2], cells[2:]]


@pytest.mark.parametrize("quadrants", EVERY_ARRANGEMENT, ids=str)
def test_each_count_is_in_the_cell_that_its_headers_name(quadrants):
    marks, n = drawn(["matrix"], at=0.37, quadrants=quadrants), counted(*SOME, 0.37)
    assert grid_of(marks) == quadrants
    headers = [one(marks, f"matrix.{term}.name") for term in ("positive", "negative", "flagged", "not_flagged")]
    for cell in CELLS:
        plate, count = one(marks, f"matrix.{cell}.cell"), one(marks, f"matrix.{cell}.count")
        box = plate.box
        assert (count.text, count.x, plate.fill) == (str(n[cell]), box.x, cell)
        assert box.top < count.y < box.bottom
        assert text_of(marks, f"matrix.{cell}.name").startswith(cell.upper())
        in_line = {each.text for each in headers if box.left < each.x < box.right or box.top < each.y < box.bottom}
        assert in_line == HEADERS[cell]
    classes_in_rows = set(quadrants[0]) in ({"tp", "fn"}, {"tn", "fp"})
    titles = [text_of(marks, f"matrix.{side}.title") for side in ("rows", "columns")]
    assert titles == (["Actual", "Predicted"] if classes_in_rows else ["Predicted", "Actual"])
    for metric, other in (("recall", "fn"), ("precision", "fp")):
        line = one(marks, "matrix.tp.cell").box.joined(one(marks, f"matrix.{other}.cell").box)
        card, tie = one(marks, f"matrix.{metric}.card").box, one(marks, f"matrix.{metric}.tie").box
        if classes_in_rows == (metric == "recall"):
            assert card.left > tie.x > line.right
            assert card.y == tie.y == pytest.approx(line.y)
        else:
            assert card.top > tie.y > line.bottom
            assert card.left < tie.x == pytest.approx(line.x)


def test_the_default_is_scikit_learns_and_follows_the_flagged_side():
    marks = drawn(["matrix"], at=0.37)
    shown = [[number(text_of(marks, f"matrix.{cell}.count")) for cell in row] for row in grid_of(marks)]
    assert shown == sklearn.confusion_matrix(SOME[0], SOME[1] >= 0.37).tolist()
    assert grid_of(drawn(["matrix"], for_direction("some", True), at=0.37, lower_is_positive=True)) == [
        ["fp", "tn"],
        ["tp", "fn"],
    ]


@pytest.mark.parametrize("data", DATA)
def test_precision_and_recall_show_their_arithmetic(data):
    marks, n = drawn(["matrix"], DATA[data], at=0.37), counted(*DATA[data], 0.37)
    assert [text_of(marks, f"matrix.{cell}.count") for cell in CELLS] == [f"{n[cell]:,}" for cell in CELLS]
    for metric, other in (("precision", "fp"), ("recall", "fn")):
        parts = ("name", "value", "formula.above", "formula.below", "above", "below")
        assert [text_of(marks, f"matrix.{metric}.{part}") for part in parts] == [
            *(metric.title(), f"{n[metric]:.0%}", "TP", f"TP + {other.upper()}"),
            *(f"{n['tp']:,}", f"{n['tp'] + n[other]:,}"),
        ]
        above, below = (level_of(one(marks, f"matrix.{metric}.{part}")) for part in ("above", "below"))
        assert above < one(marks, f"matrix.{metric}.line").points.ys[0] < below


def test_any_metric_is_read_out_and_its_fraction_comes_to_its_value():
    labels, flagged = SOME[0], SOME[1] >= 0.37
    expected = {
        "specificity": sklearn.recall_score(labels, flagged, pos_label=0),
        "npv": sklearn.precision_score(labels, flagged, pos_label=0),
        "fpr": 1 - sklearn.recall_score(labels, flagged, pos_label=0),
        "accuracy": sklearn.accuracy_score(labels, flagged),
        "balanced_accuracy": sklearn.balanced_accuracy_score(labels, flagged),
        "f1": sklearn.f1_score(labels, flagged),
        "f2": sklearn.fbeta_score(labels, flagged, beta=2),
        "mcc": sklearn.matthews_corrcoef(labels, flagged),
    }
    for metrics in (list(expected)[:4], list(expected)[4:]):
        marks = drawn(["matrix"], at=0.37, metrics=metrics)
        assert not named(marks, "matrix.precision.value")
        for metric in metrics:
            value, above, below = (number(text_of(marks, f"matrix.{metric}.{x}")) for x in ("value", "above", "below"))
            assert (value, above / below) == pytest.approx((expected[metric],) * 2, abs=0.0051), metric


@pytest.mark.parametrize("name", THEMES)
def test_hue_is_the_true_class_and_strong_colour_is_flagged(name):
    theme = Theme(**built_in(name))
    tint = {role: np.subtract(channels(theme.colour(role)), channels(theme.background)) for role in CELLS}
    assert (theme.colour("tp"), theme.colour("fp")) == (theme.positive, theme.negative)
    for pale, strong in (("fn", "tp"), ("tn", "fp")):
        strength = np.linalg.norm(tint[pale]) / np.linalg.norm(tint[strong])
        assert 0.25 < strength < 0.55
        assert tint[pale] == pytest.approx(strength * tint[strong], abs=1)


def test_names_agree_in_number_with_their_counts():
    marks = drawn(["matrix"], DATA["few"], at=0.45)
    assert [text_of(marks, f"matrix.{cell}.name") for cell in ("tp", "fp")] == [
        "TP · true positives",
        "FP · false positive",
    ]


def test_what_is_undefined_says_so_and_a_convention_is_marked():
    nobody, everybody = (drawn(["matrix"], DATA["few"], at=at, metrics=["precision", "npv"]) for at in (1, 0))
    assert (text_of(nobody, "matrix.precision.value"), text_of(nobody, "matrix.convention")) == (
        "100%*",
        "* by convention",
    )
    assert (text_of(everybody, "matrix.npv.value"), text_of(everybody, "matrix.convention")) == ("undefined", "")


def test_a_spotlight_fades_the_same_outcomes_in_dots_and_cells_but_not_one_that_the_caption_cites():
    story = [{"to": 0.5, "spotlight": "recall"}, {"spotlight": "recall", "seconds": 0, "caption": "{fp} alarms"}]
    stops = at_stops(prviz.animate(*SOME, panels=["scores", "matrix"], story=story))
    for marks, lit in zip(stops, ({"tp", "fn"}, {"tp", "fn", "fp"}), strict=True):
        for name in ("scores.{}.dots", "matrix.{}.cell"):
            assert {paint_of(one(marks, name.format(cell))) for cell in CELLS} & set(CELLS) == lit
        assert [one(marks, f"matrix.{name}.value").colour for name in ("recall", "precision")] == ["recall", "muted"]


def test_on_a_shelf_a_columns_card_is_on_that_columns_side():
    marks = drawn([{"matrix": {"style": "icons"}}], at=0.5)
    cell, card = one(marks, "matrix.tp.cell").box, one(marks, "matrix.precision.card").box
    assert card.left < cell.x < card.right
