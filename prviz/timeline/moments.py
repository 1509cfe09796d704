"""Single frames."""

from collections.abc import Sequence
from dataclasses import replace

from prviz.core.frames import Emphasis, Frame, OperatingPoint
from prviz.core.specs import ThresholdSpec
from prviz.core.thresholds import Threshold, cut_for
from prviz.errors import Notify
from prviz.text.captions import CaptionFormatter


def frame_of(formatter: CaptionFormatter, cuts: Sequence[Threshold], milliseconds: int, caption: str) -> Frame:
    readings = tuple(
        OperatingPoint(cut, model.counts(cut.value)) for cut, model in zip(cuts, formatter.models, strict=True)
    )
    conventional = "{precision" in caption and any(reading.counts.precision is None for reading in readings)
    return Frame(readings, milliseconds, formatter.fill(caption, readings), caption + "*" * conventional)


def frame_at(
    formatter: CaptionFormatter, point: ThresholdSpec, milliseconds: int, caption: str, notify: Notify
) -> Frame:
    """A rule is resolved for each model."""
    if point.kind == "threshold" and formatter.axis.percent and 1 < point.value <= 100:
        notify(f"the threshold {point} is above every score, so nothing is flagged. Did you mean {point}%?")
    if point.typed_as_percent and point.value and all(model.highest > 1 for model in formatter.models):
        notify(f"a threshold of {point.value * 100:g}% is {point}, but the scores go past 1. Give it in their unit.")
    cuts = [cut_for(point, model, formatter.axis, formatter.prices) for model in formatter.models]
    rule = point if point.kind in ("recall", "precision", "flagged") else None
    return replace(frame_of(formatter, cuts, milliseconds, caption), emphasis=Emphasis(rule=rule))
