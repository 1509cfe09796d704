"""A move as the player's script needs it: the two ends of each track, and none of the frames between."""

from collections.abc import Sequence

import numpy as np

from prviz.marks import Area, Dots, Line, Mark, Points
from prviz.marks.moves import Track
from prviz.render.vector import Drawing


def tracks_for_script(tracks: Sequence[Track], drawing: Drawing) -> list[object]:
    """Each is its stage, its opacity at both ends, its elements at both ends, and its points if they travel."""
    found: list[object] = []
    for start, end, stage in tracks:
        opacities = [start.opacity, end.opacity]
        start, end = start._replace(opacity=1), end._replace(opacity=1)
        places = [] if _places(start) == _places(end) else [drawing.series_of(_places(mark)) for mark in (start, end)]
        if places:
            # Only the paint is needed. A line's own element is simplified, so its points would not pair up.
            ends = [[drawing.paint_of(mark)] for mark in (start, end)]
        else:
            ends = [drawing.indices_of(mark) for mark in (start, end)]
        if ends[0] and len(ends[0]) == len(ends[1]):
            found.append([list(stage), opacities, *ends, *places])
    return found


def _places(mark: Mark) -> Points:
    if isinstance(mark, Dots):
        return Points(*mark.shown)
    return mark.points if isinstance(mark, Line | Area) else Points(np.empty(0), np.empty(0))
