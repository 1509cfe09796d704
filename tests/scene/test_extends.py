"""A scene that starts from another."""

import json
import os
from pathlib import Path

import jsonschema
import pytest
from PIL import Image
from ruamel.yaml import YAML
from support import LABELS, SCORES, TOY_CSV, TOY_DATA

import prviz
from prviz.batch import watch
from prviz.batch.console import Console
from prviz.batch.runs import Batch
from prviz.batch.stamps import fingerprint
from prviz.batch.starters import schema_text
from prviz.scene.loading import Request, load_scene

HOUSE = """\
title: House
data: {file: t.csv, label: label, score: score}
words: {items: {en: patients, fr: malades}, positive: Sick}
theme: {base: dark, positive: tomato}
costs: {fp: 1, fn: 10}
axis: {scale: linear, to: 1}
panels: [matrix]
at: 0.3
output: {size: 320x180, path: house.png, loop: false}
"""


@pytest.fixture(autouse=True)
def house(write):
    write("t.csv", TOY_CSV)
    return write("_house.yaml", HOUSE)


@pytest.fixture
def child(write):
    return lambda text="", **flags: load_scene(Request(write("s.yaml", f"extends: _house.yaml\n{text}"), flags)).scene


@pytest.fixture
def refusal(cli, write):
    return lambda text: cli("validate", write("s.yaml", text), status=2).stderr


def test_five_blocks_merge_and_other_keys_are_replaced(child, write):
    scene = child(
        "title: Mine\ndata: {name: Ours}\nwords: {items: people}\ntheme: {negative: blue}\ncosts: {fn: 5}\n"
        "axis: {from: 0}\noutput: {formats: svg}"
    )
    whole = (
        "title: Mine\ndata: {file: t.csv, label: label, score: score, name: Ours}\n"
        "words: {items: people, positive: Sick}\ntheme: {base: dark, positive: tomato, negative: blue}\n"
        "costs: {fp: 1, fn: 5}\naxis: {from: 0}\npanels: [matrix]\nat: 0.3\n"
        "output: {size: 320x180, loop: false, formats: svg}"
    )
    assert scene == load_scene(Request(write("whole.yaml", whole))).scene


def test_a_block_merges_only_with_a_mapping(child):
    scene = child("theme: light\ndata: [{generate: uniform}]")
    assert (scene.theme.background, scene.data[0].generate) == ("#ffffff", "uniform")


def test_null_removes_a_key_and_a_grandchild_may_give_it_again(child, write):
    scene = child("title: null\nsubtitle: ~\ncosts: null\nat: null\nwords: {positive: null}\noutput: {loop: null}")
    assert (scene.title, scene.costs, scene.is_still, scene.words.positive) == (None, None, False, None)
    assert (scene.words.items, scene.output.loop) == ("patients", True)
    grandchild = load_scene(Request(write("g.yaml", "extends: s.yaml\ncosts: {fp: 2, fn: 3}"))).scene
    assert (grandchild.title, grandchild.costs.fn, grandchild.words.items) == (None, 3, "patients")
    assert child("data: {file: null, label: null, score: null, generate: uniform}").data[0].generate == "uniform"


@pytest.mark.parametrize("motion", ["at: 0.5", "sweep: {steps: 3}", "story: [{to: 0.5}]"])
@pytest.mark.parametrize("inherited", ["at: 0.1", "sweep: {seconds: 3}", "story: explain"])
def test_a_motion_replaces_any_other(motion, inherited, child, write):
    write("_house.yaml", TOY_DATA + inherited)
    assert fingerprint(child(motion)) == fingerprint(load_scene(Request(write("a.yaml", TOY_DATA + motion))).scene)


def test_flags_and_the_pages_language_come_after_the_parent(child):
    scene = child(theme="light", at="0.5", size="800x600")
    assert (scene.theme.background, scene.theme.positive, scene.at.value) == ("#ffffff", "#ff6347", 0.5)
    languages = [load_scene(Request(Path("s.yaml"), locale=code)).scene.language.code for code in ("fr_CA", "de")]
    assert languages == ["fr", "en"]


def test_each_path_starts_from_the_file_that_holds_it(cli, write):
    write("team/look/_look.yml", "theme: {base: brand.yaml}\nlogo: logo.png\nlanguage: nl.toml")
    write("team/look/brand.yaml", "base: dark")
    Image.new("RGB", (8, 8)).save("team/look/logo.png")
    cli("language", "team/look/nl.toml")
    write("team/_house.yaml", "extends: look\\_look.yml\ndata: {file: t.csv, choose_on: t.csv}\noutput: {path: a/}")
    write("team/t.csv", TOY_CSV)
    write("mine/t.csv", TOY_CSV + "1,0.99\n")
    scene = write("mine/s.yaml", "extends: ../team/_house.yaml\ndata: {file: t.csv}\ntheme: {ink: white}\nat: best_f1")
    read = {Path(os.path.relpath(file)).as_posix() for file in load_scene(Request(scene)).files}
    looks = {f"team/look/{name}" for name in ("_look.yml", "brand.yaml", "logo.png", "nl.toml")}
    assert read == {"mine/s.yaml", "mine/t.csv", "team/_house.yaml", "team/t.csv", *looks}
    assert cli("render", scene).stdout == f"{Path('output/s.png')}\n"
    assert cli("metrics", scene, "--text", "{size}").stdout == "11\n"
    inline = Request(Path("mine/page.md"), inline="extends: ../team/_house.yaml")
    assert load_scene(inline).scene.data[0].file.samefile("team/t.csv")


def test_python_overrides_a_parents_keys_or_gives_the_parent(write):
    scene = write("in/s.yaml", "extends: ../_house.yaml")
    assert prviz.load(scene, at=0.5, costs={"fp": 2, "fn": 7}).text("{cost}") == "9"
    assert prviz.load(write("in/u.csv", TOY_CSV + "1,0\n"), extends="_house.yaml").text("{size}, {cost}") == "11, 22"
    assert prviz.animate(LABELS[:4], SCORES[:4], extends=Path("_house.yaml")).text("{size}, {cost}") == "4, 2"
    with pytest.raises(prviz.PrvizError, match="data: is required"):
        prviz.load(scene, extends=None)
    with pytest.raises(prviz.PrvizError, match=r"extends: absent\.yaml: no such file"):
        prviz.animate(LABELS, SCORES, extends="absent.yaml")


def test_mistakes_are_shown_in_the_file_and_at_the_line_that_hold_them(refusal, write):
    write("_top.yaml", "\n\n\n\nwords: {itmes: x}\npanels: [matrix, pr_curv]")
    write("_house.yaml", "extends: _top.yaml\ncosts:\n  fp: -1\n  fn: -1")
    message = refusal(f"extends: _house.yaml\n{TOY_DATA}costs: {{fn: -2}}\nwords: {{item: y}}")
    assert "_top.yaml, line 5: words.itmes: unknown key. Did you mean 'items'?\n    words: {itmes: x}\n" in message
    assert "_top.yaml, line 6: panels[2]: 'pr_curv'" in message
    assert "_house.yaml, line 3: costs.fp: should be" in message
    assert "s.yaml, line 3: costs.fn: should be" in message
    assert message.count(", line ") == 4


@pytest.mark.parametrize(
    ("parent", "own", "expected"),
    [
        ("\ndata: {file: absent.csv}", "data: {by: x}", "_house.yaml, line 2: data.file: absent.csv: no such file"),
        ("data: {file: t.csv}", "data: {by: x}", "s.yaml, line 2: data.by"),
        (TOY_DATA + "\nat: flagged <= 0", "", "_house.yaml, line 3: at: no score"),
        (TOY_DATA + "caption: '{cost}'\ncosts: {fp: 1, fn: 1}", "costs: null", "_house.yaml, line 2: caption"),
        (TOY_DATA + "panels: [roc, roc]", "panels: pr_curv", "s.yaml, line 2: panels: 'pr_curv'"),
        ("title: a\ntitle: b", "title: c", "_house.yaml, line 2: title: appears twice"),
        ("\ntitle: [", "", "_house.yaml, line 2: this is not valid YAML"),
        ("# nothing", "", "_house.yaml: the scene is empty"),
        ("title: a", "", "s.yaml: data: is required"),
        (HOUSE, "titel: null", "s.yaml, line 2: titel: unknown key"),
        (HOUSE, "theme:\n  positive: #ff0000", "s.yaml, line 3: theme.positive: has no value"),
        (HOUSE, "costs: {fn: null}", "s.yaml, line 2: costs.fn: is required"),
        (HOUSE, "at: 0.5\nsweep: {}", "s.yaml, line 3: sweep: cannot be used with at"),
        ("\nextends: s.yaml", "", "line 1: extends: makes a circle: _house.yaml, s.yaml, _house.yaml."),
        ("\nextends: in/../_house.yaml", "", "_house.yaml, line 2: extends: makes a circle"),
        ("\nextends: _huose.yaml", "", "_house.yaml, line 2: extends: _huose.yaml: no such file. Did you mean '_house"),
        ("extends: https://example.org/a.yaml", "", "is a URL, and a scene opens none"),
        ("extends: [a.yaml, b.yaml]", "", "extends: expected the path of one .yaml file; got a list"),
        ("extends: t.csv", "", "extends: expected the path of one .yaml file; got 't.csv'"),
        ("extends:", "", "extends: expected the path of one .yaml file; got nothing"),
    ],
)
def test_refusals(parent, own, expected, refusal, write):
    write("in/file", "")
    write("_house.yaml", parent)
    assert expected in refusal(f"extends: _house.yaml\n{own}")


def test_a_chain_has_up_to_twenty_parents(refusal, write):
    for number in range(1, 21):
        write(f"_{number}.yaml", f"extends: _{number - 1 or 'house'}.yaml")
    assert prviz.load("_20.yaml").text("{tp}") == "2"
    assert "_1.yaml, line 1: extends: makes a chain of more than 20" in refusal("extends: _20.yaml")


def test_a_folders_run_skips_the_parent_and_an_edit_to_it_makes_the_children_stale(cli, write):
    write("a.yaml", "extends: _house.yaml")
    write("b.yaml", "extends: _house.yaml\ntitle: B")
    assert sorted(Path(line).name for line in cli("render", ".").stdout.split()) == ["a.png", "b.png"]
    cli("render", ".", "--check")
    write("_house.yaml", HOUSE.replace("House", "Home"))
    assert cli("render", ".", "--check", status=1).stdout == f"{Path('output/a.png')}: out of date\n"


def test_a_watch_follows_a_parent_even_one_that_is_missing_at_first(write, capsys):
    saves = [HOUSE, HOUSE.replace("House", "Our home")]

    def idle():
        if not saves:
            raise KeyboardInterrupt
        write("_new.yaml", saves.pop())

    with pytest.raises(KeyboardInterrupt):
        watch.watch(Batch([write("s.yaml", "extends: _new.yaml")], {}, None, Console()), False, idle)
    said = capsys.readouterr()
    assert (said.err.count("no such file"), said.out.count("s.png")) == (1, 2)


def test_no_output_replaces_a_parent(cli, write, house):
    os.link(house, "figure.svg")
    scene = write("s.yaml", "extends: _house.yaml")
    assert "is an input" in cli("render", scene, "-o", "figure.svg", status=2).stderr
    assert "not a format" in cli("render", scene, "-o", house, status=2).stderr
    with pytest.raises(prviz.PrvizError, match="is an input"):
        prviz.load(scene).save("figure.svg")
    assert house.read_text(encoding="utf-8") == HOUSE


@pytest.mark.parametrize(
    ("keys", "as_a_child", "alone"),
    [
        ("title: Mine", True, True),
        ("data: {by: month}", True, False),
        ("costs: {fn: 5}", True, False),
        ("data: [{by: month}]", False, False),
        ("data: {yb: month}", False, False),
        ("{panels: null, data: {file: t.csv, label: null}, output: {loop: null}}", True, True),
    ],
)
def test_the_schema_accepts_a_child_that_leaves_keys_to_its_parent(keys, as_a_child, alone):
    is_valid, written = jsonschema.Draft202012Validator(json.loads(schema_text())).is_valid, YAML().load(keys)
    assert (is_valid({"extends": "_house.yaml", **written}), is_valid(written)) == (as_a_child, alone)
