"""Total cost against the threshold, zoomed to where the choice lies."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from prviz.core.axis import round_ticks
from prviz.core.costs import Prices
from prviz.core.dataset import DataState
from prviz.core.frames import Frame, OperatingPoint
from prviz.core.rules import cheapest
from prviz.core.scores import Array, Scores
from prviz.core.thresholds import shortest
from prviz.marks import Line, Mark, Points
from prviz.marks.geometry import Box
from prviz.marks.page import DataScale
from prviz.panels.base import Panel, SizeHint
from prviz.panels.parts.labels import Label, Labels, legend_height
from prviz.panels.parts.placing import LabelPlacer, along
from prviz.panels.parts.plot import Plot, Scale, point, point_radius, score_scale, stroke
from prviz.panels.parts.threshold_plot import cursors, placer_for, ruled_out, steps
from prviz.style.scale import LINE, Radius, Stroke
from prviz.style.theme import MOST_COLOURED_MODELS
from prviz.text.language import HIDDEN

_LEAST_WIDTH, _WIDTH = 400, 660
_LEAST_HEIGHT, _HEIGHT = 160, 205
_HEADROOM = 1.2
_WORTH_REACHING = 2.5
"""The scale grows up to this many times to hold the cost of flagging nobody, and half as readily to hold it all."""


class CostPanel(Panel):
    heading = "cost"
    on_score_axis = True

    @property
    def _prices(self) -> Prices:
        assert self.context.prices is not None
        return self.context.prices

    def _money(self, amount: float) -> str:
        return self.language.money(amount, self._prices.currency)

    def _rough(self, amount: float) -> str:
        return self.language.with_currency(self.language.compact(amount), self._prices.currency)

    def note(self, frame: Frame) -> str:
        language = self.language
        return ", ".join(
            language.say(
                "price",
                price=price if isinstance(price, str) else self._money(price),
                cell=language.word(f"{cell}_short"),
            )
            for cell, price in self._prices.by_cell.items()
        )

    def titled(self, frame: Frame) -> str:
        if len(frame.points) > 1:
            return self.title
        total = HIDDEN if "cost" in frame.emphasis.hidden else self._money(frame.points[0].cost or 0)
        return self.language.say("labelled", name=self.title, value=total) if self.title else total

    @cached_property
    def _scale(self) -> Scale:
        """High enough for the cheaper of flagging everybody and nobody, which is what a threshold has to beat."""
        prices = self._prices
        costs = [
            np.append(prices.of_nobody(model), prices.along(model, model.outline))
            for model in self.context.every_model()
        ]
        floor = min(0.0, *(float(each.min()) for each in costs))
        height = max(max(min(each[0], each[-1]) - floor, 1.5 * (each.min() - floor)) for each in costs) * _HEADROOM
        nobody, peak = max(each[0] for each in costs) - floor, max(each.max() for each in costs) - floor
        stops = [(at.cost or 0) - floor for frame in self.context.rests for at in frame.points]
        height = max([height, *(cost * _HEADROOM for cost in (nobody, *stops) if cost <= _WORTH_REACHING * height)])
        height = peak if not height or peak <= height * _WORTH_REACHING / 2 else height
        ticks = [float(tick) for tick in round_ticks(floor, float(floor + height) if height else 1.0, 5)]
        low, high = ticks[0], ticks[-1]
        rows = [
            [(step / count, self._rough(low + (high - low) * step / count)) for step in range(count + 1)]
            for count in range(len(ticks) - 1, 0, -1)
            if count == 2 or (len(ticks) - 1) % count == 0
        ]
        return Scale(rows, data=DataScale(low, high))

    def least_gutter(self) -> float:
        return self._scale.breadth(self.type, _HEIGHT)

    def size_hints(self) -> Sequence[SizeHint]:
        listed = len(self.context.models) > 1 or self.context.data_moves
        extra = legend_height(self.type, self._cheapest_labels(), _LEAST_WIDTH) + LINE if listed else 0
        return [SizeHint(_LEAST_WIDTH, _LEAST_HEIGHT + extra, _WIDTH, _HEIGHT + extra)]

    @cached_property
    def _cheapest(self) -> Callable[[DataState], list[OperatingPoint]]:
        def of(model: Scores) -> OperatingPoint:
            threshold = shortest(cheapest(model, self._prices), model, self.context.axis)
            return OperatingPoint(threshold, model.counts(threshold.value), self._prices.total(model, threshold.value))

        return lru_cache(maxsize=16)(lambda data: [of(model) for model in self.context.dataset.at(data)])

    def _label(self, name: str, says: Callable[[Frame], str], colour: str, **rest: Any) -> Label:
        widest = max(map(says, self.context.samples), key=len) + "00" * self.context.data_moves
        return Label(
            f"{self.name}.{name}",
            widest,
            colour,
            live=lambda frame: "" if "cost" in frame.emphasis.hidden else says(frame),
            **rest,
        )

    def _cheapest_labels(self, anchors: Points | None = None) -> list[Label]:
        context, language = self.context, self.language

        def says(index: int, frame: Frame) -> str:
            best = self._cheapest(frame.data)[index]
            text = language.say(
                "cheapest_at",
                cost=self._money(best.cost or 0),
                threshold=language.threshold(best.threshold, context.axis),
            )
            return f"{context.model_name(frame.models[index])} · {text}" if len(frame.points) > 1 else text

        if len(context.models) == 1:
            return [
                self._label(
                    "cheapest", partial(says, 0), "ink", anchors=anchors, swatch="marker", bold=True, leader=True
                )
            ]
        if len(context.models) > MOST_COLOURED_MODELS:
            return [self._label("cheapest", lambda frame: language.word("cheapest"), "muted", swatch="marker")]
        return [
            self._label(f"cheapest.{at}", partial(says, at), context.model_colour(at), bold=True)
            for at in range(len(context.models))
        ]

    def lay_out(self, box: Box) -> None:
        self._labels = Labels(self.type, box, self._draft)
        self.plots = [self._plot.described(self.name, f"{self.name}.bar")]

    def _draft(self, box: Box) -> tuple[LabelPlacer, list[Label], Box]:
        context, language, prices = self.context, self.language, self._prices
        self._plot = plot = Plot(
            self.name, self.type, box, score_scale(context, language.word("threshold")), self._scale, self.gutter
        )
        self._lines = lru_cache(maxsize=2)(self._lines_at)
        self._ruled_out = lru_cache(maxsize=2)(
            lambda bound, data: ruled_out(plot, context.axis, context.dataset.at(data), bound)
        )
        placer, top, still = placer_for(plot, context), self._scale.data.high, not context.data_moves
        lines = self._lines(context.states[0])
        for each in lines:
            placer.add(f"{self.name}.cut_off" if ".curve" in each.name else each.name, each.points)

        def nobody(frame: Frame) -> str:
            costs = sorted({prices.of_nobody(model) for model in frame.models})
            amount = self._money(costs[0]) if len(costs) == 1 else f"{self._rough(costs[0])} – {self._rough(costs[-1])}"
            return language.say("nobody_named" if "not_flagged" in language.own else "nobody", cost=amount) + " ↑" * (
                costs[-1] > top
            )

        def peak(frame: Frame) -> str:
            highest = max(
                max(prices.along(model, model.outline).max(), prices.of_nobody(model)) for model in frame.models
            )
            return language.say("rises_to", cost=self._rough(highest)) if highest > top else ""

        x, y = self._place(self._cheapest(context.states[0])[0])
        placer.add(f"{self.name}.cheapest", Points((x,), (y,)))
        labels = self._cheapest_labels(Points((x,), (y,)) if still else None)
        level = [each.points for each in lines if each.name.endswith(".nobody")]
        side = plot.area.left if context.models[0].lower_is_positive else plot.area.right
        anchors = along(level[0], side) if level else Points((side,), (plot.area.top,))
        is_drawn = any(prices.of_nobody(model) <= top for model in context.every_model())
        labels.append(
            self._label(
                "nobody",
                nobody,
                "muted",
                anchors=anchors if still and len(level) < 2 else None,
                swatch="dashed" if is_drawn else "none",
            )
        )
        if any(map(peak, context.samples)):
            curve = lines[-1].points
            exits = Points(
                curve.xs[curve.ys <= plot.area.top][:1],
                [plot.area.top + LINE / 2][: int(np.any(curve.ys <= plot.area.top))],
            )
            labels.insert(
                0, self._label("cut_off", peak, "muted", anchors=exits if still else None, swatch="none", leader=True)
            )
        return placer, labels, plot.extent

    def _share(self, cost: Array | float) -> Array:
        scale = self._scale.data
        return np.asarray(np.maximum((cost - scale.low) / (scale.high - scale.low), 0))

    def _place(self, at: OperatingPoint) -> tuple[float, float]:
        return float(self._plot.x(self.context.position(at))), float(
            self._plot.y(min(1.0, float(self._share(at.cost or 0))))
        )

    def _lines_at(self, data: DataState) -> list[Line]:
        context, plot, prices, models = self.context, self._plot, self._prices, self.context.dataset.at(data)
        levels = [float(self._share(prices.of_nobody(model))) for model in models]
        lines = [
            stroke(
                f"{self.name}.nobody",
                plot.area.left,
                y,
                plot.area.right,
                y,
                "rule" if context.crowded else "muted",
                Stroke.HAIR,
                Stroke.DASHED,
            )
            for y in dict.fromkeys(float(plot.y(level)) for level in levels if level <= 1)
        ]
        for index, (model, level) in enumerate(zip(models, levels, strict=True)):
            points = steps(plot, context.axis, model, self._share(prices.along(model, model.outline)), level)
            lines.append(
                Line(
                    f"{self.name}.curve.{index}",
                    points,
                    context.model_colour(index),
                    Stroke.HAIR if context.crowded else Stroke.BOLD,
                )
            )
        return lines

    def marks(self, frame: Frame) -> list[Mark]:
        context, plot, emphasis = self.context, self._plot, frame.emphasis
        marks = [*plot.grid]
        if emphasis.bound and emphasis.bound.subject not in emphasis.hidden:
            marks.append(self._ruled_out(emphasis.bound, frame.data))
        marks += cursors(plot, context, frame.points)
        if "cost" in emphasis.hidden:
            return marks + plot.question()
        marks += self._labels.marks(frame) + self._lines(frame.data)
        radius = point_radius(context)
        marker = min(radius, Radius.MARKER)
        for index, (best, at) in enumerate(zip(self._cheapest(frame.data), frame.points, strict=True)):
            colour = context.model_colour(index)
            marks.append(point(f"{self.name}.cheapest", *self._place(best), colour, marker, hollow=True))
            if (at.cost or 0) <= self._scale.data.high:
                marks.append(point(f"{self.name}.point", *self._place(at), colour, radius))
        return marks
