"""A plot: two scales and a list of layers. It leaves out the layers that a view hides, and places their labels."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile
from typing import Any

from prviz.boxes.flow import Flow
from prviz.boxes.grid import column
from prviz.boxes.labels import Label, direct_label, legend_entries
from prviz.boxes.node import Node, Span, space
from prviz.boxes.placing import LabelPlacer, along
from prviz.boxes.scale import TICK_GAP, Axes, BottomAxis, Scale
from prviz.marks import Area, Dots, Line, Mark, Points, segment
from prviz.marks.geometry import Box
from prviz.marks.page import Part, PlotArea
from prviz.style.scale import Gap, Size

LEAST_SIDE_LEGEND = 150
_WIDEST_LABEL = 0.6
"""As a share of the plot."""


class Obstacle(Enum):
    """How labels treat a layer's marks."""

    SOLID = auto()
    PASSING = auto()
    """They avoid it if they can, as it stands where the figure rests."""
    NONE = auto()


@dataclass(frozen=True)
class Layer:
    draw: Callable[[Axes, Any], Iterable[Mark]]
    reveals: Collection[str]
    """The values that could be read from it. If a view hides one, the layer and its labels are left out."""
    labels: Sequence[Label] = ()
    obstacle: Obstacle = Obstacle.SOLID
    changes_with: Callable[[Any], Hashable] | None = None
    """All that its marks depend on. They are kept while that stays the same."""
    is_subject: bool = False
    """While it is left out, a question mark stands in the plot."""


def labels_of(layers: Sequence[Layer], views: Sequence[Any]) -> list[Label]:
    """Those that are ever shown. Each is silent while its layer is left out."""

    def unless_hidden(label: Label, layer: Layer) -> Label:
        return replace(label, says=lambda view: "" if view.hides(layer.reveals) else label.says(view))

    labels = [unless_hidden(label, layer) for layer in layers for label in layer.labels]
    return [label for label in labels if any(label.says(view) for view in views)]


class _Drawn:
    """A layer on one pair of axes."""

    def __init__(self, layer: Layer, axes: Axes) -> None:
        self.layer, self._axes = layer, axes
        self._kept: dict[Hashable, list[Mark]] = {}

    def marks(self, view: Any) -> list[Mark]:
        if view.hides(self.layer.reveals):
            return []
        if self.layer.changes_with is None:
            return list(self.layer.draw(self._axes, view))
        if (key := self.layer.changes_with(view)) not in self._kept:
            self._kept = {key: list(self.layer.draw(self._axes, view))}
        return self._kept[key]


@dataclass(frozen=True)
class Plot(Node):
    name: str
    across: Scale
    up: Scale
    layers: Sequence[Layer]
    views: Sequence[Any]
    """Those that show how far its marks move and how wide its labels get."""
    rests: Sequence[Any]
    """Those that are looked at for long."""
    area_width: Span
    area_height: Span
    gutter: Node = field(default_factory=space)
    """At least this much is left of the area."""
    most_stretch: float | None = None
    """Keeps it near square: the most that one side may exceed the other by. A legend may then stand in or beside it."""
    handles: Callable[[Axes], Iterable[Part]] = lambda axes: ()

    @cached_property
    def _labels(self) -> list[Label]:
        return labels_of(self.layers, self.views)

    @cached_property
    def _reserved(self) -> Node:
        return self._legend([label for label in self._labels if label.listed])

    def _legend(self, labels: Sequence[Label]) -> Node:
        return Flow(legend_entries(labels, self.views), Gap.M)

    def _margins(self) -> tuple[float, float]:
        title = self.up.title.width().wished
        breadth = self.up.breadth() + (title + Gap.XS if title else 0)
        return max(breadth, self.across.overhang(0), self.gutter.width().wished), self.across.overhang(-1)

    def width(self) -> Span:
        return self.area_width.plus(sum(self._margins()))

    def height(self, width: float) -> Span:
        inner = width - sum(self._margins())
        least, wished = self.area_height
        if self.most_stretch:
            wished = max(least, min(wished, inner))
        legend = 0 if self._has_room_beside(inner, wished) else self._reserved.height(width).wished
        return Span(least, wished).plus(Gap.S + BottomAxis(self.name, self.across).height(inner).wished + legend)

    def _has_room_beside(self, width: float, height: float) -> bool:
        spare = width - max(height, self.area_width.least) - Gap.S
        return bool(self.most_stretch) and spare >= max(LEAST_SIDE_LEGEND, self._reserved.width().least)

    def _axes_in(self, box: Box) -> Axes:
        left, right = self._margins()
        area = box.inset(left=left, top=Gap.S, right=right)
        axis = BottomAxis(self.name, self.across)
        narrowed = min(area.width, (area.height - axis.height(area.width).wished) * (self.most_stretch or math.inf))
        area = area.inset(bottom=axis.height(max(narrowed, self.area_width.least / 2)).wished)
        if self.most_stretch:
            area = area.at_most(area.height * self.most_stretch, area.height)
            area = area.strip(area.top, min(area.height, area.width * self.most_stretch))
        return Axes(area, self.across, self.up)

    def _beside_legend(self, box: Box, labels: Sequence[Label]) -> tuple[Axes, Iterable[Part]]:
        """The axes that are left once these labels have their legend, beside the plot or under it."""
        axes = self._axes_in(box)
        if not labels:
            return axes, ()
        stack = column(*legend_entries(labels, self.views), gap=Gap.XS, anchor=0)
        spare = (
            box.width - sum(self._margins()) - max(self.area_width.least, min(axes.box.width, axes.box.height)) - Gap.S
        )
        side = box.inset(left=box.width - min(spare, stack.width().wished), top=Gap.S)
        if self.most_stretch and spare >= LEAST_SIDE_LEGEND and stack.fits(side):
            axes = self._axes_in(box.inset(right=side.width + Gap.S))
            return axes, stack.place(side.span(axes.box.right + self._margins()[1] + Gap.S, side.width))
        legend = self._legend(labels)
        height = legend.height(box.width).wished
        axes = self._axes_in(box.inset(bottom=height))
        top = axes.box.bottom + BottomAxis(self.name, self.across).height(axes.box.width).wished
        return axes, legend.place(box.strip(min(top + Gap.XS, box.bottom - height), height))

    def place(self, box: Box) -> Iterator[Part]:
        """Labels that find no place go to the legend, which leaves less room, so the others try again."""
        listed: list[Label] = []
        while True:
            axes, legend = self._beside_legend(box, listed)
            drawn = [_Drawn(layer, axes) for layer in self.layers]
            free = [label for label in self._labels if label not in listed]
            labels, homeless = self._place_labels(free, drawn, axes, may_use_a_corner=not listed)
            if not homeless:
                break
            listed = [label for label in self._labels if label in listed or label in homeless]
        yield from self._furniture(axes)
        # A label's plate covers the grid and the hatching, but never the data.
        backdrop = list(takewhile(lambda each: each.layer.obstacle is not Obstacle.SOLID, drawn))
        yield from (each.marks for each in backdrop)
        yield from labels
        yield from legend
        yield from (each.marks for each in drawn[len(backdrop) :])
        yield self._question(axes)
        yield PlotArea(self.name.partition(".")[0].partition("#")[0], axes.box, self.across.data, self.up.data)
        yield from self.handles(axes)

    def _place_labels(
        self, labels: Sequence[Label], drawn: Sequence[_Drawn], axes: Axes, may_use_a_corner: bool
    ) -> tuple[list[Part], list[Label]]:
        """The parts of those that found a place, and those that did not."""
        if not labels:
            return [], []
        placer, fixed = self._survey(drawn, axes)
        reserved = list(placer.taken)
        homeless: list[Label] = []
        while True:
            placer.taken = list(reserved)
            # Those that take turns reserve no room, so they choose last.
            tried = sorted((label for label in labels if label not in homeless), key=lambda label: label.in_turn)
            places = [
                self._place_label(label, fixed.get(label.name), placer, axes)
                or self._place_while_shown(label, drawn, placer.taken, axes)
                for label in tried
            ]
            failed = {
                label.group or label.name
                for label, at in zip(tried, places, strict=True)
                if not at and not label.optional
            }
            if not failed:
                break
            homeless = [label for label in labels if label in homeless or (label.group or label.name) in failed]
        found = [(label, *at) for label, at in zip(tried, places, strict=True) if at]
        parts = [part for label, box, anchors in found for part in direct_label(label, self.views, box, anchors)]
        if homeless and may_use_a_corner and self.most_stretch:
            placer.taken += [box for label, box, _ in found if label.in_turn]
            stack = column(*legend_entries(homeless, self.views), gap=Gap.XS)
            width = min(stack.width().wished, axes.box.width - Gap.M)
            if corner := placer.corner(width, stack.height(width).wished):
                return [*parts, *stack.place(corner)], []
        return parts, homeless

    def _survey(self, drawn: Sequence[_Drawn], axes: Axes) -> tuple[LabelPlacer, dict[str, Points]]:
        """Where the ink is on any view, and the marks that stay in one place."""
        placer = LabelPlacer(axes.box)
        fixed = {}
        named = {label.name for label in self._labels}
        for each in drawn:
            is_solid = each.layer.obstacle is Obstacle.SOLID
            seen: dict[str, dict[Points, None]] = defaultdict(dict)
            for view in self.views if is_solid or each.layer.labels else self.rests:
                for mark in each.marks(view):
                    if isinstance(mark, Line | Dots | Area):
                        seen[mark.name][mark.points] = None
            for name, stages in seen.items():
                if each.layer.obstacle is not Obstacle.NONE or name in named:
                    placer.add(name, list(stages), passing=not is_solid)
                for label in each.layer.labels:
                    if label.avoids == name:
                        placer.keep_off(label.name, list(stages))
                if len(stages) == 1:
                    [fixed[name]] = stages
        for label in self._labels:
            if label.leader and (points := fixed.get(label.name)):
                placer.named_points.append((float(points.xs[0]), float(points.ys[0])))
        if any(view.hides(layer.reveals) for layer in self.layers if layer.is_subject for view in self.views):
            placer.taken.append(axes.box.at_most(3 * Size.TITLE, 3 * Size.TITLE))
        return placer, fixed

    def _place_label(
        self, label: Label, line: Points | None, placer: LabelPlacer, axes: Axes
    ) -> tuple[Box, Points] | None:
        if line is None or not line.is_drawn or label.marker:
            return None
        words = label.words("label", self.views, label.style)
        on_one_line = words.width().wished
        widths = [on_one_line] if on_one_line <= _WIDEST_LABEL * axes.box.width else []
        if label.leader or not widths:
            widths.append(label.style.narrowest(words.room, 2))
        anchors = along(line, axes.box.left + label.near * axes.box.width)
        for width in widths:
            size = width + Gap.XS, words.height(width).wished
            if label.on_its_line:
                box = placer.place_on(size, anchors)
            else:
                box = placer.place(label.name, size, anchors, leader=label.leader, reserve=not label.in_turn)
            if box:
                return box, anchors
        return None

    def _place_while_shown(
        self, label: Label, drawn: Sequence[_Drawn], taken: list[Box], axes: Axes
    ) -> tuple[Box, Points] | None:
        """Before a label is left out: it may lie where a line passes on views that do not show it."""
        if not label.optional:
            return None
        views = [view for view in self.views if label.says(view)]
        if len(views) == len(self.views):
            return None
        rests = [view for view in self.rests if label.says(view)]
        placer, fixed = replace(self, views=views, rests=rests)._survey(drawn, axes)
        placer.taken = taken
        return self._place_label(label, fixed.get(label.name), placer, axes)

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
        axis = BottomAxis(name, self.across)
        yield from axis.place(area.strip(area.bottom, axis.height(area.width).wished))
        title = self.up.title.width().wished
        yield from self.up.title.place(area.span(area.left - self.up.breadth() - Gap.XS - title, title))

    def _question(self, axes: Axes) -> Part:
        middle = axes.box.x, axes.box.y
        style = self.up.style.but(size=Size.HUGE, bold=True, align="center", ground="band")
        marks: list[Mark] = [
            Dots(f"{self.name}.hidden.plate", Points(middle[:1], middle[1:]), Size.TITLE, "band"),
            style.line(f"{self.name}.hidden", middle, "?"),
        ]
        subjects = [layer for layer in self.layers if layer.is_subject]
        return lambda view: marks if any(view.hides(layer.reveals) for layer in subjects) else []
