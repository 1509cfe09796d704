"""A deck opens in strict readers, and each slide shows its own stop."""

import io
import posixpath
import subprocess
import sys
import zipfile
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pptx
import pytest
from lxml import etree
from PIL import Image
from support import LABELS, ROOT, SCORES, TOY_CSV, TOY_DATA, page_of, shipped

import prviz
from prviz.marks import Text

SMALL = "output: {size: 320x180}\n"
STILL = f"{TOY_DATA}panels: matrix\ntitle: Still\nat: 0.3\n"
SWEEP = f"{TOY_DATA}panels: matrix\ntitle: Sweep\nsweep: {{steps: 4, seconds: 0.4}}\n"
STORY = f"""{TOY_DATA}panels: matrix
title: "<b>Q&A</b> $5"
alt: It ends at 67%.
story:
  - {{to: 0.3, caption: "Precision is {{precision}}."}}
  - {{to: 0.5, seconds: 0.2, hide: precision, name: Guess, caption: "And now?"}}
  - {{caption: "It is {{precision}}."}}
  - {{panels: [pr_curve], seconds: 0.2, hide: precision}}
"""
UNDRAWABLE = STILL.replace("Still", "\U0010ff01")
LEFT_OVERS = (b"screen4x3", b"(4:3)", b"thumbnail", b"printerSettings")
SCHEMA = ROOT.parent / "shared/ooxml/pml.xsd"


@pytest.fixture(scope="module")
def lecture(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deck")
    square = "theme: dark\noutput: {size: 200x200}\n"
    for name, scene in {"story": STORY + SMALL, "sweep": SWEEP + SMALL, "still": STILL + square}.items():
        (folder / f"{name}.yaml").write_text(scene, encoding="utf-8")
    command = [sys.executable, "-m", "prviz", "render", "still.yaml", "story.yaml", "sweep.yaml", "-o", "talk.pptx"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "talk.pptx"


def slides_of(path):
    return list(pptx.Presentation(path).slides)


def named(slide, name):
    return next(shape for shape in slide.shapes if shape.name == name)


def pixels(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGB")).astype(int)


def test_a_slide_for_each_still_stop_and_sweep_in_the_order_given(lecture):
    story = "<b>Q&A</b> $5"
    assert [(slide.shapes.title.text, [shape.name for shape in slide.shapes][1:]) for slide in slides_of(lecture)] == [
        ("Still", ["Figure"]),
        (story, ["Figure"]),
        (f"{story} – Guess", ["Animation", "Figure"]),
        (story, ["Figure"]),
        (story, ["Figure"]),  # its move would open on the answer
        ("Sweep", ["Animation"]),
    ]


def test_a_clip_opens_on_the_last_picture_and_ends_on_its_own(lecture):
    before, slide = slides_of(lecture)[1:3]
    movie = named(slide, "Animation")
    assert movie.poster_frame.blob == named(before, "Figure").image.blob
    [link] = movie.element.xpath(".//a:videoFile/@r:link")
    Path("clip.mp4").write_bytes(slide.part.related_part(link).blob)
    facts, *frames = imageio_ffmpeg.read_frames("clip.mp4")
    first, last = (np.frombuffer(frames[at], np.uint8).reshape(180, 320, 3) for at in (0, -1))
    poster, still = pixels(movie.poster_frame.blob), pixels(named(slide, "Figure").image.blob)
    changed = np.abs(poster - still) > 50
    assert np.abs(first - poster)[changed].mean() < 20
    assert np.abs(last - still)[changed].mean() < 20
    [wait] = slide.element.xpath(".//p:cTn[p:childTnLst/p:par/p:cTn/@presetClass='entr']/p:stCondLst/p:cond/@delay")
    assert (facts["fps"], len(frames) * 40) == (25, int(wait))


def test_a_move_plays_once_and_a_sweep_loops(lecture):
    for slide, loops in ((slides_of(lecture)[2], False), (slides_of(lecture)[5], True)):
        find = slide.element.xpath
        assert find(".//p:cond[@evt='onBegin']")
        assert find(".//p:cmd[@cmd='playFrom(0.0)']//@spid") == [str(named(slide, "Animation").shape_id)]
        assert bool(find(".//p:video//p:cTn[@repeatCount='indefinite']")) == loops
        assert find(".//p:set//@spid") == ([] if loops else [str(named(slide, "Figure").shape_id)])


def test_the_notes_give_the_lecturer_the_answer_and_the_questions_alt_text_does_not(lecture):
    question, answer = slides_of(lecture)[2:4]
    assert question.notes_slide.notes_text_frame.text.startswith(
        "And now?\nThreshold 50%: precision 67%, recall 67%; 2"
    )
    assert answer.notes_slide.notes_text_frame.text.startswith("It is 67%.\nThreshold 50%: precision 67%")
    assert all("precision ?" in alt and "It ends" not in alt for alt in question.element.xpath(".//p:pic//@descr"))
    assert answer.element.xpath(".//p:pic//@descr") == ["It ends at 67%. It is 67%."]


def test_figures_fill_the_slide_or_are_fitted(lecture):
    deck = pptx.Presentation(lecture)
    width, height = deck.slide_width, deck.slide_height
    square, wide = (named(slide, "Figure") for slide in slides_of(lecture)[:2])
    assert (width / 914400, height / 914400) == pytest.approx((40 / 3, 7.5))
    assert (wide.left, wide.top, wide.width, wide.height) == (0, 0, width, height)
    assert (square.left, square.width, square.height) == ((width - height) // 2, height, height)
    assert tuple(deck.slides[0].background.fill.fore_color.rgb) == tuple(pixels(square.image.blob)[0, 0])
    title = deck.slide_master.placeholders[0]
    assert title.left + title.width / 2 == pytest.approx(width / 2)


def test_ids_are_unique_links_resolve_and_each_part_has_a_type(lecture):
    with zipfile.ZipFile(lecture) as archive:
        assert archive.testzip() is None
        assert lecture.read_bytes().endswith(len(archive.comment).to_bytes(2, "little") + archive.comment)
        parts = {name: archive.read(name) for name in archive.namelist()}
        assert len(parts) == len(archive.namelist())
    types = {
        each.get("PartName") or each.get("Extension"): each.get("ContentType")
        for each in etree.fromstring(parts.pop("[Content_Types].xml"))
    }
    assert (types["mp4"], types["png"]) == ("video/mp4", "image/png")
    assert all(name[1:] in parts for name in types if name.startswith("/"))
    for name, content in parts.items():
        folder, file = posixpath.split(name)
        assert f"/{name}" in types or name.rsplit(".")[-1] in types.keys() - {"xml"}
        if name.endswith(".rels"):
            for link in etree.fromstring(content):
                assert posixpath.normpath(posixpath.join(posixpath.dirname(folder), link.get("Target"))) in parts
        elif name.endswith(".xml"):
            root, links = etree.fromstring(content), etree.fromstring(parts.get(f"{folder}/_rels/{file}.rels", b"<a/>"))
            used = root.xpath("//@*[contains(namespace-uri(), 'relationships')]")
            assert set(used) - {""} <= {link.get("Id") for link in links}
            for kind in ("cNvPr", "cTn", "sldId"):
                ids = root.xpath(f"//*[local-name()='{kind}']/@id")
                assert len(ids) == len(set(ids))
    assert pptx.Presentation().core_properties.last_modified_by.encode() not in parts["docProps/core.xml"]
    assert b"notesMasterIdLst" in parts["ppt/presentation.xml"]
    assert not any(word in b"".join([*parts.values(), str(parts.keys()).encode()]) for word in LEFT_OVERS)


@pytest.mark.skipif(not SCHEMA.is_file(), reason="the schemas are absent")
def test_it_is_valid_against_the_standards_schema(lecture):
    schema = etree.XMLSchema(file=str(SCHEMA))
    with zipfile.ZipFile(lecture) as archive:
        names = [name for name in archive.namelist() if name.startswith(("ppt/slide", "ppt/notes", "ppt/pres"))]
        for name in (name for name in names if name.endswith(".xml")):
            schema.assertValid(etree.fromstring(archive.read(name)))
    assert len(names) > 20


def test_it_is_drawn_for_a_slide_unless_the_scene_says_where(cli, write):
    cli("render", write("s.yaml", STILL), "--format", "pptx", "--format", "png")
    assert named(slides_of("output/s.pptx")[0], "Figure").image.size == (1920, 1080)
    assert Image.open("output/s.png").size == (1280, 720)
    cli("render", "s.yaml", "--format", "pptx", "--for", "screen")
    assert named(slides_of("output/s.pptx")[0], "Figure").image.size == (1280, 720)


def test_two_runs_give_the_same_bytes_and_a_sweep_may_play_once():
    animation = prviz.animate(LABELS, SCORES, sweep={"steps": 2}, output={"size": "320x180", "loop": False})
    assert animation.save("a.pptx").read_bytes() == animation.save("b.pptx").read_bytes()
    assert {entry.date_time[0] for entry in zipfile.ZipFile("a.pptx").infolist()} == {1980}
    assert [shape.name for shape in slides_of("a.pptx")[0].shapes][1:] == ["Animation", "Figure"]


def test_check_follows_every_scene_and_their_order(cli, write):
    first, second = write("a.yaml", STILL + SMALL), write("b.yaml", STILL.replace("0.3", "0.5") + SMALL)
    cli("render", first, second, first, "-o", "t.pptx")
    assert len(slides_of("t.pptx")) == 3
    cli("render", first, second, first, "-o", "t.pptx", "--check")
    cli("render", second, first, first, "-o", "t.pptx", "--check", status=1)
    write(second, STILL + SMALL)
    cli("render", first, second, first, "-o", "t.pptx", "--check", status=1)


@pytest.mark.parametrize("inputs", [["a.yaml"], ["a.yaml", "a.yaml"]])
def test_an_edited_deck_is_kept_even_under_its_given_name(cli, write, inputs):
    write("a.yaml", STILL + SMALL)
    for _ in range(2):
        cli("render", *inputs, "-o", "t.pptx", "--force")
    assert not Path("t.backup.pptx").exists()
    pptx.Presentation("t.pptx").save("t.pptx")
    edited = Path("t.pptx").read_bytes()
    assert "t.backup.pptx" in cli("render", *inputs, "-o", "t.pptx", "-q").stderr
    assert Path("t.backup.pptx").read_bytes() == edited


@pytest.mark.parametrize("bad", ["at: nonsense\n", "data: {file: t.csv, score: absent}\n", None, UNDRAWABLE])
def test_one_bad_scene_writes_no_deck_and_is_named(cli, write, bad):
    write("t.csv", TOY_CSV)
    earlier = write("t.pptx", "mine")
    if bad:
        write("bad.yaml", bad)
    said = cli("render", write("a.yaml", STILL + SMALL), "bad.yaml", "-o", earlier, status=2).stderr
    assert "t.pptx is not written, because of bad.yaml" in said
    assert [file.read_bytes() for file in Path().glob("*.pptx")] == [b"mine"]


def test_an_area_that_a_curve_has_yet_to_reveal_is_not_in_the_notes():
    panels = [{"pr_curve": {"reveal": True}}]
    prviz.animate(LABELS, SCORES, panels=panels, story=[{"to": 0.5}], output={"size": "320x180"}).save("a.pptx")
    assert slides_of("a.pptx")[0].notes_slide.notes_text_frame.text == "Threshold 50%: precision 67%, recall 67%."


@pytest.mark.parametrize("loop", [True, False])
def test_a_sweeps_poster_and_its_last_picture_are_its_still(loop):
    animation = prviz.animate(
        LABELS, SCORES, sweep={"steps": 2}, panels="matrix", output={"size": "320x180", "loop": loop}
    )
    [slide], still = slides_of(animation.save("a.pptx")), pixels(animation.save("a.png").read_bytes())
    assert (pixels(named(slide, "Animation").poster_frame.blob) == still).all()
    assert loop or (pixels(named(slide, "Figure").image.blob) == still).all()
    assert slide.notes_slide.notes_text_frame.text.startswith("Threshold 50%")


def marks_of_slides(subject):
    """The pixels to a design pixel, and each slide's marks."""
    prepared = getattr(subject, "_prepared", subject).for_format("pptx")
    canvas, frames = page_of(prepared)
    rests = [frame for frame in frames if frame.stop is not None] or [prepared.timeline.still]
    return 1920 / canvas.width, [canvas.marks(frame) for frame in rests]


@pytest.mark.parametrize("size", ["1920x1080", "1920x1440"])
def test_the_title_has_one_size_and_one_place_whatever_scenes_make_the_deck(size):
    names = ["confusion_matrix", "fraud_review", "random_baseline"]  # the last two are shrunk to fit 16:9
    names += ["telco_lesson", "fraud_lesson", "rare_disease"] * (size == "1920x1080")
    scenes = [shipped(name, **{"for": "slide", "size": size}) for name in names]
    scenes.append(prviz.animate(LABELS, SCORES, at=0.5, title="Long " * 30, output={"for": "slide", "size": size}))
    titles = []
    for scale, slides in map(marks_of_slides, scenes):
        first_lines = [next(mark for mark in marks if mark.name == "title") for marks in slides]
        titles += [scale * np.array([mark.size, mark.x, mark.y]) for mark in first_lines]
    assert np.ptp(titles, axis=0).max() < 0.01


@pytest.mark.parametrize("panels", [["scores", "matrix", "pr_curve"], ["shares"], [{"matrix": {"style": "icons"}}]])
@pytest.mark.parametrize("hidden", ["precision", "tp"])
def test_between_a_question_and_its_answer_nothing_moves(panels, hidden):
    story = [
        {"to": 0.5, "panels": panels, "hide": hidden, "title": "Guess", "caption": "Well?"},
        {"panels": panels, "title": "A long answer. " * 8, "caption": "It is {precision}. " * 12},
    ]
    _, slides = marks_of_slides(prviz.animate(LABELS, SCORES, story=story))
    question, answer = (
        {(mark.name, mark.x, mark.y, mark.size): mark.text for mark in marks if isinstance(mark, Text)}
        for marks in slides
    )
    assert any("?" in text for (name, *_), text in question.items() if name != "caption")
    # A hidden curve's "?" stands in its plot, and a caption is centred.
    assert {name for name, *_ in question.keys() - answer.keys()} <= {"caption", "pr_curve.hidden"}
