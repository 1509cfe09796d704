"""H.264 as slide programs want it, through the FFmpeg that imageio bundles.

The process is run from here because imageio's writer does not check how it exits.
"""

import contextlib
import math
import os
import subprocess
import tempfile
from pathlib import Path
from typing import BinaryIO

import imageio_ffmpeg

from prviz.export.clip import Clip

_LONGEST_BEAT = 200  # milliseconds; some players stall on slower video
_BT709 = (
    "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
)


def write(clip: Clip, path: Path) -> None:
    # Video has a constant rate, so a long frame is sent once for each beat that it lasts.
    beat = math.gcd(_LONGEST_BEAT, *(frame.milliseconds for frame in clip.frames))
    with tempfile.TemporaryFile() as log:
        with subprocess.Popen(_command(clip, beat, path), stdin=subprocess.PIPE, stdout=log, stderr=log) as encoder:
            assert encoder.stdin is not None
            whole = False
            try:
                with contextlib.suppress(OSError), encoder.stdin:  # a broken pipe: the exit status says why
                    for frame, pixels in clip.play():
                        for _ in range(frame.milliseconds // beat):
                            encoder.stdin.write(pixels.data)
                    whole = True
            except BaseException:
                encoder.kill()
                raise
        log.seek(0)
        complaint = log.read().decode(errors="replace").strip()
    # FFmpeg can report a failed write and still exit with 0.
    if encoder.returncode or complaint or not whole or not path.is_file() or not path.stat().st_size:
        detail = complaint.splitlines()[0] if complaint else "no message"
        raise OSError(f"FFmpeg failed with status {encoder.returncode} ({detail})")


def _command(clip: Clip, beat: int, path: Path) -> list[str]:
    try:
        program = imageio_ffmpeg.get_ffmpeg_exe()
    except RuntimeError:
        raise OSError("FFmpeg was not found; reinstall imageio-ffmpeg") from None
    width, height = clip.size
    even = f"pad=ceil(iw/2)*2:ceil(ih/2)*2:color={clip.theme.background}," * (width % 2 or height % 2)
    return [
        program, "-y", "-loglevel", "error", "-filter_threads", "1",
        "-f", "rawvideo", "-pix_fmt", "rgba", "-s", f"{width}x{height}", "-framerate", f"1000/{beat}", "-i", "-",
        "-vf", even + _BT709,
        # A fixed thread count keeps the bytes the same on any number of cores.
        "-c:v", "libx264", "-preset", "veryfast", "-crf", "17", "-threads", "2",
        "-movflags", "+faststart", "-fflags", "+bitexact", "-f", "mp4", str(path),
    ]  # fmt: skip


def seal(file: BinaryIO, stamp: bytes) -> None:
    file.seek(0, os.SEEK_END)
    file.write((8 + len(stamp)).to_bytes(4) + b"free" + stamp)
