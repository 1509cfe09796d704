"""The one way in: a scene file, a table or Python values, with any flags on top."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from prviz.core.formats import FORMATS, format_of
from prviz.data.advice import Advice, CommandAdvice
from prviz.data.file import FileData
from prviz.errors import KeyPath, PrvizError, suggestion
from prviz.options import LANGUAGES, Located, ValidationContext, as_tuple, language_code
from prviz.scene.checks import mistakes_in
from prviz.scene.document import Document, is_yaml, parse_document, read_document
from prviz.scene.inheritance import inherit
from prviz.scene.model import Scene
from prviz.scene.motion import MOTIONS

Flags = Mapping[str, Any]
"""By the name of the flag, without its dashes. `stdin` holds a piped table, and `advice` the command as typed."""
_FLAG_KEYS: dict[str, KeyPath] = {
    "explain": ("story",),
    "format": ("output", "formats"),
    "for": ("output", "for"),
    "size": ("output", "size"),
    "stops": ("output", "stops"),
    "max-size": ("output", "max_size"),
}
"""Any other flag has the name of its key."""
_INLINE_SWITCHES = ("lower_is_positive", "weights_are_counts")


@dataclass(frozen=True)
class Request:
    """All that is needed to load a scene, in a form that can be sent to another process."""

    path: Path
    """The scene or table; for an inline scene, the page that holds it."""
    flags: Flags = field(default_factory=dict)
    inline: str | None = None
    first_line: int = 1
    locale: str = "en"
    """That of the page that shows it, such as fr_CA."""
    overrides: Mapping[str, Any] = field(default_factory=dict)
    """Keys of the scene or of its data, from Python."""


@dataclass(frozen=True)
class LoadedScene:
    scene: Scene
    document: Document
    files: tuple[Path, ...]
    """Those that it reads."""


def load_scene(request: Request, files: list[Path] | None = None) -> LoadedScene:
    """`files` receives each file that the scene reads, even if it proves to be invalid."""
    files = [] if files is None else files
    path, folder, flags = request.path, request.path.parent, dict(request.flags)
    piped, advice = flags.pop("stdin", None), flags.pop("advice", Advice())
    if request.inline is not None:
        document = parse_document(request.inline, path, request.first_line)
    elif is_yaml(path):
        files.append(path)
        document = read_document(path)
    else:
        is_piped = piped is not None and str(path) == piped.name
        document, folder = Document(str(path), {"data": {"file": piped if is_piped else path}}), Path()
        if isinstance(advice, CommandAdvice):
            typed = f"./{path}" if str(path).startswith("-") else str(path)
            advice = replace(advice, words=(*advice.words, "-" if is_piped else typed))
    overrides = dict(request.overrides)
    if "extends" in overrides:  # it says what the others override
        _apply(document, {("extends",): overrides.pop("extends")})
    inherit(document, files)
    document.value.setdefault("language", _language_for(request.locale, document.value))
    _apply(document, _changes(document, flags, overrides))
    return validate(document, folder, files, advice)


def validate(document: Document, folder: Path, files: list[Path], advice: Advice) -> LoadedScene:
    """`advice` is for whoever gave a table or arrays, and so has no scene to edit."""
    language = language_code(document.value.get("language"))
    scene = document.validated(Scene, ValidationContext(folder, language, files))
    if mistakes := list(mistakes_in(scene)):
        raise document.error(mistakes)
    if not document.lines:
        for source in scene.data:
            source.advise_with(advice)
    return LoadedScene(scene, document, tuple(files))


def _language_for(locale: str, scene: Any) -> str:
    code = re.split(r"[-_]", locale)[0].lower()
    return code if code in LANGUAGES and _is_written_in(code, scene) else "en"


def _is_written_in(language: str, value: Any) -> bool:
    """Whether every text that has an English translation has one in this language too."""
    if isinstance(value, dict):
        return language in value if "en" in value else _is_written_in(language, list(value.values()))
    return not isinstance(value, list) or language == "en" or all(_is_written_in(language, each) for each in value)


def _changes(document: Document, flags: Flags, overrides: Mapping[str, Any]) -> dict[KeyPath, Any]:
    """The value of each key that is given from outside. The document learns what to call that key."""
    changes = {}
    for flag, value in flags.items():
        key = _FLAG_KEYS.get(flag) or _key_of(flag.replace("-", "_"))
        if flag == "theme" and isinstance(document.value.get("theme"), dict):
            key = ("theme", "base")
        if flag == "positive" and isinstance(value, list) and len(value) == 1:
            [value] = value  # inline rows take one class, and no list
        changes[key] = "explain" if flag == "explain" else value
        document.flags[key] = f"--{flag}"
    for name, value in overrides.items():
        changes[key := _key_of(name)] = value
        if len(key) > 1:
            document.flags[key] = name
    return changes


def _key_of(name: str) -> KeyPath:
    if name in FileData.model_fields:
        return "data", name
    if name in Scene.model_fields:
        return (name,)
    raise PrvizError(f"{name}: unknown key. {suggestion(name, FileData.model_fields | Scene.model_fields)}")


def _apply(document: Document, changes: Mapping[KeyPath, Any]) -> None:
    """`None` removes a key, and a motion replaces any other."""
    scene = document.value
    if motions := [motion for motion in MOTIONS if changes.get((motion,)) is not None]:
        if isinstance(output := scene.get("output"), dict) and "story" not in motions:
            output.pop("stops", None)
            if "at" in motions and "at" not in scene:
                _keep_still_formats(output)
        for motion in MOTIONS:
            scene.pop(motion, None)
    for key, value in changes.items():
        # What the file had under this key is gone, so a mistake must not point there.
        document.places = {at: place for at, place in document.places.items() if at[: len(key)] != key}
        _set(scene, key, value)


def _set(scene: dict[str, Any], key: KeyPath, value: Any) -> None:
    if isinstance(value, str | os.PathLike):
        value = Located(os.fspath(value))  # a path starts from the working folder, not from the scene's
    name = str(key[-1])
    blocks = scene if len(key) == 1 else scene.setdefault(str(key[0]), {})
    for block in as_tuple(blocks):
        # Among several models, a column's flag concerns those read from a table.
        concerned = isinstance(block, dict) and (
            block is blocks or "file" in block or (name in _INLINE_SWITCHES and "labels" in block)
        )
        if concerned and value is None:
            block.pop(name, None)
        elif concerned:
            block[name] = value


def _keep_still_formats(output: dict[str, Any]) -> None:
    moving = [name for name, kind in FORMATS.items() if kind.moves]
    if stills := [name for name in as_tuple(output.pop("formats", [])) if name not in moving]:
        output["formats"] = stills
    elif format_of(Path(str(output.get("path", "")))) in moving:
        output["formats"] = ["png"]
