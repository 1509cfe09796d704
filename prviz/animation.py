"""What `animate` and `load` return."""

import base64
import os
import tempfile
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from prviz import export, report
from prviz.batch.jobs import clips_for, prepare_loaded
from prviz.batch.targets import Target, targets_of
from prviz.core.formats import FORMATS, format_of
from prviz.core.places import Extent
from prviz.core.specs import parse_spec
from prviz.errors import PrvizError, listing
from prviz.export.clip import Clip
from prviz.pipeline import open_clip, prepare
from prviz.scene.loading import LoadedScene
from prviz.scene.motion import Sweep

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Point = float | str | Mapping[str, float | str]


class Animation:
    """A scene with its data read and checked. Get one from `animate` or `load`; it plays inline in a notebook."""

    def __init__(self, loaded: LoadedScene) -> None:
        self._document = loaded.document
        self._inputs = [file.absolute() for file in loaded.files]
        self._notify = cache(lambda notice: warnings.warn(f"prviz: {notice}", stacklevel=2))  # each is said once
        self._prepared = prepare_loaded(loaded, self._notify)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the file in the format of its extension, whole or not at all, and return its path."""
        path = Path(path)
        if format_of(path) is None or path.is_dir():
            raise PrvizError(f"{path} names no format. End it in one of: {', '.join(FORMATS)}.")
        targets = targets_of(self._prepared.scene, path.stem, path)
        for target in targets:
            target.refuse_replacing(self._inputs)
            export.check_writable(target.path)
        self._write(targets)
        return path

    def figure(self, at: Point | None = None, ax: "Axes | None" = None) -> "Figure":
        """A matplotlib figure at a threshold or rule; by default, the frame that a PNG would show.

        Its `axes` hold one `Axes` for each plot, in data coordinates. With `ax`, the scene is laid out for the
        size of that `Axes` and drawn in its place, and its figure is returned.
        """
        from prviz.render.artists import figure_of

        prepared = self._prepared
        if at is not None:
            spec, sweep = parse_spec(at), prepared.scene.sweep
            changes: dict[str, Any] = {"at": spec, "story": (), "sweep": Sweep()}
            if sweep.over != "threshold":
                changes = {"sweep": sweep.model_copy(update={"at": spec})}
            prepared = prepare(prepared.scene.model_copy(update=changes), prepared.models, self._notify)
        if ax is not None:
            pixels = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
            size = Extent.in_inches(pixels.width / ax.figure.dpi, pixels.height / ax.figure.dpi)
            place = "print" if prepared.scene.output.place == "print" else "screen"
            prepared = replace(prepared, scene=prepared.scene.with_output(place=place, size=size))
        with open_clip(prepared, self._notify) as clip:
            clip.fonts.refuse_boxes()
            return figure_of(clip, clip.stills[0], ax)

    def metrics(self, at: Point | Iterable[Point] | None = None) -> dict[str, Any]:
        """What `prviz metrics --json` prints. `at` defaults to the scene's own points."""
        written = [at] if isinstance(at, str | Mapping) or not isinstance(at, Iterable) else at
        specs = None if at is None else [parse_spec(each) for each in written]
        return report.metrics(self._prepared.scene, self._prepared.models, specs)

    def text(self, template: str) -> str:
        """A sentence with live values, such as "Recall is {recall}", at the frame that a PNG would show."""
        return self._prepared.text(template)

    def _write(self, targets: Sequence[Target]) -> Clip:
        with self._document.locating():
            for target, clip in zip(targets, clips_for(self._prepared, targets, self._notify), strict=True):
                export.write([clip], target.path, target.format, source=None, on_backup=self._notify)
        return clip

    def _repr_png_(self) -> bytes:
        """A still is a PNG, which GitHub and nbconvert keep. For an animation, this is their fallback."""
        return self._picture("png")[0]

    def _repr_html_(self) -> str | None:
        if self._prepared.scene.is_still:
            return None
        content, clip = self._picture("gif")
        picture, alt = base64.b64encode(content).decode(), escape(clip.describe(clip.frames))
        return f'<img src="data:image/gif;base64,{picture}" alt="{alt}" style="max-width:100%">'

    def _picture(self, kind: str) -> tuple[bytes, Clip]:
        with tempfile.TemporaryDirectory() as folder:
            clip = self._write([Target(path := Path(folder, f"figure.{kind}"), kind)])
            return path.read_bytes(), clip

    def __repr__(self) -> str:
        names = listing(repr(model.name) for model in self._prepared.models)
        return f"<prviz.Animation of [{names}], {len(self._prepared.timeline.frames)} frames>"
