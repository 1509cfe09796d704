"""Data that moves under a threshold or a rule."""

from prviz.core.axis import Axis
from prviz.core.dataset import Dataset
from prviz.core.frames import Frame
from prviz.core.rules import threshold_for
from prviz.core.specs import BEST_F1, ThresholdSpec
from prviz.core.thresholds import shortest
from prviz.scene.model import Scene
from prviz.timeline.framing import Framer
from prviz.timeline.states import swept_states
from prviz.timeline.timing import SECONDS, STEPS, fitted, held, timed

_SECONDS_A_MODEL = 1.2


def held_threshold(scene: Scene, dataset: Dataset, axis: Axis) -> ThresholdSpec:
    if scene.sweep.at:
        return scene.sweep.at
    if axis.kind == "linear" and axis.low == 0 and axis.high == 1:
        return ThresholdSpec("threshold", 0.5)
    model = dataset.models[-1]
    return ThresholdSpec("threshold", float(shortest(threshold_for(BEST_F1, model, None), [model], axis).shown))


def data_sweep_frames(scene: Scene, framer: Framer) -> list[Frame]:
    sweep, spec = scene.sweep, held_threshold(scene, framer.dataset, framer.axis)
    states = swept_states(scene, framer.dataset.models, int(sweep.steps or STEPS))
    usual = min(SECONDS, _SECONDS_A_MODEL * (len(states) - 1)) if sweep.over == "models" else SECONDS
    states, ticks = fitted(states, sweep.seconds, usual, framer.notify)
    frames = [framer.still(spec, state, scene.caption, nearest=True) for state in states]
    return held(timed(frames, ticks, [1] * (len(frames) - 1)))
