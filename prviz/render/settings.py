"""Keeping the host's matplotlib settings out of our pictures, and ours out of the host's."""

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
