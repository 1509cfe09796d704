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
    columns, rows = _specks_along(box.width), _specks_along(box.height)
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
        width, height = _between_specks(style.width(lines), box.width), _between_specks(len(lines) * LINE, box.height)
        yield Rect(f"{name}.block.plate", box.at_most(width, height), "background", radius=Radius.SPECK)
        yield from style.paragraph(f"{name}.block", box, lines)


def _specks_along(side: float) -> int:
    return max(1, int(side / _PITCH))


def _between_specks(length: float, side: float) -> float:
    """Lengthened so that, in the middle of a block's side, it cuts no speck in two."""
    pitch = side / _specks_along(side)
    spared_at_each_end = (side - length) / 2 // pitch
    return side - 2 * spared_at_each_end * pitch
