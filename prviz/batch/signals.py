"""Ending tidily: each request to stop unwinds like Ctrl+C, which removes drafts."""

import math
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

# Windows has no SIGHUP, and nothing else has SIGBREAK.
_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
SECONDS_TO_TIDY = 5


def unwind_on_signals() -> None:
    last = -math.inf

    def unwind(number: int, frame: object) -> None:
        nonlocal last
        # Signals come in pairs, as from a closing terminal and its shell. The second must not cut the tidying short.
        if time.monotonic() - last > SECONDS_TO_TIDY:
            last = time.monotonic()
            raise KeyboardInterrupt

    for number in _STOPS:
        # What the caller ignores, as nohup does, stays ignored. But SIGTERM is how a worker is stopped.
        if number == signal.SIGTERM or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, unwind)


@contextmanager
def ignoring_the_terminal() -> Iterator[None]:
    """Processes that start meanwhile go on ignoring Ctrl+C and a closing terminal, except on Windows."""
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in _STOPS if number != signal.SIGTERM}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
