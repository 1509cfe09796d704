import re
from pathlib import Path

import pytest
from support import QUICK, TOY_CSV, run_python

INLINE = "data: {file: t.csv}\npanels: matrix\nat: 0.3\noutput: {size: 320x180}\n"


def indented(text):
    return "".join(f"   {line}\n" for line in text.splitlines())


@pytest.fixture
def build(write):
    write("docs/conf.py", "extensions = ['myst_parser', 'prviz.sphinx']\nmyst_fence_as_directive = ['prviz']\n")
    write("docs/index.rst", "Home\n====\n\n.. toctree::\n   :glob:\n\n   guide/*\n")
    write("docs/guide/t.csv", TOY_CSV)
    write("docs/guide/s.yaml", "data: {file: t.csv}\n" + QUICK)

    def build(*flags, builder="html", status=0):
        result = run_python("-m", "sphinx", "-W", "-q", "-b", builder, "-d", "doctrees", *flags, "docs", builder)
        assert result.returncode == status, result.stderr
        return result.stderr

    return build


def page(name):
    return Path(f"html/guide/{name}.html").read_text(encoding="utf-8")


def assets(name):
    return [Path("html/guide", url) for url in re.findall(r'src="([^"]*_images/[^"]*)"', page(name))]


def test_pages_in_both_markups_build_in_parallel_follow_their_data_and_serve_latex_too(build, write):
    options = ':alt: A "sweep"\n:width: 50%\n:caption: The *sweep*\n:name: sweep\n'
    write(
        "docs/guide/a.rst",
        f"A\n=\n\n.. prviz:: s.yaml\n{indented(options)}\nSee :ref:`sweep`.\n\n.. prviz::\n\n{indented(INLINE)}",
    )
    write("docs/guide/b.md", f"# B\n\n```prviz\n{INLINE}```\n\n```{{prviz}} s.yaml\n:format: html\n```\n")
    for number in range(6):
        write(f"docs/guide/c{number}.md", "# C\n\n```{prviz} /guide/s.yaml\n:format: mp4\n```\n")
    build("-j", "2")
    assert [[path.suffix for path in assets(name)] for name in ("a", "b", "c5")] == [
        [".gif", ".png"],
        [".png", ".html"],
        [".mp4"],
    ]
    assert all(path.is_file() for name in ("a", "b", "c5") for path in assets(name))
    for expected in (
        'alt="A &quot;sweep&quot;"',
        "width:50%",
        "The <em>sweep</em>",
        'href="#sweep"',
        "2 true positives",
    ):
        assert expected in page("a")

    assert not list(Path("html").rglob("*.csv"))

    def times():
        return {
            path: path.stat().st_mtime_ns for path in [*Path("doctrees/prviz").iterdir(), *Path("html/guide").iterdir()]
        }

    before = times()
    build()
    assert times() == before
    write("docs/guide/t.csv", TOY_CSV + "1,0.99\n")
    build()
    assert "3 true positives" in page("b")
    assert all(path.is_file() for path in assets("b"))

    # LaTeX gets a still of each, even from an HTML build's doctrees.
    build(builder="latex")
    (figure,) = Path("latex").glob("s-*.pdf")
    assert next(Path("latex").glob("*.tex")).read_text(encoding="utf-8").count(figure.stem) == 8


def test_the_projects_language_is_followed_unless_the_scene_sets_one(build, write):
    write("docs/guide/a.md", f"# A\n\n```prviz\n{INLINE}```\n\n```prviz\n{INLINE}language: en\n```\n")
    build("-D", "language=fr")
    assert "2 vrais positifs" in page("a")
    assert "2 true positives" in page("a")


def test_a_bad_scene_is_a_warning_at_its_own_line_on_every_build(build, write):
    write("docs/guide/a.rst", f"A\n=\n\n.. prviz::\n   :alt: x\n\n{indented(INLINE + 'titel: x')}")
    write("docs/guide/b.md", f"# B\n\n```{{prviz}}\n:alt: x\n\n{INLINE}titel: x\n```\n")
    write("docs/guide/c.md", f"# C\n\n```prviz\n{INLINE}titel: x\n```\n")
    for _ in range(2):
        message = build(status=1)
        assert re.search(r"a\.rst:4: WARNING: .*a\.rst, line 11: titel", message)
        assert re.search(r"b\.md:3: WARNING: .*b\.md, line 10: titel", message)
        assert re.search(r"c\.md:3: WARNING: .*c\.md, line 8: titel", message)


def test_a_block_follows_its_parent_and_a_sentence_serves_a_title_and_latex(build, write):
    write("docs/_house.yaml", INLINE.replace("t.csv", "guide/t.csv"))
    write("docs/guide/a.md", "# A\n\n```prviz\nextends: ../_house.yaml\n```\n")
    write("docs/guide/b.md", "# {prviz}`Recall is {recall} </_house.yaml>`\n")
    build()
    assert ("2 true positives" in page("a"), "<title>Recall is 67%" in page("b")) == (True, True)
    write("docs/_house.yaml", INLINE.replace("t.csv", "guide/t.csv").replace("0.3", "0.2"))
    build()
    assert "3 true positives" in page("a")
    write("docs/guide/c.md", "# C\n\n{prviz}`Recall is {recall}`\n")
    assert re.search(r"c\.md:3: ERROR: a sentence ends with its scene", build(builder="latex", status=1))
    assert r"Recall is 100\%" in next(Path("latex").glob("*.tex")).read_text(encoding="utf-8")
