"""Finding the header under any title rows, without ever mistaking a row of data for one of those."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, takewhile, zip_longest

from prviz.data.labels import MISSING
from prviz.data.tables.names import role_of
from prviz.data.tables.numbers import looks_numeric
from prviz.errors import Notify, PrvizError, quoted

SAMPLE_ROWS = 200
_MOST_TITLE_ROWS = 50


@dataclass(frozen=True)
class Row:
    number: int
    """The line or sheet row where it starts, from 1."""
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(bool(cell) for cell in self.cells)

    @property
    def width(self) -> int:
        return max((index + 1 for index, cell in enumerate(self.cells) if cell), default=0)


class _Body:
    """What data looks like, learned from the later half of the sample."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows[len(rows) // 2 :]
        self.filled = sorted(row.filled for row in self.rows)[len(self.rows) // 2]
        self._values = [set(cells) - {""} for cells in zip_longest(*(row.cells for row in self.rows), fillvalue="")]
        self._numeric = [any(map(looks_numeric, values)) for values in self._values]

    def likeness(self, row: Row) -> int:
        """How many of the row's cells could be data."""
        return sum(
            looks_numeric(cell) or cell.casefold() in MISSING or cell.casefold().lstrip("+-") == "inf"
            if numeric
            else cell in values
            for cell, values, numeric in zip(row.cells, self._values, self._numeric, strict=False)
            if cell
        )


def split_header(rows: Sequence[Row], name: str, notify: Notify) -> tuple[Row | None, Sequence[Row]]:
    """The header, if there is one, and the rows of data. `rows` are the file's first, blank ones left out."""
    if not rows:
        raise PrvizError(f"{name} is empty. It needs a label and a score on each row.")
    if len(rows) == 1 and not any(map(looks_numeric, rows[0].cells)):
        return rows[0], []
    if annotated := _orange_annotations(rows):
        notify(f"{name}: the {annotated} rows under the header are read as Orange's types and roles.")
        return rows[0], rows[1 + annotated :]
    body = _Body(rows)
    header = _named_header(rows, body) or _unnamed_header(rows, body)
    first = header or next((row for row in rows if body.likeness(row)), rows[0])
    start = rows.index(first)
    if start:
        title = next(cell for cell in rows[0].cells if cell)
        notify(f"{name}: the table starts on row {first.number}; what is above is read as a title ({quoted(title)}).")
    numbers = list(filter(looks_numeric, first.cells))
    if header is None and len(numbers) > 1 and numbers == list(map(str, range(len(numbers)))) and rows[start + 1 :]:
        # pandas numbers the columns that have no name. Its index, or a column with a name, shows that it has.
        if not first.cells[0] or body.likeness(first) < first.filled <= body.likeness(rows[start + 1]):
            header = first
        elif len(numbers) == first.filled:
            raise PrvizError(
                f"{name}, row {first.number}: {quoted(', '.join(first.cells))} could be column numbers or data. "
                "Start the file with a row of column names, such as label,score."
            )
    return header, rows[start + (header is not None) :]


def _orange_annotations(rows: Sequence[Row]) -> int:
    """Orange writes each column's type under its name, and then its role."""
    if len(rows) < 3 or not {"continuous", "c"} & set(rows[1].cells) or any(map(looks_numeric, rows[1].cells)):
        return 0
    roles = {cell.split()[0] for cell in rows[2].cells if cell and "=" not in cell.split()[0]}
    return 2 if roles and roles <= {"class", "meta", "weight", "ignore"} else 0


def _named_header(rows: Sequence[Row], body: _Body) -> Row | None:
    """The row above the data with the most conventional column names."""

    def known(row: Row) -> int:
        return sum(role_of(cell) in ("label", "score") for cell in row.cells if len(cell) > 1)

    above = takewhile(lambda row: body.likeness(row) < body.filled, rows[:_MOST_TITLE_ROWS])
    wide = [row for row in above if row.filled >= min(body.filled, max(2, body.filled - 1)) and known(row)]
    return max(wide, key=known, default=None)


def _unnamed_header(rows: Sequence[Row], body: _Body) -> Row | None:
    """The first of the last run of rows that are as wide as the data and nothing like it."""
    above = list(takewhile(lambda row: row.filled < 2 or not body.likeness(row), rows[:_MOST_TITLE_ROWS]))
    wide = {row.number: row for row in above if row.filled >= max(2, body.filled - 1)}
    # R's cbind leaves some names empty. A title starts in the first cell, and the row above the data need not.
    sparse = [row for row in above[-1:] if row.width > 1 and not body.likeness(row)]
    return next(chain((row for number, row in reversed(wide.items()) if number - 1 not in wide), sparse), None)
