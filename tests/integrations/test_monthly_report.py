"""The job of docs/report.md, with that page's own files, in each real builder."""

import os
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest
from support import ROOT

HOW_TO = (ROOT / "docs/report.md").read_text(encoding="utf-8")
HOUSE, TREND, NEWEST = re.findall(r"(?ms)^```yaml\n(.*?)^```", HOW_TO)
[MARKDOWN] = re.findall(r"(?ms)^````markdown\n(.*?)^````", HOW_TO)
[RST] = re.findall(r"(?ms)^```rst\n(.*?)^```", HOW_TO)
MYST = re.sub(r"\.\. prviz:: (.*)", r"```{prviz} \1\n```", RST).replace(":prviz:", "{prviz}")
HEADING = "Report\n======\n\n"
ODD_NAME = "<b>*x*_y_ `z` [a](b) &amp; -- 'c' {{< d >}} @e $f$ \\"
QUARTO = shutil.which("quarto")
SPHINX = [sys.executable, "-m", "sphinx", "-q", "-j", "2", "-d", "cache", "docs", "site"]


class Sphinx:
    page, text, built, cache, command = "docs/index.rst", RST, "site/index.html", "cache/prviz", SPHINX
    sentence = ":prviz:`%s <%s>`"

    def set_up(self, write, cli, language):
        write("docs/conf.py", f"extensions = ['myst_parser', 'prviz.sphinx']\nlanguage = {language!r}")


class MyST(Sphinx):
    page, text, sentence = "docs/index.md", MYST, "{prviz}`%s <%s>`"


class MkDocs:
    page, text, built, cache = "docs/index.md", MARKDOWN, "site/index.html", ".cache/prviz"
    command = (sys.executable, "-m", "mkdocs", "build", "--strict")
    sentence = "`%s`{.prviz scene=%s}"

    def set_up(self, write, cli, language):
        theme = f"theme: {{name: mkdocs, language: {language}}}"
        write("mkdocs.yml", f"site_name: Site\nplugins: [prviz]\nmarkdown_extensions: [attr_list, smarty]\n{theme}")


class Quarto(MkDocs):
    page, built, cache, command = "docs/index.qmd", "site/docs/index.html", ".quarto/prviz", (QUARTO, "render")

    def set_up(self, write, cli, language):
        cli("quarto")
        project = "project: {output-dir: site}\nfilters: [prviz]\nformat: {html: {minimal: true}}"
        write("_quarto.yml", f"{project}\nlang: {language}")


@pytest.fixture(
    params=[Sphinx, MyST, MkDocs, pytest.param(Quarto, marks=pytest.mark.skipif(not QUARTO, reason="needs Quarto"))]
)
def builder(request):
    return request.param()


def build(builder, status=0):
    environment = os.environ | {"QUARTO_PYTHON": sys.executable}
    result = subprocess.run(builder.command, capture_output=True, encoding="utf-8", env=environment, timeout=200)
    assert (result.returncode, "Traceback" in result.stderr) == (status, False), result.stderr
    return result.stderr if status else Path(builder.built).read_text(encoding="utf-8")


def prose_in(page):
    return " ".join(unescape(re.sub("<[^>]*>", "", page)).split())


def month(name, caught):
    """Of ten frauds. It has two false alarms."""
    scores = [(1, 0.9)] * caught + [(1, 0.3)] * (10 - caught) + [(0, 0.6)] * 2 + [(0, 0.1)] * 20
    return "".join(f"{name},{label},{score}\n" for label, score in scores)


def test_a_new_month_changes_the_figures_and_the_sentences_and_then_nothing_is_drawn(builder, write, cli):
    def figures_in(page):
        paths = {Path(builder.built).parent / url for url in re.findall(r'<img src="([^"]*\.png)"', page)}
        assert len(paths) == 2
        return {path.read_bytes() for path in paths}

    def cache():
        return {path: path.stat().st_mtime_ns for path in Path(builder.cache).iterdir()}

    builder.set_up(write, cli, "en")
    table = "month,label,score\n" + month("2026-02", 8) + month("2026-01", 10)
    write("data/scores.csv", table)
    for name, scene in {"_house": HOUSE, "trend": TREND, "newest": NEWEST}.items():
        write(f"scenes/{name}.yaml", scene)
    write(builder.page, HEADING + builder.text)
    page = build(builder)
    assert "Recall went from 100% in 2026-01 to 80% in 2026-02." in prose_in(page)
    assert "In 2026-02, we missed 2 frauds and saved €944." in prose_in(page)
    first = figures_in(page)

    write("data/scores.csv", table + month("2026-03", 9))
    page = build(builder)
    assert "Recall went from 100% in 2026-01 to 90% in 2026-03." in prose_in(page)
    assert "In 2026-03, we missed 1 fraud and saved €1,064." in prose_in(page)
    assert "Results for 2026-03" in page
    second = figures_in(page)
    assert not first & second

    drawn = cache()
    assert (figures_in(build(builder)), cache()) == (second, drawn)
    assert not [file for file in Path("site").rglob("*") if file.suffix in (".csv", ".yaml")]


def test_sentences_stay_text_follow_a_parent_and_fail_at_their_line(builder, write, cli):
    def write_page(template):
        sentences = [builder.sentence % (each, "s.yaml") for each in ("{model@1} <= {{{recall@1}}}", template)]
        write(builder.page, f"{HEADING}A paragraph,\n{sentences[0]} and\n{sentences[1]}.\n")

    builder.set_up(write, cli, "fr")
    write("docs/t.csv", "group,label,score\n" + month(ODD_NAME, 8) + month("b", 5))
    write("docs/_house.yaml", "data: {file: t.csv, by: group}\nat: 0.5")
    write("docs/s.yaml", "extends: _house.yaml")
    write_page("{tp@2} of\n{positives@2}")
    assert f"A paragraph, {ODD_NAME} <= {{80 %}} and 5 of 10." in prose_in(build(builder))
    assert not [file for file in Path("site").rglob("*") if file.suffix in (".csv", ".yaml")]

    write("docs/_house.yaml", "data: {file: t.csv, by: group}\nat: 0.2\nlanguage: en")
    assert "{100%}" in prose_in(build(builder))

    write_page("{cost}")
    for _ in range(2 if isinstance(builder, Sphinx) else 1):  # it keeps what it has read
        assert re.search(r"index\.\w+(:|, line )6: .*\{cost\} needs costs", build(builder, status=1))
