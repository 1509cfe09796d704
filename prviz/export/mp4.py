"""H.264 as slide programs want it, through the FFmpeg that imageio bundles.

The process is run from here because imageio's writer does not check how it exits.
"""

import contextlib
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import IO

import imageio_ffmpeg

from prviz.core.frames import Frame
from prviz.export.clip import Clip, Size
from prviz.export.video import raw_video
from prviz.render.raster import Raster

_LONGEST_BEAT = 200  # milliseconds; some players stall on slower video
_BEATS = (20, 40, 50, 100, _LONGEST_BEAT)
_LONGEST_HOLD = 500
"""Milliseconds, where the rate varies."""
_MACROBLOCK = 16
_LEVELS = ((8_704, 522_240), (36_864, 983_040))
"""The most macroblocks in a frame, and in a second, at H.264's levels 4.2 and 5.1."""
_BT709 = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"


def write(clip: Clip, path: Path) -> None:
    with finishing(clip.played_out(), path, clip.raster()):
        pass


@contextlib.contextmanager
def finishing(clip: Clip, path: Path, raster: Raster) -> Iterator[None]:
    """The body runs after the last frame is painted, while FFmpeg encodes those that it has held back."""
    beat = math.gcd(_LONGEST_BEAT, *(frame.milliseconds for frame in clip.frames))
    if (shortest := _shortest_beat(clip.size)) is None:
        clip.notify(
            "at {}x{}, the MP4 is past H.264's level 5.1, and some players and slide programs will not show it. "
            "3840x2160 or smaller is safe.".format(*clip.size)
        )
    beat = max(beat, shortest or 0)
    beats = _beats_shown(clip, beat)
    ends_under_a_still = clip.is_for_a_slide and not clip.loop
    command = _command(path, rate_factor=20 if ends_under_a_still else 16)
    with tempfile.TemporaryFile() as log:
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log) as encoder:
            assert encoder.stdin is not None
            _widen(encoder.stdin)
            whole = False
            try:
                with contextlib.suppress(OSError), encoder.stdin:  # a broken pipe: the exit status says why
                    encoder.stdin.writelines(raw_video(clip, beat, beats, raster))
                    whole = True
                yield
            except BaseException:
                encoder.kill()
                raise
        log.seek(0)
        complaint = log.read().decode(errors="replace").strip()
    # FFmpeg can report a failed write and still exit with 0.
    if encoder.returncode or complaint or not whole or not path.is_file() or not path.stat().st_size:
        detail = complaint.splitlines()[0] if complaint else "no message"
        raise OSError(f"FFmpeg failed with status {encoder.returncode} ({detail})")


def _widen(pipe: IO[bytes]) -> None:
    """So that a frame passes in a few turns, not dozens. `Popen(pipesize=)` would fail where the system says no."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 2**20)


def _shortest_beat(size: Size) -> int | None:
    """That the lowest level with room for this size allows; `None` if neither has room."""
    across, down = (math.ceil(side / _MACROBLOCK) for side in size)
    for in_a_frame, in_a_second in _LEVELS:
        if across * down <= in_a_frame and max(across, down) ** 2 <= 8 * in_a_frame:
            return next(beat for beat in _BEATS if across * down * 1000 <= in_a_second * beat)
    return None


def _beats_shown(clip: Clip, beat: int) -> list[list[int]]:
    """For each frame, the beats on which it is encoded. A video that is mostly holds skips most of theirs."""
    times = _times(clip.frames, beat)
    is_mostly_holds = times[-1] > 2 * len(clip.frames)
    step = _LONGEST_HOLD // beat if is_mostly_holds and not clip.is_for_a_slide else 1
    beats = [list(range(start, end, step)) for start, end in pairwise(times)]
    # A frame lasts until the next, and the last for one beat.
    if beats[-1][-1] != times[-1] - 1:
        beats[-1].append(times[-1] - 1)
    return beats


def _times(frames: Sequence[Frame], beat: int) -> list[int]:
    """The beat on which each frame starts, then the end. A brief frame may get none, unless it is an end or a stop."""
    times = [0]
    for index, (frame, end) in enumerate(zip(frames, accumulate(each.milliseconds for each in frames), strict=True)):
        essential = index in (0, len(frames) - 1) or frame.stop is not None
        times.append(max((end + beat // 2) // beat, times[-1] + essential))
    return times


def _command(path: Path, rate_factor: int) -> list[str]:
    """A lower `rate_factor` is finer, and larger."""
    try:
        program = imageio_ffmpeg.get_ffmpeg_exe()
    except RuntimeError:
        raise OSError("FFmpeg was not found; reinstall imageio-ffmpeg") from None
    return [
        program, "-y", "-loglevel", "error", "-filter_threads", "1",
        "-probesize", "32", "-f", "ivf", "-i", "-",  # the header says all, so encoding can start at once
        "-fps_mode", "passthrough", "-vf", _BT709,
        # A fixed thread count keeps the bytes the same on any number of cores.
        "-c:v", "libx264", "-preset", "veryfast", "-crf", str(rate_factor), "-threads", "2",
        # These help with film. On a flat figure they save few bytes and take much of the time.
        "-x264-params", "bframes=0:scenecut=0:weightp=0:subme=1:me=dia:rc-lookahead=4:sync-lookahead=0",
        "-movflags", "+faststart", "-fflags", "+bitexact", "-f", "mp4", str(path),
    ]  # fmt: skip


def seal(content: bytes, stamp: bytes) -> bytes:
    box = (8 + len(stamp)).to_bytes(4) + b"free" + stamp
    return content + box
