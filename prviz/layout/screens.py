"""The same scene for a large window, a small one and a phone."""

import math
from dataclasses import replace

from prviz.core.places import PLACES
from prviz.layout import Figure, canvas_for
from prviz.layout.room import Room
from prviz.marks.page import Canvas

_SMALL_WINDOW, _PHONE = 790, 444
"""In design pixels. Text is 12 px or more from three quarters of a page's width."""


def canvases_for_screens(figure: Figure, room: Room) -> list[Canvas]:
    """From the widest. The small ones may be taller than their window, so they leave the caption to the player."""

    def canvas(figure: Figure, room: Room) -> Canvas:
        return canvas_for(figure, room, lambda notice: None)  # a reader can act on none of them

    own = canvas(figure, room)
    uncaptioned, scrolled = replace(figure, has_captions=False), replace(PLACES["phone"], usual_height=None)
    widths = [width for width in (_SMALL_WINDOW, _PHONE) if width < own.width or width == _PHONE]
    rooms = [Room(width, math.inf, scrolled, seen_text=scrolled.least_text, is_compact=True) for width in widths]
    return [own, *(canvas(uncaptioned, each) for each in rooms)]
