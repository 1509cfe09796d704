"""polars' threads do not survive a fork, and a child that then calls polars waits for them for ever."""

import os
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from prviz.errors import Notify

_Result = TypeVar("_Result")
_CHILD = "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); from prviz.data.forks import serve; serve()"


def _forked_with_polars() -> bool:
    """For a fork that came before this module was imported."""
    processes = sys.modules.get("multiprocessing")
    if not hasattr(os, "fork") or processes is None or processes.parent_process() is None:
        return False
    return "polars" in sys.modules and processes.get_start_method(allow_none=True) != "spawn"


_inherited = _forked_with_polars()


def _note_fork() -> None:
    global _inherited
    _inherited = "polars" in sys.modules


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_note_fork)


def polars_would_hang() -> bool:
    return _inherited


def in_a_new_process(function: Callable[..., _Result], arguments: tuple[Any, ...], notify: Notify) -> _Result:
    """`function(*arguments, notify)` in a new interpreter. A pool's workers may not use `multiprocessing` for that."""
    import pickle
    import subprocess

    request = pickle.dumps(sys.path) + pickle.dumps((function, arguments))
    ended = subprocess.run([sys.executable, "-c", _CHILD], input=request, stdout=subprocess.PIPE, check=False)
    if ended.returncode:
        raise OSError(
            "a forked process cannot read this table, and the process that was started to read it failed. "
            "Start workers with multiprocessing.get_context('spawn'), or build without -j."
        )
    notices, outcome = pickle.loads(ended.stdout)
    for notice in notices:
        notify(notice)
    if isinstance(outcome, Exception):
        raise outcome
    result: _Result = outcome
    return result


def serve() -> None:
    import pickle

    function, arguments = pickle.load(sys.stdin.buffer)
    notices: list[str] = []
    try:
        outcome = function(*arguments, notices.append)
    except Exception as error:
        outcome = error
    pickle.dump((notices, outcome), sys.stdout.buffer)
