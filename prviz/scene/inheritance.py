"""`extends`: a scene takes from its parent the keys that it does not give itself."""

from pathlib import Path
from typing import Any

from prviz.data import SOURCES
from prviz.errors import KeyPath, PrvizError, blaming, listing
from prviz.options import Options, describe, local_path
from prviz.scene.document import Document, is_yaml, read_document, require_file
from prviz.scene.figure import Costs
from prviz.scene.model import Scene
from prviz.scene.motion import MOTIONS
from prviz.scene.output import Output
from prviz.scene.theme import ThemeOptions
from prviz.text.words import Words

MOST_PARENTS = 20
MERGED: dict[str, tuple[type[Options], ...]] = {
    "data": SOURCES,
    "words": (Words,),
    "theme": (ThemeOptions,),
    "costs": (Costs,),
    "output": (Output,),
}
"""The blocks that merge key by key, and the forms that each may take."""


def inherit(child: Document, files: list[Path], chain: tuple[Path, ...] = ()) -> None:
    """Complete the document from its parents, which `files` receives. `chain` holds the parents that led to it."""
    if "extends" not in child.value:
        return
    with child.locating(), blaming("extends"):
        files.append(path := _parent_named(child.value.pop("extends")))
        require_file(path)
        if any(map(path.samefile, chain)):
            raise PrvizError(f"makes a circle: {listing((*chain, path))}. Remove extends from one of them.")
        if len(chain) == MOST_PARENTS:
            raise PrvizError(f"makes a chain of more than {MOST_PARENTS} parents, which is the limit. Merge some.")
    parent = read_document(path)
    if parent.mistakes:
        raise parent.error(parent.mistakes)
    inherit(parent, files, (*chain, path))
    _merge(child, parent)


def _parent_named(written: object) -> Path:
    if isinstance(written, str | Path) and is_yaml(path := local_path(written, Path())):
        return path
    raise PrvizError(f"expected the path of one .yaml file; got {describe(written)}.")


def _merge(child: Document, parent: Document) -> None:
    if isinstance(output := parent.value.get("output"), dict):
        output.pop("path", None)  # or every child would write the same file
    if any(child.value.get(motion) is not None for motion in MOTIONS):
        for motion in MOTIONS:
            parent.value.pop(motion, None)
    taken: set[KeyPath] = set()

    def complete(own: dict[str, Any], inherited: object, forms: tuple[type[Options], ...], *at: str) -> None:
        # A mistyped key stays, to be refused. So does a blank, which may be a colour that was read as a comment.
        known = {name for form in forms for name in form.known_keys()}
        removed = [name for name in known & own.keys() if own[name] is None and child.places[*at, name].value.length]
        if isinstance(inherited, dict):
            for name, value in inherited.items():
                if name not in own:
                    own[name] = value
                    taken.add((*at, name))
        for name in removed:
            del own[name]

    for name, forms in MERGED.items():
        if isinstance(child.value.get(name), dict):
            complete(child.value[name], parent.value.get(name), forms, name)
    complete(child.value, parent.value, (Scene,))
    child.places |= {key: place for key, place in parent.places.items() if key[:1] in taken or key[:2] in taken}
