"""The same scene for a large window, a small one and a phone."""

import math
from dataclasses import replace

from prviz.core.places import PLACES
from prviz.layout import Figure, canvas_for
from prviz.layout.room import Room
from prviz.marks.page import Canvas

_SMALL_WINDOW, _PHONE = 790, 426
"""In design pixels. Text is 12 px or more from three quarters of a page's width."""
_SIDEWAYS_PHONE, _SMALL_PHONE = 328, 540
"""The heights that windows of 667x331 and 375x553 leave above a long caption and the controls."""
_SCROLLED = replace(PLACES["phone"], usual_height=None, may_enlarge=False)


def canvases_for_screens(figure: Figure, room: Room) -> list[Canvas]:
    """From the widest. The small ones may be taller than their window, so they leave the caption to the player."""

    def small(width: float, height: float = math.inf) -> Canvas:
        window = Room(width, height, _SCROLLED, seen_text=_SCROLLED.least_text, is_compact=True)
        return canvas_for(replace(figure, has_captions=False), window, _ignore)

    def lowered(tall: Canvas, height: float) -> Canvas | None:
        """If that costs no panel, and no size of type."""
        if tall.height <= height or any(page.fewer_panels for page in figure.scene.pages):
            return None
        low = small(tall.width, height)
        return low if low.width <= tall.width else None

    canvases = [canvas_for(figure, room, _ignore)]
    if canvases[0].width > _SMALL_WINDOW:
        window = small(_SMALL_WINDOW)
        canvases += filter(None, [window, lowered(window, _SIDEWAYS_PHONE)])
    phone = small(_PHONE)
    return [*canvases, lowered(phone, _SMALL_PHONE) or phone]


def _ignore(notice: str) -> None:
    """A reader can act on none."""
