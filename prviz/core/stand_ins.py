"""Numbers that stand among scores for something else."""

import numpy as np

from prviz.core.scores import Array

_NINES = [10**digits - 1 for digits in range(2, 10)]
_MOST_CODES = 3
_FAR = 5
_LARGEST_CODE = 1e15
"""Beyond this, a number stands for infinity, and so ranks its row rightly."""


def missing_codes(values: Array) -> Array:
    """The values that seem to mean "missing", as 999 and -1 do among probabilities, or -999 far from any scores."""
    if not np.any((values < 0) | (values > 1)):
        return values[:0]
    values = values[np.abs(values.astype(np.float64)) < _LARGEST_CODE]
    is_whole = values == np.floor(values)
    is_suspect = is_whole & ((values < 0) | (values >= 9))
    rest = values[~is_suspect]
    if is_whole.all() or rest.min() < 0 or rest.max() > 1:
        is_suspect = np.isin(np.abs(values), _NINES)
        is_suspect &= np.abs(values) > _FAR * np.abs(values[~is_suspect]).max(initial=1).item()
    codes = np.unique(values[is_suspect])
    return codes if len(codes) <= _MOST_CODES and not is_suspect.all() else codes[:0]
