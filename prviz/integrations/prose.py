"""A sentence with live values, for a page of documentation."""

from functools import lru_cache
from pathlib import Path

from prviz.batch.jobs import file_states, prepare_loaded
from prviz.errors import Notify
from prviz.pipeline import PreparedScene
from prviz.scene.loading import Request, load_scene


def sentence(template: str, scene: Path, locale: str, files: list[Path], notify: Notify) -> str:
    """Plain text, which the builder must keep so. `files` receives what it depends on."""
    scene, known = scene.parent.resolve() / scene.name, len(files)  # the same path from every page
    load_scene(Request(scene, locale=locale), files)
    return _prepared(scene, locale, notify, *file_states(files[known:]).values()).text(template)


@lru_cache(maxsize=16)
def _prepared(scene: Path, locale: str, notify: Notify, *states: object) -> PreparedScene:
    """Its table is read once, until one of its files is saved."""
    return prepare_loaded(load_scene(Request(scene, locale=locale)), notify)
