"""Rendering independent jobs on several cores.

The pool can stop a worker only by killing it, drafts and all. So each watches a pipe, and unwinds when that closes.
"""

import _thread
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path

from prviz.batch.jobs import HashedScene, Job
from prviz.batch.reporter import Reporter
from prviz.batch.signals import SECONDS_TO_TIDY, ignoring_the_terminal, unwind_on_signals
from prviz.batch.targets import Target
from prviz.errors import OutputError, PrvizError
from prviz.scene.loading import Request

_MOST_WORKERS = 8
_SECONDS_DEAF = 0.2
"""Windows hears no Ctrl+C during a wait, so each wait is brief."""
_stopped = threading.Event()
"""Set in a worker that is to start no more jobs."""


@dataclass
class _Transcript:
    """What a job had to say, for the parent to pass on."""

    notices: list[tuple[Path, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    written: list[Path] = field(default_factory=list)
    error: Exception | None = None

    def tell(self, reporter: Reporter) -> None:
        for source, text in self.notices:
            reporter.notice(source, text)
        for text in self.warnings:
            reporter.warning(text)
        for path in self.written:
            reporter.written(path)
        if self.error:
            reporter.error(self.error)


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


def render_in_parallel(jobs: Sequence[Job], reporter: Reporter) -> None:
    # Long jobs first, so that no core is left alone with one at the end.
    jobs = sorted(jobs, key=_length, reverse=True)
    with reporter.progress(f"{len(jobs)} scenes") as progress:
        lost = _render_in_a_pool(jobs, reporter, lambda left: progress(len(jobs) - left, len(jobs)))
    # A worker that dies takes its pool with it. Each job that was lost gets the memory to itself.
    for job in lost:
        if _render_in_a_pool([job], reporter, lambda left: None):
            reporter.error(OutputError(f"{job.name}: a worker process ended early, perhaps for lack of memory."))


def _length(job: Job) -> tuple[int, ...]:
    scene = job.inputs[0].scene
    return not scene.is_still, len(job.targets), len(scene.story)


def _render_in_a_pool(jobs: Sequence[Job], reporter: Reporter, count_down: Callable[[int], None]) -> list[Job]:
    """Returns the jobs that were lost. Workers are spawned, as they must be on Windows."""
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    with ignoring_the_terminal():  # the parent alone decides when to stop
        pool = ProcessPoolExecutor(cores(), context, _start_worker, (lifeline,))
        untold = {pool.submit(_render, [each.request for each in job.inputs], job.targets): job for job in jobs}

    def pass_on() -> None:
        for future in [each for each in untold if each.done() and not each.exception()]:
            del untold[future]
            future.result().tell(reporter)

    try:
        unfinished = set(untold)
        while unfinished := wait(unfinished, _SECONDS_DEAF).not_done:
            pass_on()
            count_down(len(untold))
    finally:
        our_end.close()
        pool.shutdown()
        pass_on()
    return list(untold.values())


def _start_worker(lifeline: Connection) -> None:
    def stop_with_parent() -> None:
        multiprocessing.connection.wait([lifeline])  # it closes when the parent says so, or is killed
        _stopped.set()
        _thread.interrupt_main(signal.SIGTERM)  # this does nothing between jobs, when there is no handler
        time.sleep(SECONDS_TO_TIDY)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=stop_with_parent, daemon=True).start()


def _render(requests: Sequence[Request], targets: Sequence[Target]) -> _Transcript:
    said = _Transcript()
    try:
        unwind_on_signals()
        if not _stopped.is_set():
            job = Job([HashedScene(request) for request in requests], targets)
            job.render(lambda *notice: said.notices.append(notice), said.warnings.append, said.written.append)
    except KeyboardInterrupt:
        # Only a parent that asked for this waits for the transcript. To any other, the job must count as lost.
        parent = multiprocessing.parent_process()
        if not (_stopped.is_set() and parent and parent.is_alive()):
            os._exit(1)
    except (PrvizError, OSError, MemoryError) as error:
        said.error = error
    except Exception as error:
        # A library's exception may not survive pickling, and a traceback never does.
        said.error = RuntimeError(repr(error))
        said.error.add_note(traceback.format_exc())
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
    return said
