"""A page with a player. It carries every frame's marks and sentences, and its script only shows them."""

import base64
import hashlib
import json
import zlib
from html import escape
from itertools import count, product
from pathlib import Path
from string import Template
from typing import Any

from prviz.core.frames import Frame
from prviz.core.scores import CELLS
from prviz.export.clip import Clip
from prviz.export.player.layouts import layout_for_script
from prviz.export.seals import closing_comment
from prviz.marks.page import Canvas
from prviz.render.vector import Drawing
from prviz.render.webfont import web_fonts
from prviz.text.descriptions import Describer
from prviz.timeline.exploration import Exploration

seal = closing_comment(b"<!-- %s -->")
_PLAYER = Path(__file__).with_name("player")
_SCRIPTS = ("picture.js", "moves.js", "grips.js", "fitting.js", "address.js", "slider.js", "pagekeys.js", "player.js")
_PHRASES = ("play", "pause", "stops", "next", "previous", "full_screen", "reset")
_COLOURS = ("background", "ink", "muted", "band", "grid", "rule")


def write(clip: Clip, path: Path) -> None:
    assert clip.explore is not None
    exploration, canvases = clip.explore()
    drawings = [Drawing(clip.theme) for _ in canvases]
    done, total = count(1), len(canvases) * len(exploration.frames)
    layouts = [
        layout_for_script(canvas, drawing, exploration, on_frame=lambda: clip.progress(next(done), total))
        for canvas, drawing in zip(canvases, drawings, strict=True)
    ]

    language = exploration.describer.language
    phrases = {key: language.say(key) for key in _PHRASES}
    frames = [_words(exploration, frame) for frame in exploration.frames]
    still, quantity = clip.stills[0], " · ".join(map(language.word, exploration.moving))
    stops = {
        step: _label(clip, exploration.describer, frame)
        for step, frame in enumerate(exploration.steps)
        if frame.stop is not None
    }
    figure = {
        "frames": frames,
        "path": exploration.path,
        "moving": exploration.on_the_move,
        "durations": [frame.milliseconds for frame in exploration.steps],
        "sweeps": exploration.sweeps,
        "exits": exploration.exits,
        "labels": stops,
        "dataMoves": "threshold" not in exploration.moving,
        "opening": min(stops) if stops else _opening(exploration, still),
        "loop": clip.loop,
        "words": phrases
        | {"threshold": language.word("threshold")}
        | {cell: language.word(f"{cell}_name", 2) for cell in CELLS},
        "layouts": layouts,
        "models": [model.name for model in still.dataset.models],
    }
    in_the_dock = [quantity, "0123456789/…", *stops.values(), *(frame["caption"] + frame["value"] for frame in frames)]
    texts = {text for drawing in drawings for text in drawing.texts} | set(product(in_the_dock, (False, True)))
    script = "(() => {\n" + "\n".join(map(_read, _SCRIPTS)) + "})();"
    labels = phrases | {
        "language": language.code,
        "title": clip.title_of(still),
        "alt": clip.describe(clip.frames),
        "caption": still.caption,
        "quantity": quantity,
    }
    page = Template(_read("page.html")).substitute(
        {key: escape(text) for key, text in labels.items()},
        wide_still=_still(canvases[0], drawings[0], still, "wide"),
        narrow_still=_still(canvases[-1], drawings[-1], still, "narrow"),
        style=_style(clip, texts),
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
        figure=_base64(zlib.compress(json.dumps(figure, separators=(",", ":")).encode(), 8)),
    )
    path.write_bytes(page.encode())


def _words(exploration: Exploration, frame: Frame) -> dict[str, Any]:
    describer, first = exploration.describer, frame.thresholds[0] if frame.points else None
    return {
        "page": frame.page,
        "address": f"{first.sign}{first.shown.normalize():f}" if first else None,
        "threshold": describer.threshold(frame),
        "value": " · ".join(_value(name, frame, describer) for name in exploration.moving),
        "numbers": describer.numbers(frame),
        "caption": frame.caption,
    }


def _value(name: str, frame: Frame, describer: Describer) -> str:
    """Of models at different thresholds, the range: the picture has each one."""
    return describer.threshold_range(frame) if name == "threshold" and frame.points else describer.quantity(name, frame)


def _label(clip: Clip, describer: Describer, stop: Frame) -> str:
    """Its own; or else its title, if those differ; or else what sets it apart."""
    if stop.stop or len(set(map(clip.title_of, clip.stops))) > 1:
        return stop.stop or clip.title_of(stop)
    parts, bound = describer.data_state(stop), stop.emphasis.bound
    if stop.points and stop.models[0].has_scores:
        parts.append(describer.language.bound(bound) if bound else describer.labelled("threshold", stop))
    return " · ".join(parts)


def _opening(exploration: Exploration, still: Frame) -> int:
    """The step that a still would show, or the nearest at which the bar can be dragged."""
    alike = (
        step for step, each in enumerate(exploration.steps) if (each.data, each.points) == (still.data, still.points)
    )
    rest, _ = exploration.exits[next(alike)]
    return rest


def _still(canvas: Canvas, drawing: Drawing, frame: Frame, name: str) -> str:
    """Shown where the script cannot run."""
    content = drawing.markup(drawing.add(canvas.marks(frame)))
    return f'<svg class="{name}" viewBox="0 0 {canvas.width:.1f} {canvas.height:.1f}">{content}</svg>'


def _style(clip: Clip, texts: set[tuple[str, bool]]) -> str:
    fonts = web_fonts(clip.fonts, texts)
    variables = {role: clip.theme.colour(role) for role in _COLOURS}
    for name, bold in (("regular", False), ("bold", True)):
        variables[name] = ",".join([*fonts.families[bold], "system-ui", "sans-serif"])
    root = "".join(f"--{name}:{value};" for name, value in variables.items())
    return f"{fonts.rules}\n:root{{{root}}}\n{_read('player.css')}"


def _read(name: str) -> str:
    return (_PLAYER / name).read_text(encoding="utf-8")


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
