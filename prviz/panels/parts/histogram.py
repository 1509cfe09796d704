"""One class's scores as bars in a lane, on a count scale that every lane shares."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from prviz.core.axis import round_step, round_ticks
from prviz.core.dataset import DataState
from prviz.core.frames import Frame
from prviz.core.scores import Array, Group, Scores
from prviz.marks import Mark, Rect
from prviz.marks.geometry import Box
from prviz.marks.typesetting import line
from prviz.panels.context import PanelContext, cell_of
from prviz.panels.parts.dots import fill_of, group_of
from prviz.panels.parts.plot import stroke
from prviz.style.scale import LINE, Gap

_BINS, _MOST_BINS = 48, 60
_MOST_SPIKES, _CLOSEST_SPIKES = 40, 0.008
_RARE = 8
"""The scale is logarithmic once one class is this many times as large as the other."""
_TOWERING = 30
"""Or once the tallest bar is this many times the usual one."""
_LEAST_HEIGHT = 2


@dataclass(frozen=True)
class Bins:
    edges: Array
    """The scores between one bar and the next. The outer bars take all that lies beyond."""
    lefts: Array
    rights: Array
    """As shares of the axis."""

    @classmethod
    def of(cls, context: PanelContext) -> "Bins":
        axis = context.axis
        outlines = [model.outline.thresholds[: _MOST_SPIKES + 1] for model in context.every_model()]
        scores = np.unique(np.concatenate(outlines).astype(np.float64))
        places = axis.position(scores)
        if len(scores) <= _MOST_SPIKES and (closest := np.diff(places).min(initial=1)) >= _CLOSEST_SPIKES:
            half = min(_CLOSEST_SPIKES * 1.5, closest / 2)
            return cls((scores[1:] + scores[:-1]) / 2, places - half, places + half)
        count = (axis.high - axis.low) / round_step((axis.high - axis.low) / _MOST_BINS)
        bins = int(count) if axis.kind == "linear" and count % 1 == 0 else _BINS
        shares = np.linspace(0, 1, bins + 1)
        return cls(axis.even_values(bins)[1:-1], shares[:-1], shares[1:])

    def reached(self, group: Group) -> Array:
        """The weight left of each edge, with nothing before the first bar and everything after the last."""
        return np.concatenate([[0], _left_of(group, self.edges), [group.scored]])

    def counts(self, models: Sequence[Scores], positive: bool) -> Array:
        return np.asarray(np.sum([np.diff(self.reached(group_of(model, positive))) for model in models], axis=0))


def _left_of(group: Group, thresholds: Array | float) -> Array:
    flagged = group.flagged(thresholds)
    return flagged if group.flags_low else group.scored - flagged


@dataclass(frozen=True)
class CountScale:
    top: float
    floor: float
    """Above 0 on a logarithmic scale."""
    whole: bool

    @classmethod
    def of(cls, context: PanelContext, bins: Bins) -> "CountScale":
        sets = (
            [frame.models for frame in context.samples]
            if context.crowded
            else [[each] for each in context.every_model()]
        )
        pairs = [
            [counts[counts > 1e-9 * counts.max()] for counts in (bins.counts(models, side) for side in (True, False))]
            for models in sets
        ]
        filled = np.concatenate([counts for pair in pairs for counts in pair])
        rare = any(max(a.sum(), b.sum()) > _RARE * min(a.sum(), b.sum()) for a, b in pairs if len(a) and len(b))
        top, whole = float(filled.max()), all(model.original.whole for model in context.models)
        if (rare or top > _TOWERING * np.median(filled)) and top >= 20 * whole:
            least = 10.0 ** math.floor(math.log10(max(filled.min(), top / 1e7, 0.1 * whole)))
            return cls(max(top, least * 10), least / 2, whole)
        return cls(top, 0, whole)

    def share(self, counts: Array | float) -> Array:
        if not self.floor:
            return np.asarray(np.minimum(np.divide(counts, self.top), 1))
        return np.asarray(np.log(np.clip(counts, self.floor, self.top) / self.floor) / math.log(self.top / self.floor))

    def ticks(self, height: float) -> list[float]:
        """Apart from each other, and from those of the lanes above and below."""
        room = max(1, int(height / (LINE + Gap.XS)))
        if not self.floor:
            options = (
                [float(tick) for tick in round_ticks(0.0, self.top, count)[1:] if tick <= self.top]
                for count in range(min(room, 4) + 1, 12)
            )
            ticks = next(ticks for ticks in options if ticks)
            ticks = [tick for tick in ticks if tick % 1 == 0 or not self.whole or self.top < 1]
            return ticks if len(ticks) <= room else ticks[-1:]
        powers = range(round(math.log10(self.floor * 2)), math.floor(math.log10(self.top)) + 1)
        stride = math.ceil((LINE + Gap.XS) * math.log10(self.top / self.floor) / height)
        ticks = [10.0**power for power in powers[::-stride][::-1]]
        return [tick for tick in ticks if self.share(tick) * height >= Gap.XS or tick == ticks[-1]]


class Histogram:
    def __init__(
        self,
        name: str,
        box: Box,
        context: PanelContext,
        indices: Sequence[int],
        positive: bool,
        bins: Bins,
        scale: CountScale,
    ) -> None:
        """Several models are pooled."""
        self._name, self._context, self._indices, self._positive = name, context, indices, positive
        self._box, self._bins, self._scale = box.inset(top=Gap.XS), bins, scale
        self._bars = lru_cache(maxsize=2)(self._bars_at)
        self.backdrop: list[Mark] = [stroke(f"{name}.floor", box.left, box.bottom, box.right, box.bottom, "grid")]
        for tick in scale.ticks(self._box.height):
            y = box.bottom - float(scale.share(tick)) * self._box.height
            self.backdrop += [
                stroke(f"{name}.grid", box.left, y, box.right, y, "grid"),
                line(
                    f"{name}.y.tick",
                    box.left - Gap.S - Gap.XS,
                    y,
                    context.language.compact(tick),
                    colour="muted",
                    align="right",
                ),
            ]

    def _bars_at(self, data: DataState) -> tuple[Array, Array, list[tuple[int, Box]]]:
        models, box, bins = self._context.dataset.at(data), self._box, self._bins
        reached = np.array([bins.reached(group_of(models[index], self._positive)) for index in self._indices])
        counts = np.diff(reached).sum(axis=0)
        # A bar that holds any row stays visible, however tall the tallest.
        tops = box.bottom - np.maximum(self._scale.share(counts) * box.height, _LEAST_HEIGHT)
        lefts, rights = (
            np.maximum(box.left + bins.lefts * box.width + 0.5, box.left - Gap.S),
            box.left + bins.rights * box.width - 0.5,
        )
        filled = np.flatnonzero(counts > 1e-12 * counts.max()).tolist()
        return (
            reached,
            counts,
            [(at, Box(float(lefts[at]), float(tops[at]), float(rights[at]), box.bottom)) for at in filled],
        )

    def marks(self, frame: Frame) -> list[Mark]:
        return list(self._rects(frame))

    def _rects(self, frame: Frame) -> Iterator[Rect]:
        (reached, counts, bars), points = self._bars(frame.data), [frame.points[index] for index in self._indices]
        groups = [group_of(frame.models[index], self._positive) for index in self._indices]
        lefts = np.array([[_left_of(group, at.threshold.value)] for group, at in zip(groups, points, strict=True)])
        shares = (
            (np.clip(lefts, reached[:, :-1], reached[:, 1:]) - reached[:, :-1]).sum(axis=0) / np.maximum(counts, 1e-300)
        ).tolist()
        cells = [cell_of(self._positive, flagged) for flagged in (groups[0].flags_low, not groups[0].flags_low)]
        (left_name, left_fill), (right_name, right_fill) = (
            (f"{self._name}.{cell}.bars", fill_of(cell, frame.emphasis)) for cell in cells
        )
        places = {self._box.left + self._context.position(at) * self._box.width for at in points}
        for at, box in bars:
            if shares[at] > 1 - 1e-9:
                yield Rect(left_name, box, left_fill)
            elif shares[at] < 1e-9:
                yield Rect(right_name, box, right_fill)
            else:
                under_bar = len(places) == 1 and box.left < min(places) < box.right
                cut = min(places) if under_bar else box.left + shares[at] * box.width
                yield Rect(left_name, box._replace(right=cut), left_fill)
                yield Rect(right_name, box._replace(left=cut), right_fill)
