"""Every row at its score, in a lane for each true class, with the threshold as a bar."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from prviz.core.frames import Frame, follows_each_row
from prviz.core.scores import Scores
from prviz.marks import Mark, Rect
from prviz.marks.geometry import Box
from prviz.marks.page import DataScale, PlotArea
from prviz.marks.typesetting import line
from prviz.panels.base import Panel, SizeHint
from prviz.panels.parts.dots import DotScale, LargeDots, SmallDots
from prviz.panels.parts.histogram import Bins, CountScale, Histogram
from prviz.panels.parts.plot import Scale, score_scale, stroke, x_axis
from prviz.scene.panels import MOST_DOTS
from prviz.style.scale import LINE, PILL, Gap, Size, Stroke

_LEAST_WIDTH, _WIDTH = 420, 660
_WIDEST_NAME = 110
_LEAST_LANE, _LANE, _LEAST_LANE_FOR_NAMES, _THIN_LANE = 56, 108, 90, 22
_PILES = 200
"""Columns in which dots are counted, to tell whether they would bury each other."""


class ScoresPanel(Panel):
    on_score_axis = shows_threshold = True

    @cached_property
    def _style(self) -> str:
        context, wanted = self.context, self.settings.style
        if wanted == "histogram" or (context.crowded and wanted == "auto"):
            return "histogram"
        if follows_each_row(context.models) and not context.data_moves:
            return "large"
        return "dots" if wanted == "dots" or all(map(self._dots_would_show, context.every_model())) else "histogram"

    def _dots_would_show(self, model: Scores) -> bool:
        model = model.original
        if not model.whole or model.size > MOST_DOTS / len(self.context.models):
            return False
        piles = [
            np.bincount((self.context.axis.position(group.individuals()) * _PILES).astype(int))
            for group in model.groups
        ]
        buried = sum(int(pile[pile > 25 + model.size / _PILES].sum()) for pile in piles)
        # The lanes of compared models are too thin for bars to do much better.
        return buried <= model.size * (1 / 3 if self._strips == 1 else 2 / 3)

    @cached_property
    def _counts(self) -> tuple[Bins, CountScale]:
        bins = Bins.of(self.context)
        return bins, CountScale.of(self.context, bins)

    @cached_property
    def _dot_scale(self) -> DotScale:
        return DotScale.of(self.context)

    @cached_property
    def _scale(self) -> Scale:
        return score_scale(self.context, self.language.word("score"))

    @property
    def _strips(self) -> int:
        """A crowd of models shares one pair of lanes."""
        return 1 if self.context.crowded else len(self.context.models)

    @property
    def _class_names(self) -> list[str]:
        return [self.language.word("positive" if positive else "negative") for positive in self.context.classes]

    @property
    def _count_title(self) -> str:
        scale = self._counts[1]
        title = self.language.say("per_bar" if scale.whole else "weight_per_bar")
        return self.language.say("log_scale", label=title) if scale.floor else title

    @cached_property
    def _corner(self) -> float:
        """The width of the count scale's title, over its ticks; or 0 if it must go in the subtitle."""
        if self._style != "histogram" or self._strips > 1:
            return 0
        width = self.type.width(self._count_title)
        width = width if width <= _WIDEST_NAME else self.type.narrowest([self._count_title], 2)
        return width + Gap.M if width <= 1.4 * _WIDEST_NAME else 0

    def legend(self) -> str:
        language = self.language
        if self._style == "histogram":
            pooled = language.say("pooled", count=len(self.context.models))
            return " · ".join([pooled] * self.context.crowded + [self._count_title] * (not self._corner))
        if (weight := self._dot_scale.weight) != 1:
            return language.say("dots_grouped", count=language.compact(weight, 2))
        return language.say("dots" if "item" in language.own or "items" not in language.own else "dots_unnamed")

    def notices(self) -> list[str]:
        left_out = any(isinstance(lane, LargeDots) and lane.names_left_out for lane in self._lanes)
        return ["the rows' names do not fit beside their dots. Shorten them, or use the table panel."] * left_out

    def _tick_room(self) -> float:
        if self._style != "histogram":
            return Gap.M + Gap.XS * (self._style == "large")
        ticks = [tick for height in (_THIN_LANE, _LEAST_LANE, _LANE, 1000) for tick in self._counts[1].ticks(height)]
        return self.type.width(map(self.language.compact, ticks)) + Gap.M + Gap.XS

    def least_gutter(self) -> float:
        names = self.type.width(self._class_names, bold=True)
        if names > _WIDEST_NAME:
            names = min(
                self.type.narrowest(self._class_names, 2 if self._strips == 1 else 1, bold=True), 1.4 * _WIDEST_NAME
            )
        return max(names + self._tick_room(), self._corner)

    def _name_lines(self, width: float) -> int:
        names = [self.context.model_name(model) for model in self.context.models]
        return min(2, self.type.depth(names, width - self._pill_width - Gap.M, bold=True))

    def size_hints(self) -> Sequence[SizeHint]:
        axis, gutter = self._scale.depth(self.type, _LEAST_WIDTH), self.least_gutter()
        lines = min(4, self.type.depth(self._class_names, gutter - self._tick_room(), bold=True))
        if self._strips > 1:
            lane = max(_THIN_LANE, LINE * min(2, lines))

            def hint(width: float) -> SizeHint:
                head = LINE * self._name_lines(width) + Gap.S + Gap.XS
                return SizeHint(
                    width,
                    axis + self._strips * (head + 2 * lane),
                    _WIDTH,
                    axis + self._strips * (head + 4 * _THIN_LANE),
                )

            return [hint(_WIDTH), hint(_LEAST_WIDTH)] if self._name_lines(_LEAST_WIDTH) > 1 else [hint(_LEAST_WIDTH)]
        lane = max(_LEAST_LANE_FOR_NAMES if self._style == "large" else _LEAST_LANE, LINE * lines)
        rest = axis + PILL + Gap.M + Gap.S
        return [SizeHint(_LEAST_WIDTH, rest + 2 * lane, _WIDTH, rest + 2 * max(lane, _LANE))]

    def _says(self, frame: Frame, index: int) -> str:
        if self._strips == 1:
            return self.context.describer.labelled("threshold", frame)
        value = self.language.threshold(frame.points[index].threshold, self.context.axis)
        return f"{self.language.word('threshold')} {value}"

    @cached_property
    def _pill_width(self) -> float:
        texts = (self._says(frame, index) for frame in self.context.frames for index in range(self._strips))
        return self.type.width(texts, bold=True) + Gap.M + Gap.S

    def lay_out(self, box: Box) -> None:
        context, name, scale, alone = self.context, self.name, self._scale, self._strips == 1
        gutter = max(self.gutter, scale.overhang(self.type, 0))
        self._box, self._area = (
            box,
            box.inset(gutter, 0, scale.overhang(self.type, -1), scale.depth(self.type, box.width)),
        )
        area, head = self._area, PILL + Gap.S + Gap.XS if alone else LINE * self._name_lines(box.width) + Gap.XS
        self._fixed = x_axis(name, self.type, area, scale, box)
        self._lanes: list[SmallDots | LargeDots | Histogram] = []
        self._rows = area.rows([1] * self._strips, gap=Gap.S)
        self._head = head
        for index, strip in enumerate(self._rows):
            prefix = name if alone else f"{name}.{index}"
            rows = strip.inset(top=head, bottom=Gap.XS * (self._style != "histogram")).rows(
                [1, 1], gap=Gap.S + Gap.XS if alone else 2
            )
            lanes = dict(zip(context.classes, rows, strict=True))
            for (positive, lane), text in zip(lanes.items(), self._class_names, strict=True):
                role, place = (
                    "positive" if positive else "negative",
                    Box(box.left, lane.top, area.left - self._tick_room(), lane.bottom),
                )
                self._fixed += self.type.paragraph(
                    f"{prefix}.{role}.name", place.padded(-0.01, 0), text, Size.SMALL, role, "right", bold=True
                )
            if not alone:
                place = Box(box.left, strip.top, box.right - self._pill_width - Gap.M, strip.top + head - Gap.XS)
                self._fixed += self.type.paragraph(
                    f"{prefix}.name",
                    place,
                    context.model_name(context.models[index]),
                    Size.SMALL,
                    context.model_colour(index),
                    bold=True,
                )
            self._lanes += self._fill(prefix, lanes, index)
        self._fixed += [mark for lane in self._lanes for mark in getattr(lane, "backdrop", ())]
        if self._corner:
            corner = Box(box.left, box.top - 2, area.left - Gap.M + 1, box.top + 2 * LINE - 2)
            self._fixed += self.type.paragraph(
                f"{name}.y.title", corner, self._count_title, Size.SMALL, "muted", "right"
            )
        self.plots = [PlotArea(name, area.inset(top=head), scale.data, DataScale(), f"{name}.bar")]

    def _fill(self, name: str, lanes: dict[bool, Box], index: int) -> Sequence[SmallDots | LargeDots | Histogram]:
        context = self.context
        indices = range(len(context.models)) if context.crowded else [index]
        if self._style == "large":
            return [LargeDots(name, lanes, context, self.type)]
        if self._style == "dots":
            return [
                SmallDots(name, lane, context, at, positive, self._dot_scale)
                for positive, lane in lanes.items()
                for at in indices
            ]
        return [Histogram(name, lane, context, indices, positive, *self._counts) for positive, lane in lanes.items()]

    def marks(self, frame: Frame) -> list[Mark]:
        context, area, alone = self.context, self._area, self._strips == 1
        xs = [area.left + context.position(at) * area.width for at in frame.points]
        width = Stroke.HAIR if len(set(xs)) > 1 and alone else 2
        bars: list[Mark] = []
        for index, x in enumerate(xs):
            strip, colour = self._rows[index * (not alone)], "ink" if alone else context.model_colour(index)
            bars.append(
                stroke(
                    f"{self.name}.bar",
                    x,
                    strip.top + (PILL if alone else self._head),
                    x,
                    strip.bottom,
                    colour,
                    width,
                )
            )
            if not alone:
                bars.append(
                    line(
                        f"{self.name}.{index}.threshold",
                        self._box.right,
                        strip.top + LINE / 2,
                        self._says(frame, index),
                        Size.SMALL,
                        colour,
                        "right",
                    )
                )
        lanes = [mark for lane in self._lanes for mark in lane.marks(frame)]
        # Large dots are few, and the bar passes behind them.
        layers = [*dict.fromkeys(bars), *lanes] if self._style == "large" else [*lanes, *dict.fromkeys(bars)]
        return [*self._fixed, *layers, *(self._pill(frame, (min(xs) + max(xs)) / 2) if alone else ())]

    def _pill(self, frame: Frame, x: float) -> list[Mark]:
        """With the two decisions at its sides, while there is room for them."""
        name, area, language = self.name, self._area, self.language
        room = Box(area.left - Gap.S, area.top, min(area.right + Gap.S, self._box.right), area.top + PILL)
        width = min(self._pill_width, room.width)
        pill = room.span(min(max(x - width / 2, room.left), room.right - width), width)
        marks: list[Mark] = [Rect(f"{name}.pill", pill, "ink", radius=PILL / 2)]
        marks += self.type.paragraph(
            f"{name}.threshold", pill.padded(Gap.S, 0), self._says(frame, 0), Size.SMALL, "auto", "center", True, "ink"
        )
        if len(low := {model.lower_is_positive for model in frame.models}) == 1:
            left, right = ("flagged", "not_flagged") if low.pop() else ("not_flagged", "flagged")
            for term, text, side, at in (
                (left, f"← {language.word(left)}", -1, pill.left - Gap.S),
                (right, f"{language.word(right)} →", 1, pill.right + Gap.S),
            ):
                bold = term == "flagged"
                if room.left <= at + side * self.type.width(text, bold=bold) <= room.right:
                    marks.append(
                        line(
                            f"{name}.{term}",
                            at,
                            pill.y,
                            text,
                            Size.SMALL,
                            "ink" if bold else "muted",
                            "left" if side > 0 else "right",
                            bold,
                        )
                    )
        return marks
