"""From the paths on a command line to the scenes and tables that they stand for."""

import re
from collections.abc import Iterable
from pathlib import Path

from prviz.data.folders import parts_in
from prviz.errors import PrvizError
from prviz.scene.document import MAX_BYTES, is_yaml, read_document
from prviz.scene.loading import Flags, Request
from prviz.scene.theme import ThemeOptions


def candidates_in(folder: Path) -> list[Path]:
    files = sorted(file for file in folder.glob("*") if is_yaml(file) and file.is_file())
    return [file for file in files if not file.name.startswith((".", "_"))]


def is_table_folder(folder: Path) -> bool:
    return not candidates_in(folder) and bool(parts_in(folder))


def expand_inputs(inputs: Iterable[Path]) -> list[Path]:
    """A folder stands for the scenes directly in it, or else for itself, as a table of Parquet parts."""
    found = []
    for path in inputs:
        scenes = [file for file in candidates_in(path) if not _is_theme(file)]
        found += scenes or [path if path.name not in ("", "..") else path.resolve()]  # the output is named after it
    return found


def distinct(paths: Iterable[Path]) -> list[Path]:
    """A file named twice counts once."""
    return list({path.resolve(): path for path in paths}.values())


def request_of(path: Path, flags: Flags) -> Request:
    """For one of the paths that `expand_inputs` gives."""
    if path.is_dir() and not is_table_folder(path):
        raise PrvizError(f"{path} holds no scene (.yaml or .yml) and no Parquet part. Start one with: prviz new PATH")
    return Request(path, flags)


def _is_theme(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            if re.search(rb"(?m)^(data|panels|extends):", file.read(MAX_BYTES)):
                return False  # saves parsing each scene twice
        value = read_document(path).value
    except (PrvizError, OSError):
        return False  # loading it as a scene will say what is wrong
    return bool(value) and value.keys() <= ThemeOptions.model_fields.keys()
