"""The two-by-two grid, in the positions and colours of the dot lanes: positives on top, flagged on the right."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from prviz.drawing.fitting import LEADING
from prviz.drawing.geometry import Box
from prviz.panels.base import PanelContext
from prviz.style.theme import OUTCOMES

if TYPE_CHECKING:
    from prviz.drawing.sheet import Sheet


def class_column(sheet: "Sheet", stage: PanelContext, box: Box) -> float:
    """The room for the classes' names. Panels share it, so that stacked ones line up."""
    return min(sheet.width(class_names(stage), 16), max(90, box.width * 0.17)) + 19


def cells_of(grid: Box, gap: float = 4) -> dict[str, Box]:
    boxes = [cell for row in grid.rows([1, 1], gap) for cell in row.columns([1, 1], gap)]
    return dict(zip(OUTCOMES, boxes, strict=True))


def draw_headers(
    sheet: "Sheet", box: Box, gutter: float, rows: Sequence[str], columns: Sequence[str], size: float = 16,
    bold: bool = False, clearance: float = 0,
) -> Box:  # fmt: skip
    """Name the rows and columns along the edges of `box`. Returns the room for the cells."""
    width = (box.width - gutter) / 2 - 8
    lines = min(3, max(len(sheet.wrap(name, width, size - 1, bold)) for name in columns))
    depth = lines * size * LEADING
    grid = box.inset(left=gutter, top=depth + 8 + clearance)
    column_size = sheet.size_to_fit(columns, width, depth, size, bold)
    for name, column in zip(columns, grid.columns([1, 1], 4), strict=True):
        place = Box.around(column.x, box.top + depth / 2, width, depth)
        sheet.paragraph(place, name, column_size, align="center", bold=bold)
    for name, row in zip(rows, grid.rows([1, 1], 4), strict=True):
        sheet.paragraph(
            Box(box.left, row.top + 4, grid.left - 18, row.bottom - 4), name, size, align="right", bold=bold
        )
    return grid


def draw_teaching_grid(sheet: "Sheet", box: Box, rows: Sequence[str], columns: Sequence[str]) -> dict[str, Box]:
    """Large headers and coloured cells, for the figures that explain the matrix."""
    gutter = min(sheet.width(rows, 19, bold=True), max(110, box.width * 0.2)) + 19
    cells = cells_of(draw_headers(sheet, box, gutter, rows, columns, 19, bold=True, clearance=10), gap=6)
    for outcome, cell in cells.items():
        sheet.rect(cell, sheet.theme.fill(outcome), radius=6)
    return cells


def class_names(stage: PanelContext) -> list[str]:
    return [stage.words["positive"], stage.words["negative"]]


def decision_names(stage: PanelContext) -> list[str]:
    return [stage.words["not_flagged"], stage.words["flagged"]]
