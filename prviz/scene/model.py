"""The scene: every key, its default, and the rules between keys."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from prviz.core.costs import Prices
from prviz.core.frames import MAX_FRAMES
from prviz.core.metrics import DEFAULT_METRICS
from prviz.core.scores import MAX_MODELS, MAX_MODELS_IN_TURN, Scores
from prviz.core.specs import NO_THRESHOLD, ThresholdSpec
from prviz.data import AnySource
from prviz.errors import KeyPath, PrvizError, SettingError, closest, quoted
from prviz.options import (
    AS_SHARE,
    LANGUAGES,
    AnyThresholdSpec,
    InputPath,
    Mistake,
    Options,
    Sentence,
    one_or_more,
    parsed_by,
    translated,
)
from prviz.scene.figure import AnyQuadrants, AxisOptions, Costs
from prviz.scene.motion import MetricName, Stop, Sweep
from prviz.scene.output import Output
from prviz.scene.pages import PageSpec
from prviz.scene.panels import AnyPanels, Panels
from prviz.scene.theme import AnyTheme
from prviz.text.captions import Caption, Mention, as_template, live_value, mentions
from prviz.text.language_files import AnyLanguage
from prviz.text.words import Words

VERSION = 1
DEFAULT_PANELS = ["scores", "matrix", "pr_curve", "by_threshold"]
_DROPPED_FIRST = ("by_threshold", "matrix", "scores")
_MOTIONS = ("sweep", "at", "story")
_NEEDS_COSTS = "needs costs. Add them, as in costs: {fp: 10, fn: 60}."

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
        description=f"A file, inline rows or generated rows; or a list of up to {MAX_MODELS} to compare models.",
    )
    words: AnyWords = Field(default_factory=Words, description="What things are called.")
    metrics: Annotated[tuple[MetricName, ...], one_or_more(MetricName)] = Field(
        default=DEFAULT_METRICS, description="What the matrix reads out and `by_threshold` draws."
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
    story: Annotated[tuple[Stop, ...], one_or_more(Stop)] = Field(
        default=(), max_length=99, description="A list of stops."
    )
    intervals: Annotated[float, Field(ge=0.5, le=0.9999), AS_SHARE] | None = Field(
        default=None, description="Confidence intervals at this level, such as `0.95`, on each share and each area."
    )
    costs: Costs | None = Field(default=None, description="For `min_cost`, `{cost}` and the cost panel.")
    output: Output = Field(default_factory=Output, description="What is written.")

    @classmethod
    def conflicts(cls, written: Mapping[str, Any]) -> Iterable[Mistake]:
        motions = [key for key in written if key in _MOTIONS]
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

    def inconsistencies(self) -> Iterable[Mistake]:
        if not self.data:
            needy = [f"the {entry.name} panel" for entry in self.panels.entries if "data" in entry.kind.needs]
            if needy := needy + [key for key in _MOTIONS if key in self.model_fields_set]:
                yield ("data",), f"is required by {needy[0]}. Add it, as in data: {{file: scores.csv}}."
        for entry in self.panels.entries:
            if "costs" in entry.kind.needs and not self.costs:
                yield ("panels",), f"the {entry.name} panel {_NEEDS_COSTS}"
        if not self.metrics:
            yield ("metrics",), "is empty. Name at least one metric."
        if len(set(self.metrics)) < len(self.metrics):
            yield ("metrics",), "names a metric twice. Keep one."
        if self.intervals and self.moves("prevalence"):
            remedy = "Remove one of them; {pr_curve: {band: 0.95}} works with both."
            yield ("intervals",), f"need counts that were observed, and a prevalence gives expected ones. {remedy}"
        for entry in self.pages[0].panels.entries if self.at == NO_THRESHOLD else ():
            if "threshold" in entry.kind.needs:
                yield ("panels",), f"the {entry.name} panel needs a threshold, and at is none. Remove one or the other."
        yield from self._motion_mistakes()
        for key, caption in self._captions():
            for name, *_ in mentions(caption):
                if self.at == NO_THRESHOLD and live_value(name).needs_threshold:
                    yield key, f"{{{name}}} needs a threshold, and at is none. Give one, or remove it."
                if name == "cost" and not self.costs:
                    yield key, f"{{cost}} {_NEEDS_COSTS}"
                if name == "separation" and not self.moves("separation"):
                    yield key, "{separation} is known only when it moves. Add sweep: {over: separation}, or remove it."
        # Groups can only add models, so what is too many already is known before the data is read.
        yield from self.mistakes_with(sum(source.model_count() for source in self.data), at_least=bool(self.data))

    def _motion_mistakes(self) -> Iterable[Mistake]:
        for key, spec in self.points().items():
            if spec == NO_THRESHOLD and key != ("at",):
                yield key, "none is for a still. Give a threshold or a rule."
            if spec.goal == "min_cost" and not self.costs:
                yield key, f"min_cost {_NEEDS_COSTS}"
        for index, stop in enumerate(self.story):
            if "cost" in stop.hide and not self.costs:
                yield ("story", index, "hide"), f"cost {_NEEDS_COSTS}"
        if self.story and self.story[0].to is None:
            yield ("story", 0, "to"), "is required at the first stop. Add it, as in {to: 0.5}."
        if sum(stop.moving_frames(index == 0) + 1 for index, stop in enumerate(self.story)) > MAX_FRAMES:
            yield ("story",), f"has more than {MAX_FRAMES:,} frames, which is the limit. Shorten its moves."
        if self.output.stops and not self.story:
            yield ("output", "stops"), "this scene has no story, so it has no stops. Add a story, or leave this out."
        if (moved := self.moves("separation")) and any(
            getattr(each, "generate", "") != "overlap" for each in self.data
        ):
            remedy = "With other data, move the prevalence or go over models."
            yield moved, f"separation can move only in data: {{generate: overlap}}. {remedy}"

    def mistakes_with(self, models: int, at_least: bool = False) -> Iterable[Mistake]:
        """What goes wrong with that many models."""
        shown = min(models, 1) if self.moves("model") else models
        if models > self.most_models:
            remedy = "Remove some" + (
                "" if self.moves("model") else ", or show them in turn with sweep: {over: models, at: 0.5}"
            )
            yield ("data",), f"has {models:,} models, and the limit is {self.most_models:,}. {remedy}."
        if models == 1 and not at_least and self.sweep.over == "models":
            yield ("sweep", "over"), "needs several models, and data has one. List several scores, or add by: COLUMN."
        for entry in self.panels.entries:
            if shown > 1 and not entry.kind.compares_models:
                yield (
                    ("panels",),
                    f"the {entry.name} panel shows one model, and data has {models}. Remove one or the other.",
                )
        for key, caption in self._captions() if not at_least else ():
            for each in mentions(caption):
                if (last := each.last_model) > models:
                    yield (
                        key,
                        f"{{{each.name}}} is asked of model {last}, and data has {models}. Add data, or remove it.",
                    )

    def check_intervals(self, models: Sequence[Scores]) -> None:
        for model in models if self.intervals else ():
            if not model.whole:
                cause = f"need whole counts, and {quoted(model.name)} has fractional weights"
                raise SettingError(f"{cause}. Remove intervals or the weights.", ("intervals",))

    def live_headings(self, models: int) -> list[tuple[str | None, str | None]]:
        """For each page, its title and its subtitle as templates, if they hold live values."""

        def can_fill(mention: Mention) -> bool:
            lacks_costs = mention.name == "cost" and not self.costs
            lacks_separation = mention.name == "separation" and not self.moves("separation")
            return mention.last_model <= models and not lacks_costs and not lacks_separation

        return [(as_template(page.title, can_fill), as_template(self.subtitle, can_fill)) for page in self.pages]

    def _captions(self) -> list[tuple[KeyPath, str]]:
        stops = [(("story", index, "caption"), stop.caption) for index, stop in enumerate(self.story)]
        return [(key, caption) for key, caption in [(("caption",), self.caption), *stops] if caption]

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
        panels, fewer = self.panels, []
        if "panels" not in self.model_fields_set:
            fewer = list(accumulate(_DROPPED_FIRST, Panels.without, initial=panels))[1:]
            if self.at == NO_THRESHOLD:
                panels, fewer = fewer[-1], fewer[-1:]
        title = "" if self.title is None and self.output.place == "print" else self.title
        return [PageSpec(title, panels, self.metrics, tuple(fewer))]

    def with_output(self, **changes: object) -> "Scene":
        return self.model_copy(update={"output": self.output.model_copy(update=changes)})

    @property
    def is_still(self) -> bool:
        return self.at is not None or not self.data

    @property
    def default_format(self) -> str:
        if self.output.place == "print":
            return "pdf"
        return "png" if self.is_still else "gif"

    @property
    def price_columns(self) -> tuple[str, ...]:
        """The columns of the data that `costs` names."""
        named = (price for key, price in self.costs or () if key != "currency" and isinstance(price, str))
        return tuple(dict.fromkeys(named))

    @property
    def most_models(self) -> int:
        return MAX_MODELS_IN_TURN if self.moves("model") else MAX_MODELS

    @property
    def prices(self) -> Prices | None:
        return self.costs.prices if self.costs else None
