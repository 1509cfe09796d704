"""The models as they stand at one moment, when the data itself moves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from prviz.core.families import merged
from prviz.core.scores import Scores
from prviz.errors import SettingError, quoted, suggestion


@dataclass(frozen=True)
class DataState:
    """`None` leaves the data as it was read."""

    prevalence: float | None = None
    separation: float | None = None
    model: int | None = None
    """The index of the one model shown, when they take turns."""
    times: int = 1
    """How many times as large a population expected counts are for."""


class Dataset:
    """Only the latest states are kept, so memory does not grow with the number of frames."""

    def __init__(self, models: Sequence[Scores]) -> None:
        self.models = tuple(models)
        self.at = lru_cache(maxsize=2)(self._at)
        self.together = lru_cache(maxsize=2)(merged)
        """A table's groups or classes as one model: scikit-learn's micro average."""

    def _at(self, state: DataState) -> tuple[Scores, ...]:
        shown = self.models if state.model is None else self.models[state.model : state.model + 1]
        return tuple(changed(model, state) for model in shown)


def changed(model: Scores, state: DataState) -> Scores:
    if state.separation is not None and model.with_separation:
        model = model.with_separation(state.separation)
    return model if state.prevalence is None else model.with_prevalence(state.prevalence, state.times)


def index_of(wanted: str, models: Sequence[Scores]) -> int:
    names = [model.name for model in models]
    if wanted in names:
        return names.index(wanted)
    # Among epochs called 0 to 9, "10" is a mistake and not the tenth.
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names) and not any(name.isdecimal() for name in names):
        return int(wanted) - 1
    if re.fullmatch("-[1-9][0-9]*", wanted) and -int(wanted) <= len(names):
        return len(names) + int(wanted)
    raise SettingError(f"no model is called {quoted(wanted)}. {suggestion(wanted, names)}")
