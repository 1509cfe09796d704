"""Where a reader can go: along the scene's own frames, and off them to any threshold."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from prviz.core.dataset import DataState
from prviz.core.frames import Emphasis, Frame, Move
from prviz.scene.model import Scene
from prviz.scene.motion import Sweep
from prviz.text.descriptions import Describer
from prviz.timeline.framing import Framer, with_traces
from prviz.timeline.sweep import sweep_frames

_RESTS = 5
"""At how many values of a prevalence or a separation the threshold can be moved. Each costs a whole sweep."""
_STEPS = ((3, None), (8, 50))
_FEWEST_STEPS = 20
"""The more sweeps there are, the fewer steps each has."""


@dataclass(frozen=True)
class Exploration:
    frames: Sequence[Frame]
    """Each one once. The rest refer to them by index."""
    path: Sequence[int]
    """The scene's own frames, as they play."""
    sweeps: Sequence[Sequence[int]]
    """Each crosses the whole axis from left to right, on data that stands still."""
    exits: Sequence[tuple[int, int]]
    """For each step of the path: the step from which a reader leaves it, and the sweep that they then follow."""
    moving: Sequence[str]
    """The quantities that the slider moves."""
    describer: Describer
    moves: Sequence[Move]
    on_the_move: Mapping[int, tuple[int, float]]
    """By step of the path: which of the moves it shows, and how far that has come."""


def exploration_of(scene: Scene, framer: Framer, path: Sequence[Frame], describer: Describer) -> Exploration:
    moving = [name for name in ("model", "separation", "prevalence") if scene.moves(name)]
    moving = moving if len({frame.data for frame in path}) > 1 else []
    sweeping = not (scene.story or scene.is_still or scene.sweep.over != "threshold")
    # The caption of a still, or of data that moves, was written for one threshold and may be false at another.
    caption = (scene.caption or "") if scene.story or sweeping else ""
    rests = _rests(scene, path)
    views = list(dict.fromkeys(_view(path[rest]) for rest in rests))
    steps = next((steps for most, steps in _STEPS if len(views) <= most), _FEWEST_STEPS)

    def sweep(page: int, data: DataState, hidden: frozenset[str]) -> list[Frame]:
        frames = [*sweep_frames(Sweep(steps=steps) if steps else Sweep(), framer, data), *(path if sweeping else ())]
        by_threshold = {frame.points[0].threshold.value: frame for frame in frames}
        emphasis = Emphasis(hidden=hidden)
        ordered = (replace(by_threshold[value], emphasis=emphasis, page=page) for value in sorted(by_threshold))
        way = -1 if sweeping and path[0].points[0].threshold.value > path[-1].points[0].threshold.value else 1
        return with_traces([framer.captioned(frame, caption) for frame in ordered][::way])[::way]

    known: dict[Frame, int] = {}

    def indices(frames: Sequence[Frame]) -> list[int]:
        return [known.setdefault(replace(frame, milliseconds=0), len(known)) for frame in frames]

    moves: dict[Move, int] = {}
    on_the_move = {
        step: (moves.setdefault(replace(frame.move, progress=0), len(moves)), frame.move.progress)
        for step, frame in enumerate(path)
        if frame.move
    }
    own = indices([frame.move.start if frame.move else frame for frame in path])
    sweeps = [indices(sweep(*view)) for view in views if path[0].points]
    leaving = (_nearest_rest(step, rests, path) for step in range(len(path)))
    exits = [(rest, views.index(_view(path[rest]))) for rest in leaving]
    return Exploration(
        frames=list(known),
        path=own,
        sweeps=sweeps,
        exits=exits,
        moving=moving or ["threshold"],
        describer=describer,
        moves=list(moves),
        on_the_move=on_the_move,
    )


def _view(frame: Frame) -> tuple[int, DataState, frozenset[str]]:
    return frame.page, frame.data, frame.emphasis.hidden


def _rests(scene: Scene, path: Sequence[Frame]) -> list[int]:
    if scene.story:
        return [step for step, frame in enumerate(path) if frame.stop is not None]
    if scene.sweep.over in ("prevalence", "separation"):
        return sorted({round(index * (len(path) - 1) / (_RESTS - 1)) for index in range(_RESTS)})
    return list(range(len(path)))


def _nearest_rest(step: int, rests: Sequence[int], path: Sequence[Frame]) -> int:
    """On the way to a question or from one, it is the question, so that leaving does not give the answer away."""
    after = bisect_left(rests, step)
    around = [step] if rests[after] == step else rests[max(after - 1, 0) : after + 1]
    return min(around, key=lambda rest: (-len(path[rest].emphasis.hidden), abs(rest - step)))
