"""A file of the user's is never lost, whoever chose its name."""

import os
import shutil
import sys
import time
from pathlib import Path

import pytest
from PIL import Image
from support import ROOT, TOY_DATA

import prviz
from prviz.batch import workers
from prviz.core.formats import FORMATS

SCENE = TOY_DATA + "panels: matrix\nstory: {to: 0.5, hold: 0.2}\noutput: {size: 320x180, %s}"
ON_WINDOWS = sys.platform == "win32"


def backups():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*.backup*")}


def test_a_foreign_file_is_kept_never_over_an_earlier_backup_and_said_even_when_quiet(cli, write):
    scene = write("s.yaml", SCENE % "path: report.png, formats: [svg, pdf]")
    os.utime(write("report.pdf", "first"), (1e9, 1e9))
    result = cli("render", scene, "--quiet")
    assert (
        result.stderr
        == "note: report.pdf was edited, or was not written by prviz, so it is kept as report.backup.pdf.\n"
    )
    assert result.stdout.split() == ["report.svg", "report.pdf"]
    assert Path("report.pdf").read_bytes().startswith(b"%PDF")
    assert Path("report.backup.pdf").stat().st_mtime == 1e9
    write("report.pdf", "second")
    assert "report.backup-2.pdf" in cli("render", scene).stderr
    assert cli("render", scene, "--force").stderr == ""
    assert backups() == {"report.backup.pdf": b"first", "report.backup-2.pdf": b"second"}


@pytest.mark.parametrize(
    ("output", "flags", "names"),
    [
        ("", [], ["output/s.gif"]),
        ("", ["-o", "figs", "--format", "png"], ["figs/s.png"]),
        ("", ["-o", "a.png", "--at", "0.3"], ["a.png"]),
        ("path: a.png", [], ["a.png"]),
        ("path: a.png, formats: [png, svg]", [], ["a.png", "a.svg"]),
        ("path: a.png", ["--format", "svg"], ["a.svg"]),
        ("path: a.gif", ["--at", "0.3"], ["a.png"]),
        ("", ["-o", "a.png", "--stops"], ["a.png", "a-01.png", "a-stops.pdf"]),
    ],
)
def test_a_file_is_kept_however_it_was_named(output, flags, names, cli, write):
    for name in names:
        write(name, "mine")
    cli("render", write("s.yaml", SCENE % output), *flags)
    assert backups() == {name.replace(".", ".backup."): b"mine" for name in names}
    assert all(Path(name).read_bytes() != b"mine" for name in names)


@pytest.mark.filterwarnings("ignore:prviz")
@pytest.mark.parametrize("way", ["-o", "output.path", "save"])
def test_a_drawing_is_kept_though_the_editor_dropped_the_stamp(way, cli, write):
    scene = write("s.yaml", SCENE % ("path: a.png" if way == "output.path" else ""))

    def render():
        if way == "save":
            prviz.load(scene).save("a.png")
        else:
            cli("render", scene, "--force", *(["-o", "a.png"] if way == "-o" else []))

    write("a.png", "")
    render()
    render()
    assert backups() == {}
    with Image.open("a.png") as picture:
        picture.paste("red", (0, 0, 9, 9))
        picture.save("a.png")
    drawing = Path("a.png").read_bytes()
    assert b"prviz" not in drawing
    render()
    assert backups() == {"a.backup.png": drawing}


def test_files_from_python_are_prvizs_own_and_those_of_the_first_release_are_kept(cli, write):
    animation = prviz.load(write("saved.yaml", SCENE % ""))
    shutil.copytree(ROOT / "tests/compatibility/released/written", "output")
    for name in FORMATS:
        animation.save(f"output/saved.{name}")
    for scene in ("saved.yaml", write("tiny.yaml", SCENE % "")):
        result = cli("render", scene, *(f"--format={name}" for name in FORMATS))
        assert len(result.stdout.split()) == len(FORMATS)
    # The first stamps had no hash of the content, so a file that has one may have been edited.
    assert set(backups()) == {f"output/tiny.backup.{name}" for name in FORMATS if name != "pptx"}


def test_save_keeps_files_at_the_names_of_stops(write):
    write("a.png", "named")
    write("a-stops.pdf", "mine")
    with pytest.warns(UserWarning, match="kept as") as said:
        prviz.load(write("s.yaml", SCENE % "stops: true")).save("a.png")
    assert backups() == {"a.backup.png": b"named", "a-stops.backup.pdf": b"mine"}
    assert [name for name in backups() if not any(name in str(each.message) for each in said)] == []


def test_a_page_that_ends_with_a_pasted_figure_is_the_users(cli, write):
    cli("render", scene := write("s.yaml", SCENE % ""), "-o", "a.svg")
    page = write("output/s.html", b"<body>" + Path("a.svg").read_bytes() + b"</body>").read_bytes()
    cli("render", scene, "--format", "html")
    assert backups() == {"output/s.backup.html": page}


def test_check_and_a_failed_render_move_nothing(cli, write):
    scene, mine = write("s.yaml", SCENE % ""), write("output/s.gif", "mine")
    cli("render", scene, "--check", status=1)
    cli("render", scene, "--max-size", "10B", status=2)
    assert {path: path.read_bytes() for path in Path("output").iterdir()} == {mine: b"mine"}


def test_workers_keep_files_and_say_so_and_pass_on_notices(cli, write, monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 2)
    for name in "abc":
        write(f"scenes/{name}.yaml", SCENE % "formats: png" + f"\ntheme: {{font: No {name}}}")
        write(f"output/{name}.png", name)
    assert cli("render", "scenes", "--quiet").stderr.count("is kept as") == 3
    said = cli("render", "scenes", "--force").stderr
    assert all(f"{name}.yaml: the font 'No {name}' is not installed" in said for name in "abc")
    assert backups() == {f"output/{name}.backup.png": name.encode() for name in "abc"}


@pytest.mark.skipif(ON_WINDOWS, reason="links need a privilege")
def test_a_link_to_a_foreign_file_is_not_written_through(cli, write):
    thesis = write("elsewhere/thesis.png", "mine")
    Path("s.png").symlink_to(thesis)
    cli("render", write("s.yaml", SCENE % "formats: png"), "-o", ".")
    assert (thesis.read_bytes(), Path("s.backup.png").readlink()) == (b"mine", thesis)


@pytest.mark.parametrize("destination", ["out", "out/s.png"])
def test_a_file_that_another_program_holds_is_left_whole(destination, cli, write, monkeypatch):
    def replace(old, new, real=Path.replace):
        if not slides.closed:
            raise PermissionError(13, "Access is denied")
        return real(old, new)

    scene, held = write("s.yaml", SCENE % "formats: png"), write("out/s.png", "earlier")
    if not ON_WINDOWS:
        monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    with held.open("rb") as slides:
        assert "open in another program" in cli("render", scene, "-o", destination, status=1).stderr
        assert [path.read_bytes() for path in Path("out").iterdir()] == [b"earlier"]
        # A virus scanner lets go while prviz waits.
        monkeypatch.setattr(time, "sleep", lambda seconds: seconds and slides.close())
        cli("render", scene, "-o", destination)
    assert held.read_bytes().startswith(b"\x89PNG")
