import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import BRIEF, QUICK, ROOT, SCENES, SHIPPED, TOY_AP, TOY_CSV, TOY_DATA, command, run_python

import prviz


def test_version_and_help(cli):
    assert cli("--version").stdout == f"prviz {prviz.__version__}\n"
    assert "--max-size" in cli("render", "--help").stdout
    assert json.loads(cli("schema").stdout)["title"] == "Scene"


@pytest.mark.parametrize(
    ("extra", "flags", "expected"),
    [
        ("", [], ["output/s.gif"]),
        ("", ["--at", "30%"], ["output/s.png"]),
        ("formats: [gif, webp]", ["--at", "30%"], ["output/s.png"]),
        ("formats: [gif, webp]", ["-o", "figures"], ["figures/s.gif", "figures/s.webp"]),
        ("formats: [gif, webp]", ["-o", "a/b.svg"], ["a/b.svg"]),
        ("", ["--format", "png", "--format", "pdf"], ["output/s.png", "output/s.pdf"]),
        ("path: ../pictures", [], ["in/../pictures/s.gif"]),
        ("path: a.webp", [], ["in/a.webp"]),
        ("path: a.webp", ["--format", "png"], ["in/a.png"]),
    ],
)
def test_where_files_go(extra, flags, expected, cli, write):
    scene = write("in/s.yaml", f"{TOY_DATA}sweep: {{steps: 2}}\noutput: {{size: 320x180, {extra}}}")
    result = cli("render", scene, *flags)
    assert [Path(line) for line in result.stdout.splitlines()] == [Path(path) for path in expected]
    assert all(Path(path).is_file() for path in expected)
    assert result.stderr == ""


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["render", "t.yml"], "no such file"),
        (["render", ROOT / "benchmarks"], "holds no scene"),
        (["render", "s.yaml", "-o", "a.avi"], "not a format"),
        (["render", "s.yaml", "-o", "a.gif", "--format", "mp4"], "one gif file"),
        (["render", "s.yaml", "--format", "jif"], "--format: 'jif' is not allowed. Did you mean 'gif'?"),
        (["render", "s.yaml", "--format", "png,svg"], "repeat the flag"),
        (["render", "s.yaml", "--at", "0.3", "--at", "0.5"], "one still"),
        (["render", "s.yaml", "--at", "0.3", "--stops"], "cannot go with --stops"),
        (["render", "s.yaml", "-o", "a.mp4", "--max-size", "1MB"], "fits only GIFs"),
        (["render", "s.yaml", "--label", "x"], "--label"),
        (["render", "s.yaml", "--check", "--force"], "writes nothing"),
        (["metrics", "s.yaml", "--at", "min_cost"], "needs a scene with costs"),
        (["metrics", SCENES / "confusion_matrix.yaml"], "no data"),
        (["new", "s.yaml"], "already exists"),
        (["new", "t.yaml", "--example", "telco"], "telco_churn"),
    ],
)
def test_bad_input_exits_with_2(arguments, expected, cli, write):
    write("s.yaml", TOY_DATA)
    result = cli(*arguments, status=2)
    assert expected in result.stderr
    assert result.stdout == ""


def test_a_folder_that_cannot_be_made_exits_with_1(cli, write):
    write("taken", "a file")
    assert "cannot write" in cli("render", write("s.yaml", TOY_DATA + QUICK), "-o", "taken/a.gif", status=1).stderr


def test_a_table_is_all_that_render_needs(cli, write):
    result = cli("render", write("predictions.csv", TOY_CSV), "--size", "320x180", "--quiet")
    assert (Path(result.stdout.strip()), result.stderr) == (Path("output/predictions.gif"), "")


def test_metrics_as_json_and_as_a_table(cli, write):
    table = write("t.csv", TOY_CSV)
    others = {"balanced_accuracy": 6 / 7, "mcc": 15 / 525**0.5}
    at = {"threshold": 0.2, "tp": 3, "fp": 2, "fn": 0, "tn": 5, "precision": 0.6, "recall": 1.0, "f1": 0.75}
    at = pytest.approx(at | {"specificity": 5 / 7, "npv": 1, "fpr": 2 / 7, "accuracy": 0.8, "f2": 15 / 17} | others)
    areas = {"average_precision": pytest.approx(TOY_AP), "roc_auc": pytest.approx(6 / 7)}
    assert json.loads(cli("metrics", table, "--at", 0.2, "--json").stdout) == {
        "models": [{"name": "score", "size": 10, "positives": 3, **areas, "at": [at]}]
    }
    lines = cli("metrics", table, "--at", "recall >= 1", "--at", 1).stdout.splitlines()
    assert lines[-2].split()[3:] == ["0.24", "3", "2", "0", "5", "0.6000", "1.0000", "0.7500"]
    assert "undefined" in lines[-1]


def test_repeated_score_compares_models(cli, write):
    table = write("t.csv", "label,a,b\n1,.9,.5\n0,.2,.4\n")
    models = json.loads(cli("metrics", table, "--score", "a", "--score", "b", "--at", "best_f1", "--json").stdout)[
        "models"
    ]
    assert [(model["name"], model["at"][0]["threshold"]) for model in models] == [("a", 0.9), ("b", 0.5)]


@pytest.mark.parametrize("flags", [[], *(["--example", name] for name in SHIPPED)])
def test_new_writes_a_valid_scene_with_its_data_and_schema(flags, cli):
    cli("new", "talk/s.yaml", *flags)
    assert "valid" in cli("validate", "talk").stdout
    assert (
        Path("talk/s.yaml").read_text(encoding="utf-8").startswith("# yaml-language-server: $schema=prviz.schema.json")
    )
    assert Path("talk/prviz.schema.json").is_file()


def test_new_from_a_table_writes_down_what_it_inferred(cli, write, metrics):
    table = write("my data/é.csv", 'true: class,#p\n"a, b",.9\nnull value,.2\n')
    cli("new", "scenes/s.yaml", "--from", table, "--positive", "a, b")
    assert metrics("scenes/s.yaml")["positives"] == 1
    assert cli("validate", "scenes/s.yaml").stderr == ""


def test_new_never_overwrites_data(cli, write):
    mine = write("data/telco_scores.csv", "mine")
    cli("new", "s.yaml", "--example", "telco_churn", status=2)
    assert (mine.read_bytes(), Path("s.yaml").exists()) == (b"mine", False)


def test_the_tests_and_the_processes_that_they_start_import_the_checkout():
    assert Path(prviz.__file__).samefile(ROOT / "prviz/__init__.py")
    # Finding the checkout is not enough, as it may be the installed one too. It must come before any that is installed.
    result = run_python("-S", "-c", "import prviz; print(prviz.__file__)")
    assert Path(result.stdout.strip()).samefile(prviz.__file__), result.stderr
    assert Path(os.environ["PYTHONPATH"].split(os.pathsep)[0]).samefile(ROOT)


def test_light_commands_do_not_import_matplotlib(cli, write):
    write("t.csv", TOY_CSV)
    cli("render", write("s.yaml", "data: {file: t.csv}\n" + QUICK))
    for arguments in (
        ["--help"],
        ["validate", "s.yaml"],
        ["metrics", "s.yaml"],
        ["render", "s.yaml"],
        ["render", ".", "--check"],
    ):
        result = run_python("-X", "importtime", "-m", "prviz", *arguments)
        assert result.returncode == 0
        assert "matplotlib" not in result.stderr


def test_a_matplotlibrc_and_the_default_encoding_change_nothing(cli, write):
    scene = write("s.yaml", TOY_DATA + "language: fr\ntitle: Déjà vu\npanels: [scores, pr_curve]\n" + BRIEF)
    formats = ["--format", "svg", "--format", "html"]
    cli("render", scene, *formats, "-o", "plain")
    write("matplotlibrc", "font.family: serif\nsavefig.bbox: tight\nsvg.fonttype: none\nlines.linestyle: :\n")
    strict = ["-X", "warn_default_encoding", "-W", "error::EncodingWarning:prviz"]
    result = run_python(
        *strict, "-m", "prviz", "render", scene, *formats, env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}
    )
    assert result.returncode == 0, result.stderr
    for name in ("s.svg", "s.html"):
        assert Path("output", name).read_bytes() == Path("plain", name).read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_progress_is_shown_on_a_terminal(write):
    ours, theirs = os.openpty()
    subprocess.run(command("render", write("s.yaml", TOY_DATA + QUICK)), stderr=theirs, check=True, timeout=120)
    shown = os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)
    assert b"] 5/5" in shown
