"""Hand-made pages, for testing back ends and writers apart from any scene."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from prviz import export
from prviz.export.clip import Clip
from prviz.marks import Area, Bitmap, Dots, Image, Line, Points, Rect, Text
from prviz.marks.geometry import Box
from prviz.marks.page import Canvas, Page
from prviz.render.fonts import Fonts
from prviz.style.theme import Theme, built_in

LIGHT, DARK = (Theme(**built_in(name)) for name in ("light", "dark"))
WIDTH, HEIGHT = 320, 180
ROLES = ("ink", "tp", "fp", "fn", "precision", "recall/30")


@dataclass(frozen=True)
class Emphasis:
    spotlight: str | None = None


@dataclass(frozen=True)
class Shot:
    """Stands for a frame, and carries its own marks."""

    marks: tuple
    milliseconds: int = 100
    stop: str | None = None
    came_from: None = None
    page: int = 0
    move: None = None
    emphasis: Emphasis = Emphasis()


def clip_with(*frames, plots=(), size=(WIDTH, HEIGHT), alt="Alt", **changes):
    """Each frame is a `Shot`, or a list of marks."""
    frames = [frame if isinstance(frame, Shot) else Shot(tuple(frame)) for frame in frames]
    page = Page([*plots, lambda shot: shot.marks], view_of=lambda shot: shot)
    canvas = Canvas(WIDTH, WIDTH * size[1] / size[0], [page])
    settings = {"theme": LIGHT, "fonts": Fonts(), "loop": True, "max_bytes": None}
    settings |= {
        "title_of": lambda frame: "Title",
        "numbers_in": lambda frame: "",
        "answers_in": lambda frame: "",
        "svg_text": False,
        "describe": lambda frames: alt,
        "notify": [].append,
        "progress": lambda done, total: None,
    }
    return Clip(frames=frames, stills=frames[:1], size=size, canvas=canvas, **settings | changes)


def written(clip, kind):
    export.write([clip], path := Path(f"a.{kind}"), kind, source=None, on_backup=print)
    return path


def full_draw(clip, frame=None):
    raster = clip.raster()
    raster.paint(frame or clip.stills[0])
    return raster.pixels[..., :3].copy()


def random_frames(seed, count):
    """Marks of every kind, some off the page, that come, go, move, repeat and change places from frame to frame."""
    random = np.random.default_rng(seed)

    def pick(*choices):
        return choices[random.integers(len(choices))]

    def points(size):
        return Points(np.sort(random.uniform(-20, WIDTH + 20, size)), random.uniform(-20, HEIGHT + 20, size))

    cloud, bitmap = points(500), Bitmap(random.integers(0, 256, (2, 2, 4), dtype=np.uint8))

    def mark():
        x, y, width, height = random.uniform((-20, -20, 0, 0), (WIDTH, HEIGHT, 70, 50)).tolist()
        box, role, words = Box(x, y, x + width, y + height), pick(*ROLES), f"Found {random.integers(999)} of 1,000"
        start, stop = sorted(random.integers(0, 500, 2).tolist())
        return pick(
            Text("", x, y, words, pick(15, 22.5), role, pick("left", "center", "right"), pick(0, 1), upright=x < 40),
            Rect("", box, pick(role, None), pick("ink", None), pick(0, 1, 2.5), pick(0, 6)),
            Line("", points(pick(2, 30)), role, pick(0.5, 3), pick((), (4, 3)), opacity=pick(1, 0.4)),
            Line("", Points([x, x, np.nan, 0, x], [0, y, np.nan, y, y]), role, 1.5, pick((), (4, 3)), crisp=True),
            Dots("", cloud, 2, role, pick(None, "ink"), 1, start, stop),
            Dots("", points(3), 7, pick(role, None), "background", 2),
            Area("", points(4), role, pick(1, 0.2)),
            Image("", Box(x, y, x + 12, y + 9), bitmap),
        )

    marks, frames = [mark() for _ in range(14)], []
    for index in range(count):
        frames.append(
            [*marks, Dots("", cloud, 2.5, "tn", stop=index * 23), Dots("", cloud, 2.5, "fp", start=index * 23)]
        )
        one, other = random.integers(len(marks), size=2)
        change = pick("replace", "replace", "add", "repeat", "remove", "swap")
        if change == "swap":
            marks[one], marks[other] = marks[other], marks[one]
        else:
            new = {"replace": [mark()], "add": [mark(), marks[one]], "repeat": [marks[other], marks[one]], "remove": []}
            marks[one : one + 1] = new[change]
    return frames
