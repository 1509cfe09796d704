"""Rendering one scene: the cached call that the command and the docs builders share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from prviz.batch.stamps import fingerprint, source_hash, staleness
from prviz.batch.targets import Target, targets_of
from prviz.data import load_models
from prviz.errors import Notify
from prviz.export import check_writable
from prviz.export.clip import Clip, Progress
from prviz.pipeline import PreparedScene, open_clip, prepare
from prviz.scene.loading import LoadedScene, Request, load_scene
from prviz.scene.output import Destination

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


def once(notify: Notify) -> Notify:
    """Drops repeats."""
    said: set[str] = set()

    def first_time(notice: str) -> None:
        if notice not in said:
            said.add(notice)
            notify(notice)

    return first_time


def prepare_loaded(loaded: LoadedScene, notify: Notify) -> PreparedScene:
    with loaded.document.locating():
        scene = loaded.scene
        return prepare(scene, load_models(scene.data, notify, scene.price_columns, scene.most_models), notify)


def with_clips(
    prepared: PreparedScene, targets: Iterable[Target], notify: Notify, progress: Progress = lambda done, total: None
) -> Iterator[tuple[Target, Clip]]:
    """Targets that are drawn for the same place share a clip."""
    by_place = defaultdict(list)
    for target in targets:
        by_place[prepared.scene.output.place_for(target.format)].append(target)
    for alike in by_place.values():
        with open_clip(prepared.for_format(alike[0].format), notify, progress) as clip:
            for target in alike:
                yield target, clip


class Job:
    """A valid scene, and the fingerprint of its inputs as they are now."""

    def __init__(self, request: Request, files: list[Path] | None = None) -> None:
        self.request = request
        self.loaded = load_scene(request, files)
        self.scene = self.loaded.scene
        tables = [path for source in self.scene.data for path in source.files()]
        self._states = file_states([*self.loaded.files, *tables])
        self.fingerprint = fingerprint(self.scene)

    def targets(self, destination: Destination | None) -> list[Target]:
        return targets_of(self.scene, self.request.path.stem, destination, self.request.flags)

    def source_of(self, target: Target) -> str:
        return source_hash(target, self.scene, self.fingerprint)

    def staleness(self, target: Target) -> str | None:
        return staleness(target.path, self.source_of(target))

    def is_as_hashed(self) -> bool:
        """If a file was saved between hashing and reading, the hash would vouch for what was not drawn."""
        return file_states(self._states) == self._states

    def render(
        self,
        targets: Sequence[Target],
        notify: Notify,
        written: Callable[[Path], None] = lambda path: None,
        progress: Progress = lambda done, total: None,
        warn: Notify | None = None,
    ) -> Clip:
        """`warn` receives the notices that must not be silenced, if they are to go elsewhere than the rest."""
        for target in targets:
            check_writable(target.path)
        notify = once(notify)
        prepared = prepare_loaded(self.loaded, notify)
        is_trusted = self.is_as_hashed()
        with self.loaded.document.locating():
            for target, clip in with_clips(prepared, targets, notify, progress):
                target.write(clip, self.source_of(target) if is_trusted else None, warn)
                written(target.path)
        return clip
