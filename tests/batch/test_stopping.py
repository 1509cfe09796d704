"""However a run ends, the earlier files are whole, and no draft or process is left."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from support import TOY_DATA, run_python

from prviz.batch import workers

ON_WINDOWS = sys.platform == "win32"
posix_only = pytest.mark.skipif(ON_WINDOWS, reason="needs POSIX signals")
# The command as on two cores, whatever signals the test runner ignores.
MAIN = """
import signal, prviz.cli, prviz.batch.workers
prviz.batch.workers.cores = lambda: 2
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
prviz.cli.main()
"""


@pytest.fixture
def rendering(write):
    """Yields the command's process once each core has a draft under way."""

    @contextmanager
    def rendering(scenes, prelude="", stderr=subprocess.PIPE):
        for name in range(scenes):
            write(f"scenes/{name}.yaml", TOY_DATA + "panels: matrix\nsweep: {steps: 3000}\noutput: {formats: mp4}")
            write(f"output/{name}.mp4", "earlier")
        (drafts := Path("drafts").absolute()).mkdir()
        with subprocess.Popen(
            [sys.executable, "-c", prelude + MAIN, "render", "scenes"],
            env=os.environ | {"TMPDIR": str(drafts)},
            stdout=subprocess.PIPE,
            stderr=stderr,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        ) as run:
            try:
                deadline = time.monotonic() + 90
                while len(list(drafts.glob("*/draft.mp4"))) < min(scenes, 2):
                    assert time.monotonic() < deadline and run.poll() is None
                    time.sleep(0.05)
                yield run
                # The pipes close only once the workers have gone too.
                run.said = run.communicate(timeout=60)[1] or b""
            finally:
                run.kill()
        assert b"Traceback" not in run.said
        assert [file.read_bytes() for file in Path("output").iterdir()] == [b"earlier"] * scenes
        assert list(drafts.iterdir()) == []

    return rendering


def test_workers_tidy_up_after_a_killed_parent(rendering):
    with rendering(3) as run:
        run.kill()


def test_an_interrupted_parent_stops_its_workers(rendering, write):
    # From within, because Windows sends Ctrl+C only to a whole console.
    prelude = (
        "import os, signal, threading, time\n"
        "def press():\n"
        "    while not os.path.exists('now'): time.sleep(0.05)\n"
        "    signal.raise_signal(signal.SIGINT) if os.name == 'nt' else os.kill(os.getpid(), signal.SIGINT)\n"
        "threading.Thread(target=press, daemon=True).start()\n"
    )
    with rendering(3, prelude) as run:
        write("now", "")
    assert (run.returncode, run.said.strip()) == (130, b"Interrupted. No file is left half written.")


@posix_only
@pytest.mark.parametrize(("name", "scenes"), [("SIGHUP", 3), ("SIGTERM", 1)])
def test_a_signal_to_the_whole_group_even_twice(name, scenes, rendering):
    with rendering(scenes) as run:
        for _ in range(2):
            os.killpg(run.pid, getattr(signal, name))
    assert (run.returncode, run.said.strip()) == (130, b"Interrupted. No file is left half written.")


@posix_only
def test_closing_the_terminal(rendering):
    ours, theirs = os.openpty()
    controlled_by_it = "import fcntl, termios; fcntl.ioctl(2, termios.TIOCSCTTY, 0)\n"
    with rendering(1, controlled_by_it, stderr=theirs):
        os.close(theirs)
        os.close(ours)


@posix_only
def test_nohup_is_respected():
    program = (
        "import signal; from prviz.batch.signals import unwind_on_signals\n"
        "signal.signal(signal.SIGHUP, signal.SIG_IGN); unwind_on_signals(); signal.raise_signal(signal.SIGHUP)"
    )
    assert run_python("-c", program).returncode == 0


@pytest.mark.parametrize(("deaths", "status", "written"), [(1, 0, 2), (2, 1, 1)])
def test_a_scene_whose_worker_dies_is_tried_again_alone(deaths, status, written, cli, write, monkeypatch):
    def wait(futures, timeout, real=workers.wait):
        if len(victims) < deaths and not seen.intersection(futures):  # a new pool
            seen.update(futures)
            victims.append(multiprocessing.active_children()[0])
            victims[-1].kill()
        return real(futures, timeout)

    victims, seen = [], set()
    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(workers, "wait", wait)
    for name in "ab":
        write(f"scenes/{name}.yaml", TOY_DATA + "panels: matrix\nat: 0.5\noutput: {size: 320x180}")
    result = cli("render", "scenes", status=status)
    assert (result.stderr.count("a worker process ended early"), len(result.stdout.split())) == (status, written)
    assert multiprocessing.active_children() == []
