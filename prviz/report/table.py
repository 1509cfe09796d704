"""A scene's numbers as a table for the terminal."""

from collections.abc import Sequence
from dataclasses import dataclass

from prviz.core.axis_choice import axis_for
from prviz.core.dataset import DataState, changed
from prviz.core.families import chooser_for, family_of, merged
from prviz.core.frames import OperatingPoint
from prviz.core.intervals import Interval, area_interval, is_a_share, share_interval
from prviz.core.metrics import METRICS, NOT_OVER_CLASSES
from prviz.core.points import own_spec, point_for, summed
from prviz.core.scores import CELLS, Scores
from prviz.core.specs import BEST_F1, ThresholdSpec
from prviz.errors import blaming
from prviz.report.visits import is_lenient, visits_of
from prviz.scene.model import Scene
from prviz.text.class_names import class_words, counting_notes
from prviz.text.language import Language
from prviz.text.language_files import LanguageFile
from prviz.timeline.states import Visit


@dataclass(frozen=True)
class _Row:
    visit: Visit
    spec: ThresholdSpec
    point: OperatingPoint
    threshold: str


def metrics_table(scene: Scene, models: Sequence[Scores], specs: Sequence[ThresholdSpec] | None = None) -> str:
    visits = visits_of(scene, models, specs) or [Visit((), BEST_F1, DataState())]
    rows = [_rows(scene, models, index, visits) for index in range(len(models))]
    tables = [_table(scene, model, own, scene.intervals) for model, own in zip(models, rows, strict=True)]
    if (family := family_of(models)) and not scene.moves("model"):
        everyone = merged(models)
        everyone.name = f"all {family.kind} together"
        level = scene.intervals if family.kind == "groups" else None
        together = [_together(each) for each in zip(*rows, strict=True)]
        tables.append(_table(scene, everyone, together, level, () if family.kind == "groups" else NOT_OVER_CLASSES))
    return "\n\n".join(tables)


def _rows(scene: Scene, models: Sequence[Scores], index: int, visits: Sequence[Visit]) -> list[_Row]:
    axis, rows = axis_for([chooser_for(models[index])]), []
    for visit in visits:
        if visit.state.model in (None, index):
            with blaming(*visit.key):
                spec = own_spec(visit.spec, models, index, visit.state, scene.prices)
                point = point_for(
                    spec, changed(models[index], visit.state), axis, scene.prices, is_lenient(visit, index)
                )
            rows.append(_Row(visit, spec, point, _threshold(point) if scene.has_scores else "none"))
    return rows


def _together(rows: Sequence[_Row]) -> _Row:
    points, visit = [row.point for row in rows], rows[0].visit
    is_shared = len({row.threshold for row in rows}) == 1
    return _Row(visit, visit.spec, summed(points), rows[0].threshold if is_shared else "each own")


def _threshold(point: OperatingPoint) -> str:
    return f"{point.threshold.sign} {float(point.threshold.shown)!r}".strip()


def _rate(value: float | None, interval: Interval | None = None) -> str:
    if value is None:
        return "undefined"
    text = f"{value:.1e}" if 0 < abs(value) < 0.00005 else f"{value:.4f}"
    return f"{text} [{_rate(interval[0])}, {_rate(interval[1])}]" if interval else text


def _table(scene: Scene, model: Scores, rows: Sequence[_Row], level: float | None, without: Sequence[str] = ()) -> str:
    english = Language(LanguageFile("en"), class_words([model], Language(LanguageFile("en"))))
    lines = _about(scene, model, english, level)
    if model.chosen_on and any(row.spec.kind == "rule" for row in rows):
        lines.append(f"rules choose their threshold on {model.chosen_on.name}, and it is counted here")
    if not rows:
        return "\n".join(lines)
    named = {"precision", "recall", "f1", *scene.metrics}
    named |= {row.spec.goal.removeprefix("best_") for row in rows}
    named |= {row.spec.bound.subject for row in rows if row.spec.bound}
    names = [name for name in METRICS if name in named and name not in without]
    headers = ["point", "threshold", *(name.upper() if len(name) <= 3 else name for name in (*CELLS, *names))]
    if scene.prices:
        headers.append("cost")
    cells = [headers, *(_cells(row, names, english, level) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    table = ["  ".join([each[0].ljust(widths[0]), *map(str.rjust, each[1:], widths[1:])]) for each in cells]
    remarks = (_remark(row, model) for row in rows if not row.point.met)
    return "\n".join([*lines, "", *table, *dict.fromkeys(remarks)])


def _about(scene: Scene, model: Scores, english: Language, level: float | None) -> list[str]:
    def area(name: str) -> str:
        return _rate(getattr(model, name), area_interval(name, model, level) if level else None)

    size, positives = english.count(model.size), english.count(model.positives.total)
    lines = [
        f"{model.name}: {size} rows, {positives} positive ({model.prevalence * 100:.4g}%)",
        *counting_notes([model], english),
    ]
    if model.has_scores:
        lines.append(f"average precision {area('average_precision')}, ROC AUC {area('roc_auc')}")
    if level:
        lines.append(f"in brackets: {english.exact_percent(level)} confidence intervals")
    if model.lower_is_positive:
        lines.append("a row is flagged when its score is at or below the threshold")
    if scene.prices:
        lines.append(f"flagging nobody would cost {scene.prices.of_nobody(model):,.2f}")
    return lines


def _cells(row: _Row, names: Sequence[str], english: Language, level: float | None) -> list[str]:
    point, state, about = row.point, row.visit.state, ["counts" if row.threshold == "none" else str(row.spec)]
    if state.prevalence is not None:
        about.append(f"prevalence {english.exact_percent(state.prevalence)}")
    if state.separation is not None:
        about.append(f"separation {state.separation:g}")
    cells = [", ".join(about), row.threshold, *map(english.count, vars(point.counts).values())]
    for name in names:
        interval = share_interval(name, point.counts, level) if level and is_a_share(name) else None
        cells.append(_rate(METRICS[name].of(point.counts), interval))
    return cells if point.cost is None else [*cells, f"{point.cost:,.2f}"]


def _remark(row: _Row, model: Scores) -> str:
    if model.chosen_on and row.point.reached:
        return f"{row.spec.bound} is met on {model.chosen_on.name}, but missed here"
    return f"{row.spec.bound} cannot be met, so this is the nearest threshold"
