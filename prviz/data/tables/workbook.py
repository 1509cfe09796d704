"""Excel workbooks."""

import zipfile
import zlib
from collections.abc import Mapping

import fastexcel
import polars as pl

from prviz.data.tables.header import SAMPLE_ROWS, Row, split_header
from prviz.data.tables.names import folded
from prviz.data.tables.series import blank_rows
from prviz.data.tables.table import Table, table_of_text
from prviz.data.tables.xlsx import Sheet, sheets_of
from prviz.errors import Notify, PrvizError, SettingError, listing, others, quoted, suggestion

_POWER_BI_FOOTERS = ("applied filters", "no filters applied", "filtres appliques", "aucun filtre")


def read_workbook(content: bytes, name: str, sheet: str | None, notify: Notify) -> Table:
    try:
        book = fastexcel.read_excel(content)
        xlsx = sheets_of(content, name)
        sheet = _choose_sheet(book, xlsx, name, sheet)
        if xlsx:
            xlsx[sheet].refuse_stray_cells(f"{name}, sheet {quoted(sheet)}")
        text = book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="string").to_polars()
        exact = book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="float").to_polars()
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error) as error:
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
    top = header.number if header else 0
    if kept and (blank := [index for index in blank_rows(text).arg_true() if index >= top]):
        errors = xlsx[sheet].errors_by_row() if xlsx else None
        if errors is None:
            notify(f"{name}: row {blank[0] + 1:,} is empty or holds only errors, and is left out{others(len(blank))}.")
        elif failed := [index for index in blank if index in errors]:
            text = pl.DataFrame([column.scatter(failed, [errors[index] for index in failed]) for column in text])
            kept = sorted(kept + failed)
    columns = [_in_full(words, digits) for words, digits in zip(text[kept], exact[kept], strict=True)]
    headers = header.cells if header else [""] * text.width
    return table_of_text(name, headers, columns, lambda row: f"row {kept[row] + 1:,}")


def _in_full(words: pl.Series, digits: pl.Series) -> list[str]:
    """As text, a number is cut to nine decimals, and so takes its digits from the floats. The text 1.10 stays."""
    was_cut = (words.cast(pl.Float64, strict=False) != digits).fill_null(False)
    return digits.cast(pl.String).str.strip_suffix(".0").zip_with(was_cut, words).fill_null("").to_list()


def _choose_sheet(book: fastexcel.ExcelReader, xlsx: Mapping[str, Sheet], name: str, wanted: str | None) -> str:
    def is_candidate(each: str) -> bool:
        if xlsx:
            return not xlsx[each].is_hidden and xlsx[each].is_filled
        top = book.load_sheet(each, n_rows=1)
        return top.visible == "visible" and top.width > 0

    names = book.sheet_names
    if wanted is None:
        filled = names if len(names) == 1 else [each for each in names if is_candidate(each)]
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
