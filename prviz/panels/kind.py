"""What a panel declares of itself."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from pydantic import Field

from prviz.boxes.node import Node
from prviz.boxes.text import Says
from prviz.options import Options, Word
from prviz.panels.context import PanelContext, Stage
from prviz.panels.parts.waffle import MOST_ICONS

METRICS_OF_THE_PAGE = "metrics"


class PanelSettings(Options):
    title: Word | None = Field(default=None, description='The heading over the panel. `""` shows none.')

    @property
    def most_dots(self) -> int | None:
        """If it draws individuals: up to how many get a dot each."""
        return MOST_ICONS if self.shows_icons else None

    @property
    def looks_closer(self) -> bool:
        """Whether it needs enough positives among its dots to follow, even if they are rare."""
        return self.shows_icons

    @property
    def shows_icons(self) -> bool:
        return False

    @property
    def has_a_band(self) -> bool:
        """Whether it draws an interval of its own."""
        return False

    @property
    def withholds(self) -> tuple[str, ...]:
        """Values that it shows only at times, so that descriptions leave them out."""
        return ()


class Shape(Enum):
    """What the page's templates know a panel by."""

    STRIP = auto()
    """Wide, along the score axis. Strips are stacked so that their thresholds line up."""
    CURVE = auto()
    BLOCK = auto()
    SHEET = auto()
    """It would like the page to itself."""


@dataclass(frozen=True)
class Titled:
    """A panel's tree, with what the page says for it."""

    body: Node
    heading: Says = ""
    """Its title, unless the scene gives one."""
    total: Says = ""
    """A value that follows the title."""
    note: Says = ""
    legend: Says = ""
    """For the subtitle, if there is one."""
    caveat: Says = ""
    """Said under the page's title in any case, since the panel would mislead without it."""
    widest: float = math.inf
    """With its heading, in times its height."""
    tallest: float = math.inf
    names_thresholds: bool = False
    """Whether it gives each model's own threshold by its name."""
    has_brackets: bool = True
    """Whether it gives intervals in words, if at all."""


@dataclass(frozen=True)
class PanelKind:
    summary: str
    build: Callable[[PanelContext, Any], Node | Titled]
    settings: type[PanelSettings] = PanelSettings
    shape: Shape = Shape.BLOCK
    needs: tuple[str, ...] = ("data",)
    """Of `data`, `scores`, `costs` and `threshold`."""
    compares_models: bool = False
    shows: tuple[str, ...] = ()
    """The values that it draws, which descriptions may then give. With `threshold`, the header need not show that."""
    shows_instead: tuple[str, ...] = ()
    """Those that it draws where there is no threshold."""
    follows_threshold: bool = True
    check: Callable[[Stage, tuple[str, ...]], None] = lambda stage, metrics: None
    """Raises `PrvizError` if this data, or these metrics, cannot be shown."""
