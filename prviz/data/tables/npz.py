"""numpy's files. Nothing is ever unpickled, since that could run code."""

import io
import zipfile
import zlib

import numpy as np

from prviz.core.scores import Array
from prviz.data.checks import check_size
from prviz.data.columns import Column
from prviz.data.tables.content import check_unpacked
from prviz.data.tables.lengths import columns_of_one_length
from prviz.data.tables.table import Table
from prviz.data.values import row_and_index
from prviz.errors import PrvizError, quoted

_NPY = b"\x93NUMPY"
_MOST_CLASSES = 1000


def is_npz(content: bytes, name: str) -> bool:
    """A workbook is a zip too. Its first member's name is in the first bytes."""
    is_zip = content.startswith(b"PK")
    return (b".npy" in content[:300] or name.lower().endswith(".npz")) if is_zip else content.startswith(_NPY)


def read_npz(content: bytes, name: str) -> Table:
    if content.startswith(_NPY):
        raise PrvizError(
            f"{name} is one array, and labels and scores must be in one file. "
            "Save both, as in np.savez('scores.npz', y_true=y_true, y_score=y_score)."
        )
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as archive:
            check_unpacked(sum(member.file_size for member in archive.zip.infolist()), name)
            arrays = {key: _array(archive, key, name) for key in archive.files}
    except (zipfile.BadZipFile, zlib.error, EOFError, MemoryError) as error:
        raise PrvizError(f"{name} is not a whole npz file ({error}). Save it again.") from None
    lengths = {key: len(array) for key, array in arrays.items() if array.ndim}
    keys = columns_of_one_length(lengths, name)
    check_size(height := lengths[keys[0]], name)
    columns = {header: values for key in keys for header, values in _columns_of(key, arrays[key]).items()}
    return Table(name, list(columns), list(map(Column, columns.values())), height, row_and_index)


def _array(archive: np.lib.npyio.NpzFile, key: str, name: str) -> Array:
    try:
        return np.asarray(archive[key])
    except ValueError as error:
        if "allow_pickle" not in str(error):
            raise PrvizError(f"{name}: the array {quoted(key)} cannot be read ({error}). Save it again.") from None
        raise PrvizError(
            f"{name}: the array {quoted(key)} holds Python objects, which need pickle, and pickle can run code. "
            "Save it as numbers or as text, with .astype(str), or leave it out."
        ) from None


def _columns_of(key: str, array: Array) -> dict[str, Array]:
    """A matrix gives `y_score_0`, `y_score_1` and so on. Images and embeddings give nothing."""
    if array.dtype.names or array.ndim > 2 or array[:1].size > _MOST_CLASSES:
        return {}
    if array[:1].size <= 1:
        return {key: array.ravel()}
    return {f"{key}_{index}": column for index, column in enumerate(array.T)}
