"""What prviz reads in a Markdown page, as MkDocs and Quarto share it: fenced blocks, and sentences in backticks."""

import re
from collections.abc import Mapping
from pathlib import Path

from prviz.errors import PrvizError, quoted, suggestion
from prviz.integrations.embedding import check_format, names_a_file, with_place
from prviz.scene.loading import Request

OPTIONS = ("alt", "width", "caption", "format", "for")
_FENCE = (
    r"^(?P<indent>[ \t>]*)(?P<fence>(?P<mark>[`~])(?P=mark){2,})(?!(?P=mark))[ \t]*(?P<info>(?:(?!```)[^\n])*)\n"
    r"(?P<body>.*?)^[ \t>]*(?P=fence)(?P=mark)*[ \t]*$"
)
_CODE = (  # it ends with its paragraph
    r"(?<![`\\])(?P<ticks>`+)(?!`)(?P<template>(?:(?!\n[ \t>]*(?:\n|```|~~~)).)+?)(?<!`)(?P=ticks)(?!`)"
    r"(?:\{(?P<attributes>[^{}]*\.prviz(?![^\s}])[^{}]*)\})?"
)
PIECE = re.compile(f"<!--.*?-->|{_FENCE}|{_CODE}", re.MULTILINE | re.DOTALL)
"""Every comment, fence and inline code, so that what is shown as an example inside one is left alone."""
_OURS = re.compile(r"(prviz|\{\s*\.?prviz)(?![^\s}])")
ANY_BLOCK = re.compile(
    r"^(?P<indent>[ \t>]*)[^\n]*?(```|~~~)[^\n`]*prviz[^\n]*\n(?P<body>.*?)(```|~~~|-->|\Z)",
    re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
"""Whatever may be meant as a block, even if it is never closed, or is never drawn."""


def is_ours(piece: re.Match[str]) -> bool:
    """A block, or a sentence. Only a sentence has `attributes`."""
    return bool(piece["attributes"] or _OURS.match(piece["info"] or ""))


def body_of(fence: re.Match[str]) -> str:
    return "\n".join(line.removeprefix(fence["indent"]) for line in fence["body"].split("\n"))


def scene_of(options: Mapping[str, str], page: Path) -> Path:
    """The one that a sentence names."""
    if list(options) != ["scene"]:
        raise PrvizError("a sentence names its scene and nothing else, as in `{recall}`{.prviz scene=churn.yaml}.")
    return page.parent / options["scene"]


def request_for(body: str, options: Mapping[str, str], page: Path, line: int, locale: str) -> Request:
    """A block holds a scene, or names one. `line` is that of its opening fence."""
    for name, value in options.items():
        if name not in OPTIONS:
            raise PrvizError(f"{quoted(name)} is not an option. {suggestion(name, OPTIONS)}")
        if name == "format":
            check_format(value)
    if names_a_file(body):
        request = Request(page.parent / body.strip(), locale=locale)
    else:
        request = Request(page, inline=body, first_line=line + 1, locale=locale)
    return with_place(request, options.get("for"))
