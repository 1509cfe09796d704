"""Where a reader can go: along the scene's own frames, and off them to any threshold."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from prviz.core.axis import Axis, round_ticks, rungs
from prviz.core.dataset import DataState
from prviz.core.frames import Emphasis, Frame, Move
from prviz.core.points import cheapest_threshold
from prviz.core.thresholds import Threshold, roundest
from prviz.errors import SettingError
from prviz.scene.model import Scene
from prviz.scene.motion import Sweep
from prviz.text.descriptions import Describer
from prviz.timeline.data_sweep import held_threshold
from prviz.timeline.framing import Framer, with_traces
from prviz.timeline.sweep import sweep_frames
from prviz.timeline.timing import STEPS

_FEWEST_RESTS = 9
"""At how many values of a prevalence or a separation the threshold can be moved. Each costs a whole sweep."""
_ROUND_SHARES = {Decimal(digit).scaleb(-power) for digit in (1, 2, 3, 5) for power in range(1, 7)}
_ROUND_SHARES |= {Decimal("0.15"), Decimal("0.25"), Decimal("0.4")}
_MOST_SWEEPS = 120
_SHARED_STEPS, _FEWEST_STEPS = 300, 20
"""The more sweeps there are, the fewer steps each has."""
_MOST_RUNGS = 50
"""Of 1, 2 and 5 times each power of ten. An axis of p-values may span hundreds of those."""


@dataclass(frozen=True)
class Exploration:
    frames: Sequence[Frame]
    """Each one once. The rest refer to them by index."""
    steps: Sequence[Frame]
    """The scene's own frames, as they play."""
    path: Sequence[int]
    """The index of each step's frame."""
    sweeps: Sequence[Sequence[int]]
    """Each crosses the whole axis from left to right, on data that stands still. It is empty if there is no bar."""
    exits: Sequence[tuple[int, int]]
    """For each step of the path: the step from which a reader leaves it, and the sweep that they then follow."""
    moving: Sequence[str]
    """The quantities that the slider moves."""
    describer: Describer
    moves: Sequence[Move]
    on_the_move: Mapping[int, tuple[int, float]]
    """By step of the path: which of the moves it shows, and how far that has come."""


class _Setting(NamedTuple):
    """All that stays as it is while a reader moves the threshold."""

    page: int
    data: DataState
    hidden: frozenset[str]

    @classmethod
    def of(cls, frame: Frame) -> "_Setting":
        return cls(frame.page, frame.data, frame.emphasis.hidden)


def exploration_of(scene: Scene, framer: Framer, own: Sequence[Frame], describer: Describer) -> Exploration:
    def explained(frame: Frame) -> Frame:
        """Where a caption has no more to say, its band is not left empty."""
        if frame.caption or frame.move or not frame.points or not has_captions:
            return frame
        return replace(frame, caption=describer.sentence(frame), wording=f"page {frame.page}")

    has_captions = any(frame.caption for frame in own)
    steps, rests = _steps_and_rests(scene, framer, own)
    steps = [frame if frame.stop is not None else explained(frame) for frame in steps]
    settings = list(dict.fromkeys(_Setting.of(steps[rest]) for rest in rests))
    if len(settings) > _MOST_SWEEPS:
        cause = (
            f"a player holds a whole sweep for each of its {len(settings):,} models, and the limit is {_MOST_SWEEPS}"
        )
        raise SettingError(f"{cause}. Use fewer, or write a GIF or an MP4.", ("data",))
    known: dict[Frame, int] = {}

    def index_of(frame: Frame) -> int:
        return known.setdefault(replace(frame, milliseconds=0), len(known))

    path = [index_of(frame.move.start if frame.move else frame) for frame in steps]
    count = min(STEPS, max(_FEWEST_STEPS, _SHARED_STEPS // len(settings)))
    sweeps = [[index_of(explained(each)) for each in _sweep(scene, framer, steps, at, count)] for at in settings]
    moves: dict[Move, int] = {}
    on_the_move = {
        step: (moves.setdefault(replace(frame.move, progress=0), len(moves)), frame.move.progress)
        for step, frame in enumerate(steps)
        if frame.move
    }
    leaving = (_nearest_rest(step, rests, steps) for step in range(len(steps)))
    return Exploration(
        frames=list(known),
        steps=steps,
        path=path,
        sweeps=sweeps,
        exits=[(rest, settings.index(_Setting.of(steps[rest]))) for rest in leaving],
        moving=scene.moving_data if len({frame.data for frame in steps}) > 1 else ["threshold"],
        describer=describer,
        moves=list(moves),
        on_the_move=on_the_move,
    )


def _sweep(scene: Scene, framer: Framer, steps: Sequence[Frame], at: _Setting, count: int) -> list[Frame]:
    own = [frame for frame in steps if frame.points and not frame.move and _Setting.of(frame) == at]
    if not own or not scene.has_scores or at.page < _first_page_to_explore(scene):
        return []
    is_a_sweep = not (scene.story or scene.is_still or scene.sweep.over != "threshold")
    models = len(framer.dataset.at(at.data))
    thresholds = dict.fromkeys([*map(Threshold, _round_thresholds(framer.axis, count)), *_landmarks(framer, own)])
    frames = [framer.at_thresholds([each] * models, at.data) for each in thresholds]
    frames += sweep_frames(Sweep(steps=1), framer, at.data)  # its ends, which may lie past the axis's
    # The usual sweep of a stretched axis has steps such as 4.8% and 5.4%, which would crowd out 5%.
    if is_a_sweep and (framer.axis.kind == "linear" or scene.sweep != Sweep()):
        frames += own
    by_threshold = {frame.thresholds[0].value: frame for frame in frames}
    is_falling = is_a_sweep and own[0].thresholds[0].value > own[-1].thresholds[0].value
    # The caption of a still, or of data that moves, was written for one threshold and may be false at another.
    caption = scene.caption if scene.story or is_a_sweep else None
    in_order = [
        framer.captioned(
            replace(by_threshold[value], emphasis=Emphasis(hidden=at.hidden), page=at.page, wake=()), caption
        )
        for value in sorted(by_threshold, reverse=is_falling)
    ]
    return sorted(with_traces(in_order), key=lambda frame: frame.thresholds[0].value)


def _first_page_to_explore(scene: Scene) -> int:
    """A story that opens with no threshold teaches it where it first draws it. Before that, it has no words for one."""
    if scene.pages[0].has_threshold:
        return 0
    return next((index for index, page in enumerate(scene.pages) if "threshold" in page.shows.names), 0)


def _round_thresholds(axis: Axis, count: int) -> list[Decimal]:
    """The axis's ticks, the values that a reader looks for, and the roundest near each of `count` even steps."""
    low, high = float(axis.low), float(axis.high)
    values = [tick for ticks in axis.tick_choices() for tick in ticks]
    values += round_ticks(low, high, 10)
    if axis.kind != "linear":
        values += rungs(axis.kind, low, high, fine=True)[-_MOST_RUNGS:]
    borders = axis.value((np.arange(count) + 0.5) / count).tolist()
    values += [roundest(*ends) for ends in pairwise(borders)]
    # Nothing lies between two ratings.
    return [value for value in values if axis.low <= value <= axis.high and not (axis.whole and value % 1)]


def _landmarks(framer: Framer, own: Sequence[Frame]) -> Iterator[Threshold]:
    """The scene's own points, and the cheapest ones."""
    named = [frame for frame in own if frame.spec]
    for frame in named:
        yield from frame.thresholds[:4]
    if not framer.prices:
        return
    for model in own[0].models[:4]:
        for bound in dict.fromkeys([None, *(frame.emphasis.bound for frame in named)]):
            if threshold := cheapest_threshold(model, framer.prices, bound, framer.axis):
                yield threshold


def _steps_and_rests(scene: Scene, framer: Framer, own: Sequence[Frame]) -> tuple[list[Frame], list[int]]:
    """A sweep of the data gains a step at each round value, which takes no time to play."""
    if scene.story:
        return list(own), [step for step, frame in enumerate(own) if frame.stop is not None]
    if (quantity := scene.sweep.over) not in ("prevalence", "separation"):
        return list(own), list(range(len(own)))
    start, end = scene.sweep.ends
    values = _round_values(quantity, min(start, end), max(start, end))
    spec = held_threshold(scene, framer.dataset, framer.axis)
    steps = list(own)
    for value in set(values) - {getattr(frame.data, quantity) for frame in own}:
        state = DataState(**{quantity: value})  # type: ignore[arg-type]
        steps.append(framer.still(spec, state, scene.caption, nearest=True))
    steps.sort(key=lambda frame: getattr(frame.data, quantity), reverse=start > end)
    step_of = {getattr(frame.data, quantity): step for step, frame in enumerate(steps)}
    return steps, sorted({0, *(step_of[value] for value in values if value != start)})


def _round_values(quantity: str, low: float, high: float) -> list[float]:
    def between(values: Sequence[Decimal]) -> list[float]:
        return sorted({low, high, *(float(each) for each in values if low < float(each) < high)})

    choices = [between(round_ticks(low, high, intervals)) for intervals in (12, 25, 50)]
    if quantity == "prevalence":
        shares = [*_ROUND_SHARES, *(1 - share for share in _ROUND_SHARES)]
        choices[:0] = [between([each for each in shares if each.as_tuple().digits in ((1,), (5,))]), between(shares)]
    return next((values for values in choices if len(values) >= _FEWEST_RESTS), choices[-1])


def _nearest_rest(step: int, rests: Sequence[int], path: Sequence[Frame]) -> int:
    """On the way to a question or from one, it is the question, so that leaving does not give the answer away."""
    after = min(bisect_left(rests, step), len(rests) - 1)
    around = [step] if rests[after] == step else rests[max(after - 1, 0) : after + 1]
    return min(around, key=lambda rest: (-len(path[rest].emphasis.hidden), abs(rest - step)))
