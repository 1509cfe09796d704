"""A theme's few chosen colours, and the roles that marks name them by."""

import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from prviz.style.colours import contrast, legible, luminance, mix

_FOLDER = Path(__file__).with_name("themes")
THEMES = tuple(sorted(file.stem for file in _FOLDER.glob("*.toml")))
MOST_COLOURED_MODELS = 6
_DERIVED = {
    "band": "muted/8",
    "faded": "muted/11",
    "grid": "muted/16",
    "rule": "muted/45",
    # Hue is the true class; strong colour is flagged.
    "tp": "positive",
    "fp": "negative",
    "fn": "positive/pale",
    "tn": "negative/pale",
}


@dataclass(frozen=True)
class Theme:
    background: str
    ink: str
    muted: str
    positive: str
    negative: str
    precision: str
    recall: str
    models: tuple[str, ...]
    font: tuple[str, ...] = ()

    @lru_cache(maxsize=1024)  # noqa: B019 - a theme is small, and compared by its colours
    def colour(self, role: str) -> str:
        """A role as #rrggbb: a field, a name in `_DERIVED`, "model.2", or a tint of any, as "precision/8" is 8%.

        "fn>tp>30" is 30% of the way from one role to another.
        """
        if ">" in role:
            start, end, percent = role.split(">")
            return mix(self.colour(start), self.colour(end), int(percent) / 100)
        name, tinted, strength = role.rpartition("/")
        if tinted:
            pale = 0.36 if luminance(self.background) > 0.2 else 0.45
            return mix(self.background, self.colour(name), pale if strength == "pale" else int(strength) / 100)
        if role == "miss":
            return legible(self.positive, self.background)
        if role in _DERIVED:
            return self.colour(_DERIVED[role])
        if role.startswith("model."):
            return self.models[int(role.removeprefix("model.")) % len(self.models)]
        return str(getattr(self, role))

    @lru_cache(maxsize=1024)  # noqa: B019
    def text_colour(self, role: str, ground: str) -> str:
        """Legible on `ground`. The role "auto" is the ink or the background, whichever stands out more."""
        under = self.colour(ground)
        choices = (self.ink, self.background) if role == "auto" else (self.colour(role),)
        return legible(max(choices, key=lambda colour: contrast(colour, under)), under)

    def exact_colours(self) -> tuple[str, ...]:
        """What a format with a palette must keep unchanged."""
        roles = ("background", "ink", "muted", "precision", "recall", "band", "grid", "fn", "tp", "tn", "fp", "miss")
        return tuple(dict.fromkeys((*map(self.colour, roles), *self.models)))


def built_in(name: str) -> dict[str, Any]:
    colours = tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    return colours | {"models": tuple(colours["models"])}
