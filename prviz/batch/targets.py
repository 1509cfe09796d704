"""The files that a scene writes."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from prviz.core.formats import FORMATS, format_of
from prviz.errors import PrvizError, quoted
from prviz.export.clip import Clip
from prviz.scene.model import Scene
from prviz.timeline.story import clips

DEFAULT_FOLDER = Path("output")


@dataclass(frozen=True)
class Target:
    path: Path
    format: str
    stop: int | None = None
    """The index of the one stop that it shows."""
    every_stop: bool = False

    def part_of(self, clip: Clip) -> Clip:
        if self.every_stop:
            return replace(clip, stills=[frame for frame in clip.frames if frame.stop is not None])
        if self.stop is None:
            return clip
        frames = clips(clip.frames)[self.stop]
        return replace(clip, frames=frames, stills=frames[-1:])


def parse_destination(typed: str | None) -> Path | None:
    return None if typed is None else Path(typed)


def targets_of(scene: Scene, stem: str, destination: Path | None, formats_are_flags: bool = False) -> list[Target]:
    """`destination` is a folder, or a file whose extension sets the format."""
    folder = destination or scene.output.path or DEFAULT_FOLDER
    formats = dict.fromkeys(scene.output.formats or [scene.default_format])
    if (chosen := format_of(folder)) and not folder.is_dir():
        if formats_are_flags and destination and set(formats) != {chosen}:
            raise PrvizError(
                f"-o {folder} is one {chosen} file, but --format asks for {', '.join(formats)}. Give a folder."
            )
        if destination or not scene.output.formats or (chosen in formats and len(formats) == 1):
            targets = [Target(folder, chosen)]
        else:
            targets = [Target(folder.with_suffix(f".{name}"), name) for name in formats]
        folder, stem = folder.parent, folder.stem
    elif re.fullmatch(r"\.[A-Za-z]\w{1,3}", folder.suffix) and not folder.is_dir():
        raise PrvizError(
            f"{folder}: {quoted(folder.suffix)} is not a format. Choose from {', '.join(FORMATS)}; "
            "or, if it is meant as a folder, create it first."
        )
    else:
        targets = [Target(folder / f"{stem}.{name}", name) for name in formats]
    if scene.output.stops:
        for index, stop in enumerate(scene.story):
            name = "-".join(filter(None, [stem, f"{index + 1:02}", stop.slug]))
            targets += [Target(folder / f"{name}.{kind}", kind, stop=index) for kind in ("png", "mp4")]
        targets.append(Target(folder / f"{stem}-stops.pdf", "pdf", every_stop=True))
    return targets
