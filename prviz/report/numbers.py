"""A scene's numbers as data: unrounded, with `None` where a value is undefined."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from prviz.core.costs import Prices
from prviz.core.dataset import changed
from prviz.core.differences import Two, are_paired, area_difference, changes_between, share_difference
from prviz.core.families import chooser_for, family_of, merged, share_their_rows
from prviz.core.intervals import AREAS, Interval, area_interval, is_a_share, share_interval
from prviz.core.metrics import METRICS, NOT_OVER_CLASSES
from prviz.core.points import own_spec
from prviz.core.rules import UnmetRuleError, bound_on_validation, meets, threshold_for
from prviz.core.scores import CELLS, Counts, Scores
from prviz.core.specs import THE_DECISION, ThresholdSpec
from prviz.errors import blaming
from prviz.report.visits import visits_of
from prviz.scene.model import Scene
from prviz.timeline.states import Visit

Numbers = dict[str, Any]

_AMOUNTS = {"size", "positives", "cost", "cost_of_flagging_nobody", *AREAS, *CELLS, *METRICS}


def metrics(scene: Scene, models: Sequence[Scores], specs: Sequence[ThresholdSpec] | None = None) -> Numbers:
    return numbers_at(scene, models, visits_of(scene, models, specs))


def numbers_at(scene: Scene, models: Sequence[Scores], visits: Sequence[Visit]) -> Numbers:
    each = [
        _about(model, scene.prices, scene.intervals) | {"at": [_entry(scene, models, index, at) for at in visits]}
        for index, model in enumerate(models)
    ]
    numbers: Numbers = {"models": each}
    # The classes share their rows, so their sum and their difference have no interval.
    level = None if share_their_rows(models) else scene.intervals
    if family_of(models):
        numbers |= {"all": _together(models, visits, each, scene.prices, level), "mean": _combined("mean", each, _mean)}
        if share_their_rows(models):
            for entry in numbers["all"]["at"] + numbers["mean"]["at"]:
                entry |= dict.fromkeys(NOT_OVER_CLASSES)
    if len(models) == 2:
        numbers["difference"] = _difference((models[0], models[1]), visits, each, level)
    return numbers


def _together(
    models: Sequence[Scores],
    visits: Sequence[Visit],
    each: Sequence[Numbers],
    prices: Prices | None,
    level: float | None,
) -> Numbers:
    together: Numbers = _about(merged(models), prices, level) | {"name": "all", "at": []}
    for turn, visit in enumerate(visits):
        entry = _summed([model["at"][turn] for model in each], level)
        if moved := _moved(visit):
            entry |= moved | _areas(merged([changed(model, visit.state) for model in models]), prices)
        together["at"].append(entry)
    return together


def _mean(values: Sequence[float | None]) -> float | None:
    defined = [value for value in values if value is not None]
    return fmean(defined) if defined else None


def _less(values: Sequence[float | None]) -> float | None:
    first, second = values
    return None if first is None or second is None else second - first


def _combined(name: str, models: Sequence[Numbers], combine: Callable[[list[Any]], float | None]) -> Numbers:
    """Shaped like a model."""

    def of(entries: Sequence[Numbers]) -> Numbers:
        return {key: combine([entry[key] for entry in entries]) for key in entries[0] if key in _AMOUNTS}

    at = [_shared_by(entries) | of(entries) for entries in zip(*(model["at"] for model in models), strict=True)]
    return {"name": name, **of(models), "at": at}


def _shared_by(entries: Sequence[Numbers]) -> Numbers:
    """The threshold is `None` unless they all share one."""
    return {
        key: value if all(entry[key] == value for entry in entries) else None
        for key, value in entries[0].items()
        if key in ("threshold", "prevalence", "separation")
    }


def _difference(models: Two, visits: Sequence[Visit], each: Sequence[Numbers], level: float | None) -> Numbers:
    numbers = _combined("difference", each, _less)
    if level:
        numbers["intervals"] = {name: _as_list(area_difference(name, models, level)) for name in AREAS}
    for visit, entry, *own in zip(visits, numbers["at"], each[0]["at"], each[1]["at"], strict=True):
        two = changed(models[0], visit.state), changed(models[1], visit.state)
        first, second = (THE_DECISION.value if at["threshold"] is None else at["threshold"] for at in own)
        if level:
            shares = filter(is_a_share, METRICS)
            entry["intervals"] = {
                name: _as_list(share_difference(name, two, (first, second), level)) for name in shares
            }
        if are_paired(two):
            entry |= changes_between(two, (first, second))._asdict()
    return numbers


def _about(model: Scores, prices: Prices | None, level: float | None) -> Numbers:
    numbers = {"name": model.name, "size": model.size, "positives": model.positives.total} | _areas(model, prices)
    if model.lower_is_positive:
        numbers["lower_is_positive"] = True
    if level:
        numbers["intervals"] = {name: _as_list(area_interval(name, model, level)) for name in AREAS}
    return numbers


def _areas(model: Scores, prices: Prices | None) -> Numbers:
    numbers = {name: getattr(model, name) if model.has_scores else None for name in AREAS}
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
        numbers["met"] = meets(spec.bound, chooser, threshold)
    if model.chosen_on and chooser.chosen_on and spec.kind == "rule":
        numbers["chosen_on"] = {"name": model.chosen_on.name} | _counted(model.chosen_on, threshold, prices, None)
        if bound := bound_on_validation(spec.bound, chooser):
            numbers["chosen_on"]["met"] = meets(bound, chooser.chosen_on, threshold)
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
    counts = Counts(*(sum(entry[cell] for entry in entries) for cell in CELLS))
    numbers = _shared_by(entries) | _of_counts(counts, level)
    if "cost" in entries[0]:
        numbers["cost"] = math.fsum(entry["cost"] for entry in entries)
    if "met" in entries[0]:
        numbers["met"] = all(entry.get("met", True) for entry in entries)
    return numbers


def _as_list(interval: Interval | None) -> list[float] | None:
    return None if interval is None else list(interval)
