"""The whole journey: Scene -> Scores -> Frames -> Marks -> a back end.

`prepare` goes as far as the frames, and finds whatever is wrong with the input. Only `open_clip` imports matplotlib.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from prviz.core.dataset import Dataset
from prviz.core.frames import Frame
from prviz.core.scores import Scores
from prviz.errors import Notify, SettingError, blaming, listing
from prviz.export.clip import Clip, Progress
from prviz.layout import page_for
from prviz.layout.screens import pages_for_screens
from prviz.marks import Bitmap
from prviz.marks.page import Page
from prviz.panels import panel_class
from prviz.panels.context import PanelContext
from prviz.scene.model import Scene
from prviz.style.logo import read_logo
from prviz.text.captions import CaptionFormatter
from prviz.text.class_names import class_words
from prviz.text.descriptions import Describer
from prviz.text.language import Language
from prviz.timeline import Timeline, axis_of, timeline_for
from prviz.timeline.exploration import Exploration, exploration_of
from prviz.timeline.framing import Framer
from prviz.timeline.units import check_units


@dataclass(frozen=True)
class PreparedScene:
    """A scene with all of its numbers, ready to be drawn."""

    scene: Scene
    framer: Framer
    timeline: Timeline
    context: PanelContext
    logo: Bitmap | None

    @property
    def models(self) -> tuple[Scores, ...]:
        return self.framer.dataset.models

    def describe(self, frames: Sequence[Frame]) -> str:
        """Alternative text for a file that shows these frames."""
        scene = self.scene
        if scene.alt is not None:
            return scene.alt
        return self.context.describer.alt(scene.title or "", frames, scene.sweep.over.removesuffix("s"))

    @property
    def alt(self) -> str:
        return self.describe(self.timeline.frames)


def prepare(scene: Scene, models: Sequence[Scores], notify: Notify) -> PreparedScene:
    for key, mistake in scene.mistakes_with(len(models)):
        raise SettingError(mistake, key)
    check_units(scene, models)
    if lacking := scene.language.lacking:
        notify(f"the language file lacks {listing(lacking, most=6)}, so English is used there.")
    dataset = Dataset(models)
    own_words = {key: word for key, word in scene.words if word is not None}
    language = Language(scene.language, class_words(models, Language(scene.language)) | own_words)
    formatter = CaptionFormatter(axis_of(scene, dataset), language, scene.costs.currency if scene.costs else "")
    framer = Framer(dataset, formatter, scene.prices, notify)
    timeline = timeline_for(scene, framer)
    mirrored = bool(models) and all(model.lower_is_positive for model in models)
    quadrants = scene.quadrants or ((("fp", "tn"), ("tp", "fn")) if mirrored else (("tn", "fp"), ("fn", "tp")))
    context = PanelContext(timeline.frames, Describer(formatter, scene.metrics, scene.drawn), scene.prices, quadrants)
    with blaming("panels"):
        for entry in scene.panels.entries:
            panel_class(entry.name, context).check(context, entry.settings)
    with blaming("logo"):
        logo = Bitmap(read_logo(scene.logo)) if scene.logo else None
    return PreparedScene(scene, framer, timeline, context, logo)


@contextmanager
def open_clip(prepared: PreparedScene, notify: Notify, progress: Progress = lambda done, total: None) -> Iterator[Clip]:
    """A clip to hand to writers. They share its page, so the layout is worked out once for all formats."""
    from prviz.render.fonts import Fonts

    scene, timeline, fonts = prepared.scene, prepared.timeline, Fonts(prepared.scene.theme.font)

    def explore() -> tuple[Exploration, list[Page]]:
        exploration = exploration_of(scene, prepared.framer, timeline.frames, prepared.context.describer)
        context = replace(prepared.context, frames=exploration.frames)
        return exploration, pages_for_screens(scene, context, fonts.width, prepared.logo)

    yield Clip(
        frames=timeline.frames,
        stills=[timeline.still],
        size=scene.output.size,
        page=page_for(scene, prepared.context, fonts.width, prepared.logo, notify),
        theme=scene.theme,
        fonts=fonts,
        title=scene.title or prepared.context.describer.default_title(),
        describe=prepared.describe,
        loop=scene.output.loop,
        max_bytes=scene.output.max_size,
        svg_text=scene.output.svg_text,
        notify=notify,
        progress=progress,
        explore=explore,
    )
    for notice in fonts.notices():
        notify(notice)
