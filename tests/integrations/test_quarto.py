import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader
from support import QUICK, ROOT, TOY_CSV

from prviz import PrvizError
from prviz.integrations.quarto import answer

STILL = "data: {file: t.csv}\npanels: matrix\nat: 0.3\noutput: {size: 320x180}"
QUARTO = shutil.which("quarto")
needs_quarto = pytest.mark.skipif(not QUARTO, reason="needs Quarto")


@pytest.fixture(autouse=True)
def project(write):
    write("part/t.csv", TOY_CSV)
    write("part/s.yaml", "data: {file: t.csv}\n" + QUICK)


def figures(*blocks, output="html:js", slides=False, language="en"):
    """Asks as the filter does."""
    asked = {"page": str(Path("part/my page.qmd").absolute()), "project": str(Path.cwd()), "output": output}
    asked |= {"slides": slides, "language": language}
    asked["blocks"] = [{"text": text, "options": options or []} for text, options in blocks]
    return json.loads(answer(json.dumps(asked).encode(), lambda notice: None))["figures"]


def test_the_command_copies_the_filter_and_keeps_any_but_its_own_unchanged(cli, write):
    result = cli("quarto", "part")
    copies = [Path(line) for line in result.stdout.splitlines()]
    assert copies == [Path("part/_extensions/prviz", name) for name in ("_extension.yml", "prviz.lua")]
    assert "filters: [prviz]" in result.stderr
    current = [copy.read_bytes() for copy in copies]
    write(copies[1], current[1].replace(b"\n", b"\r\n"))  # as git may check it out
    assert "kept" not in cli("quarto", "part").stderr
    for edited in ([b"mine", b"mine"], [content.replace(b"prviz", b"ours", 2) + b"\n" for content in current]):
        for copy, content in zip(copies, edited, strict=True):
            write(copy, content)
        kept = re.findall(r"kept as (.*)\.", cli("quarto", "part").stderr)
        assert [Path(name).read_bytes() for name in kept] == edited
        assert [copy.read_bytes() for copy in copies] == current
    assert "not a folder" in cli("quarto", "absent", status=2).stderr


def test_a_web_page_gets_the_format_asked_for_and_is_drawn_again_only_for_new_data(write):
    def cache():
        return {path: path.stat().st_mtime_ns for path in Path(".quarto/prviz").iterdir()}

    blocks = (STILL, {"alt": '"<A>"', "width": "50%"}), ("s.yaml", {"format": "mp4"})
    still, video = (figure["html"] for figure in figures(*blocks))
    assert 'alt="&quot;&lt;A&gt;&quot;"' in still
    assert "width:50%" in still
    assert Path("part/my page_files", re.search(r'<video .* src="my%20page_files/(.*?)"', video)[1]).is_file()
    before = cache()
    assert (figures(*blocks)[0]["html"], cache()) == (still, before)
    write("part/t.csv", TOY_CSV + "1,0.5\n")
    assert figures(blocks[0])[0]["html"] != still


def test_a_scene_that_lacks_the_documents_language_stays_in_english():
    block = STILL + "\nwords: {items: {en: patients, fr: malades}}"
    alts = [figures((block, {}), output="other", language=code)[0]["alt"] for code in ("es", "fr")]
    assert ("Threshold" in alts[0], "10 patients" in alts[0], "10 malades" in alts[1]) == (True, True, True)


@pytest.mark.parametrize(("output", "suffix"), [("latex", ".pdf"), ("typst", ".svg"), ("other", ".png")])
def test_other_outputs_get_a_still_in_the_documents_language(output, suffix):
    [figure] = figures(("s.yaml", {"format": "html"}), output=output, language="fr-CA")
    assert (Path(figure["path"]).suffix, Path("part", figure["path"]).is_file()) == (suffix, True)
    assert "Seuil" in figure["alt"]


def test_a_figure_fits_a_slide_whatever_its_shape():
    square = STILL.replace("320x180", "320x320")
    drawn = figures((STILL, {}), (square, {}), (square, {"width": "90%"}), slides=True)
    assert [re.search(r';width:(.*?)"', figure["html"])[1] for figure in drawn] == ["942px", "530px", "90%"]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("titel: x\npanels: outcomes", {}, r"page\.qmd, line 5: titel: unknown key"),
        ("panels: outcomes", {"widht": "3"}, r"page\.qmd, line 9: 'widht' is not an option.*'width'"),
        ("panels: outcomes", {"width": "wide"}, r"page\.qmd, line 9: 'wide' is not a width"),
        ("absent.yaml", {}, r"_more\.qmd, line 1: .*absent\.yaml: no such file"),
        ("panels: outcomes\nat: 1", {}, r"_more\.qmd, line 4: data: is required"),
        ("panels: outcome", {}, r"^a prviz block of .*page\.qmd, line 1: panels"),
    ],
)
def test_a_mistake_is_placed_in_the_file_that_holds_it(text, options, expected, write):
    page = "---\nlang: en\n---\n> ```prviz\n> titel: x\n> panels: outcomes\n> ```\n\n"
    page += "```{.prviz width=3}\npanels: outcomes\n```\n{{< include /_more.qmd >}}\n"
    write("part/my page.qmd", page.replace("\n", "\r\n"))
    write("_more.qmd", "```prviz\nabsent.yaml\n```\n```prviz\npanels: outcomes\nat: 1\n```\n")
    with pytest.raises(PrvizError, match=expected):
        figures((text, options))


@pytest.fixture
def render(cli):
    cli("quarto")

    def render(*arguments):
        environment = os.environ | {"QUARTO_PYTHON": sys.executable}
        words = [QUARTO, "render", *arguments]
        return subprocess.run(words, capture_output=True, encoding="utf-8", env=environment, timeout=200)

    return render


@needs_quarto
def test_quarto_makes_a_site_with_numbered_figures_and_text_stays_text(render, write):
    write("_quarto.yml", "project: {type: website}\nfilters: [prviz]\nformat: {html: {theme: none}}\n")
    write(
        "part/a $(b).qmd",
        f'See @fig-a.\n\n```{{.prviz #fig-a .wide caption="*Ten* <b> $(touch x) é"}}\n{STILL}\n```\n\n'
        "```{.prviz format=html}\ns.yaml\n```\n\n````markdown\n```prviz\nan example\n```\n````\n",
    )
    result = render()
    assert result.returncode == 0, result.stderr
    page = Path("_site/part/a $(b).html").read_text(encoding="utf-8")
    for expected in ('<a href="#fig-a"', "1: <em>Ten</em> &lt;b&gt; $(touch x) é", 'class="wide prviz', "an example"):
        assert expected in page
    names = re.findall(r'<(?:img|iframe) src="[^"]*/prviz-web/([^"]*)"', page)
    assert [Path(name).suffix for name in names] == [".png", ".html"]
    assert not [*Path("_site").rglob("*.csv"), *Path("_site").rglob("*.yaml")]
    assert sorted(names) == sorted(file.name for file in Path("_site/part/a $(b)_files/prviz-web").iterdir())


@needs_quarto
def test_quarto_makes_a_books_pdf_with_paths_from_each_chapter(render, write):
    book = "book: {title: Book, author: Us, chapters: [index.qmd, part/a.qmd]}"
    write("_quarto.yml", f"project: {{type: book}}\n{book}\nfilters: [prviz]\n")
    write("index.qmd", "# Home\n")
    write("part/a.qmd", "# A\n\n```{.prviz #fig-a format=mp4 caption=Sweeping}\ns.yaml\n```\n")
    result = render("--to", "typst")
    assert result.returncode == 0, result.stderr
    text = "".join(page.extract_text() for page in PdfReader("_book/Book.pdf").pages)
    assert re.search(r"Figure\s*2\.1:\s*Sweeping", text), text[-200:]


@needs_quarto
@pytest.mark.parametrize(
    ("block", "expected"),
    [("\npanels: outcomes\ntitel: x", "a.qmd, line 7: titel: unknown key"), (" width=50%\ns.yaml", "go in braces")],
)
def test_a_bad_block_fails_quartos_build(block, expected, render, write):
    result = render(write("a.qmd", f"---\nfilters: [prviz]\n---\n\n```prviz{block}\n```\n"), "--to", "gfm")
    assert (result.returncode, expected in result.stderr, "traceback" in result.stderr.lower()) == (1, True, False)


@needs_quarto
def test_the_checkout_draws_for_word_without_taking_the_markdowns_figures(render, write, monkeypatch):
    monkeypatch.setenv("PYTHONVERBOSE", "1")
    write(
        "part/a.qmd", f"---\nfilters: [prviz]\nformat: {{gfm: default, docx: default}}\n---\n\n```prviz\n{STILL}\n```\n"
    )
    write("_quarto.yml", "project: {type: default}")
    result = render("part/a.qmd")
    assert result.returncode == 0, result.stderr
    assert str(ROOT / "prviz/integrations/quarto.py") in result.stderr
    [picture] = re.findall(r"\]\((\S+\.png)\)", Path("part/a.md").read_text(encoding="utf-8"))
    assert Path("part", picture).is_file()


@needs_quarto
def test_sentences_keep_their_order_in_a_title_a_caption_and_a_note(render, write):
    def sentence(template):
        return f"`{template}`{{.prviz scene=part/s.yaml}}"

    block = f'```{{.prviz caption="Of {sentence("{positives}")}"}}\nextends: part/s.yaml\nat: 0.3\n```'
    text = f"{sentence('{tp} caught')}^[{sentence('{fp} wrong')}]\n\n{block}\n\n{sentence('{{tn}} is {tn}')} `{{tn}}`"
    write("a.qmd", f'---\ntitle: "{sentence("{size} rows")}"\nfilters: [prviz]\n---\n\n{text}\n')
    result = render("a.qmd", "-M", "minimal:true")
    assert result.returncode == 0, result.stderr
    for expected in ("<title>10 rows<", "2 caught<a", "<p>1 wrong", "Of 3</figcaption>", "{tn} is 6 <code>{tn}"):
        assert expected in Path("a.html").read_text(encoding="utf-8")
