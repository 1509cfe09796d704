"""What each page of a figure holds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from prviz.core.metrics import DEFAULT_METRICS
from prviz.core.shows import Shows
from prviz.core.specs import NO_THRESHOLD
from prviz.data.base import Source
from prviz.errors import KeyPath
from prviz.panels.kind import METRICS_OF_THE_PAGE, PanelSettings, Shape
from prviz.panels.matrix import CountsAlone, MatrixSettings
from prviz.panels.pr_curve import PrCurveSettings
from prviz.scene.motion import EVERY_MODEL, Stop
from prviz.scene.panels import PanelEntry, Panels
from prviz.text.captions import needs_threshold
from prviz.text.language import Language

DEFAULT_PANELS = ["scores", "matrix", "pr_curve", "by_threshold"]


@dataclass(frozen=True)
class PageSpec:
    title: str | None
    panels: Panels
    metrics: tuple[str, ...]
    has_threshold: bool
    shows_one_model: bool
    """Whether they take turns."""
    states_size: bool
    """Whether its subtitle says how many there are."""
    fewer_panels: tuple[Panels, ...] = ()
    """What it may hold instead when room is short. Panels that the scene names are never dropped."""
    key: KeyPath = field(default=(), compare=False)
    """Where its panels are named, if they are."""

    @property
    def shows(self) -> Shows:
        """The values that its panels show, with its own metrics first."""
        names, plotted = [], []
        for entry in self.panels.entries:
            shown = entry.kind.shows if self.has_threshold else (*entry.kind.shows, *entry.kind.shows_instead)
            values = [name for name in shown if name not in entry.settings.withholds]
            if entry.kind.shape is Shape.CURVE:
                plotted.append(values)
            else:
                names += values
        is_about_metrics = METRICS_OF_THE_PAGE in names or bool(self.panels.entries and not (names or plotted))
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

    def with_untitled_curves(self) -> "PageSpec":
        """Their axes say what they are."""

        def untitled(entry: PanelEntry) -> PanelEntry:
            if entry.kind.shape is not Shape.CURVE or entry.settings.title is not None:
                return entry
            return replace(entry, settings=entry.settings.model_copy(update={"title": ""}))

        return self._with_each(untitled)

    def for_a_crowd(self, are_rivals: bool) -> "PageSpec":
        """Too many models for a table get `by_group`. By default it is alone, or beside the curves of rivals."""

        def by_group(entry: PanelEntry) -> PanelEntry:
            return PanelEntry("by_group", entry.settings) if entry.name == "matrix" else entry

        if not self.fewer_panels:
            return self._with_each(by_group)
        alone = Panels.of(PanelEntry("by_group", PanelSettings()))
        both = Panels.of(*alone.order, PanelEntry("pr_curve", PrCurveSettings()))
        return replace(self, panels=both if are_rivals else alone, fewer_panels=(alone,))

    def _with_each(self, changed: Callable[[PanelEntry], PanelEntry]) -> "PageSpec":
        fewer = tuple(panels.with_each(changed) for panels in self.fewer_panels)
        return replace(self, panels=self.panels.with_each(changed), fewer_panels=fewer)

    def title_in(self, language: Language) -> str:
        """By default, the names of the metrics."""
        if self.title is not None:
            return self.title
        metrics = self.metrics or DEFAULT_METRICS
        names = [language.word(name, in_a_sentence=index > 0) for index, name in enumerate(metrics)]
        if len(names) < 2:
            return "".join(names)
        return language.say("title", first=", ".join(names[:-1]), second=names[-1])


def pages_at_stops(page: PageSpec, story: Sequence[Stop], has_scores: bool) -> list[PageSpec]:
    """One for each stop, or the only one of a scene that has no story."""
    pages = []
    for index, stop in enumerate(story):
        changes = {name: value for name in ("title", "panels", "metrics") if (value := getattr(stop, name)) is not None}
        page = replace(page, **changes)
        if stop.model is not None:
            page = replace(page, shows_one_model=stop.model != EVERY_MODEL)
        if stop.panels:
            page = replace(page, key=("story", index, "panels"))
        if stop.to or (not has_scores and _needs_outcomes(stop, page)):
            page = replace(page, has_threshold=stop.to != NO_THRESHOLD)
        pages.append(page)
    return pages or [page]


def _needs_outcomes(stop: Stop, page: PageSpec) -> bool:
    """Counts have no `to`, so their individuals are told apart by outcome from when that is first needed."""
    is_in_a_panel = any("threshold" in entry.kind.needs for entry in page.panels.entries)
    return is_in_a_panel or bool(stop.spotlight or stop.hide) or needs_threshold(stop.caption or "")


def with_default_panels(page: PageSpec, data: Sequence[Source], is_a_stop: bool) -> PageSpec:
    page = replace(page, key=("panels",))
    if not all(source.has_scores for source in data):
        settings = MatrixSettings(style="icons" if len(data) == 1 else "numbers")
        return replace(page, panels=Panels.of(PanelEntry("matrix", settings)))
    scores, matrix, curve, _ = page.panels.entries
    if page.has_threshold or not data:
        last_row = PanelEntry("matrix", CountsAlone()), curve
        counted = Panels.model_construct(rows=((scores,), last_row))
        fewer = Panels.of(scores, matrix, curve), counted, Panels.of(scores, curve), Panels.of(curve)
        return replace(page, fewer_panels=fewer)
    alone = Panels.of(scores if is_a_stop else curve)
    return replace(page, panels=alone, fewer_panels=(alone,))
