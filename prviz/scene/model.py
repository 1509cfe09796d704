"""The scene: every key, its default, and the rules between keys."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, PrivateAttr

from prviz.core.costs import Prices
from prviz.core.dates import days_in_order
from prviz.core.metrics import DEFAULT_METRICS
from prviz.core.scores import A_HANDFUL, MAX_MODELS, MAX_MODELS_IN_TURN, Scores
from prviz.core.specs import NO_THRESHOLD, THE_DECISION, ThresholdSpec
from prviz.data import AnySource
from prviz.errors import KeyPath, PrvizError, closest, quoted
from prviz.options import (
    LANGUAGES,
    AnyThresholdSpec,
    ConfidenceLevel,
    InputPath,
    Mistake,
    Options,
    Sentence,
    one_or_more,
    parsed_by,
    translated,
)
from prviz.scene.figure import AnyQuadrants, AxisOptions, Costs
from prviz.scene.motion import EVERY_MODEL, MOTIONS, LessonStop, MetricNames, Story, Sweep
from prviz.scene.output import Output
from prviz.scene.pages import DEFAULT_PANELS, PageSpec, pages_at_stops, with_default_panels
from prviz.scene.panels import AnyPanels
from prviz.scene.theme import AnyTheme
from prviz.text.captions import Caption, Mention, as_template, live_value
from prviz.text.language_files import AnyLanguage
from prviz.text.words import Words

VERSION = 1

if TYPE_CHECKING:
    AnyWords = Options
else:
    AnyWords = Words


def _version(written: object) -> int:
    if written == VERSION and not isinstance(written, bool):
        return VERSION
    raise PrvizError(
        f"this prviz reads version {VERSION}, not {quoted(written)}. Upgrade prviz, or correct the number."
    )


class Scene(Options):
    """A prviz scene."""

    version: Annotated[int, parsed_by(_version, Literal[1])] = Field(default=VERSION, description="The scene format.")
    extends: str | None = Field(
        default=None, description="The path of a scene, or of part of one, whose keys this one starts from."
    )
    title: Sentence | None = Field(default=None, description='Default: the names of the metrics. `""` shows none.')
    subtitle: Sentence | None = Field(default=None, description='Default: the size of the data. `""` shows none.')
    caption: Caption | None = Field(
        default=None, description="A line under the figure, with live values such as `{recall}`."
    )
    alt: Annotated[str, translated(1000)] | None = Field(
        default=None, description="Alternative text. Default: generated from the numbers."
    )
    source: Sentence | None = Field(
        default=None, description="A small line at the foot, such as where the data is from."
    )
    logo: InputPath | None = Field(default=None, description="A PNG, JPEG, GIF or WebP file, shown at the top right.")
    language: AnyLanguage = Field(
        "en",
        validate_default=True,
        description=f"{', '.join(f'`{code}`' for code in LANGUAGES)}, or the path of your own `.toml` file.",
    )
    theme: AnyTheme = Field(
        "light", validate_default=True, description="`light`, `dark`, the path of a theme file, or overrides."
    )
    data: Annotated[tuple[AnySource, ...], one_or_more(AnySource)] = Field(
        default=(),
        description=f"A file, inline or generated rows, or counts; or a list of up to {MAX_MODELS} to compare.",
    )
    words: AnyWords = Field(default_factory=Words, description="What things are called.")
    metrics: MetricNames = Field(
        default=DEFAULT_METRICS,
        description="What the matrix reads out and `by_threshold` draws. `[]` gives plain words.",
    )
    axis: AxisOptions = Field(default_factory=AxisOptions, description="The scale and ends of the score axis.")
    quadrants: AnyQuadrants | None = Field(
        default=None,
        description="The arrangement of the matrix and the lanes. Default: scikit-learn's `[[tn, fp], [fn, tp]]`, "
        "mirrored if `lower_is_positive`.",
    )
    panels: AnyPanels = Field(
        DEFAULT_PANELS, validate_default=True, description="A list of panels, or `rows` or `columns` of them."
    )
    sweep: Sweep = Field(default_factory=Sweep, description="Cross the scores. This is the default motion.")
    at: AnyThresholdSpec | None = Field(
        default=None, description="A still at this threshold or rule, at one for each model, or at `none`."
    )
    story: Story = Field(
        default=(), max_length=99, description="A list of stops, or `explain` for the built-in lesson."
    )
    intervals: ConfidenceLevel | None = Field(
        default=None, description="Confidence intervals at this level, such as `0.95`, on each share and each area."
    )
    costs: Costs | None = Field(default=None, description="For `min_cost`, `{cost}` and the cost panel.")
    output: Output = Field(default_factory=Output, description="What is written.")

    _model_count: int = PrivateAttr(0)
    _are_rivals: bool = PrivateAttr(False)
    """Whether they are models in their own right, and not groups, classes or dates."""

    def knowing(self, models: Sequence[Scores]) -> "Scene":
        """With the defaults that depend on its models. One that is called "all" is then asked for by its place."""
        names = [model.name for model in models]
        story = self.story
        if EVERY_MODEL in names:
            place = {"model": str(names.index(EVERY_MODEL) - len(names))}
            story = tuple(stop.model_copy(update=place) if stop.model == EVERY_MODEL else stop for stop in story)
        scene = self.model_copy(update={"story": story} if story else {})
        scene._model_count = len(models)
        scene._are_rivals = not (any(model.family for model in models) or days_in_order(names))
        return scene

    @classmethod
    def conflicts(cls, written: Mapping[str, Any]) -> Iterable[Mistake]:
        motions = [key for key in written if key in MOTIONS]
        moves_data = isinstance(sweep := written.get("sweep"), dict) and sweep.get("over", "threshold") != "threshold"
        hint = ""
        if moves_data and "at" in motions:
            hint = " To hold the threshold while the data moves, put at inside sweep."
        for key in motions[1:]:
            yield (key,), f"cannot be used with {motions[0]}. A scene has at most one of sweep, at and story.{hint}"
        if written.get("story") == []:
            yield ("story",), "is empty. Add a stop, such as {to: 0.5}."
        if "panels" not in written and not any(closest(key, ["data"]) for key in written):
            yield ("data",), "is required. Add it, as in data: {file: scores.csv}."

    def live_headings(self, models: int) -> list[tuple[str | None, str | None]]:
        """For each page, its title and its subtitle as templates, if they hold live values."""
        return [(self.live(page.title, models), self.live(self.subtitle, models)) for page in self.pages]

    def live(self, text: str | None, models: int) -> str | None:
        """As a template, if it holds live values."""

        def can_fill(mention: Mention) -> bool:
            lacks_costs = live_value(mention.name).kind == "cost" and not self.costs
            lacks_separation = mention.name == "separation" and not self.moves("separation")
            return mention.last_model <= models and not lacks_costs and not lacks_separation

        return as_template(text, can_fill)

    @property
    def moving_data(self) -> list[str]:
        """The quantities of the data that a sweep or a story moves."""
        return [name for name in ("model", "separation", "prevalence") if self.moves(name)]

    def moves(self, quantity: str) -> KeyPath | None:
        """The first key that changes `prevalence`, `separation` or `model`, if any does."""
        if self.sweep.over.removesuffix("s") == quantity:
            return "sweep", "over"
        stops = (index for index, stop in enumerate(self.story) if getattr(stop, quantity) is not None)
        return next((("story", index, quantity) for index in stops), None)

    def points(self) -> dict[KeyPath, ThresholdSpec]:
        """The thresholds and rules that the scene names, by their keys."""
        stops = {("story", index, "to"): stop.to for index, stop in enumerate(self.story)}
        named: dict[Any, ThresholdSpec | None] = {("at",): self.at, ("sweep", "at"): self.sweep.at, **stops}
        points = {key: spec for key, spec in named.items() if spec and not spec.each}
        return points | {(*key, name): own for key, spec in named.items() if spec for name, own in spec.each}

    @property
    def pages(self) -> list[PageSpec]:
        return list(dict.fromkeys(self.page_at_each_stop))

    @property
    def page_at_each_stop(self) -> list[PageSpec]:
        """In print the figure's own caption gives the title and the size, and a story that builds does so itself."""
        is_for_print = self.output.place == "print"
        first = PageSpec(
            title="" if self.title is None and is_for_print else self.title,
            panels=self.panels,
            metrics=self.metrics,
            has_threshold=bool(self.data) and not self.story and self.at != NO_THRESHOLD,
            shows_one_model=bool(self.moves("model")),
            states_size=self.subtitle is None and not (is_for_print or self.builds_its_picture),
            key=("panels",) if "panels" in self.model_fields_set else (),
        )
        pages = []
        for page in pages_at_stops(first, self.story, self.has_scores):
            if not page.key:
                page = with_default_panels(page, self.data, is_a_stop=bool(self.story))
            if self._model_count > A_HANDFUL and not page.shows_one_model:
                page = page.for_a_crowd(self._are_rivals)
            if self.builds_its_picture or (is_for_print and len(page.panels.entries) == 1):
                page = page.with_untitled_curves()
            pages.append(page)
        return pages

    @property
    def builds_its_picture(self) -> bool:
        """Whether its story changes the page."""
        changes = any((stop.title, stop.panels, stop.metrics) != (None, None, None) for stop in self.story)
        return changes or (bool(self.story) and self.has_scores and self.story[0].to is None)

    @property
    def awaits_its_lesson(self) -> bool:
        """Once the data is read, the lesson becomes a story like any other."""
        return bool(self.story) and isinstance(self.story[0], LessonStop)

    @property
    def has_scores(self) -> bool:
        return all(source.has_scores for source in self.data)

    @property
    def still_point(self) -> ThresholdSpec | None:
        if self.has_scores or self.story or "sweep" in self.model_fields_set:
            return self.at
        return THE_DECISION

    def with_output(self, **changes: object) -> "Scene":
        return self.model_copy(update={"output": self.output.model_copy(update=changes)})

    @property
    def is_still(self) -> bool:
        return self.still_point is not None or not self.data

    @property
    def default_format(self) -> str:
        if self.output.place == "print":
            return "pdf"
        return "png" if self.is_still else "gif"

    @property
    def price_columns(self) -> list[str]:
        return self.prices.columns if self.prices else []

    @property
    def most_models(self) -> int:
        return MAX_MODELS_IN_TURN if all(page.shows_one_model for page in self.pages) else MAX_MODELS

    @property
    def prices(self) -> Prices | None:
        return Prices(**dict(self.costs)) if self.costs else None
