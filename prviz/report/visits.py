"""The points that a report gives."""

from collections.abc import Sequence

from prviz.core.dataset import Dataset, DataState
from prviz.core.scores import Scores
from prviz.core.specs import ThresholdSpec
from prviz.errors import PrvizError
from prviz.lesson import with_lesson
from prviz.scene.checks import check_intervals
from prviz.scene.model import Scene
from prviz.timeline import axis_of
from prviz.timeline.data_sweep import held_threshold
from prviz.timeline.states import Visit, named_states, stops_of
from prviz.timeline.units import check_units


def visits_of(scene: Scene, models: Sequence[Scores], specs: Sequence[ThresholdSpec] | None) -> list[Visit]:
    """`specs` on the data as it was read; or else the scene's own points, on the data as it stands at each."""
    check_units(scene, models, specs)
    check_intervals(scene, models)
    scene = with_lesson(scene, models).knowing(models)
    if specs is not None:
        if not scene.has_scores:
            raise PrvizError("a threshold needs scores, and counts have none. Leave the point out.")
        visits = [Visit((), spec, DataState()) for spec in specs]
    elif scene.still_point:
        visits = [Visit(("at",), scene.still_point, DataState())]
    elif scene.sweep.over == "threshold":
        visits = list(stops_of(scene, models))
    else:
        dataset = Dataset(models)
        spec = held_threshold(scene, dataset, axis_of(scene, dataset))
        states = [DataState()] if scene.sweep.over == "models" else named_states(scene, models)
        visits = [Visit(("sweep", "at"), spec, state) for state in states]
    return [visit for visit in visits if visit.spec.kind != "none"]
