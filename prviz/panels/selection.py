"""Relevant and selected individuals, with each metric as a fraction of the picture's regions."""

from collections.abc import Iterator, Sequence
from functools import partial

from prviz.boxes.grid import column
from prviz.boxes.node import Node, Span
from prviz.core.metrics import METRICS, Metric
from prviz.core.outcomes import class_of, decision_of
from prviz.core.scores import CELLS, Counts
from prviz.errors import PrvizError
from prviz.marks import Align, Area, Line, Mark
from prviz.marks.geometry import Box
from prviz.marks.page import Part
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext, Stage, View
from prviz.panels.kind import METRICS_OF_THE_PAGE, PanelKind, PanelSettings, Shape, Titled
from prviz.panels.parts.arithmetic import counts_fraction, equation, inks_of, rule
from prviz.panels.parts.cards import beside_cards, card, convention_note, question
from prviz.panels.parts.dots import individuals, signs
from prviz.panels.parts.mosaic import mosaic
from prviz.panels.parts.waffle import MOST_ICONS, Waffle, rate_caveat
from prviz.style.scale import Gap, Size, Stroke
from prviz.views.view import tint_of

_TERMS = {"positive": "relevant", "negative": "not_relevant", "flagged": "selected", "not_flagged": "not_selected"}
_QUESTIONS = {("positive", "flagged"): "selected_question", ("flagged", "positive"): "relevant_question"}
_MINIATURE = 4.2, 2.6
"""In ems."""
_LARGEST_DOT, _LEAST_SIGNED_DOT = 16, 6


class SelectionSettings(PanelSettings):
    @property
    def most_dots(self) -> int:
        return MOST_ICONS


def selection(context: PanelContext, settings: SelectionSettings) -> Titled:
    names = {term: context.language.word(own) for term, own in _TERMS.items()}
    waffle = Waffle.within(context, Box(0, 0, *_MINIATURE))

    def build(style: Style) -> Node:
        small = style.at_most(Size.BODY)
        diagram = mosaic(context, partial(_label, context, small), partial(_picture, context, waffle), names, small)
        cards = partial(_card, context, waffle, names, style)
        return column(beside_cards(context, diagram, cards), convention_note(context), growth=[1, 0])

    return Titled(context.in_sizes(build), caveat=rate_caveat(context, context.stage.sample))


def _label(context: PanelContext, style: Style, cell: str, align: Align) -> Node:
    says, ink = partial(View.counted, cell=cell), partial(View.class_ink, cell=cell)
    return context.text(f"{cell}.name", says, style.but(align=align), lines=3, ink=ink)


def _picture(context: PanelContext, waffle: Waffle, box: Box) -> Iterator[Part]:
    name, radius = context.name, min(0.36 * waffle.pitch(box), _LARGEST_DOT)

    def painter(view: View) -> Iterator[Mark]:
        sides = [squares for squares in waffle.squares(view) if len(squares.ids)]
        for squares in sides:
            cell = squares.side.name
            ground = tint_of(cell) if view.is_lit(cell) else "band"
            yield Area(f"{name}.{cell}.region", waffle.region(box, squares), ground)
        for squares in sides:
            cell = squares.side.name
            dots = individuals(f"{name}.{cell}.dots", waffle.centres(box, squares), radius, squares.side.fill)
            yield dots
            if radius >= _LEAST_SIGNED_DOT and context.look.has_signs:
                yield signs(f"{name}.{cell}.signs", dots, class_of(cell) == "positive")
        selected = [squares for squares in sides if decision_of(squares.side.name) == "flagged"]
        yield Line(f"{name}.selected", waffle.outline(box, selected), "ink", Stroke.BOLD, crisp=True)

    yield painter


def _card(
    context: PanelContext, waffle: Waffle, names: dict[str, str], style: Style, metric: Metric, is_upright: bool
) -> Node:
    name = metric.name
    style = style.at_most(Size.LARGE)

    em = style.size * (1 if not context.is_brief else 0.7)

    def miniature(part: str, cells: Sequence[str]) -> Node:
        def painter(box: Box, view: View) -> Iterator[Mark]:
            for squares in (each for each in waffle.squares(view) if len(each.ids)):
                cell = squares.side.name
                own = cell if view.is_lit(name) else "rule"
                colour = own if cell in cells else "grid"
                yield Area(f"{context.name}.{name}.{part}.{cell}.region", waffle.region(box, squares), colour)

        across, down = (Span.exactly(ems * em) for ems in _MINIATURE)
        return context.shape(painter, across, down)

    line = rule(context, f"{name}.line", Stroke.THIN, inks_of(metric, "ink"))
    regions = column(miniature("above", metric.cells_above), line, miniature("below", metric.cells), gap=Gap.XS + 2)
    terms = [regions, counts_fraction(context, f"{name}.counts", metric, style)]
    body = equation(context, name, terms, style, inks_of(metric), last_sign=lambda view: view.equals_sign(metric))
    sentence = question(metric, context.language, _QUESTIONS, names.__getitem__)
    return card(context, metric, style, body, is_upright=is_upright, sentence=sentence)


def _is_made_of_regions(metric: Metric) -> bool:
    return metric.counted and metric.parts(Counts(1, 1, 1, 1)) == (len(metric.cells_above), len(metric.cells))


def _check(stage: Stage, metrics: tuple[str, ...]) -> None:
    for name in metrics:
        if not _is_made_of_regions(METRICS[name]):
            usable = ", ".join(each for each, metric in METRICS.items() if _is_made_of_regions(metric))
            raise PrvizError(
                f"the selection panel draws a metric as a fraction of regions, and {name} is not one. "
                f"Choose metrics from {usable}; or use the matrix panel."
            )


PANEL = PanelKind(
    "Dots split into relevant and not, a line around the selected, and each metric as a fraction of those regions.",
    selection,
    SelectionSettings,
    shape=Shape.SHEET,
    needs=("data", "threshold"),
    shows=(*CELLS, METRICS_OF_THE_PAGE),
    follows_threshold=False,
    check=_check,
)
