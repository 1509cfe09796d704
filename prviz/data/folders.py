"""A table saved as a folder of Parquet parts."""

import re
from collections.abc import Sequence
from pathlib import Path


def parts_in(folder: Path) -> list[Path]:
    """In order, through partitions such as fold=3/. As in Spark, a name that starts with _ or . is not data."""

    def order(path: Path) -> list[str]:
        return [piece.zfill(20) if piece.isdecimal() else piece for piece in re.split(r"(\d+)", path.name)]

    parts = []
    for path in sorted(folder.glob("[!._]*"), key=order):
        if path.is_dir():
            parts += parts_in(path) if "=" in path.name else []
        elif path.suffix.lower() in (".parquet", ".parq", ".pq"):
            parts.append(path)
    return parts


def tables_among(parts: Sequence[Path]) -> list[Path]:
    """The first file of each table. The names of one table's parts differ only in numbers and random ids."""
    firsts: dict[str, Path] = {}
    for part in parts:
        words = re.split(r"[\W_]+", part.name.split(".")[0].lower())
        stem = "".join(re.sub(r"\d", "", word) for word in words if not re.fullmatch(r"[0-9a-f]{4,}", word))
        firsts.setdefault("part" if stem.startswith("part") else stem, part)
    return list(firsts.values())


def files_of(table: Path) -> list[Path]:
    """What to watch for changes. A folder's own time shows that a part was added or removed."""
    parts = parts_in(table) if table.is_dir() else []
    return list(dict.fromkeys([table, *(part.parent for part in parts), *parts]))
