"""Helpers that several test files share."""

import re
import shlex
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
from awkward import calibrated
from PIL import Image, ImageSequence

import prviz
from prviz.batch.jobs import prepare_loaded
from prviz.marks import Text
from prviz.marks.typesetting import bounds
from prviz.pipeline import canvas_of, open_clip
from prviz.render.fonts import Fonts
from prviz.scene.loading import Request, load_scene

ROOT = Path(__file__).parents[1]
SCENES = ROOT / "scenes"
SHIPPED = sorted(path.stem for path in SCENES.glob("*.yaml"))
LABELS = [1, 0, 1, 0, 1, 0, 0, 0, 0, 0]
SCORES = [0.95, 0.72, 0.58, 0.37, 0.24, 0.17, 0.13, 0.09, 0.05, 0.02]
TOY_DATA = f"data: {{labels: {LABELS}, scores: {SCORES}}}\n"
TOY_CSV = "label,score\n" + "".join(f"{label},{score}\n" for label, score in zip(LABELS, SCORES, strict=True))
BRIEF = "sweep: {steps: 4, seconds: 0.4}\noutput: {size: 320x180}\n"
QUICK = "panels: matrix\n" + BRIEF
TOY_AP = 34 / 45
FOUR_ROWS = {"label": [1, 0, 1, 0], "score": [0.9, 0.6, 0.4, 0.1]}
FOUR_AP = 5 / 6
SMALLEST_READABLE = 15
"""On a 1280x720 picture, for a projector's back row."""


def random_data(seed, size=200, distinct=12):
    """Labels and scores with many ties, and at least one row of each class."""
    random = np.random.default_rng(seed)
    labels = (random.random(size) < random.uniform(0.1, 0.7)).astype(int)
    labels[:2] = 0, 1
    scores = np.round(np.clip(random.normal(0.4 + 0.2 * labels, 0.25), 0, 1) * distinct) / distinct
    return labels, scores


def shipped(name, notices=None, **flags):
    return prepare_loaded(
        load_scene(Request(SCENES / f"{name}.yaml", flags)), ([] if notices is None else notices).append
    )


def frames_of(animation):
    return animation._prepared.timeline.frames


@contextmanager
def clip_of(subject, notices=None):
    """The clip of an Animation or a PreparedScene."""
    with open_clip(getattr(subject, "_prepared", subject), ([] if notices is None else notices).append) as clip:
        yield clip


def hundred_dots():
    """The clip of one move between two pages."""
    story = [{"to": 0.4, "panels": ["scores"]}, {"panels": ["selection"], "seconds": 0.44}]
    return clip_of(prviz.animate(*calibrated(100, 0.3), title="A hundred dots", story=story))


def page_of(subject, notices=None):
    """The canvas and the frames. The bundled font's measurements are shared, as they take half of a layout's time."""
    prepared, notify = getattr(subject, "_prepared", subject), ([] if notices is None else notices).append
    return canvas_of(prepared, measure(), notify), prepared.timeline.frames


def alt_of(subject):
    canvas, frames = page_of(subject)
    return getattr(subject, "_prepared", subject).describe(canvas, frames)


def still_marks(subject, notices=None):
    return page_of(subject, notices)[0].marks(getattr(subject, "_prepared", subject).timeline.still)


def named(marks, name):
    return [mark for mark in marks if mark.name == name]


def one(marks, name):
    (mark,) = named(marks, name)
    return mark


def text_of(marks, name):
    """The lines of that name, joined."""
    return " ".join(mark.text for mark in named(marks, name))


def texts_in(marks):
    return [mark.text for mark in marks if isinstance(mark, Text)]


@cache
def measure():
    return Fonts(()).width


def text_faults(page, marks, least=SMALLEST_READABLE, pixels=1280 * 720):
    """Texts that leave the page, touch each other, or are too small on a picture of so many pixels."""
    texts = [(mark, bounds(mark, measure()).padded(0.5)) for mark in marks if isinstance(mark, Text) and mark.text]
    scale = (pixels / (page.width * page.height)) ** 0.5
    outside = [mark for mark, box in texts if min(box) < 0 or box.right > page.width or box.bottom > page.height]
    return [
        *(f"{mark.text!r} is clipped" for mark in outside),
        *(f"{mark.text!r} is {mark.size * scale:.1f} px" for mark, _ in texts if mark.size * scale < least - 0.01),
        *(f"{a.text!r} overlaps {b.text!r}" for (a, box), (b, other) in combinations(texts, 2) if box.overlaps(other)),
    ]


def decode(path):
    """A GIF's or WebP's pictures and their durations."""
    pictures, durations = [], []
    with Image.open(path) as image:
        for frame in ImageSequence.Iterator(image):
            pictures.append(np.asarray(frame.convert("RGB")))
            durations.append(frame.info.get("duration"))
    return pictures, durations


def psnr(picture, other):
    return 10 * np.log10(255**2 / max(1e-9, np.mean((picture[..., :3].astype(float) - other[..., :3]) ** 2)))


def command(*arguments):
    return [sys.executable, "-m", "prviz", *map(str, arguments)]


def commands_in(result):
    """The commands that a refusal offers."""
    return [shlex.split(line) for line in re.findall(r"^ +prviz (.*)", result.stderr, re.MULTILINE)]


def run_python(*arguments, **options):
    words = [sys.executable, *map(str, arguments)]
    return subprocess.run(words, capture_output=True, encoding="utf-8", errors="replace", timeout=300, **options)
