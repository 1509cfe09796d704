"""The individuals of a cell, in rows that are easy to count."""

import math
from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from prviz.core.frames import eased
from prviz.core.scores import Array
from prviz.marks import Mark, Points
from prviz.marks.geometry import Box
from prviz.marks.page import Members, Outcome, Part
from prviz.panels.context import PanelContext, View
from prviz.panels.parts.block import block_label, lattice, specks
from prviz.panels.parts.dots import individuals
from prviz.panels.parts.waffle import LARGEST_ICON


def most_dots(context: PanelContext, cell: str) -> int:
    """That a cell ever holds on this page."""
    sample = context.stage.closer
    most = math.ceil(context.extremes.most[cell] / sample.rate) + (sample.rate != 1)
    if sample.cut is None or cell in ("tp", "fn"):
        return most
    return min(most, len(sample.individuals(context.models[0], False).ids)) if cell == "fp" else 0


class Slots:
    """All boxes have one pitch, so that the areas of their dots follow the counts."""

    def __init__(self, context: PanelContext, boxes: Mapping[str, Box], most: Mapping[str, int]) -> None:
        self._context, self._boxes = context, boxes
        self._pitch = LARGEST_ICON / 0.42
        while self._pitch > 0.5 and any(self._capacity(cell) < most[cell] for cell in boxes):
            self._pitch *= 0.97

    def _capacity(self, cell: str) -> float:
        return self._columns(cell) * (self._boxes[cell].height // self._pitch)

    def _columns(self, cell: str) -> int:
        """A multiple of five is easier to count."""
        columns = max(1, int(self._boxes[cell].width / self._pitch))
        return columns - columns % 5 if columns >= 10 else columns

    def _places(self, cell: str, turns: Array) -> Array:
        cell = cell if cell in self._boxes else next(iter(self._boxes))
        box, (down, across) = self._boxes[cell], np.divmod(turns, self._columns(cell))
        if cell == "tn" and self._context.stage.closer.cut is not None:
            return np.tile([box.x, box.y], (len(turns), 1))
        return np.column_stack([box.left + (across + 0.5) * self._pitch, box.top + (down + 0.5) * self._pitch])

    def parts(self) -> Iterator[Part]:
        yield from (partial(self._one_class, positive) for positive in (True, False))
        yield from (Members(Outcome(cell), [f"{self._context.name}.{cell}.dots"]) for cell in self._boxes)

    def _one_class(self, positive: bool, view: View) -> Iterator[Mark]:
        """The low scores fill one cell and the high ones the other, so a dot that crosses is the last of both."""
        sample, model = self._context.stage.closer, view.models[0]
        own, (low, high) = view.individuals(sample, positive), view.sides(sample, positive)
        ranks = [np.arange(len(own.ids))[side.ranks] for side in (low, high)]
        everyone = np.concatenate(ranks)
        turns = np.arange(len(everyone))
        is_high = turns >= len(ranks[0])
        as_low, as_high = self._places(low.name, turns), self._places(high.name, turns[::-1])
        share_high, later = is_high.astype(float), len(ranks[0])
        for cut, progress in view.wake if len(self._boxes) > 1 else ():
            earlier = int(np.searchsorted(everyone, own.left_of(cut, model.lower_is_positive)))
            crossed, flown = slice(*sorted((earlier, later))), eased(progress)
            share_high[crossed] = np.where(is_high[crossed], flown, 1 - flown)
            later = earlier
        xs, ys = (as_low + (as_high - as_low) * share_high[:, None]).T
        for side, is_its_own in ((low, ~is_high), (high, is_high)):
            if side.name not in self._boxes:
                continue
            if not positive and sample.cut is not None and (share := self._share_of_block(view, side.name)):
                yield from self._block(side.name, side.fill, share)
                is_its_own = is_its_own & (share_high % 1 > 0)  # they vanish into it as they land
            places = Points(xs[is_its_own], ys[is_its_own], own.ids[everyone[is_its_own]])
            yield individuals(f"{self._context.name}.{side.name}.dots", places, 0.42 * self._pitch, side.fill)

    def _share_of_block(self, view: View, cell: str) -> float:
        """Of all the negatives, those in a cell that holds some of the block."""
        model = view.models[0]
        counts = model.counts(view.cut())
        if cell == "fp" and counts.tn >= self._context.stage.closer.in_the_block(model):
            return 0
        return float(getattr(counts, cell) / model.negatives.total)

    def _block(self, cell: str, fill: str, share: float) -> Iterator[Mark]:
        name, box = f"{self._context.name}.{cell}", self._boxes[cell]
        yield specks(name, lattice(box), fill, stop=share)
        yield from block_label(name, box, self._context.quiet, [self._context.language.say("too_many")])
