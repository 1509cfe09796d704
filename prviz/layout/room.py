"""The room that a figure has, in design pixels."""

import math
from dataclasses import dataclass

from prviz.scene.output import Output
from prviz.style.scale import SMALLEST_READABLE, Gap, Size

DESIGN_AREA = 1280 * 720
_NARROW = 600


@dataclass(frozen=True)
class Room:
    width: float
    height: float
    """The most, if the page is as tall as its content."""
    grows: bool = False
    least_zoom: float = 1
    """Below this, text is smaller than it should be."""
    most_zoom: float = 1

    @classmethod
    def of(cls, output: Output) -> "Room":
        """Every shape gets the same area: a larger size scales, and another shape re-flows."""
        width, height = output.size
        scale = math.sqrt(width * height / DESIGN_AREA) * output.text_scale
        return cls(width / scale, height / scale, least_zoom=SMALLEST_READABLE / Size.SMALL, most_zoom=1.25)

    @property
    def margin(self) -> float:
        return Gap.S + Gap.XS if self.width < _NARROW else Gap.L - Gap.S if self.width < 900 else Gap.L + Gap.XS
