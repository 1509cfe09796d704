"""Values over time, for groups that are named by dates."""

from collections.abc import Iterator, Sequence
from itertools import compress, cycle

import numpy as np

from prviz.boxes.node import Node, Span
from prviz.boxes.plot import Layer, Obstacle, Plot
from prviz.boxes.scale import Axes, Scale, Tick
from prviz.boxes.wrappers import Padded
from prviz.core.scores import Array
from prviz.marks import Area, Dots, Line, Mark, Points
from prviz.marks.page import DataScale
from prviz.panels.context import PanelContext, View
from prviz.panels.parts.entries import colour_of, heading_of, value_scale
from prviz.style.look import Dashes, Series
from prviz.style.scale import LINE, Gap, Radius, Stroke

_WIDTH, _HEIGHT = Span(200, 700), Span(110, 340)
_WIDEST_LABEL = 150
_BAND_OPACITY = 0.15
_GAP = 1.5
"""A step that is this many times the usual one has left something out."""


def trend(context: PanelContext, names: Sequence[str], days: Sequence[float]) -> Node:
    """Each line ends with its last value, and with its name if that is short."""
    style, views = context.style.but(bold=True), context.extremes.views
    are_named = style.width(f"{heading_of(context, name)} 100%" for name in names) <= _WIDEST_LABEL

    def last(name: str, view: View) -> str:
        value = view.value(name, len(days) - 1)
        text = value.text if value.is_measured or view.hides([name]) else "–"
        return f"{heading_of(context, name)} {text}" if are_named else text

    def ends(axes: Axes, view: View) -> Iterator[Mark]:
        """Pushed apart from the bottom up."""
        heights = {name: np.nan_to_num(_values(view, name)[-1, 0]) for name in names}
        floor = axes.box.bottom + LINE
        for height, name in sorted(zip(heights.values(), heights, strict=True)):
            ceiling = axes.box.top + LINE * sum(other > height for other in heights.values())
            floor = max(min(float(axes.y(height)), floor - LINE), ceiling)
            at = axes.box.right + Gap.S + 2, floor
            yield style.but(colour=colour_of(name)).line(f"{context.name}.{name}.last", at, last(name, view))

    layers = [
        _line(context, name, np.array(days), dashes, are_named)
        for name, dashes in zip(names, cycle(context.look.metric_dashes), strict=False)
    ]
    layers.append(Layer(ends, (), obstacle=Obstacle.NONE))
    across = _time_scale(context, days)
    plot = Plot(context.name, across, value_scale(context, names), layers, context.extremes, _WIDTH, _HEIGHT)
    room = style.width(last(name, view) for name in names for view in views) + Gap.S + Gap.XS
    return Padded(plot, right=max(0, room - across.overhang(-1)))


def _values(view: View, name: str) -> Array:
    """For each group, the value and the ends of its interval. NaN where there is none."""
    values = (view.value(name, index) for index in range(len(view.models)))
    return np.array(
        [(each.number, *(each.ends or (None, None))) if each.is_measured else [None] * 3 for each in values], float
    )


def _line(context: PanelContext, name: str, days: Array, dashes: Dashes, is_named: bool) -> Layer:
    own, colour = f"{context.name}.{name}", colour_of(name)
    gaps = np.flatnonzero(np.diff(days) > _GAP * np.median(np.diff(days))) + 1

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        xs = np.insert(axes.x(days), gaps, np.nan)
        ys, lows, highs = axes.y(np.insert(_values(view, name), gaps, np.nan, axis=0)).T
        edges = np.flatnonzero(np.diff(np.isfinite(lows), prepend=False, append=False))
        for turn, (start, end) in enumerate(edges.reshape(-1, 2)):
            # A value that stands alone gets a narrow bar.
            run, widened = (np.arange(start, end), 0) if end - start > 1 else ([start, start], [-Gap.XS, Gap.XS])
            across = xs[run] + widened
            band = Points(np.append(across, across[::-1]), np.append(lows[run], highs[run][::-1]))
            yield Area(f"{own}.band", band, colour, _BAND_OPACITY, which=str(turn))
        yield Line(own, Points(np.where(np.isnan(ys), np.nan, xs), ys), colour, Stroke.BOLD, dashes)
        yield Dots(f"{own}.points", Points(xs[np.isfinite(ys)], ys[np.isfinite(ys)]), Radius.SPECK + 0.5, colour)

    label = context.label(name, "" if is_named else heading_of(context, name), Series(colour, dashes))
    return Layer(draw, (name,), [label], Obstacle.NONE)


def _time_scale(context: PanelContext, days: Sequence[float]) -> Scale:
    """The first and the last are always named."""
    ticks = [Tick(day, model.name.removesuffix(" 00:00:00")) for day, model in zip(days, context.models, strict=True)]
    steps = np.append(0, np.cumsum(np.round(np.diff(days) / np.median(np.diff(days)))))

    def every(stride: int) -> list[Tick]:
        is_named = (steps % stride == 0) & (steps < steps[-1] - stride / 2)
        return [*compress(ticks, is_named), ticks[-1]]

    choices = [every(stride) for stride in (1, 2, 3, 6, 12, 24) if stride <= steps[-1]]
    return Scale(DataScale(days[0], days[-1]), [*choices, [ticks[0], ticks[-1]]], context.quiet)
