"""The mass of easy negatives, which are too many to draw one by one: a block of specks under a label."""

from collections.abc import Iterator, Sequence

import numpy as np

from prviz.core.scores import Array
from prviz.marks import Dots, Mark, Points, Rect
from prviz.marks.geometry import Box
from prviz.marks.typesetting import Style
from prviz.style.scale import LINE, Gap, Radius

_PITCH, _RADIUS = 8.5, 1.9


def lattice(box: Box, ids: Array | None = None) -> Points:
    """Column by column. The dots of the whole population that `ids` names shrink into it."""
    columns, rows = max(1, int(box.width / _PITCH)), max(1, int(box.height / _PITCH))
    across, down = np.divmod(np.arange(columns * rows), rows)
    own = None
    if ids is not None:
        own = -1 - np.arange(len(across))
        own[np.linspace(0, len(own) - 1, len(ids)).astype(int)] = ids
    return Points(box.left + (across + 0.5) * box.width / columns, box.top + (down + 0.5) * box.height / rows, own)


def specks(name: str, places: Points, fill: str, start: float = 0, stop: float = 1) -> Dots:
    """Those between two shares of the block."""
    first, last = (int(np.ceil(share * len(places))) for share in (start, stop))
    return Dots(f"{name}.specks", places, _RADIUS, fill, start=first, stop=last)


def block_label(name: str, box: Box, style: Style, texts: Sequence[str]) -> Iterator[Mark]:
    """As many of the texts as it holds."""
    style, lines = style.but(align="center"), list[str]()
    for text in texts:
        more = style.wrap(text, box.width - Gap.S)
        if (len(lines) + len(more)) * LINE <= box.height and len(more) <= 2:
            lines += more
    if lines:
        plate = box.at_most(style.width(lines) + Gap.S, len(lines) * LINE + Gap.XS)
        yield Rect(f"{name}.block.plate", plate, "background", radius=Radius.SPECK)
        yield from style.paragraph(f"{name}.block", box, lines)
