"""The base of every block of a scene, and the value types that blocks share.

A key is declared once, as a field with a description. Validation, the JSON Schema and the reference derive from it.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    model_validator,
)
from pydantic_core import ErrorDetails, InitErrorDetails, PydanticCustomError

from prviz.core.specs import ThresholdSpec, parse_spec
from prviz.errors import KeyPath, PrvizError, closest, quoted, suggestion

Mistake = tuple[KeyPath, str]
LANGUAGES = tuple(sorted(file.stem for file in Path(__file__).with_name("text").glob("languages/*.toml")))
NO_VALUE = "has no value. Give one or remove the key. A value that starts with # needs quotes."


@dataclass(frozen=True)
class ValidationContext:
    """What a value's meaning depends on, besides itself."""

    folder: Path
    language: str
    files: list[Path] = field(default_factory=list)
    """Collects the files that the scene reads."""
    in_theme_file: bool = False


class Located(str):
    """Text that remembers the folder it was written in. If it proves to be a path, it starts from there."""

    folder = Path()


class Options(BaseModel):
    """A frozen block of keys that reports all of its mistakes at once, in plain words."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def known_keys(cls) -> list[str]:
        return [declared.alias or name for name, declared in cls.model_fields.items()]

    @classmethod
    def expand(cls, written: Any) -> Any:
        """Turn shorthand into the full form."""
        return written

    @classmethod
    def conflicts(cls, written: Mapping[str, Any]) -> Iterable[Mistake]:
        """Mistakes between keys, found before the values are checked so that they are reported with the rest."""
        return ()

    def inconsistencies(self) -> Iterable[Mistake]:
        """Mistakes between values that are each valid."""
        return ()

    @model_validator(mode="wrap")
    @classmethod
    def _explain_mistakes(cls, written: Any, validate: ValidatorFunctionWrapHandler) -> Self:
        if isinstance(written, cls):
            return written
        written = cls.expand(written)
        known = cls.known_keys()
        if not isinstance(written, dict):
            raise PrvizError(f"expected keys such as {', '.join(known[:3])}; got {describe(written)}.")
        unknown = [key for key in written if key not in known]
        empty = [key for key in known if key in written and written[key] is None]
        mistakes: list[Mistake] = [((key,), f"unknown key. {_advice(key, written[key], known)}") for key in unknown]
        mistakes += [((key,), NO_VALUE) for key in empty]
        mistakes += cls.conflicts(written)
        already_reported = {(key,) for key in empty} | {(closest(key, known),) for key in unknown}
        try:
            block: Self = validate({key: written[key] for key in known if written.get(key) is not None})
        except ValidationError as error:
            mistakes += [
                (detail["loc"], _in_plain_words(detail))
                for detail in error.errors()
                if not (detail["type"] == "missing" and detail["loc"] in already_reported)
            ]
        else:
            mistakes += block.inconsistencies()
        if mistakes:
            raise refusal(mistakes)
        return block


def _advice(key: str, value: object, known: list[str]) -> str:
    if value is None and not closest(key, known):
        return "Inside { }, a comma ends a value: quote text that holds one, and write decimals with a point."
    return suggestion(key, known)


def refusal(mistakes: Iterable[Mistake]) -> ValidationError:
    details = [
        InitErrorDetails(type=PydanticCustomError("explained", "{text}", {"text": text}), loc=key, input=None)
        for key, text in mistakes
    ]
    return ValidationError.from_exception_data("scene", details)


def mistakes_in(error: ValidationError) -> list[Mistake]:
    return [(detail["loc"], _in_plain_words(detail)) for detail in error.errors()]


def describe(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        return "a mapping" if isinstance(value, dict) else "a list"
    return "nothing" if value is None else quoted(value)


def _in_plain_words(detail: ErrorDetails) -> str:
    context, got = detail.get("ctx", {}), describe(detail["input"])
    match detail["type"]:
        case "explained":
            return detail["msg"]
        case "value_error":
            return str(context["error"])
        case "missing":
            return "is required. Add it."
        case "literal_error":
            choices = [choice.strip("'") for choice in context["expected"].replace(" or ", ", ").split(", ")]
            return f"{got} is not allowed. {suggestion(detail['input'], choices)}"
        case "too_short":
            return "is empty. Give at least one entry."
        case "too_long":
            return f"has more than {context['max_length']:,} entries, which is the limit."
        case "bool_type":
            return f"should be true or false; got {got}."
    return (
        f"{detail['msg'].removeprefix('Input ').replace('a valid', 'a').replace('a integer', 'an integer')}; got {got}."
    )


def language_code(written: object) -> str:
    """What selects a text's translation: `fr`, or `nl` for the file nl.toml."""
    if str(written).lower().endswith(".toml"):
        return Path(str(written).replace("\\", "/")).stem
    return str(written) if written in LANGUAGES else "en"


def context_of(info: ValidationInfo) -> ValidationContext:
    assert isinstance(info.context, ValidationContext)
    return info.context


def parsed_by(parse: Callable[..., Any], written_as: Any) -> PlainValidator:
    """A value with its own small syntax. `written_as` is the type that the JSON Schema shows."""
    return PlainValidator(parse, json_schema_input_type=written_as)


def as_tuple(written: Any) -> tuple[Any, ...]:
    return tuple(written) if isinstance(written, list | tuple) else (written,)


def one_or_more(item: Any) -> BeforeValidator:
    """Lets a single entry stand for a list of one."""
    return BeforeValidator(as_tuple, json_schema_input_type=item | list[item])


def plain_text(written: object, longest: int = 200) -> str:
    if isinstance(written, dict | list | tuple) or written is None:
        hint = ' Text that starts with { or holds ": " needs quotes.' if isinstance(written, dict) else ""
        raise PrvizError(f"expected text; got {describe(written)}.{hint}")
    text = unicodedata.normalize("NFC", str(written)).replace("\t", " ").strip()
    if len(text) > longest:
        raise PrvizError(f"is {len(text):,} characters long, and the limit is {longest}. Shorten it.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text.replace("\n", "")):
        raise PrvizError(f"{quoted(text)} holds a control character. Remove it.")
    return text


def translated(longest: int, check: Callable[[str], object] = str) -> PlainValidator:
    """Text, or `{en: ..., fr: ...}`. All translations are checked, and the scene's language is kept."""

    def choose(written: object, info: ValidationInfo) -> str:
        language = context_of(info).language
        if not isinstance(written, dict) or None in written.values():
            check(text := plain_text(written, longest))
            return text
        mistakes: list[Mistake] = []
        for code, translation in written.items():
            try:
                if code != language and not re.fullmatch(r"[a-z]{2,3}([-_][A-Za-z]+)?", code):
                    raise PrvizError(f"unknown language. {suggestion(code, LANGUAGES)}")
                check(plain_text(translation, longest))
            except PrvizError as error:
                mistakes.append(((code,), str(error)))
        if language not in written:
            mistakes.append(((), f"has no text for the language {language!r}. Add {language}: ..., or give one text."))
        if mistakes:
            raise refusal(mistakes)
        return plain_text(written[language], longest)

    return parsed_by(choose, str | float | dict[str, str])


def local_path(written: object, folder: Path) -> Path:
    """`folder` is for a value that does not know its own."""
    text = plain_text(written, 4000)
    if "://" in text:
        raise PrvizError(f"{quoted(text)} is a URL, and a scene opens none. Download the file and give its path.")
    if isinstance(written, Path):
        return folder / written
    if isinstance(written, Located):
        folder = written.folder
    return folder / str(written).replace("\\", "/")  # a scene typed on Windows works anywhere


def input_path(written: object, info: ValidationInfo) -> Path:
    context = context_of(info)
    context.files.append(path := local_path(written, context.folder))
    return path


def _share(written: object) -> object:
    if isinstance(written, str) and written.rstrip().endswith("%"):
        share = parse_spec(written)
        return share.value if share.kind == "threshold" else written
    return written


def _threshold(written: object) -> float:
    point = parse_spec(written)
    if point.kind != "threshold":
        raise PrvizError(f"expected a number or a percentage; got {quoted(written)}. A story can move between rules.")
    return point.value


AS_SHARE = BeforeValidator(_share, json_schema_input_type=float | str)
ConfidenceLevel = Annotated[float, Field(ge=0.5, le=0.9999), AS_SHARE]
Name = Annotated[str, parsed_by(lambda written: plain_text(written), str | float | bool)]
Word = Annotated[str, translated(80)]
Sentence = Annotated[str, translated(300)]
InputPath = Annotated[Path, parsed_by(input_path, str)]
TypedThreshold = Annotated[float, parsed_by(_threshold, float | str)]
AnyThresholdSpec = Annotated[ThresholdSpec, parsed_by(parse_spec, float | str | dict[str, float | str])]
