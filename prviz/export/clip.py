"""What a writer is given: frames, and the canvas that turns any of them into marks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from prviz.core.frames import Frame
from prviz.core.scores import Array
from prviz.errors import Notify
from prviz.marks.page import Canvas
from prviz.style.theme import Theme

if TYPE_CHECKING:
    from prviz.render.fonts import Fonts
    from prviz.render.raster import Raster, Window
    from prviz.timeline.exploration import Exploration

Size = tuple[int, int]
Progress = Callable[[int, int], None]
"""Told how many frames are done, of how many."""


@dataclass(frozen=True)
class Clip:
    frames: Sequence[Frame]
    stills: Sequence[Frame]
    """What a format that cannot move shows: one frame, or a PDF's pages."""
    size: Size
    canvas: Canvas
    """Its shape is that of `size`, to within a pixel."""
    theme: Theme
    fonts: "Fonts"
    title_of: Callable[[Frame], str]
    numbers_in: Callable[[Frame], str]
    answers_in: Callable[[Frame], str]
    """The numbers for a lecturer, with those that the picture hides."""
    describe: Callable[[Sequence[Frame]], str]
    """Alternative text for a file that shows these frames."""
    loop: bool
    max_bytes: int | None
    svg_text: bool
    notify: Notify
    progress: Progress
    inches: tuple[float, float] | None = None
    """Its exact size on paper, if it has one."""
    is_for_a_slide: bool = False
    """Slide programs have not been tried with video whose frame rate varies."""
    explore: Callable[[], tuple["Exploration", Sequence[Canvas]]] | None = None
    """For the player: the frames that a reader can reach, and canvases with room for them, from the widest."""

    @property
    def stops(self) -> list[Frame]:
        return [frame for frame in self.frames if frame.stop is not None]

    def played_out(self) -> "Clip":
        """Unless it loops, a sweep of the threshold comes back to rest on its still: its ends tell nothing."""
        last, still = self.frames[-1], self.stills[0]
        if self.loop or self.stops or last.data != still.data or last.points == still.points:
            return self
        return replace(self, frames=[*self.frames, replace(still, milliseconds=last.milliseconds)])

    def raster(self) -> "Raster":
        from prviz.render.raster import Raster  # matplotlib is slow to import

        return Raster(self.canvas, self.theme, self.fonts, self.size)

    def play(self, raster: "Raster | None" = None) -> Iterator[tuple[Frame, Array, list["Window"]]]:
        """Each frame, its RGBA pixels (valid until the next), and windows that hold all that changed."""
        raster = raster or self.raster()
        for index, frame in enumerate(self.frames):
            windows = raster.paint(frame)
            yield frame, raster.pixels, windows if index else raster.whole.strips()
            self.progress(index + 1, len(self.frames))
