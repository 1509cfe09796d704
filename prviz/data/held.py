"""A table that is not on disk."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Argument:
    """A column that a Python call asks for."""

    header: str
    """How the caller would refer to it, as in y_score[:, 1]."""
    title: str
    """What the figure calls it."""
    values: Any = None
    """`None` for one of the data frame's own columns."""


@dataclass(frozen=True, eq=False)
class Held:
    name: str
    content: Any = field(repr=False)
    """The bytes that were piped in; or a data frame; or `None`, if the arguments are the whole table."""
    arguments: Sequence[Argument] = field(default=(), repr=False)

    def __str__(self) -> str:
        return self.name

    @property
    def is_from_python(self) -> bool:
        return not isinstance(self.content, bytes)
