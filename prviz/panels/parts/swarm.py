"""One model's individuals at their scores: side by side if they are few enough, and else scattered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import pairwise

import numpy as np

from prviz.boxes.scale import Scale
from prviz.core.frames import follows_each_row
from prviz.core.sample import GOLDEN, Individuals, group_of
from prviz.core.scores import Array
from prviz.marks import Dots, Mark, Points, Rect
from prviz.marks.geometry import Box
from prviz.marks.page import Part, Remark
from prviz.panels.context import PanelContext, View
from prviz.panels.parts.block import block_label, lattice, specks
from prviz.panels.parts.dots import dots_of, signs
from prviz.panels.parts.scales import has_a_block
from prviz.style.scale import LINE, Gap, Radius, Stroke

TIE_ROOM = 64
"""The most width that a block of tied scores takes."""
_RADII = (14, 12, 10, 8.5, 7, 6, 5.2, 4.5, 3.9, 3.4, 3)
_LEAST_RADIUS, _LEAST_NAMED_RADIUS = 1.7, 8
_APART = 2.15
"""From one centre to the next, in radii."""
_MOST_SIDE_BY_SIDE, _MOST_TIES = 500, 12

Places = dict[bool, Points]


def may_stand_side_by_side(context: PanelContext) -> bool:
    """Data that moves would reshuffle them on every frame."""
    return _count(context) <= _MOST_SIDE_BY_SIDE and len(context.stage.states) == 1


def _count(context: PanelContext) -> float:
    sample = context.stage.closer
    return max(1, max(model.size - sample.in_the_block(model) for model in context.models) / sample.rate)


def spreads_ties(context: PanelContext) -> bool:
    """Whether there are only a few scores, such as ratings, for many individuals."""
    are_few = all(len(model.outline.thresholds) <= _MOST_TIES for model in context.models)
    return are_few and may_stand_side_by_side(context) and not follows_each_row(context.models)


@dataclass(frozen=True, eq=False)
class Swarm:
    context: PanelContext
    index: int
    lanes: dict[bool, Box]
    """By whether each holds the positives."""
    scale: Scale

    def parts(self) -> Iterator[Part]:
        """Rows' names are left out before their dots get small."""
        if has_a_block(self.context):
            yield from self._block()
        if any(self._names.values()):
            if found := self._largest([each for each in _RADII if each >= _LEAST_NAMED_RADIUS], with_names=True):
                yield from self._labels(*found)
                yield partial(self._marks, *found)
                return
            if not self.context.is_brief:
                yield Remark("the rows' names do not fit beside their dots. Shorten them, or use the table panel.")
        if may_stand_side_by_side(self.context) and (packed := self._largest(_RADII, with_names=False)):
            yield partial(self._marks, *packed)
            return
        lane = self.lanes[False]
        count, sample = _count(self.context), self.context.stage.closer
        radius = min(max(0.42 * (lane.width * lane.height / count) ** 0.5, _LEAST_RADIUS), Radius.CORNER)
        scattered = lru_cache(maxsize=4)(self._scattered)

        def painter(view: View) -> Iterator[Mark]:
            places = {each: scattered(view.individuals(sample, each, self.index), each, radius) for each in self.lanes}
            return self._marks(radius, places, view)

        yield painter

    def _block(self) -> Iterator[Part]:
        context, sample, model = self.context, self.context.stage.closer, self.context.models[0]
        assert sample.coarser is not None
        box = self.scale.part_of(self.lanes[False], self.scale.asides[-1].shares).inset(Gap.XS, 0, Gap.M, 0)
        if model.lower_is_positive:
            box = box.moved(Gap.M - Gap.XS, 0)
        swallowed = np.setdiff1d(sample.coarser.individuals(model, False).ids, sample.individuals(model, False).ids)
        places, count = lattice(box, swallowed), sample.in_the_block(model)

        def painter(view: View) -> Iterator[Mark]:
            left_alone = min(1, model.counts(view.cut()).tn / count) if view.indices else 1
            ends = (0, 1 - left_alone if model.lower_is_positive and view.indices else left_alone, 1)
            for side, (start, stop) in zip(view.sides(sample, False), pairwise(ends), strict=False):
                yield specks(f"{self.context.name}.{side.name}", places, side.fill, start, stop)

        yield painter
        texts = [context.language.count(count), context.language.say("too_many")]
        yield from block_label(self.context.name, box, context.style.but(colour="negative", bold=True), texts)

    @cached_property
    def _names(self) -> dict[bool, list[str]]:
        if not follows_each_row(self.context.models) or not may_stand_side_by_side(self.context):
            return {}
        return {each: group_of(self.context.models[0], each).individual_names() or [] for each in self.lanes}

    def _xs(self, individuals: Individuals, lane: Box, radius: float) -> Array:
        """The unscored stand aside, or else at NaN. Ties spread to the side that a threshold at their score flags."""
        context, values, model = self.context, individuals.values, self.context.models[self.index]
        is_unscored = np.isinf(values)
        shares = self.scale.share(np.where(is_unscored, model.lowest, values).astype(float))
        shares = np.where(is_unscored, np.nan, np.clip(shares, 0, 1))
        if self.scale.asides and is_unscored.any():
            shares[is_unscored] = np.linspace(*self.scale.asides[0].shares, is_unscored.sum() + 4)[2:-2]
        xs = lane.left + shares * lane.width
        if not spreads_ties(context):
            return xs
        gaps = np.abs(np.diff(self.scale.share(model.outline.thresholds))) * lane.width
        for x in np.unique(xs[~is_unscored]):
            tied = np.flatnonzero(xs == x)
            needed = len(tied) * (_APART * radius) ** 2 / (0.7 * lane.height)
            steps = np.linspace(radius, max(radius, min(needed, TIE_ROOM, 0.8 * gaps.min(initial=np.inf))), len(tied))
            xs[tied] += -steps[::-1] if model.lower_is_positive else steps
        return xs

    def _largest(self, radii: Sequence[float], with_names: bool) -> tuple[float, Places] | None:
        """The largest radius at which both lanes hold their dots side by side, and where those then stand.

        At the smallest, a pile that is still too tall is pressed into its lane.
        """
        for radius in radii:
            places = {}
            for positive, lane in self.lanes.items():
                individuals = self.context.stage.closer.individuals(self.context.models[self.index], positive)
                xs, apart = self._xs(individuals, lane, radius), _APART * radius
                reach, name_row = lane.height / 2 - radius, 0.0
                if with_names:
                    name_row, width = LINE, max(apart, self._name_width)
                    ys = _heights(self._name_xs(xs, lane), (width, apart + LINE), reach - LINE / 2, are_round=False)
                elif radius > _RADII[-1]:
                    ys = _heights(xs, (apart, apart), reach, are_round=True)
                else:
                    ys = _heights(xs, (apart, apart), np.inf, are_round=True)
                    ys = ys if ys is None else ys * reach / ys.max(initial=reach)
                if ys is None:
                    break
                places[positive] = Points(xs, lane.y + name_row / 2 + ys, individuals.ids)
            else:
                return radius, places
        return None

    def _scattered(self, individuals: Individuals, positive: bool, radius: float) -> Points:
        """Height depends on rank alone, so dots slide and thin out but never reshuffle."""
        lane, ranks = self.lanes[positive], np.arange(len(individuals.values))
        is_thinned = any(state.prevalence is not None for state in self.context.stage.states)
        # Even steps keep neighbours apart, and noise hides their lattice, which thinning would bare.
        noise = np.random.RandomState(0).random_sample(len(ranks)) * (1 if is_thinned else 0.22)
        ys = lane.top + radius + (0.5 + ranks * GOLDEN + noise) % 1 * (lane.height - 2 * radius)
        return Points(self._xs(individuals, lane, radius), ys, individuals.ids)

    def _marks(self, radius: float, places: Places, view: View) -> Iterator[Mark]:
        sample = self.context.stage.closer
        is_followed = follows_each_row(view.models) and radius >= Radius.CORNER
        for positive, points in places.items():
            if is_followed and view.indices:
                individuals, flags_low = view.individuals(sample, positive), view.models[0].lower_is_positive
                start, stop = sorted(individuals.left_of(view.cut(earlier=each), flags_low) for each in (False, True))
                ringed, name = Points(points.xs[start:stop], points.ys[start:stop]), f"{self.context.name}.crossed"
                yield Dots(name, ringed, radius + Stroke.BOLD, None, "ink", Stroke.BOLD, which=str(positive))
            for side in view.sides(sample, positive, self.index):
                dots = dots_of(self.context.name, points, side, radius)._replace(which=str(self.index))
                yield dots
                if is_followed and self.context.look.has_signs and len(dots.shown[0]):
                    yield signs(f"{self.context.name}.{side.name}.signs", dots, positive)

    @cached_property
    def _name_width(self) -> float:
        return self.context.style.but(bold=True).width(name for each in self._names.values() for name in each) + Gap.XS

    def _name_xs(self, xs: Array, lane: Box) -> Array:
        overhang = Gap.S - self._name_width / 2
        return np.asarray(np.clip(xs, lane.left - overhang, lane.right + overhang))

    def _labels(self, radius: float, places: Places) -> Iterator[Mark]:
        style = self.context.style.but(bold=True, align="center")
        for positive, points in places.items():
            xs = self._name_xs(points.xs, self.lanes[positive]).tolist()
            for rank, text in enumerate(self._names[positive]):
                at, which = (xs[rank], float(points.ys[rank]) - radius - 0.6 * LINE), f"{positive} {rank}"
                plate = Box.around(*at, style.width([text]) + Gap.XS, LINE - Gap.XS)
                yield Rect(f"{self.context.name}.name.plate", plate, "background", which=which)
                yield style.line(f"{self.context.name}.name", at, text, which)


def _heights(xs: Array, apart: tuple[float, float], reach: float, are_round: bool) -> Array | None:
    """Each takes the free place nearest the middle. `xs` ascend. `None` if they would not all be within reach."""
    across, down = apart
    ys = np.zeros(len(xs))
    for index in np.flatnonzero(np.isfinite(xs)).tolist():
        near = np.flatnonzero(xs[index] - xs[:index] < across)
        clear = np.sqrt(down**2 - (xs[index] - xs[near]) ** 2) if are_round else np.full(len(near), down)
        choices = np.concatenate([[0], ys[near] + clear, ys[near] - clear])
        free = choices[(np.abs(choices[:, None] - ys[near]) >= clear - 1e-6).all(axis=1)]
        ys[index] = free[np.abs(free).argmin()]
        if np.ptp(ys) > 2 * reach:
            return None
    return ys - (ys.max(initial=0) + ys.min(initial=0)) / 2 if reach >= 0 else None
