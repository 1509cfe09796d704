"""Paths as people type them, on any system."""

import os
from pathlib import Path, PureWindowsPath

import pytest
from support import TOY_DATA, run_python

from prviz import PrvizError
from prviz.batch.targets import check_windows_name
from prviz.cli import expand_wildcards

SCENE = TOY_DATA + "panels: matrix\nat: 0.5\noutput: {size: 320x180, %s}"


@pytest.mark.parametrize(
    ("output", "flags", "expected"),
    [
        ("", ["-o", "figs.v2/"], "figs.v2/s.png"),
        ("", ["-o", f"figs.svg{os.sep}"], "figs.svg/s.png"),
        ("", ["-o", "figs.v2/."], "figs.v2/s.png"),
        ("path: figs.v2/", [], "in/figs.v2/s.png"),
        ("path: 'figs.pdf\\'", [], "in/figs.pdf/s.png"),
        ("path: figs.v2/", ["-o", "a.svg"], "a.svg"),
    ],
)
def test_a_closing_slash_means_a_folder(output, flags, expected, cli, write):
    assert cli("render", write("in/s.yaml", SCENE % output), *flags).stdout == f"{Path(expected)}\n"
    assert Path(expected).is_file()


def test_an_unknown_extension_suggests_the_slash_and_a_url_is_still_refused(cli, write):
    assert "end it with a slash" in cli("render", write("s.yaml", SCENE % ""), "-o", "figs.v2", status=2).stderr
    message = cli("render", write("s.yaml", SCENE % "path: 's3://figs/'"), status=2).stderr
    assert "line 4: output.path: 's3://figs/' is a URL" in message


@pytest.mark.parametrize("name", ["nul.png", r"out\AUX\a.png", "com1.v2.gif", "run 12:30.png", 'figs"', "why?.png"])
def test_names_that_windows_reserves_are_refused(name):
    check_windows_name(PureWindowsPath(r"C:\conference\..\nulls\com10.png"))
    check_windows_name(PureWindowsPath(r"\\?\C:\figs\a.con.png"))
    with pytest.raises(PrvizError, match="Windows does not allow"):
        check_windows_name(PureWindowsPath(name))


def test_wildcards_are_expanded_for_windows_and_brackets_are_not(write):
    for name in ("r1.csv", "r[1].csv", "r[1]b.csv"):
        write(name, "")
    assert expand_wildcards(["r[1].csv", "flagged <= 5%", "*.yaml"]) == ["r[1].csv", "flagged <= 5%", "*.yaml"]
    assert expand_wildcards(["r[1]*.csv", "r?.csv"]) == ["r[1].csv", "r[1]b.csv", "r1.csv"]


def test_a_name_that_the_console_cannot_encode_is_escaped(write):
    legacy = os.environ | {"PYTHONIOENCODING": "cp437"}
    result = run_python("-m", "prviz", "validate", write("模型.yaml", SCENE % ""), "无.yaml", env=legacy)
    assert (result.returncode, result.stdout) == (2, "\\u6a21\\u578b.yaml: valid\n")
    assert "\\u65e0.yaml: no such file" in result.stderr
