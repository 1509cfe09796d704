"""A clip's slides: a still is a slide, a sweep is one, and a story is one for each stop."""

import io
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import cast

from pptx.dml.color import RGBColor
from pptx.presentation import Presentation
from pptx.shapes.base import BaseShape
from pptx.slide import Slide
from pptx.util import Length, Pt

from prviz.core.frames import Frame
from prviz.core.shows import Shows
from prviz.export import mp4
from prviz.export.clip import Clip
from prviz.export.pptx.template import TITLE_ONLY
from prviz.export.pptx.timing import start_by_itself
from prviz.render.fonts import one_line
from prviz.render.png import as_png
from prviz.style.colours import channels
from prviz.timeline.story import clips

_TITLE_SIZE = Pt(20)
_LAST_FRAME = 120
"""Milliseconds. The presenter sets the pace, so a clip does not hold its stop."""


class Slides:
    def __init__(self, deck: Presentation, clip: Clip, box: tuple[Length, Length, Length, Length]) -> None:
        self._deck, self._clip, self._box, self._raster = deck, clip, box, clip.raster()
        self._picture = lru_cache(1)(self._painted)  # a stop's still is also the next clip's poster

    def add(self) -> None:
        clip = self._clip
        if clip.stops:
            for done, frames in enumerate(clips(clip.frames), 1):
                self._add_stop(frames)
                clip.progress(done, len(clip.stops))
            return
        alt, still = clip.describe(clip.frames), clip.stills[0]
        if len(clip.frames) == 1:
            self._add_still(still, alt)
        else:
            self._add_video(clip.played_out(), alt, poster=still)

    def _add_stop(self, frames: Sequence[Frame]) -> None:
        *way, rest = frames
        alt = f"{self._clip.describe([rest])} {rest.caption}"
        if rest.emphasis.hidden:  # the scene's own alt text may hold the answer
            alt = f"{rest.caption} {self._clip.numbers_in(rest)}"
        if len(way) > 1 and _shown(way[0]) != _shown(rest) and not self._answers(way[0], rest):
            played = [*way, replace(rest, milliseconds=_LAST_FRAME)]
            move = replace(self._clip, frames=played, loop=False, progress=lambda done, total: None)
            self._add_video(move, alt, poster=way[0])
        else:
            self._add_still(rest, alt)

    def _answers(self, earlier: Frame, question: Frame) -> bool:
        """Whether the picture that a clip would open on shows what its stop asks."""
        [drawn] = self._clip.canvas.pages[earlier.page].all(Shows)
        shown = {*drawn.while_hiding(earlier.emphasis.hidden), *earlier.emphasis.cited} - earlier.emphasis.hidden
        has_same_counts = [point.counts for point in earlier.points] == [point.counts for point in question.points]
        return has_same_counts and not shown.isdisjoint(question.emphasis.hidden)

    def _add_still(self, frame: Frame, alt: str) -> None:
        self._figure(self._slide(frame), self._png(frame), alt)

    def _add_video(self, video: Clip, alt: str, poster: Frame) -> None:
        """Unless it loops, its last picture covers it once it has played."""
        slide = self._slide(poster if video.loop else video.frames[-1])
        opening = self._png(poster)
        with tempfile.TemporaryDirectory(prefix="prviz-", ignore_cleanup_errors=True) as folder:
            path = Path(folder, "clip.mp4")
            with mp4.finishing(replace(video, is_for_a_slide=True), path, self._raster):
                ending = None if video.loop else self._png(video.frames[-1])
            movie = slide.shapes.add_movie(io.BytesIO(path.read_bytes()), *self._box, opening, "video/mp4")
        _describe(movie, "Animation", alt)
        cover = self._figure(slide, ending, alt) if ending else None
        start_by_itself(slide, movie, sum(frame.milliseconds for frame in video.frames), then_show=cover)

    def _slide(self, frame: Frame) -> Slide:
        clip = self._clip
        slide = self._deck.slides.add_slide(self._deck.slide_layouts[TITLE_ONLY])
        slide.background.fill.solid()
        slide.background.fill.fore_color.rgb = RGBColor(*channels(clip.theme.background))
        notes = [*frame.caption.splitlines(), clip.answers_in(frame)]
        slide.notes_slide.notes_text_frame.text = "\n".join(one_line(line) for line in notes if line)

        # The figure draws its own title, and covers this one.
        title = slide.shapes.title
        title.left, title.top, title.width, title.height = self._box
        title.text = one_line(" – ".join(filter(None, [clip.title_of(frame), frame.stop])))
        title.text_frame.paragraphs[0].font.size = _TITLE_SIZE
        return cast(Slide, slide)

    def _figure(self, slide: Slide, png: io.BytesIO, alt: str) -> BaseShape:
        picture = slide.shapes.add_picture(png, *self._box)
        _describe(picture, "Figure", alt)
        return picture

    def _png(self, frame: Frame) -> io.BytesIO:
        return io.BytesIO(self._picture(replace(frame, milliseconds=0)))

    def _painted(self, frame: Frame) -> bytes:
        self._raster.paint(frame)
        return as_png(self._raster.pixels[..., :3], effort=3)  # the clips outweigh the stills anyway


def _shown(frame: Frame) -> tuple[object, ...]:
    """A change of caption or of spotlight is no move."""
    return frame.page, frame.data, frame.thresholds


def _describe(shape: BaseShape, name: str, alt: str) -> None:
    shape.name = name
    [properties] = shape.element.xpath("./p:nvPicPr/p:cNvPr")
    properties.set("descr", one_line(alt).strip())
