"""The built-in lesson: an ordinary story, with thresholds that make its points on this data and words that are true."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from prviz.core.scores import Scores
from prviz.errors import SettingError, listing, quoted
from prviz.lesson.stops import Lesson
from prviz.options import ValidationContext
from prviz.scene.model import Scene
from prviz.scene.motion import Stop


def lesson_keys(scene: Scene, models: Sequence[Scores]) -> dict[str, Any]:
    """Its `words`, `caption` and `story`, as a scene file would hold them."""
    if len(models) > 1:
        names = listing((quoted(model.name) for model in models), most=4)
        remedy = "Choose one with --score COLUMN, or score: in the scene, and leave out by and further classes."
        raise SettingError(f"the lesson explains one model, and the data has {names}. {remedy}", ("story",))
    if not all(group.scored for group in models[0].groups):
        raise SettingError(
            "the lesson needs both classes, and one has no row with a score. Check the labels.", ("story",)
        )
    lesson = Lesson(scene, models[0])
    return {"words": lesson.words, "caption": scene.caption or lesson.moving_caption(), "story": lesson.stops()}


def with_lesson(scene: Scene, models: Sequence[Scores]) -> Scene:
    """The scene itself, unless its story is `explain`."""
    if not scene.awaits_its_lesson:
        return scene
    keys, context = lesson_keys(scene, models), ValidationContext(Path(), scene.language.code)
    stops = tuple(Stop.model_validate(stop, context=context) for stop in keys["story"])
    return scene.model_copy(update=keys | {"story": stops, "words": scene.words.model_copy(update=keys["words"])})
