"""Frames in any order, data that moves, and values that a stop hides."""

import random
from itertools import pairwise

import numpy as np
import pytest
from awkward import calibrated
from reading import COSTS, DATA, PLOTS, SOME, alike, at_stops, counted, label_of, number, played, spot, values, xy
from support import clip_of, named, one, page_of, shipped, text_of, texts_in

import prviz
from prviz.core.scores import CELLS
from prviz.panels import PANELS

STORY = [
    {"to": 0, "name": "all"},
    {"to": "recall >= 0.6", "seconds": 0.04, "spotlight": "recall", "name": "most", "caption": "Missed {fn}"},
    {"to": "flagged <= 50%", "seconds": 0.04, "spotlight": "precision", "hide": ["precision"]},
    {"to": "> 100%", "seconds": 0.04},
]
WITH_OPTIONS = [
    *("scores", "matrix", "roc", "cost"),
    {"pr_curve": {"band": 0.95, "iso_f1": True, "shade": True, "reveal": True}},
    {"by_threshold": {"f1": True, "flagged": True}},
]
TEACHING = [name for name in PANELS if name not in PLOTS]
EPOCHS = calibrated(400, 0.3)[0], {f"Epoch {epoch}": calibrated(400, 0.3, 0.6 * epoch)[1] for epoch in range(1, 6)}
FIGURES = {
    "large dots": (DATA["few"], WITH_OPTIONS, {"sweep": {"steps": 3}}),
    "dots": (SOME, WITH_OPTIONS, {"story": STORY}),
    "histogram": (DATA["many"], ["scores", "pr_curve"], {"story": STORY}),
    "two models": ((SOME[0], {"A": SOME[1], "B": SOME[1] ** 2}), WITH_OPTIONS, {"sweep": {"steps": 3}}),
    "teaching": (DATA["few"], TEACHING, {"story": STORY}),
    "prevalence": (SOME, PLOTS, {"sweep": {"over": "prevalence", "steps": 2, "at": "recall >= 80%"}}),
    "models": (EPOCHS, ["scores", "pr_curve"], {"sweep": {"over": "models", "at": "best_f1"}}),
}


@pytest.mark.parametrize("figure", FIGURES)
def test_a_repaint_in_any_order_equals_a_full_draw(figure):
    data, panels, motion = FIGURES[figure]
    with clip_of(prviz.animate(*data, panels=panels, costs=COSTS, output={"size": "640x360"}, **motion)) as clip:
        in_order = [pixels.copy() for _, pixels, _ in clip.play()]
        assert not np.array_equal(in_order[0], in_order[-1])
        jumping = clip.raster()
        for turn, index in enumerate(random.Random(0).sample(range(len(in_order)), len(in_order))):
            for raster in (jumping, clip.raster()) if turn == 1 else (jumping,):
                raster.paint(clip.frames[index])
                assert np.array_equal(raster.pixels, in_order[index])


def test_a_threshold_that_moves_leaves_curves_and_dots_to_be_kept():
    before, after = played(PLOTS, costs=COSTS, sweep={"from": 0.3, "to": 0.6, "steps": 1})
    for name in ("scores.tp.dots", "pr_curve.curve.0", "roc.curve.0", "by_threshold.recall", "cost.curve.0"):
        assert one(before, name).points is one(after, name).points


def furniture(marks):
    parts = ".tick", ".grid", ".axis", ".x.title", ".y.title", ".cell", ".card", ".plate", "caption.band"
    return [mark for mark in marks if mark.name.endswith(parts)]


@pytest.fixture(scope="module")
def getting_rare():
    sweep = {"over": "prevalence", "from": "50%", "to": "2%", "at": 0.5, "steps": 6}
    return played(PLOTS, costs=COSTS, sweep=sweep)


def test_as_positives_get_rare_precision_falls_and_roc_stays(getting_rare):
    n, first = counted(*SOME, 0.5), getting_rare[0]
    shown = [number(text_of(marks, "badge.prevalence").removeprefix("Prevalence ")) for marks in getting_rare]
    assert (shown[0], shown[-1]) == (0.5, 0.02)
    for marks, share in zip(getting_rare, shown, strict=True):
        tp, fp = 600 * share * n["recall"], 600 * (1 - share) * n["fpr"]
        assert "Expected counts" in text_of(marks, "subtitle")
        assert [number(text_of(marks, f"matrix.{x}.count")) for x in ("tp", "fp")] == pytest.approx([tp, fp], abs=1)
        assert spot(marks, "pr_curve") == pytest.approx((n["recall"], tp / (tp + fp)))
        assert values(marks, "pr_curve", "no_skill")[1] == pytest.approx([share] * 2)
        assert number(label_of(marks, "pr_curve.no_skill").split()[-1]) == share
        for name in ("roc.curve.0", "roc.point", "scores.bar"):
            assert alike(named(marks, name)) == alike(named(first, name))
        assert furniture(marks) == furniture(first)


def test_dots_thin_out_and_never_reshuffle(getting_rare):
    def dots(marks, cell):
        return set(zip(*one(marks, f"scores.{cell}.dots").shown, strict=True))

    for before, after in pairwise(getting_rare):
        assert dots(after, "tp") < dots(before, "tp")
        assert dots(after, "fp") > dots(before, "fp")
    for marks in getting_rare:
        assert "1 dot = 1 case" in text_of(marks, "subtitle")
        counts = [number(text_of(marks, f"matrix.{cell}.count")) for cell in CELLS]
        assert [len(dots(marks, cell)) for cell in CELLS] == pytest.approx(counts, abs=1)


def test_as_the_classes_separate_dots_slide_and_the_curve_rises():
    page, frames = page_of(shipped("model_learns"))
    shots = [page.marks(frames[index]) for index in (0, len(frames) // 2, -1)]
    assert [number(text_of(marks, "badge.separation").split()[-1]) for marks in shots] == [0, 3, 6]
    for before, after in pairwise(shots):
        assert furniture(before) == furniture(after)
        for cell, direction in (("tp", 1), ("fp", -1)):
            old, new = (one(marks, f"scores.{cell}.dots").points for marks in (before, after))
            assert np.array_equal(old.ys, new.ys)
            assert (direction * (new.xs - old.xs) > 0).all()
    areas = [np.trapezoid(*values(marks, "pr_curve", "curve.0")[::-1]) for marks in shots]
    assert (areas[0], areas[-1]) == pytest.approx((0.3, 1), abs=0.02)


def test_models_take_turns_by_name_and_earlier_curves_stay_faint():
    frames = played(["scores", "matrix", "pr_curve"], EPOCHS, sweep={"over": "models", "at": 0.4})
    curves = [one(marks, "pr_curve.curve.0") for marks in frames]
    for index, (marks, (name, scores)) in enumerate(zip(frames, EPOCHS[1].items(), strict=True)):
        assert text_of(marks, "badge.model") == name
        assert text_of(marks, "matrix.tp.count") == str(counted(EPOCHS[0], scores, 0.4)["tp"])
        earlier = named(marks, "pr_curve.earlier")
        assert [xy(each.points).tolist() for each in earlier] == [xy(each.points).tolist() for each in curves[:index]]
        assert all(each.colour == "rule" and each.width < curves[index].width for each in earlier)
        assert furniture(marks) == furniture(frames[0])


def asked_then_shown(hide, data=SOME, to=0.37, panels=PLOTS, **keys):
    story = [{"to": to, "hide": [hide], "caption": f"It is {{{hide}}}"}, {"seconds": 0}]
    return at_stops(prviz.animate(*data, panels=panels, costs=COSTS, story=story, **keys))


PR = {"pr_curve.point", "pr_curve.curve.0"}
ROC = {"roc.point", "roc.curve.0"}
COST = {"cost.point", "cost.curve.0", "cost.cheapest", "cost.nobody"}
PRECISION = PR | {"pr_curve.guide.precision", "by_threshold.precision", "by_threshold.precision.point"}
RECALL = PR | ROC | {"pr_curve.guide.recall", "roc.guide.recall", "by_threshold.recall", "by_threshold.recall.point"}
GIVEAWAYS = {
    "precision": (PRECISION, ["matrix.precision"]),
    "recall": (RECALL, ["matrix.recall"]),
    "specificity": (ROC | {"roc.guide.fpr"}, []),
    "tp": (PRECISION | RECALL | COST, ["matrix.precision", "matrix.recall"]),
    "cost": (COST, []),
}


@pytest.mark.parametrize("hide", GIVEAWAYS)
def test_a_hidden_value_is_given_away_by_no_panel_until_the_next_stop(hide):
    (asked, shown), (gone, readouts) = asked_then_shown(hide), GIVEAWAYS[hide]
    missing = {mark.name for mark in shown} - {mark.name for mark in asked}
    assert missing & (PRECISION | RECALL | COST | {"roc.guide.fpr"}) == gone
    assert text_of(asked, "caption") == "It is ?"
    for readout in readouts:
        assert {text_of(asked, f"{readout}.{part}") for part in ("value", "above", "below")} == {"?"}
    n = counted(*SOME, 0.37)
    answer = {"tp": str(n["tp"]), "cost": str(n["fp"] + 3 * n["fn"])}.get(hide) or f"{n.get(hide, 1 - n['fpr']):.0%}"
    assert answer not in " ".join(texts_in(mark for mark in asked if ".tick" not in mark.name)).split()
    assert "?" not in " ".join(texts_in(shown))


@pytest.mark.parametrize(
    ("rule", "shown_on"),
    [("precision >= 70%", []), ("flagged <= 100", ["roc"]), ("recall >= 70%", ["pr_curve", "roc"])],
)
def test_a_rules_boundary_does_not_give_a_hidden_value_away(rule, shown_on):
    asked, _ = asked_then_shown("precision", to=rule, panels=["pr_curve", "roc"])
    assert [plot for plot in ("pr_curve", "roc") if named(asked, f"{plot}.bound.0")] == shown_on
    assert "Precision ≥" not in " ".join(texts_in(asked))


@pytest.mark.parametrize("count", [2, 5])
@pytest.mark.parametrize("hide", ["precision", "fp", "average_precision"])
def test_a_value_is_hidden_for_every_model(hide, count):
    models = dict(list(EPOCHS[1].items())[:count])
    asked, shown = asked_then_shown(hide, (EPOCHS[0], models), panels=["matrix", "pr_curve"])
    cells = [mark.text for mark in asked if mark.name.endswith((f".{hide}.value", f".{hide}.count"))]
    assert set(cells) == ({"?"} if hide == "precision" or (hide, count) == ("fp", 2) else set())
    if hide == "average_precision":
        areas = [label_of(shown, f"pr_curve.curve.{index}")[-5:-1] for index in range(count)]
        assert not any(area in text for area in areas for text in texts_in(asked))
    else:
        assert not named(asked, "pr_curve.point")
