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
    build()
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


def test_a_table_stays_out_of_the_site_unless_a_page_links_to_it(build, write):
    def block(name):
        write(f"docs/{name}.csv", TOY_CSV)
        return f"```prviz\ndata: {{file: {name}.csv}}\nat: 0.3\noutput: {{size: 320x180}}\n```\n"

    write("docs/other.csv", TOY_CSV)
    write("docs/a.md", f"# A\n\n{block('secret')}\n{block('shared é')}\n<!--\n{block('old')}[old](old.csv)\n-->\n")
    write("docs/guide/b.md", "# B\n\n[The data](<../shared é.csv>)\n")
    build()
    assert sorted(file.name for file in Path("site").rglob("*.csv")) == ["other.csv", "shared é.csv"]
    assert run_python("-m", "mkdocs", "build", "--dirty").returncode == 0
    assert not Path("site/secret.csv").exists()


def test_a_block_in_a_comment_is_not_run(build, write):
    write("docs/a.md", "# A\n\n<!--\n```prviz\ntitel: x\n```\n-->\n\n`<!--`\n\n```prviz\nguide/s.yaml\n```\n\n`-->`\n")
    build()
    assert len(list(Path("site/assets/prviz").iterdir())) == 1
