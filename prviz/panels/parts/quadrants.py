"""The two-by-two grid and its headers, in the scene's arrangement."""

from collections.abc import Mapping

from prviz.marks import Mark
from prviz.marks.geometry import Box
from prviz.marks.typesetting import Typesetter, line
from prviz.panels.context import PanelContext, class_of, decision_of
from prviz.style.scale import LEADING, LINE, Gap, Size

_WIDEST_ROW_NAME = 7
"""In ems."""
_MOST_LINES = 3


class Quadrants:
    """Rows are the true classes and columns the decisions, unless the arrangement is transposed."""

    def __init__(
        self,
        name: str,
        context: PanelContext,
        typesetter: Typesetter,
        size: float = Size.SMALL,
        names: Mapping[str, str] | None = None,
    ) -> None:
        """`names` replaces the words for `positive`, `negative`, `flagged` and `not_flagged`."""
        self._name, self._type, self._size, self.arrangement = name, typesetter, size, context.quadrants
        (first, beside), (under, _) = self.arrangement
        classes_in_rows = class_of(first) == class_of(beside)
        row_of, column_of = (class_of, decision_of) if classes_in_rows else (decision_of, class_of)
        word = context.language.word
        self._rows = {term: (names or {}).get(term, word(term)) for term in (row_of(first), row_of(under))}
        self._columns = {term: (names or {}).get(term, word(term)) for term in (column_of(first), column_of(beside))}
        self._titles = [word("actual"), word("predicted")][:: 1 if classes_in_rows else -1]
        width = typesetter.width(self._rows.values(), size, True)
        if width > _WIDEST_ROW_NAME * size * 0.8:
            width = min(typesetter.narrowest(self._rows.values(), 2, size, True), _WIDEST_ROW_NAME * size)
        self.gutter = LINE + Gap.XS + width + Gap.S + 1
        self.least_row_height = (
            size * LEADING * min(_MOST_LINES + 1, typesetter.depth(self._rows.values(), width + 1, size, True))
        )

    def header_height(self, cell_width: float) -> float:
        lines = min(_MOST_LINES, self._type.depth(self._columns.values(), cell_width - Gap.XS, self._size, True))
        return LINE + lines * self._size * LEADING + Gap.XS

    def lay_out(self, box: Box, gap: float = Gap.XS, clearance: float = 0) -> tuple[dict[str, Box], list[Mark]]:
        """Each cell's box, and the headers along the top and the left of `box`, `clearance` further off."""
        top = self.header_height((box.width - self.gutter - clearance - gap) / 2)
        grid, name = box.inset(self.gutter + clearance, top + clearance), self._name
        rows, columns = grid.rows([1, 1], gap), grid.columns([1, 1], gap)
        cells = {
            cell: Box(column.left, row.top, column.right, row.bottom)
            for names, row in zip(self.arrangement, rows, strict=True)
            for cell, column in zip(names, columns, strict=True)
        }
        side_title = self._type.lines(self._titles[0], grid.height, 1)[0]
        marks: list[Mark] = [
            line(
                f"{name}.rows.title",
                box.left + LINE / 2,
                grid.y,
                side_title,
                colour="muted",
                align="center",
                upright=True,
            ),
            *self._type.paragraph(
                f"{name}.columns.title", grid.strip(box.top, LINE), self._titles[1], Size.SMALL, "muted", "center"
            ),
        ]
        for (term, text), row in zip(self._rows.items(), rows, strict=True):
            place = Box(box.left + LINE + Gap.XS, row.top, box.left + self.gutter - Gap.S, row.bottom)
            marks += self._type.paragraph(f"{name}.{term}.name", place, text, self._size, _colour(term), "right", True)
        for (term, text), column in zip(self._columns.items(), columns, strict=True):
            place = column.strip(box.top + LINE, top - LINE - Gap.XS).padded(Gap.XS / 2, 0)
            marks += self._type.paragraph(f"{name}.{term}.name", place, text, self._size, _colour(term), "center", True)
        return cells, marks


def _colour(term: str) -> str:
    return term if term in ("positive", "negative") else "ink"
