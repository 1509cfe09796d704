"""Scenes and the files to draw from them: the cached call that the command and the docs builders share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from prviz import export
from prviz.batch.console import Console
from prviz.batch.stamps import fingerprint, hash_of
from prviz.batch.targets import Target
from prviz.data import load_models
from prviz.errors import Notify, PrvizError, listing
from prviz.export.clip import Clip, Progress
from prviz.export.seals import source_of
from prviz.pipeline import PreparedScene, open_clip, prepare
from prviz.scene.loading import LoadedScene, Request, load_scene

FileState = tuple[int, int, int] | None


def file_states(paths: Iterable[Path]) -> dict[Path, FileState]:
    """Enough to notice that a file was saved."""

    def state(path: Path) -> FileState:
        try:
            status = path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    return {path: state(path) for path in paths}


def prepare_loaded(loaded: LoadedScene, notify: Notify) -> PreparedScene:
    with loaded.document.locating():
        scene = loaded.scene
        return prepare(scene, load_models(scene.data, notify, scene.price_columns, scene.most_models), notify)


def clips_for(
    prepared: PreparedScene, targets: Iterable[Target], notify: Notify, progress: Progress = lambda done, total: None
) -> Iterator[Clip]:
    """One for each target. Targets that are drawn for the same place share their layout."""
    clips: dict[str, Clip] = {}
    with ExitStack() as stack:
        for target in targets:
            place = prepared.scene.output.place_for(target.format)
            if place not in clips:
                clips[place] = stack.enter_context(open_clip(prepared.for_format(target.format), notify, progress))
            export.check_letters(clips[place], target.format)  # the layout has measured nearly every text by now
            yield target.part_of(clips[place])


class HashedScene:
    """A valid scene, and the fingerprint of the files that it reads, as they are now."""

    def __init__(self, request: Request, files: list[Path] | None = None) -> None:
        self.request = request
        self.loaded = load_scene(request, files)
        self.scene = self.loaded.scene
        self._states = file_states(self.loaded.files)
        self._fingerprint = fingerprint(self.scene)
        if self.scene.awaits_its_lesson and self.scene.output.stops:  # its data says how many files those are
            self.scene = prepare_loaded(self.loaded, lambda notice: None).scene

    def source_for(self, format_name: str) -> str:
        output = self.scene.output
        budget = output.max_size if format_name == "gif" else None
        return hash_of([self._fingerprint, format_name, output.place_for(format_name), budget])

    def is_as_hashed(self) -> bool:
        """If a file was saved between hashing and reading, the hash would vouch for what was not drawn."""
        return file_states(self._states) == self._states


@dataclass(frozen=True)
class Job:
    inputs: Sequence[HashedScene]
    """One, or those of a deck."""
    targets: Sequence[Target]

    @property
    def name(self) -> str:
        return listing(each.request.path for each in self.inputs)

    def staleness(self, target: Target) -> str | None:
        """Why the file needs writing, if it does."""
        try:
            return None if source_of(target.path.read_bytes()) == self._source_of(target) else "out of date"
        except OSError:
            return "missing"

    def render(
        self,
        notice: Callable[[Path, str], None],
        warn: Notify,
        written: Callable[[Path], None] = lambda path: None,
        progress: Progress = lambda done, total: None,
    ) -> Clip:
        """`notice` is told which input it is about. `warn` receives what must not be silenced."""
        for target in self.targets:
            export.check_writable(target.path)
        # A cached notice is given once, however many formats would repeat it.
        streams = [self._clips_of(each, cache(partial(notice, each.request.path)), progress) for each in self.inputs]
        clips: tuple[Clip, ...]
        for target, clips in zip(self.targets, zip(*streams, strict=True), strict=True):
            is_trusted = all(each.is_as_hashed() for each in self.inputs)
            source = self._source_of(target) if is_trusted else None
            with self.inputs[0].loaded.document.locating():  # a deck's writer blames no setting
                export.write(clips, target.path, target.format, source=source, on_backup=warn)
            written(target.path)
        return clips[0]

    def report_to(self, console: Console) -> None:
        """Render, and say what came of it. One job's error stops no other."""
        try:
            with console.progress(self.targets[0].path.stem) as progress:
                self.render(console.notice, console.warning, console.result, progress)
        except Exception as error:
            console.error(error)

    def _source_of(self, target: Target) -> str:
        return hash_of([[each.source_for(target.format) for each in self.inputs], target.stop, target.every_stop])

    def _clips_of(self, hashed: HashedScene, notify: Notify, progress: Progress) -> Iterator[Clip]:
        try:
            with hashed.loaded.document.locating():
                yield from clips_for(prepare_loaded(hashed.loaded, notify), self.targets, notify, progress)
        except PrvizError as error:
            if len(self.inputs) == 1:
                raise
            raise PrvizError(f"{error}\n{no_deck(self.targets[0].path, [hashed.request.path])}") from None


def no_deck(path: Path, culprits: Iterable[Path]) -> PrvizError:
    return PrvizError(f"{path} is not written, because of {listing(culprits)}. Any earlier deck is unchanged.")
