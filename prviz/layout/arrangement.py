"""Sharing the page among panels: try every way to cut the list into rows or columns, and keep the best fit."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise, product

from prviz.marks.geometry import Box
from prviz.panels.base import SizeHint
from prviz.scene.panels import Panels
from prviz.style.scale import Gap

Groups = tuple[tuple[int, ...], ...]
_GAP_ACROSS, _GAP_DOWN = Gap.L, Gap.M - Gap.XS
_LEAST_NAMED_FIT = 0.8
_MOST_TRIED = 768
_FEWEST_TO_PAIR = 5
_MISALIGNED, _APART, _REORDERED = 1.5, 0.3, 0.05
"""Penalties, on the scale of `SizeHint.misfit`."""


@dataclass(frozen=True)
class Arrangement:
    groups: Groups
    """The panels of each column or row."""
    in_columns: bool
    hints: tuple[SizeHint, ...]
    pair: int | None = None
    """The place that two panels share, side by side, so that neither is left alone in a column."""

    def _upright(self, page: Box) -> tuple[list[list[SizeHint]], Box, float, float]:
        """Rows are worked out as columns, with everything turned on its side."""
        groups = [[self.hints[index] for index in group] for group in self.groups]
        if self.in_columns:
            return groups, page, _GAP_ACROSS, _GAP_DOWN
        turned = [[SizeHint(h.least_height, h.least_width, h.height, h.width) for h in group] for group in groups]
        return turned, _turned(page), _GAP_DOWN, _GAP_ACROSS

    def fit(self, page: Box, wished: bool = False) -> float:
        """How many times the page holds the least that the panels need, or what they would like."""
        groups, page, between, within = self._upright(page)
        width = sum(max(h.width if wished else h.least_width for h in group) + between for group in groups) - between
        height = max(sum((h.height if wished else h.least_height) + within for h in group) for group in groups) - within
        return min(page.width / width, page.height / height)

    def boxes(self, page: Box) -> list[Box]:
        groups, page, between, within = self._upright(page)
        least, wished = (
            [max(getattr(h, side) for h in group) for group in groups] for side in ("least_width", "width")
        )
        columns = page.columns(_shares(least, wished, page.width - between * (len(groups) - 1)), between)
        boxes: dict[int, Box] = {}
        for indices, group, column in zip(self.groups, groups, columns, strict=True):
            heights = _shares(
                [h.least_height for h in group], [h.height for h in group], column.height - within * (len(group) - 1)
            )
            boxes |= dict(zip(indices, column.rows(heights, within), strict=True))
        placed = [boxes[index] if self.in_columns else _turned(boxes[index]) for index in sorted(boxes)]
        if self.pair is not None:
            placed[self.pair : self.pair + 1] = placed[self.pair].columns([1, 1], _GAP_ACROSS)
        return placed

    def least_penalty(self, page: Box) -> float:
        """The part of `penalty` that is quick to work out."""
        fit = min(1, self.fit(page))
        return sum(hint.drawback for hint in self.hints) + 30 * (1 - fit) + 100 * max(0, 0.94 - fit)

    def penalty(self, page: Box, on_score_axis: Sequence[bool]) -> float:
        fit = min(1, self.fit(page))
        boxes = self.boxes(Box(0, 0, page.width / fit, page.height / fit))
        growth = [
            math.log(box.width * box.height / (h.width * h.height)) for box, h in zip(boxes, self.hints, strict=True)
        ]
        spans = {
            (round(box.left), round(box.right)) for box, shared in zip(boxes, on_score_axis, strict=True) if shared
        }
        misfit = sum(hint.misfit(box) - hint.drawback for hint, box in zip(self.hints, boxes, strict=True))
        order = [index for group in self.groups for index in group]
        uneven = 0.5 * (max(growth) - min(growth)) ** 2
        runs = sum(shared for shared, _ in groupby(on_score_axis[index] for index in order))
        untidy = _MISALIGNED * (len(spans) > 1) + _APART * (runs > 1) + _REORDERED * (order != sorted(order))
        return self.least_penalty(page) + misfit + uneven + untidy


def arrange(
    panels: Panels, choices: Sequence[Sequence[SizeHint]], on_score_axis: Sequence[bool], page: Box
) -> tuple[Arrangement, bool]:
    """`choices` holds each panel's shapes. Also says whether the scene's own rows or columns were set aside."""
    penalty, free = _best(_plans(on_score_axis), choices, on_score_axis, page)
    names = [entry.name for entry in panels.entries]
    pair = next((at for at, two in enumerate(pairwise(names)) if set(two) == {"pr_curve", "roc"}), None)
    if pair is not None and len(names) >= _FEWEST_TO_PAIR:
        left, right = choices[pair][-1], choices[pair + 1][-1]
        both = SizeHint(
            2 * max(left.least_width, right.least_width) + _GAP_ACROSS,
            max(left.least_height, right.least_height),
            left.width + right.width,
            max(left.height, right.height),
        )
        shared = [*on_score_axis[:pair], *on_score_axis[pair + 1 :]]
        other, paired = _best(_plans(shared), [*choices[:pair], [both], *choices[pair + 2 :]], shared, page)
        free = replace(paired, pair=pair) if other < penalty else free
    if groups := panels.rows or panels.columns:
        plan = _cut(tuple(range(len(names))), [len(group) for group in groups]), bool(panels.columns)
        _, named = _best([plan], choices, on_score_axis, page)
        return (named, False) if named.fit(page) >= _LEAST_NAMED_FIT * min(1, free.fit(page)) else (free, True)
    return free, False


def _plans(on_score_axis: Sequence[bool]) -> list[tuple[Groups, bool]]:
    indices = range(len(on_score_axis))
    first_shared = next((index for index in indices if on_score_axis[index]), 0)
    together = tuple(sorted(indices, key=lambda index: first_shared if on_score_axis[index] else index))
    return [
        (_cut(order, lengths), in_columns)
        for order in dict.fromkeys([tuple(indices), together])
        for in_columns in (True, False)
        for lengths in _compositions(len(order))
    ]


def _best(
    plans: Sequence[tuple[Groups, bool]], choices: Sequence[Sequence[SizeHint]], shared: Sequence[bool], page: Box
) -> tuple[float, Arrangement]:
    ranks = sorted(product(*(range(len(each)) for each in choices)), key=sum)
    tried = [
        Arrangement(groups, in_columns, tuple(each[at] for each, at in zip(choices, rank, strict=True)))
        for groups, in_columns in plans
        for rank in (*ranks[: max(4, _MOST_TRIED // len(plans))], ranks[-1])
    ]
    winner = math.inf, 0
    for least, index in sorted((each.least_penalty(page), index) for index, each in enumerate(tried)):
        if least <= winner[0]:
            winner = min(winner, (round(tried[index].penalty(page, shared), 6), index))
    return winner[0], tried[winner[1]]


def _cut(order: tuple[int, ...], lengths: Sequence[int]) -> Groups:
    return tuple(order[start:end] for start, end in pairwise([0, *accumulate(lengths)]))


def _compositions(count: int) -> Iterator[list[int]]:
    """Every list of lengths that adds up to `count`."""
    if not count:
        yield []
    for first in range(count, 0, -1):
        yield from ([first, *rest] for rest in _compositions(count - first))


def _turned(box: Box) -> Box:
    return Box(box.top, box.left, box.bottom, box.right)


def _shares(least: Sequence[float], wished: Sequence[float], total: float) -> list[float]:
    """In proportion to the wishes, but none under its least."""
    scale = total / sum(wished)
    for _ in least:
        pinned = sum(floor for floor, wish in zip(least, wished, strict=True) if wish * scale < floor)
        free = sum(wish for floor, wish in zip(least, wished, strict=True) if wish * scale >= floor)
        scale = (total - pinned) / free if free else 0
    return [max(floor, wish * scale) for floor, wish in zip(least, wished, strict=True)]
