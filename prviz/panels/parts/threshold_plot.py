"""What plots against the threshold share: their steps, their cursor and what a rule rules out."""

from collections.abc import Sequence

import numpy as np

from prviz.core.axis import Axis
from prviz.core.frames import OperatingPoint
from prviz.core.rules import within
from prviz.core.scores import Array, CountArrays, Scores
from prviz.core.specs import Bound
from prviz.core.steps import staircase, visible_points
from prviz.marks import Line, Points
from prviz.panels.context import PanelContext
from prviz.panels.parts.hatching import hatching
from prviz.panels.parts.placing import LabelPlacer
from prviz.panels.parts.plot import Plot, stroke
from prviz.style.scale import Stroke


def steps(plot: Plot, axis: Axis, model: Scores, shares: Array, beyond: float | None) -> Points:
    """`shares` follow the model's outline, and `beyond` holds where nobody is flagged. The top cuts the line off."""
    mirrored = model.lower_is_positive
    along = axis.position(model.outline.thresholds[::-1])
    along, shares = (
        np.append(1 - along if mirrored else along, 1),
        np.append(shares[::-1], np.nan if beyond is None else beyond),
    )
    # Of the scores piled at a cut end, only the one that the end's own threshold counts at is seen.
    seen = (np.append(along[1:], 1) > 0) & (np.append(0, along[:-1]) < 1)
    along, shares = along[seen], shares[seen]
    kept = visible_points(plot.x(along), np.nan_to_num(shares))
    along, shares = staircase(along[kept], shares[kept], 0)
    over = shares > 1
    inner = over & np.append(True, over[:-1]) & np.append(over[1:], True)
    return Points(plot.x(1 - along if mirrored else along), plot.y(np.where(inner, np.nan, np.minimum(shares, 1))))


def cursors(plot: Plot, context: PanelContext, points: Sequence[OperatingPoint]) -> list[Line]:
    """Faint where the models' thresholds differ."""
    xs = dict.fromkeys(float(plot.x(context.position(at))) for at in points)
    colour, width = ("ink", Stroke.THIN) if len(xs) == 1 else ("rule", Stroke.HAIR)
    return [stroke(f"{plot.name}.bar", x, plot.area.top, x, plot.area.bottom, colour, width) for x in xs]


def placer_for(plot: Plot, context: PanelContext) -> LabelPlacer:
    """It keeps labels off the threshold where that rests, or else where a sweep is half done."""
    placer = LabelPlacer(plot.area)
    frames = context.rests or [context.frames[len(context.frames) // 2]]
    for bar in (bar for frame in frames for bar in cursors(plot, context, frame.points)):
        placer.add(bar.name, bar.points, passing=True)
    return placer


def ruled_out(plot: Plot, axis: Axis, models: tuple[Scores, ...], bound: Bound) -> Line:
    """The thresholds at which no model meets the bound."""
    across = np.linspace(0, 1, round(plot.area.width))
    met = np.zeros(len(across), dtype=bool)
    for model in models:
        tp, fp = (group.flagged(axis.value(across)) for group in model.groups)
        met |= within(bound, model, CountArrays(tp, fp, model.positives.total - tp, model.negatives.total - fp))
    return hatching(f"{plot.name}.ruled_out", plot.area, lambda xs, _: met[np.round(xs * (len(met) - 1)).astype(int)])
