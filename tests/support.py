"""Helpers that several test files share."""

import subprocess
import sys
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

from prviz.batch.jobs import prepare_loaded
from prviz.drawing.lettering import Label
from prviz.pipeline import open_clip
from prviz.scene.loading import Request, load_scene

ROOT = Path(__file__).parents[1]
SCENES = ROOT / "scenes"
SHIPPED = sorted(path.stem for path in SCENES.glob("*.yaml"))
LABELS = [1, 0, 1, 0, 1, 0, 0, 0, 0, 0]
SCORES = [0.95, 0.72, 0.58, 0.37, 0.24, 0.17, 0.13, 0.09, 0.05, 0.02]
TOY_DATA = f"data: {{labels: {LABELS}, scores: {SCORES}}}\n"
TOY_CSV = "label,score\n" + "".join(f"{label},{score}\n" for label, score in zip(LABELS, SCORES, strict=True))
QUICK = "sweep: {steps: 4, seconds: 0.4}\noutput: {size: 320x180}\n"
TOY_AP = 34 / 45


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


def visible_labels(figure):
    return [label for label in figure.findobj(Label) if label.get_visible() and label.get_text()]


def texts_in(figure):
    return [label.get_text() for label in visible_labels(figure)]


def text_faults(figure):
    """Texts that leave the figure or touch each other."""
    boxes = [(label.get_text(), label.get_window_extent().padded(-0.5)) for label in visible_labels(figure)]
    width, height = figure.bbox.size
    faults = [f"{text!r} is clipped" for text, box in boxes if min(box.min) < 0 or box.x1 > width or box.y1 > height]
    return faults + [f"{a!r} overlaps {b!r}" for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]


def decode(path):
    """A GIF's or WebP's pictures and their durations."""
    pictures, durations = [], []
    with Image.open(path) as image:
        for frame in ImageSequence.Iterator(image):
            pictures.append(np.asarray(frame.convert("RGB")))
            durations.append(frame.info.get("duration"))
    return pictures, durations


def psnr(one, other):
    return 10 * np.log10(255**2 / max(1e-9, np.mean((one[..., :3].astype(float) - other[..., :3]) ** 2)))


def command(*arguments):
    return [sys.executable, "-m", "prviz", *map(str, arguments)]


def run_python(*arguments, **options):
    words = [sys.executable, *map(str, arguments)]
    return subprocess.run(words, capture_output=True, encoding="utf-8", errors="replace", timeout=300, **options)
