"""What fastexcel does not tell about an xlsx file: hidden sheets, error cells, and how far a sheet reaches."""

import io
import re
import zipfile
from dataclasses import dataclass
from functools import cached_property
from xml.etree import ElementTree

from prviz.data.tables.content import check_unpacked
from prviz.errors import PrvizError

_ERROR_CELL = re.compile(rb"""<(?:\w+:)?c\b[^>]*\bt=["']e["'][^>]*>.*?<(?:\w+:)?v>([^<]*)""", re.DOTALL)
_ROW = re.compile(rb"""<(?:\w+:)?row\b(?:[^>]*?\br=["'](\d+))?""")
_FILLED_CELL = re.compile(rb""" r=["']([A-Z]+)(\d+)["'][^>]*(?<!/)><(?!/)""")
_FREE_CELLS = 50_000
_EMPTY_FOR_EACH_FILLED = 50


@dataclass(frozen=True)
class Sheet:
    book: zipfile.ZipFile
    part: str
    is_hidden: bool

    @cached_property
    def _xml(self) -> bytes:
        return self.book.read(self.part)

    @property
    def is_filled(self) -> bool:
        return re.search(rb"</(?:\w+:)?(?:v|is)>", self._xml) is not None

    def refuse_stray_cells(self, name: str) -> None:
        """fastexcel makes room for every cell up to the furthest, and aborts the process if it cannot."""
        letters, last_row, filled = set(), b"0", 0
        for cell in _FILLED_CELL.finditer(self._xml):
            letters.add(cell[1])
            last_row = cell[2]
            filled += 1
        last_column = max(letters, key=_column_number, default=b"A")
        if _column_number(last_column) * int(last_row) > _FREE_CELLS + _EMPTY_FOR_EACH_FILLED * filled:
            raise PrvizError(
                f"{name} has {filled:,} filled cells, and yet reaches to {(last_column + last_row).decode()}. "
                "Delete the stray cells far from the table (Ctrl+End goes there), or save the table as CSV."
            )

    def errors_by_row(self) -> dict[int, str]:
        """Each row's first error, such as #N/A, which fastexcel reads as empty."""
        pieces = _ROW.split(self._xml)
        errors, number = {}, 0
        for written, cells in zip(pieces[1::2], pieces[2::2], strict=True):
            number = int(written or number + 1)
            if error := _ERROR_CELL.search(cells):
                errors[number - 1] = error[1].decode(errors="replace")
        return errors


def sheets_of(content: bytes, name: str) -> dict[str, Sheet]:
    """Empty for a workbook in another format."""
    try:
        book = zipfile.ZipFile(io.BytesIO(content))
        check_unpacked(sum(member.file_size for member in book.infolist()), name)
        links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
        targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
        sheets = {}
        for entry in ElementTree.fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
            link = next(value for key, value in entry.attrib.items() if key.endswith("}id"))
            part = book.getinfo("xl/" + targets[link].lstrip("/").removeprefix("xl/")).filename
            sheets[entry.attrib["name"]] = Sheet(book, part, entry.get("state", "visible") != "visible")
    except (zipfile.BadZipFile, KeyError, StopIteration, ElementTree.ParseError):
        return {}
    return sheets


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number
