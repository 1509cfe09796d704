"""Scenes written for each released version still open, render and give the same numbers."""

import json
import shutil
from pathlib import Path

import jsonschema
import pytest
from PIL import Image
from ruamel.yaml import YAML

from prviz.core.intervals import AREAS

RELEASED = Path(__file__).with_name("released")
RELEASES = (RELEASED, RELEASED.with_name("released_0_2"), RELEASED.with_name("released_0_3"))
SCENES = {
    f"{release.name}/{path.stem}": path
    for release in RELEASES
    for path in sorted(release.glob("*/*.yaml"))
    if path.stem != "brand"
}
SCHEMAS = [json.loads((release / "scenes/prviz.schema.json").read_bytes()) for release in RELEASES]
METRICS = {f"{release.name}/{path.stem}": path for release in RELEASES for path in sorted(release.glob("metrics/*"))}
UPGRADES = {"released/story": ["--weights-are-counts"]}
"""The changelog's steps, for scenes that would otherwise give a wrong result."""
POINTS = ["0.3", "50%", "recall >= 0.8", "flagged <= 25%", "best_f1", "> 100%"]


def assert_keeps(old, new, where=""):
    """`new` may have more keys. Only the last digits of a sum may differ."""
    if isinstance(old, dict):
        assert old.keys() <= new.keys(), where
        # The areas' intervals were too narrow or too wide, and now come from other methods.
        for key in old.keys() - set(AREAS if where.endswith("/intervals") else ()):
            assert_keeps(old[key], new[key], f"{where}/{key}")
    elif isinstance(old, list):
        for index, pair in enumerate(zip(old, new, strict=True)):
            assert_keeps(*pair, f"{where}/{index}")
    else:
        assert type(new) is type(old), where
        is_sum = isinstance(old, float) and not where.endswith("threshold")
        assert new == (pytest.approx(old, rel=1e-12, abs=0) if is_sum else old), where


def vocabulary(schema, node=None, path=()):
    """The path of every key that a schema allows, and of every named choice."""
    node = schema if node is None else node
    found = {(*path, f"={choice}") for choice in node.get("enum", [])}
    if "$ref" in node:
        found |= vocabulary(schema, schema["$defs"][node["$ref"].split("/")[-1]], path)
    for branch in [*node.get("anyOf", []), *node.get("oneOf", []), *filter(None, [node.get("items")])]:
        found |= vocabulary(schema, branch, path)
    for key, inner in node.get("properties", {}).items():
        found |= {(*path, key)} | vocabulary(schema, inner, (*path, key))
    return found


def keys_in(value, path=()):
    if isinstance(value, list):
        return set().union(*(keys_in(item, path) for item in value))
    if isinstance(value, dict):
        return set().union(*({(*path, key)} | keys_in(item, (*path, key)) for key, item in value.items()))
    return set()


def read(scene):
    return YAML(typ="safe").load(scene)


def test_the_scenes_use_every_released_key():
    def wherever_the_panel_is(path):
        return tuple(key for key in path if key not in ("rows", "columns", "order")) if len(path) > 2 else path

    used = {wherever_the_panel_is(path) for scene in SCENES.values() for path in keys_in(read(scene))}
    keys = {wherever_the_panel_is(path) for path in vocabulary(SCHEMAS[-1]) if not path[-1].startswith("=")}
    assert {("data", "sheet"), ("panels", "pr_curve", "band")} < keys
    assert keys - used == set()


@pytest.mark.parametrize("released", SCHEMAS, ids=[release.name for release in RELEASES])
def test_editors_accept_every_released_key_and_scene(released, cli):
    schema = json.loads(cli("schema").stdout)
    assert {path for path in vocabulary(released) - vocabulary(schema) if path[0] != "language"} == set()
    before, now = jsonschema.Draft202012Validator(released), jsonschema.Draft202012Validator(schema)
    scenes = [scene for scene in map(read, SCENES.values()) if before.is_valid(scene)]
    assert len(scenes) > 12
    for scene in [*scenes, *({"panels": "outcomes", "language": code} for code in ("en", "fr"))]:
        now.validate(scene)


@pytest.mark.parametrize(("name", "path"), METRICS.items(), ids=METRICS)
def test_each_number_keeps_its_value(name, path, cli):
    name, _, at_points = name.partition(".")
    flags = [word for point in POINTS for word in ("--at", point)] if at_points else []
    flags += UPGRADES.get(name, [])
    if name == "released/logits" and at_points:  # a percentage on logits is refused, and this is the upgrade step
        assert "or 0.5 if that is meant" in cli("metrics", SCENES[name], *flags, status=2).stderr
        flags = [{"50%": "0.5", "> 100%": "> 1"}.get(word, word) for word in flags]
    old = json.loads(path.read_bytes())
    if read(SCENES[name]).get("story") == "explain":  # the built-in lesson chooses its own stops
        flags = [word for entry in old["models"][0]["at"] for word in ("--at", repr(entry["threshold"]))]
    assert_keeps(old, json.loads(cli("metrics", SCENES[name], "--json", *flags).stdout))


def content_of(scene):
    """Its bytes, and those of every file that it could read."""
    others = sorted(path for path in scene.parent.rglob("*.*") if path.suffix not in (".yaml", ".json"))
    return tuple(path.read_bytes() for path in [scene, *others, *scene.parent.glob("brand.yaml")])


# A scene that several releases shipped unchanged is drawn once.
DISTINCT = {content_of(path): name for name, path in SCENES.items() if name != "released/story"}


@pytest.mark.parametrize("name", DISTINCT.values())
def test_each_scene_renders(name, cli):
    cli("render", SCENES[name], "-o", "still.png", "--size", "480x270")
    with Image.open("still.png") as picture:
        assert picture.size == (480, 270)
        assert len(picture.getcolors(480 * 270)) > 20


def test_a_story_writes_the_same_files(cli):
    shutil.copytree(RELEASED / "every_key", "talk")
    stops = ["01", "02-wide", "03-strict", "04", "05", "06", "07", "08"]
    names = [f"story.{kind}" for kind in ("gif", "mp4", "webp", "html", "png", "svg", "pdf")]
    names += [f"story-{stop}.{kind}" for stop in stops for kind in ("png", "mp4")] + ["story-stops.pdf"]
    assert "weights_are_counts" in cli("render", "talk/story.yaml", status=2).stderr
    printed = cli("render", "talk/story.yaml", *UPGRADES["released/story"]).stdout.splitlines()
    assert sorted(map(Path, printed)) == sorted(Path("talk/figures").iterdir())
    assert sorted(Path(line).name for line in printed) == sorted(names)


@pytest.mark.parametrize("code", ["lb", "nl"])
def test_a_released_language_file_draws_the_lesson(code, cli):
    folder = RELEASES[2] / "every_key"
    cli(
        "render",
        folder / "own_language.yaml",
        "--language",
        folder / f"{code}.toml",
        "-o",
        "a.png",
        "--size",
        "360x640",
    )
    with Image.open("a.png") as picture:
        assert len(picture.getcolors(360 * 640)) > 20
