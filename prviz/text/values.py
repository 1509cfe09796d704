"""A value as a figure may show it."""

from dataclasses import dataclass
from enum import Enum, auto

HIDDEN = "?"


class State(Enum):
    KNOWN = auto()
    CONVENTION = auto()
    UNDEFINED = auto()
    HIDDEN = auto()
    ABSENT = auto()
    """It needs a threshold, and there is none."""


@dataclass(frozen=True)
class Value:
    text: str
    number: float | None = None
    """`None` unless it is known, or so by convention."""
    state: State = State.KNOWN
    singular: bool = False
    """Whether a noun after it is."""
    interval: str = ""
    """Its confidence interval, if the scene asks for those."""
    ends: tuple[float, float] | None = None
    """The same in numbers."""

    def __str__(self) -> str:
        return self.text

    @property
    def is_conventional(self) -> bool:
        return self.state is State.CONVENTION

    @property
    def is_measured(self) -> bool:
        """A precision of 100% by convention would stand out as the best of all."""
        return self.number is not None and not self.is_conventional

    @property
    def with_interval(self) -> str:
        return f"{self.text}\u00a0[{self.interval}]" if self.interval else self.text

    @property
    def starred(self) -> str:
        """Its text, with an asterisk if it is a convention."""
        return f"{self.text}*" if self.is_conventional else self.text
