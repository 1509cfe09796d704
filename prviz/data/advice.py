"""Settings spelled out the way that their reader gave the last ones: as a command, Python or YAML."""

import json
import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

Settings = Mapping[str, Any]
"""By the keys of a `data` block."""


@dataclass(frozen=True)
class Advice:
    """For a scene file."""

    def spell(self, settings: Settings) -> str:
        return "{" + ", ".join(f"{key}: {yaml_text(value)}" for key, value in settings.items()) + "}"


@dataclass(frozen=True)
class PythonAdvice(Advice):
    names: Mapping[str, str] = field(default_factory=dict)
    """The function's own names for some keys."""

    def spell(self, settings: Settings) -> str:
        return ", ".join(f"{self.names.get(key, key)}={value!r}" for key, value in settings.items())


@dataclass(frozen=True)
class CommandAdvice(Advice):
    words: tuple[str, ...]
    """The command, up to its input."""
    options: Mapping[str, Any]
    """Those that were given, by their flags."""

    def spell(self, settings: Settings) -> str:
        words = list(self.words)
        for flag, given in {**self.options, **{f"--{key.replace('_', '-')}": v for key, v in settings.items()}}.items():
            for value in given if isinstance(given, list | tuple) else [given]:
                words += [flag] if value is True else [flag, str(value)]
        return " ".join(map(shell_word, words))


def shell_word(word: str) -> str:
    if os.name == "nt":  # cmd knows no single quotes
        return word if re.fullmatch(r"[\w./\\:-]+", word) else '"' + word.replace('"', '""') + '"'
    return shlex.quote(word)


def yaml_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(yaml_text, value))}]"
    plain = isinstance(value, str) and re.fullmatch(r"(?!(?i:true|false|null)$)[A-Za-z][\w./-]*|[1-9]\d*|0", value)
    return str(value) if plain else json.dumps(value, ensure_ascii=False)
