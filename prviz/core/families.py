"""The groups or the classes of one table, taken together."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from prviz.core.counted import Family
from prviz.core.scores import Scores


def tables_in(models: Sequence[Scores]) -> list[list[Scores]]:
    """Each table's groups, as they were read. Any other model stands by itself."""
    tables: dict[object, list[Scores]] = {}
    for model in models:
        tables.setdefault(model.family if are_groups([model]) else model, []).append(model.original)
    return list(tables.values())


def first_family(models: Sequence[Scores]) -> list[int]:
    """The indices of the first model and of its table's other groups, classes or labels."""
    family = models[0].family
    return [index for index, model in enumerate(models) if index == 0 or (family and model.family is family)]


def share_their_rows(models: Sequence[Scores]) -> bool:
    """Whether they open with one table's classes or labels, whose sum counts each row several times."""
    family = models[0].family
    return family is not None and family.kind != "groups" and len(first_family(models)) > 1


def family_of(models: Sequence[Scores]) -> Family | None:
    """If they are several, and all the groups, classes or labels of one table."""
    families = {model.family for model in models}
    return families.pop() if len(families) == 1 and len(models) > 1 else None


def chooser_for(model: Scores) -> Scores:
    """The rows that a rule chooses this model's threshold for: its own, or its whole pool's."""
    if not model.pool:
        return model
    prevalence = None if model.original is model else model.prevalence
    return _pooled(model.pool, prevalence, round(model.size / model.original.size))


@lru_cache(maxsize=4)
def _pooled(models: tuple[Scores, ...], prevalence: float | None, times: int) -> Scores:
    members = models if prevalence is None else [model.with_prevalence(prevalence, times) for model in models]
    pool = merged(members)
    pool.name = pool.name or "all together"
    if validation := [model.chosen_on for model in members if model.chosen_on]:
        pool.chosen_on = merged(validation)
        pool.chosen_on.name = validation[0].name
    return pool


def merged(models: Sequence[Scores]) -> Scores:
    """All of their rows as one model."""
    first = models[0]
    sides = [(group.rows(), group is model.positives) for model in models for group in model.groups]
    return Scores(
        first.family.name if first.family else "",
        truth=np.concatenate([np.full(len(rows.values), is_positive) for rows, is_positive in sides]),
        values=np.concatenate([rows.values for rows, _ in sides]),
        weights=np.concatenate([rows.weights for rows, _ in sides]),
        lower_is_positive=first.lower_is_positive,
        prices={key: np.concatenate([rows.prices[key] for rows, _ in sides]) for key in sides[0][0].prices},
    )


def sizes_differ(models: Sequence[Scores]) -> bool:
    """By more than the one row by which folds may."""
    sizes = [model.size for model in models]
    return max(sizes) - min(sizes) > (1 if models[0].original.whole else 1e-9 * max(sizes))


def are_groups(models: Sequence[Scores]) -> bool:
    return all(model.family and model.family.kind == "groups" for model in models)


def are_two_rivals(models: Sequence[Scores]) -> bool:
    """Whether their difference means something, which that of two classes does not."""
    return len(models) == 2 and not share_their_rows(models)
