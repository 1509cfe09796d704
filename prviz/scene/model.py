"""The scene: every key, its default, and the rules between keys."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, ValidationInfo

from prviz.core.frames import MAX_FRAMES
from prviz.core.rules import Prices
from prviz.core.scores import MAX_MODELS
from prviz.core.specs import ThresholdSpec
from prviz.data import AnySource
from prviz.errors import PrvizError, closest, quoted
from prviz.options import (
    LANGUAGES,
    AnyThresholdSpec,
    Mistake,
    Name,
    Options,
    Sentence,
    one_or_more,
    parsed_by,
    translated,
)
from prviz.panels import AnyPanel, PanelEntry
from prviz.scene.motion import Stop, Sweep
from prviz.scene.output import Output
from prviz.scene.theme import AnyTheme
from prviz.text.captions import Caption, values_named
from prviz.text.words import Words

VERSION = 1
MAX_PANELS = 8
DEFAULT_PANELS = ["scores", "matrix", "pr_curve", "by_threshold"]
_MOTIONS = ("sweep", "at", "story")
_NEEDS_COSTS = "needs costs. Add them, as in costs: {fp: 10, fn: 60}."

if TYPE_CHECKING:
    LanguageCode = str
else:
    LanguageCode = Literal[LANGUAGES]

_Group = Annotated[tuple[AnyPanel, ...], one_or_more(AnyPanel)]


class Panels(Options):
    """Panels in rows or columns of your choice. A plain list is laid out for you."""

    rows: Annotated[tuple[_Group, ...], one_or_more(_Group)] = Field(
        default=(), description="Rows from the top, each a list."
    )
    columns: Annotated[tuple[_Group, ...], one_or_more(_Group)] = Field(
        default=(), description="Columns from the left."
    )
    order: _Group = Field(default=(), description="The long form of a plain list.")

    @classmethod
    def expand(cls, written: Any) -> Any:
        if isinstance(written, list) and any(isinstance(entry, list) for entry in written):
            raise PrvizError("a list of lists could be rows or columns. Write {rows: [...]} or {columns: [...]}.")
        return written if isinstance(written, dict) else {"order": written}

    def inconsistencies(self) -> Iterable[Mistake]:
        if sum(map(bool, (self.rows, self.columns, self.order))) > 1:
            yield (), "takes rows or columns, not both."
        elif not self.entries or not all(self.rows + self.columns):
            yield (), "has an empty list. Name at least one panel in each."
        elif len(self.entries) > MAX_PANELS:
            yield (), f"has more than {MAX_PANELS} panels, which is the limit."

    @property
    def entries(self) -> tuple[PanelEntry, ...]:
        return tuple(entry for group in (*self.rows, *self.columns, self.order) for entry in group)


class Costs(Options):
    """What mistakes cost."""

    fp: float = Field(ge=0, le=1e15, description="The cost of one false positive.")
    fn: float = Field(ge=0, le=1e15, description="The cost of one false negative.")
    currency: Name = Field(
        default="", description="EUR, USD, GBP, JPY and INR are shown as symbols; other text as it is."
    )


def _version(written: object) -> int:
    if written == VERSION and not isinstance(written, bool):
        return VERSION
    raise PrvizError(
        f"this prviz reads version {VERSION}, not {quoted(written)}. Upgrade prviz, or correct the number."
    )


def _panels(written: object, info: ValidationInfo) -> Panels:
    return Panels.model_validate(written, context=info.context)


class Scene(Options):
    """A prviz scene."""

    version: Annotated[int, parsed_by(_version, Literal[1])] = Field(default=VERSION, description="The scene format.")
    title: Sentence | None = Field(default=None, description='Default: "Precision and recall". `""` shows none.')
    subtitle: Sentence | None = Field(default=None, description='Default: the size of the data. `""` shows none.')
    caption: Caption | None = Field(
        default=None, description="A line under the figure, with live values such as `{recall}`."
    )
    alt: Annotated[str, translated(1000)] | None = Field(
        default=None, description="Alternative text. Default: generated from the numbers."
    )
    language: LanguageCode = Field(default="en", description=f"{' or '.join(f'`{code}`' for code in LANGUAGES)}.")
    theme: AnyTheme = Field(
        "light", validate_default=True, description="`light`, `dark`, the path of a theme file, or overrides."
    )
    data: Annotated[tuple[AnySource, ...], one_or_more(AnySource)] = Field(
        default=(),
        description=f"A file, inline rows or generated rows; or a list of up to {MAX_MODELS} to compare models.",
    )
    words: Words = Field(default_factory=Words, description="What things are called.")
    panels: Annotated[Panels, parsed_by(_panels, list[AnyPanel] | Panels | str)] = Field(
        DEFAULT_PANELS, validate_default=True, description="A list of panels, or `rows` or `columns` of them."
    )
    sweep: Sweep = Field(default_factory=Sweep, description="Cross the scores. This is the default motion.")
    at: AnyThresholdSpec | None = Field(default=None, description="A still at this threshold or rule.")
    story: Annotated[tuple[Stop, ...], one_or_more(Stop)] = Field(
        default=(), max_length=99, description="A list of stops."
    )
    costs: Costs | None = Field(default=None, description="For `min_cost`, `{cost}` and the cost panel.")
    output: Output = Field(default_factory=Output, description="What is written.")

    @classmethod
    def conflicts(cls, written: Mapping[str, Any]) -> Iterable[Mistake]:
        motions = [key for key in written if key in _MOTIONS]
        for key in motions[1:]:
            yield (key,), f"cannot be used with {motions[0]}. A scene has at most one of sweep, at and story."
        if written.get("story") == []:
            yield ("story",), "is empty. Add a stop, such as {to: 0.5}."
        if "panels" not in written and not any(closest(key, ["data"]) for key in written):
            yield ("data",), "is required. Add it, as in data: {file: scores.csv}."

    def inconsistencies(self) -> Iterable[Mistake]:
        models = sum(source.model_count() for source in self.data)
        if models > MAX_MODELS:
            yield ("data",), f"has {models} models, and a figure stays readable with up to {MAX_MODELS}. Remove some."
        if not models:
            needy = [f"the {entry.name} panel" for entry in self.panels.entries if "data" in entry.kind.needs]
            if needy := needy + [key for key in _MOTIONS if key in self.model_fields_set]:
                yield ("data",), f"is required by {needy[0]}. Add it, as in data: {{file: scores.csv}}."
        for entry in self.panels.entries:
            if models > 1 and not entry.kind.compares_models:
                yield (
                    ("panels",),
                    f"the {entry.name} panel shows one model, and data has {models}. Remove one or the other.",
                )
            if "costs" in entry.kind.needs and not self.costs:
                yield ("panels",), f"the {entry.name} panel {_NEEDS_COSTS}"
        yield from self._story_mistakes()
        yield from self._caption_mistakes(models)

    def _story_mistakes(self) -> Iterable[Mistake]:
        for key, point in self.points().items():
            if point.kind == "min_cost" and not self.costs:
                yield key, f"min_cost {_NEEDS_COSTS}"
        if sum(stop.moving_frames(index == 0) + 1 for index, stop in enumerate(self.story)) > MAX_FRAMES:
            yield ("story",), f"has more than {MAX_FRAMES:,} frames, which is the limit. Shorten its moves."
        if self.output.stops and not self.story:
            yield ("output", "stops"), "this scene has no story, so it has no stops. Add a story, or leave this out."

    def _caption_mistakes(self, models: int) -> Iterable[Mistake]:
        captions = {("story", index, "caption"): stop.caption for index, stop in enumerate(self.story)}
        for key, caption in [(("caption",), self.caption), *captions.items()]:
            for name, model in values_named(caption or ""):
                if model > models:
                    yield key, f"{{{name}}} is asked of model {model}, and data has {models}. Add data, or remove it."
                elif name == "cost" and not self.costs:
                    yield key, f"{{cost}} {_NEEDS_COSTS}"

    def points(self) -> dict[tuple[str | int, ...], ThresholdSpec]:
        """The points that the scene names, by their keys."""
        if self.at:
            return {("at",): self.at}
        return {("story", index, "to"): stop.to for index, stop in enumerate(self.story)}

    @property
    def is_still(self) -> bool:
        return self.at is not None or not self.data

    @property
    def default_format(self) -> str:
        return "png" if self.is_still else "gif"

    @property
    def price_columns(self) -> tuple[str, ...]:
        """The columns of the data that `costs` names."""
        named = (price for key, price in self.costs or () if key != "currency" and isinstance(price, str))
        return tuple(dict.fromkeys(named))

    @property
    def most_models(self) -> int:
        return MAX_MODELS

    @property
    def prices(self) -> Prices | None:
        return Prices(self.costs.fp, self.costs.fn, self.costs.currency) if self.costs else None
