"""Rendering independent scenes on several cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from pathlib import Path

from prviz.batch.jobs import Job
from prviz.batch.targets import Target
from prviz.errors import OutputError, PrvizError
from prviz.scene.loading import Request

_MOST_WORKERS = 8


@dataclass
class Outcome:
    request: Request
    written: list[Path] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    error: Exception | None = None


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


def in_parallel(work: Sequence[tuple[Request, list[Target]]]) -> Iterator[Outcome]:
    """Outcomes as they come. Workers are spawned, as they must be on Windows."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(min(cores(), len(work)), context, _end_with_parent) as pool:
        try:
            futures = {pool.submit(_render, request, targets): request for request, targets in work}
            for future in as_completed(futures):
                try:
                    yield future.result()
                except BrokenProcessPool:
                    cause = "a worker process ended early, perhaps for lack of memory. Render this scene alone."
                    yield Outcome(futures[future], error=OutputError(f"{futures[future].path}: {cause}"))
                except Exception as error:
                    yield Outcome(futures[future], error=error)
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise


def _render(request: Request, targets: list[Target]) -> Outcome:
    outcome = Outcome(request)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        Job(request).render(targets, outcome.notices.append, outcome.written.append)
    except (PrvizError, OutputError) as error:
        outcome.error = error
    except KeyboardInterrupt:
        os._exit(1)  # drafts are removed by now, and the pool would hand this process more work
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
    return outcome


def _end_with_parent() -> None:
    """Leave Ctrl+C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=wait, daemon=True).start()
