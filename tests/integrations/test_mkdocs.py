import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import QUICK, TOY_CSV, run_python

INLINE = "data: {file: ../../t.csv}\nat: 0.3\noutput: {size: 320x180}\n"


@pytest.fixture
def build(write):
    write("mkdocs.yml", "site_name: Site\nplugins: [prviz]\nmarkdown_extensions: [admonition]\n")
    write("t.csv", TOY_CSV)
    write("docs/index.md", "# Home\n")
    write("docs/guide/s.yaml", "data: {file: ../../t.csv}\n" + QUICK)

    def build(status=0):
        result = run_python("-m", "mkdocs", "build", "--strict")
        assert result.returncode == status, result.stderr
        return result.stdout + result.stderr

    return build


def test_blocks_become_figures_and_are_not_drawn_twice(build, write):
    write(
        "docs/guide/a.md",
        f"# A\n\n```prviz\n{INLINE}```\n\n"
        '!!! note\n    ```prviz alt="<A> *b*" width=50% caption=Sweep\n    s.yaml\n    ```\n\n'
        "~~~prviz format=html\ns.yaml\n~~~\n\n````markdown\n```prviz\nan example\n```\n````\n",
    )
    # A block in a comment is not run, and marks in inline code open no comment.
    write("docs/b.md", "# B\n\n<!--\n```prviz\ntitel: x\n```\n-->\n\n`<!--`\n\n```prviz\nguide/s.yaml\n```\n\n`-->`\n")
    build()
    assert Path("site/b/index.html").read_text(encoding="utf-8").count("<img") == 1
    page = Path("site/guide/a/index.html").read_text(encoding="utf-8")
    assets = [Path("site/guide/a", url) for url in re.findall(r'src="([^"]*assets/prviz[^"]*)"', page)]
    assert [(path.suffix, path.is_file()) for path in assets] == [(".png", True), (".gif", True), (".html", True)]
    for expected in ("2 true positives", 'alt="&lt;A&gt; &#42;b&#42;"', "<figcaption>Sweep", "an example"):
        assert expected in page
    before = {path: path.stat().st_mtime_ns for path in Path(".cache/prviz").iterdir()}
    build()
    assert {path: path.stat().st_mtime_ns for path in Path(".cache/prviz").iterdir()} == before


def test_a_bad_scene_fails_the_build_with_its_line(build, write):
    write("docs/guide/a.md", f"---\ntitle: A\n---\n\n```prviz\n{INLINE}titel: x\n```\n")
    message = build(status=1)
    assert "line 9: titel: unknown key" in message
    assert "Traceback" not in message


def test_serve_follows_data_outside_the_docs_folder_without_looping(build, write):
    write("docs/guide/a.md", f"# A\n\n```prviz\n{INLINE}```\n")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    log = Path("log")
    with log.open("wb") as file:
        server = subprocess.Popen(
            [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", address], stdout=file, stderr=file
        )

    def wait_for(text, count):
        deadline = time.monotonic() + 90
        while log.read_bytes().count(text) < count:
            assert time.monotonic() < deadline, log.read_bytes()
            time.sleep(0.1)

    try:
        wait_for(b"Serving on", 1)
        time.sleep(1)
        write("t.csv", TOY_CSV + "1,0.99\n")
        wait_for(b"Documentation built", 2)
        time.sleep(2)
        assert log.read_bytes().count(b"Building documentation") == 2
        assert len(list(Path(".cache/prviz").glob("*.png"))) == 2
    finally:
        server.kill()
        server.wait()


def block(table, fence="prviz"):
    return f"```{fence}\ndata: {{file: {table}}}\npanels: matrix\nat: 0.3\noutput: {{size: 320x180}}\n```\n"


def published():
    ours = [file.relative_to("docs") for file in Path("docs").rglob("*") if file.is_file()]
    return sorted(file.as_posix() for file in ours if Path("site", file).exists())


def test_a_table_stays_out_of_the_site_unless_a_page_links_to_it(build, write):
    for name in ("secret", "shared é", "old", "other", "braced"):
        write(f"docs/{name}.csv", TOY_CSV)
    blocks = block("secret.csv"), block("shared é.csv"), block("braced.csv", "{ .prviz width=50% }")
    write("docs/a.md", "# A\n\n{}\n{}\n{}\n".format(*blocks) + f"<!--\n{block('old.csv')}[old](old.csv)\n-->\n")
    write("docs/guide/b.md", "# B\n\n[The data](<../shared é.csv>), and [theirs](https://example.org/secret.csv)\n")
    build()
    assert published() == ["other.csv", "shared é.csv"]
    assert Path("site/a/index.html").read_text(encoding="utf-8").count('<figure class="prviz">') == 3
    assert run_python("-m", "mkdocs", "build", "--dirty").returncode == 0
    assert not Path("site/secret.csv").exists()


SCENES_THAT_ARE_NOT_DRAWN = [
    "data: {file: TABLE}",
    "data: {file: TABLE}\ntitel: x",
    "data: {file: TABLE",
    "data:\n\tfile: TABLE",
    "data:\nfile: TABLE",
    "data:\n  file:TABLE",
    "data: TABLE",
    "dat: {file: TABLE}",
    "data: {fiel: TABLE}",
    "data: {file: elsewhere/TABLE}",
    'data: {file: ".\\TABLE"}',
    "data: {file: other.tsv, choose_on: TABLE}",
    "data: {file: TABLE}\ndata: {generate: overlap}",
    "data: {file: TABLE}\n---\ntitle: x",
    '{\n  "data": [{"file": "TABLE"}]\n}',
]
PAGES_THAT_DRAW_NOTHING = [
    "<!--\n```prviz\nSCENE\n```\n-->",
    "<!-- ```prviz\nSCENE\n``` -->",
    "<!--\n~~~ { .prviz }\nSCENE\n-->",
    "```{.wide .prviz}\nSCENE\n```",
    "```Prviz\nSCENE\n```",
]


def test_no_scene_gives_away_its_table_whether_or_not_it_is_drawn_or_valid(build, write):
    for number, scene in enumerate(SCENES_THAT_ARE_NOT_DRAWN):
        write(f"docs/scenes/{number}.yaml", scene.replace("TABLE", write(f"docs/scenes/{number}.csv", TOY_CSV).name))
        for kind, page in enumerate(PAGES_THAT_DRAW_NOTHING):
            table = write(f"docs/{kind} {number}.json", TOY_CSV)
            write(f"docs/{kind}-{number}.md", "# A\n\n" + page.replace("SCENE", scene.replace("TABLE", table.name)))
    write("docs/wide.YML", f"data: {{file: {write('docs/é', TOY_CSV).name}".encode("utf-16"))
    write("docs/escaped.yaml", "data: {file: 'it''s.csv'}")
    write("docs/it's.csv", TOY_CSV)
    write("docs/parts.yaml", "data: {file: run/, ]")
    write("docs/run/fold=1/part-0.parquet", "rows")
    write("docs/rows.yaml", "dat: {labels: [1, 0], scores: [0.9, 0.123456]}")
    write("outside.yaml", f"data: {{file: docs/{write('docs/inside.csv', TOY_CSV).name}")
    write("docs/c.md", "# C\n\n<!--\n```prviz\n../outside.yaml\n```\n```prviz\ndata: {scores: [0.123456]}\n```\n-->\n")
    others = {"api.yaml": "paths:\n  data:\n    file:\n      $ref: pet.json", "pet.json": "{}", "data/a.parquet": "x"}
    for name, content in (others | {"10.csv.txt": "x"}).items():
        write(f"docs/{name}", content)
    assert "scenes/0.csv is left out of the site" in build()
    assert published() == sorted([*others, "10.csv.txt"])
    assert "0.123456" not in Path("site/c/index.html").read_text(encoding="utf-8")


def test_a_cache_among_the_docs_is_refused(build, write):
    write("mkdocs.yml", "site_name: Site\nplugins: [prviz: {cache_dir: docs/cache}]\n")
    assert "cache_dir is in the docs folder" in build(status=1)


def test_a_parent_and_its_table_stay_out_of_the_site_however_they_are_reached(build, write):
    for name in ("block", "sentence", "undrawn"):
        write(f"docs/{name}.csv", TOY_CSV)
        write(f"_{name}.yaml", f"data: {{file: docs/{name}.csv}}\nextends: docs/{name}_style.yaml")
        write(f"docs/{name}_style.yaml", "panels: matrix\nat: 0.3\noutput: {size: 320x180}")
    write("docs/child.yaml", "extends: ../_undrawn.yaml")
    write("docs/lint.yaml", "extends: recommended")
    write("docs/a.md", '# A\n\n```prviz\nextends: ../_block.yaml\n```\n\n`{tp}`{.prviz scene="../_sentence.yaml"}\n')
    build()
    assert published() == ["lint.yaml"]
    assert run_python("-m", "mkdocs", "build", "--dirty").returncode == 0
    assert published() == ["lint.yaml"]


def test_a_sentence_works_wherever_inline_code_does_and_an_example_is_left_alone(build, write):
    sentence = "`{tp} {tp|hit|hits}`{.prviz scene=guide/s.yaml}"
    places = ["## %s", "| a |\n|---|\n| %s |", "- **%s**", "!!! note\n    [%s](index.md)", "A ` tick.\n\n`a` %s"]
    examples = ["`` %s ``", "```markdown\n%s\n```", "<!-- %s -->"]
    others = ["> `{tp}\n> hits`{: scene=guide/s.yaml .prviz }", "`{tp}`{.prviz-not}"]
    write("docs/a.md", "\n\n".join(["# A", *(each % sentence for each in places + examples), *others]))
    build()
    page = Path("site/a/index.html").read_text(encoding="utf-8")
    assert (page.count("<span>2 hits</span>"), page.count("{tp|hit|hits}")) == (len(places) + 1, len(examples))
    for expected in ('<h2 id="2-hits">', "<strong><span>2 hits", "<code>{tp}</code>"):
        assert expected in page


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("`{tp}`{.prviz}", "a sentence names its scene"),
        ("`{tp}`{.prviz guide/s.yaml}", "Write each option as name=value"),
        ("`{tp}`{.prviz scene=absent.yaml}", "absent.yaml: no such file"),
        ("```prviz widht=3\nguide/s.yaml\n```", "Did you mean 'width'"),
    ],
)
def test_a_malformed_sentence_or_option_fails_at_its_line(written, expected, build, write):
    write("docs/a.md", f"# A\n\n{written}\n")
    assert re.search(rf"a\.md, line 3: .*{expected}", build(status=1))
