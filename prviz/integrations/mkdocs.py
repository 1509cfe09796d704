"""The `prviz` fenced block and sentence for MkDocs. Add `prviz` to `plugins`."""

import re
import shlex
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from prviz.errors import OutputError, PrvizError, quoted
from prviz.integrations.embedding import ON_THE_WEB, Embedded, embed
from prviz.integrations.fences import ANY_BLOCK, PIECE, body_of, is_ours, request_for, scene_of
from prviz.integrations.mkdocs_inputs import private_files
from prviz.integrations.prose import sentence

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

_LOG = get_plugin_logger("prviz")
_ASSETS = "assets/prviz"
# What Markdown, or a common extension, would read in text. A figure's HTML needs some of those characters as they are.
_MARKS_IN_A_FIGURE = re.compile(r"[*`\[\]\\\n]|(?<![^\W_])_")
_MARKS_IN_PROSE = re.compile(rf"{_MARKS_IN_A_FIGURE.pattern}|[!$(+/:=@^{{|}}~]|(?<=[.-])[.-]")


class PrvizConfig(Config):
    cache_dir = config_options.Type(str, default=".cache/prviz")


class PrvizPlugin(BasePlugin[PrvizConfig]):
    _server: "LiveReloadServer | None" = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """Defining this keeps one plugin, and so its server, across the builds of `serve`."""

    def on_config(self, config: MkDocsConfig) -> None:
        self._cache = Path(config.config_file_path or ".").parent / self.config.cache_dir
        self._docs = Path(config.docs_dir).resolve()
        self._inputs: list[Path] = []
        if self._cache.resolve().is_relative_to(self._docs):
            raise PluginError("prviz's cache_dir is in the docs folder, which is published. Move it out.")

    def on_serve(self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: object) -> None:
        self._server = server
        self._watch_inputs()

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._navigation = nav

    def on_env(self, env: object, /, *, config: MkDocsConfig, files: Files) -> None:
        """The pages are rendered, and nothing has been copied yet."""
        for file in private_files(files, self._inputs, self._navigation, config.site_url):
            _LOG.info("%s is left out of the site, as a scene or its data. A link would publish it.", file.src_uri)
            files.remove(file)

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        front_matter_lines = page.file.content_string.count("\n") - markdown.count("\n")
        source = Path(page.file.abs_src_path or self._docs / page.file.src_uri)
        locale = str(config.theme.get("language") or config.theme.get("locale"))

        def replace(found: re.Match[str]) -> str:
            if not is_ours(found):
                # A comment is published in the page's source, and a block in it may hold rows of data.
                return "" if found[0].startswith("<!--") and ANY_BLOCK.search(found[0]) else found[0]
            line = max(0, front_matter_lines) + markdown.count("\n", 0, found.start()) + 1
            try:
                options = _options(found["attributes"] or found["info"])
                if found["attributes"]:
                    template = re.sub(r"\s*\n[\s>]*", " ", found["template"]).strip()
                    text = sentence(template, scene_of(options, source), locale, self._inputs, _LOG.info)
                    return f"<span>{_MARKS_IN_PROSE.sub(_entity, escape(text))}</span>"
                request = request_for(body_of(found), options, source, line, locale)
                drawn = embed(request, options.get("format"), self._cache, self._inputs, _LOG.info, places=ON_THE_WEB)
                drawn.copy_to(Path(config.site_dir, _ASSETS))
                return found["indent"] + _figure(drawn, get_relative_url(_ASSETS, page.url), options)
            except (PrvizError, OutputError) as error:
                raise PluginError(f"{page.file.src_uri}, line {line}: {error}") from None
            finally:
                self._watch_inputs()

        return PIECE.sub(replace, markdown)

    def _watch_inputs(self) -> None:
        """MkDocs watches the docs folder already. The cache lies outside it, so a build never sets off another."""
        for path in map(Path.resolve, set(self._inputs)):
            if self._server and path.is_file() and not path.is_relative_to(self._docs):
                self._server.watch(str(path))


def _figure(drawn: Embedded, folder: str, options: dict[str, str]) -> str:
    element = drawn.element(folder, options.get("alt"), options.get("width"))
    caption = f"<figcaption>{escape(options['caption'])}</figcaption>" if "caption" in options else ""
    return _MARKS_IN_A_FIGURE.sub(_entity, f'<figure class="prviz">{element}{caption}</figure>')


def _entity(mark: re.Match[str]) -> str:
    return f"&#{ord(mark[0])};"


def _options(info: str) -> dict[str, str]:
    info = re.sub(r"^\{(.*)\}\s*$|^:", r"\1", info)  # Quarto's braces, or the colon of attr_list
    try:
        words = [word for word in shlex.split(info) if word not in ("prviz", ".prviz")]
        return dict(word.split("=", 1) for word in words)
    except ValueError:
        raise PrvizError(f'{quoted(info)} cannot be read. Write each option as name=value or name="...".') from None
