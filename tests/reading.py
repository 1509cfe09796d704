"""Reading a figure as its audience does: values come from the printed ticks, and expected counts from the rows."""

import numpy as np
from awkward import logits
from support import LABELS, SCORES, named, one, page_of, still_marks

import prviz


def _scored(size):
    labels, values = logits(size, 0.3, 1.5)
    return labels.astype(int), np.round(1 / (1 + np.exp(-values)), 5)


SOME, MANY = _scored(600), _scored(20_000)
DATA = {"few": (np.array(LABELS), np.array(SCORES)), "some": SOME, "many": MANY}
COSTS = {"fp": 1, "fn": 3}
PLOTS = ["scores", "matrix", "pr_curve", "roc", "by_threshold", "cost"]
_UNITS = {"%": 0.01, "k": 1e3, "M": 1e6}
_STRETCHES = {
    "linear": (lambda value: value, lambda value: value),
    "log": (np.log, np.exp),
    "logit": (lambda value: np.log(value / (1 - value)), lambda value: 1 / (1 + np.exp(-value))),
}


def drawn(panels, data=SOME, **keys):
    """The marks of a still."""
    return still_marks(prviz.animate(*data, panels=panels, **keys))


def for_direction(data, low):
    """With the classes swapped, low scores are the positives'."""
    labels, scores = DATA[data]
    return 1 - labels if low else labels, scores


def played(panels, data=SOME, **keys):
    """The marks of every frame."""
    page, frames = page_of(prviz.animate(*data, panels=panels, **keys))
    return [page.marks(frame) for frame in frames]


def at_stops(subject):
    page, frames = page_of(subject)
    return [page.marks(frame) for frame in frames if frame.stop is not None]


def rows_by_cell(labels, scores, threshold, low=False):
    positive, flagged = np.asarray(labels) == 1, scores <= threshold if low else scores >= threshold
    return {"tp": positive & flagged, "fp": ~positive & flagged, "fn": positive & ~flagged, "tn": ~positive & ~flagged}


def counted(labels, scores, threshold, low=False):
    """The four counts, and the rates that plots show."""
    n = {cell: int(rows.sum()) for cell, rows in rows_by_cell(labels, scores, threshold, low).items()}
    flagged = n["tp"] + n["fp"]
    return n | {
        "flagged": flagged,
        "precision": n["tp"] / flagged if flagged else np.nan,
        "recall": n["tp"] / (n["tp"] + n["fn"]),
        "fpr": n["fp"] / (n["fp"] + n["tn"]),
    }


def number(text):
    text = text.strip("≤≥\u00a0").translate(str.maketrans({"−": "-", ",": None, "€": None}))
    return float(text[:-1]) * _UNITS[text[-1]] if text[-1] in _UNITS else float(text)


def level_of(text):
    """The height that a line of text points at: the middle of its capitals."""
    return text.y - 0.33 * text.size


class Ruler:
    """From places on the page to values. Every tick has to lie on the one scale."""

    def __init__(self, places, values, kind="linear"):
        assert len(set(values)) == len(values) > 1
        stretch, self._shrink = _STRETCHES[kind]
        self._slope, self._offset = np.polyfit(places, stretch(np.array(values)), 1)
        np.testing.assert_allclose((stretch(np.array(values)) - self._offset) / self._slope, places, atol=0.01)
        self.ends = min(values), max(values)

    def __call__(self, places):
        return self._shrink(self._slope * np.asarray(places) + self._offset)


def across(marks, plot):
    """On the kind of scale that the axis's title names."""
    ticks, title = named(marks, f"{plot}.x.tick"), " ".join(each.text for each in named(marks, f"{plot}.x.title"))
    kind = "log" if "log scale" in title else "logit" if "stretched" in title else "linear"
    return Ruler([tick.x for tick in ticks], [number(tick.text) for tick in ticks], kind)


def up(marks, plot):
    ticks = named(marks, f"{plot}.y.tick")
    return Ruler([level_of(tick) for tick in ticks], [number(tick.text) for tick in ticks])


def values(marks, plot, mark):
    """The x and y values of a mark, or of the one mark with that name in the plot."""
    points = (one(marks, f"{plot}.{mark}") if isinstance(mark, str) else mark).points
    return across(marks, plot)(points.xs), up(marks, plot)(points.ys)


def spot(marks, plot, mark="point"):
    (x,), (y,) = values(marks, plot, mark)
    return x, y


def bar_at(marks, plot):
    top, bottom = across(marks, plot)(one(marks, f"{plot}.bar").points.xs)
    assert top == bottom
    return top


def label_of(marks, name):
    """Whether it stands on the plot or in the legend."""
    return " ".join(mark.text for mark in marks if mark.name in (f"{name}.label", f"{name}.legend"))


def xy(points):
    return np.column_stack([points.xs, points.ys])


def area_of(points):
    return abs(points.xs @ np.roll(points.ys, 1) - points.ys @ np.roll(points.xs, 1)) / 2


def alike(marks):
    """Marks that compare by value, however many points they have."""
    return [mark._replace(points=xy(mark.points).tobytes()) if hasattr(mark, "points") else mark for mark in marks]


def paint_of(mark):
    """The cell whose colour it has. A large miss is a ring."""
    return "fn" if mark.edge == "miss" else mark.fill
