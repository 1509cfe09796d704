"""A scene's numbers without a picture: as data, as a table for the terminal, and as alternative text."""

from collections.abc import Sequence
from typing import Any

from prviz.core.axis import axis_for
from prviz.core.frames import Frame
from prviz.core.rules import Prices, threshold_for
from prviz.core.scores import Scores
from prviz.core.specs import ThresholdSpec
from prviz.core.thresholds import cut_for
from prviz.scene.model import Scene
from prviz.text.captions import CaptionFormatter
from prviz.text.language import Language


def metrics(models: Sequence[Scores], points: Sequence[ThresholdSpec], prices: Prices | None) -> dict[str, Any]:
    """Unrounded, with `None` where a value is undefined."""
    return {
        "models": [
            {
                "name": model.name,
                "size": model.size,
                "positives": model.positives.total,
                "average_precision": model.average_precision,
                "roc_auc": model.roc_auc,
                "at": [_metrics_at(threshold_for(point, model, prices), model, prices) for point in points],
            }
            for model in models
        ]
    }


def _metrics_at(threshold: float, model: Scores, prices: Prices | None) -> dict[str, Any]:
    counts = model.counts(threshold)
    rates = {"precision": counts.precision, "recall": counts.recall, "f1": counts.f1}
    return {"threshold": threshold, **vars(counts), **rates, **({"cost": prices.total(counts)} if prices else {})}


def metrics_table(models: Sequence[Scores], points: Sequence[ThresholdSpec], prices: Prices | None) -> str:
    return "\n\n".join(_model_table(model, points, prices) for model in models)


def _model_table(model: Scores, points: Sequence[ThresholdSpec], prices: Prices | None) -> str:
    count = Language("en").count

    def rate(value: float | None) -> str:
        return "undefined" if value is None else f"{value:.4f}"

    prevalence = f"{model.prevalence * 100:.4g}%"
    lines = [
        f"{model.name}: {count(model.size)} rows, {count(model.positives.total)} positive ({prevalence})",
        f"average precision {rate(model.average_precision)}, ROC AUC {rate(model.roc_auc)}",
    ]
    rows = [["point", "threshold", "TP", "FP", "FN", "TN", "precision", "recall", "F1", *["cost"] * bool(prices)]]
    axis = axis_for([model])
    for point in points:
        cut = cut_for(point, model, axis, prices)
        counts = model.counts(cut.value)
        cells = [str(point), f"{'> ' * cut.past}{float(cut.shown)!r}", *map(count, vars(counts).values())]
        cells += map(rate, (counts.precision, counts.recall, counts.f1))
        rows.append(cells + ([f"{prices.total(counts):,.2f}"] if prices else []))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
    return "\n".join([*lines, "", *table])


def alt_text(scene: Scene, formatter: CaptionFormatter, frames: Sequence[Frame]) -> str:
    if scene.alt is not None:
        return scene.alt
    language = formatter.language
    title = scene.title if not scene.title or scene.title[-1] in ".?!" else f"{scene.title}."
    if not formatter.models:
        return " ".join(filter(None, [title, language.say("alt_definitions"), frames[0].caption]))
    model, stops = formatter.models[0], [frame for frame in frames if frame.stop is not None]
    start, end = (language.threshold(frame.readings[0].cut, formatter.axis) for frame in (frames[0], frames[-1]))
    overview = language.say(
        "alt_story" if stops else "alt_sweep" if len(frames) > 1 else "alt_still",
        start=start,
        end=end,
        count=language.amount(len(stops)),
        size=language.amount(model.size),
        positives=language.amount(model.positives.total),
        items=scene.words.in_language(language)["items"],
    )
    described = frames if len(frames) == 1 else stops[-1:]
    readings = [formatter.for_each_model("reading", frame.readings) for frame in described]
    sentences = [title, overview, formatter.for_each_model("alt_area", frames[0].readings), *readings]
    return " ".join(filter(None, sentences)).replace("\n", " ")
