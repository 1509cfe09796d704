"""A table that is not on disk."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, eq=False)
class Held:
    name: str
    content: Any = field(repr=False)
    """The bytes that were piped in, or a data frame."""
    extra: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """More columns for a data frame: arrays, or the names of its own columns that go under new names."""

    def __str__(self) -> str:
        return self.name

    @property
    def is_frame(self) -> bool:
        return not isinstance(self.content, bytes)
