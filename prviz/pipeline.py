"""The whole journey: Scene -> Scores -> Frames -> Panels on a canvas -> Writer.

`prepare` does the first half and finds whatever is wrong with the input. Only `open_clip` imports matplotlib.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from prviz.core.axis import Axis, axis_for, round_ticks
from prviz.core.scores import Scores
from prviz.errors import Notify, blaming
from prviz.export.clip import Clip, Progress, Size
from prviz.panels.base import PanelContext
from prviz.report import alt_text
from prviz.scene.model import Scene
from prviz.text.captions import CaptionFormatter
from prviz.text.language import Language
from prviz.timeline import Timeline, timeline_for


@dataclass(frozen=True)
class PreparedScene:
    """A scene with all of its numbers, ready to be drawn."""

    scene: Scene
    formatter: CaptionFormatter
    timeline: Timeline
    stage: PanelContext

    @property
    def alt(self) -> str:
        return alt_text(self.scene, self.formatter, self.timeline.frames)


def prepare(scene: Scene, models: Sequence[Scores], notify: Notify) -> PreparedScene:
    named = [point.value for point in scene.points().values() if point.kind == "threshold"]
    ends = [end for end in (scene.sweep.start, scene.sweep.to) if end is not None]
    with blaming("data"):
        axis = axis_for(models, named + ends) if models else Axis(round_ticks(0, 1), percent=True)
    language = Language(scene.language)
    formatter = CaptionFormatter(tuple(models), axis, language, scene.prices)
    timeline = timeline_for(scene, formatter, notify)
    words = scene.words.in_language(language)
    has_bar = any(entry.kind.shows_threshold for entry in scene.panels.entries)
    stage = PanelContext(tuple(models), axis, language, words, scene.prices, timeline.frames, timeline.travel, has_bar)
    with blaming("panels"):
        for entry in scene.panels.entries:
            entry.kind.check(stage)
    return PreparedScene(scene, formatter, timeline, stage)


@contextmanager
def open_clip(prepared: PreparedScene, notify: Notify, progress: Progress = lambda done, total: None) -> Iterator[Clip]:
    """A clip to hand to writers. They share its canvas, so the fixed art is made once for all formats."""
    with ThreadPoolExecutor(1) as second_core:
        # On large data, the curves take about as long to count as matplotlib takes to import.
        second_core.submit(lambda: [(model.curve.precision, model.curve.recall) for model in prepared.stage.models])
        from prviz.figure.canvas import Canvas, default_style

    scene, timeline = prepared.scene, prepared.timeline

    @lru_cache(maxsize=1)
    def renderer_for(size: Size) -> Canvas:
        return Canvas(scene, prepared.stage, size, notify)

    with default_style():
        yield Clip(
            frames=timeline.frames,
            stills=[timeline.still],
            size=scene.output.size,
            renderer_for=renderer_for,
            theme=scene.theme,
            formatter=prepared.formatter,
            title=scene.title or prepared.formatter.language.say("title"),
            alt=prepared.alt,
            loop=scene.output.loop,
            max_bytes=scene.output.max_size,
            notify=notify,
            progress=progress,
        )
