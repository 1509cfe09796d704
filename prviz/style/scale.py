"""The one scale of type sizes, gaps and line widths, in design pixels."""

LEADING = 1.25


class Size:
    SMALL = 16
    BODY = 18
    HEADING = 19
    LARGE = 22
    SMALL_TITLE = 25
    COUNT = 28
    TITLE = 32
    HUGE = 44


class Gap:
    XS = 4
    S = 8
    M = 16
    L = 32


class Stroke:
    HAIR = 1
    THIN = 1.5
    BOLD = 2.5
    HEAVY = 4
    DOTTED = (2, 3)
    DASHED = (6, 4)


class Radius:
    SPECK = 3
    MARKER = 5
    CORNER = 6
    POINT = 7


LINE = Size.SMALL * LEADING
"""The height of one line of small text."""
PILL = 28
