"""The four outcomes, each drawn, and what one more of it does to each metric."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Literal

import numpy as np
from pydantic import Field

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.grid import column, row
from prviz.boxes.node import Node, Span
from prviz.boxes.wrappers import AtLeast, Limited, padded
from prviz.core.metrics import Metric
from prviz.core.outcomes import class_of
from prviz.core.scores import CELLS, Counts
from prviz.marks import Area, Line, Mark, Points
from prviz.marks.geometry import Box
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import PanelKind, PanelSettings, Shape
from prviz.panels.parts.drawings import draw_outcome
from prviz.panels.parts.quadrants import Quadrants
from prviz.style.look import Ink
from prviz.style.scale import Gap, Radius, Size, Stroke

_TYPICAL = Counts(30, 20, 20, 30)
_DRAWING, _BRIEF_DRAWING = Span(90, 110), Span(40, 110)
_TEXT_WIDTH = Span(185, 220)


class OutcomesSettings(PanelSettings):
    drawing: Literal["neutral", "pregnancy"] = Field(
        default="neutral", description="`neutral` draws a dot and a flag; `pregnancy`, a patient and a test stick."
    )


def outcomes(context: PanelContext, settings: OutcomesSettings) -> Node:
    def build(style: Style) -> Node:
        style = style.at_most(Size.BODY)
        cells = {cell: _cell(context, cell, settings.drawing, style) for cell in CELLS}
        return Quadrants(context, cells, style, gap=Gap.S).alone()

    return Limited(context.in_sizes(build), widest=2.6, tallest=1.7)


def _ink(cell: str, view: View) -> Ink:
    return Ink("ink", f"{class_of(cell)}/7") if view.is_lit(cell) else Ink("muted", "muted/7")


def _cell(context: PanelContext, cell: str, drawing: str, style: Style) -> Node:
    """Its name in a band, then the drawing beside its texts or, if the cell is narrow, over them."""
    own, head, language = context.within(cell, partial(_ink, cell)), context.in_cell(cell), context.language

    @cache
    def drawn(box: Box, is_lit: bool) -> list[Mark]:
        return draw_outcome(own.name, drawing, cell, box, is_lit)

    large = style.but(size=style.size + Gap.XS, bold=True, align="center")
    title = head.text("name", language.word(f"{cell}_name"), large, lines=3)
    band = head.plate("band", padded(title, Gap.XS, Gap.XS))
    descriptions = {each: language.word(each) if each in language.own else "" for each in CELLS}
    description = own.text("description", descriptions[cell], style, lines=5, widest=200, room=[*descriptions.values()])
    texts = column(description, *(_effect(own, cell, metric, style) for metric in context.metrics), gap=Gap.XS)
    side = _BRIEF_DRAWING if context.is_brief else _DRAWING
    picture = context.shape(lambda box, view: drawn(box, view.is_lit(cell)), side, side)
    wide = row(picture, AtLeast(texts, _TEXT_WIDTH), gap=Gap.S, growth=[2, 1])
    gap = 2 if context.is_brief else Gap.S
    body = FirstThatFits([wide, column(picture, row(texts), gap=gap, growth=[1, 0])])
    return own.plate("cell", column(band, padded(body, max(gap, Gap.XS), gap), growth=[0, 1]))


def _effect(context: PanelContext, cell: str, metric: Metric, style: Style) -> Node:
    one_more = replace(_TYPICAL, **{cell: getattr(_TYPICAL, cell) + 1})
    before, after = metric.of(_TYPICAL) or 0, metric.of(one_more) or 0
    effect = "unchanged"
    if after != before:
        effect = "rises" if after > before else "falls"

    def ink(view: View) -> Ink:
        is_strong = effect != "unchanged" and view.is_lit(metric.name)
        return Ink(metric.colour if is_strong else "muted", context.ink(view).ground)

    def draw(box: Box, view: View) -> Iterator[Mark]:
        yield _sign(f"{context.name}.{metric.name}.{effect}", effect, box, ink(view).colour)

    language = context.language
    phrases = {effect: effect, "unchanged": "unchanged_feminine" if language.is_feminine(metric.name) else "unchanged"}
    texts = {each: language.say(phrase, metric=language.word(metric.name)) for each, phrase in phrases.items()}
    style = style.but(bold=effect != "unchanged")
    words = context.text(f"{metric.name}.effect", texts[effect], style, lines=4, ink=ink, room=list(texts.values()))
    return row(context.shape(draw, Span.exactly(Gap.M)), words, gap=Gap.XS, growth=[0, 1])


def _sign(name: str, effect: str, box: Box, colour: str) -> Mark:
    """A triangle that points up or down, or an equals sign."""
    if effect == "unchanged":
        xs, ys = np.array([[-1, 1, np.nan, -1, 1], [-0.4, -0.4, np.nan, 0.4, 0.4]]) * Radius.MARKER
        return Line(name, Points(box.x + xs, box.y + ys), colour, Stroke.THIN, crisp=True)
    xs, ys = np.array([[-1, 1, 0], [-0.8, -0.8, 0.8]]) * Radius.POINT
    return Area(name, Points(box.x + xs, box.y + (ys if effect == "falls" else -ys)), colour)


PANEL = PanelKind(
    "The four outcomes, each drawn, with its effect on the metrics. Needs no data.",
    outcomes,
    OutcomesSettings,
    shape=Shape.SHEET,
    needs=(),
    compares_models=True,
    follows_threshold=False,
)
