"""YAML 1.2 as plain values that remember their lines."""

import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from prviz.decoding import decoded
from prviz.errors import KeyPath, PrvizError, SettingError, closest, quoted
from prviz.options import Located, Mistake, Options, ValidationContext, describe, mistakes_in

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
MAX_VALUES = 200_000
_MOST_MISTAKES = 30
_TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep, which is the limit."
_USE_A_FILE = "Move its rows to a table, and name it with data: {file: scores.csv}."
_TOO_MANY = f"more than {MAX_VALUES:,} values, which is the limit for a scene. {_USE_A_FILE}"
_QUOTED_OR_COMMENT = re.compile(r"""(?<!\w)(?:"[^"\n]*"|'[^'\n]*')|(?<!\S)#.*""")
_ENTRY = re.compile(r",(?!\s*[\]}])|[\[{](?!\s*[\]}])|^ *-(?= )|^ *\w+:(?=\s)", re.MULTILINE)
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f]")
_GAP = r"[^\S\n]"
_KEY = rf"[a-z_]+{_GAP}*:(?!\S){_GAP}*"
_BLOCK_OF_TEXT = rf"(?P<text>[|>][+-]?{_GAP}*\n(?P<indent> +).*(?:\n(?:(?P=indent).*| *$))*)"
_LINE = re.compile(rf"^(?P<start>(?:{_GAP}|-)*(?:{_KEY})?)(?:{_BLOCK_OF_TEXT}|(?P<flow>[\[{{].*))?", re.MULTILINE)
_IN_FLOW = re.compile(rf"{_QUOTED_OR_COMMENT.pattern}|(?P<syntax>[\[{{,]{_GAP}*(?:{_KEY})?)")
_TAG = "tag:yaml.org,2002:"
_Block = TypeVar("_Block", bound=Options)


class _Typed:
    """A number that prints as it was typed, so that the title 1.10 or the name 007 stays whole."""

    typed: str

    def __str__(self) -> str:
        return self.typed


class _Integer(_Typed, int):
    pass


class _Float(_Typed, float):
    pass


class _Stretch(NamedTuple):
    document: "Document"
    line: int
    column: int
    length: int

    def pointing(self, text: str) -> str:
        document, line, column, length = self
        report = f"{document.name}, line {line + document.first_line}: {text}"
        if line >= len(document.lines) or not document.lines[line].strip():
            return report
        start = max(0, column - 60)
        excerpt = "".join(
            letter if letter.isprintable() else " " for letter in document.lines[line][start : start + 110]
        )
        return f"{report}\n    {excerpt}\n    {' ' * (column - start)}{'^' * min(max(length, 1), 50)}"


class _Whereabouts(NamedTuple):
    key: _Stretch
    value: _Stretch
    """The key again, unless the value is a single one."""


@dataclass
class Document:
    """Where a scene's values came from, for pointing at them."""

    name: str
    value: Any = None
    """A mapping, once it has been read."""
    first_line: int = 1
    """Above 1 for a scene inside a page."""
    lines: list[str] = field(default_factory=list)
    places: dict[KeyPath, _Whereabouts] = field(default_factory=dict)
    """That of an inherited key is in the parent."""
    flags: dict[KeyPath, str] = field(default_factory=dict)
    """The keys that a flag has set."""
    mistakes: list[Mistake] = field(default_factory=list)

    def validated(self, block: type[_Block], context: ValidationContext) -> _Block:
        """Mistakes found while reading are reported together with those in the values."""
        try:
            valid = block.model_validate(self.value, context=context)
        except ValidationError as error:
            raise self.error([*self.mistakes, *mistakes_in(error)]) from None
        if self.mistakes:
            raise self.error(self.mistakes)
        return valid

    def error(self, mistakes: Iterable[Mistake]) -> PrvizError:
        reports = sorted(dict.fromkeys(self._report(key, text) for key, text in mistakes), key=itemgetter(0))
        lines = [text for _, text in reports[:_MOST_MISTAKES]]
        if len(reports) > _MOST_MISTAKES:
            lines.append(f"... and {len(reports) - _MOST_MISTAKES:,} more mistakes.")
        return PrvizError("\n".join(lines))

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Give errors that are found once the data is known a file and a line."""
        try:
            yield
        except SettingError as error:
            raise self.error([(error.key, str(error))]) from None

    def _report(self, key: KeyPath, text: str) -> tuple[int, str]:
        written: KeyPath = ()
        shown = ""
        for part in key:
            # Shorthand leaves out levels, such as the list around a single entry.
            if (*written, part) in self.places:
                written = (*written, part)
            elif part == "order" or (isinstance(part, int) and (self.lines or shown != ".story")):
                continue
            shown += f"[{part + 1}]" if isinstance(part, int) else f".{part}"
        names = tuple(part for part in key if isinstance(part, str))
        subject = next((flag for at, flag in self.flags.items() if names[: len(at)] == at), "")
        if subject or not written:
            # A table or arrays have no `data` block that their author would recognise.
            subject = subject or ("" if not self.lines and key[:1] == ("data",) else shown.lstrip("."))
            return -1, ": ".join(filter(None, ["" if text.startswith(self.name) else self.name, subject, text]))
        about_key = text.startswith(("unknown", "appears twice", "has no value"))
        span = self.places[written].key if about_key else self.places[written].value
        return span.line, span.pointing(f"{shown.lstrip('.')}: {text}")


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def require_file(path: Path) -> None:
    if not path.is_file():
        match = closest(path.name, (file.name for file in path.parent.glob("*.y*ml") if file.is_file()))
        raise PrvizError(f"{path}: no such file. " + (f"Did you mean {quoted(match)}?" if match else "Check the path."))


def read_document(path: Path) -> Document:
    require_file(path)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PrvizError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from None
    _check_length(len(content), path)
    return parse_document(decoded(content), path)


def parse_document(text: str, path: Path, first_line: int = 1) -> Document:
    _check_length(len(text), path)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if _ODD_SPACE.search(text):
        text = _LINE.sub(_with_plain_spaces, text)
    # Parsing this many takes over ten seconds, so they are counted roughly first.
    if len(text) > MAX_VALUES and len(_ENTRY.findall(_QUOTED_OR_COMMENT.sub("", text))) > MAX_VALUES:
        raise PrvizError(f"{path} has {_TOO_MANY}")
    document = Document(str(path), first_line=first_line, lines=text.split("\n"))
    yaml = YAML(typ="safe", pure=True)
    yaml.max_depth = MAX_DEPTH + 1
    try:
        with warnings.catch_warnings(action="ignore"):
            root = yaml.compose(text)
            document.value = None if root is None else _Reader(document, yaml, path.parent).value(root)
    except MarkedYAMLError as error:
        problem = str(error.problem)
        # What was never closed is found at the end of the file, and is best shown where it opened.
        mark = error.context_mark if "<stream end>" in problem or "of stream" in problem else None
        mark = mark or error.problem_mark or error.context_mark
        problem = "nothing can start here" if problem.startswith("expected <block end>") else problem
        cause = f"this is not valid YAML ({problem}). {_remedy(problem)}"
        cause = _TOO_DEEP if isinstance(error, MaxDepthExceededError) else cause
        raise PrvizError(_Stretch(document, mark.line, mark.column, 1).pointing(cause)) from None
    except PrvizError:
        raise
    except (YAMLError, ValueError, AssertionError, OverflowError) as error:
        problem = str(error).splitlines()[0]
        raise PrvizError(f"{path} is not a YAML file ({problem}). Check that it is the scene.") from None
    if not isinstance(document.value, dict):
        cause = "the scene is empty" if document.value is None else f"expected keys; got {describe(document.value)}"
        raise PrvizError(f"{path}: {cause}. Start one with: prviz new PATH")
    return document


def _with_plain_spaces(line: re.Match[str]) -> str:
    """A no-break space around a key comes from pasting, and YAML takes it for a letter. One inside a text is meant."""

    def in_flow(found: re.Match[str]) -> str:
        return _ODD_SPACE.sub(" ", found[0]) if found["syntax"] else found[0]

    return _ODD_SPACE.sub(" ", line["start"]) + (line["text"] or _IN_FLOW.sub(in_flow, line["flow"] or ""))


def _check_length(length: int, path: Path) -> None:
    if length > MAX_BYTES:
        raise PrvizError(f"{path} is larger than 1 MB, which is the limit for a scene. {_USE_A_FILE}")


def _remedy(problem: str) -> str:
    if "\\t" in problem:
        return "Indent with spaces, not tabs."
    if "escape" in problem:
        return "In double quotes, write a path with / or use single quotes."
    return "Check the indentation and brackets, and quote text that holds : # { or a comma."


class _Reader:
    def __init__(self, document: Document, yaml: YAML, folder: Path) -> None:
        self._document, self._yaml, self._folder = document, yaml, folder
        self._values_read = 0

    def value(self, node: Node, key: KeyPath = ()) -> Any:
        # Through aliases, a few lines can hold themselves, or stand for billions of values.
        self._values_read += 1
        if len(key) > MAX_DEPTH:
            raise self._refusal(node, _TOO_DEEP)
        if self._values_read > MAX_VALUES:
            top = self._document.places[key[:1]].key
            raise PrvizError(top.pointing(f"once aliases are expanded, it has {_TOO_MANY}"))
        kind = str(node.tag).removeprefix(_TAG)
        if kind not in ("map", "seq", "str", "int", "float", "bool", "null", "timestamp", "merge", "value"):
            raise self._refusal(node, f"the tag {quoted(node.tag)} is not allowed: a scene runs no code. Remove it.")
        if isinstance(node, ScalarNode):
            return self._scalar(node, kind)
        if isinstance(node, MappingNode):
            return self._mapping(node, key)
        return [self._entry(item, item, (*key, index)) for index, item in enumerate(node.value)]

    def _entry(self, name: Node, item: Node, key: KeyPath) -> Any:
        shown = item if isinstance(item, ScalarNode) else name
        self._document.places[key] = _Whereabouts(self._stretch(name), self._stretch(shown))
        return self.value(item, key)

    def _mapping(self, node: MappingNode, key: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for name, item in node.value:
            if not isinstance(name, ScalarNode):
                raise self._refusal(name, "a key must be a word. Text that starts with { needs quotes.")
            path = (*key, name.value)
            if name.value in mapping:
                first = self._document.places[path].key.line + self._document.first_line
                self._document.mistakes.append((path, f"appears twice (duplicate of line {first}). Keep one."))
            mapping[name.value] = self._entry(name, item, path)
        return mapping

    def _scalar(self, node: ScalarNode, kind: str) -> Any:
        if kind not in ("int", "float", "bool", "null"):
            text = Located(node.value)
            text.folder = self._folder
            return text
        try:
            value = self._yaml.constructor.construct_object(node)
        except (ValueError, KeyError, IndexError):
            return node.value
        if kind in ("bool", "null"):
            return value
        number = _Integer(value) if kind == "int" else _Float(value)
        number.typed = node.value
        return number

    def _refusal(self, node: Node, text: str) -> PrvizError:
        return PrvizError(self._stretch(node).pointing(text))

    def _stretch(self, node: Node) -> _Stretch:
        start, end = node.start_mark, node.end_mark
        length = end.column - start.column if end.line == start.line else 1
        return _Stretch(self._document, start.line, start.column, length)
