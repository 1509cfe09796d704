"""Rendering independent jobs on several cores.

The pool can stop a worker only by killing it, drafts and all. So each watches a pipe, and unwinds when that closes.
"""

import _thread
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from multiprocessing.connection import Connection

from prviz.batch.console import Console
from prviz.batch.jobs import HashedScene, Job
from prviz.batch.signals import SECONDS_TO_TIDY, ignoring_the_terminal, unwind_on_signals
from prviz.batch.targets import Target
from prviz.errors import OutputError
from prviz.scene.loading import Request

_MOST_WORKERS = 8
_SECONDS_DEAF = 0.2
"""Windows hears no Ctrl+C during a wait, so each wait is brief."""
_stopped = threading.Event()
"""Set in a worker that is to start no more jobs."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


def render_in_parallel(jobs: Sequence[Job], console: Console) -> None:
    # Long jobs first, so that no core is left alone with one at the end.
    jobs = sorted(jobs, key=_length, reverse=True)
    # A worker that dies takes its pool with it. Each job that was lost gets the memory to itself.
    for job in _render_in_a_pool(jobs, console):
        if _render_in_a_pool([job], console):
            console.error(OutputError(f"{job.name}: a worker process ended early, perhaps for lack of memory."))


def _length(job: Job) -> tuple[int, ...]:
    scene = job.inputs[0].scene
    return not scene.is_still, len(job.targets), len(scene.story)


def _render_in_a_pool(jobs: Sequence[Job], console: Console) -> list[Job]:
    """Returns the jobs that were lost. Workers are spawned, as they must be on Windows."""
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    with ignoring_the_terminal():  # the parent alone decides when to stop
        pool = ProcessPoolExecutor(cores(), context, _start_worker, (lifeline,))
        untold = {pool.submit(_render, job.inputs[0].request, job.targets, console.quiet): job for job in jobs}

    def pass_on() -> None:
        for future in [each for each in untold if each.done() and not each.exception()]:
            del untold[future]
            console.repeat(*future.result())

    try:
        unfinished = set(untold)
        with console.progress(f"{len(jobs)} scenes") as progress:
            while unfinished := wait(unfinished, _SECONDS_DEAF).not_done:
                pass_on()
                progress(len(jobs) - len(untold), len(jobs))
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


def _render(request: Request, targets: Sequence[Target], quiet: bool) -> tuple[str, str, int]:
    """Returns what it had to say, and its status, for the parent to repeat. A deck, being one job, is never sent."""
    console = Console(quiet)
    with redirect_stdout(StringIO()) as results, redirect_stderr(StringIO()) as remarks:
        try:
            unwind_on_signals()
            if not _stopped.is_set():
                Job([HashedScene(request)], targets).report_to(console)
        except KeyboardInterrupt:
            # Only a parent that asked for this waits for the answer. To any other, the job must count as lost.
            parent = multiprocessing.parent_process()
            if not (_stopped.is_set() and parent and parent.is_alive()):
                os._exit(1)
        except Exception as error:  # the scene has changed since the parent read it
            console.error(error)
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
    return results.getvalue(), remarks.getvalue(), console.status
