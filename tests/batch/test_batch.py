"""Skipping, checking, folders and watching."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from PIL import Image
from support import QUICK, TOY_CSV, TOY_DATA, command, decode

from prviz.batch import jobs, stamps

SCENE = "data: {file: t.csv}\ntheme: brand.yaml\n" + QUICK


@pytest.fixture
def project(cli, write):
    write("scenes/t.csv", TOY_CSV)
    write("scenes/brand.yaml", "positive: red\n")
    write("scenes/s.yaml", SCENE)
    assert cli("render", "scenes").stdout.split() == [str(Path("output/s.gif"))]


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("scenes/s.yaml", SCENE + "title: New\n"),
        ("scenes/t.csv", TOY_CSV.replace("0.95", "0.96")),
        ("scenes/brand.yaml", "positive: tan\n"),
        ("output/s.gif", "GIF89a"),
    ],
)
def test_any_change_of_content_is_noticed_whatever_the_time_stamp(name, content, project, cli, write):
    before = Path(name).stat()
    os.utime(write(name, content), ns=(before.st_atime_ns, before.st_mtime_ns))
    earlier = Path("output/s.gif").read_bytes()
    assert "s.gif: out of date" in cli("render", "scenes", "--check", status=1).stdout
    assert Path("output/s.gif").read_bytes() == earlier
    assert "s.gif" in cli("render", "scenes").stdout
    cli("render", "scenes", "--check")


def test_flags_the_version_and_a_cut_file_are_noticed(project, cli, write, monkeypatch):
    cli("render", "scenes", "--check", "--language", "fr", status=1)
    assert "s.png: missing" in cli("render", "scenes", "--check", "--format", "png", status=1).stdout
    with monkeypatch.context() as patch:
        patch.setattr(stamps, "__version__", "99")
        cli("render", "scenes", "--check", status=1)
    write("output/s.gif", Path("output/s.gif").read_bytes()[:-500])
    cli("render", "scenes", "--check", status=1)


def test_what_is_up_to_date_is_left_alone_unless_forced(project, cli, write):
    written = Path("output/s.gif").stat().st_mtime_ns
    write("scenes/s.yaml", "# A comment\n" + SCENE)
    result = cli("render", "scenes")
    assert (result.stdout, Path("output/s.gif").stat().st_mtime_ns) == ("", written)
    assert "s.gif" in cli("render", "scenes", "--force").stdout


def test_check_passes_in_a_clone_with_other_line_ends(project, cli, write, monkeypatch):
    for file in Path("scenes").iterdir():
        write(Path("clone", file), file.read_bytes().replace(b"\n", b"\r\n"))
    shutil.copytree("output", "clone/output")
    monkeypatch.chdir("clone")
    assert cli("render", Path("scenes").absolute(), "--check").stdout == ""


def test_data_saved_during_a_render_does_not_leave_a_falsely_fresh_file(project, cli, write, monkeypatch):
    def save_then_load(*arguments, real=jobs.load_models):
        write("scenes/t.csv", TOY_CSV + "1,0.5\n")
        return real(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(jobs, "load_models", save_then_load)
        cli("render", "scenes", "--force")
    write("scenes/t.csv", TOY_CSV)
    cli("render", "scenes", "--check", status=1)


def test_a_logo_saved_during_a_render_does_not_leave_a_falsely_fresh_file(cli, write, monkeypatch):
    def save_then_load(*arguments, real=jobs.load_models):
        Image.new("RGB", (9, 9), "blue").save("logo.png")
        return real(*arguments)

    Image.new("RGB", (8, 8), "red").save("logo.png")
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "load_models", save_then_load)
        cli("render", write("s.yaml", TOY_DATA + QUICK + "logo: logo.png"))
    Image.new("RGB", (8, 8), "red").save("logo.png")
    cli("render", "s.yaml", "--check", status=1)


def test_one_bad_scene_does_not_stop_the_others_and_cores_do_not_change_the_bytes(cli, write):
    for name in "ad":
        write(f"scenes/{name}.yaml", TOY_DATA + QUICK)
    write("scenes/b.yaml", "titel: x")
    write("scenes/c.yaml", "data: {file: nowhere.csv}")
    message = cli("render", "scenes", status=2).stderr
    assert "b.yaml, line 1" in message
    assert "c.yaml, line 1" in message
    cli("render", "scenes/a.yaml", "-o", "alone.gif")
    assert {file.name: file.read_bytes() for file in Path("output").iterdir()} == dict.fromkeys(
        ["a.gif", "d.gif"], Path("alone.gif").read_bytes()
    )


def test_two_inputs_that_would_write_one_file_are_refused(cli, write):
    message = cli("render", write("a/s.yaml", TOY_DATA), write("b/S.csv", TOY_CSV), status=2).stderr
    assert "would write the same file" in message
    assert not Path("output").exists()


def test_parallel_runs_leave_one_whole_file(write, cli):
    scene = write("s.yaml", TOY_DATA + QUICK)
    runs = [subprocess.Popen(command("render", scene, "--force")) for _ in range(3)]
    assert [run.wait(120) for run in runs] == [0, 0, 0]
    assert [len(decode(file)[0]) for file in Path("output").iterdir()] == [5]
    cli("render", scene, "--check")


def test_watch_follows_scenes_and_data_and_lives_through_broken_saves(project, write):
    log = Path("log")
    with log.open("wb") as file:
        run = subprocess.Popen(command("render", "scenes", "--watch"), stdout=file, stderr=file)

    def after(name, content):
        """What the command prints in answer to a save."""
        start = len(log.read_bytes())
        write(name, content)
        wait_for(lambda: b"Watching" in log.read_bytes()[start:])
        return log.read_bytes()[start:].decode()

    try:
        wait_for(lambda: b"Watching" in log.read_bytes())
        first = Path("output/s.gif").read_bytes()
        assert "not valid YAML" in after("scenes/s.yaml", "data: [")
        assert "no such file" in after("scenes/s.yaml", SCENE.replace("t.csv", "u.csv"))
        assert "not a finite number" in after("scenes/u.csv", TOY_CSV + "1,x\n")
        assert "s.gif" in after("scenes/u.csv", TOY_CSV + "1,0.5\n")
        assert Path("output/s.gif").read_bytes() != first
        assert run.poll() is None
    finally:
        run.kill()
        run.wait()
