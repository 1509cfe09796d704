"""What a writer is given: frames, and a way to get the picture of any of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from prviz.core.frames import Frame
from prviz.core.scores import Array
from prviz.errors import Notify
from prviz.style.theme import Theme
from prviz.text.captions import CaptionFormatter

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Size = tuple[int, int]
Progress = Callable[[int, int], None]
"""Told how many frames are done, of how many."""


class Renderer(Protocol):
    def pixels(self, frame: Frame) -> Array:
        """RGBA, valid until the next call."""

    def figure_at(self, frame: Frame) -> "Figure": ...


@dataclass(frozen=True)
class Clip:
    frames: Sequence[Frame]
    stills: Sequence[Frame]
    """What a format that cannot move shows: one frame, or a PDF's pages."""
    size: Size
    renderer_for: Callable[[Size], Renderer]
    theme: Theme
    formatter: CaptionFormatter
    title: str
    alt: str
    loop: bool
    max_bytes: int | None
    notify: Notify
    progress: Progress

    @property
    def renderer(self) -> Renderer:
        return self.renderer_for(self.size)

    def play(self) -> Iterator[tuple[Frame, Array]]:
        renderer = self.renderer
        for done, frame in enumerate(self.frames, 1):
            yield frame, renderer.pixels(frame)
            self.progress(done, len(self.frames))
