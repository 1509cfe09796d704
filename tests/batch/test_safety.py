"""With default settings, nothing is lost, leaked or left stale."""

import os
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pydantic import BaseModel
from pypdf import PdfReader
from support import BRIEF, LABELS, QUICK, ROOT, SCORES, TOY_CSV, TOY_DATA

import prviz
from prviz.batch import jobs
from prviz.batch.stamps import fingerprint
from prviz.core.formats import FORMATS
from prviz.scene.loading import Request, load_scene
from prviz.style.logo import read_logo

pytestmark = pytest.mark.filterwarnings("ignore:prviz")
EVERY_KEY = ROOT / "tests/compatibility/released_0_2/every_key"
STILL = TOY_DATA + "at: 0.3\npanels: matrix\noutput: {size: 320x180}\n"


@pytest.mark.parametrize("name", FORMATS)
def test_an_edited_figure_is_stale_and_is_kept(name, cli, write):
    path, scene = Path(f"output/s.{name}"), write("s.yaml", TOY_DATA + QUICK)
    namings = ["-o", path], ["--format", name]
    cli("render", scene, *namings[1])
    written = path.read_bytes()
    middle = len(written) // 2
    edits = written[:middle] + b"mine" + written[middle + 4 :], written + b"<!-- mine -->\n" * 40
    for edited, naming in zip(edits, namings, strict=True):
        path.write_bytes(edited)
        for each in namings:
            cli("render", scene, *each, "--check", status=1)
        backup = Path(re.search(r"kept as (.*)\.", cli("render", scene, *naming).stderr)[1])
        assert (backup.read_bytes(), path.read_bytes()) == (edited, written)


@pytest.mark.parametrize("name", ["svg", "html"])
def test_gits_line_ends_are_no_edit(name, cli, write):
    cli("render", write("s.yaml", STILL), "--format", name)
    path = Path(f"output/s.{name}")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert cli("render", "s.yaml", "--format", name, "--check").stdout == ""


def test_no_output_replaces_an_input(cli, write):
    Image.new("RGB", (8, 8), "red").save("logo.png")
    logo = Path("logo.png").read_bytes()
    os.link("logo.png", "link.png")
    write("logo.yaml", STILL)
    write("s.yaml", STILL + "logo: logo.png")
    for arguments in (["s.yaml", "-o", "logo.png"], ["s.yaml", "-o", "link.png"], ["logo.yaml", "s.yaml", "-o", "./"]):
        assert "is an input" in cli("render", *arguments, status=2).stderr
    with pytest.raises(prviz.PrvizError, match="is an input"):
        prviz.animate(LABELS, SCORES, logo="logo.png").save("logo.png")
    assert "is an input" in cli("render", write("t.svg", TOY_CSV), "-o", "t.svg", status=2).stderr
    assert (Path("logo.png").read_bytes(), Path("t.svg").read_text("utf-8")) == (logo, TOY_CSV)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
@pytest.mark.parametrize("earlier", ["ours", "theirs"])
def test_a_replaced_file_keeps_its_permissions(earlier, cli, write):
    cli("render", write("s.yaml", STILL))
    path = Path("output/s.png") if earlier == "ours" else write("output/s.png", "mine")
    path.chmod(0o600)
    cli("render", "s.yaml", "--force")
    assert {file.stat().st_mode & 0o777 for file in Path("output").iterdir()} == {0o600}


def test_an_unwritable_folder_is_found_before_the_drawing(cli, write, monkeypatch):
    monkeypatch.setattr(jobs, "open_clip", None)
    assert "cannot write" in cli("render", write("s.yaml", STILL), "-o", "s.yaml/a/b.png", status=1).stderr


def test_descriptions_give_only_what_is_drawn(cli, write):
    data = "data: {generate: overlap, size: 4321}\n"
    scene = write("s.yaml", data + 'subtitle: ""\npanels: pr_curve\nat: 0.5\n')
    cli("render", scene, "--format=svg", "--format=pdf", "--format=html")
    [svg] = re.findall("<dc:description>(.*)</dc:description>", Path("output/s.svg").read_text(encoding="utf-8"))
    assert svg == PdfReader("output/s.pdf").metadata.subject
    assert re.fullmatch(r"Chart\. Average precision 0\.\d+\. Threshold 50%: precision \d+%, recall \d+%\.", svg)
    assert "4,321" not in Path("output/s.html").read_text(encoding="utf-8")


def test_a_still_of_an_animation_describes_its_own_frame(cli, write):
    cli("render", write("s.yaml", TOY_DATA + BRIEF), "-o", "s.pdf")
    subject = PdfReader("s.pdf").metadata.subject
    assert "Threshold 50%" in subject
    assert "Animation" not in subject


def test_names_from_a_table_cannot_command_the_terminal(cli, write):
    rows = "".join(f"a\x1b[2Jb,{label},{score}\n" for label, score in zip(["x", "y\x07"] * 2, SCORES, strict=False))
    write("t.csv", "g,label,score\n" + rows)
    for flags, status in (([], 2), (["--positive", "x"], 0)):
        assert not set("\x1b\x07") & set(cli("metrics", "t.csv", "--by", "g", *flags, status=status).output)


def test_the_names_of_files_are_not_drawn(cli):
    shutil.copytree(EVERY_KEY, "a")
    shutil.copytree(EVERY_KEY, "b")
    for old, new in (("test.csv", "x.csv"), ("validation.csv", "secret.csv"), ("logo.png", "y.png")):
        Path("b", old).rename(Path("b", new))
        for scene in Path("b").glob("*.yaml"):
            scene.write_bytes(scene.read_bytes().replace(old.encode(), new.encode()))
    for name in ("groups", "words"):
        Path(f"b/{name}.yaml").rename("b/other.yaml")
        cli("render", f"a/{name}.yaml", "-o", "a.svg")
        cli("render", "b/other.yaml", "-o", "b.svg")
        assert Path("a.svg").read_bytes() == Path("b.svg").read_bytes()


def with_each_key_changed(value):
    """Each key's name, and a copy of the value in which that key alone differs."""
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            for key, other in with_each_key_changed(item):
                yield key, (*value[:index], other, *value[index + 1 :])
    elif isinstance(value, BaseModel):
        for name, item in value:
            yield name, value.model_copy(update={name: "changed"})
            for key, other in with_each_key_changed(item):
                yield f"{name}.{key}", value.model_copy(update={name: other})


@pytest.mark.parametrize("path", sorted(EVERY_KEY.glob("*.yaml")), ids=lambda path: path.stem)
def test_every_key_is_hashed_but_those_that_name_the_files(path):
    scene = load_scene(Request(path)).scene
    unhashed = {key for key, other in with_each_key_changed(scene) if fingerprint(other) == fingerprint(scene)}
    assert unhashed == {"extends", "output.formats", "output.path", "output.stops", "output.max_size"}


def test_grey_logos_keep_their_look():
    Image.fromarray(np.array([[0, 0x4000, 0xFFFF]], np.uint16)).save("deep.png")
    assert read_logo(Path("deep.png")).tolist() == [[[grey] * 3 + [255] for grey in (0, 0x40, 0xFF)]]
    exif = Image.Exif()
    exif[0x0112] = 2
    Image.fromarray(np.array([[10, 200]], np.uint8)).save("mirrored.png", exif=exif)
    assert read_logo(Path("mirrored.png")).tolist() == [[[200, 200, 200, 255], [10, 10, 10, 255]]]
