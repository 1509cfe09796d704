"""The `prviz` directive and role for Sphinx. Add "prviz.sphinx" to `extensions`."""

import linecache
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective, SphinxRole
from sphinx.util.osutil import relative_uri
from sphinx.util.typing import ExtensionMetadata

from prviz.errors import OutputError, PrvizError
from prviz.integrations.embedding import (
    ON_PAPER,
    ON_THE_WEB,
    Embedded,
    check_format,
    embed,
    names_a_file,
    with_place,
)
from prviz.integrations.prose import sentence
from prviz.scene.loading import Request
from prviz.version import __version__

_LOG = logging.getLogger(__name__)


class _Placeholder(nodes.General, nodes.Element):
    """Stands for a figure until the builder is known: one doctree serves HTML and LaTeX alike."""


class _Failure(nodes.inline):
    """Stands for a sentence whose values could not be given."""


def _embed(env: BuildEnvironment, node: nodes.Element, files: list[Path]) -> Embedded | None:
    still, cache = vars(env)["prviz_still_format"], Path(env.doctreedir, "prviz")
    format_name, places = (still, ON_PAPER) if still else (node["options"].get("format"), ON_THE_WEB)
    notify = partial(_LOG.info, "prviz: %s", location=node)
    try:
        return embed(node["request"], format_name, cache, files, notify, places=places)
    except (PrvizError, OutputError) as error:
        _LOG.warning("%s", error, location=node, type="prviz", subtype="scene")
        return None


def _note_dependencies(env: BuildEnvironment, files: list[Path]) -> None:
    for file in files:
        env.note_dependency(str(file))


def _note_builder(app: Sphinx) -> None:
    """Only web pages can move. Other builders get a still, as vectors if they take PDF."""
    builder = app.builder
    still = "pdf" if "application/pdf" in builder.supported_image_types else "png"
    is_web = builder.format == "html" and not builder.name.startswith("epub")
    vars(app.env)["prviz_still_format"] = None if is_web else still


class PrvizDirective(SphinxDirective):
    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[dict[str, Callable[[str], Any]]] = {
        "alt": directives.unchanged,
        "width": directives.length_or_percentage_or_unitless,
        "align": lambda value: directives.choice(value, ("left", "center", "right")),
        "class": directives.class_option,
        "caption": directives.unchanged,
        "name": directives.unchanged,
        "format": check_format,
        "for": directives.unchanged_required,
    }

    def run(self) -> list[nodes.Node]:
        source, line = self.get_source_info()
        block = "\n".join(self.content)
        if bool(self.arguments) == bool(block.strip()):
            _LOG.warning(
                "prviz takes a scene's path or an inline scene: one of them.", location=(self.env.docname, line)
            )
            return []
        if self.arguments or names_a_file(block):
            path = self.env.relfn2path(self.arguments[0] if self.arguments else block.strip())[1]
            request = Request(Path(path), locale=self.config.language)
        else:
            # reStructuredText counts the offset from the file's top, MyST from the directive.
            in_myst = type(self.state).__module__.startswith("myst_parser")
            first_line = self.content_offset + 1 + (self.lineno if in_myst else 0)
            request = Request(Path(source), inline=block, first_line=first_line, locale=self.config.language)

        placeholder = _Placeholder(request=with_place(request, self.options.get("for")), options=dict(self.options))
        self.set_source_info(placeholder)
        files: list[Path] = []
        # Drawing now, while pages are read, shares the work among the processes of `-j`.
        drawn = _embed(self.env, placeholder, files)
        _note_dependencies(self.env, files)
        if drawn is None:
            self.env.note_reread()  # or the warning would not come again, and -W would pass the second time
            return []
        figure = nodes.figure("", placeholder, classes=self.options.get("class", []))
        if "align" in self.options:
            figure["align"] = self.options["align"]
        if caption := self.options.get("caption"):
            inline, messages = self.state.inline_text(caption, self.lineno)
            figure += nodes.caption(caption, "", *inline, *messages)
            self.set_source_info(figure[-1])
        self.set_source_info(figure)
        self.add_name(figure)
        return [figure]


class PrvizRole(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        files: list[Path] = []
        try:
            if not (written := re.fullmatch(r"(?s)(.*?)\s*<([^<>]+)>", self.text)):
                raise PrvizError("a sentence ends with its scene, as in :prviz:`Recall is {recall} <churn.yaml>`.")
            scene = Path(self.env.relfn2path(written[2])[1])
            text = sentence(written[1], scene, self.config.language, files, _LOG.info)
            return [nodes.inline(self.rawtext, text, support_smartquotes=False)], []  # they would rewrite a name
        except PrvizError as error:
            _LOG.error("%s", error, location=self._location())
            self.env.note_reread()
            return [_Failure()], []
        finally:
            _note_dependencies(self.env, files)

    def _location(self) -> str:
        """A role is told only where its paragraph starts."""
        source, first = self.get_source_info()
        lines = enumerate(linecache.getlines(str(source))[first - 1 :], first)
        opening = "`" + self.text.partition("\n")[0]
        return f"{source}:{next((number for number, line in lines if opening in line), first)}"


def _resolve(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if doctree.next_node(_Failure):
        app.statuscode = 1  # even without -W. The role cannot set it, as it may run in another process
    for placeholder in list(doctree.findall(_Placeholder)):
        options = placeholder["options"]
        drawn = _embed(app.env, placeholder, [])
        if drawn is None:
            placeholder.replace_self([])
        elif not vars(app.env)["prviz_still_format"]:
            drawn.copy_to(Path(app.outdir, "_images"))
            url = relative_uri(app.builder.get_target_uri(docname), "_images/file").removesuffix("/file")
            element = drawn.element(url, options.get("alt"), options.get("width"))
            placeholder.replace_self(nodes.raw("", element, format="html"))
        else:
            uri = drawn.path.as_posix()
            app.env.images.add_file(docname, uri)
            image = nodes.image(uri=uri, candidates={"*": uri}, alt=options.get("alt", drawn.alt))
            if "width" in options:
                image["width"] = options["width"]
            placeholder.replace_self(image)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("prviz", PrvizDirective)
    app.add_role("prviz", PrvizRole())
    app.connect("builder-inited", _note_builder)
    app.connect("doctree-resolved", _resolve)
    # A new version of prviz redraws, so pages must be read again.
    app.add_config_value("prviz_version", __version__, "env")
    return {"version": __version__, "parallel_read_safe": True, "parallel_write_safe": True}
