"""Where a figure will be seen, and what that asks of it."""

from dataclasses import dataclass

PRINT_DPI = 300


@dataclass(frozen=True)
class Extent:
    """A figure's size in pixels. One that was given in inches or millimetres has `PRINT_DPI`."""

    width: float
    height: float | None = None
    """`None` for as tall as it needs."""
    is_physical: bool = False

    @classmethod
    def in_inches(cls, width: float, height: float | None = None) -> "Extent":
        return cls(width * PRINT_DPI, height and height * PRINT_DPI, is_physical=True)

    @property
    def points_wide(self) -> float:
        return self.width / PRINT_DPI * 72


@dataclass(frozen=True)
class Place:
    """Lengths are as seen there, in its `unit`."""

    size: Extent
    seen_width: float | None
    """`None` if it is seen at its own size."""
    least_text: float
    unit: str = "px"
    least_caption: float = 0
    usual_height: float | None = None
    """The most that default panels take, in times the width."""
    covered: tuple[float, float] = (0, 0)
    """The shares of the top and of the bottom where an app puts its own buttons."""
    is_scrolled: bool = False
    """Only a part of it is in view, which should hold the caption, the bar and the counts."""
    may_enlarge: bool = True
    """Whether a simple page takes larger type. The slides of a deck must match each other."""
    is_trimmed: bool = False
    """It stands on a page that has margins of its own."""


PLACES = {
    "screen": Place(Extent(1280, 720), seen_width=None, least_text=15),
    "slide": Place(Extent(1920, 1080), seen_width=960, least_text=18, unit="pt", may_enlarge=False),
    "column": Place(Extent(1400), seen_width=700, least_text=13, usual_height=1.42),
    "phone": Place(Extent(1080), seen_width=360, least_text=12, usual_height=2.4, is_scrolled=True),
    "video": Place(Extent(1080, 1920), seen_width=360, least_text=14, least_caption=20, covered=(0.1, 0.2)),
    "print": Place(Extent.in_inches(3.3), seen_width=None, least_text=7, unit="pt", usual_height=1.7, is_trimmed=True),
}
