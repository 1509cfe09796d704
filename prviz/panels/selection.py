"""Relevant and selected individuals, with each metric as a fraction of the picture's regions."""

from collections.abc import Iterator, Sequence
from functools import partial

from prviz.boxes.grid import column
from prviz.boxes.node import Node, Span
from prviz.core.metrics import METRICS, Metric
from prviz.core.outcomes import class_of, decision_of
from prviz.core.scores import CELLS, Counts
from prviz.errors import PrvizError
from prviz.marks import Area, Line, Mark
from prviz.marks.geometry import Box
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext, Stage, View
from prviz.panels.kind import METRICS_OF_THE_PAGE, PanelKind, PanelSettings, Shape, Titled
from prviz.panels.parts.arithmetic import counts_fraction, equation, on_card, rule
from prviz.panels.parts.cards import beside_cards, card, convention_note, question
from prviz.panels.parts.dots import signs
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
        diagram = mosaic(context, _label, partial(_picture, context, waffle), names, style.at_most(Size.BODY))
        cards = partial(_card, context, waffle, names, style)
        return column(beside_cards(context, diagram, cards), convention_note(context), growth=[1, 0])

    return Titled(context.in_sizes(build), caveat=rate_caveat(context, context.stage.sample))


def _label(context: PanelContext, cell: str, style: Style) -> Node:
    return context.text("name", lambda view: view.counted(cell), style, lines=3)


def _picture(context: PanelContext, waffle: Waffle, box: Box, view: View) -> Iterator[Mark]:
    name, radius = context.name, min(0.36 * waffle.pitch(box), _LARGEST_DOT)
    sides = waffle.squares(view)
    for squares in sides:
        cell = squares.side.name
        ground = tint_of(cell) if view.is_lit(cell) else "band"
        yield Area(f"{name}.{cell}.region", waffle.region(box, squares), ground)
    for squares in sides:
        cell = squares.side.name
        dots = waffle.dots(box, squares, radius)
        yield dots
        if radius >= _LEAST_SIGNED_DOT and context.look.has_signs:
            yield signs(f"{name}.{cell}.signs", dots, class_of(cell) == "positive")
    selected = [squares for squares in sides if decision_of(squares.side.name) == "flagged"]
    yield Line(f"{name}.selected", waffle.outline(box, selected), "ink", Stroke.BOLD, crisp=True)


def _card(
    context: PanelContext, waffle: Waffle, names: dict[str, str], style: Style, metric: Metric, is_upright: bool
) -> Node:
    own, style = on_card(context, metric), style.at_most(Size.LARGE)
    em = style.size * (0.7 if context.is_brief else 1)
    across, down = (Span.exactly(ems * em) for ems in _MINIATURE)

    def miniature(part: str, cells: Sequence[str], box: Box, view: View) -> Iterator[Mark]:
        for squares in waffle.squares(view):
            cell = squares.side.name
            colour = cell if view.is_lit(metric.name) else "rule"
            yield Area(
                f"{own.name}.{part}.{cell}.region", waffle.region(box, squares), colour if cell in cells else "grid"
            )

    regions = column(
        context.shape(partial(miniature, "above", metric.cells_above), across, down),
        rule(own.within("line"), Stroke.THIN),
        context.shape(partial(miniature, "below", metric.cells), across, down),
        gap=Gap.XS + 2,
    )
    terms = [regions, counts_fraction(own.within("counts"), metric, style)]
    body = equation(own, metric, terms, style, last_sign=lambda view: view.equals_sign(metric))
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
