"""What a writer is given: frames, and the page that turns any of them into marks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from prviz.core.frames import Frame
from prviz.errors import Notify
from prviz.marks.page import Page
from prviz.style.theme import Theme

if TYPE_CHECKING:
    from prviz.render.fonts import Fonts

Size = tuple[int, int]
Progress = Callable[[int, int], None]
"""Told how many frames are done, of how many."""


@dataclass(frozen=True)
class Clip:
    frames: Sequence[Frame]
    stills: Sequence[Frame]
    """What a format that cannot move shows: one frame, or a PDF's pages."""
    size: Size
    page: Page
    """Its shape is that of `size`, to within a pixel."""
    theme: Theme
    fonts: "Fonts"
    title: str
    alt: str
    loop: bool
    max_bytes: int | None
    svg_text: bool
    notify: Notify
    progress: Progress
