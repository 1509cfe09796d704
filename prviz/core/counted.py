"""What a model's rows stand for, so that a figure can say what was counted."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class ClassName:
    text: str
    phrase: Literal["not_class", "numbered_class", "other_classes"] | None = None
    """The language's phrase that the text goes into, as in "Not churned" or "Class 3"."""


@dataclass(frozen=True, eq=False)
class Family:
    """Shared by the models into which one table is split."""

    name: str
    kind: Literal["groups", "classes", "labels"] = "groups"
    column: str = ""
    """The header of the groups."""


@dataclass(frozen=True)
class Counted:
    positive: ClassName | None = None
    negative: ClassName | None = None
    """`None` where the labels are only 1 and 0, under a name such as `label`."""
    rest: tuple[str, ...] = ()
    """The classes that make up the negatives, if there are several."""
    left_out: int = 0
    """How many of the table's rows are not counted."""
    has_sampling_weights: bool = False
    """Whether rows have weights that the scene has not declared to be counts. Those give no sound interval."""
