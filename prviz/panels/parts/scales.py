"""The scales that plots share."""

from collections.abc import Callable
from decimal import Decimal

from prviz.boxes.node import Node
from prviz.boxes.scale import Scale, Tick
from prviz.boxes.text import Says, Upright
from prviz.core.axis import round_ticks
from prviz.marks.page import DataScale
from prviz.panels.context import PanelContext

_USUAL_PLOT_HEIGHT = 180


def title_under(context: PanelContext, says: Says, colour: str = "muted") -> Node:
    style = context.style.but(colour=colour, align="center", bold=colour != "muted")
    return context.text("x.title", says, style, lines=2)


def title_beside(context: PanelContext, says: Says, colour: str) -> Node:
    style = context.style.but(colour=colour, align="center", bold=True)
    return Upright(context.text("y.title", says, style, lines=2), _USUAL_PLOT_HEIGHT)


def score_scale(context: PanelContext, title: str) -> Scale:
    axis, language = context.axis, context.language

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
        context.style.but(colour="muted"),
        title_under(context, title),
    )


def linear_scale(
    context: PanelContext, ends: tuple[float, float], label: Callable[[float], str], title: Node, steps: int = 4
) -> Scale:
    """With `steps` even intervals at most, and fewer where room is short."""
    low, high = (Decimal(repr(float(end))) for end in ends)
    counts = [count for count in range(steps, 0, -1) if steps % count == 0 or count == 2]
    if context.is_brief:
        counts = [count for count in counts if count <= 2]
    values = [[float(low + (high - low) * step / count) for step in range(count + 1)] for count in counts]
    choices = [[Tick(value, label(value)) for value in each] for each in values]
    return Scale(DataScale(*ends), choices, context.style.but(colour="muted"), title)


def rounded_scale(
    context: PanelContext, ends: tuple[float, float], label: Callable[[float], str], title: Node
) -> Scale:
    """It reaches round values beyond the ends."""
    ticks = round_ticks(float(ends[0]), float(ends[1]), 5)
    return linear_scale(context, (float(ticks[0]), float(ticks[-1])), label, title, steps=len(ticks) - 1)
