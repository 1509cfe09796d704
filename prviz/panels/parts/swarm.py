"""A lesson's individuals at their scores, side by side so that each can be followed."""

import math
from collections.abc import Iterator

import numpy as np

from prviz.core.sample import GOLDEN
from prviz.core.scores import Array
from prviz.marks import Mark, Points
from prviz.marks.geometry import Box
from prviz.marks.page import Part
from prviz.panels.context import PanelContext, View
from prviz.panels.parts.dots import dots_of, xs_of

TIE_ROOM = 64
"""The most width that a block of tied scores takes."""
_RADII = (11, 9.5, 8, 7, 6, 5.2, 4.5, 3.8, 3.2)
_APART = 2.15
"""From one centre to the next, in radii."""
_MOST_TIES, _TALLEST_PILE = 12, 100


def has_few_scores(context: PanelContext) -> bool:
    return len(context.models[0].outline.thresholds) <= _MOST_TIES


def swarms(context: PanelContext, lanes: dict[bool, Box]) -> Iterator[Part]:
    """The dots are as large as both lanes allow. Where a pile is still too tall, they are scattered and overlap."""
    individuals = {positive: context.extremes.views[0].individuals(positive) for positive in lanes}
    xs = {positive: xs_of(context, individuals[positive], lane) for positive, lane in lanes.items()}
    for radius in _RADII:
        offsets = {positive: _offsets(context, xs, positive, lane, radius) for positive, lane in lanes.items()}
        reaches = {positive: np.abs(down).max(initial=0) for positive, (_, down) in offsets.items()}
        if all(reaches[positive] + radius <= lane.height / 2 for positive, lane in lanes.items()):
            break
    places = {}
    for positive, lane in lanes.items():
        across, down = offsets[positive]
        if reaches[positive] + radius > lane.height / 2:
            down = ((np.arange(len(down)) * GOLDEN) % 1 - 0.5) * (lane.height - 2 * radius)
        places[positive] = Points(xs[positive] + across, lane.y + down, individuals[positive].ids)

    def painter(view: View) -> Iterator[Mark]:
        for positive in lanes:
            yield from (dots_of(context.name, places[positive], side, radius) for side in view.sides(positive))

    yield painter


def _offsets(
    context: PanelContext, xs: dict[bool, Array], positive: bool, lane: Box, radius: float
) -> tuple[Array, Array]:
    """From each dot's score, and from the middle of its lane."""
    if not has_few_scores(context):
        return np.zeros(len(xs[positive])), _heights(xs[positive], _APART * radius)
    distinct = np.unique(np.concatenate(list(xs.values())))
    width = min(TIE_ROOM, 0.8 * np.nanmin(np.diff(distinct), initial=lane.width))
    across, down = _blocks(xs[positive], _APART * radius, width, lane.height)
    return -across if context.models[0].lower_is_positive else across, down


def _heights(xs: Array, apart: float) -> Array:
    """Each takes the free place nearest the middle. `xs` ascend."""
    ys = np.zeros(len(xs))
    for index in np.flatnonzero(np.isfinite(xs)).tolist():
        near = np.flatnonzero(xs[index] - xs[:index] < apart)
        clear = np.sqrt(apart**2 - (xs[index] - xs[near]) ** 2)
        choices = np.concatenate([[0], ys[near] + clear, ys[near] - clear])
        if len(near) > _TALLEST_PILE:
            return np.full(len(xs), np.inf)
        free = choices[(np.abs(choices[:, None] - ys[near]) >= clear - 1e-6).all(axis=1)]
        ys[index] = free[np.abs(free).argmin()]
    return ys


def _blocks(xs: Array, apart: float, width: float, height: float) -> tuple[Array, Array]:
    """Tied scores stand in columns, on the side that a threshold at their score flags."""
    across, down = np.zeros(len(xs)), np.zeros(len(xs))
    for x in np.unique(xs[np.isfinite(xs)]):
        tied = np.flatnonzero(xs == x)
        columns = min(max(1, int(width / apart)), math.ceil(len(tied) * apart / (0.8 * height)))
        line, place = np.divmod(np.arange(len(tied)), columns)
        across[tied], down[tied] = (place + 0.6) * apart, (line - line.max() / 2) * apart
    return across, down
