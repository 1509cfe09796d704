"""The command that starts a language file."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from prviz.cli.status import running


def language(
    path: Annotated[Path, Argument(metavar="FILE", help="The file to create, named by its code: nl.toml.")],
    source: Annotated[str, Option("--from", metavar="L", help="The language to start from: en, fr, es or de.")] = "en",
) -> None:
    """Write a language file to translate. Never overwrites."""
    with running() as console:
        from prviz.batch.starters import new_language

        new_language(path, source)
        console.result(path)
        console.remark(f"Translate it, then add this line to a scene:\n\n    language: {path.as_posix()}")
