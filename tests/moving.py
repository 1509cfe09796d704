"""One move between two pages, made by hand."""

from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from awkward import calibrated
from support import clip_of

import prviz
from prviz.core.frames import Move
from prviz.scene.model import Scene


@contextmanager
def hundred_dots():
    keys = {"story": [{"to": 0.4}, {"seconds": 0}], "title": "A hundred dots"}
    start, end = (
        prviz.animate(*calibrated(100, 0.3), panels=[name], **keys)._prepared for name in ("scores", "selection")
    )
    first, last = start.timeline.frames
    last = replace(last, page=1)
    between = [replace(first, milliseconds=40, stop=None, move=Move(first, last, step / 12)) for step in range(1, 12)]
    describer = replace(start.stage.describer, drawn=[[], []])
    stage = replace(start.stage, has_several_pages=True, describer=describer)
    timeline = replace(start.timeline, frames=(first, *between, last), still=last)
    with (
        patch.object(Scene, "pages", [*start.scene.pages, *end.scene.pages]),
        clip_of(replace(start, timeline=timeline, stage=stage)) as clip,
    ):
        yield clip
