"""The one way in: a scene file, a table or Python values, with any flags on top."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from prviz.errors import KeyPath, PrvizError
from prviz.export import FORMATS, format_of
from prviz.options import ValidationContext, language_code
from prviz.scene.document import Document, parse_document, read_document
from prviz.scene.model import Scene

SCENE_SUFFIXES = (".yaml", ".yml")
Flags = Mapping[str, Any]
"""By the name of the flag, without its dashes."""
_FLAG_KEYS: dict[str, KeyPath] = {
    "at": ("at",),
    "language": ("language",),
    "theme": ("theme",),
    "format": ("output", "formats"),
    "size": ("output", "size"),
    "stops": ("output", "stops"),
    "max-size": ("output", "max_size"),
    **{column: ("data", column) for column in ("label", "score", "positive", "weight", "sheet")},
}


@dataclass(frozen=True)
class Request:
    """All that is needed to load a scene, in a form that can be sent to another process."""

    path: Path
    """The scene or table; for an inline scene, the page that holds it."""
    flags: Flags = field(default_factory=dict)
    inline: str | None = None
    first_line: int = 1
    default_language: str = "en"


@dataclass(frozen=True)
class LoadedScene:
    scene: Scene
    document: Document


def load_scene(request: Request, files: list[Path] | None = None) -> LoadedScene:
    """`files` receives each file that the scene reads, even if it proves to be invalid."""
    files = [] if files is None else files
    path, folder = request.path, request.path.parent
    if request.inline is not None:
        document = parse_document(request.inline, str(path), request.first_line)
    elif path.suffix.lower() in SCENE_SUFFIXES:
        files.append(path)
        document = read_document(path)
    else:
        document, folder = Document(str(path), {"data": {"file": path}}), Path()
    if document.value is None:
        raise PrvizError(f"{path}: the scene is empty. Start one with: prviz new PATH")
    if isinstance(document.value, dict):
        document.value = {"language": request.default_language, **document.value}
        _apply_flags(document, request.flags)
    return validate(document, folder, files)


def validate(document: Document, folder: Path, files: list[Path]) -> LoadedScene:
    language = document.value.get("language") if isinstance(document.value, dict) else None
    context = ValidationContext(folder, language_code(language), files)
    return LoadedScene(document.validated(Scene, context), document)


def _apply_flags(document: Document, flags: Flags) -> None:
    scene = document.value
    if "at" in flags:
        _make_still(scene)
    for flag, value in flags.items():
        key = _FLAG_KEYS[flag]
        if flag == "theme" and isinstance(scene.get("theme"), dict):
            key = ("theme", "base")
        document.flags[key] = f"--{flag}"
        if len(key) == 1:
            scene[key[0]] = value
            continue
        blocks = scene.setdefault(key[0], {})
        for block in blocks if isinstance(blocks, list) else [blocks]:
            # Among several models, a column's flag concerns those read from a table.
            if isinstance(block, dict) and (block is blocks or "file" in block):
                block[key[1]] = value


def _make_still(scene: dict[str, Any]) -> None:
    scene.pop("sweep", None)
    scene.pop("story", None)
    output = scene.get("output")
    if isinstance(output, dict) and "at" not in scene:
        output.pop("stops", None)
        formats = output.pop("formats", [])
        moving = [name for name, kind in FORMATS.items() if kind.moves]
        if stills := [name for name in (formats if isinstance(formats, list) else [formats]) if name not in moving]:
            output["formats"] = stills
        path = Path(str(output.get("path", "")))
        if format_of(path) in moving:
            output["path"] = str(path.with_suffix(".png"))
