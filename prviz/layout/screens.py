"""The same scene for a wide screen, a column of text and a phone."""

import math
from dataclasses import replace

from prviz.layout import Figure, canvas_for
from prviz.layout.room import Room
from prviz.marks.page import Canvas

_COLUMN, _PHONE = 840, 420
"""In design pixels. Text is 12 px or more from three quarters of a page's width."""


def canvases_for_screens(figure: Figure, room: Room) -> list[Canvas]:
    """From the widest. The phone's is taller than its screen, so it leaves the caption to the player."""

    def canvas(figure: Figure, room: Room) -> Canvas:
        return canvas_for(figure, room, lambda notice: None)  # a reader can act on none of them

    canvases = [wide := canvas(figure, room)]
    if wide.width > _COLUMN * 1.05:
        canvases.append(canvas(figure, Room(_COLUMN, math.inf, grows=True)))
    uncaptioned = replace(figure, has_captions=False)
    return [*canvases, canvas(uncaptioned, Room(_PHONE, math.inf, grows=True))]
