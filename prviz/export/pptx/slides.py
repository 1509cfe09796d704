"""What each slide of a deck holds: a still is a slide, a sweep is one, and a story is one for each stop."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from prviz.core.frames import Frame
from prviz.core.shows import Shows
from prviz.export import mp4
from prviz.export.clip import Clip, Size
from prviz.render.fonts import one_line
from prviz.render.png import as_png
from prviz.timeline.story import clips

_LAST_FRAME = 120
"""Milliseconds. The presenter sets the pace, so a clip does not hold its stop."""


@dataclass(frozen=True)
class Video:
    content: bytes
    poster: bytes
    milliseconds: int


@dataclass(frozen=True)
class Slide:
    title: str
    alt: str
    notes: str
    size: Size
    background: str
    video: Video | None
    still: bytes | None
    """It covers a video that has ended. A video with none loops."""


def slides_of(clip: Clip) -> list[Slide]:
    maker = _Maker(clip)
    if any(frame.stop is not None for frame in clip.frames):
        return [maker.stop(frames) for frames in clips(clip.frames)]
    return [maker.sweep_or_still()]


class _Maker:
    def __init__(self, clip: Clip) -> None:
        self._clip, self._raster = clip, clip.raster()
        self._frames_done = 0
        self._latest: tuple[Frame, bytes] | None = None

    def stop(self, frames: Sequence[Frame]) -> Slide:
        *way, rest = frames
        video = None
        if len(way) > 1 and _shown(way[0]) != _shown(rest) and not self._answers(way[0], rest):
            video = self._video([*way, replace(rest, milliseconds=_LAST_FRAME)])
        alt = f"{self._clip.describe([rest])} {rest.caption}"
        if rest.emphasis.hidden:  # the scene's own alt text may hold the answer
            alt = f"{rest.caption} {self._clip.numbers_in(rest)}"
        return self._slide(rest, alt, video, self._picture(rest))

    def sweep_or_still(self) -> Slide:
        frames = self._clip.frames
        alt, video = self._clip.describe(frames), self._video(frames) if len(frames) > 1 else None
        if video and self._clip.loop:
            return self._slide(frames[0], alt, video, None)
        return self._slide(frames[-1], alt, video, self._picture(frames[-1]))

    def _answers(self, earlier: Frame, question: Frame) -> bool:
        """Whether the picture that a clip would open on shows what its stop asks."""
        [drawn] = self._clip.canvas.pages[earlier.page].all(Shows)
        shown = {*drawn.while_hiding(earlier.emphasis.hidden), *earlier.emphasis.cited} - earlier.emphasis.hidden
        has_same_counts = [point.counts for point in earlier.points] == [point.counts for point in question.points]
        return has_same_counts and not shown.isdisjoint(question.emphasis.hidden)

    def _slide(self, frame: Frame, alt: str, video: Video | None, still: bytes | None) -> Slide:
        clip = self._clip
        notes = [*frame.caption.splitlines(), clip.answers_in(frame)]
        return Slide(
            title=one_line(" – ".join(filter(None, [clip.title_of(frame), frame.stop]))),
            alt=one_line(alt).strip(),
            notes="\n".join(one_line(line) for line in notes if line),
            size=clip.size,
            background=clip.theme.background,
            video=video,
            still=still,
        )

    def _picture(self, frame: Frame) -> bytes:
        """A stop's still is also the next clip's poster."""
        frame = replace(frame, milliseconds=0)
        if self._latest is None or self._latest[0] != frame:
            self._raster.paint(frame)
            self._latest = frame, as_png(self._raster.pixels[..., :3])
        return self._latest[1]

    def _video(self, frames: Sequence[Frame]) -> Video:
        clip, earlier = self._clip, self._frames_done
        self._frames_done += len(frames) - 1

        def progress(done: int, total: int) -> None:
            clip.progress(earlier + done, len(clip.frames))

        poster = self._picture(frames[0])
        with tempfile.TemporaryDirectory(prefix="prviz-", ignore_cleanup_errors=True) as folder:
            path = Path(folder, "clip.mp4")
            mp4.write(replace(clip, frames=frames, progress=progress, is_for_a_slide=True), path, self._raster)
            return Video(path.read_bytes(), poster, sum(frame.milliseconds for frame in frames))


def _shown(frame: Frame) -> tuple[object, ...]:
    """A change of caption or of spotlight is no move."""
    return frame.page, frame.data, [point.threshold for point in frame.points]
