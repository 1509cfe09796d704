"""Total cost against the threshold, zoomed to where the choice lies."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np

from prviz.boxes.labels import Label, Swatch
from prviz.boxes.node import Span
from prviz.boxes.plot import Layer, Obstacle
from prviz.boxes.scale import Axes, Scale
from prviz.core.costs import Prices
from prviz.core.points import cheapest_threshold
from prviz.core.scores import Array, Scores
from prviz.core.specs import Bound
from prviz.core.thresholds import Threshold
from prviz.marks import Line, Mark, point, segment
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import PanelKind, PanelSettings, Shape, Titled
from prviz.panels.parts.scales import rounded_scale
from prviz.panels.parts.threshold_plot import data_and_bounds, steps, threshold_plot
from prviz.style.scale import Radius, Stroke

_HEIGHT = Span(105, 150)
_HEADROOM = 1.2
_WORTH_REACHING = 2.5
"""The scale grows up to this many times to hold the cost of flagging nobody, and half as readily to hold it all."""
_REVEALS = ("cost",)


def cost(context: PanelContext, settings: PanelSettings) -> Titled:
    assert context.stage.prices is not None
    costs = _CostLayers(context, context.stage.prices)
    layers = [costs.nobody(), costs.curves(), costs.cheapest(), costs.points()]
    language = context.language
    return Titled(
        threshold_plot(context, costs.scale, layers, _HEIGHT),
        heading=language.say("cost_each") if context.sizes_differ else language.word("cost"),
        total=lambda view: view.value("cost").text if len(view.indices) == 1 else "",
        note=costs.price_list(),
    )


@dataclass(frozen=True, eq=False)
class _CostLayers:
    context: PanelContext
    prices: Prices

    def _money(self, amount: float) -> str:
        return self.context.language.money(amount, self.prices.currency)

    def _rough(self, amount: float) -> str:
        language = self.context.language
        return language.with_currency(language.compact(amount), self.prices.currency)

    def price_list(self) -> str:
        language = self.context.language
        return ", ".join(
            language.say(
                "price",
                price=price if isinstance(price, str) else self._money(price),
                cell=language.word(f"{cell}_short"),
            )
            for cell, price in self.prices.by_cell.items()
        )

    def _all_of(self, model: Scores) -> Array:
        """From flagging nobody to flagging everybody."""
        totals = np.append(self.prices.of_nobody(model), self.prices.along(model, model.outline))
        return np.asarray(totals / self._rows(model))

    def _rows(self, model: Scores) -> float:
        """What a total is shared among. A smaller group would otherwise look cheaper."""
        return model.size if self.context.sizes_differ else 1

    def _of_nobody(self, model: Scores) -> float:
        return self.prices.of_nobody(model) / self._rows(model)

    @cached_property
    def scale(self) -> Scale:
        """High enough for the cheaper of flagging everybody and nobody, which is what a threshold has to beat."""
        extremes = self.context.extremes
        costs = [self._all_of(model) for model in extremes.every_model()]
        floor = min(0.0, *(float(each.min()) for each in costs))
        costs = [each - floor for each in costs]
        height = _HEADROOM * max(max(min(each[0], each[-1]), 1.5 * each.min()) for each in costs)
        rests = [view for view in extremes.rests if view.is_a_rest]
        stops = [(view.compared("cost", index).number or 0) - floor for view in rests for index in view.indices]
        wanted = [max(each[0] for each in costs), *stops]
        height = max([height, *(cost * _HEADROOM for cost in wanted if cost <= _WORTH_REACHING * height)])
        peak = max(each.max() for each in costs)
        if not height or peak <= height * _WORTH_REACHING / 2:
            height = peak
        return rounded_scale(self.context, (floor, floor + height if height else 1), self._rough)

    def curves(self) -> Layer:
        context, name, top = self.context, self.context.name, self.scale.data.high

        def draw(axes: Axes, view: View) -> Iterator[Mark]:
            for index, model in enumerate(view.models):
                costs = self._all_of(model)
                points = steps(axes, model, costs[1:], costs[0])
                series = context.look.series[index]
                yield Line(f"{name}.curve.{index}", points, series.colour, series.width, series.dashes)

        @lru_cache(maxsize=4)
        def highest(models: tuple[Scores, ...]) -> float:
            return float(max(self._all_of(model).max() for model in models))

        def peak(view: View) -> str:
            cost = highest(view.models)
            return context.language.say("rises_to", cost=self._rough(cost)) if cost > top else ""

        nobody, *_, everybody = self._all_of(context.models[0])
        is_on_the_right = (everybody > nobody) == context.models[0].lower_is_positive
        label = Label(f"{name}.curve.0", peak, context.quiet, is_on_the_right, Swatch.NONE)
        return Layer(draw, _REVEALS, [label], changes_with=lambda view: view.data, is_subject=True)

    def nobody(self) -> Layer:
        context, name, top = self.context, f"{self.context.name}.nobody", self.scale.data.high

        def costs(view: View) -> list[float]:
            return sorted({self._of_nobody(model) for model in view.models})

        def draw(axes: Axes, view: View) -> Iterator[Mark]:
            colour, box = "rule" if len(costs(view)) > 1 else "muted", axes.box
            for turn, y in enumerate(float(axes.y(cost)) for cost in costs(view) if cost <= top):
                yield segment(name, (box.left, y), (box.right, y), colour, dashes=Stroke.DASHED, which=str(turn))

        def says(view: View) -> str:
            least, most = costs(view)[0], costs(view)[-1]
            amount = self._money(least) if least == most else f"{self._rough(least)} – {self._rough(most)}"
            text = context.language.say(
                "nobody_named" if "not_flagged" in context.language.own else "nobody", cost=amount
            )
            return f"{text} ↑" if most > top else text

        is_drawn = any(self._of_nobody(model) <= top for model in context.extremes.every_model())
        label = Label(
            name,
            says,
            context.quiet,
            near=0 if context.models[0].lower_is_positive else 1,
            swatch=Swatch.LINE if is_drawn else Swatch.NONE,
            dashes=Stroke.DASHED,
            listed=context.extremes.data_moves or not is_drawn,
        )
        return Layer(draw, _REVEALS, [label], changes_with=lambda view: view.data)

    def cheapest(self) -> Layer:
        """The best that the rule allows, on the rows that are shown."""
        context, language, name = self.context, self.context.language, f"{self.context.name}.cheapest"
        count = len(context.models)

        @lru_cache(maxsize=2 * count + 16)
        def best(model: Scores, bound: Bound | None) -> tuple[Threshold, float] | None:
            if (threshold := cheapest_threshold(model, self.prices, bound, context.axis)) is None:
                return None
            return threshold, self.prices.total(model, threshold.value) / self._rows(model)

        def draw(axes: Axes, view: View) -> Iterator[Mark]:
            radius = min(context.look.series[0].radius, Radius.MARKER)
            for index, model in enumerate(view.models):
                if found := best(model, view.bound_of(index)):
                    x = float(context.axis.clamped(found[0].shown))
                    if at := axes.inside(x, found[1]):
                        yield point(name, at, context.model_colour(index), radius=radius, hollow=True, which=str(index))

        def says(view: View) -> str:
            if count > 1:
                text = language.say("allowed") if view.bound else language.word("cheapest")
            elif found := best(view.models[0], view.bound_of(0)):
                phrase = "allowed_at" if view.bound_of(0) else "cheapest_at"
                where = language.threshold(found[0], context.axis)
                text = language.say(phrase, cost=self._money(found[1]), threshold=where)
            else:
                return ""
            return language.say("in_hindsight", name=text) if view.is_validated else text

        # Where a rule has chosen, its own cost is the one to stand out.
        is_chosen = any(view.is_validated or view.bound for view in context.extremes.rests)
        style = context.quiet if is_chosen or count > 1 else context.style.but(bold=True)
        moves = context.extremes.data_moves or len({view.bound for view in context.extremes.views}) > 1
        ring = partial(point, colour=style.colour, radius=Radius.MARKER, hollow=True)
        label = Label(name, says, style, swatch=Swatch.NONE, marker=ring, listed=moves or count > 1)
        return Layer(draw, _REVEALS, [label], changes_with=data_and_bounds)

    def points(self) -> Layer:
        context = self.context

        def draw(axes: Axes, view: View) -> Iterator[Mark]:
            for index in view.indices:
                if at := axes.inside(view.threshold(index), view.compared("cost", index).number or 0):
                    series = context.look.series[index]
                    yield point(f"{context.name}.point", at, series.colour, radius=series.radius, which=str(index))

        def says(index: int, view: View) -> str:
            name = context.model_name(index)
            cost = view.compared("cost", index).text
            return context.language.say("labelled", name=name, value=cost) if view.indices else name

        named = context.look.series if len(context.models) > 1 and context.look.names_each_curve else ()
        labels = [context.label(f"chosen.{index}", partial(says, index), each) for index, each in enumerate(named)]
        return Layer(draw, _REVEALS, labels, Obstacle.NONE)


PANEL = PanelKind(
    "Total cost against the threshold, with its minimum. Needs `costs`.",
    cost,
    shape=Shape.STRIP,
    needs=("data", "scores", "costs"),
    compares_models=True,
)
