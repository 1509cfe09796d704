"""Where labels and scores come from."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import ValidationInfo

from prviz.core.scores import Scores
from prviz.data.base import Source
from prviz.data.file import FileData
from prviz.data.generated import GeneratedData
from prviz.data.inline import InlineData
from prviz.errors import Notify, PrvizError, SettingError, blaming, closest, quoted
from prviz.options import describe, parsed_by

SOURCES: tuple[type[Source], ...] = (FileData, InlineData, GeneratedData)
_SUSPICIOUS_AUC = 0.4


def _source(written: Any, info: ValidationInfo) -> Source:
    if isinstance(written, Source):
        return written
    if not isinstance(written, dict):
        hint = f" For a table, write {{file: {written}}}." if isinstance(written, str) else ""
        raise PrvizError(f"expected file, labels and scores, or generate; got {describe(written)}.{hint}")

    def likeness(kind: type[Source]) -> tuple[bool, int]:
        return kind.marker in written, sum(closest(key, kind.model_fields) is not None for key in written)

    return max(SOURCES, key=likeness).model_validate(written, context=info.context)


AnySource = Annotated[Source, parsed_by(_source, FileData | InlineData | GeneratedData)]


def load_models(
    sources: Sequence[Source], notify: Notify, price_columns: Sequence[str], most: int
) -> tuple[Scores, ...]:
    models: list[Scores] = []
    for index, source in enumerate(sources):
        with blaming("data", index):
            for model in source.load(notify):
                if any(model.name == other.name for other in models):
                    raise SettingError(f"two models are called {quoted(model.name)}. Give each its own name.")
                models.append(model)
    for model in models:
        _note_suspicious_scores(model, notify)
    return tuple(models)


def _note_suspicious_scores(model: Scores, notify: Notify) -> None:
    if model.roc_auc is not None and model.roc_auc < _SUSPICIOUS_AUC:
        notify(
            f"{quoted(model.name)} has a ROC AUC of {model.roc_auc:.2f}, far below 0.5. The score is probably "
            "for the other class: check the positive class and the score column. It is used as given."
        )
    if model.lowest in (0, -1) and model.highest == 1 and len(model.curve.thresholds) == 2:
        notify(
            f"{quoted(model.name)} holds only {model.lowest:g} and 1, like a hard prediction, so its curve has two "
            "points. For the whole curve, give probabilities or margins, as from predict_proba."
        )
