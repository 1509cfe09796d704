"""Excel workbooks."""

from typing import BinaryIO

import fastexcel
import polars as pl

from prviz.data.tables.header import SAMPLE_ROWS, Row, split_header
from prviz.data.tables.names import folded
from prviz.data.tables.table import Table, blank_rows
from prviz.errors import Notify, PrvizError, SettingError, listing, quoted, suggestion

_POWER_BI_FOOTERS = ("applied filters", "no filters applied", "filtres appliques", "aucun filtre")


def read_workbook(file: BinaryIO, name: str, sheet: str | None, notify: Notify) -> Table:
    try:
        book = fastexcel.read_excel(file.read())
        sheet = _choose_sheet(book, name, sheet)
        text = book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="string").to_polars()
        exact = book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="float").to_polars()
    except fastexcel.FastExcelError as error:
        cause = str(error).splitlines()[0]
        raise PrvizError(f"{name} is not a workbook that prviz reads ({cause}). Save it as xlsx or CSV.") from None
    name = f"{name}, sheet {quoted(sheet)}"
    kept = (~blank_rows(text)).arg_true().to_list()

    def row(index: int) -> Row:
        return Row(index + 1, [(cell or "").strip() for cell in text.row(index)])

    if kept and row(kept[-1]).filled == 1 and folded("".join(row(kept[-1]).cells)).startswith(_POWER_BI_FOOTERS):
        notify(f"{name}: row {kept.pop() + 1} is read as Power BI's note on filters.")
    header, body = split_header([row(index) for index in kept[:SAMPLE_ROWS]], name, notify)
    kept = [index for index in kept if body and index + 1 >= body[0].number]
    # As text, a number is cut to nine decimals, so its digits come from the reading as floats.
    frame = pl.DataFrame(
        words.zip_with(words.cast(pl.Float64, strict=False).is_null() | digits.is_null(), _as_text(digits))
        for words, digits in zip(text[kept], exact[kept], strict=True)
    )
    return Table(name, header.cells if header else [""] * text.width, frame, lambda row: f"row {kept[row] + 1:,}")


def _as_text(numbers: pl.Series) -> pl.Series:
    return numbers.cast(pl.String).str.strip_suffix(".0")


def _choose_sheet(book: fastexcel.ExcelReader, name: str, wanted: str | None) -> str:
    names = book.sheet_names
    if wanted is None:
        filled = names if len(names) == 1 else [each for each in names if book.load_sheet(each, n_rows=1).width]
        if len(filled) > 1:
            raise PrvizError(
                f"{name} has several sheets: {listing(map(quoted, filled))}. "
                "Choose one with --sheet NAME, or `sheet` in a scene."
            )
        return (filled or names)[0]
    by_number = {str(number): each for number, each in enumerate(names, 1)}
    if found := (by_number | {folded(each): each for each in names}).get(folded(wanted)):
        return found
    raise SettingError(f"{name} has no sheet {quoted(wanted)}. {suggestion(wanted, names)}", ("sheet",))
