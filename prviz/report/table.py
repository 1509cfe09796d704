"""A scene's numbers as a table for the terminal. They are those of the JSON, rounded."""

from collections.abc import Iterator, Sequence

from prviz.core.axis_choice import axis_for
from prviz.core.dataset import DataState, changed
from prviz.core.differences import CellChanges, are_paired
from prviz.core.families import chooser_for, family_of
from prviz.core.metrics import METRICS
from prviz.core.points import own_spec, point_for
from prviz.core.scores import CELLS, Scores
from prviz.core.specs import BEST_F1, THE_DECISION, ThresholdSpec
from prviz.report.numbers import Numbers, numbers_at
from prviz.report.visits import visits_of
from prviz.scene.model import Scene
from prviz.text.class_names import counting_notes, language_for
from prviz.text.language import ENGLISH
from prviz.text.language_files import LanguageFile
from prviz.timeline.states import Visit


def metrics_table(scene: Scene, models: Sequence[Scores], specs: Sequence[ThresholdSpec] | None = None) -> str:
    visits = visits_of(scene, models, specs) or [Visit((), BEST_F1, DataState())]
    numbers, names = numbers_at(scene, models, visits), _metrics_named(scene, visits)
    tables, thresholds = [], []
    for index, (model, own) in enumerate(zip(models, numbers["models"], strict=True)):
        rows, remarks = [], counting_notes([model], language_for(LanguageFile("en"), {}, [model]))
        for visit, entry in zip(visits, own["at"], strict=True):
            if entry.get("shown", True):
                spec = own_spec(visit.spec, models, index, visit.state, scene.prices)
                rows.append([_point(spec, entry), _threshold(scene, spec, model, visit), *_cells(entry, names)])
                remarks += _remarks(spec, entry)
        thresholds.append([row[1] for row in rows])
        tables.append(_table(scene, own, remarks, names, rows))
    kind = family.kind if (family := family_of(models)) else ""
    rows_are = "the same rows" if len(models) == 2 and are_paired((models[0], models[1])) else "separate samples"
    titles = {
        "all": f"all {kind} together",
        "mean": f"mean of the {kind}",
        "difference": f"{models[-1].name} less {models[0].name}, on {rows_are}",
    }
    shared = [each[0] if len(set(each)) == 1 else "each own" for each in zip(*thresholds, strict=False)]
    for key, title in titles.items():
        if key not in numbers or scene.moves("model"):
            continue
        entries = list(zip(visits, shared, numbers[key]["at"], strict=True))
        rows = [[_point(visit.spec, entry), threshold, *_cells(entry, names)] for visit, threshold, entry in entries]
        remarks = [f"at {visit.spec}: {_changes(entry)}" for visit, _, entry in entries if "newly_caught" in entry]
        tables.append(_table(scene, numbers[key] | {"name": title}, remarks, names, rows, has_size=key == "all"))
    return "\n\n".join(tables)


def _changes(entry: Numbers) -> str:
    return ", ".join(f"{ENGLISH.count(entry[key])} {key.replace('_', ' ')}" for key in CellChanges._fields)


def _metrics_named(scene: Scene, visits: Sequence[Visit]) -> list[str]:
    specs = [own for visit in visits for own in visit.spec.parts]
    named = {"precision", "recall", "f1", *scene.metrics, *(spec.goal.removeprefix("best_") for spec in specs)}
    named |= {spec.bound.subject for spec in specs if spec.bound}
    return [name for name in METRICS if name in named]


def _point(spec: ThresholdSpec, entry: Numbers) -> str:
    about = ["counts" if spec is THE_DECISION else str(spec)]
    if "prevalence" in entry:
        about.append(f"prevalence {ENGLISH.exact_percent(entry['prevalence'])}")
    if "separation" in entry:
        about.append(f"separation {entry['separation']:g}")
    return ", ".join(about)


def _threshold(scene: Scene, spec: ThresholdSpec, model: Scores, visit: Visit) -> str:
    """As a figure shows it."""
    if not model.has_scores:
        return "none"
    axis = axis_for([chooser_for(model)])
    threshold = point_for(spec, changed(model, visit.state), axis, scene.prices, nearest=True).threshold
    return f"{threshold.sign} {float(threshold.shown)!r}".strip()


def _rate(numbers: Numbers, name: str) -> str:
    def written(value: float) -> str:
        return f"{value:.1e}" if 0 < abs(value) < 0.00005 else f"{value:.4f}"

    if numbers[name] is None:
        return "undefined"
    interval = numbers.get("intervals", {}).get(name)
    return written(numbers[name]) + (f" [{', '.join(map(written, interval))}]" if interval else "")


def _cells(entry: Numbers, names: Sequence[str]) -> list[str]:
    cells = [*(ENGLISH.count(entry[cell]) for cell in CELLS), *(_rate(entry, name) for name in names)]
    return [*cells, f"{entry['cost']:,.2f}"] if "cost" in entry else cells


def _remarks(spec: ThresholdSpec, entry: Numbers) -> Iterator[str]:
    if validation := entry.get("chosen_on", {}):
        yield f"rules choose their threshold on {validation['name']}, and it is counted here"
    if entry.get("met", True):
        return
    if validation.get("met"):
        yield f"{spec.bound} is met on {validation['name']}, but missed here"
    else:
        yield f"{spec.bound} cannot be met, so this is the nearest threshold"


def _table(
    scene: Scene, model: Numbers, remarks: list[str], names: Sequence[str], rows: list[list[str]], has_size: bool = True
) -> str:
    lines, size, positives = [model["name"]], model["size"], model["positives"]
    if has_size:
        lines[0] += f": {ENGLISH.count(size)} rows, {ENGLISH.count(positives)} positive ({positives / size * 100:.4g}%)"
    if scene.has_scores:
        lines.append(f"average precision {_rate(model, 'average_precision')}, ROC AUC {_rate(model, 'roc_auc')}")
    if scene.intervals and "intervals" in model:
        lines.append(f"in brackets: {ENGLISH.exact_percent(scene.intervals)} confidence intervals")
    if "lower_is_positive" in model:
        lines.append("a row is flagged when its score is at or below the threshold")
    if scene.prices:
        lines.append(f"flagging nobody would cost {model['cost_of_flagging_nobody']:,.2f}")
    lines += dict.fromkeys(remarks)
    if not rows:
        return "\n".join(lines)
    headers = ["point", "threshold", *(name.upper() if len(name) <= 3 else name for name in (*CELLS, *names))]
    cells = [[*headers, "cost"] if scene.prices else headers, *rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    table = ["  ".join([each[0].ljust(widths[0]), *map(str.rjust, each[1:], widths[1:])]) for each in cells]
    return "\n".join([*lines, "", *table])
