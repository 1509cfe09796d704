"""Rendering again whenever an input is saved. Polling a few files works on every file system and editor."""

import time
from collections.abc import Callable
from pathlib import Path

from prviz.batch.inputs import candidates_in
from prviz.batch.jobs import FileState, file_states
from prviz.batch.runs import Batch

_INTERVAL = 0.04


def watch(batch: Batch, force: bool, idle: Callable[[], None]) -> None:
    """Runs until interrupted."""

    def states() -> dict[Path, FileState]:
        listed = [file for path in batch.inputs for file in (candidates_in(path) if path.is_dir() else [path])]
        return file_states([*listed, *batch.files])

    while True:
        started, before = time.time_ns(), states()
        batch.render(force)
        force, seen = False, states()
        # A file that this run first learned of has no earlier state, so its time tells whether it was saved since.
        if any(
            state != before[path] if path in before else state is not None and started < state[0] <= time.time_ns()
            for path, state in seen.items()
        ):
            continue
        idle()
        while (now := states()) == seen:
            time.sleep(_INTERVAL)
        while now != seen:  # let a save in several writes finish
            time.sleep(_INTERVAL)
            seen, now = now, states()
