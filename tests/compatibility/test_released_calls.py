"""The commands, flags, exit statuses and Python calls that released versions document still work."""

import inspect
import json
import tomllib
from importlib import import_module
from importlib.metadata import EntryPoint
from pathlib import Path

import pandas as pd
import pytest
from matplotlib.figure import Figure
from PIL import Image
from support import ROOT

import prviz
from prviz.batch import runs, watch

RELEASED = Path(__file__).with_name("released")
CASES = RELEASED / "every_key/cases.xlsx"
COLUMNS = ["--sheet", "Test", "--label", "outcome", "--positive", "ill", "--weight", "count"]
COLUMNS += ["--score", "old", "--score", "new"]
EXAMPLES = sorted(path.stem for path in RELEASED.glob("scenes/*.yaml"))
SCENE = "data: {labels: [1, 0, 1], scores: [0.9, 0.4, 0.3]}\npanels: matrix\nstory: {to: 0.5}\noutput: {size: 320x180}"


def counts(report):
    return [[tuple(at[key] for key in ("tp", "fp", "fn", "tn")) for at in model["at"]] for model in report["models"]]


def printed_paths(result):
    return [Path(line).as_posix() for line in result.stdout.splitlines()]


def test_render_takes_its_flags(cli):
    looks = ["--size", "400x300", "--language", "fr", "--theme", "dark", "--at", "best_f1"]
    arguments = ["render", CASES, *COLUMNS, *looks, "--format", "png", "--format", "svg"]
    assert printed_paths(cli(*arguments, "--output", "a")) == ["a/cases.png", "a/cases.svg"]
    with Image.open("a/cases.png") as picture:
        assert picture.size == (400, 300)
    assert cli(*arguments, "-o", "a", "--check").stdout == ""
    assert cli(*arguments, "-o", "a", "--quiet").output == ""
    assert printed_paths(cli(*arguments, "-o", "a", "--force", "-q")) == ["a/cases.png", "a/cases.svg"]


def test_render_takes_a_folder_and_writes_to_output(cli, write):
    write("scenes/s.yaml", SCENE)
    written = printed_paths(cli("render", "scenes", "--stops", "--max-size", "1MB"))
    assert written == ["output/s.gif", "output/s-01.png", "output/s-01.mp4", "output/s-stops.pdf"]


def test_metrics_and_new_take_the_column_flags(cli):
    expected = [[(7, 2, 2, 25)], [(8, 5, 1, 22)]]
    assert counts(json.loads(cli("metrics", CASES, *COLUMNS, "--at", "50%", "--json").stdout)) == expected
    assert printed_paths(cli("new", "s.yaml", "--from", CASES, *COLUMNS)) == ["s.yaml", "prviz.schema.json"]
    assert counts(json.loads(cli("metrics", "s.yaml", "--at", "50%", "--json").stdout)) == expected
    assert "best_f1" in cli("metrics", "s.yaml").stdout


def test_the_other_commands(cli):
    for name in EXAMPLES:
        cli("new", f"{name}.yaml", "--example", name)
    cli("new", "plain.yaml")
    assert cli("validate", ".").stdout.count(": valid\n") == len(EXAMPLES) + 1 == 13
    assert cli("--version").stdout == f"prviz {prviz.__version__}\n"
    assert cli("-h").stdout == cli("--help").stdout


def test_exit_statuses(cli, write, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    scene = write("s.yaml", SCENE)
    assert cli("render", scene, "--check", status=1).stdout == f"{Path('output/s.gif')}: missing\n"
    cli("render", scene, "-o", scene / "a.png", status=1)
    assert printed_paths(cli("render", write("bad.yaml", "titel: x"), scene, status=2)) == ["output/s.gif"]
    for arguments in (["validate", "bad.yaml"], ["metrics", "absent.csv"], ["new", scene], ["render", "--unknown"]):
        cli(*arguments, status=2)
    monkeypatch.setattr(watch, "watch", interrupt)
    cli("render", scene, "--watch", status=0)
    monkeypatch.setattr(runs.Batch, "render", interrupt)
    cli("render", scene, status=130)


@pytest.mark.parametrize(
    ("function", "required", "optional"),
    [
        (prviz.animate, ["y_true", "y_score"], ["pos_label", "sample_weight"]),
        (prviz.load, ["path"], []),
        (prviz.Animation.save, ["self", "path"], []),
        (prviz.Animation.figure, ["self"], ["at"]),
        (prviz.Animation.metrics, ["self"], ["at"]),
    ],
)
def test_arguments_keep_their_names_and_order(function, required, optional):
    signature, names = inspect.signature(function), required + optional
    by_name = {name: name for name in names}
    assert signature.bind(*names).arguments == signature.bind(**by_name).arguments == by_name
    signature.bind(*required)
    assert [signature.parameters[name].default for name in optional] == [None] * len(optional)


@pytest.mark.filterwarnings("ignore:prviz")
def test_the_python_calls():
    models = {"a": [0.9, 0.4, 0.3], "b": [0.2, 0.8, 0.7]}
    animation = prviz.animate(["y", "n", "y"], models, "y", [1, 2, 4], at=0.5, title="T", output={"size": "320x180"})
    assert isinstance(animation, prviz.Animation)
    assert counts(animation.metrics()) == counts(animation.metrics("50%")) == [[(1, 0, 4, 2)], [(4, 2, 1, 0)]]
    assert counts(animation.metrics([0, "best_f1"])) == [[(5, 2, 0, 0)] * 2] * 2
    assert animation.save("a.png") == Path("a.png")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert isinstance(animation.figure(0.3), Figure)
    assert counts(prviz.load(str(RELEASED / "scenes/toy_threshold.yaml")).metrics()) == [[(2, 2, 1, 5)]]
    with pytest.warns(UserWarning, match="^prviz: "):
        assert prviz.load(RELEASED / "scenes/data/telco_scores.csv").metrics()["models"][0]["positives"] == 561
    assert {"Animation", "PrvizError", "__version__", "animate", "load"} <= set(prviz.__all__)


def test_errors_keep_their_types(write):
    assert issubclass(prviz.PrvizError, ValueError)
    with pytest.raises(prviz.PrvizError, match="pos_label"):
        prviz.animate(["spam", "ham"], [0.9, 0.2])
    with pytest.raises(OSError, match="cannot write"):
        prviz.load(write("s.yaml", SCENE)).save("s.yaml/a.png")


def test_the_names_that_builders_are_given():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert callable(EntryPoint("prviz", project["scripts"]["prviz"], "").load())
    plugin = EntryPoint("prviz", project["entry-points"]["mkdocs.plugins"]["prviz"], "").load()
    assert plugin().load_config({"cache_dir": "elsewhere"}) == ([], [])
    assert {"sphinx", "mkdocs"} <= project["optional-dependencies"].keys()
    assert callable(import_module("prviz.sphinx").setup)


def test_the_flags_that_0_2_added(cli):
    table, validation = (
        RELEASED.with_name("released_0_2") / f"every_key/{name}.csv" for name in ("test", "validation")
    )
    groups = ["--score", "new", "--by", "site", "--choose-on", validation]
    others = (
        ["sure", "--confidence-in", "predicted"],
        ["p_value", "--lower-is-positive"],
        ["partial", "--drop-missing"],
    )
    for flags in (groups, *(["--score", *each] for each in others)):
        assert counts(json.loads(cli("metrics", table, "--label", "truth", *flags, "--at", "best_f1", "--json").stdout))
    assert printed_paths(cli("language", "nl.toml", "--from", "de")) == ["nl.toml"]
    assert "_extensions/prviz/_extension.yml" in printed_paths(cli("quarto"))
    assert "fraud_review" in cli("new", "--list").stdout


@pytest.mark.filterwarnings("ignore:prviz")
def test_the_python_arguments_that_0_2_added():
    frame = pd.read_csv(RELEASED.with_name("released_0_2") / "every_key/test.csv")
    switches = {"lower_is_positive": False, "drop_missing": True}
    animation = prviz.animate(
        "truth", "sure", data=frame, by="site", confidence_in="predicted", choose_on=frame, **switches
    )
    assert [model["name"] for model in animation.metrics()["models"]] == ["North", "South"]
    figure = prviz.load(RELEASED / "scenes/toy_threshold.yaml", panels=["scores", "pr_curve"]).figure(at=0.3)
    assert [ax.get_label() for ax in figure.axes] == ["scores", "pr_curve"]
