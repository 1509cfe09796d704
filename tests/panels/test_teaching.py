"""What the table, selection, definitions, outcomes and no-skill panels say, read from their marks."""

import numpy as np
import pytest
from matplotlib.path import Path
from reading import area_of, xy
from support import LABELS, SCORES, measure, named, one, page_of, shipped, still_marks, text_faults, text_of, texts_in

import prviz
from prviz.core.metrics import METRICS
from prviz.core.scores import CELLS
from prviz.errors import PrvizError
from prviz.layout import Figure, canvas_for
from prviz.layout.room import Room
from prviz.marks import Text
from prviz.style.scale import Size

pytestmark = pytest.mark.filterwarnings("ignore:.*far below 0.5")
PANELS = ["table", "selection", "definitions", "outcomes", "no_skill"]
ARRANGEMENTS = [[["tn", "fp"], ["fn", "tp"]], [["tp", "fn"], ["fp", "tn"]], [["tp", "fp"], ["fn", "tn"]]]
SHAPES = ["1280x720", "1080x1080", "720x1280"]
AT_45 = {"tp": 2, "fp": 1, "fn": 1, "tn": 6}


def toy(panel, labels=LABELS, scores=SCORES, **keys):
    motion = {} if "story" in keys or "sweep" in keys else {"at": 0.45}
    return prviz.animate(labels, scores, panels=[panel], **motion | keys)


def marks_of(panel, *data, **keys):
    return still_marks(toy(panel, *data, **keys))


def holds(box, x, y):
    return bool(np.all((box.left <= x) & (x <= box.right) & (box.top <= y) & (y <= box.bottom)))


def fraction_in(marks, name):
    return text_of(marks, f"{name}.above"), text_of(marks, f"{name}.below")


def column(marks, part, rows=10):
    return [text_of(marks, f"table.{row}.{part}") for row in range(rows)]


def rows_over_the_bar(marks):
    level = one(marks, "table.bar").points.ys[0]
    chips = [mark.box for mark in marks if mark.name.endswith(".chip")]
    assert not any(chip.top < level < chip.bottom for chip in chips)
    return sum(chip.bottom <= level for chip in chips)


def test_a_table_row_tells_one_individuals_story():
    marks = still_marks(shipped("toy_threshold"))
    assert column(marks, "name") == list("ABCDEFGHIJ")
    assert column(marks, "score") == [f"{score:.0%}" for score in SCORES]
    assert column(marks, "prediction") == ["Test positive"] * 4 + ["Test negative"] * 6
    assert column(marks, "reality") == ["Pregnant" if label else "Not pregnant" for label in LABELS]
    assert column(marks, "outcome")[2:6] == ["True positive", "False positive", "False negative", "True negative"]
    assert [one(marks, f"table.{row}.chip").fill for row in range(2, 6)] == ["tp", "fp", "fn", "tn"]


@pytest.mark.parametrize("low", [False, True])
@pytest.mark.parametrize("at", [0.01, 0.24, 0.45, 0.99])
def test_the_tables_bar_lies_under_the_flagged_rows(at, low):
    marks = marks_of("table", at=at, lower_is_positive=low)
    flagged = sum(score <= at if low else score >= at for score in SCORES)
    assert rows_over_the_bar(marks) == flagged
    assert column(marks, "prediction") == ["Flagged"] * flagged + ["Not flagged"] * (10 - flagged)
    assert column(marks, "reality")[0] == ("Negative" if low else "Positive")


@pytest.mark.parametrize(("low", "score", "shown"), [(False, 0.499999, "49.9%"), (True, 0.500001, "0.501")])
def test_no_row_seems_to_reach_a_threshold_that_it_misses(low, score, shown):
    marks = marks_of("table", [1, 0, 0], [0.9, score, 0.1], at=0.5, lower_is_positive=low, axis="linear")
    assert text_of(marks, "table.1.score") == shown


def test_the_table_repeats_a_weighted_row():
    marks = marks_of("table", [1, 0], [0.9, 0.1], sample_weight=[2, 3])
    assert column(marks, "reality", 6) == ["Positive"] * 2 + ["Negative"] * 3 + [""]


def test_the_table_follows_models_in_turn():
    animation = toy("table", LABELS, {"one": SCORES, "other": SCORES[::-1]}, sweep={"over": "models", "at": 0.45})
    page, frames = page_of(animation)
    assert [column(page.marks(frame), "reality")[0] for frame in (frames[0], frames[-1])] == ["Positive", "Negative"]


@pytest.mark.parametrize(
    ("panel", "keys", "cause"),
    [
        ("table", {"sample_weight": [0.5] * 10}, "fractional weights"),
        ("table", {"sample_weight": [4] * 10}, "this data has 40"),
        ("table", {"sweep": {"over": "prevalence"}}, "expected counts"),
        ("selection", {"metrics": ["recall", "f1"]}, "f1 is not one"),
    ],
)
def test_what_cannot_be_drawn_is_refused(panel, keys, cause):
    with pytest.raises(PrvizError, match=cause):
        marks_of(panel, **keys)


@pytest.mark.parametrize("quadrants", ARRANGEMENTS)
def test_selection_puts_each_count_in_its_region(quadrants):
    marks = marks_of("selection", quadrants=quadrants, words={"fp": "false alarm|false alarms"})
    names = [text_of(marks, f"selection.{cell}.name") for cell in CELLS]
    assert names == ["2 true positives", "1 false alarm", "1 false negative", "6 true negatives"]
    unit = area_of(one(marks, "selection.fp.region").points)
    for cell, count in AT_45.items():
        region, dots = (one(marks, f"selection.{cell}.{part}").points for part in ("region", "dots"))
        assert Path(xy(region)).contains_points(xy(dots)).tolist() == [True] * count
        assert area_of(region) == pytest.approx(count * unit)
    selected = np.vstack([xy(one(marks, f"selection.{cell}.region").points) for cell in ("tp", "fp")])
    outline = xy(one(marks, "selection.selected").points)
    assert all(np.isclose(corner, selected).all(axis=1).any() for corner in outline[np.isfinite(outline[:, 0])])
    # The false positive stands on the side whose header says so.
    (place,), along = xy(one(marks, "selection.fp.dots").points), int(quadrants is ARRANGEMENTS[2])
    distances = [
        abs(place[along] - one(marks, f"selection.{term}.name")[1 + along]) for term in ("flagged", "not_flagged")
    ]
    assert distances[0] < distances[1]


@pytest.mark.parametrize(
    ("metric", "above", "below", "value"),
    [
        ("precision", {"tp"}, {"tp", "fp"}, "67%"),
        ("recall", {"tp"}, {"tp", "fn"}, "67%"),
        ("specificity", {"tn"}, {"tn", "fp"}, "86%"),
        ("accuracy", {"tp", "tn"}, set(CELLS), "80%"),
    ],
)
def test_a_selections_fraction_is_made_of_the_pictures_regions(metric, above, below, value):
    marks, name = marks_of("selection", metrics=[metric]), f"selection.{metric}"
    for part, cells in (("above", above), ("below", below)):
        # A band's fill and an area's colour are both a mark's third field.
        assert {cell for cell in CELLS if one(marks, f"{name}.{part}.{cell}.region")[2] == cell} == cells
        assert text_of(marks, f"{name}.counts.{part}") == str(sum(AT_45[cell] for cell in cells))
    assert text_of(marks, f"{name}.value") == value


def test_selection_follows_the_prevalence_and_groups_many_rows():
    sweep = {"over": "prevalence", "from": 0.5, "to": 0.1, "at": 0.45, "steps": 3}
    page, frames = page_of(toy("selection", sample_weight=[1000] * 10, sweep=sweep))
    for frame, positives in ((frames[0], 5000), (frames[-1], 1000)):
        marks = page.marks(frame)
        assert sum(len(one(marks, f"selection.{cell}.dots").shown[0]) for cell in ("tp", "fn")) == positives / 50
        assert "1 dot ≈ 50 cases" in " ".join(texts_in(marks))


@pytest.mark.parametrize("quadrants", ARRANGEMENTS)
@pytest.mark.parametrize("panel", ["definitions", "outcomes", "no_skill"])
def test_cells_stand_where_the_scene_puts_them(panel, quadrants):
    marks = marks_of(panel, quadrants=quadrants)
    boxes = {cell: one(marks, f"{panel}.{cell}.cell").box for cell in CELLS}
    assert sorted(CELLS, key=lambda cell: (boxes[cell].top, boxes[cell].left)) == [*quadrants[0], *quadrants[1]]
    assert text_of(marks, f"{panel}.rows.title") == ("Predicted" if quadrants is ARRANGEMENTS[2] else "Actual")
    for cell, name in zip(CELLS, ["True positive", "False positive", "False negative", "True negative"], strict=True):
        label = one(marks, f"{panel}.{cell}.name")
        assert label.text in (name, cell.upper())
        assert label.ground == cell
        assert holds(boxes[cell], label.x, label.y)


@pytest.mark.parametrize("quadrants", ARRANGEMENTS)
def test_a_definition_loops_the_cells_of_its_formula(quadrants):
    marks = marks_of("definitions", quadrants=quadrants, metrics=["precision", "recall", "specificity", "fpr", "f1"])
    for metric, above, below in [
        ("precision", "TP", "TP + FP"),
        ("recall", "TP", "TP + FN"),
        ("specificity", "TN", "TN + FP"),
    ]:
        assert fraction_in(marks, f"definitions.{metric}.formula") == (above, below)
        loop, boxes = (
            one(marks, f"definitions.{metric}.loop"),
            {cell: one(marks, f"definitions.{cell}.cell").box for cell in CELLS},
        )
        assert {cell.upper() for cell, box in boxes.items() if holds(loop.box, box.x, box.y)} == set(below.split(" + "))
        assert loop.edge == METRICS[metric].colour
    assert text_of(marks, "definitions.specificity.sentence") == "How many actual negatives are predicted negative?"
    assert text_of(marks, "definitions.fpr.sentence") == "Among “Negative”, how many are “Flagged”?"
    assert fraction_in(marks, "definitions.f1.formula") == ("2 TP", "2 TP + FP + FN")


def test_each_outcome_has_its_effect_on_each_metric():
    marks = marks_of("outcomes", metrics=["precision", "recall", "specificity", "fpr"])
    for metric, effects in {
        "precision": ["rises", "falls", "unchanged", "unchanged"],
        "recall": ["rises", "unchanged", "falls", "unchanged"],
        "specificity": ["unchanged", "falls", "unchanged", "rises"],
        "fpr": ["unchanged", "rises", "unchanged", "falls"],
    }.items():
        assert [text_of(marks, f"outcomes.{cell}.{metric}.effect").split()[-1] for cell in CELLS] == effects
    up, down = (one(marks, f"outcomes.{name}").points.ys for name in ("tp.recall.rises", "fn.recall.falls"))
    assert up[2] < up[0] and down[2] > down[0]


def test_the_patient_is_the_truth_and_the_stick_the_verdict():
    marks = still_marks(shipped("pregnancy_outcomes"))
    assert [len(named(marks, f"outcomes.{cell}.stick.line")) for cell in CELLS] == [2, 2, 1, 1]
    dresses = [one(marks, f"outcomes.{cell}.dress") for cell in CELLS]
    assert [dress.colour for dress in dresses] == ["positive", "negative"] * 2
    tp, fp, fn, tn = (np.ptp(dress.points.xs) for dress in dresses)
    assert min(tp, fn) > max(fp, tn)
    assert text_of(marks, "outcomes.fn.description") == "The pregnancy goes unnoticed"


def test_other_subjects_get_a_neutral_drawing():
    marks = marks_of("outcomes")
    assert not named(marks, "outcomes.tp.dress")
    assert [len(named(marks, f"outcomes.{cell}.individual.plus")) for cell in CELLS] == [1, 0, 1, 0]
    assert [len(named(marks, f"outcomes.{cell}.verdict.plus")) for cell in CELLS] == [1, 1, 0, 0]


def test_no_skill_multiplies_the_rates():
    marks = marks_of({"no_skill": {"p": 0.27, "q": 0.4}}, metrics=["precision", "recall", "specificity", "npv", "mcc"])
    assert [text_of(marks, f"no_skill.{cell}.product") for cell in CELLS] == [
        "pq",
        "(1 − p)q",
        "p(1 − q)",
        "(1 − p)(1 − q)",
    ]
    assert [text_of(marks, f"no_skill.{cell}.share") for cell in CELLS] == ["= 10.8%", "= 29.2%", "= 16.2%", "= 43.8%"]
    assert fraction_in(marks, "no_skill.precision.formula") == ("pq", "pq + (1 − p)q")
    results = {
        "precision": ("p", "27%"),
        "recall": ("q", "40%"),
        "specificity": ("1 − q", "60%"),
        "npv": ("1 − p", "73%"),
        "mcc": ("", "0.00"),
    }
    for metric, result in results.items():
        assert (text_of(marks, f"no_skill.{metric}.result"), text_of(marks, f"no_skill.{metric}.value")) == result


@pytest.mark.parametrize("quadrants", ARRANGEMENTS)
@pytest.mark.parametrize(("p", "q"), [(0.27, 0.4), (0.01, 0.1)])
def test_no_skills_cells_have_the_areas_of_their_shares(p, q, quadrants):
    marks = marks_of({"no_skill": {"p": p, "q": q}}, quadrants=quadrants)
    areas = np.array([(box := one(marks, f"no_skill.{cell}.cell").box).width * box.height for cell in CELLS])
    assert areas / areas.sum() == pytest.approx([p * q, (1 - p) * q, p * (1 - q), (1 - p) * (1 - q)])


def test_no_skill_without_numbers_still_gives_what_is_constant():
    marks = marks_of("no_skill", metrics=["accuracy", "balanced_accuracy", "mcc"])
    assert fraction_in(marks, "no_skill.accuracy.formula") == ("pq + (1 − p)(1 − q)", "1")
    values = [text_of(marks, f"no_skill.{metric}.value") for metric in ("accuracy", "balanced_accuracy", "mcc")]
    assert values == ["", "50%", "0.00"]


def test_no_skill_keeps_a_rare_rate_and_says_what_is_undefined():
    marks = marks_of({"no_skill": {"p": 0.00001, "q": 1}}, metrics=["npv"])
    assert text_of(marks, "no_skill.fp.share") == "= 99.999%"
    assert text_of(marks, "no_skill.npv.value") == "undefined"


def test_hidden_values_are_not_given_away():
    story = [{"to": 0.45, "hide": ["tp"]}]
    assert column(marks_of("table", story=story), "outcome") == ["?"] * 10
    marks = marks_of("selection", story=story)
    assert text_of(marks, "selection.tp.name") == "? true positives"
    assert (*fraction_in(marks, "selection.recall.counts"), text_of(marks, "selection.recall.value")) == ("?",) * 3
    marks = marks_of({"no_skill": {"p": 0.27, "q": 0.4}}, story=[{"to": 0.45, "hide": ["precision"]}])
    said = [text_of(marks, f"no_skill.precision.{part}") for part in ("result", "value", "sentence")]
    assert said == ["?", "?", ""]


@pytest.mark.parametrize("panel", PANELS)
def test_a_spotlight_fades_the_other_cells(panel):
    marks = marks_of(panel, story=[{"to": 0.45, "spotlight": "recall"}])
    assert {getattr(mark, field, None) for mark in marks for field in ("fill", "colour")} & set(CELLS) == {"tp", "fn"}


@pytest.mark.parametrize("panel", PANELS)
def test_renamed_words_appear_nowhere(panel):
    said = " ".join(texts_in(marks_of(panel, words={"recall": "Sensitivity", "threshold": "Cut-off"}))).lower()
    assert "sensitivity" in said
    assert "recall" not in said
    assert "threshold" not in said


def faults_of(page, frame):
    marks = page.marks(frame)
    texts = [mark for mark in marks if isinstance(mark, Text)]
    return text_faults(page, marks, least=0) + [mark for mark in texts if mark.size < Size.SMALL or "…" in mark.text]


@pytest.mark.parametrize("language", ["en", "fr", "es", "de"])
@pytest.mark.parametrize("panel", PANELS)
def test_each_fits_a_phone(panel, language):
    prepared = toy(panel, language=language, metrics=["recall", "specificity", "precision"])._prepared
    figure = Figure(prepared.scene, prepared.stage, prepared.timeline.frames, None, measure())
    page = canvas_for(figure, Room(460, seen_text=15), print)
    assert page.width == pytest.approx(460)
    assert faults_of(page, prepared.timeline.still) == []


@pytest.mark.parametrize("size", SHAPES)
@pytest.mark.parametrize("panel", PANELS)
def test_other_metrics_transposed_under_a_title_are_legible(panel, size):
    keys = {"metrics": ["recall", "specificity", "npv", "accuracy"], "quadrants": ARRANGEMENTS[2], "language": "es"}
    page, frames = page_of(toy({panel: {"title": "Un título"}}, at=0.99, output={"size": size}, **keys))
    assert faults_of(page, frames[0]) == []
