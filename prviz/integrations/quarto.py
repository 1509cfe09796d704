"""The `prviz` block for Quarto: the extension that a project gets, and the answer to what its filter asks."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from prviz.errors import Notify, PrvizError, quoted
from prviz.export import check_writable, explained
from prviz.export.publishing import publish
from prviz.export.seals import closing_comment, sealed
from prviz.integrations.embedding import ON_A_SLIDE, ON_PAPER, ON_THE_WEB, Embedded, embed, page_language, with_place
from prviz.integrations.fences import FENCE, check_options, request_for

_EXTENSION = Path(__file__).with_name("quarto_extension")
_COMMENT_MARKS = {"_extension.yml": b"#", "prviz.lua": b"--"}
"""The extension's files, and what starts a comment in each."""
_WEB = "html:js"
_VECTOR_STILLS = {"latex": "pdf", "beamer": "pdf", "typst": "svg"}
_SLIDE_HEIGHT = 530  # pixels between a slide's title and a caption; a slide does not scroll
_INCLUDE = re.compile(r"""^[ \t]*\{\{< +include +["']?(.+?)["']? +>\}\}""", re.MULTILINE)
_WIDTH = re.compile(r"\d+(\.\d+)?(%|px|pt|em|in|cm|mm)|\d+")


def install(project: Path, on_backup: Notify) -> Iterator[Path]:
    """Yields the files written. Each is stamped as a figure is, so that an edited one is kept."""
    if not project.is_dir():
        raise PrvizError(f"{project} is not a folder. Give the one that holds _quarto.yml, or the document.")
    for name, mark in _COMMENT_MARKS.items():
        path = project / "_extensions/prviz" / name
        check_writable(path)
        with explained(path):
            publish(sealed((_EXTENSION / name).read_bytes(), closing_comment(mark + b" %s")), path, on_backup)
        yield path


def answer(question: bytes, notify: Notify) -> str:
    """Draws a document's blocks. Projects keep their copy of the filter, so the keys read and written here stay."""
    asked = json.loads(question)
    document = Path(asked["page"])
    project = Path(asked.get("project") or document.parent)
    still = None if asked["output"] == _WEB else _VECTOR_STILLS.get(asked["output"], "png")
    # Quarto deletes the folder once a PDF or a Word file is made, which must not take another output's figures.
    folder = document.parent / f"{document.stem}_files" / f"prviz-{_target_format() or still or 'web'}"
    places: tuple[str, ...] = ON_PAPER if still else ON_THE_WEB
    if asked["slides"] or asked["output"] == "beamer" or _target_format() == "pptx":
        places = ON_A_SLIDE
    fences: dict[Path, list[_Fence]] = {}
    figures = []
    for block in asked["blocks"]:
        page = project / block["chapter"] if "chapter" in block else document
        if page not in fences:
            fences[page] = list(_fences_in(page, project, set()))
        fence = _take(fences[page], block["text"], page)
        options = dict(block["options"])  # Lua writes an empty table as a list
        try:
            _check(options)
            request = request_for(block["text"], page, fence.line, page_language(asked["language"]))
            request, format_name = with_place(request, options.get("for")), still or options.get("format")
            drawn = embed(request, format_name, project / ".quarto/prviz", [], notify, places=places)
        except PrvizError as error:
            # Paths start from the page, but lines count in the file that holds the block.
            message = str(error).removeprefix(f"{page}: ").replace(f"{page}, line", f"{fence.file}, line")
            if not message.startswith(f"{fence.file}, line"):
                where = f"{fence.file}, line {fence.line}" if fence.line else fence.file
                message = f"{where}: {message}"
            raise PrvizError(message) from None
        folder.mkdir(parents=True, exist_ok=True)
        for path in drawn.paths:
            shutil.copyfile(path, folder / path.name)
        figures.append(_figure(drawn, Path(os.path.relpath(folder, page.parent)).as_posix(), options, asked))
    return json.dumps({"folder": str(folder), "figures": figures})


def _target_format() -> str:
    """Such as `gfm` or `docx`. Quarto 1.8 and later describe the render in a file."""
    try:
        info = json.loads(Path(os.environ["QUARTO_EXECUTE_INFO"]).read_bytes())
        name = re.sub(r"\W+", "-", info["format"]["identifier"]["target-format"])
    except (KeyError, OSError):
        return ""
    return "web" if name == "html" else name


def _check(options: dict[str, str]) -> None:
    check_options(options)
    if "width" in options and not _WIDTH.fullmatch(options["width"]):
        raise PrvizError(f"{quoted(options['width'])} is not a width. Write it as in 80%, 600px or 12cm.")


def _figure(drawn: Embedded, folder: str, options: dict[str, str], asked: dict[str, Any]) -> dict[str, str]:
    alt, width = options.get("alt", drawn.alt), options.get("width")
    if asked["slides"] and not width and drawn.format != "html":
        width = str(_SLIDE_HEIGHT * drawn.size[0] // drawn.size[1])
    if asked["output"] == _WEB:
        return {"html": drawn.element(quote(folder), alt, width, _SLIDE_HEIGHT if asked["slides"] else 0)}
    return {"path": f"{folder}/{drawn.path.name}", "alt": alt} | ({"width": width} if width else {})


@dataclass(frozen=True)
class _Fence:
    file: str
    line: int
    words: list[str]


def _take(fences: list[_Fence], text: str, page: Path) -> _Fence:
    """Pandoc keeps no line numbers, so a block is found again by its words."""
    for index, fence in enumerate(fences):
        if fence.words == _words(text):
            return fences.pop(index)
    return _Fence(f"a prviz block of {page}", 0, [])  # a notebook's, or one that code printed


def _fences_in(file: Path, project: Path, seen: set[Path]) -> Iterator[_Fence]:
    if file.resolve() in seen or not file.is_file():
        return
    seen.add(file.resolve())
    text = file.read_text(encoding="utf-8-sig", errors="replace")
    for fence in FENCE.finditer(text):
        if "prviz" in fence["info"]:
            yield _Fence(str(file), text.count("\n", 0, fence.start()) + 1, _words(fence["body"]))
    for name in _INCLUDE.findall(text):
        yield from _fences_in(project / name[1:] if name.startswith("/") else file.parent / name, project, seen)


def _words(body: str) -> list[str]:
    return body.replace(">", " ").split()  # without the indent or the marks of a quotation
