"""Excel and OpenDocument workbooks: finding the sheet with the table, within bounded memory.

Calamine lays out the whole rectangle up to a sheet's furthest cell, and aborts the process if there
is no room. A stray cell makes that terabytes, so it runs only in a worker, under a cap.
"""

import io
import os
import sys
import threading
import zipfile
from functools import partial
from typing import Any, NamedTuple

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from engine.errors import InputError
from engine.jobs import WorkerLost, run_capped
from engine.tabular.files import MEGABYTE

MOST_CELLS = 8_000_000
_MOST_UNPACKED_MEGABYTES = 300
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_SAVE_AS_CSV = "Save the one sheet that you need as CSV."
_NOT_A_ZIP = (zipfile.BadZipFile, NotImplementedError, ValueError)

# The caps grow with the unpacked size. The least memory holds an empty span of `MOST_CELLS`.
_LEAST_MEMORY, _MEMORY_PER_BYTE, _MOST_MEMORY = 512 * MEGABYTE, 16, 3072 * MEGABYTE
_LEAST_SECONDS, _SECONDS_PER_MEGABYTE = 20, 0.5
# A small workbook waits neither for the seats of long work nor for a large workbook.
_SMALL_SIZE = 2 * MEGABYTE
_SMALL_READERS, _LARGE_READER = threading.Semaphore(2), threading.Semaphore(1)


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
    except _NOT_A_ZIP:
        return False


def read_sheet(content: bytes) -> Sheet:
    """The first visible sheet that holds a table, with its cells as text."""
    size = _unpacked_size(content)
    if size > _MOST_UNPACKED_MEGABYTES * MEGABYTE:
        raise InputError(
            f"The workbook unpacks to over {_MOST_UNPACKED_MEGABYTES} MB. {_SAVE_AS_CSV}"
        )
    memory = min(_LEAST_MEMORY + _MEMORY_PER_BYTE * size, _MOST_MEMORY)
    seconds = _LEAST_SECONDS + _SECONDS_PER_MEGABYTE * size / MEGABYTE
    try:
        with _SMALL_READERS if size <= _SMALL_SIZE else _LARGE_READER:
            return run_capped(partial(_read_in_worker, content), memory, seconds)
    except TimeoutError:
        raise InputError(f"The workbook takes too long to read. {_SAVE_AS_CSV}") from None
    except WorkerLost:
        raise WorkerLost(
            f"The workbook needs too much memory: it spans over {MOST_CELLS:,} cells, or is "
            "damaged. Remove any stray cell far from the rest, or save your sheet as CSV."
        ) from None


def check_cell_count(count: int) -> None:
    if count > MOST_CELLS:
        raise _too_large()


def _unpacked_size(content: bytes) -> int:
    if not content.startswith(b"PK"):
        return len(content)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(item.file_size for item in archive.infolist())
    except _NOT_A_ZIP as error:
        raise _damaged() from error


def _read_in_worker(content: bytes) -> Sheet:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Rust prints its panics; our sentence is enough
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet = _choose_sheet(workbook)
        check_cell_count((sheet.total_height + 1) * (sheet.total_width + 1))
        lines: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    except (InputError, MemoryError):
        raise
    except BaseException as error:  # a panic is no `Exception`
        if "Cell limit" in str(error):  # calamine has no class for this fault
            raise _too_large() from error
        raise _damaged() from error
    for line in lines:  # in place, as a second copy of a tall sheet would not fit
        for column, cell in enumerate(line):
            line[column] = _cell_text(cell)
    return Sheet(sheet.name if len(workbook.sheet_names) > 1 else "", lines)


def _choose_sheet(workbook: CalamineWorkbook) -> CalamineSheet:
    """A sheet of one column is a cover, unless there is no other: then it may list lineups."""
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


def _cell_text(cell: object) -> str:
    """Interned, so that a value that repeats is sent and kept once."""
    return sys.intern(f"{cell:.15g}" if isinstance(cell, float) else str(cell))


def _too_large() -> InputError:
    return InputError(
        f"The table spans over {MOST_CELLS:,} cells; remove what you do not need, and any stray "
        "cell far from the rest."
    )


def _damaged() -> InputError:
    return InputError("The workbook is damaged or has a password. Save it again as .xlsx or CSV.")
