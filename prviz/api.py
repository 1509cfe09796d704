"""prviz from Python."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prviz.animation import Animation
from prviz.data.arrays import ArrayData
from prviz.errors import PrvizError
from prviz.scene.document import Document
from prviz.scene.loading import Request, load_scene, validate

__all__ = ["Animation", "animate", "load"]


def animate(
    y_true: ArrayLike,
    y_score: ArrayLike | Mapping[str, ArrayLike],
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    **scene_keys: Any,
) -> Animation:
    """Animate a model's scores against the true labels.

    `y_score` is one score a row, `predict_proba`'s two columns, or a mapping from names to either, to compare models.
    `scene_keys` are a scene's top-level keys, such as `title`, `story` or `output`. The arrays are not changed.
    """
    if "data" in scene_keys:
        raise PrvizError("animate takes its data from y_true and y_score. For a file, use prviz.load.")
    if isinstance(y_score, Mapping) and not y_score:
        raise PrvizError("y_score is an empty mapping. Give at least one model.")
    data = ArrayData.model_construct(labels=y_true, scores=y_score, positive=pos_label, weights=sample_weight)
    return Animation(validate(Document("", {**_as_in_yaml(scene_keys), "data": data}), Path(), []))


def load(path: str | os.PathLike[str]) -> Animation:
    """Read a scene file, or a table whose columns can be inferred."""
    return Animation(load_scene(Request(Path(path))))


def _as_in_yaml(value: Any) -> Any:
    """Python's values as a scene file would give them. `None` means that a key is absent."""
    if isinstance(value, Mapping):
        return {str(key): _as_in_yaml(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple | np.ndarray):
        return [_as_in_yaml(item) for item in value]
    if isinstance(value, np.floating):
        return float(str(value))
    return value.item() if isinstance(value, np.generic) else value
