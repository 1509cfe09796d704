"""Files to start from: a first scene, from an example or for a table, and a language to translate."""

import json
import os
from functools import partial
from itertools import takewhile
from pathlib import Path

from prviz.batch.jobs import prepare_loaded
from prviz.data.advice import yaml_text
from prviz.data.file import FileData
from prviz.errors import Notify, OutputError, PrvizError, quoted, suggestion
from prviz.lesson import lesson_keys
from prviz.options import LANGUAGES
from prviz.pipeline import PreparedScene
from prviz.scene.document import is_yaml
from prviz.scene.figure import Costs
from prviz.scene.inheritance import MERGED
from prviz.scene.loading import Flags, Request, load_scene
from prviz.scene.model import Scene
from prviz.text.language_files import FOLDER

SCHEMA_FILE = "prviz.schema.json"
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the examples inside the package; a checkout has them beside it.
_EXAMPLES = _PACKAGE / "scenes" if (_PACKAGE / "scenes").is_dir() else _PACKAGE.parent / "scenes"
_TEMPLATE = """\
# yaml-language-server: $schema={schema}
title: Precision and recall
caption: "{whose}{{flagged}} flagged, {{tp}} rightly and {{fp}} wrongly. {{fn}} missed."

data:
{data}
# Uncomment to name things in your own words:
# words: {{items: customers, positive: Churns, negative: Stays}}

# The threshold sweeps across the scores. For a still instead:
# at: recall >= 0.8

output:
  formats: [gif]  # also mp4, webp, html, pptx, png, svg and pdf
"""
_LESSON = """\
# yaml-language-server: $schema={schema}
# The thresholds and the wording were chosen for this data. If it changes, check that each caption still holds.
data:
{data}
words: {words}

# Shown while the threshold moves.
caption: {caption}

story:
{stops}
"""
_SYNTHETIC = {"generate": "overlap", "size": 500, "prevalence": 0.3}


def schema_text() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **Scene.model_json_schema()}
    blocks = {form: schema["$defs"][form.__name__] for forms in MERGED.values() for form in forms}
    # A child may leave any key of these to its parent, or remove it.
    whole = {form: {"required": block.pop("required", [])} for form, block in blocks.items()}
    for block in (schema, *blocks.values()):
        for name, key in block["properties"].items():
            block["properties"][name] = {"description": key.pop("description", ""), "anyOf": [key, {"type": "null"}]}
    source = {"anyOf": [whole[form] for form in MERGED["data"]]}
    schema["properties"]["data"]["items"] = source  # a list is never merged
    schema["if"] = {"required": ["extends"]}
    schema["else"] = {"properties": {"data": source, "costs": whole[Costs]}}
    return json.dumps(schema, indent=1) + "\n"


def examples() -> list[str]:
    return sorted(file.stem for file in _EXAMPLES.glob("*.yaml"))


def example_lines() -> list[str]:
    """Each example's name, and the first sentence of the comment that opens it."""
    lines, width = [], max(map(len, examples()))
    for name in examples():
        top = takewhile(lambda line: line.startswith("#"), (_EXAMPLES / f"{name}.yaml").read_text("utf-8").splitlines())
        comment = " ".join(line.lstrip("# ") for line in top if "$schema" not in line)
        lines.append(f"{name:<{width}}  {comment.partition('. ')[0].removesuffix('.')}")
    return lines


def new_scene(path: Path, example: str | None, table: Path | None, flags: Flags, notify: Notify) -> list[Path]:
    """Returns the files written. Nothing is ever overwritten."""
    if not is_yaml(path):
        raise PrvizError(f"{path}: a scene's name ends in .yaml. Try {path}.yaml.")
    _refuse_existing(path)
    if example and table:
        raise PrvizError("--example and --from each give the data. Use one of them.")
    if example:
        files = _from_example(path, example)
    else:
        text = _scene_for(table, path, flags, notify) if table else _scene_text(_SYNTHETIC)
        files = {path: text.encode()}
    if not path.with_name(SCHEMA_FILE).exists():
        files[path.with_name(SCHEMA_FILE)] = schema_text().encode()
    _create_all(files)
    return list(files)


def _scene_text(data: dict[str, object]) -> str:
    has_several = any(isinstance(value, list) for value in data.values())
    return _TEMPLATE.format(schema=SCHEMA_FILE, whose="{model}: " if has_several else "", data=_block(data))


def _block(data: dict[str, object]) -> str:
    return "".join(f"  {key}: {yaml_text(value)}\n" for key, value in data.items())


def _lesson_text(prepared: PreparedScene, data: str) -> str:
    keys = lesson_keys(prepared.scene, prepared.models)
    as_yaml, lines = partial(json.dumps, ensure_ascii=False), []
    for stop in keys["story"]:
        entries = [f"{key}: {as_yaml(value)}" for key, value in stop.items()]
        lines += [f"  - {entries[0]}", *(f"    {entry}" for entry in entries[1:])]
    words, caption = as_yaml(prepared.scene.words.model_dump(exclude_none=True)), as_yaml(keys["caption"])
    return _LESSON.format(schema=SCHEMA_FILE, data=data, words=words, caption=caption, stops="\n".join(lines))


def new_language(path: Path, source: str) -> None:
    """A copy of a shipped language, to translate."""
    if source not in LANGUAGES:
        raise PrvizError(f"--from: {quoted(source)} is not a language that prviz has. {suggestion(source, LANGUAGES)}")
    if path.suffix.lower() != ".toml":
        raise PrvizError(f"{path}: a language file's name ends in .toml. Try {path.with_suffix('.toml')}.")
    _refuse_existing(path)
    _create_all({path: (FOLDER / f"{source}.toml").read_bytes()})


def _refuse_existing(path: Path) -> None:
    if path.exists():
        raise PrvizError(f"{path} already exists, and is left as it is. Choose another name.")


def _from_example(path: Path, name: str) -> dict[Path, bytes]:
    if name not in examples():
        raise PrvizError(f"there is no example {quoted(name)}. {suggestion(name, examples())}")
    scene, *needed = load_scene(Request(_EXAMPLES / f"{name}.yaml")).files
    files = {path: scene.read_bytes()}
    for source in needed:
        copy = path.parent / source.relative_to(_EXAMPLES)
        if not copy.exists():
            files[copy] = source.read_bytes()
        elif not copy.is_file() or copy.read_bytes().splitlines() != source.read_bytes().splitlines():
            raise PrvizError(f"the example needs {copy}, which exists with other content. Choose another folder.")
    return files


def _scene_for(table: Path, path: Path, flags: Flags, notify: Notify) -> str:
    from prviz.data.table_models import reading_of

    if is_yaml(table):
        raise PrvizError(f"{table} is a scene. --from takes a table of labels and scores.")
    prepared = prepare_loaded(load_scene(Request(table, flags)), notify)
    source = prepared.scene.data[0]
    assert isinstance(source, FileData)
    inferred = reading_of(source, (), notify).settings()

    def from_scene(file: Path) -> str:
        try:
            return Path(os.path.relpath(file.resolve(), path.parent.resolve())).as_posix()
        except ValueError:  # on another drive
            return file.resolve().as_posix()

    settings = {key: inferred.get(key) or given for key, given in source}
    data = {key: from_scene(value) if isinstance(value, Path) else value for key, value in settings.items() if value}
    return _lesson_text(prepared, _block(data)) if "explain" in flags else _scene_text(data)


def _create_all(files: dict[Path, bytes]) -> None:
    created: list[Path] = []
    try:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                created.append(path)
                file.write(content)
    except OSError as error:
        for leftover in created:
            leftover.unlink()
        raise OutputError(f"cannot write {path}: {error.strerror}. Check the folder and the free space.") from None
