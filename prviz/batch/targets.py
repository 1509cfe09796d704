"""The files that a scene writes."""

import re
import sys
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from prviz.core.formats import FORMATS, format_of
from prviz.errors import PrvizError, quoted
from prviz.export.clip import Clip
from prviz.scene.model import Scene
from prviz.scene.output import Destination, Folder
from prviz.timeline.story import clips

DEFAULT_FOLDER = Folder(Path("output"))
_RESERVED_ON_WINDOWS = re.compile(r'(?i)^(con|prn|aux|nul|com[1-9¹²³]|lpt[1-9¹²³])(?= *(\.|$))|[<>:"|?*\x00-\x1f]')


@dataclass(frozen=True)
class Target:
    path: Path
    format: str
    stop: int | None = None
    """The index of the one stop that it shows."""
    every_stop: bool = False

    @property
    def identity(self) -> str:
        """Names that differ only in case are one file on Windows and macOS."""
        return str(self.path.resolve()).casefold()

    def refuse_replacing(self, inputs: Iterable[Path]) -> None:
        for file in inputs:
            if self.path.is_file() and file.is_file() and self.path.samefile(file):
                raise PrvizError(f"{self.path} is an input, and the figure would replace it. Write to another name.")

    def part_of(self, clip: Clip) -> Clip:
        if self.every_stop:
            return replace(clip, stills=clip.stops)
        if self.stop is None:
            return clip
        frames = clips(clip.frames)[self.stop]
        return replace(clip, frames=frames, stills=frames[-1:], is_for_a_slide=True)


def targets_of(scene: Scene, stem: str, destination: Destination | None, flags: Container[str] = ()) -> list[Target]:
    """`destination` is a folder, or a file whose extension sets the format."""
    place = destination or scene.output.path or DEFAULT_FOLDER
    path = place.path if isinstance(place, Folder) else place
    could_be_file = not isinstance(place, Folder) and not path.is_dir()
    formats = dict.fromkeys(scene.output.formats or [scene.default_format])
    if could_be_file and (chosen := format_of(path)):
        if "format" in flags and destination and set(formats) != {chosen}:
            raise PrvizError(
                f"-o {path} is one {chosen} file, but --format asks for {', '.join(formats)}. Give a folder."
            )
        if destination or not scene.output.formats or set(formats) == {chosen}:
            targets = [Target(path, chosen)]
        else:
            targets = [Target(path.with_suffix(f".{name}"), name) for name in formats]
        folder, stem = path.parent, path.stem
    elif could_be_file and re.fullmatch(r"\.[A-Za-z]\w{1,3}", path.suffix):
        raise PrvizError(
            f"{path}: {quoted(path.suffix)} is not a format. Choose from {', '.join(FORMATS)}; "
            "or, if it is meant as a folder, end it with a slash."
        )
    else:
        folder = path
        targets = [Target(folder / f"{stem}.{name}", name) for name in formats]
    if scene.output.stops:
        kinds = ("png", "mp4") if any(FORMATS[target.format].moves for target in targets) else ("png",)
        for index, stop in enumerate(scene.story):
            name = "-".join(filter(None, [stem, f"{index + 1:02}", stop.slug]))
            targets += [Target(folder / f"{name}.{kind}", kind, stop=index) for kind in kinds]
        targets.append(Target(folder / f"{stem}-stops.pdf", "pdf", every_stop=True))
    if sys.platform == "win32":
        check_windows_name(targets[0].path)
    return targets


def check_windows_name(path: PurePath) -> None:
    """Windows takes nul.png for a device, and 12:30.png for a hidden stream of the file 12."""
    for part in path.parts[bool(path.anchor) :]:
        if reserved := _RESERVED_ON_WINDOWS.search(part):
            raise PrvizError(f"{path}: Windows does not allow {quoted(reserved[0])} as or in a name. Choose another.")
