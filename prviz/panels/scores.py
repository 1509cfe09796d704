"""Every row at its score, in a lane for each true class, with the threshold as a bar."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

import numpy as np
from pydantic import Field

from prviz.boxes.grid import Cell, Grid, Lines, Tracks, row
from prviz.boxes.node import Leaf, Node, Span, space
from prviz.boxes.scale import BottomAxis, Scale
from prviz.boxes.wrappers import Padded
from prviz.core.frames import follows_each_row, has_few_rows
from prviz.core.scores import CELLS, Scores
from prviz.marks import Mark, Rect, segment
from prviz.marks.geometry import XY, Box
from prviz.marks.page import DataScale, Handle, Members, Outcome, Part, PlotArea, Way
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import PanelKind, PanelSettings, Shape, Titled
from prviz.panels.parts.histogram import Histogram
from prviz.panels.parts.scales import has_a_block, score_scale
from prviz.panels.parts.swarm import TIE_ROOM, Swarm, may_stand_side_by_side, spreads_ties
from prviz.panels.parts.threshold_plot import STRIP_WIDTH
from prviz.panels.parts.waffle import rate_caveat
from prviz.style.scale import LINE, PILL, Gap, Stroke

MOST_DOTS = 10_000
_WIDEST_NAME = 120
_LANE, _LANE_FOR_NAMES, _BRIEF_LANE, _THIN_LANE = Span(56, 108), Span(90, 108), Span(24, 90), Span(22, 44)
_LOG_LANE, _THIN_LOG_LANE = Span(50, 98), Span(38, 46)
"""A logarithmic scale means nothing with fewer than two ticks."""
_LEAST_LANE_SHARE = 0.27
_PILES = 200
"""Columns in which dots are counted, to tell whether they would bury each other."""


class ScoresSettings(PanelSettings):
    style: Literal["auto", "dots", "histogram"] = Field(
        default="auto",
        description=f"`auto` draws `dots`, or a `histogram` past {MOST_DOTS:,} rows or if dots would pile up.",
    )

    @property
    def most_dots(self) -> int | None:
        return None if self.style == "histogram" else MOST_DOTS

    @property
    def looks_closer(self) -> bool:
        return self.style == "dots"


def scores(context: PanelContext, settings: ScoresSettings) -> Titled:
    language = context.language
    if _draws_dots(context, settings.style):
        is_named = "item" in language.own or "items" not in language.own
        each, caveat = language.say("dots" if is_named else "dots_unnamed"), rate_caveat(context, context.stage.closer)
        return Titled(_Lanes(context, None).grid(), legend=lambda view: "" if caveat(view) else each, caveat=caveat)
    lanes = _Lanes(context, histogram := Histogram(context))
    count = len(context.look.strips[0])
    pooled = language.say("pooled", count=count) if count > 1 else ""
    if lanes.has_corner:
        return Titled(lanes.grid(), legend=pooled)
    if histogram.scale.floor:
        return Titled(lanes.grid(), legend=pooled, caveat=histogram.title)
    return Titled(lanes.grid(), legend=" · ".join(filter(None, [pooled, histogram.title])))


def _draws_dots(context: PanelContext, wanted: str) -> bool:
    if context.stage.closer.cut is not None and not has_a_block(context):
        return False
    if wanted != "auto":
        return wanted == "dots"
    if len(context.look.strips[0]) > 1:
        return False
    if context.stage.sample.is_shared or has_a_block(context):
        return True
    return all(_dots_would_show(context, model.original) for model in context.extremes.every_model())


def _dots_would_show(context: PanelContext, model: Scores) -> bool:
    if has_few_rows(model):
        return True
    if not model.whole or model.size > MOST_DOTS / len(context.models):
        return False
    piles = [np.bincount((context.axis.position(group.individuals()) * _PILES).astype(int)) for group in model.groups]
    buried = sum(int(pile[pile > 25 + model.size / _PILES].sum()) for pile in piles)
    # The lanes of compared models are too thin for bars to do much better.
    return buried <= model.size * (1 / 3 if len(context.models) == 1 else 2 / 3)


@dataclass(frozen=True)
class _Lanes:
    """Each strip has a head, and then a lane for each class."""

    context: PanelContext
    histogram: Histogram | None
    """`None` for dots."""

    @property
    def _strips(self) -> int:
        return len(self.context.look.strips)

    @property
    def _is_single(self) -> bool:
        return self._strips == 1

    @property
    def has_corner(self) -> bool:
        """Whether the count scale's title stands over its ticks. Otherwise it goes in the subtitle."""
        if not self.histogram or self._strips > 1:
            return False
        widest = _WIDEST_NAME * (0.9 if self.context.is_brief else 1.3)
        return self.context.style.narrowest([self.histogram.title], 2) <= widest

    @cached_property
    def _scale(self) -> Scale:
        context = self.context
        is_untitled = context.is_brief and context.axis.kind == "linear" and not context.is_alone
        return score_scale(context, "" if is_untitled else context.language.word("score"))

    def grid(self) -> Node:
        context = self.context
        scale = self._scale
        right = self._tie_room(flags_low=False)
        cells = [
            Cell(context.gutter.as_wide(space(scale.overhang(0))), 0, 0),
            Cell(space(max(scale.overhang(-1), right)), 0, 2),
            Cell(BottomAxis(context.name, scale), 3 * self._strips, 1),
        ]
        for index in range(self._strips):
            cells += self._head(index)
            for turn, positive, share in zip(
                (3 * index + 1, 3 * index + 2), context.classes, self._lane_shares, strict=True
            ):
                cells.append(Cell(self._class_name(index, positive), turn, 0))
                cells.append(Cell(Leaf(STRIP_WIDTH, self._lane_height().times(share)), turn, 1))
        lane_rows = [turn for turn in range(3 * self._strips) if turn % 3]
        down = Tracks([*[0, *self._lane_shares] * self._strips, 0], even=lane_rows)
        return Grid(cells, Tracks([0, 1, 0]), down, self._over)

    @property
    def _lane_shares(self) -> list[float]:
        """A swarm of the larger class needs more."""
        if self.histogram or self._strips > 1 or not may_stand_side_by_side(self.context):
            return [1, 1]
        positives = min(max(self.context.models[0].prevalence, _LEAST_LANE_SHARE), 1 - _LEAST_LANE_SHARE)
        return [2 * positives if positive else 2 - 2 * positives for positive in self.context.classes]

    def _tie_room(self, flags_low: bool) -> float:
        """At the flagged end of the axis, for a block of tied scores."""
        is_needed = not self.histogram and spreads_ties(self.context)
        return TIE_ROOM if is_needed and self.context.models[0].lower_is_positive == flags_low else 0

    def _lane_height(self) -> Span:
        if self.histogram and self.histogram.scale.floor and (self._strips > 1 or self.context.is_brief):
            return _LOG_LANE if self._is_single else _THIN_LOG_LANE
        if self._strips > 1:
            return Span(LINE, _THIN_LANE.wished) if self.context.is_brief else _THIN_LANE.plus(2)
        if self.context.is_brief:
            return _BRIEF_LANE.plus(Gap.S)
        return (_LANE_FOR_NAMES if follows_each_row(self.context.models) else _LANE).plus(Gap.S)

    def _context_of(self, index: int) -> PanelContext:
        return self.context if self._is_single else self.context.within(str(index))

    def _class_name(self, index: int, positive: bool) -> Node:
        context, term = self._context_of(index), "positive" if positive else "negative"
        style = context.style.but(colour=term, align="right", bold=True)
        widest = _WIDEST_NAME if not context.is_brief else 0.75 * _WIDEST_NAME
        name = context.text(f"{term}.name", context.language.word(term), style, lines=4, widest=widest)
        return context.gutter.as_wide(Padded(name, right=self._tick_room()))

    def _tick_room(self) -> float:
        if not self.histogram:
            return Gap.M + Gap.XS + self._tie_room(flags_low=True)
        ticks = [tick for height in (*_THIN_LANE, *_LANE, 1000) for tick in self.histogram.scale.ticks(height)]
        return self.context.style.width(map(self.context.language.compact, ticks)) + Gap.M + Gap.XS

    def _head(self, index: int) -> list[Cell]:
        context = self._context_of(index)
        if self._is_single:
            label = min(context.style.but(bold=True).width([self._flagged_side(0)]), _WIDEST_NAME)
            # Also before there is a threshold, or the dots would shift.
            cells = [Cell(space(self._pill_width + label, PILL + Gap.XS), 0, 1, columns=2)]
            if self.histogram and self.has_corner:
                style = context.quiet.but(align="right")
                title = context.text("y.title", self.histogram.title, style, lines=2, widest=_WIDEST_NAME)
                cells.append(Cell(context.gutter.as_wide(Padded(title, right=Gap.M - 1, top=-2, bottom=-Gap.XS)), 0, 0))
            return cells

        def says(view: View) -> str:
            return f"{context.language.word('threshold')} {view.value('threshold', index).text}" if view.indices else ""

        style = context.style.but(colour=context.model_colour(index))
        whose = context.model_name(index)
        if context.has_groups or context.sizes_differ:
            whose += f" · {context.stage.describer.size([context.models[index].original])}"
        name = context.text("name", whose, style.but(bold=True), lines=3, widest=300)
        threshold = context.text("threshold", says, style.but(align="right"))
        side = self._flagged_side(index) if context.extremes.has_threshold else ""
        flagged = context.text("flagged", side, context.style.but(bold=True), widest=_WIDEST_NAME)
        head = row(name, threshold, flagged, gap=Gap.S + Gap.XS, growth=[1, 0, 0])
        return [Cell(Padded(head, top=Gap.XS if index else 0), 3 * index, 0, columns=3)]

    def _over(self, lines: Lines) -> Iterator[Part]:
        context, alone = self.context, self._is_single
        strips = [lines.box(3 * index + 1, 1, rows=2) for index in range(self._strips)]
        area = strips[0].joined(strips[-1])
        drawn = [part for index, strip in enumerate(strips) for part in self._strip(index, strip)]
        bars = partial(self._bars, [strip.inset(top=-Gap.XS) if alone else strip for strip in strips])
        # The bar passes behind a few large dots and their names.
        yield from [bars, *drawn] if follows_each_row(context.models) and not self.histogram else [*drawn, bars]
        if alone:
            yield partial(self._pill, lines.box(0, 1), lines.box(0, 1, columns=2))
        yield PlotArea(context.name, self._scale.part_of(area), self._scale.data, DataScale())

        def knobs(view: View) -> list[XY]:
            return list(dict.fromkeys((self._x(area, view, at), strips[0 if alone else at].y) for at in view.indices))

        yield Handle(context.name, Way.ACROSS, area.inset(-Gap.M, -PILL - Gap.S, -Gap.M, -LINE), knobs, is_main=True)

    def _lanes_in(self, strip: Box) -> dict[bool, Box]:
        """By whether each holds the positives."""
        top, bottom, gap = (Gap.S, Gap.XS, Gap.S + Gap.XS) if self._is_single else (2, 1, 2)
        rows = strip.inset(top=top, bottom=0 if self.histogram else bottom).rows(self._lane_shares, gap)
        return dict(zip(self.context.classes, rows, strict=True))

    def _strip(self, index: int, strip: Box) -> Iterator[Part]:
        context = self._context_of(index)
        indices, lanes = context.look.strips[index], self._lanes_in(strip)
        if self.histogram:
            for positive, lane in lanes.items():
                yield from self.histogram.lane(context.name, lane, indices, positive)
        else:
            for each in indices:
                yield from Swarm(context, each, lanes, self._scale).parts()
        for cell in CELLS:
            names = [f"{context.name}.{cell}.{kind}" for kind in ("dots", "signs", "bars")]
            yield Members(Outcome(cell, None if self._is_single else index), names)

    def _x(self, area: Box, view: View, index: int) -> float:
        return area.left + float(self._scale.share(view.threshold(index))) * area.width

    def _bars(self, strips: Sequence[Box], view: View) -> Iterator[Mark]:
        name = f"{self.context.name}.bar"
        xs = [self._x(strips[0], view, index) for index in view.indices]
        if len(strips) > 1:
            bars = [(x, strips[index], self.context.model_colour(index), 2.0) for index, x in enumerate(xs)]
        else:
            bars = [(x, strips[0], "ink", 2 if len(set(xs)) == 1 else Stroke.HAIR) for x in dict.fromkeys(xs)]
        for turn, (x, strip, colour, width) in enumerate(bars):
            yield segment(name, (x, strip.top), (x, strip.bottom), colour, width=width, which=str(turn))

    def _pill_text(self, view: View) -> str:
        return view.labelled("threshold") if view.indices else ""

    @cached_property
    def _pill_width(self) -> float:
        texts = map(self._pill_text, self.context.extremes.views)
        return self.context.style.but(bold=True).width(texts) + Gap.M + Gap.S

    def _flagged_side(self, index: int) -> str:
        word = self.context.language.word("flagged")
        return f"← {word}" if self.context.models[index].lower_is_positive else f"{word} →"

    def _pill(self, head: Box, room: Box, view: View) -> Iterator[Mark]:
        """It stops short of the flagged end, to leave room for that side's label, and then reaches under the label."""
        if not view.indices:
            return
        context, name, bold = self.context, self.context.name, self.context.style.but(bold=True)
        room = room.inset(left=-Gap.S).strip(room.bottom - Gap.XS - PILL, PILL)
        flags_low = view.models[0].lower_is_positive
        [flagged] = bold.lines(self._flagged_side(0), room.width - self._pill_width - Gap.S, most=1)
        reach = bold.width([flagged]) + Gap.S
        track = room.inset(left=reach) if flags_low else room.inset(right=reach)
        xs = [self._x(head, view, index) for index in view.indices]
        middle, width = (min(xs) + max(xs)) / 2, self._pill_width
        pill = room.span(min(max(middle - width / 2, track.left), track.right - width), width)
        is_under = middle < pill.left + Gap.S if flags_low else middle > pill.right - Gap.S
        label = room.span(pill.left - reach if flags_low else pill.right, reach)
        on_ink = bold.but(colour="auto", ground="ink", align="center")
        yield Rect(f"{name}.pill", pill.joined(label) if is_under else pill, "ink", radius=PILL / 2)
        yield on_ink.line(f"{name}.threshold", (pill.x, pill.y), self._pill_text(view))
        if len({model.lower_is_positive for model in view.models}) > 1:
            return
        outwards = -Gap.XS if flags_low else Gap.XS
        if is_under:
            yield on_ink.line(f"{name}.flagged", (label.x - 1.5 * outwards, label.y), flagged)
        else:
            yield bold.but(align="center").line(f"{name}.flagged", (label.x + outwards, label.y), flagged)
        word, quiet = context.language.word("not_flagged"), context.quiet.but(align="center")
        other = f"{word} →" if flags_low else f"← {word}"
        half = quiet.width([other]) / 2
        x = pill.right + Gap.S + half if flags_low else pill.left - Gap.S - half
        if room.left + half <= x <= room.right - half:
            yield quiet.line(f"{name}.not_flagged", (x, pill.y), other)


PANEL = PanelKind(
    "The scores, in a lane for each true class, cut by the threshold.",
    scores,
    ScoresSettings,
    shape=Shape.STRIP,
    needs=("data", "scores"),
    compares_models=True,
    shows=("threshold",),
)
