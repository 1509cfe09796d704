"""What names the things on a plot: a direct label where there is a clear place for one, and else a legend."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal

from prviz.core.frames import Frame
from prviz.marks import Line, Mark, Points, Rect
from prviz.marks.geometry import Box
from prviz.marks.typesetting import Typesetter
from prviz.panels.parts.placing import LabelPlacer
from prviz.panels.parts.plot import point, stroke
from prviz.style.scale import LINE, Gap, Radius, Size, Stroke

_SWATCH = Gap.M + Gap.S
_MOST_LINES = 3
LEAST_SIDE_LEGEND = 150


@dataclass(frozen=True)
class Label:
    name: str
    """Also the name of the line that it belongs to, in the placer."""
    text: str
    """The widest that it will read."""
    colour: str
    anchors: Points | None = None
    """Without any, it goes in the legend."""
    swatch: Literal["line", "dashed", "area", "marker", "none"] = "line"
    bold: bool = False
    leader: bool = False
    """It may stand further off. A line then joins it to its anchor, unless it is a remark, with no swatch."""
    group: str = ""
    """The labels of a group go to the legend together."""
    optional: bool = False
    """Left out if it has no clear place."""
    in_turn: bool = False
    """Never shown together with another of its group."""
    live: Callable[[Frame], str] | None = None
    """Its text on a frame; empty while it is not shown."""

    def says(self, frame: Frame) -> str:
        return self.live(frame) if self.live else self.text


Draft = Callable[[Box], tuple[LabelPlacer, Sequence[Label], Box]]
"""Lays a plot out in a box. Returns its ink, its labels and the room that it took."""


class Labels:
    """Drafts the plot again, in less room, until each label has a place or is in the legend."""

    def __init__(self, typesetter: Typesetter, box: Box, draft: Draft, plot_width: float | None = None) -> None:
        """With `plot_width`, all that the plot needs, the legend may stand in an empty corner of it, or beside it."""
        self._type, self._inside = typesetter, plot_width is not None
        listed: list[Label] = []
        drafted = None
        while True:
            room, legend = _legend_in(typesetter, box, [] if self._inside else _merged(listed), plot_width)
            if room != drafted:
                drafted, (placer, labels, extent) = room, draft(room)
                taken = placer.taken
            placer.taken = [*taken]
            known = {label.group or label.name for label in listed}
            free = [label for label in labels if (label.group or label.name) not in known]
            self._direct = [(label, self._place(label, placer, room)) for label in free]
            failed = {label.group or label.name for label, place in self._direct if not place and not label.optional}
            if failed:
                listed = [label for label in labels if (label.group or label.name) in known | failed]
            elif self._inside and listed and not (legend := self._in_a_corner(_merged(listed), placer, room)):
                self._inside = False
            else:
                break
        self.extent = None
        if legend and not self._inside:
            # A plot that keeps its shape may not fill its room, and the legend stays beside or under it.
            under = room.bottom < box.bottom
            shift = (0, extent.bottom - room.bottom) if under else (min(0, extent.right + Gap.S - room.right), 0)
            legend = [(label, place.moved(*shift)) for label, place in legend]
            self.extent = reduce(Box.joined, (place for _, place in legend))
        turns = [label for label in listed if label.in_turn]
        self._legend = [(each, place) for label, place in legend for each in (turns if label.in_turn else [label])]

    def _in_a_corner(self, labels: Sequence[Label], placer: LabelPlacer, room: Box) -> list[tuple[Label, Box]]:
        places = _flow(self._type, room, labels, stacked=True)
        block = reduce(Box.joined, places)
        placer.taken += [place for label, place in self._direct if place and label.in_turn]
        if not (corner := placer.corner(block.width, block.height)):
            return []
        shift = corner.left - block.left, corner.top - block.top
        return [(label, place.moved(*shift)) for label, place in zip(labels, places, strict=True)]

    def _place(self, label: Label, placer: LabelPlacer, room: Box) -> Box | None:
        if label.anchors is None:
            return None
        lines = self._type.wrap(label.text, room.width * 0.55, bold=label.bold)
        width = self._type.width(lines, bold=label.bold) + Gap.XS
        return placer.place(label.name, width, LINE * len(lines), label.anchors, label.leader, not label.in_turn)

    def marks(self, frame: Frame) -> list[Mark]:
        marks: list[Mark] = []
        for label, box in self._direct:
            if box and (text := label.says(frame)):
                if label.leader and label.anchors and label.swatch != "none":
                    x, y = float(label.anchors.xs[0]), float(label.anchors.ys[0])
                    end = min(max(x, box.left), box.right), min(max(y, box.top), box.bottom)
                    marks.append(stroke(f"{label.name}.leader", x, y, *end, "rule"))
                marks.append(Rect(f"{label.name}.plate", box, "background", radius=Gap.XS))
                marks += self._type.paragraph(
                    f"{label.name}.label", box, text, Size.SMALL, label.colour, "center", label.bold
                )
        for label, box in self._legend:
            if text := label.says(frame):
                lines = min(box.height, LINE * self._type.depth([text], box.width - _SWATCH, bold=label.bold))
                marks += [Rect(f"{label.name}.plate", box, "background", radius=Gap.XS)] * self._inside
                marks += _swatch(label, box.strip(box.top, LINE))
                place = box.inset(left=_SWATCH).strip(box.top, lines)
                marks += self._type.paragraph(
                    f"{label.name}.legend", place, text, Size.SMALL, label.colour, bold=label.bold
                )
        return marks


def _merged(labels: Sequence[Label]) -> list[Label]:
    """Labels that take turns share the entry of the longest."""
    turns = sorted((label for label in labels if label.in_turn), key=lambda label: len(label.text))
    return [*(label for label in labels if not label.in_turn), *turns[-1:]]


def legend_height(typesetter: Typesetter, labels: Sequence[Label], width: float) -> float:
    places = _flow(typesetter, Box(0, 0, width, 0), labels)
    return max(place.bottom for place in places) + Gap.XS if places else 0


def _legend_in(
    typesetter: Typesetter, box: Box, labels: Sequence[Label], plot_width: float | None
) -> tuple[Box, list[tuple[Label, Box]]]:
    if labels and plot_width and box.width - plot_width >= LEAST_SIDE_LEGEND:
        wanted = max(typesetter.width(label.text, bold=label.bold) for label in labels) + _SWATCH + Gap.M
        side = box.inset(left=max(plot_width, box.width - wanted) + Gap.S)
        places = _flow(typesetter, side, labels, stacked=True)
        if places[-1].bottom <= box.bottom:
            return box.inset(right=side.width + Gap.S), list(zip(labels, places, strict=True))
    height = legend_height(typesetter, labels, box.width)
    places = _flow(typesetter, box.inset(top=box.height - height + Gap.XS), labels)
    shift = (box.right - max((place.right for place in places), default=0)) / 2
    return box.inset(bottom=height), [
        (label, place.moved(shift, 0)) for label, place in zip(labels, places, strict=True)
    ]


def _flow(typesetter: Typesetter, box: Box, labels: Sequence[Label], stacked: bool = False) -> list[Box]:
    places: list[Box] = []
    for label in labels:
        width = min(box.width, typesetter.width(label.text, bold=label.bold) + _SWATCH + 1)
        height = LINE * min(_MOST_LINES + stacked, typesetter.depth([label.text], width - _SWATCH, bold=label.bold))
        left, top = (places[-1].right + Gap.M, places[-1].top) if places else (box.left, box.top)
        if places and (stacked or left + width > box.right):
            left, top = box.left, max(place.bottom for place in places) + Gap.XS * stacked
        places.append(Box(left, top, left + width, top + height))
    return places


def _swatch(label: Label, row: Box) -> list[Mark]:
    name, box = f"{label.name}.swatch", row.span(row.left, _SWATCH - Gap.S + 2)
    match label.swatch:
        case "line":
            return [
                stroke(
                    name, box.left, box.y, box.right, box.y, label.colour, Stroke.BOLD if label.bold else Stroke.THIN
                )
            ]
        case "dashed":
            return [
                Line(
                    name, Points((box.left, box.right), (box.y, box.y)), label.colour, Stroke.THIN, Stroke.DASHED, True
                )
            ]
        case "area":
            return [Rect(name, box.padded(0, Gap.XS), f"{label.colour}/25")]
        case "marker":
            return [point(name, box.x, box.y, label.colour, Radius.MARKER, hollow=True)]
    return []
