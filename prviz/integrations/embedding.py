"""A figure for a page of documentation. The Sphinx and MkDocs layers are thin wrappers around this."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

from prviz.batch.jobs import Job, prepare_loaded
from prviz.batch.targets import Target
from prviz.core.formats import FORMATS
from prviz.errors import Notify, PrvizError, quoted, suggestion
from prviz.options import LANGUAGES
from prviz.scene.loading import SCENE_SUFFIXES, Request

PAGE_FORMATS = ("gif", "webp", "png", "svg", "mp4", "html")
# Some themes shrink a figure to its content, where a width of 100% would come to 300 px. On a phone, some leave less
# than the 334 px at which a player's text is readable, so it takes a little of the margins.
_WHOLE_WIDTH = (
    "--spill:clamp(0px,min(167px - 50%,50vw - 50%,480px - 100vw),17px);"
    "width:100vw;max-width:calc(100% + 2 * var(--spill));margin:0 calc(-1 * var(--spill))"
)
# The player says how tall it wants to be. An attribute, unlike a script, also runs in a page that a theme swaps in.
_FOLLOW_HEIGHT = (
    "window.addEventListener('message', e => e.source === this.contentWindow && e.data.prvizHeight"
    " && (this.style.height = e.data.prvizHeight + 'px')); this.contentWindow.postMessage('prviz', '*')"
)


@dataclass(frozen=True)
class Embedded:
    path: Path
    """Named by its content's hash, so it is never rewritten and a browser never shows an old one."""
    format: str
    alt: str
    size: tuple[int, int]
    loop: bool

    def element(self, url: str, alt: str | None = None, width: str | None = None, tallest: int = 0) -> str:
        """`tallest`, in pixels, is for a player on a page that cannot scroll."""
        width = f"{width}px" if width and width.isdecimal() else width
        source, text = escape(url), escape(self.alt if alt is None else alt)
        style = f"max-width:100%;width:{escape(width)}" if width else "max-width:100%"
        if self.format == "mp4":
            loop = " loop" if self.loop else ""
            return (
                f'<video src="{source}" aria-label="{text}" style="{style}" controls muted playsinline{loop}></video>'
            )
        if self.format != "html":
            return f'<img src="{source}" alt="{text}" style="{style}">'
        style = f"{style};margin:0 auto" if width else _WHOLE_WIDTH
        if tallest:
            style += f";max-height:{tallest}px"
        style += f";aspect-ratio:{self.size[0]}/{self.size[1]};display:block;border:0"
        return (
            f'<iframe src="{source}" title="{text}" style="{style}" loading="lazy" allowfullscreen '
            f'onload="{escape(_FOLLOW_HEIGHT)}"></iframe>'
        )


def page_language(locale: object) -> str:
    """A project's language, such as fr_CA, as one that prviz has."""
    code = re.split(r"[-_]", str(locale))[0].lower()
    return code if code in LANGUAGES else "en"


def check_format(name: str) -> str:
    if name not in PAGE_FORMATS:
        raise PrvizError(f"{quoted(name)} is not a format for a page. {suggestion(name, PAGE_FORMATS)}")
    return name


def names_a_file(block: str) -> bool:
    text = block.strip()
    return "\n" not in text and ": " not in text and Path(text).suffix.lower() in SCENE_SUFFIXES


def embed(request: Request, format_name: str | None, cache: Path, files: list[Path], notify: Notify) -> Embedded:
    """Render into `cache` unless it is there already. `files` receives what the figure depends on."""
    job = Job(request, files)
    scene, output = job.scene, job.scene.output
    usable = [name for name in output.formats if name in PAGE_FORMATS]
    format_name = format_name or next(iter(usable), scene.default_format)
    stem = re.sub(r"[^A-Za-z0-9_]+", "-", request.path.stem).strip("-")[:60] or "scene"
    budget = f"-{output.max_size}" if output.max_size else ""
    target = Target(cache / f"{stem}-{job.fingerprint[:12]}{budget}.{format_name}", format_name)
    alt_file = cache / f"{job.fingerprint}-{format_name}.txt"
    alt = alt_file.read_text(encoding="utf-8") if alt_file.is_file() else ""
    stale = job.staleness(target)
    # The closing line end shows that the text was written whole.
    if stale or not alt.endswith("\n"):
        prepared = job.render([target], notify) if stale else prepare_loaded(job.loaded, notify)
        frames = prepared.timeline.frames if FORMATS[format_name].moves else [prepared.timeline.still]
        alt = prepared.describe(frames) + "\n"
        alt_file.write_text(alt, encoding="utf-8")
    return Embedded(target.path, format_name, alt.strip(), output.size, output.loop)
