"""The same scene for a wide screen, a column of text and a phone."""

import math
from dataclasses import replace
from itertools import islice

from prviz.layout import _DESIGN_AREA, page_for, stacked_page
from prviz.marks import Bitmap
from prviz.marks.page import Measure, Page
from prviz.panels.context import PanelContext
from prviz.scene.model import Scene

_COLUMN, _PHONE = 840, 420
"""In design pixels. Text is 12 px or more from three quarters of a page's width."""
_TALLER = 0.85, 1, 1.2, 1.5, 2
"""Areas to try for the column's page, as multiples of the wide page's."""


def pages_for_screens(scene: Scene, context: PanelContext, measure: Measure, logo: Bitmap | None) -> list[Page]:
    """From the widest. The phone's page is taller than its screen, so it leaves the caption to the player."""

    def page_of(scene: Scene) -> Page:
        return page_for(scene, context, measure, logo, lambda notice: None)  # a reader can act on none of them

    pages = [wide := page_of(scene)]
    if wide.width > _COLUMN * 1.05:
        heights = (round(min(wide.width * wide.height, 2 * _DESIGN_AREA) * more / _COLUMN) for more in _TALLER)
        tried = (page_of(_sized(scene, _COLUMN, height)) for height in heights)
        pages += islice((page for page in tried if page.width <= _COLUMN * 1.07), 1)
    uncaptioned = replace(context, frames=[replace(frame, caption="") for frame in context.frames])
    return [*pages, stacked_page(scene, uncaptioned, measure, logo, _PHONE)]


def _sized(scene: Scene, width: int, height: int) -> Scene:
    """With that many design pixels. Rows or columns that the scene names were meant for its own shape."""
    size = {"size": (width, height), "text_scale": math.sqrt(_DESIGN_AREA / (width * height))}
    panels = scene.panels.model_copy(update={"rows": (), "columns": (), "order": scene.panels.entries})
    return scene.model_copy(update={"output": scene.output.model_copy(update=size), "panels": panels})
