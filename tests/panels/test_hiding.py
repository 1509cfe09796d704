"""While a value is hidden, no panel's marks depend on it."""

from dataclasses import replace

import pytest
from reading import COSTS, DATA, alike
from support import page_of, texts_in

import prviz
from prviz.boxes.grid import column
from prviz.core.metrics import METRICS
from prviz.core.scores import CELLS, Counts
from prviz.marks import Dots, Line, Text
from prviz.panels import PANELS
from prviz.panels.kind import PanelKind

HIDEABLE = [*METRICS, *CELLS, "cost", "average_precision", "roc_auc"]
OPTIONS = {
    "matrix of icons": {"style": "icons"},
    "by_threshold": {"f1": True, "flagged": True},
    "no_skill": {"p": 0.27, "q": 0.4},
}


def ignorant(context, settings):
    """It prints everything, and knows nothing of hiding."""
    names = [*HIDEABLE, "flagged", "share_flagged"]
    return column(*(context.text(name, lambda view, name=name: view.value(name).text) for name in names))


@pytest.fixture(autouse=True)
def with_the_ignorant_panel(monkeypatch):
    monkeypatch.setitem(PANELS, "ignorant", PanelKind("Everything.", ignorant))


def questions(panel, metrics):
    story = [{"to": 0.3, "hide": name, "seconds": 0} for name in HIDEABLE] + [{"seconds": 0}]
    panels = [{panel.split()[0]: OPTIONS.get(panel, {})}]
    canvas, frames = page_of(prviz.animate(*DATA["few"], panels=panels, metrics=metrics, costs=COSTS, story=story))
    return canvas, dict(zip(HIDEABLE, frames, strict=False)), frames[-1]


def may_differ(mark):
    """Individuals stay in sight: counting them is the exercise. A share of all would follow the made-up total."""
    return mark.name.endswith((".dots", ".signs", ".region", ".selected")) or "share_flagged" in mark.name


@pytest.mark.parametrize("panel", [*PANELS, "ignorant", "matrix of icons"])
def test_no_panel_draws_a_hidden_value(panel):
    metrics = [name for name in METRICS if panel != "selection" or name in ("precision", "recall", "npv", "accuracy")]
    canvas, asked, answered = questions(panel, metrics)
    assert "?" not in texts_in(canvas.marks(answered))
    for name, frame in asked.items():
        marks = canvas.marks(frame)
        for hidden in frame.emphasis.hidden:
            # A share's cells keep their counts, so that a class can work it out.
            own = [
                mark
                for mark in marks
                if hidden in mark.name.split(".")
                and (panel != "shares" or hidden in CELLS or ".count" not in mark.name)
            ]
            assert not [mark for mark in own if isinstance(mark, Text) and any(map(str.isdigit, mark.text))
                        and mark.name.endswith((hidden, ".value", ".count", ".share"))], name  # fmt: skip
            if panel == "by_threshold":
                assert not [mark for mark in own if isinstance(mark, Line | Dots)], name
        if name in CELLS:
            # With another count in that cell, the picture is the same.
            (point,) = frame.points
            other = replace(point, counts=Counts(**vars(point.counts) | {name: 9}), cost=999)
            changed = canvas.marks(replace(frame, points=(other,)))
            assert alike(mark for mark in changed if not may_differ(mark)) == alike(
                mark for mark in marks if not may_differ(mark)
            ), name


def test_a_panel_that_knows_nothing_of_hiding_shows_question_marks():
    canvas, asked, _ = questions("ignorant", ["precision"])
    for name, frame in asked.items():
        marked = {mark.name.split(".")[1] for mark in canvas.marks(frame) if getattr(mark, "text", "") == "?"}
        assert name in marked
    assert marked == {"roc_auc"}
    marks = canvas.marks(asked["tp"])
    assert {mark.text for mark in marks if mark.name in ("ignorant.flagged", "ignorant.share_flagged")} == {"?"}
