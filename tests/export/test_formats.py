"""Each format is decoded again, and compared with what was drawn."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import imageio.v2 as imageio
import imageio_ffmpeg
import numpy as np
import pptx
import pytest
from PIL import Image
from pypdf import PdfReader
from support import BRIEF, LABELS, QUICK, SCENES, SCORES, TOY_DATA, clip_of, decode, psnr, random_data

import prviz
from prviz.core.formats import FORMATS
from prviz.export.palette import Palette, samples_of
from prviz.render.raster import Raster
from prviz.style.colours import channels

STORY = (
    TOY_DATA
    + "story: [{to: 0.1, hold: 0.4}, {to: 0.5, seconds: 0.4, hold: 0.4, name: ../The Middle}, {to: 0.9, hold: 1}]\n"
)


def short(**output):
    data = random_data(0, 500, 1000)
    return prviz.animate(
        *data, caption="{tp} found", sweep={"steps": 6, "seconds": 0.6}, output={"size": "640x360", **output}
    )


def drawn(animation):
    with clip_of(animation) as clip:
        return (
            [pixels[..., :3].copy() for _, pixels, _ in clip.play()],
            [f.milliseconds for f in clip.frames],
            clip.theme,
        )


def video(path):
    with imageio.get_reader(path) as reader:
        return list(reader.iter_data()), reader.get_meta_data()


def test_a_gif_has_the_drawn_frames_their_times_and_exact_theme_colours():
    expected, times, theme = drawn(short())
    pictures, durations = decode(short().save("a.gif"))
    assert durations == times
    for picture, original in zip(pictures, expected, strict=True):
        assert psnr(picture, original) >= 48
        for colour in theme.exact_colours():
            assert (picture[(original == channels(colour)).all(axis=2)] == channels(colour)).all()


def test_a_webp_is_lossless():
    expected, times, _ = drawn(short())
    pictures, durations = decode(short().save("a.webp"))
    assert durations == times
    np.testing.assert_array_equal(pictures, expected)


@pytest.mark.parametrize("name", ["a.gif", "a.webp"])
def test_frames_that_do_not_change_keep_their_time(name):
    animation = prviz.animate(
        LABELS, SCORES, panels=["outcomes"], sweep={"steps": 2, "seconds": 1}, output={"size": "320x180"}
    )
    assert sum(decode(animation.save(name))[1]) == 4000


@pytest.mark.parametrize(
    ("name", "loop", "stored"), [("a.gif", True, 0), ("a.gif", False, None), ("a.webp", True, 0), ("a.webp", False, 1)]
)
def test_looping(name, loop, stored):
    with Image.open(short(loop=loop).save(name)) as image:
        assert image.info.get("loop") == stored


def test_an_mp4_is_what_slide_programs_want():
    expected, times, _ = drawn(short())
    path = short().save("a.mp4")
    pictures, about = video(path)
    assert about["duration"] == pytest.approx(sum(times) / 1000)
    assert min(psnr(pictures[0], expected[0]), psnr(pictures[-1], expected[-1])) > 30
    log = subprocess.run([imageio_ffmpeg.get_ffmpeg_exe(), "-i", path], capture_output=True).stderr.decode()
    assert re.search(r"h264.*yuv420p\(tv, bt709", log)
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


def test_sizes_are_exact_and_video_is_padded_to_even():
    assert video(short(size="333x187").save("a.mp4"))[1]["size"] == (334, 188)
    for size in ((333, 187), (1920, 1080), (701, 997)):
        assert decode(short(size=size).save("a.png"))[0][0].shape[1::-1] == size


@pytest.mark.parametrize("name", FORMATS)
def test_two_runs_give_the_same_bytes_and_a_stamped_file_still_opens(name, cli, write):
    scene = write("s.yaml", TOY_DATA + "panels: [scores, pr_curve]\n" + BRIEF)
    for folder in "ab":
        cli("render", scene, "--format", name, "-o", folder)
    path = Path(f"a/s.{name}")
    assert path.read_bytes() == Path(f"b/s.{name}").read_bytes()
    assert "up to date" in cli("render", scene, "-o", path).stderr
    opens = {
        "mp4": lambda: video(path)[0],
        "svg": lambda: len(ElementTree.parse(path).getroot()),
        "pdf": lambda: PdfReader(path, strict=True).pages[0].extract_text(),
        "html": lambda: "</html>" in path.read_text(encoding="utf-8"),
        "pptx": lambda: len(pptx.Presentation(path).slides),
    }
    assert opens.get(name, lambda: decode(path)[0])()


def test_vector_files_hold_text_as_text_and_stay_small():
    title = "<script>$5 -- $10</script>"
    for size in (9000, 500_000):
        animation = prviz.animate(*random_data(0, size, 10**9), title=title, at=0.5)
        assert max(animation.save(name).stat().st_size for name in ("a.svg", "a.pdf")) < 800_000
    assert not [element for element in ElementTree.parse("a.svg").iter() if element.tag.endswith("script")]
    assert title in PdfReader("a.pdf").pages[0].extract_text()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
@pytest.mark.parametrize("script", ["exit 3", "cat >/dev/null; exit 0", "cat >/dev/null; echo 'No space left' >&2"])
def test_an_encoders_failure_is_an_error_and_keeps_the_earlier_file(script, cli, write, monkeypatch):
    write("ffmpeg", f"#!/bin/sh\n{script}\n").chmod(0o755)
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(Path("ffmpeg").absolute()))
    earlier = write("out/a.mp4", "earlier")
    assert "FFmpeg failed" in cli("render", write("s.yaml", TOY_DATA + QUICK), "-o", earlier, status=1).stderr
    assert [file.read_bytes() for file in Path("out").iterdir()] == [b"earlier"]


@pytest.mark.parametrize("name", ["gif", "mp4", "webp"])
def test_an_interrupted_render_keeps_the_earlier_file(name, cli, write, monkeypatch):
    def paint(raster, frame, real=Raster.paint):
        if frame.milliseconds == 2000:
            raise KeyboardInterrupt
        return real(raster, frame)

    monkeypatch.setattr(Raster, "paint", paint)
    cli("render", write("s.yaml", TOY_DATA + QUICK), "-o", write(f"out/a.{name}", "earlier"), status=130)
    assert [file.read_bytes() for file in Path("out").iterdir()] == [b"earlier"]


def test_a_full_disk_keeps_the_earlier_file(cli, write, monkeypatch):
    def no_space(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", no_space)
    earlier = write("out/a.gif", "earlier")
    assert "No space left" in cli("render", write("s.yaml", TOY_DATA + QUICK), "-o", earlier, status=1).stderr
    assert [file.read_bytes() for file in Path("out").iterdir()] == [b"earlier"]


def test_a_budget_gives_up_colours_then_frames_then_pixels_but_no_stop_and_no_time(cli, write):
    scene = write("s.yaml", STORY + "output: {size: 480x270}")
    cli("render", scene, "-o", "full.gif")
    full, times = Path("full.gif").stat().st_size, decode("full.gif")[1]
    for share, lost in (
        (2, []),
        (0.9, ["colours"]),
        (0.45, ["colours", "frames"]),
        (0.17, ["colours", "frames", "pixels"]),
    ):
        notice = cli("render", scene, "-o", "a.gif", "--max-size", int(full * share)).stderr
        assert [word for word in ("colours", "frames", "pixels") if word in notice] == lost
        assert Path("a.gif").stat().st_size <= full * share
        durations = decode("a.gif")[1]
        assert sum(durations) == sum(times)
        assert [time for time in durations if time >= 400] == [400, 400, 1000]


def test_the_smallest_palette_keeps_the_colours_of_lines():
    with clip_of(prviz.load(SCENES / "telco_churn.yaml")) as clip:
        theme = clip.theme
        palette = Palette(theme.exact_colours(), samples_of(clip.frames, clip.raster()), 31).colours.tolist()
    for role in ("ink", "precision", "recall"):
        assert np.abs(np.array(palette) - channels(theme.colour(f"{role}/8"))).max(axis=1).min() <= 12


def test_a_budget_that_cannot_be_met_names_one_that_can(cli, write):
    scene = write("s.yaml", TOY_DATA + QUICK)
    message = cli("render", scene, "-o", "a.gif", "--max-size", "1kB", status=2).stderr
    assert not Path("a.gif").exists()
    cli("render", scene, "-o", "a.gif", "--max-size", re.search(r"smallest reached is ([\d.]+ kB)", message)[1])
    assert Path("a.gif").exists()


def test_stops_give_stills_clips_that_join_up_and_a_pdf(cli, write):
    written = cli("render", write("s.yaml", STORY), "--stops", "--size", "640x360").stdout.split()
    parts = ["s-01", "s-02-the-middle", "s-03"]
    assert [Path(path).name for path in written] == [
        "s.gif",
        *(f"{p}.{e}" for p in parts for e in ("png", "mp4")),
        "s-stops.pdf",
    ]
    stills = [decode(f"output/{part}.png")[0][0] for part in parts]
    clips = [video(f"output/{part}.mp4")[0] for part in parts]

    def nearest(picture):
        return int(np.argmax([psnr(picture, still) for still in stills]))

    assert [(nearest(clip[0]), nearest(clip[-1])) for clip in clips] == [(0, 0), (0, 1), (1, 2)]
    pages = [page.extract_text() for page in PdfReader("output/s-stops.pdf").pages]
    assert [re.search(r"Threshold (\d+)%", page)[1] for page in pages] == ["10", "50", "90"]


@pytest.mark.parametrize("flags", [["--format", "png", "--format", "svg"], ["-o", "s.pdf"], ["--for", "print"]])
def test_stops_with_only_still_formats_give_no_clips(cli, write, flags):
    cli("render", write("s.yaml", STORY + "panels: matrix"), "--stops", "--size", "320x180", *flags)
    assert sorted(path.suffix for path in Path().rglob("s-*")) == [".pdf", ".png", ".png", ".png"]


@pytest.mark.parametrize("kind", ["gif", "webp", "mp4"])
def test_a_sweep_that_plays_once_goes_to_its_end_and_rests_on_its_still(kind):
    animation = short(loop=False)
    path = animation.save(f"a.{kind}")
    pictures = (video(path) if kind == "mp4" else decode(path))[0]
    [still], end = decode(animation.save("a.png"))[0], drawn(animation)[0][-1]
    assert psnr(pictures[-1], still) > 30 > psnr(pictures[-1], end)
    assert any(psnr(picture, end) > 30 for picture in pictures)


def test_a_sweep_of_the_data_that_plays_once_rests_at_its_end():
    sweep = {"over": "prevalence", "steps": 4, "at": "best_f1"}
    with clip_of(prviz.animate(LABELS, SCORES, sweep=sweep, panels="matrix", output={"loop": False})) as clip:
        assert clip.played_out().frames == clip.frames


def test_a_player_of_too_many_models_in_turn_is_refused_with_the_remedy():
    groups = [group for group in range(121) for _ in "ab"]
    animation = prviz.animate([0, 1] * 121, [0.2, 0.8] * 121, by=groups, sweep={"over": "models"}, panels=["matrix"])
    with pytest.raises(prviz.PrvizError, match=r"121 models, and the limit is 120\. Use fewer, or write a GIF"):
        animation.save("a.html")


def test_stops_need_a_story(cli):
    assert "no story" in cli("render", SCENES / "telco_churn.yaml", "--stops", status=2).stderr
