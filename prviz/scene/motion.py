"""The blocks that say how the threshold moves."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from prviz.core.frames import MAX_FRAMES
from prviz.errors import PrvizError, quoted
from prviz.options import AnyThresholdSpec, Mistake, Name, Options, TypedThreshold, Word, parsed_by
from prviz.text.captions import Caption

FRAMES_PER_SECOND = 25
MOVE_SECONDS = 1.6


def _steps(written: object) -> int | str:
    if written == "scores":
        return "scores"
    if isinstance(written, bool) or not isinstance(written, int) or written < 1:
        raise PrvizError(f"should be a whole number from 1, or the word scores; got {quoted(written)}.")
    if written >= MAX_FRAMES:
        raise PrvizError(f"gives more than {MAX_FRAMES:,} frames, which is the limit. Use fewer steps.")
    return int(written)


class Sweep(Options):
    """The threshold crosses the scores. The first frame is held for one more second, and the last for two."""

    start: TypedThreshold | None = Field(
        default=None, alias="from", description="The first threshold. Default: the axis's left end."
    )
    to: TypedThreshold | None = Field(default=None, description="The last threshold. Default: the axis's right end.")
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
        if self.start is not None and self.start == self.to:
            yield ("to",), "equals from, so nothing would move. For a still, use at."


class Stop(Options):
    """One stop of a story."""

    to: AnyThresholdSpec = Field(description="A threshold or a rule.")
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
    label: Word | None = Field(default=None, description="The text of the mark and the button. Default: the name.")
    spotlight: Literal["precision", "recall"] | None = Field(
        default=None, description="Fade all but that metric's numerator and denominator."
    )

    def moving_frames(self, is_first: bool) -> int:
        seconds = self.seconds if self.seconds is not None else 0 if is_first else MOVE_SECONDS
        return round(seconds * FRAMES_PER_SECOND)

    @property
    def slug(self) -> str:
        """The name, safe in a file name on any system."""
        return re.sub(r"\W+", "-", (self.name or "").lower())[:40].strip("-")
