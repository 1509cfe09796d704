"""Keeping the host's settings out of our pictures, and ours out of the host's."""

import logging
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import matplotlib

_LOCK = threading.RLock()


@contextmanager
def default_style(changes: Mapping[str, object] | None = None) -> Iterator[None]:
    """Use matplotlib's own defaults, whatever the host or a matplotlibrc has set, and put those back after."""
    defaults: Any = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"}
    with _LOCK, matplotlib.rc_context(defaults | dict(changes or {})):
        yield


@contextmanager
def quiet(logger: str) -> Iterator[None]:
    """Hold back a library's warnings about what users cannot act on."""
    log = logging.getLogger(logger)
    with _LOCK:
        level = log.level
        log.setLevel(logging.ERROR)
        try:
            yield
        finally:
            log.setLevel(level)
