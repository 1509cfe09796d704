"""Where labels and scores come from."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import ValidationInfo

from prviz.core.scores import Scores
from prviz.data.base import Needs, Source
from prviz.data.counts import CountsData
from prviz.data.file import FileData
from prviz.data.generated import GeneratedData
from prviz.data.inline import InlineData
from prviz.errors import Notify, PrvizError, SettingError, blaming, closest, listing, quoted
from prviz.options import describe, parsed_by

SOURCES: tuple[type[Source], ...] = (FileData, InlineData, GeneratedData, CountsData)


def _source(written: Any, info: ValidationInfo) -> Source:
    if isinstance(written, Source):
        return written
    if not isinstance(written, dict):
        hint = f" For a table, write {{file: {written}}}." if isinstance(written, str) else ""
        raise PrvizError(f"expected file, labels and scores, generate or counts; got {describe(written)}.{hint}")

    def likeness(kind: type[Source]) -> tuple[bool, int]:
        return kind.marker in written, sum(closest(key, kind.model_fields) is not None for key in written)

    return max(SOURCES, key=likeness).model_validate(written, context=info.context)


AnySource = Annotated[Source, parsed_by(_source, FileData | InlineData | GeneratedData | CountsData)]


def load_models(
    sources: Sequence[Source], notify: Notify, price_columns: Sequence[str], most: int
) -> tuple[Scores, ...]:
    models: dict[str, Scores] = {}
    for index, source in enumerate(sources):
        needs = Needs(price_columns, most, len(models) + sum(later.model_count() for later in sources[index + 1 :]))
        with blaming("data", index):
            for model in source.load(needs, notify):
                if models.setdefault(model.name, model) is not model:
                    raise SettingError(f"two models are called {quoted(model.name)}. Give each its own name.")
    _note_hard_scores(list(models.values()), notify)
    return tuple(models.values())


def _note_hard_scores(models: Sequence[Scores], notify: Notify) -> None:
    """One notice, however many models share it."""
    spanning = (each for each in models if each.has_scores and each.lowest in (0, -1) and each.highest == 1)
    hard = [each for each in spanning if len(each.curve.thresholds) == 2]
    if not hard:
        return
    notice = (
        f"{quoted(hard[0].name)} holds only {hard[0].lowest:g} and 1, like a hard prediction, so its curve has two "
        "points. For the whole curve, give probabilities or margins, as from predict_proba."
    )
    if len(hard) > 1:
        notice += f" The same goes for {listing((quoted(each.name) for each in hard[1:]), 5)}."
    notify(notice)
