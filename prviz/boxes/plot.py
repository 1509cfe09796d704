"""A plot: two scales and a list of layers. It leaves out the layers that a view hides, and places their labels."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile

import numpy as np

from prviz.boxes.flow import Flow
from prviz.boxes.grid import column, row
from prviz.boxes.labels import Label, Swatch, direct_label, legend_entries
from prviz.boxes.node import NOTHING, Node, Span
from prviz.boxes.scale import TICK_GAP, Axes, BottomAxis, Scale
from prviz.boxes.spots import Clearing, corners, spaced, spots_by
from prviz.boxes.wrappers import Paint, Plate, padded
from prviz.marks import Area, Dots, Line, Mark, Points, segment
from prviz.marks.geometry import Box
from prviz.marks.page import Part, PlotArea
from prviz.style.scale import Gap, Size
from prviz.views.extremes import Extremes
from prviz.views.view import View

LEAST_SIDE_LEGEND = 150


class Obstacle(Enum):
    """How labels treat a layer's marks."""

    SOLID = auto()
    PASSING = auto()
    """They avoid it if they can, as it stands where the figure rests."""
    NONE = auto()


@dataclass(frozen=True)
class Layer:
    draw: Callable[[Axes, View], Iterable[Mark]]
    reveals: Collection[str]
    """The values that could be read from it. If a view hides one, the layer and its labels are left out."""
    labels: Sequence[Label] = ()
    obstacle: Obstacle = Obstacle.SOLID
    changes_with: Callable[[View], Hashable] = lambda view: view
    """All that its marks depend on. They are kept while that stays the same."""
    is_subject: bool = False
    """While it is left out, a question mark stands in the plot."""
    only_when: Callable[[View], bool] = lambda view: True

    def is_shown(self, view: View) -> bool:
        return self.only_when(view) and not view.hides(self.reveals)


class _Drawn:
    """A layer on one pair of axes."""

    def __init__(self, layer: Layer, axes: Axes) -> None:
        self.layer, self._axes = layer, axes
        self._kept: dict[Hashable, list[Mark]] = {}

    def marks(self, view: View) -> list[Mark]:
        if not self.layer.is_shown(view):
            return []
        if (key := self.layer.changes_with(view)) not in self._kept:
            self._kept = {key: list(self.layer.draw(self._axes, view))}
        return self._kept[key]


@dataclass(frozen=True)
class Plot(Node):
    name: str
    across: Scale
    up: Scale
    layers: Sequence[Layer]
    extremes: Extremes
    """They show how far its marks move and how wide its labels get."""
    area_width: Span
    area_height: Span
    gutter: Node = NOTHING
    """At least this much is left of the area."""
    most_stretch: float | None = None
    """Keeps it near square: the most that one side may exceed the other by. A legend may then stand in or beside it."""
    handles: Callable[[Axes], Iterable[Part]] = lambda axes: ()

    @cached_property
    def _labels(self) -> list[Label]:
        """Those that are ever shown. Each is silent while its layer is left out."""

        def unless_hidden(label: Label, layer: Layer) -> Label:
            return replace(label, says=lambda view: label.text(view) if layer.is_shown(view) else "")

        labels = [unless_hidden(label, layer) for layer in self.layers for label in layer.labels]
        return [label for label in labels if any(map(label.text, self.extremes.views))]

    @cached_property
    def _reserved(self) -> Node:
        return self._legend([label for label in self._labels if label.listed])

    def _legend(self, labels: Sequence[Label]) -> Node:
        entries = legend_entries(labels, self.extremes.views)
        return row(column(*entries, gap=Gap.XS)) if any(label.anchor for label in labels) else Flow(entries, Gap.M)

    def _margins(self) -> tuple[float, float]:
        title = self.up.title.width().wished
        breadth = self.up.breadth() + (title + Gap.XS if title else 0)
        return max(breadth, self.across.overhang(0), self.gutter.width().wished), self.across.overhang(-1)

    def _axis_height(self, width: float) -> float:
        return BottomAxis(self.name, self.across).height(width).wished

    def width(self) -> Span:
        return self.area_width.plus(sum(self._margins()))

    def height(self, width: float) -> Span:
        inner = width - sum(self._margins())
        least, wished = self.area_height
        if self.most_stretch:
            wished = max(least, min(wished, inner))
        legend = 0 if self._has_room_beside(inner, wished) else self._reserved.height(width).wished
        return Span(least, wished).plus(Gap.S + self._axis_height(inner) + legend)

    def _has_room_beside(self, width: float, height: float) -> bool:
        spare = width - max(height, self.area_width.least) - Gap.S
        return bool(self.most_stretch) and spare >= max(LEAST_SIDE_LEGEND, self._reserved.width().least)

    def _axes_in(self, box: Box) -> Axes:
        left, right = self._margins()
        area = box.inset(left=left, top=Gap.S, right=right)
        narrowed = min(area.width, (area.height - self._axis_height(area.width)) * (self.most_stretch or math.inf))
        area = area.inset(bottom=self._axis_height(max(narrowed, self.area_width.least / 2)))
        if self.most_stretch:
            area = area.at_most(area.height * self.most_stretch, area.height)
            area = area.strip(area.top, min(area.height, area.width * self.most_stretch))
        return Axes(area, self.across, self.up)

    def _beside_legend(self, box: Box, labels: Sequence[Label]) -> tuple[Axes, Iterable[Part]]:
        """The axes that are left once these labels have their legend, beside the plot or under it."""
        axes = self._axes_in(box)
        if not labels:
            return axes, ()
        stack = column(*legend_entries(labels, self.extremes.views), gap=Gap.XS, anchor=0)
        spare = (
            box.width - sum(self._margins()) - max(self.area_width.least, min(axes.box.width, axes.box.height)) - Gap.S
        )
        side = box.inset(left=box.width - min(spare, stack.width().wished), top=Gap.S)
        if self.most_stretch and spare >= LEAST_SIDE_LEGEND and stack.fits(side):
            axes = self._axes_in(box.inset(right=side.width + Gap.S))
            side = side.span(axes.box.right + self._margins()[1] + Gap.S, side.width)
            if any(label.anchor for label in labels):
                entries = legend_entries(labels, self.extremes.views, axes)
                stack = column(*entries, gap=Gap.XS, growth=[1] * len(entries))
                side = side.strip(side.top, max(axes.box.height, stack.height(side.width).wished))
            return axes, stack.place(side)
        legend = self._legend(labels)
        height = legend.height(box.width).wished
        axes = self._axes_in(box.inset(bottom=height))
        top = axes.box.bottom + self._axis_height(axes.box.width)
        return axes, legend.place(box.strip(min(top + Gap.XS, box.bottom - height), height))

    def place(self, box: Box) -> Iterator[Part]:
        """A legend outside leaves less room, so the labels that had a spot look again."""
        outside: list[Label] = []
        while True:
            axes, legend = self._beside_legend(box, outside)
            drawn = [_Drawn(layer, axes) for layer in self.layers]
            clearing, lines = self._survey(drawn, axes)
            labels, homeless = self._at_their_spots(
                [each for each in self._labels if each not in outside], clearing, lines
            )
            # Inside the plot, the key of a marker would be taken for another.
            has_markers = any(each.swatch is Swatch.NONE for each in homeless)
            may_use_a_corner = homeless and self.most_stretch and not (outside or has_markers)
            if may_use_a_corner and (in_a_corner := self._in_a_corner(homeless, clearing)):
                legend, homeless = in_a_corner, []
            if not homeless:
                break
            outside = [label for label in self._labels if label in outside or label in homeless]
        yield from self._furniture(axes)
        # A label's plate covers the grid, but never the data.
        backdrop = list(takewhile(lambda each: each.layer.obstacle is not Obstacle.SOLID, drawn))
        yield from (each.marks for each in backdrop)
        yield from labels
        yield from legend
        yield from (each.marks for each in drawn[len(backdrop) :])
        yield self._question(axes)
        yield PlotArea(
            self.name.partition(".")[0].partition("#")[0], self.across.part_of(axes.box), self.across.data, self.up.data
        )
        yield from self.handles(axes)

    def _survey(self, drawn: Sequence[_Drawn], axes: Axes) -> tuple[Clearing, dict[str, Points]]:
        """Where the ink is on any view, and the marks that stay in one place."""
        clearing, fixed = Clearing(axes.box), {}
        named = {label.name for label in self._labels if not label.on_its_line}
        for each in drawn if self._labels else ():
            obstacle = each.layer.obstacle
            seen: dict[str, set[Points]] = defaultdict(set)
            for view in self.extremes.views if obstacle is Obstacle.SOLID or each.layer.labels else self.extremes.rests:
                for mark in each.marks(view):
                    if isinstance(mark, Line | Dots | Area):
                        seen[mark.name].add(mark.points)
            for name, stages in seen.items():
                if obstacle is Obstacle.SOLID:
                    clearing.solid[name] = np.concatenate([spaced(points) for points in stages])
                elif obstacle is Obstacle.PASSING or name in named:
                    clearing.passing[name] = [spaced(points) for points in stages]
                if len(stages) == 1:
                    [fixed[name]] = stages
        if any(map(self._hides_its_subject, self.extremes.views)):
            clearing.taken.append(axes.box.at_most(3 * Size.TITLE, 3 * Size.TITLE))
        return clearing, fixed

    def _at_their_spots(
        self, labels: Sequence[Label], clearing: Clearing, lines: dict[str, Points]
    ) -> tuple[list[Part], list[Label]]:
        """The parts of those that found a spot, and those that did not."""
        parts: list[Part] = []
        homeless = []
        for label in labels:
            node, spot = direct_label(label, self.extremes.views), None
            if label.name in lines and not label.listed:
                width, near = node.width().wished + Gap.XS, clearing.area.left + label.near * clearing.area.width
                size = width, node.height(width).wished
                spots = spots_by(lines[label.name], near, size, label.on_its_line)
                spot = clearing.take(spots, label.name, must_be_clear=label.optional)
            if spot:
                parts += node.place(spot)
            elif not label.optional:
                homeless.append(label)
        return parts, homeless

    def _in_a_corner(self, labels: Sequence[Label], clearing: Clearing) -> list[Part]:
        """In a frame, so that its swatches are not taken for data."""
        entries = padded(column(*legend_entries(labels, self.extremes.views), gap=2), Gap.XS + 2, Gap.XS)
        stack = Plate(
            entries,
            f"{self.name}.legend.frame",
            lambda view: Paint(None, "grid" if any(each.text(view) for each in labels) else None),
        )
        width = min(stack.width().wished, clearing.area.width - Gap.M)
        corner = clearing.take(corners(clearing.area, (width, stack.height(width).wished)))
        return list(stack.place(corner)) if corner else []

    def _hides_its_subject(self, view: View) -> bool:
        return any(view.hides(layer.reveals) for layer in self.layers if layer.is_subject)

    def _furniture(self, axes: Axes) -> Iterator[Part]:
        name, area = self.name, axes.box
        for tick in self.across.ticks_across(area.width):
            x = float(axes.x(tick.value))
            yield segment(f"{name}.grid", (x, area.top), (x, area.bottom), "grid", which=f"x {tick.value}")
        style = self.up.style.but(align="right")
        for tick in self.up.ticks_up(area.height):
            y = float(axes.y(tick.value))
            yield segment(f"{name}.grid", (area.left, y), (area.right, y), "grid", which=f"y {tick.value}")
            if tick.label:
                yield style.line(f"{name}.y.tick", (area.left - TICK_GAP, y), tick.label, which=tick.label)
        yield from BottomAxis(name, self.across).place(area.strip(area.bottom, self._axis_height(area.width)))
        title = self.up.title.width().wished
        side = area.span(area.left - self.up.breadth() - Gap.XS - title, title)
        yield from self.up.title.place(side.padded(0, -Gap.M))

    def _question(self, axes: Axes) -> Part:
        middle = axes.box.x, axes.box.y
        style = self.up.style.but(size=Size.HUGE, bold=True, align="center", ground="band")
        marks: list[Mark] = [
            Dots(f"{self.name}.hidden.plate", Points(middle[:1], middle[1:]), Size.TITLE, "band"),
            style.line(f"{self.name}.hidden", middle, "?"),
        ]
        return lambda view: marks if self._hides_its_subject(view) else []
