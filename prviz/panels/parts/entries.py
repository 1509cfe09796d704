"""The lines of a table of models: one for each, and those that sum them up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from prviz.boxes.scale import Scale
from prviz.core.metrics import METRICS
from prviz.panels.context import PanelContext, View
from prviz.panels.parts.scales import linear_scale
from prviz.text.values import Value


@dataclass(frozen=True)
class ModelLine:
    part: str
    title: str
    colour: str
    read: Callable[[View, str], Value]
    index: int | None = None
    """If it is one of the models."""


def entries_of(context: PanelContext) -> list[ModelLine]:
    entries = [
        ModelLine(
            str(index),
            context.model_name(index),
            context.model_colour(index),
            partial(View.compared, index=index),
            index,
        )
        for index in range(len(context.models))
    ]
    if context.family:
        entries.append(ModelLine("all", context.language.say("all"), "ink", View.together))
        entries.append(ModelLine("mean", context.language.say("mean"), "ink", View.mean))
    return entries


def heading_of(context: PanelContext, name: str) -> str:
    """Of a value."""
    if name == "cost" and context.sizes_differ:
        return context.language.say("cost_each")
    return context.language.heading({"size": "items", "roc_auc": "auc"}.get(name, name))


def colour_of(name: str) -> str:
    if name in METRICS:
        return METRICS[name].colour
    return {"average_precision": "precision", "roc_auc": "recall"}.get(name, "ink")


def value_scale(context: PanelContext, names: Sequence[str]) -> Scale:
    """One for all of these values."""
    metrics = [METRICS[name] for name in names if name in METRICS]
    label = context.language.exact_percent if any(each.percent for each in metrics) else context.language.compact
    return linear_scale(context, (-1 if any(each.lowest < 0 for each in metrics) else 0, 1), label)
