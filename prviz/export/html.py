"""A page with a player. It carries the renderer's own pixels and sentences, and computes nothing.

Each frame is stored as the pixels that differ from the one before, as an exclusive or of palette indices.
Applying a frame twice undoes it, so the player can step either way and never holds more than one picture.
"""

import base64
import hashlib
import io
import json
import zlib
from html import escape
from pathlib import Path
from string import Template

import numpy as np
from PIL import Image

from prviz.core.frames import Frame
from prviz.core.scores import Array
from prviz.export.clip import Clip
from prviz.export.palette import Change, Palette, indexed
from prviz.export.svg import seal

__all__ = ["seal", "write"]
_PLAYER = Path(__file__).with_name("player")
_LONGEST_STEP = 255


def write(clip: Clip, path: Path) -> None:
    language, theme = clip.formatter.language, clip.theme
    palette = Palette(clip)
    first, changes = indexed(clip, palette)
    squeezers = [zlib.compressobj(6), zlib.compressobj(6)]
    streams, ends = [bytearray(), bytearray()], [0]
    for change in changes:
        parts = _steps_and_flips(change)
        for stream, squeezer, part in zip(streams, squeezers, parts, strict=True):
            stream += squeezer.compress(part.tobytes())
        ends.append(ends[-1] + len(parts[0]))
    steps, flips = (_base64(stream + squeezer.flush()) for stream, squeezer in zip(streams, squeezers, strict=True))
    data = {
        "palette": _base64(palette.colours.tobytes()),
        "first": _base64(zlib.compress(first.tobytes())),
        "steps": steps,
        "flips": flips,
        "frames": [{"end": end, **_words(clip, frame)} for end, frame in zip(ends, clip.frames, strict=True)],
        "loop": clip.loop,
        "play": language.say("play"),
        "pause": language.say("pause"),
    }
    script, style, page = (
        (_PLAYER / name).read_text(encoding="utf-8") for name in ("player.js", "player.css", "page.html")
    )
    texts = {
        "language": language.code,
        "title": clip.title,
        "alt": clip.alt,
        "threshold": language.say("threshold"),
        "stops": language.say("stops"),
        "play": language.say("play"),
    }
    colours = {"background": theme.background, "ink": theme.ink, "muted": theme.muted, "band": theme.band}
    path.write_bytes(
        Template(page)
        .substitute(
            {key: escape(text) for key, text in texts.items()},
            width=clip.size[0],
            height=clip.size[1],
            poster=_base64(_poster(first, palette)),
            style=":root{" + "".join(f"--{key}:{colour};" for key, colour in colours.items()) + "}\n" + style,
            script=script,
            script_hash=_base64(hashlib.sha256(script.encode()).digest()),
            # With no "<" left, no user's text can close the element that holds it.
            data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        )
        .encode()
    )


def _words(clip: Clip, frame: Frame) -> dict[str, object]:
    formatter = clip.formatter
    thresholds = dict.fromkeys(formatter.language.threshold(each.cut, formatter.axis) for each in frame.readings)
    return {
        "ms": frame.milliseconds,
        "threshold": " · ".join(thresholds),
        "numbers": formatter.for_each_model("reading", frame.readings),
        "caption": frame.caption,
        "stop": frame.stop,
    }


def _poster(first: Array, palette: Palette) -> bytes:
    """Shown until the script runs, and wherever scripts are off."""
    image = Image.fromarray(first)
    image.putpalette(palette.colours.tobytes())
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _steps_and_flips(change: Change) -> tuple[Array, Array]:
    """For each changed pixel, the distance from the last and the bits to flip. A long way takes several empty steps."""
    strides, rest = np.divmod(np.diff(change.positions, prepend=0), _LONGEST_STEP)
    places = np.cumsum(strides + 1) - 1
    steps = np.full(len(places) + int(strides.sum()), _LONGEST_STEP, dtype=np.uint8)
    flips = np.zeros_like(steps)
    steps[places], flips[places] = rest, change.before ^ change.after
    return steps, flips


def _base64(content: bytes | bytearray) -> str:
    return base64.b64encode(content).decode()
