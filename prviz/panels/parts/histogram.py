"""One class's scores as bars in a lane, on a count scale that every lane shares."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from prviz.core.axis import round_step, round_ticks
from prviz.core.dataset import DataState
from prviz.core.outcomes import cell_of
from prviz.core.sample import group_of
from prviz.core.scores import Array, Group, Scores
from prviz.marks import Mark, Rect, segment
from prviz.marks.geometry import Box
from prviz.marks.page import Part
from prviz.panels.context import PanelContext, View
from prviz.style.scale import LINE, Gap

_BINS, _MOST_BINS = 48, 60
_MOST_SPIKES, _CLOSEST_SPIKES = 40, 0.008
_RARE = 8
"""The scale is logarithmic once one class is this many times as large as the other."""
_TOWERING = 30
"""Or once the tallest bar is this many times the usual one."""
_LEAST_HEIGHT, _LEAST_WIDTH = 2, 2
_CLOSEST_TICKS = 17
_NEAR_ITS_ROWS = 0.2
"""The share of a bar's width that may have the colour of its other rows."""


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
        outlines = [model.outline.thresholds[: _MOST_SPIKES + 1] for model in context.extremes.every_model()]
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
        sets = [[each] for each in context.extremes.every_model()]
        if len(context.look.strips[0]) > 1:
            sets = [list(view.models) for view in context.extremes.views]
        pairs = [
            [counts[counts > 1e-9 * counts.max()] for counts in (bins.counts(models, side) for side in (True, False))]
            for models in sets
        ]
        filled = np.concatenate([counts for pair in pairs for counts in pair])
        rare = any(max(a.sum(), b.sum()) > _RARE * min(a.sum(), b.sum()) for a, b in pairs if len(a) and len(b))
        top, whole = float(filled.max()), all(model.original.whole for model in context.models)
        if (rare or top > _TOWERING * np.median(filled)) and (top >= 20 or not whole):
            least = 10.0 ** math.floor(math.log10(max(filled.min(), top / 1e7, 0.1 if whole else 0)))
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
            intervals = min(max(room + 1, 3), 5)  # with fewer, even the first tick may lie past the top
            ticks = [float(tick) for tick in round_ticks(0.0, self.top, intervals)[1:] if tick <= self.top]
            ticks = [tick for tick in ticks if tick % 1 == 0 or not self.whole or self.top < 1]
            return ticks if len(ticks) <= room else ticks[-1:]
        powers = range(round(math.log10(self.floor * 2)), math.floor(math.log10(self.top)) + 1)
        stride = math.ceil(_CLOSEST_TICKS * math.log10(self.top / self.floor) / height)
        ticks = [10.0**power for power in powers[::stride]]
        reaches_the_top = len(ticks) > 2 and (1 - self.share(ticks[-1])) * height < Gap.XS
        return ticks[:-1] if reaches_the_top else ticks


class Histogram:
    def __init__(self, context: PanelContext) -> None:
        self.context, self.bins = context, Bins.of(context)
        self.scale = CountScale.of(context, self.bins)

    @property
    def title(self) -> str:
        language = self.context.language
        title = language.say("per_bar" if self.scale.whole else "weight_per_bar")
        return language.say("log_scale", label=title) if self.scale.floor else title

    def lane(self, name: str, lane: Box, indices: Sequence[int], positive: bool) -> Iterator[Part]:
        """Several models are pooled."""
        box, style = lane.inset(top=Gap.XS), self.context.quiet.but(align="right")
        yield segment(f"{name}.floor", (box.left, box.bottom), (box.right, box.bottom), "grid", which=str(positive))
        for tick in self.scale.ticks(box.height):
            y, which = box.bottom - float(self.scale.share(tick)) * box.height, f"{positive} {tick}"
            yield segment(f"{name}.grid", (box.left, y), (box.right, y), "grid", which=which)
            yield style.line(
                f"{name}.y.tick", (box.left - Gap.S - Gap.XS, y), self.context.language.compact(tick), which
            )

        @lru_cache(maxsize=2)
        def bars_at(data: DataState) -> tuple[Array, dict[int, Box]]:
            models = self.context.stage.dataset.at(data)
            reached = np.array([self.bins.reached(group_of(models[index], positive)) for index in indices])
            return reached, self._bars(box, np.diff(reached).sum(axis=0))

        def painter(view: View) -> Iterator[Mark]:
            reached, bars = bars_at(view.data)
            if not view.indices:
                own = "positive" if positive else "negative"
                yield from (Rect(f"{name}.{own}.bars", bar, own, which=str(at)) for at, bar in bars.items())
                return
            groups = [group_of(view.models[index], positive) for index in indices]
            lefts = np.array([[_left_of(group, view.cut(index))] for group, index in zip(groups, indices, strict=True)])
            on_the_left = (np.clip(lefts, reached[:, :-1], reached[:, 1:]) - reached[:, :-1]).sum(axis=0)
            shares = (on_the_left / np.maximum(np.diff(reached).sum(axis=0), 1e-300)).tolist()
            cuts = {box.left + float(self.context.axis.position(view.threshold(at))) * box.width for at in indices}
            cells = [cell_of(positive, flagged) for flagged in (groups[0].flags_low, not groups[0].flags_low)]
            paints = [(f"{name}.{cell}.bars", view.dot_fill(cell)) for cell in cells]
            for at, bar in bars.items():
                pieces = _pieces(bar, shares[at], cuts)
                for piece, (part, fill) in zip(pieces, paints, strict=True):
                    if piece:
                        yield Rect(part, piece, fill, which=str(at))

        yield painter

    def _bars(self, box: Box, counts: Array) -> dict[int, Box]:
        # A bar that holds any row stays visible, however tall the tallest.
        tops = box.bottom - np.maximum(self.scale.share(counts) * box.height, _LEAST_HEIGHT)
        lefts = np.maximum(box.left + self.bins.lefts * box.width + 0.5, box.left - Gap.S)
        rights = box.left + self.bins.rights * box.width - 0.5
        filled = np.flatnonzero(counts > 1e-12 * counts.max()).tolist()
        return {at: Box(float(lefts[at]), float(tops[at]), float(rights[at]), box.bottom) for at in filled}


def _pieces(bar: Box, share_on_the_left: float, cuts: set[float]) -> tuple[Box | None, Box | None]:
    """A bar's parts left and right of the threshold. Where the place belies its rows, it steps aside to their side."""
    is_under_it = len(cuts) == 1 and bar.left - 1 <= min(cuts) <= bar.right + 1
    by_rows = bar.left + share_on_the_left * bar.width
    cut = min(cuts) if is_under_it else by_rows
    if abs(cut - by_rows) > _NEAR_ITS_ROWS * bar.width:
        bar = bar.moved(cut - by_rows, 0)
    left = bar._replace(left=min(bar.left, cut - _LEAST_WIDTH), right=cut)
    right = bar._replace(left=cut, right=max(bar.right, cut + _LEAST_WIDTH))
    return left if share_on_the_left > 1e-9 else None, right if share_on_the_left < 1 - 1e-9 else None
