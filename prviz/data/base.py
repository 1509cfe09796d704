"""What every source of data has in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field, PrivateAttr

from prviz.core.scores import Scores
from prviz.data.advice import Advice
from prviz.errors import Notify, SettingError, quoted
from prviz.options import Options, Word

LowerIsPositive = Annotated[
    bool, Field(description="For p-values, distances and ranks: a row is flagged when score <= threshold.")
]
WeightsAreCounts = Annotated[
    bool, Field(description="Each weight is a number of rows, not a sampling weight, so intervals may use it.")
]


@dataclass(frozen=True)
class Needs:
    """What the scene asks of a source."""

    price_columns: Sequence[str]
    most: int
    others: int = 0
    """How many models the scene's other sources give."""

    def check_groups(self, models: int) -> None:
        """Only `by` gives more models than the scene shows, and those were counted when it was loaded."""
        if (total := models + self.others) > self.most:
            in_turn = ", or show up to 1,000 in turn with sweep: {over: models}" if self.most < 1000 else ""
            message = (
                f"this makes {total:,} models, and the limit is {self.most:,}. Use fewer, or merge groups{in_turn}."
            )
            raise SettingError(message, ("by",))

    def refuse_prices(self, rows: str) -> None:
        if self.price_columns:
            column = quoted(self.price_columns[0])
            raise SettingError(f"costs names the column {column}, and {rows} have none. Give a number, or use a file.")


class Source(Options):
    marker: ClassVar[str]
    """The key whose presence says that a `data` block is of this kind."""
    has_scores: ClassVar[bool] = True

    name: Word | None = Field(default=None, description="The model's name, shown when models are compared.")

    _advice: Advice = PrivateAttr(Advice())

    @property
    def advice(self) -> Advice:
        """How a refusal spells the settings that would resolve it. It is no part of the scene."""
        return self._advice

    def advise_with(self, advice: Advice) -> None:
        self._advice = advice

    def load(self, needs: Needs, notify: Notify) -> list[Scores]:
        raise NotImplementedError

    def model_count(self) -> int:
        """The fewest models that it can give, as far as is known without reading."""
        return 1
