"""Which of a file's named arrays make up its table."""

from collections import Counter
from collections.abc import Mapping

from prviz.data.tables.names import role_of
from prviz.errors import PrvizError, listing, quoted


def columns_of_one_length(lengths: Mapping[str, int], name: str) -> list[str]:
    """A stray array, such as the names of the classes, is passed over. A label or a score never is."""
    shared = [length for length, count in Counter(lengths.values()).items() if count > 1]
    columns = [key for key, length in lengths.items() if length in shared]
    strays = [key for key in lengths if key not in columns]
    if len(shared) == 1 and not any(role_of(key) in ("label", "score", "weight") for key in strays):
        return columns
    sizes = listing(f"{quoted(key)} has {length:,} values" for key, length in lengths.items()) or "it has no arrays"
    raise PrvizError(f"{name} is not one table: {sizes}. Save labels and scores of one length, in one file.")
