"""Settings spelled out the way that their reader gave the last ones: as a command, Python or YAML."""

import json
import os
import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from prviz.options import as_tuple

Settings = Mapping[str, Any]
"""By the keys of a `data` block."""
_MOST_OFFERED = 8


@dataclass(frozen=True)
class Advice:
    """For a scene file."""

    lead = "Say what is meant with these keys of data"

    def name(self, key: str) -> str:
        return f"`{key}`"

    def spell(self, settings: Settings) -> str:
        return "{" + ", ".join(f"{key}: {yaml_text(value)}" for key, value in settings.items()) + "}"

    def offer(self, choices: Iterable[Settings]) -> str:
        """The lines that end a refusal."""
        lines = list(dict.fromkeys(map(self.spell, choices)))[:_MOST_OFFERED]
        return "\n  ".join([f"\n{self.lead}:", *lines]) if lines else ""


@dataclass(frozen=True)
class PythonAdvice(Advice):
    lead = "Say what is meant with these arguments"

    names: Mapping[str, str] = field(default_factory=dict)
    """The function's own names for some keys."""

    def name(self, key: str) -> str:
        return self.names.get(key, key)

    def spell(self, settings: Settings) -> str:
        return ", ".join(f"{self.name(key)}={value!r}" for key, value in settings.items())


@dataclass(frozen=True)
class CommandAdvice(Advice):
    lead = "Say what is meant"

    words: tuple[str, ...]
    """The command, up to its input."""
    options: Mapping[str, Any]
    """Those that were given, by their flags."""

    def name(self, key: str) -> str:
        return f"--{key.replace('_', '-')}"

    def spell(self, settings: Settings) -> str:
        words = list(self.words)
        options = {**self.options, **{self.name(key): value for key, value in settings.items()}}
        for flag, given in options.items():
            for value in as_tuple(given):
                if value is True:
                    words.append(flag)
                elif value is not False and value is not None:
                    words += [flag, str(value)]
        return " ".join(map(shell_word, words))


def shell_word(word: str) -> str:
    if os.name == "nt":  # cmd knows no single quotes
        return word if re.fullmatch(r"[\w./\\:-]+", word) else '"' + word.replace('"', '""') + '"'
    if re.fullmatch(r"[<>]=? [\d.-]+", word):
        return f'"{word}"'  # as the docs write a bound, which every shell takes
    return shlex.quote(word)


def yaml_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(yaml_text, value))}]"
    plain = isinstance(value, str) and re.fullmatch(r"(?!(?i:true|false|null)$)[A-Za-z][\w./-]*|[1-9]\d*|0", value)
    return str(value) if plain else json.dumps(value, ensure_ascii=False)
