"""The values that a page draws, which are all that a description of it may give."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Shows:
    names: Sequence[str]
    plotted: Sequence[Sequence[str]] = ()
    """Those of each curve: its two axes, then its area. They all go if one of the axes is hidden."""

    def while_hiding(self, hidden: frozenset[str]) -> list[str]:
        names = list(self.names)
        for values in self.plotted:
            names += values if hidden.isdisjoint(values[:2]) else [name for name in values if name in hidden]
        return list(dict.fromkeys(names))
