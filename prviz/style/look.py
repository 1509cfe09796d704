"""How a figure's panels draw what they share. A scene settles it once, so that no panel asks what it is part of."""

from dataclasses import dataclass
from typing import NamedTuple

from prviz.style.scale import Radius, Stroke

Dashes = tuple[float, ...]


class Ink(NamedTuple):
    colour: str
    ground: str = "background"


class Series(NamedTuple):
    """How one model's line and point are told from another's."""

    colour: str
    dashes: Dashes = ()
    shape: int | None = None
    """Its marker, if colour is not to be relied on."""
    width: float = Stroke.BOLD
    opacity: float = 1
    radius: float = Radius.POINT


@dataclass(frozen=True)
class Look:
    series: tuple[Series, ...]
    """For each model that is shown."""
    strips: tuple[tuple[int, ...], ...]
    """The models that each strip along the score axis holds."""
    names_each_curve: bool
    """Otherwise curves are grey, with their median."""
    metric_dashes: tuple[Dashes, ...]
    """For metrics that share a plot, in turn."""
    has_pale_cells: bool
    has_signs: bool
    """Whether a large dot holds a + or a -."""
    sets_scores_aside: bool
    """Whether the score axis makes room for the block, and for those never scored."""
