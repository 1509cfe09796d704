"""From a scene's motion to its frames."""

from dataclasses import dataclass

from prviz.core.frames import Frame
from prviz.errors import Notify, blaming
from prviz.scene.model import Scene
from prviz.text.captions import CaptionFormatter
from prviz.timeline.moments import frame_at, frame_of
from prviz.timeline.story import story_frames
from prviz.timeline.sweep import sweep_frames

_STILL_MILLISECONDS = 2000


@dataclass(frozen=True)
class Timeline:
    frames: tuple[Frame, ...]
    still: Frame
    """What stands for the whole in a format that cannot move."""
    travel: int
    """1 if the threshold only rises, -1 if it only falls, else 0."""


def timeline_for(scene: Scene, formatter: CaptionFormatter, notify: Notify) -> Timeline:
    caption = scene.caption or ""
    if not formatter.models:
        frame = frame_of(formatter, (), _STILL_MILLISECONDS, caption)
        return Timeline((frame,), frame, 0)
    if scene.at:
        with blaming("at"):
            frame = frame_at(formatter, scene.at, _STILL_MILLISECONDS, caption, notify)
        return Timeline((frame,), frame, 1 if len(formatter.models) == 1 and scene.at.kind == "threshold" else 0)
    if scene.story:
        frames = tuple(story_frames(scene.story, formatter, caption, notify))
        return Timeline(frames, frames[-1], 0)
    with blaming("sweep"):
        frames = tuple(sweep_frames(scene.sweep, formatter, caption, notify))
    rising = frames[0].readings[0].cut.value < frames[-1].readings[0].cut.value
    return Timeline(frames, frames[(len(frames) - 1) // 2], (1 if rising else -1) * (len(formatter.models) == 1))
