"""What the precision-recall and ROC panels share: one metric against another, with a point at the threshold."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache, partial
from typing import NamedTuple, cast

import numpy as np
from pydantic import Field

from prviz.boxes.labels import Label, Swatch
from prviz.boxes.plot import Layer, Obstacle, Plot
from prviz.boxes.scale import Axes
from prviz.boxes.text import Upright, Words
from prviz.core.axis import round_step
from prviz.core.dataset import DataState
from prviz.core.families import are_two_rivals
from prviz.core.frames import StopMarker
from prviz.core.metrics import METRICS, Metric
from prviz.core.rules import margin_of
from prviz.core.scores import Array, CountArrays, Counts, Scores
from prviz.core.specs import Bound
from prviz.core.steps import RESOLUTION
from prviz.marks import Area, Line, Mark, Points, point, segment
from prviz.marks.geometry import XY
from prviz.marks.page import Handle, Part, Way
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import METRICS_OF_THE_PAGE, PanelSettings, Titled
from prviz.panels.parts.markers import SHAPES, marker
from prviz.panels.parts.scales import linear_scale
from prviz.style.scale import Gap, Radius, Stroke

_USUAL_PLOT_HEIGHT = 180
_MOST_ZOOMED = 0.25
_SHADE_OPACITY = 0.08
_MOST_EARLIER = 24
_SCAN = np.union1d(np.geomspace(1e-4, 0.1, 80), np.linspace(0.1, 1 - 1e-6, 100))
"""Shares of an axis. They are closer near 0, where a ratio changes fastest."""
_MEDIAN_AT = np.linspace(0, 1, 201)


class CurveSettings(PanelSettings):
    reveal: bool = Field(
        default=False,
        description="Draw only the part that the threshold has traced. Its area is given once it is whole.",
    )
    shade: bool = Field(default=False, description="Shade the area under the curve.")
    no_skill: bool = Field(default=True, description="`false` leaves out the line of a model with no skill.")

    @property
    def withholds(self) -> tuple[str, ...]:
        return ("average_precision", "roc_auc") if self.reveal else ()


class Corners(NamedTuple):
    """A curve from left to right, and how many are flagged at each corner."""

    xs: Array
    ys: Array
    flagged: Array


_NO_CORNERS = Corners(np.empty(0), np.empty(0), np.empty(0))


@dataclass(frozen=True, eq=False)
class CurveKind:
    term: str
    across: Metric
    up: Metric
    area: str
    """The live value that measures the area under the curve."""
    area_terms: tuple[str, str]
    """Its name and its abbreviation."""
    corners: Callable[[Scores, float], Corners]
    """Enough for a plot on which the whole curve is that many pixels wide."""
    counts_at: Callable[[Scores, Array, Array], tuple[Array, Array]]
    """TP and FP at places of the plot."""
    reach: Callable[[PanelContext], XY]
    """Where its two axes end."""

    @property
    def names(self) -> tuple[str, str]:
        return self.across.name, self.up.name

    def place_of(self, counts: Counts) -> XY:
        return self.across.shown(counts) or 0, self.up.shown(counts) or 0


def curve_panel(context: PanelContext, kind: CurveKind, settings: CurveSettings, under: Sequence[Layer]) -> Titled:
    """`under` are the layers that lie beneath the curves."""
    language, extremes = context.language, context.extremes
    width, height = context.curve_sides
    right, top = kind.reach(context)

    across = _title(context, "x.title", kind.across, right)
    up = Upright(_title(context, "y.title", kind.up, top), _USUAL_PLOT_HEIGHT)
    # A pool's bound says nothing of one group's curve.
    bounds = [] if context.models[0].pool else extremes.bounds
    layers = [
        *(_bound(context, kind, bound, turn) for turn, bound in enumerate(bounds)),
        *(_guide(context, kind, metric) for metric in (kind.across, kind.up)),
        *([_shade(context, kind, settings.reveal)] if settings.shade else []),
        *under,
        _earlier_curves(context, kind),
        _curves(context, kind, settings.reveal),
        *(_stop(context, kind, stop, turn) for turn, stop in enumerate(extremes.markers)),
        _points(context, kind),
    ]
    plot = Plot(
        context.name,
        across=linear_scale(context, (0, right), language.exact_percent, across),
        up=linear_scale(context, (0, top), language.exact_percent, up),
        layers=layers,
        extremes=extremes,
        area_width=width,
        area_height=height,
        most_stretch=context.curve_stretch,
        handles=partial(_handles, context, kind),
    )
    return Titled(
        plot,
        heading="" if context.is_brief else language.word(kind.term),
        note=lambda view: _note(context, kind, view) if _is_whole(kind, view, settings.reveal) else "",
        caveat=View.pairing if context.stage.describer.formatter.confidence else "",
        widest=context.curve_stretch + (0.9 if len(context.models) > 1 or extremes.markers else 0),
        tallest=1.25,
        names_thresholds=_names_thresholds(context),
    )


def _title(context: PanelContext, part: str, metric: Metric, end: float) -> Words:
    """Of an axis. It gives the metric's value if no other panel does."""

    def says(view: View) -> str:
        word = context.language.word(metric.name)
        if METRICS_OF_THE_PAGE not in context.page_shows and len(view.indices) == 1:
            word += f" {view.value(metric.name).text}"
        return word if end == 1 else context.language.say("zoomed", label=word)

    return context.text(part, says, context.style.but(colour=_colour(metric), align="center", bold=True), lines=2)


def zoomed_end(needed: float) -> float:
    """A round end for an axis whose start alone matters; or else 1."""
    return float(round_step(Decimal(f"{needed / 4:.9g}")) * 4) if 0 < needed <= _MOST_ZOOMED else 1


def _names_thresholds(context: PanelContext) -> bool:
    """Whether the legend gives each model's, since no other panel does."""
    is_told = not {"threshold", "tp"}.isdisjoint(context.page_shows)
    return context.extremes.thresholds_differ and len(context.look.strips) > 1 and not is_told


def _colour(metric: Metric) -> str:
    """The other metrics borrow the colours of compared models, whose curves are drawn here."""
    return "ink" if metric.colour.startswith("model.") else metric.colour


def _is_whole(kind: CurveKind, view: View, reveal: bool) -> bool:
    """With `reveal`, whether the threshold has traced every model's curve from end to end."""
    for index, model in enumerate(view.models):
        if reveal and (span := view.traced(index)):
            fewest, most = sorted(map(model.counts, span), key=lambda counts: counts.flagged)
            across, last = kind.across.of(most) or 0, kind.across.along(model.outline)[-1]
            if fewest.flagged > model.outline.flagged[0] or across < last - 1e-9:
                return False
    return True


def _note(context: PanelContext, kind: CurveKind, view: View) -> str:
    language, (full, short) = context.language, kind.area_terms
    areas = [view.value(kind.area, index) for index in range(len(view.models))]
    numbers = [area.number for area in areas if area.number is not None]
    if len(areas) == 1 or not numbers:
        return f"{language.word(full)} {areas[0].with_interval}"
    if len(context.look.strips) > 1:
        meaning = language.say(f"{short}_meaning")
        if are_two_rivals(view.models) and (difference := view.difference(kind.area)).interval:
            meaning += "\n" + language.say("labelled", name=language.say("difference"), value=difference.with_interval)
        return meaning
    lowest, median, highest = (language.area(float(area)) for area in np.quantile(numbers, [0, 0.5, 1]))
    spread = language.say("spread", median=median, lowest=lowest, highest=highest)
    return language.say("labelled", name=language.word(full), value=spread)


def _values(kind: CurveKind, view: View, index: int = 0) -> tuple[float | None, float | None]:
    return view.value(kind.across.name, index).number, view.value(kind.up.name, index).number


def _shape_at(context: PanelContext, kind: CurveKind, view: View, index: int) -> int:
    """A point takes the shape of a stop that it covers, by which the legend names that."""
    if (own := context.look.series[index].shape) is not None:
        return own
    for turn, stop in enumerate(context.extremes.markers if context.is_alone else ()):
        if stop in view.markers and kind.place_of(stop.points[0].counts) == _values(kind, view, index):
            return 1 + turn % SHAPES
    return 0


def _points(context: PanelContext, kind: CurveKind) -> Layer:
    name = f"{context.name}.point"

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        for index in view.indices:
            if at := axes.inside(*_values(kind, view, index)):
                series = context.look.series[index]
                colour = series.colour.replace("muted", "ink")
                mark = marker(_shape_at(context, kind, view, index), colour, series.radius, name, at)
                if view.value(kind.up.name, index).is_conventional:
                    mark = point(name, at, colour, radius=series.radius, hollow=True)
                yield mark._replace(which=str(index))

    return Layer(draw, kind.names, obstacle=Obstacle.PASSING)


def _handles(context: PanelContext, kind: CurveKind, axes: Axes) -> Iterator[Part]:
    def places(view: View) -> list[XY]:
        shown = () if view.hides(kind.names) else view.indices
        return [at for index in shown if (at := axes.inside(*_values(kind, view, index)))]

    yield Handle(context.name, Way.ALONG_A_CURVE, axes.box.padded(-Gap.M, -Gap.S), places)


def _guide(context: PanelContext, kind: CurveKind, metric: Metric) -> Layer:
    """From the point to one axis. It crosses the whole plot if the other value is not to be had."""

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        x, y = _values(kind, view)
        if not axes.inside(x or 0, y or 0):
            return
        right = axes.box.right if x is None else float(axes.x(x))
        top = axes.box.top if y is None else float(axes.y(y))
        start = (right, axes.box.bottom) if metric is kind.across else (axes.box.left, top)
        name = f"{context.name}.guide.{metric.name}"
        yield segment(name, start, (right, top), _colour(metric), width=Stroke.THIN, dashes=Stroke.DOTTED)

    return Layer(draw, (metric.name,), obstacle=Obstacle.PASSING, only_when=lambda view: len(view.indices) == 1)


def _whole(kind: CurveKind, axes: Axes, model: Scores) -> Corners:
    return kind.corners(model, RESOLUTION / axes.across.data.high) if model.positives.total else _NO_CORNERS


def traced(kind: CurveKind, axes: Axes, view: View, index: int, reveal: bool) -> Corners:
    """A model's curve; with `reveal`, only as far as the threshold has been."""
    model, span = view.models[index], view.traced(index)
    corners = _whole(kind, axes, model)
    if not reveal or span is None or corners is _NO_CORNERS:
        return corners
    fewest, most = sorted(map(model.counts, span), key=lambda counts: counts.flagged)
    if fewest.flagged <= model.outline.flagged[0] < most.flagged:  # the first score brings the whole first step
        fewest = model.counts(model.flagging_nobody())
    if not most.flagged or span[0] == np.inf:
        return _NO_CORNERS
    rows = np.column_stack(corners)[(corners.flagged > fewest.flagged) & (corners.flagged <= most.flagged)]
    # No threshold joins the conventional point to the curve, so no line does.
    if kind.up.of(fewest) is not None:
        rows = np.vstack([(*kind.place_of(fewest), fewest.flagged), rows])
    return Corners(*np.vstack([rows, (*kind.place_of(most), most.flagged)]).T)


def changes_with(reveal: bool) -> Callable[[View], Hashable]:
    return lambda view: (view.data, tuple(map(view.traced, range(len(view.models)))) if reveal else ())


def _shade(context: PanelContext, kind: CurveKind, reveal: bool) -> Layer:
    """The area under each curve."""

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        for index in range(len(view.models)):
            xs, ys, _ = traced(kind, axes, view, index, reveal)
            if len(xs) > 1:
                under = axes.region(np.append(xs, [xs[-1], xs[0]]), np.append(ys, [0, 0]))
                opacity = _SHADE_OPACITY / max(1, len(view.models) / 4)
                yield Area(f"{context.name}.shade", under, context.model_colour(index), opacity, which=str(index))

    return Layer(draw, kind.names, obstacle=Obstacle.NONE, changes_with=changes_with(reveal))


def _curves(context: PanelContext, kind: CurveKind, reveal: bool) -> Layer:
    name, count = context.name, len(context.models)
    has_median = not context.look.names_each_curve

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        curves = [traced(kind, axes, view, index, reveal) for index in range(count)]
        for index, (xs, ys, _) in enumerate(curves):
            series, points = context.look.series[index], axes.line(xs, ys)
            yield Line(
                f"{name}.curve.{index}", points, series.colour, series.width, series.dashes, opacity=series.opacity
            )
        if has_median and not reveal:
            xs = axes.across.value(_MEDIAN_AT)
            # A curve that has ended is below all others, and the median ends once half of them have.
            heights = [np.interp(xs, each.xs, each.ys, right=-np.inf) for each in curves if len(each.xs)]
            median = np.median(heights, axis=0)
            is_reached = np.isfinite(median)
            yield Line(f"{name}.median", axes.line(xs[is_reached], median[is_reached]), "ink", Stroke.BOLD)

    labels = _curve_labels(context, kind, reveal)
    return Layer(draw, kind.names, labels, changes_with=changes_with(reveal), is_subject=True)


def _curve_labels(context: PanelContext, kind: CurveKind, reveal: bool) -> list[Label]:
    name, language, count = context.name, context.language, len(context.models)
    if count == 1:
        return []
    if not context.look.names_each_curve:
        each = language.say("each_model", count=count)
        return [
            Label(f"{name}.curve", each, context.quiet, listed=True),
            Label(f"{name}.median", language.word("median"), context.style.but(bold=True), listed=True),
        ]

    def says(index: int, view: View) -> str:
        text = context.model_name(index)
        if _is_whole(kind, view, reveal):
            text += f" ({language.word(kind.area_terms[1])}\u00a0{view.value(kind.area, index).with_interval})"
        if _names_thresholds(context):
            text += f"\n{language.word('threshold')} {view.value('threshold', index).text}"
        return text

    labels = []
    for index, series in enumerate(context.look.series):
        label = context.label(f"curve.{index}", partial(says, index), series)
        if series.shape is not None and context.extremes.has_threshold:
            label = replace(label, marker=partial(marker, series.shape, series.colour, Radius.MARKER))
        labels.append(label)
    return labels


def _earlier_curves(context: PanelContext, kind: CurveKind) -> Layer:
    """Of models that have had their turn."""
    dataset = context.stage.dataset
    every = -(-len(dataset.models) // _MOST_EARLIER)

    @lru_cache(maxsize=2 + _MOST_EARLIER)
    def line_of(axes: Axes, data: DataState) -> Points:
        xs, ys, _ = _whole(kind, axes, dataset.at(data)[0])
        return axes.line(xs, ys)

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        for index in range(0, view.data.model or 0, every):
            points = line_of(axes, replace(view.data, model=index))
            yield Line(f"{context.name}.earlier", points, "rule", Stroke.HAIR, which=str(index))

    take_turns = len({state.model for state in context.stage.states} - {None}) > 1
    label = Label(f"{context.name}.earlier", context.language.say("earlier"), context.quiet)
    return Layer(draw, kind.names, [label], only_when=lambda view: take_turns and view.data.model is not None)


def _stop(context: PanelContext, kind: CurveKind, stop: StopMarker, turn: int) -> Layer:
    """What a named stop leaves on the curve. Its shape ties it to its name, if that goes to the legend."""
    name, shape = f"{context.name}.marker.{turn}", partial(marker, 1 + turn % SHAPES, "muted", Radius.MARKER)

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        for index, chosen in enumerate(stop.points):
            if view.models[index].positives.total and (at := axes.inside(*kind.place_of(chosen.counts))):
                yield shape(f"{name}.{index}" if index else name, at)

    # Beside other panels there is room only for a name, and not always for that.
    has_room = context.is_alone and len(context.extremes.markers) <= SHAPES
    text = stop.label if has_room else stop.label.partition("\n")[0]
    is_optional = not has_room and (context.is_brief or len(context.extremes.markers) > SHAPES)
    label = Label(name, text, context.style.but(bold=True), swatch=Swatch.NONE, marker=shape, optional=is_optional)
    if has_room and "\n" in text:
        label = replace(label, listed=True, anchor=kind.place_of(stop.points[0].counts))
    return Layer(draw, kind.names, [label], only_when=lambda view: stop in view.markers)


def _bound(context: PanelContext, kind: CurveKind, bound: Bound, turn: int) -> Layer:
    """Where the bound is just met. If that differs from model to model, each has its own line."""
    name = f"{context.name}.bound.{turn}"
    is_an_axis = bound.subject in kind.names
    own_colour = _colour(METRICS[bound.subject]) if bound.subject in METRICS else "muted"

    def draw(axes: Axes, view: View) -> Iterator[Mark]:
        is_shared = is_an_axis or len({(model.size, model.prevalence) for model in view.models}) == 1
        indices = [index for index, model in enumerate(view.models) if model.positives.total]
        for index in indices[:1] if is_shared else indices:
            colour, width = (own_colour, Stroke.THIN) if is_shared else (context.model_colour(index), Stroke.HAIR)
            yield Line(name, _boundary(kind, axes, bound, view.models[index]), colour, width, which=str(index))

    label = Label(name, context.language.bound(bound), context.style.but(colour=own_colour), near=1, in_turn=True)
    # A rule's point lies on its boundary, which would give either of its values away.
    reveals = (bound.subject,) if is_an_axis else (bound.subject, *kind.names)
    return Layer(
        draw,
        reveals,
        [label],
        Obstacle.NONE,
        changes_with=lambda view: view.data,
        only_when=lambda view: view.bound == bound,
    )


def _boundary(kind: CurveKind, axes: Axes, bound: Bound, model: Scores) -> Points:
    from contourpy import contour_generator

    xs, ys = np.meshgrid(axes.across.value(_SCAN), axes.up.value(_SCAN))
    tp, fp = kind.counts_at(model, xs, ys)
    cells = CountArrays(tp, fp, model.positives.total - tp, np.maximum(model.negatives.total - fp, 0))
    contours = contour_generator(xs, ys, margin_of(bound, model, cells), line_type="ChunkCombinedNan")
    line = cast(Array | None, contours.lines(0)[0][0])
    return Points([], []) if line is None else axes.line(*np.transpose(line))
