"""A move is worked out on marks alone."""

from dataclasses import replace

import numpy as np
import pytest
from reading import alike
from support import decode, hundred_dots, named, one, psnr

from prviz.export import gif
from prviz.export.budget import with_briefer_moves
from prviz.marks import Dots, Rect, Text, key_of
from prviz.marks.geometry import Box
from prviz.marks.moves import marks_at, tracks_between


def places(marks):
    """By individual."""
    found = {}
    for mark in marks:
        if isinstance(mark, Dots) and mark.points.ids is not None:
            assert mark.opacity == 1
            found |= zip(mark.points.ids[mark.start : mark.stop].tolist(), np.column_stack(mark.shown), strict=True)
    return np.array([found[each] for each in sorted(found)])


def test_what_stays_travels_and_the_rest_fades_in_turn():
    before = [Rect("a", Box(0, 0, 10, 10), "tp"), Text("old", 0, 0, "x", 16), Text("grows", 0, 0, "x", 16)]
    after = [Rect("a", Box(100, 0, 120, 10), "fn"), Text("new", 0, 0, "x", 16), Text("grows", 0, 0, "x", 32)]
    tracks = tracks_between(before, after)
    assert set(marks_at(tracks, 0)) == set(before)
    assert marks_at(tracks, 1) == after
    (half_way,) = marks_at(tracks, 0.5)
    assert (tuple(half_way.box), half_way.fill) == (pytest.approx((50, 0, 65, 10)), "tp>fn>50")
    for progress, name, size in ((0.1, "old", 16), (0.9, "new", 32)):
        assert 0 < one(marks_at(tracks, progress), name).opacity < 1
        assert one(marks_at(tracks, progress), "grows").size == size


def test_the_same_hundred_dots_fly_to_another_page_while_the_rest_fades(tmp_path):
    with hundred_dots() as clip:
        first, *between, last = clip.frames
        start, end = (clip.canvas.marks(frame) for frame in (first, last))
        middle = clip.canvas.marks(between[len(between) // 2])
        assert len(places(start)) == 100
        # Dots of one cell may swap partners, so as not to cross.
        np.testing.assert_allclose(places(middle).mean(0), (places(start) + places(end)).mean(0) / 2)
        assert len(places(middle)) == 100
        assert not named(middle, "scores.x.tick") + named(middle, "selection.tp.name")
        assert alike(named(middle, "title")) == alike(named(start, "title"))
        assert len(set(map(key_of, middle))) == len(middle)

        gif.write(clip, tmp_path / "move.gif")
        pictures, durations = decode(tmp_path / "move.gif")
        shown = replace(clip, frames=with_briefer_moves(clip.frames))
        assert sum(durations) == sum(frame.milliseconds for frame in clip.frames)
        for picture, (_, pixels, _) in zip(pictures, shown.play(), strict=True):
            assert psnr(picture, pixels) > 38
