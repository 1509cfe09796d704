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
    """Arrays that go with a data frame, by the name of the column that each makes."""

    def __str__(self) -> str:
        return self.name

    @property
    def is_frame(self) -> bool:
        return not isinstance(self.content, bytes)
