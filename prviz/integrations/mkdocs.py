"""The `prviz` fenced block for MkDocs. Add `prviz` to `plugins`."""

import re
import shlex
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from prviz.errors import OutputError, PrvizError
from prviz.integrations.embedding import ON_THE_WEB, embed, page_language, with_place
from prviz.integrations.fences import body_of, check_options, replace_blocks, request_for
from prviz.integrations.mkdocs_inputs import private_files

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

_LOG = get_plugin_logger("prviz")


class PrvizConfig(Config):
    cache_dir = config_options.Type(str, default=".cache/prviz")


class PrvizPlugin(BasePlugin[PrvizConfig]):
    def __init__(self) -> None:
        self._server: LiveReloadServer | None = None
        self._watched: set[Path] = set()
        self._navigation: Navigation | None = None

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

        def replace(block: re.Match[str]) -> str:
            line = max(0, front_matter_lines) + markdown.count("\n", 0, block.start()) + 1
            try:
                return block["indent"] + self._figure(block, line, page, config, files)
            except (PrvizError, OutputError) as error:
                raise PluginError(f"{page.file.src_uri}, line {line}: {error}") from None
            finally:
                self._watch_inputs()

        return replace_blocks(markdown, replace)

    def _figure(self, block: re.Match[str], line: int, page: Page, config: MkDocsConfig, files: Files) -> str:
        source = Path(page.file.abs_src_path or self._docs / page.file.src_uri)
        options = _options(block["info"])
        language = page_language(config.theme.get("language") or config.theme.get("locale"))
        request = with_place(request_for(body_of(block), source, line, language), options.get("for"))
        drawn = embed(request, options.get("format"), self._cache, self._inputs, _LOG.info, places=ON_THE_WEB)
        for path in drawn.paths:
            uri = f"assets/prviz/{path.name}"
            if (asset := files.get_file_from_path(uri)) is None:
                files.append(asset := File.generated(config, uri, abs_src_path=str(path)))
            folder = asset.url_relative_to(page.file).rpartition("/")[0]
        element = drawn.element(folder, options.get("alt"), options.get("width"))
        caption = f"<figcaption>{escape(options['caption'])}</figcaption>" if "caption" in options else ""
        # Inside a list or an admonition, Markdown would still read these characters in the author's text.
        return re.sub(
            r"[*`\[\]\\\n]|(?<![^\W_])_",
            lambda mark: f"&#{ord(mark[0])};",
            f'<figure class="prviz">{element}{caption}</figure>',
        )

    def _watch_inputs(self) -> None:
        """MkDocs watches the docs folder already. The cache lies outside it, so a build never sets off another."""
        if self._server:
            for path in set(map(Path.resolve, self._inputs)) - self._watched:
                if path.is_file() and not path.is_relative_to(self._docs):
                    self._server.watch(str(path))
                    self._watched.add(path)


def _options(info: str) -> dict[str, str]:
    if info.startswith("{"):  # Quarto's form
        info = info[1:].rstrip().removesuffix("}")
    try:
        pairs = [word.partition("=") for word in shlex.split(info)[1:]]
    except ValueError as error:
        raise PrvizError(f'the block\'s options cannot be read ({error}). Write them as alt="...".') from None
    check_options({name: value if equals else None for name, equals, value in pairs})
    return {name: value for name, _, value in pairs}
