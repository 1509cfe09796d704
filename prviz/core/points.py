"""From a threshold or a rule to a model's operating point."""

import math
from collections.abc import Sequence
from dataclasses import replace

from prviz.core.axis import Axis
from prviz.core.costs import Prices
from prviz.core.dataset import DataState, changed, index_of
from prviz.core.families import chooser_for
from prviz.core.frames import OperatingPoint
from prviz.core.rules import UnmetRuleError, choose, meets, threshold_for
from prviz.core.scores import CELLS, Counts, Scores
from prviz.core.specs import MIN_COST, Bound, ThresholdSpec
from prviz.core.thresholds import Threshold, as_typed, shortest, typed
from prviz.core.whole_counts import whole_counts
from prviz.errors import PrvizError, listing, quoted


def point_at(threshold: Threshold, model: Scores, prices: Prices | None) -> OperatingPoint:
    counts = model.counts(threshold.value)
    point = OperatingPoint(threshold, counts, rounded=whole_counts(model, counts))
    if prices is None:
        return point
    cost = prices.total(model, threshold.value)
    return replace(point, cost=cost, saving=prices.of_nobody(model) - cost)


def point_for(
    spec: ThresholdSpec, model: Scores, axis: Axis, prices: Prices | None, nearest: bool = False
) -> OperatingPoint:
    """With `nearest`, a rule that cannot be met gives the threshold that comes closest, and no error."""
    if spec.kind == "threshold":
        return point_at(as_typed(spec.value, [model], axis), model, prices)
    try:
        value, reached = threshold_for(spec, model, prices), True
    except UnmetRuleError as error:
        if not nearest:
            raise
        value, reached = error.nearest, False
    chooser = chooser_for(model)
    if spec.kind != "rule" and not chooser.counts(value).flagged:
        return point_at(Threshold(typed(spec.value).shown, 1 if spec.kind == ">" else -1), model, prices)
    point = point_at(shortest(value, [chooser], axis), model, prices)
    met = meets(spec.bound, chooser, value)
    is_validated = model.chosen_on is not None and spec.kind == "rule"
    return replace(point, bound=spec.bound, met=met, reached=reached, validated=is_validated)


def cheapest_threshold(model: Scores, prices: Prices, bound: Bound | None, axis: Axis) -> Threshold | None:
    """Within the bound, on these very rows whatever validation data they have, and as a figure shows it."""
    chooser = chooser_for(model)
    try:
        return shortest(choose(replace(MIN_COST, bound=bound), chooser, prices, model.name), [chooser], axis)
    except PrvizError:
        return None


def own_spec(
    spec: ThresholdSpec, models: Sequence[Scores], index: int, state: DataState, prices: Prices | None
) -> ThresholdSpec:
    """One model's part of a spec, with any earlier model's value filled in. `models` are all, as they were read."""
    if spec.kind != "each":
        return spec
    by_index = {index_of(name, models): own for name, own in spec.each}
    if lacking := [quoted(model.name) for at, model in enumerate(models) if at not in by_index]:
        raise PrvizError(f"gives no point for {listing(lacking)}. Give one for each model.")
    own = by_index[index]
    if own.bound is None or own.bound.like is None:
        return own
    bound, earlier = own.bound, own.bound.like - 1
    if earlier >= index:
        raise PrvizError(
            f"{bound} must name a model that comes before {quoted(models[index].name)}, which is number {index + 1}. "
            "Change the number, or the order of the models."
        )
    other = changed(models[earlier], state)
    others_spec = own_spec(spec, models, earlier, state, prices).in_a_population(state.times)
    threshold = threshold_for(others_spec, other, prices)

    def value_on(table: Scores) -> float:
        value = bound.of(table.counts(threshold))
        if value is None:
            raise PrvizError(f"{bound.subject} is undefined for {quoted(other.name)} there. Give it another point.")
        return value

    there = value_on(other.chosen_on) if other.chosen_on else None
    return replace(own, bound=replace(bound, value=value_on(other), on_validation=there))


def summed(points: Sequence[OperatingPoint]) -> OperatingPoint:
    def total(each: Sequence[Counts]) -> Counts:
        return Counts(*(sum(getattr(counts, cell) for counts in each) for cell in CELLS))

    costs = [point.cost for point in points if point.cost is not None]
    return OperatingPoint(
        points[0].threshold,
        total([point.counts for point in points]),
        math.fsum(costs) if costs else None,
        saving=math.fsum(point.saving for point in points),
        rounded=total([point.shown for point in points]) if points[0].rounded else None,
    )
