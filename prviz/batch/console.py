"""What the commands print, and the exit status that follows from it."""

import errno
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from prviz.errors import PrvizError

FAILURE, BAD_INPUT, INTERRUPTED = 1, 2, 130
_BAR = 30


class Console:
    """Results go to stdout; progress, notices and errors to stderr."""

    def __init__(self, quiet: bool = False) -> None:
        self.quiet = quiet
        self.status = 0
        self._bar_width = 0

    def result(self, text: object) -> None:
        self._clear_bar()
        try:
            print(_harmless(str(text)), flush=True)
        except OSError as error:
            if error.errno == errno.EINVAL:  # how Windows reports a closed pipe
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise

    def remark(self, text: str) -> None:
        if not self.quiet:
            self._say(text)

    def stale(self, path: Path, reason: str) -> None:
        self.result(f"{path}: {reason}")
        self.status = max(self.status, FAILURE)

    def notice(self, source: Path, text: str) -> None:
        self.remark(f"note: {text}" if text.startswith(str(source)) else f"note: {source}: {text}")

    def warning(self, text: str) -> None:
        """Said even under --quiet."""
        self._say(f"note: {text}")

    def error(self, error: Exception) -> None:
        self.status = max(self.status, BAD_INPUT if isinstance(error, PrvizError) else FAILURE)
        if isinstance(error, PrvizError | OSError):
            self._say(f"error: {error}")
        elif isinstance(error, MemoryError):
            self._say("error: out of memory. Use a smaller size, or group the table by label and score.")
        elif os.environ.get("PRVIZ_DEBUG"):
            self._say("".join(traceback.format_exception(error)))
        else:
            self._say(f"error: a fault in prviz ({error!r}). Set PRVIZ_DEBUG=1 for the details, and please report it.")

    def repeat(self, results: str, remarks: str, status: int) -> None:
        """What a console in another process printed."""
        if remarks:
            self._say(remarks.removesuffix("\n"))
        if results:
            self.result(results.removesuffix("\n"))
        self.status = max(self.status, status)

    @contextmanager
    def progress(self, label: str) -> Iterator[Callable[[int, int], None]]:
        def draw(done: int, total: int) -> None:
            if not self.quiet and sys.stderr.isatty():
                line = f"{_harmless(label[:30])} [{'#' * (_BAR * done // total):.<{_BAR}}] {done}/{total}"
                _to_stderr("\r" + line.ljust(self._bar_width))
                self._bar_width = len(line)

        try:
            yield draw
        finally:
            self._clear_bar()

    def _say(self, text: str) -> None:
        self._clear_bar()
        _to_stderr(_harmless(text) + "\n")

    def _clear_bar(self) -> None:
        if self._bar_width:
            _to_stderr("\r" + " " * self._bar_width + "\r")
            self._bar_width = 0


def _harmless(text: str) -> str:
    """With control characters spelled out, so that no name from a file can command the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: f"\\x{ord(found[0]):02x}", text)


def _to_stderr(text: str) -> None:
    # Once the terminal is closed, an error from here would take the place of the interruption.
    with suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)
