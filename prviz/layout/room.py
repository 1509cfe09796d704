"""The room that a figure has, in design pixels."""

import math
from dataclasses import dataclass

from prviz.core.places import PLACES, Place
from prviz.scene.output import Output
from prviz.style.scale import Gap, Size

_WIDEST, _LARGEST_AREA = 1280, 1280 * 720
"""A larger figure is the same one, scaled."""
_NARROW, _MIDDLING, _LOW = 600, 900, 560


@dataclass(frozen=True)
class Room:
    width: float
    height: float = math.inf
    """Infinite if the page is as tall as its content."""
    place: Place = PLACES["screen"]
    seen_text: float = Size.SMALL
    """The size of the smallest text as it is seen, in the place's unit, unless the page is zoomed."""
    text_scale: float = 1
    is_compact: bool = False
    """Whether it shares a window with a player's controls."""
    shrunk_to: float = 1
    """The zoom of a slide that is too full. Its title and margins make up for it, to match the rest of its deck."""

    @classmethod
    def of(cls, output: Output) -> "Room":
        size, place = output.extent, output.seen_in
        seen = place.seen_width or (size.points_wide if place.unit == "pt" else size.width)
        largest = math.sqrt(_LARGEST_AREA * size.width / size.height) if size.height else _WIDEST
        if place is PLACES["screen"] and size.height:
            width = seen = largest  # every shape gets the same area, so another shape re-flows
        elif place is PLACES["screen"]:
            width = min(seen, largest)
        else:
            width = min(seen * Size.SMALL / place.least_text, largest)
        width /= output.text_scale
        height = width * size.height / size.width if size.height else math.inf
        return cls(width, height, place, seen_text=Size.SMALL * seen / width, text_scale=output.text_scale)

    @property
    def grows(self) -> bool:
        return self.height == math.inf

    @property
    def is_low(self) -> bool:
        return self.height * (1 - sum(self.place.covered)) < _LOW

    @property
    def least_zoom(self) -> float:
        """Below this, text is smaller than it should be."""
        return min(1, self.place.least_text * self.text_scale / self.seen_text + 1e-9)

    @property
    def least_caption(self) -> float:
        return Size.SMALL * self.place.least_caption / self.place.least_text

    @property
    def margin(self) -> float:
        if self.place.is_trimmed:
            return Gap.S
        if self.width < _NARROW or self.is_compact:
            return (Gap.S + Gap.XS) / self.shrunk_to
        return (Gap.L - Gap.S if self.width < _MIDDLING else Gap.L + Gap.XS) / self.shrunk_to
