"""prviz in Quarto: the extension that a project gets, and the answer to what its filter asks."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from prviz.errors import Notify, PrvizError, quoted
from prviz.export import check_writable, explained
from prviz.export.publishing import publish
from prviz.export.seals import closing_comment, sealed
from prviz.integrations.embedding import ON_A_SLIDE, ON_PAPER, ON_THE_WEB, Embedded, embed
from prviz.integrations.fences import PIECE, request_for, scene_of
from prviz.integrations.prose import sentence

_EXTENSION = Path(__file__).with_name("quarto_extension")
_COMMENT_MARKS = {"_extension.yml": b"#", "prviz.lua": b"--"}
"""The extension's files, and what starts a comment in each."""
_WEB = "html:js"
_VECTOR_STILLS = {"latex": "pdf", "beamer": "pdf", "typst": "svg"}
_SLIDE_HEIGHT = 530  # pixels between a slide's title and a caption; a slide does not scroll
_INCLUDE = re.compile(r"""^[ \t]*\{\{< +include +["']?(.+?)["']? +>\}\}""", re.MULTILINE)
_WIDTH = re.compile(r"\d+(\.\d+)?(%|px|pt|em|in|cm|mm)|\d+")


class _Piece(NamedTuple):
    """A block or a sentence, as its author wrote it."""

    file: str
    line: int
    source: str
    words: list[str]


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
    """For each block and sentence. Projects keep their copy of the filter, so the keys read and written stay."""
    asked = json.loads(question)
    document = Path(asked["page"])
    project = Path(asked.get("project") or document.parent)
    still = None if asked["output"] == _WEB else _VECTOR_STILLS.get(asked["output"], "png")
    # Quarto deletes the folder once a PDF or a Word file is made, which must not take another output's figures.
    folder = document.parent / f"{document.stem}_files" / f"prviz-{_target_format() or still or 'web'}"
    places: tuple[str, ...] = ON_PAPER if still else ON_THE_WEB
    if asked["slides"] or asked["output"] == "beamer" or _target_format() == "pptx":
        places = ON_A_SLIDE
    pieces_of = cache(lambda page: list(_pieces_in(page, project, set())))
    figures = []
    for block in asked["blocks"]:
        page = project / block["chapter"] if "chapter" in block else document
        text, options = block["text"], dict(block["options"])  # Lua writes an empty table as a list
        holder, line = _place_of(text, options, page, pieces_of(page))
        try:
            if "sentence" in block:
                figures.append({"text": sentence(text, scene_of(options, page), asked["language"], [], notify)})
                continue
            request = request_for(text, options, page, line, asked["language"])
            if "width" in options and not _WIDTH.fullmatch(options["width"]):
                raise PrvizError(f"{quoted(options['width'])} is not a width. Write it as in 80%, 600px or 12cm.")
            drawn = embed(request, still or options.get("format"), project / ".quarto/prviz", [], notify, places=places)
        except PrvizError as error:
            # Paths start from the page, but lines count in the file that holds the block.
            message = str(error).removeprefix(f"{page}: ").replace(f"{page}, line", f"{holder}, line")
            where = f"{holder}, line {line}" if line else holder
            raise PrvizError(message if message.startswith(f"{holder}, line") else f"{where}: {message}") from None
        drawn.copy_to(folder)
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


def _figure(drawn: Embedded, folder: str, options: dict[str, str], asked: dict[str, Any]) -> dict[str, str]:
    alt, width = options.get("alt", drawn.alt), options.get("width")
    if asked["slides"] and not width and drawn.format != "html":
        width = str(_SLIDE_HEIGHT * drawn.size[0] // drawn.size[1])
    if asked["output"] == _WEB:
        return {"html": drawn.element(quote(folder), alt, width, _SLIDE_HEIGHT if asked["slides"] else 0)}
    return {"path": f"{folder}/{drawn.path.name}", "alt": alt} | ({"width": width} if width else {})


def _place_of(text: str, options: dict[str, str], page: Path, pieces: Sequence[_Piece]) -> tuple[str, int]:
    """Pandoc keeps no line numbers, so a block or a sentence is found again by its words, and then its options."""
    words = _words(text)
    places = [
        (sum(value not in piece.source for value in options.values()), piece.file, piece.line)
        for piece in pieces
        if piece.words == words
    ]
    # A notebook's is not found, nor one that code printed.
    return min(places, default=(0, f"a prviz block of {page}", 0))[1:]


def _pieces_in(file: Path, project: Path, seen: set[Path]) -> Iterator[_Piece]:
    """Of a page, and of each file that it includes."""
    if file.resolve() in seen or not file.is_file():
        return
    seen.add(file.resolve())
    text = file.read_text(encoding="utf-8-sig", errors="replace")
    for found in PIECE.finditer(text):
        if "prviz" in found[0]:
            line = text.count("\n", 0, found.start()) + 1
            yield _Piece(str(file), line, found[0], _words(found["template"] or found["body"] or ""))
    for name in _INCLUDE.findall(text):
        yield from _pieces_in(project / name[1:] if name.startswith("/") else file.parent / name, project, seen)


def _words(body: str) -> list[str]:
    return body.replace(">", " ").split()  # without the indent or the marks of a quotation
