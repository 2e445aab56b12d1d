"""Excel and OpenDocument workbooks: finding the sheet with the table, within bounded memory."""

import io
import re
import zipfile
import zlib
from typing import IO, TYPE_CHECKING, NamedTuple

from engine.errors import InputError
from engine.tabular.files import MEGABYTE

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

MOST_CELLS = 8_000_000
_MOST_UNPACKED_MEGABYTES = 300
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^<>]{0,100}(?<!/)>')
_LONGEST_CELL_TAG = 150


class Sheet(NamedTuple):
    name: str
    """Empty if the workbook has no other sheet."""
    lines: list[list[str]]


def is_workbook(content: bytes) -> bool:
    """Whether these bytes are an Excel or OpenDocument spreadsheet."""
    if not content.startswith(b"PK"):
        return content.startswith(_OLD_EXCEL)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return any(name.startswith(("xl/", "content.xml")) for name in archive.namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


def read_sheet(content: bytes) -> Sheet:
    """The first visible sheet that holds a table, with its cells as text."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if content.startswith(b"PK"):
            _check_archive(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet = _choose_sheet(workbook)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        if "Cell limit" in str(error):  # calamine has no class for this fault
            raise _too_large() from error
        raise _damaged() from error
    check_cell_count((sheet.total_height + 1) * (sheet.total_width + 1))
    return Sheet(
        sheet.name if len(workbook.sheet_names) > 1 else "",
        [[_cell_text(cell) for cell in line] for line in sheet.to_python(skip_empty_area=False)],
    )


def check_cell_count(count: int) -> None:
    if count > MOST_CELLS:
        raise _too_large()


def _choose_sheet(workbook: "CalamineWorkbook") -> "CalamineSheet":
    """A sheet of one column is a cover, unless there is no other: then it may list lineups."""
    from python_calamine import SheetVisibleEnum

    tallest = None
    for entry in workbook.sheets_metadata:
        if entry.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(entry.name)
            if sheet.height > 1 and sheet.width > 1:
                return sheet
            if tallest is None or sheet.height > tallest.height:
                tallest = sheet
    if tallest is None:
        raise _damaged()
    return tallest


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(item.file_size for item in archive.infolist()) > _MOST_UNPACKED_MEGABYTES * MEGABYTE:
            raise InputError(
                f"The workbook unpacks to over {_MOST_UNPACKED_MEGABYTES} MB. "
                "Save the one sheet that you need as CSV."
            )
        for item in archive.infolist():
            if item.filename.startswith("xl/worksheets/") and item.filename.endswith(".xml"):
                with archive.open(item) as sheet:
                    _check_span(sheet)


def _check_span(sheet: IO[bytes]) -> None:
    """Calamine lays out the whole rectangle up to the furthest cell, however stray: gigabytes."""
    height = width = 0
    block = b""
    while more := sheet.read(MEGABYTE):
        block = block[-_LONGEST_CELL_TAG:] + more
        if cells := _FILLED_CELL.findall(block):
            columns, rows = map(set, zip(*cells, strict=True))
            height = max(height, *map(int, rows))
            width = max(width, *map(_column_number, columns))
            check_cell_count(height * width)


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters[::-1]))


def _cell_text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _too_large() -> InputError:
    return InputError(
        f"The table spans over {MOST_CELLS:,} cells; remove what you do not need, and any stray "
        "cell far from the rest."
    )


def _damaged() -> InputError:
    return InputError("The workbook is damaged or has a password. Save it again as .xlsx or CSV.")
