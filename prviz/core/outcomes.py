"""The four cells, by their true class and their decision."""

Quadrants = tuple[tuple[str, str], tuple[str, str]]
"""The cells as a matrix arranges them."""


def cell_of(positive: bool, flagged: bool) -> str:
    if positive:
        return "tp" if flagged else "fn"
    return "fp" if flagged else "tn"


def class_of(cell: str) -> str:
    """The true class, as a term and as a colour."""
    return "positive" if cell in ("tp", "fn") else "negative"


def decision_of(cell: str) -> str:
    return "flagged" if cell in ("tp", "fp") else "not_flagged"


def has_classes_in_rows(quadrants: Quadrants) -> bool:
    first, beside = quadrants[0]
    return class_of(first) == class_of(beside)


def headers_of(quadrants: Quadrants) -> tuple[list[str], list[str]]:
    """The terms that head its columns, and those that head its rows."""
    (first, beside), (under, _) = quadrants
    row_of, column_of = (class_of, decision_of) if has_classes_in_rows(quadrants) else (decision_of, class_of)
    return [column_of(first), column_of(beside)], [row_of(first), row_of(under)]
