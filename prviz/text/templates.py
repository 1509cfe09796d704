"""Text with {values}. Names are looked up in a plain mapping, so a template cannot reach an attribute or run code."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from prviz.errors import PrvizError, quoted
from prviz.text.values import Value

_TOKEN = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


@dataclass(frozen=True)
class Slot:
    name: str
    forms: list[str]
    """The singular and the plural, if the slot chooses between them."""


def _slot(written: str) -> Slot:
    name, *forms = written.split("|")
    return Slot(name.strip(), forms)


def slots(template: str) -> Iterator[Slot]:
    for token in _TOKEN.finditer(template):
        if token[0] in ("{", "}"):
            raise PrvizError(f"has an unmatched {token[0]}. Write {token[0] * 2} to show the brace itself.")
        if token[1] is not None:
            if len((slot := _slot(token[1])).forms) not in (0, 2):
                raise PrvizError(f"{quoted(token[0])} needs a singular and a plural, as in {{fn|miss|misses}}.")
            yield slot


def escaped(text: str) -> str:
    """As a template that shows just this."""
    return re.sub("[{}]", r"\g<0>\g<0>", text)


def fill_some(template: str, templates: Mapping[str, str]) -> str:
    """Still a template: the slots that are named take other templates, and the rest stay."""
    return _TOKEN.sub(lambda token: templates.get(token[1], token[0]), template)


def fill(template: str, lookup: Callable[[str], object]) -> str:
    def replace(token: re.Match[str]) -> str:
        if token[1] is None:
            return token[0][0]
        slot = _slot(token[1])
        value = lookup(slot.name)
        if not slot.forms:
            return str(value)
        singular, plural = slot.forms
        is_singular = value.singular if isinstance(value, Value) else str(value) == "1"
        return singular if is_singular else plural

    return _TOKEN.sub(replace, template)
