"""prviz from Python."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prviz.animation import Animation
from prviz.data.advice import PythonAdvice
from prviz.data.arrays import ARGUMENT_FOR, block_of
from prviz.data.held import Held
from prviz.data.labels import as_text
from prviz.data.values import refuse_other_orders
from prviz.errors import PrvizError
from prviz.scene.document import Document
from prviz.scene.inheritance import inherit
from prviz.scene.loading import Request, load_scene, validate

__all__ = ["Animation", "animate", "load"]
_TABLES = {"file": "data", "choose_on": "validation"}
"""The keys that may hold a data frame, and what messages call it."""
_SPELLINGS = {"threshold": "at={!r}", "size": "output={{'size': {!r}}}", "explain": "story='explain'"}


def animate(
    y_true: ArrayLike,
    y_score: ArrayLike | Mapping[str, ArrayLike] | None = None,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    *,
    data: Any = None,
    weights_are_counts: bool = False,
    negative: Any = None,
    by: ArrayLike | None = None,
    confidence_in: ArrayLike | None = None,
    lower_is_positive: bool = False,
    drop_missing: bool = False,
    keep_unscored: bool = False,
    pooled: bool = False,
    choose_on: Any = None,
    **scene_keys: Any,
) -> Animation:
    """Animate a model's scores against the true labels.

    `y_score` is one score a row, `predict_proba`'s two columns, or a mapping from names to either, to compare models.
    A matrix as `y_score` gives a curve for each class: with `pos_label=model.classes_`, or with a matrix of labels.
    With `data`, a pandas, polars or pyarrow table, give the names of its columns in place of arrays; `choose_on` is
    then a second table, or a path.
    `scene_keys` are a scene's top-level keys, such as `title`, `story` or `output`; a price in `costs` may be an array.
    The arrays are not changed.
    """
    if hasattr(y_true, "fit") and hasattr(y_true, "predict"):
        scores = "predict_proba(X)[:, 1]" if hasattr(y_true, "predict_proba") else "decision_function(X)"
        raise PrvizError(f"the first argument is an estimator. Pass its labels and scores: animate(y, model.{scores}).")
    if data is None and choose_on is not None:
        raise PrvizError("choose_on finds its columns by name, so pass the data frame too, as data=frame.")
    scene_keys = _spelled_out(scene_keys)
    prices = {}
    if isinstance(costs := scene_keys.get("costs"), Mapping):
        prices = {f"costs.{key}": price for key, price in costs.items() if np.ndim(price)}
        scene_keys["costs"] = {key: f"costs.{key}" if np.ndim(price) else price for key, price in costs.items()}
    columns = {"label": y_true, "score": y_score, "weight": sample_weight, "by": by, "confidence_in": confidence_in}
    arguments = {"data": data} | {ARGUMENT_FOR.get(key, key): value for key, value in columns.items()}
    if isinstance(y_score, Mapping):
        arguments |= {f"y_score[{name!r}]": values for name, values in y_score.items()}
    refuse_other_orders(arguments | prices)
    block = block_of(data, columns, pos_label, prices) | {
        "weights_are_counts": bool(weights_are_counts),
        "negative": None if negative is None else as_text(negative),
        "lower_is_positive": bool(lower_is_positive),
        "drop_missing": bool(drop_missing),
        "keep_unscored": bool(keep_unscored),
        "pooled": bool(pooled),
        "choose_on": _table(choose_on, "choose_on"),
    }
    # As a list, it replaces the data of a parent, and does not merge with it.
    document = Document("", _as_in_yaml({**scene_keys, "data": [block]}))
    document.flags = {("data", key): ARGUMENT_FOR.get(key, key) for key in block if key != "file"}
    files: list[Path] = []
    inherit(document, files)
    return Animation(validate(document, Path(), files, PythonAdvice(ARGUMENT_FOR)))


def load(path: str | os.PathLike[str], **overrides: Any) -> Animation:
    """Read a scene file, or a table.

    `overrides` are keys of `data`, such as `label` or `by`, and top-level keys of a scene, such as `title`. Each
    replaces the scene's own, and `None` removes it. `at`, `sweep` or `story` replaces the scene's motion.
    """
    overrides = _spelled_out(overrides)
    values = {key: _table(value, key) if key in _TABLES else _as_in_yaml(value) for key, value in overrides.items()}
    return Animation(load_scene(Request(Path(path), {"advice": PythonAdvice()}, overrides=values)))


def _spelled_out(keys: dict[str, Any]) -> dict[str, Any]:
    """What people carry over from the command line, or from other libraries."""
    for key, value in keys.items():
        if key in _SPELLINGS:
            raise PrvizError(f"{key} is not an argument. Write {_SPELLINGS[key].format(value)}.")
    if isinstance(keys.get("intervals"), bool):
        return keys | {"intervals": 0.95 if keys["intervals"] else None}
    return keys


def _table(given: Any, key: str) -> Path | Held | None:
    if given is None:
        return None
    return Path(given) if isinstance(given, str | os.PathLike) else Held(_TABLES[key], given)


def _as_in_yaml(value: Any) -> Any:
    """Python's values as a scene file would give them. `None` means that a key is absent."""
    if isinstance(value, Mapping):
        return {str(key): _as_in_yaml(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple | np.ndarray):
        return [_as_in_yaml(item) for item in value]
    if isinstance(value, np.floating):
        return float(str(value))
    return value.item() if isinstance(value, np.generic) else value
