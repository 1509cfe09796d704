"""Keeping a block's tables out of the site. MkDocs copies whatever lies beside a page."""

import re
from collections.abc import Collection
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation

_LINK = re.compile(r"""\b(?:href|src)=["']([^"']*)""")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
"""A block's logo is published in its figure anyway, and may be the site's own."""


def withhold(files: Files, inputs: Collection[Path], navigation: Navigation | None, site_url: str | None) -> None:
    """Remove the inputs from what is copied, but for those that a page or the navigation links to."""
    root = urlsplit(site_url or "").path.rstrip("/") + "/"
    linked = _linked_from_pages(files, root)
    if navigation:
        linked |= {_path_of(url, root) for url in _links_in(navigation.items)}
    for file in list(files):
        if _is_among(file, inputs) and _path_of(file.url, root) not in linked:
            files.remove(file)


def _is_among(file: File, inputs: Collection[Path]) -> bool:
    if file.abs_src_path is None or file.is_documentation_page() or file.src_uri.lower().endswith(_PICTURES):
        return False
    path = Path(file.abs_src_path)
    return any(each.resolve() in inputs for each in (path, *path.parents))  # a table may be a folder of parts


def _linked_from_pages(files: Files, root: str) -> set[str]:
    return {
        _path_of(unescape(url), root + file.url)
        for file in files
        if file.page and file.page.content
        for url in _LINK.findall(_COMMENT.sub("", file.page.content))
    }


def _links_in(items: Collection[object] | None) -> list[str]:
    urls = []
    for item in items or ():
        urls += [getattr(item, "url", ""), *_links_in(getattr(item, "children", None))]
    return urls


def _path_of(url: str, base: str) -> str:
    try:
        return unquote(urlsplit(urljoin(base, url)).path)
    except ValueError:  # not an address
        return ""
