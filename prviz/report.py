"""A scene's numbers without a picture: as data, and as a table for the terminal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from prviz.core.axis_choice import axis_for
from prviz.core.costs import Prices
from prviz.core.dataset import Dataset, DataState, changed
from prviz.core.metrics import METRICS
from prviz.core.rules import UnmetRuleError, bound_on_validation, threshold_for, within
from prviz.core.scores import CELLS, Scores
from prviz.core.specs import BEST_F1, Bound, ThresholdSpec
from prviz.errors import blaming
from prviz.scene.model import Scene
from prviz.text.class_names import class_words, counting_notes
from prviz.text.language import Language
from prviz.text.language_files import LanguageFile
from prviz.timeline import axis_of
from prviz.timeline.data_sweep import held_threshold
from prviz.timeline.framing import point_for
from prviz.timeline.states import Visit, named_states, stops_of
from prviz.timeline.units import check_units


def _visits(scene: Scene, models: Sequence[Scores], specs: Sequence[ThresholdSpec] | None) -> list[Visit]:
    """`specs` on the data as it was read; or else the scene's own points, on the data as it stands at each."""
    check_units(scene, models, specs)
    if specs is not None:
        return [((), spec, DataState()) for spec in specs]
    if scene.sweep.over == "threshold":
        return [(("at",), scene.at, DataState())] if scene.at else list(stops_of(scene, models))
    dataset = Dataset(models)
    spec = held_threshold(scene, dataset, axis_of(scene, dataset))
    states = [DataState()] if scene.sweep.over == "models" else named_states(scene, models)
    return [(("sweep", "at"), spec, state) for state in states]


def _is_lenient(visit: Visit, index: int) -> bool:
    """A rule may be out of reach in a sweep, or for a model that the stop does not show."""
    key, _, state = visit
    return key[:1] == ("sweep",) or state.model not in (None, index)


def metrics(scene: Scene, models: Sequence[Scores], specs: Sequence[ThresholdSpec] | None = None) -> dict[str, Any]:
    """Unrounded, with `None` where a value is undefined."""
    visits, prices = _visits(scene, models, specs), scene.prices

    def entry(visit: Visit, index: int) -> dict[str, Any]:
        key, spec, state = visit
        with blaming(*key):
            model = changed(models[index], state)
            numbers = _at(spec, model, prices, _is_lenient(visit, index))
        if state.model is not None:
            numbers |= {"model": models[state.model].name, "shown": state.model == index}
        if moved := {name: value for name, value in vars(replace(state, model=None)).items() if value is not None}:
            numbers |= moved | _areas(model, prices)
        return numbers

    return {
        "models": [
            {
                "name": model.name,
                "size": model.size,
                "positives": model.positives.total,
                **_areas(model, prices),
                **({"lower_is_positive": True} if model.lower_is_positive else {}),
                "at": [entry(visit, index) for visit in visits],
            }
            for index, model in enumerate(models)
        ]
    }


def _areas(model: Scores, prices: Prices | None) -> dict[str, Any]:
    nobody = {"cost_of_flagging_nobody": prices.of_nobody(model)} if prices else {}
    return {"average_precision": model.average_precision, "roc_auc": model.roc_auc, **nobody}


def _at(spec: ThresholdSpec, model: Scores, prices: Prices | None, lenient: bool) -> dict[str, Any]:
    try:
        threshold = threshold_for(spec, model, prices)
    except UnmetRuleError as error:
        if not lenient:
            raise
        threshold = error.nearest

    def counted(table: Scores, bound: Bound | None) -> dict[str, Any]:
        counts = table.counts(threshold)
        return {
            **vars(counts),
            **{name: metric.of(counts) for name, metric in METRICS.items()},
            **({"cost": prices.total(table, threshold)} if prices else {}),
            **({"met": bool(within(bound, table, counts))} if bound else {}),
        }

    numbers = {"threshold": threshold, **counted(model, spec.bound)}
    if model.chosen_on and spec.kind == "rule":
        there = counted(model.chosen_on, bound_on_validation(spec.bound, model))
        numbers["chosen_on"] = {"name": model.chosen_on.name, **there}
    return numbers


def metrics_table(scene: Scene, models: Sequence[Scores], specs: Sequence[ThresholdSpec] | None = None) -> str:
    visits = _visits(scene, models, specs) or [((), BEST_F1, DataState())]
    return "\n\n".join(_model_table(scene, model, index, visits) for index, model in enumerate(models))


def _model_table(scene: Scene, model: Scores, index: int, visits: Sequence[Visit]) -> str:
    english = Language(LanguageFile("en"), class_words([model], Language(LanguageFile("en"))))
    prices, axis = scene.prices, axis_for([model])
    count, specs = english.count, [spec for _, spec, _ in visits]

    def rate(value: float | None) -> str:
        return "undefined" if value is None else f"{value:.1e}" if 0 < abs(value) < 0.00005 else f"{value:.4f}"

    prevalence = f"{model.prevalence * 100:.4g}%"
    lines = [
        f"{model.name}: {count(model.size)} rows, {count(model.positives.total)} positive ({prevalence})",
        *counting_notes([model], english),
        f"average precision {rate(model.average_precision)}, ROC AUC {rate(model.roc_auc)}",
    ]
    if model.lower_is_positive:
        lines.append("a row is flagged when its score is at or below the threshold")
    if prices:
        lines.append(f"flagging nobody would cost {prices.of_nobody(model):,.2f}")
    if model.chosen_on and any(spec.kind == "rule" for spec in specs):
        lines.append(f"rules choose their threshold on {model.chosen_on.name}, and it is counted here")
    in_rules = [name for spec in specs for name in (spec.goal.removeprefix("best_"), spec.bound and spec.bound.subject)]
    names = [name for name in METRICS if name in ("precision", "recall", "f1", *scene.metrics, *in_rules)]
    headers = [name.upper() if len(name) <= 3 else name for name in (*CELLS, *names)]
    if prices:
        headers.append("cost")
    rows, remarks = [["point", "threshold", *headers]], []
    for visit in visits:
        key, spec, state = visit
        if state.model not in (None, index):
            continue
        with blaming(*key):
            point = point_for(spec, changed(model, state), axis, prices, _is_lenient(visit, index))
        moved = [] if state.prevalence is None else [f"prevalence {english.exact_percent(state.prevalence)}"]
        moved += [] if state.separation is None else [f"separation {state.separation:g}"]
        cells = [
            ", ".join([str(spec), *moved]),
            f"{point.threshold.sign} {float(point.threshold.shown)!r}".strip(),
        ]
        cells += [*map(count, vars(point.counts).values()), *(rate(METRICS[name].of(point.counts)) for name in names)]
        rows.append(cells + ([f"{point.cost:,.2f}"] if prices else []))
        if not point.met:
            met_there = model.chosen_on and point.reached and f"is met on {model.chosen_on.name}, but missed here"
            remarks.append(f"{spec.bound} {met_there or 'cannot be met, so this is the nearest threshold'}")
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
    return "\n".join([*lines, "", *table, *dict.fromkeys(remarks)] if rows[1:] else lines)
