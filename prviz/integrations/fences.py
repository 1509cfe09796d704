"""The `prviz` fenced block of a Markdown page, as MkDocs and Quarto share it."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from prviz.errors import PrvizError, quoted, suggestion
from prviz.integrations.embedding import check_format, names_a_file
from prviz.scene.loading import Request

OPTIONS = ("alt", "width", "caption", "format", "for")
# Every fence is matched, so that a prviz block shown as an example inside another is left alone.
FENCE = re.compile(
    r"^(?P<indent>[ \t>]*)(?P<fence>(?P<mark>[`~])(?P=mark){2,})(?!(?P=mark))[ \t]*(?P<info>(?:(?!```)[^\n])*)\n"
    r"(?P<body>.*?)^[ \t>]*(?P=fence)(?P=mark)*[ \t]*$",
    re.MULTILINE | re.DOTALL,
)
_FENCE_OR_COMMENT = re.compile(rf"(?<!`)<!--.*?-->|{FENCE.pattern}", FENCE.flags)
_OURS = re.compile(r"(prviz|\{\s*\.?prviz)(?![^\s}])")
ANY_BLOCK = re.compile(
    r"^(?P<indent>[ \t>]*)[^\n]*?(```|~~~)[^\n`]*prviz[^\n]*\n(?P<body>.*?)(```|~~~|-->|\Z)",
    re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
"""Whatever may be meant as a block, even if it is never closed, or is never drawn."""


def replace_blocks(markdown: str, replace: Callable[[re.Match[str]], str]) -> str:
    """Every prviz block, but for those inside another fence or an HTML comment."""

    def replaced(found: re.Match[str]) -> str:
        if found["fence"]:
            return replace(found) if _OURS.match(found["info"]) else found[0]
        # A comment is published in the page's source, and a block in it may hold rows of data.
        return "" if ANY_BLOCK.search(found[0]) else found[0]

    return _FENCE_OR_COMMENT.sub(replaced, markdown)


def body_of(fence: re.Match[str]) -> str:
    return "\n".join(line.removeprefix(fence["indent"]) for line in fence["body"].split("\n"))


def check_options(options: Mapping[str, str | None]) -> None:
    for name, value in options.items():
        if name not in OPTIONS or value is None:
            raise PrvizError(f"{quoted(name)} is not an option, written as name=value. {suggestion(name, OPTIONS)}")
        if name == "format":
            check_format(value)


def request_for(body: str, page: Path, line: int, language: str) -> Request:
    """A block holds a scene, or names one. `line` is that of its opening fence."""
    if names_a_file(body):
        return Request(page.parent / body.strip(), default_language=language)
    return Request(page, inline=body, first_line=line + 1, default_language=language)
