"""A figure for a page of documentation. Sphinx, MkDocs and Quarto are thin wrappers around this."""

import json
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

from prviz.batch.jobs import HashedScene, Job
from prviz.batch.targets import Target
from prviz.core.formats import FORMATS
from prviz.errors import Notify, PrvizError, quoted, suggestion
from prviz.scene.document import is_yaml
from prviz.scene.loading import Request, load_scene

ON_THE_WEB, ON_PAPER, ON_A_SLIDE = ("column", "phone"), ("column",), ("slide",)
PAGE_FORMATS = ("gif", "webp", "png", "svg", "mp4", "html")
# Some themes shrink a figure to its content, where a width of 100% would come to 300 px. On a phone, some leave less
# than the 334 px at which a player's text is readable, so it takes a little of the margins.
_SPILL = "--spill:clamp(0px,min(167px - 50%,50vw - 50%,480px - 100vw),17px);"
_WHOLE_WIDTH = _SPILL + "width:100vw;max-width:calc(100% + 2 * var(--spill));margin:0 calc(-1 * var(--spill))"
# A width that was chosen for a desktop gives way to that too.
_OWN_WIDTH = _SPILL + "min-width:min(334px,100% + 2 * var(--spill));margin:0 auto;position:relative;right:var(--spill)"
# The player says how tall it wants to be, and passes on the Space key. An attribute, unlike a script, also runs in a
# page that a theme swaps in.
_LISTEN = (
    "window.addEventListener('message', e => { if (e.source !== this.contentWindow) return;"
    " if (e.data.prvizHeight) this.style.height = e.data.prvizHeight + 'px';"
    " if (e.data.prvizScroll) window.scrollBy(0, 0.875 * innerHeight * e.data.prvizScroll); });"
    " this.contentWindow.postMessage('prviz', '*')"
)
_PHONES = "(max-width:640px)"
_SHOWN_WIDTHS = {"column": 700, "phone": 420}
_VIDEO_RULE = (
    f"<style>@media {_PHONES}{{.prviz-video{{aspect-ratio:var(--narrow)!important;width:420px!important}}}}</style>"
)


@dataclass(frozen=True)
class Embedded:
    path: Path
    """Named by its content's hash, so it is never rewritten and a browser never shows an old one."""
    format: str
    alt: str
    size: Sequence[int]
    """Its width and height as it is shown, in CSS pixels."""
    loop: bool
    narrow: "Embedded | None" = None
    """Its form for phones."""

    def copy_to(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for form in filter(None, [self, self.narrow]):
            shutil.copyfile(form.path, folder / form.path.name)

    def element(self, folder: str, alt: str | None = None, width: str | None = None, tallest: int = 0) -> str:
        """`folder` is the URL that its files are under. `tallest`, in pixels, is for a player on a slide."""
        width = f"{width}px" if width and width.isdecimal() else width
        text = escape(self.alt if alt is None else alt)
        style = f"max-width:100%;width:{escape(width)}" if width else "max-width:100%"
        if self.format == "mp4":
            return self._video(folder, text, style)
        if self.format != "html":
            return self._picture(folder, text, style)
        style = f"{style};{_OWN_WIDTH}" if width else _WHOLE_WIDTH
        style += f";max-height:{tallest}px" if tallest else ";max-height:94svh"
        style += f";aspect-ratio:{self._ratio};display:block;border:0"
        name = ' name="slide"' if tallest else ""
        return (
            f'<iframe{name} src="{self._url(folder)}" title="{text}" style="{style}" loading="lazy" allowfullscreen '
            f'onload="{escape(_LISTEN)}"></iframe>'
        )

    def _url(self, folder: str) -> str:
        return escape(f"{folder}/{self.path.name}")

    @property
    def _ratio(self) -> str:
        return f"{self.size[0]}/{self.size[1]}"

    @property
    def _sides(self) -> str:
        """They reserve its room before it loads, so that a link to a heading below it lands there."""
        return f'width="{self.size[0]}" height="{self.size[1]}"'

    def _picture(self, folder: str, text: str, style: str) -> str:
        image = f'<img src="{self._url(folder)}" alt="{text}" {self._sides} style="height:auto;{style}">'
        if not self.narrow:
            return image
        source = f'<source media="{_PHONES}" srcset="{self.narrow._url(folder)}" {self.narrow._sides}>'
        return f"<picture>{source}{image}</picture>"

    def _video(self, folder: str, text: str, style: str) -> str:
        style = f"height:auto;aspect-ratio:{self._ratio};{style}"
        opening = f'<video aria-label="{text}" {self._sides} controls muted playsinline{" loop" if self.loop else ""}'
        if not self.narrow:
            return f'{opening} src="{self._url(folder)}" style="{style}"></video>'
        sources = f'<source media="{_PHONES}" src="{self.narrow._url(folder)}"><source src="{self._url(folder)}">'
        style = f"--narrow:{self.narrow._ratio};{style}"
        return f'{_VIDEO_RULE}{opening} class="prviz-video" style="{style}">{sources}</video>'


def check_format(name: str) -> str:
    if name not in PAGE_FORMATS:
        raise PrvizError(f"{quoted(name)} is not a format for a page. {suggestion(name, PAGE_FORMATS)}")
    return name


def names_a_file(block: str) -> bool:
    text = block.strip()
    return "\n" not in text and ": " not in text and is_yaml(Path(text))


def with_place(request: Request, place: str | None) -> Request:
    return replace(request, flags={**request.flags, "for": place}) if place else request


def embed(
    request: Request, format_name: str | None, cache: Path, files: list[Path], notify: Notify, *, places: Sequence[str]
) -> Embedded:
    """Render into `cache` unless it is there already. `files` receives what the figure depends on.

    Unless the scene names its own size or place, it is drawn for the first of `places`, and for phones by the second.
    """
    scene = load_scene(request, files).scene  # without hashing its tables yet
    usable = [name for name in scene.output.formats if name in PAGE_FORMATS]
    format_name = format_name or next(iter(usable), "png" if scene.is_still else "gif")
    if scene.output.names_its_room or format_name == "html":
        return _cached(request, format_name, cache, notify)
    own, *narrow = (_cached(with_place(request, place), format_name, cache, notify) for place in places)
    return replace(own, narrow=narrow[0] if narrow else None)


def _cached(request: Request, format_name: str, cache: Path, notify: Notify) -> Embedded:
    """A small file beside the figure holds what a page needs to know of it."""
    hashed = HashedScene(request)
    output = hashed.scene.output
    stem = re.sub(r"[^A-Za-z0-9_]+", "-", request.path.stem).strip("-")[:60] or "scene"
    target = Target(cache / f"{stem}-{hashed.source_for(format_name)[:12]}.{format_name}", format_name)
    job, facts_file = Job([hashed], [target]), target.path.with_suffix(".json")
    written = facts_file.read_text(encoding="utf-8") if facts_file.is_file() else ""
    # The closing line end shows that the file was written whole.
    if job.staleness(target) or not written.endswith("\n"):
        clip = job.render(lambda source, text: notify(text), warn=notify)
        alt = clip.describe(clip.frames if FORMATS[format_name].moves else clip.stills)
        width, height = clip.size
        shown = _SHOWN_WIDTHS.get(output.place, width)
        written = json.dumps({"alt": alt, "size": (shown, round(height * shown / width))}) + "\n"
        facts_file.write_text(written, encoding="utf-8")
    return Embedded(target.path, format_name, loop=output.loop, **json.loads(written))
