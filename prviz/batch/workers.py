"""Rendering independent scenes on several cores.

The standard library's pools do not serve. On Windows they wait deaf to Ctrl+C, and stop a worker by killing it, drafts
and all. A worker imports this module before it can handle signals, so the heavy imports come later.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from prviz.batch.signals import SECONDS_TO_TIDY, unwind_on_signals
from prviz.errors import OutputError, PrvizError

if TYPE_CHECKING:
    from prviz.batch.targets import Target
    from prviz.scene.loading import Request

_MOST_WORKERS = 8
_Connection = Any  # its class differs between systems
_Task = tuple["Request", list["Target"]]
Event = tuple[Path, Literal["notice", "warning", "written", "finished"], Any]
"""A scene's path, what happened, and the text, the file or any error."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


def in_parallel(work: Sequence[_Task]) -> Generator[Event, None, None]:
    """Events as they come. Closing the iterator stops the workers. They are spawned, as they must be on Windows."""
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    workers: dict[_Connection, BaseProcess] = {}
    idle: list[_Connection] = []
    busy: dict[_Connection, _Task] = {}
    waiting = deque(work)

    def start() -> _Connection:
        ours, theirs = context.Pipe()
        with theirs:
            worker = context.Process(target=_serve, args=(theirs, lifeline))
            worker.start()
        workers[ours] = worker
        return ours

    try:
        while waiting or busy:
            while waiting and len(busy) < cores():
                busy[idle.pop() if idle else start()] = waiting.popleft()
            # On Windows, the pipe to a worker that dies as it starts never closes.
            woken = wait([*busy, *(workers[connection].sentinel for connection in busy)])
            for connection in [each for each in busy if each in woken or workers[each].sentinel in woken]:
                source = busy[connection][0].path
                try:
                    if not connection.poll():
                        raise EOFError
                    kind, value = connection.recv()
                    if kind == "ready":
                        connection.send(busy[connection])
                        continue
                    if kind == "finished":
                        idle.append(connection)
                except (EOFError, OSError):
                    cause = "a worker process ended early, perhaps for lack of memory. Render this scene alone."
                    kind, value = "finished", OutputError(f"{source}: {cause}")
                if kind == "finished":
                    del busy[connection]
                yield source, kind, value
    finally:
        for connection in (our_end, lifeline, *workers):
            connection.close()
        for worker in workers.values():
            worker.join(SECONDS_TO_TIDY)
            worker.kill()


def _serve(connection: _Connection, lifeline: _Connection) -> None:
    def stop_with_parent() -> None:
        wait([lifeline])  # it closes when the parent says so, or is killed
        signal.raise_signal(signal.SIGTERM)

    try:
        unwind_on_signals()
        threading.Thread(target=stop_with_parent, daemon=True).start()
        with suppress(EOFError, OSError):
            while True:
                connection.send(("ready", None))
                connection.send(("finished", _render(connection, *connection.recv())))
        os._exit(0)
    except KeyboardInterrupt:
        os._exit(1)  # drafts are removed by now


def _render(connection: _Connection, request: "Request", targets: list["Target"]) -> Exception | None:
    from prviz.batch.jobs import Job

    try:
        Job(request).render(
            targets,
            notify=lambda text: connection.send(("notice", text)),
            written=lambda path: connection.send(("written", path)),
            warn=lambda text: connection.send(("warning", text)),
        )
    except (PrvizError, OSError, MemoryError) as error:
        return error
    except Exception as error:
        # A library's exception may not survive pickling, and a traceback never does.
        fault = RuntimeError(repr(error))
        fault.add_note(traceback.format_exc())
        return fault
    return None
