"""The commands for Quarto."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from prviz.cli.status import running


def quarto(
    project: Annotated[Path, Argument(metavar="[PROJECT]", help="The folder of a project or a document.")] = Path(),
) -> None:
    """Copy the filter that draws prviz blocks into a Quarto project."""
    with running() as console:
        from prviz.integrations.quarto import install

        for file in install(project, console.warning):
            console.result(file)
        console.remark("Now add this line to _quarto.yml, or to a document's front matter:\n\n    filters: [prviz]")


def quarto_blocks() -> None:
    """What the filter runs: a document's blocks come as JSON on stdin, and their figures go to stdout."""
    with running() as console:
        from prviz.integrations.quarto import answer

        console.result(answer(sys.stdin.buffer.read(), lambda text: console.remark(f"note: {text}")))
