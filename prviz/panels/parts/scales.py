"""The scales that plots share."""

from collections.abc import Callable, Sequence
from decimal import Decimal

import numpy as np

from prviz.boxes.node import NOTHING, Node
from prviz.boxes.scale import Aside, Scale, Tick
from prviz.core.axis import round_ticks
from prviz.core.thresholds import typed
from prviz.marks.geometry import Ends
from prviz.marks.page import DataScale
from prviz.panels.context import PanelContext

_UNSCORED_SHARE, _BLOCK_SHARE = 0.22, 0.28


def score_scale(context: PanelContext, title: str) -> Scale:
    """Where dots are followed, its unflagged end makes room for those never scored, and for the block."""
    axis, language, model, sample = context.axis, context.language, context.models[0], context.stage.closer
    asides, taken = [], 0.0

    def set_aside(label: str, share: float, values: Sequence[float] = ()) -> float:
        shares = (1 - taken - share, 1 - taken) if model.lower_is_positive else (taken, taken + share)
        asides.append(Aside(label, shares, values))
        return taken + share

    if context.look.sets_scores_aside and any(group.unscored for group in model.groups):
        taken = set_aside(language.say("no_score"), _UNSCORED_SHARE)
    if sample.cut is not None and has_a_block(context):
        cut, values = typed(sample.cut).shown, sample.individuals(model, True).values
        inside = values[
            np.isfinite(values) & ((values > sample.cut) if model.lower_is_positive else values < sample.cut)
        ]
        outermost = model.highest if model.lower_is_positive else model.lowest
        sign = ">" if model.lower_is_positive else "<"
        taken = set_aside(
            f"{sign}\u00a0{language.score(cut, axis)}", _BLOCK_SHARE, sorted([outermost, *inside.tolist(), sample.cut])
        )
        axis = axis.flagged_by(cut, model.lower_is_positive)

    def tick(value: Decimal) -> Tick:
        number = language.score(value if axis.kind == "linear" else value.normalize(), axis)
        if value == axis.low and axis.cut[0]:
            return Tick(float(value), f"≤\u00a0{number}")
        if value == axis.high and axis.cut[1]:
            return Tick(float(value), f"≥\u00a0{number}")
        return Tick(float(value), number)

    if title and axis.kind != "linear":
        title = language.say(f"{axis.kind}_scale", label=title)
    return Scale(
        DataScale(float(axis.low), float(axis.high), axis.kind),
        [[tick(value) for value in values] for values in axis.tick_choices()],
        context.quiet,
        context.text("x.title", title, context.quiet.but(align="center"), lines=2),
        ends=(0, 1 - taken) if model.lower_is_positive else (taken, 1),
        asides=asides,
    )


def has_a_block(context: PanelContext) -> bool:
    """Whether the score axis has one. If the block swallows every negative, there is nothing to look closer at."""
    axis, cut = context.axis, context.stage.closer.cut
    return (
        context.look.sets_scores_aside
        and cut is not None
        and (cut > axis.low if context.models[0].lower_is_positive else cut < axis.high)
    )


def linear_scale(
    context: PanelContext, ends: Ends, label: Callable[[float], str], title: Node = NOTHING, steps: int = 4
) -> Scale:
    """With `steps` even intervals at most, and fewer where room is short."""
    low, high = (Decimal(repr(float(end))) for end in ends)
    counts = [count for count in range(steps, 0, -1) if steps % count == 0 or count == 2]
    if context.is_brief:
        counts = [count for count in counts if count <= 2]
    values = [[float(low + (high - low) * step / count) for step in range(count + 1)] for count in counts]
    choices = [[Tick(value, label(value)) for value in each] for each in values]
    return Scale(DataScale(*ends), choices, context.quiet, title)


def rounded_scale(context: PanelContext, ends: Ends, label: Callable[[float], str]) -> Scale:
    """It reaches round values beyond the ends."""
    ticks = round_ticks(float(ends[0]), float(ends[1]), 5)
    return linear_scale(context, (float(ticks[0]), float(ticks[-1])), label, steps=len(ticks) - 1)
