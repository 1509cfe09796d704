"""Language files: those that prviz ships, and a user's own, checked against the English one."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import ValidationInfo

from prviz.decoding import decoded
from prviz.errors import PrvizError, quoted, suggestion
from prviz.options import LANGUAGES, input_path, language_code, parsed_by, plain_text
from prviz.text.templates import slots

FOLDER = Path(__file__).with_name("languages")
TERM = re.compile(r"\[([A-Za-z]\w*)\]")
_MOST_BYTES = 100_000
_DEEPEST_TERM = 3
_LONGEST = {"numbers": 40, "words": 80, "phrases": 300}
_CHOICES = {"singular": ("exactly_one", "below_two"), "terms_in_a_sentence": ("lower_case", "unchanged")}
_RETIRED = re.compile(
    "fails|lesson_((opening|scores|threshold|chance)_title|(precision|recall)(_caption)?|opening|overlap|apart|alike|backwards"
    "|threshold|share|stricter|looser|moving|point|loosest|curve|better|worse|unclear)"
)
"""Phrases that an earlier release's files hold, and that are no longer said."""

Tables = Mapping[str, Mapping[str, str]]


@dataclass(frozen=True)
class LanguageFile:
    code: str
    own: Tables | None = None
    """What the user's file holds."""

    @property
    def tables(self) -> Tables:
        if self.own is None:
            return shipped(self.code)
        return {section: {**entries, **self.own.get(section, {})} for section, entries in shipped("en").items()}

    @property
    def lacking(self) -> list[str]:
        own = self.tables if self.own is None else self.own
        return [key for section, entries in shipped("en").items() for key in entries if key not in own.get(section, {})]


@cache
def shipped(code: str) -> Tables:
    return tomllib.loads((FOLDER / f"{code}.toml").read_text(encoding="utf-8"))


def _language(written: object, info: ValidationInfo) -> LanguageFile:
    if written in LANGUAGES:
        return LanguageFile(str(written))
    if not str(written).lower().endswith(".toml"):
        raise PrvizError(
            f"{quoted(written)} is not a language that prviz has. {suggestion(written, LANGUAGES)} "
            "For another, start a file with: prviz language nl.toml"
        )
    return LanguageFile(language_code(written), _read(input_path(written, info)))


AnyLanguage = Annotated[LanguageFile, parsed_by(_language, str)]


def _read(path: Path) -> Tables:
    if not path.is_file():
        raise PrvizError(f"{path}: no such file. Start one with: prviz language {path}")
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise PrvizError(f"{path} is larger than {_MOST_BYTES // 1000} kB, which is the limit for a language file.")
        text = decoded(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
        tables = tomllib.loads(text)
    except OSError as error:
        raise PrvizError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise PrvizError(f'{path} is not valid TOML: {error}. Write each entry once, as key = "text".') from None
    if mistakes := [f"{path}, line {_line(text, *key)}: {'.'.join(key)}: {fault}" for key, fault in _mistakes(tables)]:
        raise PrvizError("\n".join(mistakes[:30]))
    return tables


def _line(text: str, *keys: str) -> int:
    at = 0
    for key in keys:
        if found := re.compile(rf"""^[ \t]*\[?["']?{re.escape(key)}["']?[ \t]*[]=.]""", re.MULTILINE).search(text, at):
            at = found.start()
    return text.count("\n", 0, at) + 1


def _mistakes(tables: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], str]]:
    english = shipped("en")
    for section, entries in tables.items():
        if section not in english or not isinstance(entries, dict):
            yield (section,), f"is not a section. Put each entry under one of: [{'], ['.join(english)}]."
            continue
        for key, text in entries.items():
            try:
                _check(section, key, text, english)
            except PrvizError as error:
                yield (section, key), str(error)
    numbers, words = (
        {**english[section], **(own if isinstance(own := tables.get(section), dict) else {})}
        for section in ("numbers", "words")
    )
    for key, text in words.items():
        inserted = {key}
        for _ in range(_DEEPEST_TERM + 1):
            inserted = {term.lower() for each in inserted for term in TERM.findall(str(words.get(each, "")))}
        if inserted and text != english["words"].get(key):
            yield ("words", key), f"inserts itself, or terms more than {_DEEPEST_TERM} deep. Write the word out."
    if numbers["decimal"] == numbers["thousands"]:
        yield ("numbers", "decimal"), "is also the mark between thousands. Set both, to different marks."


def _check(section: str, key: str, text: object, english: Tables) -> None:
    if section == "phrases" and _RETIRED.fullmatch(key):
        return
    if key not in english[section]:
        home = next((f"It belongs under [{name}]." for name in english if key in english[name]), None)
        raise PrvizError(f"unknown key. {home or suggestion(key, english[section])}")
    if not isinstance(text, str):
        raise PrvizError("should be text in quotes.")
    plain_text(text, _LONGEST[section])
    if key in _CHOICES and text not in _CHOICES[key]:
        raise PrvizError(f"{quoted(text)} is not allowed. {suggestion(text, _CHOICES[key])}")
    if key in ("decimal", "thousands") and (len(text) > 1 or text.isdigit() or (key == "decimal" and not text)):
        raise PrvizError("should be one mark, such as a comma or a point.")
    for term in TERM.findall(text):
        if term.lower() not in english["words"]:
            raise PrvizError(f"[{term}] is not one of the words. {suggestion(term, english['words'])}")
    if section != "words":
        offered, used = ({slot.name for slot in slots(each)} for each in (english[section][key], text))
        if used != offered:
            wanted = ", ".join(f"{{{name}}}" for name in sorted(offered)) or "no value in braces"
            raise PrvizError(f"should hold {wanted}. Keep those names as they are in English.")
