"""What each page of a figure holds."""

from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import TYPE_CHECKING

from prviz.core.metrics import DEFAULT_METRICS
from prviz.core.shows import Shows
from prviz.core.specs import NO_THRESHOLD
from prviz.errors import KeyPath
from prviz.panels.kind import METRICS_OF_THE_PAGE, Shape
from prviz.panels.matrix import MatrixSettings
from prviz.scene.motion import Stop
from prviz.scene.panels import PanelEntry, Panels
from prviz.text.captions import needs_threshold
from prviz.text.language import Language

if TYPE_CHECKING:
    from prviz.scene.model import Scene

DEFAULT_PANELS = ["scores", "matrix", "pr_curve", "by_threshold"]
_DROPPED_FIRST = ("by_threshold", "matrix", "scores")


@dataclass(frozen=True)
class PageSpec:
    title: str | None
    panels: Panels
    metrics: tuple[str, ...]
    has_threshold: bool
    fewer_panels: tuple[Panels, ...] = ()
    """What it may hold instead when room is short. Panels that the scene names are never dropped."""
    key: KeyPath = field(default=("panels",), compare=False)
    """Where its panels are named."""

    @property
    def shows(self) -> Shows:
        """The values that its panels show, with its own metrics first."""
        names, plotted = [], []
        for entry in self.panels.entries:
            values = [name for name in entry.kind.shows if name not in entry.settings.withholds]
            if entry.kind.shape is Shape.CURVE:
                plotted.append(values)
            else:
                names += values
        is_about_metrics = METRICS_OF_THE_PAGE in names or not (names or plotted)
        return Shows([*(self.metrics if is_about_metrics else ()), *names], plotted)

    @property
    def has_a_curve(self) -> bool:
        return any(entry.kind.shape is Shape.CURVE for entry in self.panels.entries)

    @property
    def shows_icons(self) -> bool:
        return any(entry.settings.shows_icons for entry in self.panels.entries)

    @property
    def moves_individuals(self) -> bool:
        """Whether one that crosses the threshold changes its place."""
        return any(entry.settings.shows_icons and "threshold" in entry.kind.needs for entry in self.panels.entries)

    def title_in(self, language: Language) -> str:
        """By default, the names of the metrics."""
        if self.title is not None:
            return self.title
        metrics = self.metrics or DEFAULT_METRICS
        names = [language.word(name, in_a_sentence=index > 0) for index, name in enumerate(metrics)]
        if len(names) < 2:
            return "".join(names)
        return language.say("title", first=", ".join(names[:-1]), second=names[-1])


def pages_at_stops(scene: "Scene") -> list[PageSpec]:
    """One for each stop, or the only one of a scene that has no story."""
    title = "" if scene.title is None and scene.output.place == "print" else scene.title
    has_threshold = bool(scene.data) and not scene.story and scene.at != NO_THRESHOLD
    page, pages = PageSpec(title, scene.panels, scene.metrics, has_threshold), []
    is_named = "panels" in scene.model_fields_set
    for index, stop in enumerate(scene.story):
        changes = {name: value for name in ("title", "panels", "metrics") if (value := getattr(stop, name)) is not None}
        page = replace(page, **changes)
        if stop.panels:
            page, is_named = replace(page, key=("story", index, "panels")), True
        if stop.to or (not scene.has_scores and _needs_outcomes(stop, page)):
            page = replace(page, has_threshold=True)
        if scene.is_a_lesson:
            pages.append(replace(page, fewer_panels=(Panels.model_construct(order=page.panels.entries[-1:]),)))
        else:
            pages.append(page if is_named else _with_default_panels(scene, page))
    return pages or [page if is_named else _with_default_panels(scene, page)]


def _needs_outcomes(stop: Stop, page: PageSpec) -> bool:
    """Counts have no `to`, so their individuals are told apart by outcome from when that is first needed."""
    is_in_a_panel = any("threshold" in entry.kind.needs for entry in page.panels.entries)
    return is_in_a_panel or bool(stop.spotlight or stop.hide) or needs_threshold(stop.caption or "")


def _with_default_panels(scene: "Scene", page: PageSpec) -> PageSpec:
    if not scene.has_scores:
        settings = MatrixSettings(style="icons" if len(scene.data) == 1 else "numbers")
        return replace(page, panels=Panels.model_construct(order=(PanelEntry("matrix", settings),)))
    _, *fewer = accumulate(_DROPPED_FIRST, Panels.without, initial=page.panels)
    if page.has_threshold or not scene.data:
        return replace(page, fewer_panels=tuple(fewer))
    alone = Panels.model_construct(order=page.panels.entries[:1]) if scene.story else fewer[-1]
    return replace(page, panels=alone, fewer_panels=(alone,))
