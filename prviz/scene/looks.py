"""What a scene's place, its story and the number of its models mean for the way that it is drawn."""

from collections.abc import Sequence

from prviz.core.families import family_of
from prviz.core.scores import A_HANDFUL, Scores
from prviz.scene.model import Scene
from prviz.style.look import Look, Series
from prviz.style.scale import Radius, Stroke
from prviz.style.theme import MOST_COLOURED_MODELS

_DASHES = ((), (10, 6), (2.5, 4), (12, 4, 2.5, 4), (5, 8), (18, 5))
_MOST_NAMED_CLASSES = 12
_ONE_OF_MANY = Series("muted", width=Stroke.HAIR, opacity=0.55, radius=Radius.SPECK)


def look_of(scene: Scene, models: Sequence[Scores]) -> Look:
    """`models` are those that are shown at once."""
    indices = range(len(models))
    is_for_print = scene.output.place == "print"
    is_crowded = len(models) > A_HANDFUL
    # A crowd of folds is read as a whole, but each class matters by itself.
    family = family_of(models)
    are_classes = family is not None and family.kind != "groups"
    are_named = len(models) <= (_MOST_NAMED_CLASSES if are_classes else MOST_COLOURED_MODELS)

    entries = [entry for page in scene.pages for entry in page.panels.entries]
    draws_dots = any(entry.name == "scores" and entry.settings.most_dots for entry in entries)

    def series(index: int) -> Series:
        if not are_named:
            return _ONE_OF_MANY
        lap, turn = divmod(index, MOST_COLOURED_MODELS)
        own = Series(f"model.{index}", _DASHES[lap])
        if is_for_print and len(models) > 1:
            own = own._replace(dashes=_DASHES[(turn + lap) % len(_DASHES)], shape=turn)
        return own._replace(width=Stroke.THIN, radius=Radius.MARKER) if is_crowded else own

    return Look(
        series=tuple(map(series, indices)),
        strips=(tuple(indices),) if is_crowded else tuple((index,) for index in indices),
        names_each_curve=are_named,
        metric_dashes=_DASHES if is_for_print else ((),),
        has_pale_cells=is_for_print,
        sets_scores_aside=len(models) == 1 and draws_dots and any(entry.settings.looks_closer for entry in entries),
        # A newcomer would take a sign for the test's result.
        has_signs=not (scene.builds_its_picture or any(page.shows_icons for page in scene.pages)),
    )
