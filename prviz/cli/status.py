"""How a command ends."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from prviz.batch.console import INTERRUPTED, Console


@contextmanager
def running(quiet: bool = False) -> Iterator[Console]:
    """Around a command: whatever goes wrong is reported, and sets the exit status."""
    console = Console(quiet)
    try:
        yield console
    except KeyboardInterrupt:
        console.remark("Interrupted. No file is left half written.")
        console.status = INTERRUPTED
    except BrokenPipeError:
        raise  # the reader has gone, as with `| head`; typer ends quietly
    except Exception as error:
        console.error(error)
    raise typer.Exit(console.status)
