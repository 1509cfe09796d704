"""Hand-made frames are written, decoded again, and compared with what was drawn."""

import os
import re
import subprocess
from dataclasses import replace
from itertools import pairwise

import imageio_ffmpeg
import numpy as np
import PIL.Image
import pytest
from pages import DARK, HEIGHT, LIGHT, WIDTH, Shot, clip_with, full_draw, random_frames, written
from support import decode, psnr

from prviz.export import mp4
from prviz.export.video import raw_video
from prviz.marks import Rect, Text
from prviz.marks.geometry import Box
from prviz.style.colours import channels

PAGE = Box(0, 0, WIDTH, 2 * HEIGHT)


def video(path):
    frames = imageio_ffmpeg.read_frames(str(path))
    about = next(frames)
    return [np.frombuffer(frame, np.uint8).reshape(*about["size"][::-1], 3) for frame in frames], about


def plain(role, milliseconds, **more):
    return Shot((Rect("", PAGE, role),), milliseconds, **more)


def role_shown(picture, roles):
    errors = [np.abs(picture[8, 8].astype(int) - channels(LIGHT.colour(role))).max() for role in roles]
    assert min(errors) <= 4
    return roles[int(np.argmin(errors))]


@pytest.mark.parametrize(("kind", "decibels"), [("gif", 38), ("webp", 100)])
def test_any_frames_decode_to_what_was_drawn(kind, decibels):
    frames = random_frames(1, 12)
    clip = clip_with(*frames, frames[-1], [], size=(333, 187), theme=DARK)
    pictures, durations = decode(written(clip, kind))
    assert durations == [100] * 14
    for picture, frame in zip(pictures, clip.frames, strict=True):
        drawn = full_draw(clip, frame)
        assert psnr(picture, drawn) >= decibels
        for colour in DARK.exact_colours():
            assert (picture[(drawn == channels(colour)).all(axis=2)] == channels(colour)).all()


def test_a_gif_serves_colours_that_appear_in_one_late_frame():
    busy = random_frames(2, 1)[0]
    late = [*busy, Rect("", Box(0, 0, 90, 90), "model.1/63"), Rect("", Box(90, 0, 99, 9), "model.5/80")]
    picture = decode(written(clip_with(*[busy] * 17, late, *[busy] * 3), "gif"))[0][17]
    assert [tuple(picture[4, x]) for x in (4, 94)] == [channels(LIGHT.colour(mark.fill)) for mark in late[-2:]]


def test_video_patched_frame_by_frame_equals_video_converted_whole():
    clip = clip_with(*random_frames(3, 10), size=(333, 187))

    def pictures(clip):
        return [bytes(part) for part in raw_video(clip, 100, [[0]] * len(clip.frames), None)][2::2]

    assert pictures(clip) == [pictures(replace(clip, frames=[frame]))[0] for frame in clip.frames]


@pytest.mark.parametrize("times", [(1100, 100, 2000), (60, 20, 40), (200,)])
def test_an_mp4_holds_each_frame_for_its_time_in_its_colour(times):
    roles = ["tp", "fp", "background"][: len(times)]
    pictures, about = video(written(clip_with(*map(plain, roles, times), size=(65, 65), is_for_a_slide=True), "mp4"))
    expected = [role for role, time in zip(roles, times, strict=True) for _ in range(round(time * about["fps"] / 1000))]
    assert [role_shown(picture, roles) for picture in pictures] == expected
    assert about["duration"] == pytest.approx(sum(times) / 1000)
    assert np.abs(pictures[-1].astype(int) - channels(LIGHT.colour(roles[-1])))[:60, :60].max() <= 4


def test_long_holds_are_encoded_in_few_frames_and_keep_their_times():
    roles, times = ["tp", "fp", "tn"], (3000, 40, 2000)
    path = written(clip_with(*map(plain, roles, times), size=(64, 64)), "mp4")
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", path, "-vf", "showinfo", "-f", "null", "-"]
    log = subprocess.run(command, capture_output=True, text=True).stderr
    frames = re.findall(r"pts_time:([\d.]+) .* checksum:(\w+)", log)
    changes = [float(time) for (_, before), (time, after) in pairwise(frames) if before != after]
    assert len(frames) < 20
    assert {3, 3.04} <= set(changes)
    assert "Duration: 00:00:05.04" in log


@pytest.mark.parametrize(
    ("size", "level", "rate"), [((1920, 1080), 42, 50), ((1080, 1920), 42, 50), ((3840, 2160), 51, 25)]
)
def test_an_mp4_keeps_to_the_level_that_players_have(size, level, rate):
    notices = []
    path = written(
        clip_with(plain("tp", 20), plain("fp", 20), plain("tn", 80), size=size, notify=notices.append), "mp4"
    )
    content = path.read_bytes()
    assert content[content.index(b"avcC") + 7] <= level
    log = subprocess.run([imageio_ffmpeg.get_ffmpeg_exe(), "-i", path], capture_output=True, text=True).stderr
    assert re.search(rf"Duration: 00:00:00.12.* {rate} fps", log, re.DOTALL)
    assert not notices


def test_a_lower_rate_keeps_the_length_and_every_stop(monkeypatch):
    monkeypatch.setattr(mp4, "_LEVELS", ((16, 16 * 25),))
    frames = [*[plain("tn", 20)] * 5, plain("tp", 20, stop=""), *[plain("tn", 20)] * 9, plain("fp", 100)]
    pictures, about = video(written(clip_with(*frames, size=(64, 64)), "mp4"))
    assert (about["fps"], about["duration"]) == (25, 0.4)
    assert [role_shown(picture, ["tn", "tp", "fp"]) for picture in pictures].count("tp") == 1


def test_a_size_past_4k_gets_a_notice():
    notices = []
    written(clip_with(plain("tp", 200), size=(7680, 1300), notify=notices.append), "mp4")
    assert ["level 5.1" in notice for notice in notices] == [True]


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="cannot limit the cores here")
@pytest.mark.parametrize("kind", ["gif", "webp", "mp4"])
def test_bytes_do_not_depend_on_the_number_of_cores(kind):
    clip, cores = clip_with(*[[Text("", 9, 99, f"Found {n * 37}", 40)] for n in range(12)]), os.sched_getaffinity(0)
    expected = written(clip, kind).read_bytes()
    os.sched_setaffinity(0, {min(cores)})
    try:
        assert written(clip, kind).read_bytes() == expected
    finally:
        os.sched_setaffinity(0, cores)


def test_a_gif_does_not_depend_on_the_blocks_that_pillow_writes_around_its_pixels(monkeypatch):
    clip = clip_with(*random_frames(0, 3))
    plain = written(clip, "gif").read_bytes()
    save = PIL.Image.Image.save
    extras = {"comment": "x" * 300, "loop": 0, "include_color_table": True}
    monkeypatch.setattr(PIL.Image.Image, "save", lambda *arguments, **options: save(*arguments, **options, **extras))
    assert written(clip, "gif").read_bytes() == plain
