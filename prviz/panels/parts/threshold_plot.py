"""What plots against the threshold share: their steps, their cursor and where a rule is met."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

import numpy as np

from prviz.boxes.labels import Label
from prviz.boxes.node import NOTHING, Span, space
from prviz.boxes.plot import Layer, Obstacle, Plot
from prviz.boxes.scale import Axes, Scale
from prviz.core.families import chooser_for
from prviz.core.rules import within
from prviz.core.scores import Array, CountArrays, Scores
from prviz.core.specs import Bound
from prviz.core.steps import RESOLUTION, staircase, visible_points
from prviz.marks import Line, Mark, Points, segment
from prviz.marks.geometry import XY
from prviz.marks.page import Handle, Part, Way
from prviz.panels.context import PanelContext, View
from prviz.panels.parts.scales import score_scale
from prviz.style.scale import LINE, Gap, Stroke

STRIP_WIDTH = Span(220, 470)
_BRIEF_HEIGHT = 64
_SMALL_WIDTH = Span(70, 120)


def steps(axes: Axes, model: Scores, values: Array, beyond: float | None) -> Points:
    """`values` follow the model's outline, and `beyond` holds where nobody is flagged."""
    low, high, _ = axes.across.data
    everybody, nobody = (high, low) if model.lower_is_positive else (low, high)
    along = np.append(np.clip(model.outline.thresholds[::-1].astype(np.float64), low, high), nobody)
    values = np.append(values[::-1], np.nan if beyond is None else beyond)
    # Of the scores piled at a cut end, only the one that the end's own threshold counts at is seen.
    is_seen = (np.append(along[1:], nobody) != everybody) & (np.append(everybody, along[:-1]) != nobody)
    along, values = along[is_seen], values[is_seen]
    kept = visible_points(axes.across.share(along) * RESOLUTION, np.nan_to_num(values))
    return axes.line(*staircase(along[kept], values[kept], everybody))


def threshold_plot(
    context: PanelContext, up: Scale, layers: Sequence[Layer], height: Span, is_small: bool = False
) -> Plot:
    """A small one stands beside others, and not on the page's score axis."""
    bounds = [_allowed(context, bound, turn, is_small) for turn, bound in enumerate(context.extremes.bounds)]
    # Bare, it leans on its heading, unless its scale is squeezed and must say so.
    is_brief = context.is_brief and not context.is_alone
    is_titled = not is_small and not (is_brief and context.axis.kind == "linear")
    return Plot(
        context.name,
        across=score_scale(context, context.language.word("threshold") if is_titled else ""),
        up=up,
        layers=[*bounds, Layer(partial(_cursors, context), reveals=(), obstacle=Obstacle.PASSING), *layers],
        extremes=context.extremes,
        area_width=_SMALL_WIDTH if is_small else STRIP_WIDTH,
        area_height=Span(_BRIEF_HEIGHT, height.wished) if is_brief else height,
        gutter=NOTHING if is_small else context.gutter.as_wide(space(up.breadth())),
        handles=partial(_handles, context),
    )


def _knobs(axes: Axes, view: View) -> list[XY]:
    """On the axis, one for each distinct threshold."""
    return list(dict.fromkeys((float(axes.x(view.threshold(index))), axes.box.bottom) for index in view.indices))


def _cursors(context: PanelContext, axes: Axes, view: View) -> Iterator[Mark]:
    """Faint where the models' thresholds differ."""
    knobs = _knobs(axes, view)
    colour, width = ("ink", Stroke.THIN) if len(knobs) == 1 else ("rule", Stroke.HAIR)
    for turn, (x, y) in enumerate(knobs):
        yield segment(f"{context.name}.bar", (x, axes.box.top), (x, y), colour, width=width, which=str(turn))


def _handles(context: PanelContext, axes: Axes) -> Iterator[Part]:
    reach = axes.box.inset(-Gap.M, -Gap.S, -Gap.M, -LINE - Gap.XS)
    yield Handle(context.name, Way.ACROSS, reach, partial(_knobs, axes))


def _allowed(context: PanelContext, bound: Bound, turn: int, is_small: bool) -> Layer:
    """A line along the top, over the thresholds at which some model meets the bound."""
    name = f"{context.name}.bound.{turn}"

    def draw(axes: Axes, view: View) -> list[Line]:
        thresholds = context.axis.value(np.linspace(0, 1, RESOLUTION))
        is_met = np.zeros(len(thresholds), dtype=bool)
        for model in {chooser_for(view.models[at]) for at in view.indices if view.bound_of(at) == bound}:
            tp, fp = (group.flagged(thresholds) for group in model.groups)
            is_met |= within(bound, model, CountArrays(tp, fp, model.positives.total - tp, model.negatives.total - fp))
        heights = np.where(is_met, axes.box.top - Gap.XS, np.nan)
        return [Line(name, Points(axes.x(thresholds), heights), "rule", Stroke.BOLD)]

    text = context.language.say("meets", bound=context.language.bound(bound))
    labels = [] if is_small else [Label(name, text, context.quiet, in_turn=True)]
    return Layer(
        draw,
        (bound.subject,),
        labels,
        Obstacle.NONE,
        changes_with=data_and_bounds,
        only_when=lambda view: view.bound == bound,
    )


def data_and_bounds(view: View) -> Hashable:
    """Each model may have a bound of its own."""
    return view.data, *map(view.bound_of, view.indices)
