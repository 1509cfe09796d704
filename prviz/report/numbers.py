"""A scene's numbers as data: unrounded, with `None` where a value is undefined."""

import math
from collections.abc import Sequence
from typing import Any

from prviz.core.costs import Prices
from prviz.core.dataset import changed
from prviz.core.families import chooser_for, family_of, merged
from prviz.core.intervals import AREAS, area_interval, is_a_share, share_interval
from prviz.core.metrics import METRICS, NOT_OVER_CLASSES
from prviz.core.points import own_spec
from prviz.core.rules import UnmetRuleError, bound_on_validation, threshold_for, within
from prviz.core.scores import CELLS, Counts, Scores
from prviz.core.specs import ThresholdSpec
from prviz.errors import blaming
from prviz.report.visits import visits_of
from prviz.scene.model import Scene
from prviz.timeline.states import Visit

Numbers = dict[str, Any]


def metrics(scene: Scene, models: Sequence[Scores], specs: Sequence[ThresholdSpec] | None = None) -> Numbers:
    return numbers_at(scene, models, visits_of(scene, models, specs))


def numbers_at(scene: Scene, models: Sequence[Scores], visits: Sequence[Visit]) -> Numbers:
    each = [
        _about(model, scene.prices, scene.intervals) | {"at": [_entry(scene, models, index, at) for at in visits]}
        for index, model in enumerate(models)
    ]
    if not (family := family_of(models)):
        return {"models": each}
    # The classes share their rows, so their sum has no interval.
    level = scene.intervals if family.kind == "groups" else None
    together: Numbers = _about(merged(models), scene.prices, level) | {"name": "all", "at": []}
    for turn, visit in enumerate(visits):
        entry = _summed([model["at"][turn] for model in each], level)
        if family.kind != "groups":
            entry |= dict.fromkeys(NOT_OVER_CLASSES)
        if moved := _moved(visit):
            entry |= moved | _areas(merged([changed(model, visit.state) for model in models]), scene.prices)
        together["at"].append(entry)
    return {"models": each, "all": together}


def _about(model: Scores, prices: Prices | None, level: float | None) -> Numbers:
    numbers = {"name": model.name, "size": model.size, "positives": model.positives.total} | _areas(model, prices)
    if model.lower_is_positive:
        numbers["lower_is_positive"] = True
    if level:
        numbers["intervals"] = {name: _as_list(area_interval(name, model, level)) for name in AREAS}
    return numbers


def _areas(model: Scores, prices: Prices | None) -> Numbers:
    numbers = {"average_precision": model.average_precision, "roc_auc": model.roc_auc}
    if not model.has_scores:
        numbers = dict.fromkeys(numbers)
    if prices:
        numbers["cost_of_flagging_nobody"] = prices.of_nobody(model)
    return numbers


def _moved(visit: Visit) -> Numbers:
    quantities = {"prevalence": visit.state.prevalence, "separation": visit.state.separation}
    return {name: value for name, value in quantities.items() if value is not None}


def _entry(scene: Scene, models: Sequence[Scores], index: int, visit: Visit) -> Numbers:
    prices, state = scene.prices, visit.state
    with blaming(*visit.key):
        model, spec = changed(models[index], state), own_spec(visit.spec, models, index, state, prices)
        try:
            threshold = threshold_for(spec, model, prices)
        except UnmetRuleError as error:
            # A rule may be out of reach in a sweep, or for a model that the stop does not show.
            if visit.key[:1] != ("sweep",) and state.model in (None, index):
                raise
            threshold = error.nearest
    numbers: Numbers = {"threshold": threshold if model.has_scores else None}
    numbers |= _counted(model, threshold, prices, scene.intervals)
    chooser = chooser_for(model)
    if spec.bound:
        numbers["met"] = bool(within(spec.bound, chooser, chooser.counts(threshold)))
    if model.chosen_on and chooser.chosen_on and spec.kind == "rule":
        numbers["chosen_on"] = {"name": model.chosen_on.name} | _counted(model.chosen_on, threshold, prices, None)
        if bound := bound_on_validation(spec.bound, chooser):
            numbers["chosen_on"]["met"] = bool(within(bound, chooser.chosen_on, chooser.chosen_on.counts(threshold)))
    if state.model is not None:
        numbers |= {"model": models[state.model].name, "shown": state.model == index}
    if moved := _moved(visit):
        numbers |= moved | _areas(model, prices)
    return numbers


def _counted(model: Scores, threshold: float, prices: Prices | None, level: float | None) -> Numbers:
    numbers = _of_counts(model.counts(threshold), level)
    if prices:
        numbers["cost"] = prices.total(model, threshold)
    return numbers


def _of_counts(counts: Counts, level: float | None) -> Numbers:
    numbers: Numbers = vars(counts) | {name: metric.of(counts) for name, metric in METRICS.items()}
    if level:
        numbers["intervals"] = {
            name: _as_list(share_interval(name, counts, level)) for name in filter(is_a_share, METRICS)
        }
    return numbers


def _summed(entries: Sequence[Numbers], level: float | None) -> Numbers:
    """Its threshold is `None` unless they all share one."""
    thresholds = {entry["threshold"] for entry in entries}
    counts = Counts(*(sum(entry[cell] for entry in entries) for cell in CELLS))
    numbers = {"threshold": thresholds.pop() if len(thresholds) == 1 else None} | _of_counts(counts, level)
    if "cost" in entries[0]:
        numbers["cost"] = math.fsum(entry["cost"] for entry in entries)
    if "met" in entries[0]:
        numbers["met"] = all(entry.get("met", True) for entry in entries)
    return numbers


def _as_list(interval: tuple[float, float] | None) -> list[float] | None:
    return None if interval is None else list(interval)
