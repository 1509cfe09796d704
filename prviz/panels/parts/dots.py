"""One class's individuals as dots in a lane: small ones, or a few large ones with names and signs."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from prviz.core.sample import GOLDEN, Individuals, group_of
from prviz.core.scores import Array
from prviz.marks import Dots, Line, Mark, Points, Rect
from prviz.marks.geometry import Box
from prviz.marks.page import Painter, Part, Remark
from prviz.marks.typesetting import Style
from prviz.panels.context import Detail, PanelContext, View
from prviz.panels.view import Side
from prviz.style.scale import LINE, Gap, Radius, Stroke

_LEAST_RADIUS = 1.7
_LARGE_RADII = (14, 12, 10, 8, 7, 6)
_LEAST_NAMED_RADIUS = 10


def signs(name: str, dots: Dots, positive: bool, colour: str | None = None) -> Line:
    """A + or a - in each dot, so that colour is not the only cue to its class."""
    centres, radius = dots.shown, dots.radius
    colour = colour or ("ink" if dots.fill in ("fn", "tn", "muted/25") else "background")
    lift = (np.nan, np.nan)
    minus = [(-1, 0), (1, 0), lift]
    arms = np.array([*minus, (0, -1), (0, 1), lift] if positive else minus) * radius / 2
    xs, ys = (centres[side][:, None] + arms[:, side] for side in (0, 1))
    return Line(name, Points(xs.ravel(), ys.ravel()), colour, radius / 5.5)


def dots_of(name: str, places: Points, side: Side, radius: float) -> Dots:
    """`places` are those of the whole class. Dots that share them are repainted only where they differ."""
    name = f"{name}.{side.name}.dots"
    if isinstance(side.ranks, slice) and np.isfinite(places.xs[[0, -1]] if len(places) else 0).all():
        return Dots(name, places, radius, side.fill, start=side.ranks.start, stop=side.ranks.stop)
    assert places.ids is not None
    ranks = np.arange(len(places))[side.ranks]
    ranks = ranks[np.isfinite(places.xs[ranks])]
    return Dots(name, Points(places.xs[ranks], places.ys[ranks], places.ids[ranks]), radius, side.fill)


def xs_of(context: PanelContext, individuals: Individuals, lane: Box) -> Array:
    """NaN for those that have no score."""
    values = individuals.values
    return np.where(np.isinf(values), np.nan, lane.left + context.axis.position(values) * lane.width)


def small_dots(context: PanelContext, name: str, lane: Box, index: int, positive: bool) -> Painter:
    count = max(1, max(model.size for model in context.models) / context.stage.sample.rate)
    radius = min(max(0.42 * (lane.width * lane.height / count) ** 0.5, _LEAST_RADIUS), Radius.CORNER, lane.height / 4)
    is_thinned = any(state.prevalence is not None for state in context.stage.states)

    @lru_cache(maxsize=2)
    def places(individuals: Individuals) -> Points:
        """Height depends on rank alone, so dots slide and thin out but never reshuffle."""
        ranks = np.arange(len(individuals.values))
        # Even steps keep neighbours apart, and noise hides their lattice, which thinning would bare.
        noise = np.random.RandomState(0).random_sample(len(ranks)) * (1 if is_thinned else 0.22)
        heights = (0.5 + ranks * GOLDEN + noise) % 1
        ys = lane.top + radius + heights * (lane.height - 2 * radius)
        return Points(xs_of(context, individuals, lane), ys, individuals.ids)

    def painter(view: View) -> list[Mark]:
        everyone = places(view.individuals(positive, index))
        return [
            dots_of(name, everyone, side, radius)._replace(which=str(index)) for side in view.sides(positive, index)
        ]

    return painter


def large_dots(context: PanelContext, lanes: dict[bool, Box]) -> Iterator[Part]:
    """Both lanes of a model with few rows. Dots stack where they would touch."""
    view = context.extremes.views[0]
    style = context.style.but(bold=True, align="center", ground="band")
    xs = {positive: xs_of(context, view.individuals(positive), lane) for positive, lane in lanes.items()}
    names = {positive: group_of(view.models[0], positive).individual_names() or [] for positive in lanes}

    def fits(radius: float, shown: dict[bool, list[str]]) -> bool:
        pitch = 2 * radius + 2 + (LINE if any(shown.values()) else 0)
        levels = (_levels(xs[each], shown[each], radius, lanes[each], style) for each in lanes)
        return max(level for each in levels for level in (0, *each)) < lanes[True].height // pitch

    radius = next((each for each in _LARGE_RADII if each >= _LEAST_NAMED_RADIUS and fits(each, names)), None)
    if radius is None:
        if any(names.values()) and context.detail is Detail.FULL and not context.stage.builds_its_picture:
            yield Remark("the rows' names do not fit beside their dots. Shorten them, or use the table panel.")
        names = {positive: [] for positive in lanes}
        radius = next((each for each in _LARGE_RADII if fits(each, names)), _LARGE_RADII[-1])
    for positive, lane in lanes.items():
        levels = np.array(_levels(xs[positive], names[positive], radius, lane, style))
        name_row, count = LINE if names[positive] else 0, levels.max(initial=0) + 1
        pitch = min(2 * radius + Gap.S + name_row, (lane.height - 2 * radius - name_row) / max(1, count - 1))
        ys = lane.y + name_row / 2 + ((count - 1) / 2 - levels) * pitch
        for rank, text in enumerate(names[positive]):
            at = _name_x(xs[positive][rank], text, lane, style), ys[rank] - radius - 0.65 * LINE
            plate = Box.around(*at, style.width([text]) + Gap.XS, LINE - Gap.XS)
            yield Rect(f"{context.name}.name.plate", plate, "band", which=f"{positive} {rank}")
            yield style.line(f"{context.name}.name", at, text, which=f"{positive} {rank}")
        yield _signed_dots(context, Points(xs[positive], ys, view.individuals(positive).ids), positive, radius)


def _signed_dots(context: PanelContext, places: Points, positive: bool, radius: float) -> Painter:
    """A newcomer would take a sign for the test's result, so a lesson has none."""
    name, is_a_lesson = context.name, context.stage.shows_icons or context.stage.builds_its_picture

    def painter(view: View) -> Iterator[Mark]:
        if view.indices:
            individuals, flags_low = view.individuals(positive), view.models[0].lower_is_positive
            start, stop = sorted(individuals.left_of(view.cut(earlier=each), flags_low) for each in (False, True))
            ringed = Points(places.xs[start:stop], places.ys[start:stop])
            ring = Dots(f"{name}.crossed", ringed, radius + Stroke.BOLD, fill=None, edge="ink", width=Stroke.BOLD)
            yield ring._replace(which=str(positive))
        for side in view.sides(positive):
            dots = dots_of(name, places, side, radius)._replace(edge="background", width=Stroke.HAIR)
            if len(dots.shown[0]):
                yield dots
                if not is_a_lesson:
                    yield signs(f"{name}.{side.name}.signs", dots, positive)

    return painter


def _name_x(x: float, name: str, lane: Box, style: Style) -> float:
    half = style.width([name]) / 2
    return min(max(x, lane.left - Gap.S + half), lane.right + Gap.S - half)


def _levels(xs: Array, names: Sequence[str], radius: float, lane: Box, style: Style) -> list[int]:
    """For each dot, the lowest level with room."""
    levels: list[int] = []
    ends: list[float] = []
    for rank, x in enumerate(xs.tolist()):
        if np.isnan(x):
            levels.append(0)
            continue
        left, right = x - radius - 1, x + radius + 1
        if names:
            centre, half = _name_x(x, names[rank], lane, style), style.width([names[rank]]) / 2 + Gap.XS
            left, right = min(left, centre - half), max(right, centre + half)
        level = next((level for level, end in enumerate(ends) if end <= left), len(ends))
        ends[level : level + 1] = [right]
        levels.append(level)
    return levels
