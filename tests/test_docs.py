"""The examples in the docs run, and print what the docs say."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

from support import LABELS, ROOT, SCENES, SCORES, SHIPPED, clip_of, texts_in

import prviz
from prviz.panels import PANELS


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.MULTILINE | re.DOTALL)


def test_the_data_page(cli, write):
    for name, content in zip(("predictions.csv", "grouped.csv"), blocks("data.md", "text"), strict=True):
        write(name, content)
    for session in blocks("data.md", "console"):
        for line, expected in re.findall(r"\$ prviz (.*)\n([^$]*)", session):
            assert cli(*shlex.split(line)).stdout.replace("\\", "/") == expected


def test_the_python_page():
    shutil.copytree(SCENES, "scenes")
    exec("\n".join(blocks("python.md", "python")), {})
    assert all(Path(name).is_file() for name in ("patients.gif", "models.svg", "churn.png"))


def test_the_architecture_pages_panel(monkeypatch):
    names = {}
    exec(blocks("architecture.md", "python")[0], names)
    monkeypatch.setitem(PANELS, "flagged", names["FlaggedPanel"])
    with clip_of(prviz.animate(LABELS, SCORES, panels=["flagged"], at=0.3)) as clip:
        assert {"Flagged", "4"} <= set(texts_in(clip.renderer.figure_at(clip.frames[0])))


def test_each_scene_shown_is_the_one_drawn():
    assert blocks("stories.md", "yaml") == blocks("stories.md", "prviz")


def test_the_scene_reference_is_current():
    assert read("scene.md") == runpy.run_path(str(ROOT / "docs/reference.py"))["reference"]()


def test_the_gallery_has_every_scene():
    assert sorted(re.findall(r"\{prviz\} \.\./scenes/(\w+)\.yaml", read("gallery.md"))) == SHIPPED


def test_the_readmes_pictures_exist_and_are_light():
    pictures = [
        ROOT / name for name in re.findall(r"\((output/[^)]+)\)", (ROOT / "README.md").read_text(encoding="utf-8"))
    ]
    assert 0 < sum(picture.stat().st_size for picture in set(pictures)) < 6_000_000
