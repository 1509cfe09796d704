"""Whether a file is up to date. Each output ends with a hash of what it was made from.

The hash covers meaning only. Paths, time stamps, comments, line ends and dependencies' versions are left out,
so a committed figure is still fresh in another clone.
"""

import dataclasses
import hashlib
import io
import json
from pathlib import Path
from typing import BinaryIO

from pydantic import BaseModel

from prviz.data.folders import parts_in
from prviz.data.held import Held
from prviz.export.seals import is_text
from prviz.scene.model import Scene
from prviz.version import __version__

_NOT_IN_THE_PICTURE = {"extends", "formats", "path", "stops", "max_size"}


def hash_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def fingerprint(scene: Scene) -> str:
    return hash_of([__version__, _plain(scene), "panels" in scene.model_fields_set])


def _plain(value: object) -> object:
    if isinstance(value, BaseModel):
        return {key: _plain(item) for key, item in value if key not in _NOT_IN_THE_PICTURE}
    if isinstance(value, Held):
        return _digest_of(io.BytesIO(value.content))
    if dataclasses.is_dataclass(value):
        return {key: _plain(item) for key, item in vars(value).items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return _digest(value) if isinstance(value, Path) else value


def _digest(path: Path) -> object:
    try:
        if path.is_dir():  # a part's name is random, but its folder's is data
            return [(part.parent.relative_to(path).as_posix(), _digest(part)) for part in parts_in(path)]
        if not path.is_file():
            return "missing"
        with path.open("rb") as file:
            return _digest_of(file)
    except OSError:
        return "unreadable"  # loading the data will say why


def _digest_of(file: BinaryIO) -> str:
    digest = hashlib.sha256()
    may_have_other_line_ends = is_text(file.read(8000))
    file.seek(0)
    while block := file.read(1 << 22) + file.readline(1 << 22):
        digest.update(block.replace(b"\r\n", b"\n") if may_have_other_line_ends and b"\r" in block else block)
    return digest.hexdigest()
