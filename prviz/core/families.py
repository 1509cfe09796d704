"""The groups of one table, taken together."""

from collections.abc import Sequence

import numpy as np

from prviz.core.scores import Scores


def families_in(models: Sequence[Scores]) -> list[list[int]]:
    """The indices of each table's groups. Any other model stands by itself."""
    families: dict[object, list[int]] = {}
    for index, model in enumerate(models):
        families.setdefault(model.family or index, []).append(index)
    return list(families.values())


def merged(models: Sequence[Scores]) -> Scores:
    """All of their rows as one model."""
    first = models[0]
    if len(models) == 1:
        return first
    sides = [(group.rows(), group is model.positives) for model in models for group in model.groups]
    return Scores(
        first.family.name if first.family else "",
        truth=np.concatenate([np.full(len(rows.values), is_positive) for rows, is_positive in sides]),
        values=np.concatenate([rows.values for rows, _ in sides]),
        weights=np.concatenate([rows.weights for rows, _ in sides]),
        lower_is_positive=first.lower_is_positive,
        prices={key: np.concatenate([rows.prices[key] for rows, _ in sides]) for key in sides[0][0].prices},
    )
