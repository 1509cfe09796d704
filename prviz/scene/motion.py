"""The blocks that say what moves: the threshold, or the data."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from prviz.core.frames import MAX_FRAMES
from prviz.core.metrics import METRICS, hint_for
from prviz.core.scores import CELLS
from prviz.errors import PrvizError, quoted
from prviz.options import (
    AS_SHARE,
    AnyThresholdSpec,
    Mistake,
    Name,
    Options,
    Sentence,
    TypedThreshold,
    as_tuple,
    describe,
    one_or_more,
    parsed_by,
)
from prviz.scene.panels import AnyPanels
from prviz.text.captions import Caption

EVERY_MODEL = "all"
MOTIONS = ("sweep", "at", "story")
FRAMES_PER_SECOND = 25
MOVE_SECONDS = 1.6
MOST_SEPARATION = 20
DEFAULT_ENDS = {"prevalence": (0.5, 0.01), "separation": (0.0, 6.0)}
_LEAST_PREVALENCE = 1e-6


def _a_metric_or(*others: str) -> object:
    def parse(written: object) -> str:
        if written not in (names := (*METRICS, *others)):
            raise PrvizError(f"{describe(written)} is not allowed. {hint_for(written, names)}")
        return str(written)

    return parsed_by(parse, Literal[(*METRICS, *others)])


MetricName = Annotated[str, _a_metric_or()]
MetricNames = Annotated[tuple[MetricName, ...], one_or_more(MetricName)]
Spotlight = Annotated[str, _a_metric_or(*CELLS)]
Hideable = Annotated[str, _a_metric_or(*CELLS, "cost", "average_precision", "roc_auc")]


def _out_of_range(quantity: str, value: float) -> str | None:
    if quantity == "separation":
        return None if 0 <= value <= MOST_SEPARATION else f"a separation lies between 0 and {MOST_SEPARATION}."
    hint = f" Did you mean {value:g}%?" if 1 <= value < 100 else ""
    inside = _LEAST_PREVALENCE <= value <= 1 - _LEAST_PREVALENCE
    return None if inside else f"a prevalence lies between 0.0001% and 99.9999%.{hint}"


def _steps(written: object) -> int | str:
    if written == "scores":
        return "scores"
    if isinstance(written, bool) or not isinstance(written, int) or written < 1:
        raise PrvizError(f"should be a whole number from 1, or the word scores; got {quoted(written)}.")
    if written >= MAX_FRAMES:
        raise PrvizError(f"gives more than {MAX_FRAMES:,} frames, which is the limit. Use fewer steps.")
    return int(written)


class Sweep(Options):
    """The threshold crosses the scores, or the data moves under it. The two ends are held for a moment."""

    over: Literal["threshold", "prevalence", "separation", "models"] = Field(
        default="threshold", description="What moves: `threshold`, `prevalence`, `separation` or `models`."
    )
    start: TypedThreshold | None = Field(
        default=None,
        alias="from",
        description="The first value. Default: the axis's left end, a prevalence of 50% or a separation of 0.",
    )
    to: TypedThreshold | None = Field(
        default=None, description="The last value. Default: the axis's right end, 1% or 6."
    )
    at: AnyThresholdSpec | None = Field(
        default=None,
        description="When the data moves: the threshold, or a rule that chooses it on each frame. "
        "Default: 50% on an axis from 0 to 100%, or else the threshold of `best_f1` before anything moves.",
    )
    steps: Annotated[int | str, parsed_by(_steps, int | Literal["scores"])] | None = Field(
        default=None,
        description="How many moves, or `scores` to visit each distinct score. Default: about 100 round ones.",
    )
    seconds: float | None = Field(
        default=None,
        ge=0.02,
        le=600,
        description="The time on the move. Default: 10, or 0.02 a step if that is longer.",
    )

    def inconsistencies(self) -> Iterable[Mistake]:
        given = {key: value for key, value in (("from", self.start), ("to", self.to)) if value is not None}
        if self.over == "threshold" and self.at:
            yield ("at",), "holds the threshold while the data moves. Add over: prevalence, or remove it."
        if self.over == "models":
            needless = [*given, "steps"] if self.steps else given
            for key in needless:
                yield (key,), "does not go with over: models, which shows every model in turn. Remove it."
        elif (self.start is not None and self.start == self.to) or (
            self.over in DEFAULT_ENDS and len(set(self.ends)) < 2
        ):
            remedy = "For a still, use at." if self.over == "threshold" else "Give both from and to."
            yield ("to" if "to" in given else "from",), f"equals the other end, so nothing would move. {remedy}"
        if self.over in DEFAULT_ENDS:
            yield from (((key,), fault) for key, value in given.items() if (fault := _out_of_range(self.over, value)))
            if self.steps == "scores":
                yield ("steps",), "scores are for a threshold to visit. Give a number of steps."

    @property
    def ends(self) -> tuple[float, float]:
        """Of a prevalence or a separation."""
        start, end = DEFAULT_ENDS[self.over]
        return start if self.start is None else self.start, end if self.to is None else self.to


class Stop(Options):
    """One stop of a story. What it sets of the threshold, the data and the page holds until a later stop changes it."""

    to: AnyThresholdSpec | None = Field(
        default=None, description="A threshold or a rule. Before the first there is none, and `none` takes it away."
    )
    title: Sentence | None = Field(default=None, description="The page's title.")
    panels: AnyPanels | None = Field(
        default=None, description="Its panels. What stays glides, and the rest fades. `[]` gives a page of words alone."
    )
    metrics: MetricNames | None = Field(
        default=None, description="Its metrics. With `[]`, the matrix is in plain words."
    )
    prevalence: Annotated[float, AS_SHARE] | None = Field(
        default=None, description="Re-weight the classes to this share of positives."
    )
    separation: float | None = Field(
        default=None, description="Slide the classes of `generate: overlap` this far apart."
    )
    model: Name | None = Field(
        default=None,
        description="Show this model alone: by name, by number from 1 if no name is a number, or `-1` for the last. "
        "`all` shows them all again.",
    )
    hide: Annotated[tuple[Hideable, ...], one_or_more(Hideable)] = Field(
        default=(),
        description='Show "?" for these until the next stop: metrics, `tp`, `fp`, `fn`, `tn`, `cost`, '
        "`average_precision` or `roc_auc`.",
    )
    seconds: float | None = Field(
        default=None,
        ge=0,
        le=120,
        description=f"The time to get there. Default: {MOVE_SECONDS}; a story opens on its first stop.",
    )
    hold: float | None = Field(
        default=None, ge=0, le=120, description="Seconds to stay. Default: enough to read the caption."
    )
    caption: Caption | None = Field(default=None, description="Shown while the threshold stays there.")
    name: Name | None = Field(
        default=None, description="Names the stop's files and button, and leaves a mark on the curve."
    )
    label: Sentence | None = Field(
        default=None, description="The text of the mark and the button, with live values. Default: the name."
    )
    spotlight: Spotlight | None = Field(
        default=None, description="Fade all but that cell or that metric's cells, and those that the caption cites."
    )

    def inconsistencies(self) -> Iterable[Mistake]:
        for key in DEFAULT_ENDS:
            if (value := getattr(self, key)) is not None and (fault := _out_of_range(key, value)):
                yield (key,), fault

    def moving_frames(self, is_first: bool) -> int:
        usual = 0 if is_first else MOVE_SECONDS
        return round((usual if self.seconds is None else self.seconds) * FRAMES_PER_SECOND)

    @property
    def slug(self) -> str:
        """The name, safe in a file name on any system."""
        return re.sub(r"\W+", "-", (self.name or "").lower())[:40].strip("-")


class LessonStop(Stop):
    """It stands for the built-in lesson until the data has been read."""

    is_built_in: bool = True
    """It makes the fingerprint differ from that of blank stops."""


def _stops(written: object) -> tuple[object, ...]:
    if written == "explain":
        return (LessonStop.model_construct(),)
    if isinstance(written, str):
        raise PrvizError(f"should be a list of stops, or explain for the built-in lesson; got {describe(written)}.")
    return as_tuple(written)


Story = Annotated[
    tuple[Stop, ...], BeforeValidator(_stops, json_schema_input_type=Stop | list[Stop] | Literal["explain"])
]
