"""Excel workbooks."""

import io
import re
import zipfile
from xml.etree import ElementTree

import fastexcel
import polars as pl

from prviz.data.tables.header import SAMPLE_ROWS, Row, split_header
from prviz.data.tables.names import folded
from prviz.data.tables.series import blank_rows, table_of_frame
from prviz.data.tables.table import Table
from prviz.errors import Notify, PrvizError, SettingError, listing, others, quoted, suggestion

_POWER_BI_FOOTERS = ("applied filters", "no filters applied", "filtres appliques", "aucun filtre")
_ERROR_CELL = re.compile(rb"""<(?:\w+:)?c\b[^>]*\bt=["']e["'][^>]*>.*?<(?:\w+:)?v>([^<]*)""", re.DOTALL)
_ROW = re.compile(rb"""<(?:\w+:)?row\b(?:[^>]*?\br=["'](\d+))?""")


def read_workbook(content: bytes, name: str, sheet: str | None, notify: Notify) -> Table:
    try:
        book = fastexcel.read_excel(content)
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
    top = header.number if header else 0
    if kept and (blank := [index for index in blank_rows(text).arg_true() if index >= top]):
        errors = _errors_by_row(content, sheet)
        if errors is None:
            notify(f"{name}: row {blank[0] + 1:,} is empty or holds only errors, and is left out{others(len(blank))}.")
        elif failed := [index for index in blank if index in errors]:
            text = pl.DataFrame(column.scatter(failed, [errors[index] for index in failed]) for column in text)
            kept = sorted(kept + failed)
    # As text, a number is cut to nine decimals, so its digits come from the reading as floats.
    frame = pl.DataFrame(
        words.zip_with(words.cast(pl.Float64, strict=False).is_null() | digits.is_null(), _as_text(digits))
        for words, digits in zip(text[kept], exact[kept], strict=True)
    )
    headers = header.cells if header else [""] * text.width
    return table_of_frame(name, headers, frame, lambda row: f"row {kept[row] + 1:,}")


def _errors_by_row(content: bytes, sheet: str) -> dict[int, str] | None:
    """Each row's first error, such as #N/A, which fastexcel reads as empty. `None` if the file is not xlsx."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            sheets, links = (
                ElementTree.fromstring(book.read(part)) for part in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
            )
            entry = next(each for each in sheets.iterfind(".//{*}sheet") if each.get("name") == sheet)
            link = next(value for key, value in entry.attrib.items() if key.endswith("}id"))
            target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
            pieces = _ROW.split(book.read("xl/" + target.lstrip("/").removeprefix("xl/")))
    except (zipfile.BadZipFile, KeyError, StopIteration, ElementTree.ParseError):
        return None
    errors, number = {}, 0
    for written, cells in zip(pieces[1::2], pieces[2::2], strict=True):
        number = int(written or number + 1)
        if error := _ERROR_CELL.search(cells):
            errors[number - 1] = error[1].decode(errors="replace")
    return errors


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
