"""A page with a player. It carries every frame's marks and sentences, and its script only shows them."""

import base64
import hashlib
import json
import zlib
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from prviz.core.frames import Frame
from prviz.core.scores import CELLS
from prviz.export.clip import Clip
from prviz.export.player.layouts import Layout
from prviz.export.seals import closing_comment
from prviz.render.webfont import web_fonts
from prviz.text.descriptions import Describer
from prviz.timeline.exploration import Exploration

seal = closing_comment(b"<!-- %s -->")
_PLAYER = Path(__file__).with_name("player")
_SCRIPTS = ("picture.js", "moves.js", "grips.js", "fitting.js", "address.js", "slider.js", "player.js")
_PHRASES = ("play", "pause", "stops", "next", "previous", "full_screen", "reset")
_COLOURS = ("background", "ink", "muted", "band", "grid", "rule")


def write(clip: Clip, path: Path) -> None:
    assert clip.explore is not None
    exploration, canvases = clip.explore()
    layouts = [Layout(canvas, clip.theme) for canvas in canvases]
    for index, frame in enumerate(exploration.frames):
        for layout in layouts:
            layout.add(frame)
        clip.progress(index + 1, len(exploration.frames))
    for move in exploration.moves:
        for layout in layouts:
            layout.add_move(move)

    language = exploration.describer.formatter.language
    phrases = {key: language.say(key) for key in _PHRASES}
    frames = [_words(exploration, frame) for frame in exploration.frames]
    still, quantity = clip.stills[0], " · ".join(map(language.word, exploration.moving))
    steps = exploration.steps
    stops = _stops(steps, exploration.describer, exploration.titles)
    figure = {
        "frames": frames,
        "path": exploration.path,
        "moving": exploration.on_the_move,
        "durations": [frame.milliseconds for frame in steps],
        "sweeps": exploration.sweeps,
        "exits": exploration.exits,
        "stops": stops,
        "dataMoves": "threshold" not in exploration.moving,
        "opening": stops[0]["step"] if stops else _opening(exploration, still),
        "loop": clip.loop,
        "words": phrases
        | {"threshold": language.word("threshold")}
        | {cell: language.word(f"{cell}_name", 2) for cell in CELLS},
        "layouts": [layout.for_script() for layout in layouts],
    }
    texts = {text for layout in layouts for text in layout.drawing.texts}
    texts |= {(frame["caption"], False) for frame in frames} | {(frame["value"], True) for frame in frames}
    texts |= {(quantity, False)} | {(text, True) for text in ("0123456789/…", *(stop["label"] for stop in stops))}
    script = "(() => {\n" + "\n".join(map(_read, _SCRIPTS)) + "})();"
    labels = phrases | {
        "language": language.code,
        "title": clip.title_of(clip.stills[0]),
        "alt": clip.describe(clip.frames),
        "caption": still.caption,
        "quantity": quantity,
    }
    page = Template(_read("page.html")).substitute(
        {key: escape(text) for key, text in labels.items()},
        wide_still=_still(layouts[0], still, "wide"),
        narrow_still=_still(layouts[-1], still, "narrow"),
        style=_style(clip, texts),
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
        figure=_base64(zlib.compress(json.dumps(figure, separators=(",", ":")).encode(), 8)),
    )
    path.write_bytes(page.encode())


def _words(exploration: Exploration, frame: Frame) -> dict[str, Any]:
    describer, first = exploration.describer, frame.points[0].threshold if frame.points else None
    return {
        "page": frame.page,
        "at": float(describer.formatter.axis.position(float(first.shown))) if first else None,
        "address": f"{first.sign}{first.shown.normalize():f}" if first else None,
        "threshold": describer.threshold(frame),
        "value": " · ".join(_value(name, frame, describer) for name in exploration.moving),
        "numbers": describer.numbers(frame),
        "caption": frame.caption,
    }


def _value(name: str, frame: Frame, describer: Describer) -> str:
    """Of models at different thresholds, the range: the picture has each one."""
    if name != "threshold" or len({at.threshold for at in frame.points}) < 2:
        return describer.quantity(name, frame)
    values = [at.threshold.value for at in frame.points]
    return " – ".join(describer.value(name, frame, values.index(end(values))) for end in (min, max))


def _stops(path: Sequence[Frame], describer: Describer, titles: Sequence[str]) -> list[dict[str, Any]]:
    def label(frame: Frame) -> str:
        language, bound = describer.formatter.language, frame.emphasis.bound
        if frame.stop or titles[frame.page]:
            return frame.stop or frame.title or titles[frame.page]
        parts = describer.data_state(frame)
        if frame.points and frame.models[0].has_scores:
            parts.append(language.bound(bound) if bound else describer.labelled("threshold", frame))
        return " · ".join(parts)

    return [{"step": step, "label": label(frame)} for step, frame in enumerate(path) if frame.stop is not None]


def _opening(exploration: Exploration, still: Frame) -> int:
    """The step that a still would show, or the nearest at which the bar can be dragged."""
    alike = (
        step for step, each in enumerate(exploration.steps) if (each.data, each.points) == (still.data, still.points)
    )
    rest, _ = exploration.exits[next(alike)]
    return rest


def _still(layout: Layout, frame: Frame, name: str) -> str:
    """Shown where the script cannot run."""
    canvas, drawing = layout.canvas, layout.drawing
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
