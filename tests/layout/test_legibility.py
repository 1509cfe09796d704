"""Awkward tables and the shipped scenes in three shapes: nothing is clipped, overlapping, tiny or misshapen."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import yaml
from awkward import AWKWARD, calibrated, close_models, table
from support import SCENES, SHIPPED, measure, named, page_of, shipped, text_faults

import prviz
from prviz.core.places import Extent
from prviz.marks import Dots, Line, Rect, Text, key_of
from prviz.marks.typesetting import bounds
from prviz.style.colours import contrast
from prviz.style.theme import THEMES, Theme, built_in

SHAPES = [(1280, 720), (1080, 1080), (720, 1280)]
MOST_STRETCH = 1.31
PALETTES = [Theme(**built_in(name)) for name in THEMES]


def crosses(xs, ys, box):
    """Liang and Barsky's clipping, for all of a line's segments at once."""
    enters, leaves = 0, 1
    for side, low, high in ((xs, box.left, box.right), (ys, box.top, box.bottom)):
        ends = (np.array([[low], [high]]) - side[:-1]) / (np.diff(side) + 1e-12)
        enters, leaves = np.maximum(enters, ends.min(axis=0)), np.minimum(leaves, ends.max(axis=0))
    return bool(np.any(enters < leaves))


def is_data(mark):
    parts = mark.name.split(".")
    return isinstance(mark, Line) and mark.width > 0 and (
        parts[1] in ("curve", "median", "earlier", "no_skill", "nobody")
        or (parts[0] == "by_threshold" and len(mark.points) > 2)
    ) and parts[-1] not in ("swatch", "leader")  # fmt: skip


def faults_in(page, marks):
    texts = [(mark, bounds(mark, measure())) for mark in marks if isinstance(mark, Text)]
    assert len(texts) > 4
    yield from text_faults(page, marks)
    yield from (f"{key} is not unique" for key, count in Counter(map(key_of, marks)).items() if count > 1)
    labels = [(mark, box) for mark, box in texts if mark.name.endswith((".label", ".legend"))]
    if lines := [mark.points for mark in marks if is_data(mark)]:
        xs, ys = (np.concatenate([np.append(getattr(line, side), np.nan) for line in lines]) for side in ("xs", "ys"))
        yield from (f"{label.text!r} lies across a line" for label, box in labels if crosses(xs, ys, box))
    for mark, box in texts:
        for cell in named(marks, f"{mark.name.rpartition('.')[0]}.cell") if mark.name.startswith("matrix.") else ():
            if cell.box.joined(box.padded(1)) != cell.box:
                yield f"{mark.text!r} leaves its cell"
    plates = [(turn, mark.box) for turn, mark in enumerate(marks) if isinstance(mark, Rect) and mark.fill]
    for turn, mark in enumerate(marks):
        if isinstance(mark, Text):
            box = bounds(mark, measure()).padded(1)
            if any(later > turn and plate.overlaps(box) for later, plate in plates):
                yield f"{mark.text!r} is painted over"
    for colour, ground in {(mark.colour, mark.ground) for mark, _ in texts}:
        if any(contrast(theme.text_colour(colour, ground), theme.colour(ground)) < 4.5 for theme in PALETTES):
            yield f"{colour} is faint on {ground}"
    corners = [(mark.box[::2], mark.box[1::2]) for mark in marks if isinstance(mark, Rect)]
    places = np.hstack(corners + [(mark.points.xs, mark.points.ys) for mark in marks if isinstance(mark, Line | Dots)])
    if np.any((places < 0) | (places > [[page.width + 0.01], [page.height + 0.01]])):
        yield "a shape leaves the page"


def assert_legible(prepared, shapes=SHAPES):
    for size in shapes:
        scene = prepared.scene.with_output(size=Extent(*size))
        page, frames = page_of(replace(prepared, scene=scene), notices := [])
        assert [notice for notice in notices if "re-flowed" not in notice] == [], size
        for plot in page.plots(frames[0]):
            if plot.panel in ("pr_curve", "roc"):
                assert 1 / MOST_STRETCH < plot.box.width / plot.box.height < MOST_STRETCH, size
                assert min(plot.box.width, plot.box.height) > 150, size
        stops = [index for index, frame in enumerate(frames) if frame.stop is not None]
        for index in {0, len(frames) // 2, len(frames) - 1, *stops}:
            assert frames[index].move or list(faults_in(page, page.marks(frames[index]))) == [], (size, index)


@pytest.mark.parametrize("table", AWKWARD)
def test_an_awkward_table_is_legible(table):
    assert_legible(prviz.animate(**{"sweep": {"steps": 10}} | AWKWARD[table]())._prepared)


COSTS = {"fp": 1, "fn": 4}
PLAIN, THREE = table(*calibrated(600, 0.2)), table(*close_models(["XGBoost", "Logit", "Forest"], size=300))
EPOCHS = table(PLAIN["y_true"], {f"Epoch {epoch}": calibrated(600, 0.2, epoch / 4)[1] for epoch in range(1, 15)})
BUSY = {
    "four metrics": PLAIN | {"at": 0.5, "metrics": ["accuracy", "balanced_accuracy", "mcc", "f2"]},
    "German": PLAIN | {"at": 0.5, "language": "de", "metrics": ["recall", "specificity", "fpr"]},
    "a budget": THREE | {"at": "flagged <= 50", "panels": ["matrix", "pr_curve", "roc", "cost"], "costs": COSTS},
    "moving models": THREE | {"sweep": {"over": "prevalence", "steps": 20}, "panels": ["pr_curve", "roc"]},
    "epochs": EPOCHS | {"sweep": {"over": "models", "at": "recall >= 80%"}, "panels": ["matrix", "pr_curve"]},
}


@pytest.mark.parametrize("figure", BUSY)
def test_a_busy_figure_is_legible(figure):
    assert_legible(prviz.animate(**BUSY[figure])._prepared, SHAPES[:1])


def languages_of(scene):
    written = yaml.safe_load((SCENES / f"{scene}.yaml").read_text(encoding="utf-8"))
    return written.get("title") or written["story"][0]["title"]


@pytest.mark.parametrize(("scene", "language"), [(scene, code) for scene in SHIPPED for code in languages_of(scene)])
def test_a_shipped_scene_is_legible(scene, language):
    assert_legible(shipped(scene, language=language))
