"""`prviz new`: a first scene, from an example or for a table."""

import json
import os
import re
from pathlib import Path

from prviz.batch.jobs import prepare_loaded
from prviz.data.file import FileData
from prviz.errors import Notify, OutputError, PrvizError, quoted, suggestion
from prviz.scene.loading import SCENE_SUFFIXES, Flags, Request, load_scene
from prviz.scene.model import Scene

SCHEMA_FILE = "prviz.schema.json"
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the examples inside the package; a checkout has them beside it.
_EXAMPLES = _PACKAGE / "scenes" if (_PACKAGE / "scenes").is_dir() else _PACKAGE.parent / "scenes"
_TEMPLATE = """\
# yaml-language-server: $schema={schema}
title: Precision and recall
caption: "{caption}"

data:
{data}
# Uncomment to name things in your own words:
# words: {{items: customers, positive: Churns, negative: Stays}}

# The threshold sweeps across the scores. For a still instead:
# at: recall >= 0.8

output:
  formats: [gif]  # also mp4, webp, html, png, svg and pdf
"""
_SYNTHETIC = {"generate": "overlap", "size": 500, "prevalence": 0.3}


def schema_text() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **Scene.model_json_schema()}
    return json.dumps(schema, indent=1) + "\n"


def examples() -> list[str]:
    return sorted(file.stem for file in _EXAMPLES.glob("*.yaml"))


def new_scene(path: Path, example: str | None, table: Path | None, flags: Flags, notify: Notify) -> list[Path]:
    """Returns the files written. Nothing is ever overwritten."""
    if path.suffix.lower() not in SCENE_SUFFIXES:
        raise PrvizError(f"{path}: a scene's name ends in .yaml. Try {path}.yaml.")
    if path.exists():
        raise PrvizError(f"{path} already exists, and is left as it is. Choose another name.")
    if example and table:
        raise PrvizError("--example and --from each give the data. Use one of them.")
    if flags and not table:
        raise PrvizError(f"--{next(iter(flags))} describes a table. Add --from TABLE.")
    if example:
        files = _from_example(path, example)
    else:
        data = _describe_table(path, table, flags, notify) if table else _SYNTHETIC
        block = "".join(f"  {key}: {_yaml(value)}\n" for key, value in data.items())
        whose = "{model@1}: " * isinstance(data.get("score"), list)
        caption = whose + "{flagged} flagged, {tp} rightly and {fp} wrongly. {fn} missed."
        files = {path: _TEMPLATE.format(schema=SCHEMA_FILE, caption=caption, data=block).encode()}
    if not path.with_name(SCHEMA_FILE).exists():
        files[path.with_name(SCHEMA_FILE)] = schema_text().encode()
    _create_all(files)
    return list(files)


def _from_example(path: Path, name: str) -> dict[Path, bytes]:
    if name not in examples():
        raise PrvizError(f"there is no example {quoted(name)}. {suggestion(name, examples())}")
    needed: list[Path] = []
    load_scene(Request(_EXAMPLES / f"{name}.yaml"), needed)
    files = {path: needed[0].read_bytes()}
    for source in needed[1:]:
        copy = path.parent / source.relative_to(_EXAMPLES)
        if not copy.exists():
            files[copy] = source.read_bytes()
        elif not copy.is_file() or copy.read_bytes().splitlines() != source.read_bytes().splitlines():
            raise PrvizError(f"the example needs {copy}, which exists with other content. Choose another folder.")
    return files


def _describe_table(path: Path, table: Path, flags: Flags, notify: Notify) -> dict[str, object]:
    from prviz.data.tables import choose_columns, read_table

    if table.suffix.lower() in SCENE_SUFFIXES:
        raise PrvizError(f"{table} is a scene. --from takes a table of labels and scores.")
    loaded = load_scene(Request(table, flags))
    prepare_loaded(loaded, notify)
    source = loaded.scene.data[0]
    assert isinstance(source, FileData)
    cells = read_table(table, source.sheet, notify)
    columns = choose_columns(cells, source.label, source.score, source.weight, notify)

    def name(index: int) -> str | int:
        header = cells.headers[index]
        return header if header and cells.headers.count(header) == 1 else index + 1

    try:
        file = Path(os.path.relpath(table.resolve(), path.parent.resolve()))
    except ValueError:  # on another drive
        file = table.resolve()
    scores = [name(index) for index in columns.scores]
    block = {"file": file.as_posix(), "label": name(columns.label), "score": scores if len(scores) > 1 else scores[0]}
    return block | {key: value for key in ("positive", "weight", "sheet") if (value := getattr(source, key))}


def _yaml(value: object) -> str:
    plain = isinstance(value, str) and re.fullmatch(r"(?!(?i:true|false|null)$)[A-Za-z][\w./-]*", value)
    return str(value) if plain else json.dumps(value, ensure_ascii=False)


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
