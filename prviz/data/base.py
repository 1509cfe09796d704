"""What every source of data has in common."""

from pathlib import Path
from typing import ClassVar

from pydantic import Field

from prviz.core.scores import Scores
from prviz.errors import Notify
from prviz.options import Options, Word


class Source(Options):
    marker: ClassVar[str]
    """The key whose presence says that a `data` block is of this kind."""

    name: Word | None = Field(default=None, description="The model's name, shown when models are compared.")

    def load(self, notify: Notify) -> list[Scores]:
        raise NotImplementedError

    def model_count(self) -> int:
        return 1

    def files(self) -> tuple[Path, ...]:
        return ()
