"""Why no reading of a table was chosen, and the settings for each that remains."""

from collections.abc import Sequence
from dataclasses import dataclass

from prviz.data.advice import Advice
from prviz.data.checks import missing_numbers
from prviz.data.inference.candidates import Scored
from prviz.data.inference.profile import Profile
from prviz.data.labels import positive_among
from prviz.data.tables.table import Table
from prviz.errors import PrvizError, SettingError, listing, quoted

MOST_SHOWN = 8


@dataclass(frozen=True)
class Reading:
    label: Profile
    scores: Scored
    positive: tuple[str, ...]
    confidence_in: Profile | None = None
    low: bool = False


class Refusals:
    def __init__(self, table: Table, positive: Sequence[str], advice: Advice) -> None:
        self._table, self._positive, self._advice = table, tuple(positive), advice

    def names(self, columns: Sequence[Profile]) -> str:
        return self._table.names([column.index for column in columns])

    def tie(self, role: str, columns: Sequence[Profile], readings: list[Reading]) -> SettingError:
        cause = (
            f": the {role} could be any of {self.names(columns)}. Choose with --{role} COLUMN, or `{role}` in a scene."
        )
        return self.offering(cause, readings)

    def offering(self, cause: str, readings: list[Reading]) -> SettingError:
        usable = [reading for reading in readings if not reading.scores[0].decoration][:MOST_SHOWN]
        lines = dict.fromkeys(f"\n  {self._advice.spell(self._settings(reading))}" for reading in usable)
        return SettingError(f"{self._table.name}{cause}{''.join(lines)}")

    def _settings(self, reading: Reading) -> dict[str, object]:
        def one_or_list(values: Sequence[str]) -> object:
            return values[0] if len(values) == 1 else list(values)

        address = self._table.address
        settings = {
            "label": address(reading.label.index),
            "score": one_or_list([address(each.index) for each in reading.scores]),
        }
        if reading.positive != self._positive:
            settings["positive"] = one_or_list(reading.positive)
        if reading.confidence_in:
            settings["confidence_in"] = address(reading.confidence_in.index)
        if reading.low:
            settings["lower_is_positive"] = True
        gaps = (missing_numbers(each.numbers, self._table.cells(each.index, "score")) for each in reading.scores)
        if reading.label.column.missing().any() or any(gap.any() for gap in gaps):
            settings["drop_missing"] = True
        return settings

    def decorated(self, score: Profile) -> PrvizError:
        assert score.decoration
        value, fault, remedy = score.decoration
        place = self._table.cells(score.index, "score").place(score.column.head.index(value))
        return SettingError(f"{place}: the score {quoted(value)} {fault}. {remedy}")

    def no_label(self, scored: bool) -> SettingError:
        cause = "it has scores but no true classes" if scored else "no column plainly holds the true classes"
        return SettingError(
            f"{self._table.name}: {cause}. Its columns are {self._table.names(range(len(self._table.headers)))}. "
            "Choose with --label COLUMN, or `label` in a scene; or add a column with each row's true class."
        )

    def no_score(self, labels: Sequence[Profile]) -> SettingError:
        cause = "no column plainly holds the scores (a hard prediction is not one)"
        if len(self._positive) > 1:
            for each in self._positive if len(labels) == 1 else ():
                positive_among(labels[0].column.distinct, each, lambda _: None)
            cause = (
                f"no columns plainly hold the scores of {listing(map(quoted, self._positive))}, one for each in order"
            )
        return SettingError(
            f"{self._table.name}: {cause}. The columns are {self._table.names(range(len(self._table.headers)))}. "
            "Choose with --score COLUMN, or `score` in a scene."
        )
