"""Keeping scenes and their tables out of the site. MkDocs copies whatever lies beside a page.

A slip in a scene must not publish its table. So besides what a scene reads, any file that its text names stays out.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation

from prviz.decoding import decoded
from prviz.errors import PrvizError
from prviz.integrations.fences import ANY_BLOCK, body_of, request_for
from prviz.scene.document import is_yaml
from prviz.scene.loading import Request, load_scene

_LINK = re.compile(r"""\b(?:href|src)=["']([^"']*)""")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_SCENE_OF_A_SENTENCE = re.compile(r"""\bscene=("[^"]*"|'[^']*'|[^\s}]+)(?=[^{}]*\})""")
_PUBLIC = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".html", ".css", ".js")
"""No table is one of these. A scene's logo is published in its figure anyway, and may be the site's own."""
_PARQUET = (".parquet", ".parq", ".pq")
_GIVES_DATA = re.compile(
    r"""^\W?data\b|^\W?extends\b.*\.ya?ml|\bfile["']? *:[^\S\n]*\S|\bscores["']? *:""", re.MULTILINE | re.IGNORECASE
)
"""Tells a scene, even a broken one, from other YAML."""


def private_files(files: Files, drawn: list[Path], navigation: Navigation, site_url: str | None) -> list[File]:
    """Scenes and their tables, but for those that a page or the navigation links to. `drawn` is what pages read."""
    read, scenes = list(drawn), list(_scenes_in(files))
    for request in scenes:
        with suppress(PrvizError):
            load_scene(request, read)
    inputs = {path.resolve() for path in read}
    text = "\n".join([*(request.inline or "" for request in scenes), *map(_yaml_in, set(read))]).casefold()
    root = site_url or "http://localhost/"
    linked = _linked_from_pages(files, root) | {_address(url, root) for url in _links_in(navigation.items)}
    return [file for file in files if _is_input(file, inputs, text) and _address(file.url, root) not in linked]


def _scenes_in(files: Files) -> Iterator[Request]:
    """Those that are not drawn too: in a draft, in a comment, on a page that `--dirty` skipped, or in no block."""
    for file in files:
        path = Path(file.abs_src_path or "")
        if file.is_documentation_page() and path.is_file():
            text = path.read_text(encoding="utf-8-sig", errors="replace")
            yield from (request_for(body_of(block), {}, path, 0, "en") for block in ANY_BLOCK.finditer(text))
            yield from (Request(path.parent / name.strip("'\"")) for name in _SCENE_OF_A_SENTENCE.findall(text))
        elif _GIVES_DATA.search(_yaml_in(path)):
            yield Request(path)


def _yaml_in(path: Path) -> str:
    return decoded(path.read_bytes()) if is_yaml(path) and path.is_file() else ""


def _is_input(file: File, inputs: Collection[Path], text: str) -> bool:
    if file.abs_src_path is None or file.is_documentation_page() or file.src_uri.lower().endswith(_PUBLIC):
        return False
    path = Path(file.abs_src_path)
    if any(each.resolve() in inputs for each in (path, *path.parents)):  # a table may be a folder of parts
        return True
    folders = path.parents[: file.src_uri.count("/")] if path.suffix.lower() in _PARQUET else ()
    return any(_is_named(each, text) for each in (path, *folders))


def _is_named(path: Path, text: str) -> bool:
    """As the end of a path, and not as a key or a part of a longer name."""
    name = re.escape(path.name.casefold())
    return bool(re.search(rf"""(?<![\w.-]){name}[/\\]?(?![\w/\\-]|\.\w|["']?:)""", text))


def _linked_from_pages(files: Files, root: str) -> set[str]:
    return {
        _address(unescape(url), root + file.url)
        for file in files
        if file.page and file.page.content
        for url in _LINK.findall(_COMMENT.sub("", file.page.content))
    }


def _links_in(items: Collection[object] | None) -> list[str]:
    urls = []
    for item in items or ():
        urls += [getattr(item, "url", ""), *_links_in(getattr(item, "children", None))]
    return urls


def _address(url: str, base: str) -> str:
    """With its host, since a link to another site's file of the same name publishes nothing here."""
    try:
        parts = urlsplit(urljoin(base, url))
    except ValueError:  # not an address
        return ""
    return parts.netloc + unquote(parts.path)
