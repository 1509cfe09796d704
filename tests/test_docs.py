"""The examples in the docs run, and print what the docs say."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
from sphinx.application import Sphinx
from sphinx.search import js_index
from sphinx.util.docutils import docutils_namespace
from support import LABELS, ROOT, SCORES, SHIPPED, one, still_marks, texts_in

import prviz
from prviz.panels import PANELS


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.MULTILINE | re.DOTALL)


def run_sessions(cli, page):
    commands = [each for session in blocks(page, "console") for each in re.findall(r"\$ prviz (.*)\n([^$]*)", session)]
    assert commands
    for line, expected in commands:
        assert cli(*shlex.split(line)).stdout.replace("\\", "/") == expected


def test_the_data_page(cli, write):
    for name, content in zip(("predictions.csv", "grouped.csv"), blocks("data.md", "text"), strict=True):
        write(name, content)
    run_sessions(cli, "data.md")


def test_the_tutorial_writes_the_files_that_it_names(cli, write):
    still, story = (scene + "output: {size: 320x180}\n" for scene in blocks("tutorial.md", "yaml figure"))
    write("churn.yaml", story)
    for line in "".join(blocks("tutorial.md", "sh")).splitlines():
        cli(*shlex.split(line)[1:], *(["--size", "320x180"] if "--explain" in line else []))
    cli("render", write("churn.yaml", still))
    run_sessions(cli, "tutorial.md")
    named = set(re.findall(r"`(?:output/)?([\w-]+\.(?:gif|mp4|png|pdf|html|pptx))`", read("tutorial.md")))
    assert named == {"churn.pptx", *(file.name for file in Path("output").iterdir())}
    assert Path("churn.pptx").is_file() and Path("lesson.pptx").is_file()


def test_the_python_page(cli):
    cli(*shlex.split(blocks("python.md", "sh")[0])[1:])
    exec("\n".join(blocks("python.md", "python")), {})
    assert all(Path(name).is_file() for name in ("patients.gif", "models.svg", "churn.png", "report.png"))


def test_the_walk_from_a_model_to_a_slide(write):
    names = {}
    exec("\n".join(blocks("decision.md", "python")), names)
    test, point = names["test"], names["point"]
    reviewed = test["score"] >= point["threshold"]
    assert point["cost"] == pytest.approx(8 * reviewed.sum() + test["amount"][(test["fraud"] == 1) & ~reviewed].sum())
    assert Path("decision.png").is_file() and Path("decision.pdf").is_file()
    for name in ("test", "validation"):
        names[name].to_csv(f"{name}.csv")
    from_files = prviz.load(write("scene.yaml", blocks("decision.md", "yaml")[0])).metrics()["models"][0]["at"][0]
    assert from_files["cost"] == pytest.approx(point["cost"])


def test_the_architecture_pages_panel(monkeypatch):
    names = {}
    exec(blocks("architecture.md", "python")[0], names)
    monkeypatch.setitem(PANELS, "flagged", names["PANEL"])

    def said(scores=SCORES, **motion):
        return set(texts_in(still_marks(prviz.animate(LABELS, scores, panels=["flagged"], **motion))))

    assert {"How many we call", "4"} <= said(at=0.3)
    bars = [one(still_marks(prviz.animate(LABELS, SCORES, panels="flagged", at=at)), "flagged.bar") for at in (0.3, 0)]
    assert bars[0].box.width / bars[1].box.width == pytest.approx(0.4)
    assert {"4", "?"} & said(story=[{"to": 0.3, "hide": "tp"}]) == {"?"}
    with pytest.raises(prviz.PrvizError, match="the flagged panel shows one model"):
        said({"a": SCORES, "b": SCORES[::-1]}, at=0.3)


def test_the_scene_reference_is_current():
    assert read("scene.md") == runpy.run_path(str(ROOT / "docs/reference.py"))["reference"]()


def test_each_key_of_the_reference_has_an_anchor_and_a_whole_row():
    rows = [line for line in read("scene.md").splitlines() if line.startswith("| <a ")]
    anchors = re.findall(r'id="([^"]+)"', read("scene.md"))
    assert {"scene-title", "output-for", "story-hide", "words-fp", "kind-by_group", "value-saving"} <= set(anchors)
    assert len(set(anchors)) == len(rows)
    for table in re.findall(r"(?m)(?:^\|.*\n)+", read("scene.md")):
        assert len({len(re.findall(r"(?<!\\)\|", row)) for row in table.splitlines()}) == 1


def test_a_search_for_a_key_leads_to_its_row(write):
    extension = runpy.run_path(str(ROOT / "docs/extension.py"))
    write("docs/conf.py", "extensions = ['myst_parser']\nroot_doc = 'scene'")
    write("docs/scene.md", read("scene.md"))
    with docutils_namespace():
        site = Sphinx("docs", "docs", "site", "doctrees", "html", status=None, warning=None)
        site.connect("env-updated", extension["index_keys"])
        site.build()
    index = js_index.loads(Path("site/searchindex.js").read_text(encoding="utf-8"))
    found = {(prefix, name): anchor for prefix, entries in index["objects"].items() for *_, anchor, name in entries}
    assert found["", "extends"] == "scene-extends"
    assert found["data", "choose_on"] == "file-choose_on"
    assert found["output", "max_size"] == "output-max_size"
    assert found["", "by_group"] == "kind-by_group"


@pytest.mark.parametrize(("word", "page"), [("CSV", "data.md"), ("Excel", "data.md"), ("PowerPoint", "publishing.md")])
def test_a_search_leads_first_to_the_page_that_answers_it(word, page):
    """Sphinx ranks a page with the word in a heading above the others."""
    pages = [each.name for each in (ROOT / "docs").glob("*.md")]
    assert [name for name in pages if re.search(rf"(?m)^#+ .*\b{word}\b", read(name))] == [page]


def test_no_page_needs_the_clones_scenes_for_a_command():
    pages = [page.name for page in (ROOT / "docs").glob("*.md")]
    commands = "".join(block for page in pages for block in blocks(page, "(?:sh|python|console)"))
    assert not [name for name in SHIPPED if f"scenes/{name}" in commands]


def test_the_gallery_has_every_scene():
    assert sorted(re.findall(r"\(\.\./scenes/(\w+)\.yaml\)", read("gallery.md"))) == SHIPPED


def test_the_readmes_links_lead_to_files():
    links = re.findall(r"\]\(([^)#]+)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert "docs/install.md" in links
    assert [link for link in links if not (ROOT / link).exists()] == []


def test_the_readmes_pictures_exist_and_are_light():
    pictures = [
        ROOT / name for name in re.findall(r"\((output/[^)]+)\)", (ROOT / "README.md").read_text(encoding="utf-8"))
    ]
    assert 0 < sum(picture.stat().st_size for picture in set(pictures)) < 6_000_000
