"""A tinted card that explains one metric."""

from typing import TYPE_CHECKING

from prviz.drawing.geometry import Box
from prviz.text.language import Language

if TYPE_CHECKING:
    from prviz.drawing.sheet import Sheet


def draw_card(sheet: "Sheet", box: Box, language: Language, metric: str, sentence: str) -> tuple[Box, str]:
    """Draw the metric's name over a sentence about it. Returns the room left, and the card's colour."""
    colour = sheet.theme.metric(metric)
    ground = sheet.theme.tint(colour, 0.09)
    sheet.rect(box, ground, radius=10)
    inner, beside = box.padded(14, 10), None
    if box.width > 3.6 * box.height:
        inner, beside = inner.columns([3, 2], gap=16)
    depth = 20 * min(4, len(sheet.wrap(sentence, inner.width, 16)))
    inner = inner.at_most(inner.width, 30 + depth + (0 if beside else 130))
    sheet.text(inner.x, inner.top + 14, language.say(metric), 22, colour, "center", bold=True, ground=ground)
    sheet.paragraph(inner.strip(inner.top + 30, depth), sentence, 16, align="center", ground=ground)
    return beside or inner.inset(top=34 + depth), ground


def beside_or_under(box: Box, wide: bool, card_width: float, card_height: float) -> tuple[Box, list[Box]]:
    """Room for a diagram and for two cards: at its right if the box is wide, else under it."""
    if wide:
        box = box.at_most(box.width, box.width * 0.62)
        return box.inset(right=card_width + 32), box.inset(left=box.width - card_width).rows([1, 1], gap=16)
    box = box.at_most(box.width, box.width * 0.95 + 2 * card_height)
    if box.height > box.width * 0.6 + 2 * card_height:
        below = box.inset(top=box.height - 2 * card_height)
        return box.inset(bottom=2 * card_height + 24), below.rows([1, 1], gap=16)
    return box.inset(bottom=card_height + 24), box.inset(top=box.height - card_height).columns([1, 1], gap=16)
