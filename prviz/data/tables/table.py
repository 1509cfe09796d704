"""A table's cells, whatever file they came from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from prviz.data.columns import Column
from prviz.data.tables.numbers import TextColumn, decimal_marks


@dataclass(frozen=True)
class Table:
    name: str
    """Empty for arrays and inline rows, whose author knows them by their headers alone."""
    headers: list[str]
    """Empty text where a column has no name."""
    columns: Sequence[Column]
    height: int
    place: Callable[[int], str]
    """Where an editor shows a row: "line 12"."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """What the figure calls a column, by its header, where the two differ."""

    def about(self, text: object, *where: str) -> str:
        places = ", ".join(filter(None, [self.name, *where]))
        return f"{places}: {text}" if places else str(text)


def table_of_text(name: str, headers: list[str], columns: Sequence[list[str]], place: Callable[[int], str]) -> Table:
    marks = decimal_marks(columns)
    return Table(
        name, headers, [TextColumn(cells, marks) for cells in columns], max(map(len, columns), default=0), place
    )
