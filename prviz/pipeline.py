"""The whole journey: Scene -> Scores -> Frames -> Marks -> a back end.

`prepare` goes as far as the frames, and finds whatever is wrong with the input. Only `open_clip` imports matplotlib.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from prviz.core.dataset import Dataset, DataState
from prviz.core.frames import Frame
from prviz.core.metrics import DEFAULT_METRICS, METRICS
from prviz.core.places import PRINT_DPI
from prviz.core.sample import Sample
from prviz.core.scores import Scores
from prviz.core.shows import Shows
from prviz.core.whole_counts import times_needed
from prviz.errors import Notify, blaming, listing
from prviz.export.clip import Clip, Progress
from prviz.layout import Figure, canvas_for
from prviz.layout.room import Room
from prviz.layout.screens import canvases_for_screens
from prviz.lesson import with_lesson
from prviz.marks import Bitmap
from prviz.marks.page import Canvas
from prviz.marks.typesetting import Measure
from prviz.scene.checks import check_sentence, check_with_data
from prviz.scene.looks import look_of
from prviz.scene.model import Scene
from prviz.style.logo import read_logo
from prviz.text.captions import CaptionFormatter
from prviz.text.class_names import language_for
from prviz.text.descriptions import Describer
from prviz.timeline import Timeline, axis_of, timeline_for
from prviz.timeline.exploration import Exploration, exploration_of
from prviz.timeline.framing import Framer
from prviz.timeline.units import check_units
from prviz.views.view import Stage


@dataclass(frozen=True)
class PreparedScene:
    """A scene with all of its numbers, ready to be drawn."""

    scene: Scene
    framer: Framer
    timeline: Timeline
    stage: Stage
    logo: Bitmap | None

    @property
    def models(self) -> tuple[Scores, ...]:
        return self.framer.dataset.models

    def for_format(self, name: str) -> "PreparedScene":
        if (place := self.scene.output.place_for(name)) == self.scene.output.place:
            return self
        return replace(self, scene=self.scene.with_output(place=place))

    def describer_of(self, canvas: Canvas) -> Describer:
        return replace(self.stage.describer, shows=[page.all(Shows)[0] for page in canvas.pages])

    def describe(self, canvas: Canvas, frames: Sequence[Frame]) -> str:
        """Alternative text for a file that shows these frames."""
        scene = self.scene
        if scene.alt is not None:
            return scene.alt
        title = frames[-1].title or scene.pages[frames[-1].page].title or ""
        return self.describer_of(canvas).alt(title, frames, scene.sweep.over.removesuffix("s"))

    def text(self, template: str) -> str:
        """A caption's template, filled in as it would be under the still."""
        check_sentence(self.scene, template, self.timeline.still)
        return self.framer.filled(template, self.timeline.still)

    def title_of(self, frame: Frame) -> str:
        """For a file's metadata, which has one even if the picture shows none."""
        page = self.scene.pages[frame.page]
        return frame.title or page.title or replace(page, title=None).title_in(self.stage.language)


def prepare(scene: Scene, models: Sequence[Scores], notify: Notify) -> PreparedScene:
    scene = with_lesson(scene, models).knowing(models)
    check_with_data(scene, models)
    check_units(scene, models)
    if lacking := scene.language.lacking:
        notify(f"the language file lacks {listing(lacking, most=6)}, so English is used there.")
    dataset = Dataset(models)
    language = language_for(scene.language, dict(scene.words), models)
    currency = scene.costs.currency if scene.costs else ""
    formatter = CaptionFormatter(axis_of(scene, dataset), language, currency, scene.intervals)
    framer = Framer(dataset, formatter, scene.prices, notify, scene.live_headings(len(models)))
    timeline = timeline_for(scene, framer)
    if (times := _times_needed(scene, timeline.frames)) > 1:
        framer = replace(framer, times=times)
        timeline = timeline_for(scene, framer)
    stage = _stage(scene, dataset, formatter, timeline.frames)
    for page in scene.pages:
        with blaming(*page.key):
            for entry in page.panels.entries:
                entry.kind.check(stage, page.metrics)
    with blaming("logo"):
        logo = Bitmap(read_logo(scene.logo)) if scene.logo else None
    return PreparedScene(scene, framer, timeline, stage, logo)


def _times_needed(scene: Scene, frames: Sequence[Frame]) -> int:
    """One population serves the whole figure. Thresholds that a story only passes have no say in it."""
    named = [frame for frame in frames if frame.stop is not None or not scene.story]
    expected = [point.counts for frame in named for point in frame.points if point.rounded]
    names = {*DEFAULT_METRICS, *(name for page in scene.pages for name in page.metrics)}
    return times_needed(expected, [METRICS[name] for name in names])


def _stage(scene: Scene, dataset: Dataset, formatter: CaptionFormatter, frames: Sequence[Frame]) -> Stage:
    states = tuple(dict.fromkeys(frame.data for frame in frames))
    is_mirrored = bool(dataset.models) and all(model.lower_is_positive for model in dataset.models)
    usual = (("fp", "tn"), ("tp", "fn")) if is_mirrored else (("tn", "fp"), ("fn", "tp"))
    settings = [entry.settings for page in scene.pages for entry in page.panels.entries]
    sample = closer = Sample.of(dataset.models, {each.most_dots for each in settings if each.most_dots}, states)
    if len(dataset.models) == 1 and states == (DataState(),) and any(each.looks_closer for each in settings):
        closer = sample.closer(dataset.models[0])
    return Stage(
        dataset,
        states,
        describer=Describer(formatter, [page.shows for page in scene.pages]),
        prices=scene.prices,
        quadrants=scene.quadrants or usual,
        sample=sample if closer.coarser else closer,
        closer=closer,
        looks=[look_of(scene, dataset.models[:1] if page.shows_one_model else dataset.models) for page in scene.pages],
    )


def canvas_of(prepared: PreparedScene, measure: Measure, notify: Notify) -> Canvas:
    figure = Figure(prepared.scene, prepared.stage, prepared.timeline.frames, prepared.logo, measure)
    return canvas_for(figure, Room.of(prepared.scene.output), notify)


@contextmanager
def open_clip(prepared: PreparedScene, notify: Notify, progress: Progress = lambda done, total: None) -> Iterator[Clip]:
    """A clip to hand to writers. They share its canvas, so the layout is worked out once for all formats."""
    from prviz.render.fonts import Fonts

    scene, timeline, fonts = prepared.scene, prepared.timeline, Fonts(prepared.scene.theme.font)

    def explore() -> tuple[Exploration, list[Canvas]]:
        exploration = exploration_of(scene, prepared.framer, timeline.frames, describer)
        figure = Figure(scene, prepared.stage, exploration.frames, prepared.logo, fonts.width)
        return exploration, canvases_for_screens(figure, Room.of(scene.output))

    canvas, extent = canvas_of(prepared, fonts.width, notify), scene.output.extent
    describer = prepared.describer_of(canvas)
    height = extent.height or extent.width * canvas.height / canvas.width
    # A video needs even sides, which a height of our own choosing can have.
    size = round(extent.width), round(height) if extent.height else 2 * math.floor(height / 2)
    yield Clip(
        frames=timeline.frames,
        stills=[timeline.still],
        size=size,
        inches=(extent.width / PRINT_DPI, height / PRINT_DPI) if extent.is_physical else None,
        canvas=canvas,
        theme=scene.theme,
        fonts=fonts,
        title_of=prepared.title_of,
        numbers_in=describer.numbers_and_areas,
        answers_in=describer.answers,
        describe=partial(prepared.describe, canvas),
        loop=scene.output.loop,
        max_bytes=scene.output.max_size,
        svg_text=scene.output.svg_text,
        notify=notify,
        progress=progress,
        explore=explore,
    )
    for notice in fonts.notices():
        notify(notice)
