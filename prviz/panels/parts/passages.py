"""Paragraphs one under another, and equations."""

from collections.abc import Sequence
from typing import NamedTuple

from prviz.marks import Align, Mark
from prviz.marks.geometry import Box
from prviz.marks.typesetting import Typesetter, line
from prviz.panels.parts.readout import fraction
from prviz.style.scale import LEADING, Gap, Size

Term = str | tuple[str, str]
"""Plain text, or a fraction."""
_MOST_LINES = 5


class Passage(NamedTuple):
    name: str
    text: str
    size: float = Size.SMALL
    colour: str = "ink"
    bold: bool = False

    def height(self, typesetter: Typesetter, width: float) -> float:
        size = typesetter.size_to_fit([self.text], width, _MOST_LINES * self.size * LEADING, self.size, self.bold)
        lines = min(_MOST_LINES, typesetter.depth([self.text], width, size, self.bold))
        return lines and lines * size * LEADING + Gap.XS


def stack_height(typesetter: Typesetter, passages: Sequence[Passage], width: float) -> float:
    return sum(each.height(typesetter, width) for each in passages)


def stack(
    typesetter: Typesetter, box: Box, passages: Sequence[Passage], ground: str, align: Align = "center"
) -> list[Mark]:
    """In the middle of `box`'s height."""
    heights = [each.height(typesetter, box.width) for each in passages]
    rows = box.at_most(box.width, sum(heights)).rows(heights) if any(heights) else []
    marks: list[Mark] = []
    for (name, text, size, colour, bold), row in zip(passages, rows, strict=False):
        # Lines of even length leave no word alone on the last.
        lines = max(1, typesetter.depth([text], row.width, size, bold))
        width = min(row.width, typesetter.narrowest([text], lines, size, bold) + 1)
        place = row.span(row.left, width) if align == "left" else row.at_most(width, row.height)
        marks += typesetter.paragraph(name, place, text, size, colour, align, bold, ground)
    return marks


def term_width(typesetter: Typesetter, term: Term, size: float) -> float:
    return typesetter.width(term, size, isinstance(term, str))


def equation_width(widths: Sequence[float], size: float) -> float:
    return sum(widths) + (len(widths) - 1) * size * LEADING


def equation(
    name: str, box: Box, terms: dict[str, Term], widths: Sequence[float], size: float, colour: str, ground: str
) -> list[Mark]:
    """Named terms with "=" between them, in the middle of `box`. A term that is "" keeps its room empty."""
    marks: list[Mark] = []
    gap = size * LEADING
    places = box.at_most(equation_width(widths, size), box.height).columns(widths, gap)
    for index, ((part, term), place) in enumerate(zip(terms.items(), places, strict=True)):
        if index and term:
            marks.append(
                line(f"{name}.equals", place.left - gap / 2, box.y, "=", size, "muted", "center", False, ground)
            )
        if isinstance(term, tuple):
            marks += fraction(f"{name}.{part}", place.x, box.y, place.width, term, size, "ink", ground)
        elif term:
            marks.append(line(f"{name}.{part}", place.left, box.y, term, size, colour, "left", True, ground))
    return marks
