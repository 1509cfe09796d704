"""The four cells by name, with each metric's formula tied to its row or its column."""

from collections.abc import Sequence
from functools import cached_property

from prviz.core.frames import Frame
from prviz.core.metrics import Metric
from prviz.marks import Mark, Rect
from prviz.marks.geometry import Box
from prviz.panels.base import Panel, SizeHint
from prviz.panels.context import is_lit
from prviz.panels.parts.cards import PHONE, SIZES, Card, cell_colours, question, shaped, shelve, shelved_height
from prviz.panels.parts.passages import Passage, stack
from prviz.panels.parts.plot import stroke
from prviz.panels.parts.quadrants import Quadrants
from prviz.panels.parts.readout import fraction
from prviz.style.scale import LINE, Gap, Radius, Size, Stroke

_QUESTIONS = {
    ("positive", "flagged"): "precision_question",
    ("flagged", "positive"): "recall_question",
    ("not_flagged", "negative"): "specificity_question",
    ("negative", "not_flagged"): "npv_question",
}
_NEAR, _FAR = Gap.XS, Gap.S + Gap.XS
"""How far a loop stands off its cells, across and along, so that a row's and a column's cross."""
_WIDE, _SIDE = 780, 0.27


class DefinitionsPanel(Panel):
    needs_threshold = False

    @cached_property
    def _quadrants(self) -> Quadrants:
        return Quadrants(self.name, self.context, self.type, Size.BODY)

    def _card(self, metric: Metric) -> Card:
        sentence, formula = (
            question(metric, self.language, _QUESTIONS, self.language.word),
            self.language.formula(metric),
        )
        return Card(self, metric, sentence, lambda size: (self.type.width(formula, size) + Gap.S, 2.7 * size))

    @cached_property
    def _cards(self) -> list[Card]:
        return [self._card(metric) for metric in self.context.metrics]

    def _reading(self, lines: Sequence[Sequence[str]]) -> dict[Card, Sequence[str]]:
        """For each row or column, the first card that is made of its two cells."""
        found = (
            (next((card for card in self._cards if set(card.metric.cells) == set(cells)), None), cells)
            for cells in lines
        )
        return {card: cells for card, cells in found if card}

    @cached_property
    def _rows(self) -> dict[Card, Sequence[str]]:
        return self._reading(self.context.quadrants)

    @cached_property
    def _columns(self) -> dict[Card, Sequence[str]]:
        return self._reading(list(zip(*self.context.quadrants, strict=True)))

    def _side(self, width: float) -> float:
        """The room for cards at the ends of their rows."""
        return max((max(card.least_width, _SIDE * width) + Gap.L for card in self._rows if width >= _WIDE), default=0)

    def _under(self, width: float) -> list[Card]:
        """Those that end a column come first, on their column's side."""
        rest = [
            card for card in self._cards if card not in self._columns and not (card in self._rows and self._side(width))
        ]
        on_the_right = [cells[0] for cells in self._columns.values()] == [self.context.quadrants[0][1]]
        paired = on_the_right and len(rest) == 1 and width >= 2 * rest[0].least_width + Gap.M
        return [*rest, *self._columns] if paired else [*self._columns, *rest]

    def _shelf_width(self, width: float) -> float:
        """Cards that all end a column keep under the grid."""
        tied = self._side(width) and len(self._under(width)) == len(self._columns) == 1
        return width - self._side(width) - self._quadrants.gutter if tied else width

    def _height(self, width: float, size: float = Size.SMALL) -> float:
        side, quadrants = self._side(width), self._quadrants
        beside = (card.height(side - Gap.L, size) - Gap.S for card in self._rows if side)
        row = max(2 * LINE + 2.5 * size + Gap.M, quadrants.least_row_height, *beside)
        header = quadrants.header_height((width - side - quadrants.gutter) / 2 - Gap.L)
        return (
            header
            + 2 * (row + _FAR)
            + Gap.M
            + Gap.XS
            + shelved_height(self._under(width), self._shelf_width(width), size)
        )

    def size_hints(self) -> Sequence[SizeHint]:
        narrowest = max(PHONE, *(card.least_width for card in self._cards))
        shapes = (_WIDE + 2 * Gap.L, 0.5), (max(1.5 * PHONE, narrowest), 0.9), (narrowest, 1.6)
        return [shaped(width, self._height(width), shape) for width, shape in shapes]

    def lay_out(self, box: Box) -> None:
        box = box.at_most(max(_WIDE, 2.4 * box.height), max(1.7 * box.width, self._height(box.width)))
        size = next((size for size in SIZES[1:] if self._height(box.width, size) <= box.height), Size.SMALL)
        side, under, width = self._side(box.width), self._under(box.width), self._shelf_width(box.width)
        below = shelved_height(under, width, size)
        below += min(below / 4, max(0, box.height - self._height(box.width, size)) / 4)
        grid = box.inset(right=side or _FAR + Stroke.HEAVY, bottom=below + _FAR + Gap.XS)
        self._cells, self._headers = self._quadrants.lay_out(grid, Gap.M, _FAR)
        shelf = box.inset(top=box.height - below)
        shelve(under, shelf if width == box.width else shelf.span(grid.right + _NEAR - width, width), size)
        self._loops = {
            card: self._cells[first].joined(self._cells[last]).padded(*reach)
            for lines, reach in ((self._rows, (-_FAR, -_NEAR)), (self._columns, (-_NEAR, -_FAR)))
            for card, (first, last) in lines.items()
        }
        for card in self._rows if side else ():
            card.lay_out(self._loops[card].span(box.right - side + Gap.L, side - Gap.L), size)

    def _tie(self, card: Card, loop: Box) -> list[Mark]:
        """A loop round the cells, and a stem to the card if it is next to them."""
        name, colour, place = card.name, card.metric.colour, card.box
        marks: list[Mark] = [
            Rect(f"{name}.loop", loop, None, colour, Stroke.BOLD, Radius.CORNER + _NEAR),
            Rect(f"{name}.edge", place, None, colour, Stroke.BOLD, Radius.CORNER),
        ]
        if card in self._rows and place.left > loop.right:
            marks.append(stroke(f"{name}.stem", loop.right, loop.y, place.left, loop.y, colour, Stroke.BOLD))
        if card in self._columns and place.top - loop.bottom < Gap.L and place.left < loop.x < place.right:
            marks.append(stroke(f"{name}.stem", loop.x, loop.bottom, loop.x, place.top, colour, Stroke.BOLD))
        return marks

    def marks(self, frame: Frame) -> list[Mark]:
        marks, emphasis, word = [*self._headers], frame.emphasis, self.language.word
        for cell, box in self._cells.items():
            name, (ground, ink), roomy = (
                f"{self.name}.{cell}",
                cell_colours(cell, emphasis),
                min(box.width * 0.7, box.height) > 3 * Size.HUGE,
            )
            passages = [
                Passage(f"{name}.short", word(f"{cell}_short"), Size.HUGE if roomy else Size.TITLE, ink, True),
                Passage(f"{name}.name", word(f"{cell}_name"), Size.LARGE if roomy else Size.BODY, ink),
            ]
            marks += [
                Rect(f"{name}.cell", box, ground, radius=Radius.CORNER),
                *stack(self.type, box.padded(Gap.XS), passages, ground),
            ]
        for card in self._cards:
            formula, ground = self.language.formula(card.metric), card.colours(emphasis)[1]
            width = self.type.width(formula, card.size) + Gap.S
            marks += card.marks(emphasis)
            marks += fraction(
                f"{card.name}.formula", card.body.x, card.body.y, width, formula, card.size, "ink", ground
            )
            if card in self._loops and is_lit(card.metric.name, emphasis):
                marks += self._tie(card, self._loops[card])
        return marks
