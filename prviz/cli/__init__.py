"""The `prviz` command."""

import atexit
import gc
import glob
import io
import os
import sys

from prviz.batch.signals import unwind_on_signals
from prviz.cli.commands import app
from prviz.cli.language import language
from prviz.cli.quarto import quarto, quarto_blocks

app.command()(language)
app.command()(quarto)
app.command(hidden=True)(quarto_blocks)


def main() -> None:
    # Imports make many objects and no garbage. Looking through them, on the way and at exit, costs a fifth of a still.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    unwind_on_signals()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a legacy console cannot encode every file name
    app(expand_wildcards(sys.argv[1:]) if sys.platform == "win32" else None, prog_name="prviz")


def expand_wildcards(words: list[str]) -> list[str]:
    """Windows' shells leave this to the program. Left to typer, run[1].csv would be a pattern, and read run1.csv."""
    expanded = []
    for word in map(os.path.expanduser, words):
        is_pattern = "*" in word or "?" in word
        matches = glob.glob(word.replace("[", "[[]"), recursive=True) if is_pattern else []  # noqa: PTH207
        expanded += sorted(matches) or [word]
    return expanded
