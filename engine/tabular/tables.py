"""The one table reader: delimited text or a workbook, as people save it, into rows of text."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from engine.errors import InputError, quoted
from engine.tabular.cells import find_columns
from engine.tabular.downloads import unguard
from engine.tabular.files import decode
from engine.tabular.workbooks import check_cell_count, is_workbook, read_sheet

HEADER_SEARCH_ROWS = 30
_HEADER_SEARCH_COLUMNS = 200
_DELIMITERS = "\t;,|"  # a tie goes to the earlier
_SAMPLE_CHARACTERS = 16_384
_QUOTED = re.compile(r'(?<![^;,|\s])"(?:[^"]|"")*+"?')
_PUNCTUATION = re.compile(r'[;,|] (?!")|(?<=\d),(?=\d)')  # as in "Zoo, Ramp" and "55,5"
_EMPHASIS = re.compile(r"(\*\*|__|`)([^*_`]+)\1")
_RULE = re.compile(r":?-{3,}:?|:-+:?|-+:")  # under the header of a Markdown table


@dataclass(frozen=True, slots=True)
class Row:
    """Trimmed cells, with the row's number in the file for messages."""

    number: int
    cells: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """A file's rows, without blank rows and trailing empty cells."""

    rows: tuple[Row, ...]
    notes: tuple[str, ...]
    sheet: str = ""
    """Which sheet it is, in a workbook of several."""
    delimiter: str = ""
    """What separated the cells, if it was text."""

    @contextmanager
    def naming_sheet(self) -> Iterator[None]:
        """Add the sheet to a refusal raised inside, since it may be the wrong one."""
        try:
            yield
        except InputError as error:
            if self.sheet:
                cure = f"This is the sheet {quoted(self.sheet)}; to read another, move that first."
                error.args = (f"{error} {cure}",)
            raise

    def find_header(
        self, synonyms: Mapping[str, Sequence[str]], enough: Callable[[set[str]], bool]
    ) -> tuple[int, dict[str, int]] | None:
        """The index of the first row that names `enough` of the roles, and each role's column."""
        for index, row in enumerate(self.rows[:HEADER_SEARCH_ROWS]):
            columns = find_columns(row.cells[:_HEADER_SEARCH_COLUMNS], synonyms)
            if enough(set(columns)):
                return index, columns
        return None


def read_table(content: bytes) -> Table:
    """The table in a file's bytes, whatever its separator, encoding or line ends."""
    lines: Iterable[Sequence[str]]
    sheet = delimiter = ""
    if is_workbook(content):
        sheet, lines = read_sheet(content)
        notes = [f"Read the sheet {quoted(sheet)} only."] if sheet else []
    else:
        text, notes = decode(content)
        delimiter = detect_delimiter(text)
        lines = _text_lines(text, delimiter)
    rows, cell_count = [], 0
    for number, line in enumerate(lines, start=1):
        cell_count += len(line) or 1
        check_cell_count(cell_count)
        cells = list(map(_tidy, line))
        while cells and not cells[-1]:
            cells.pop()
        if cells and not _is_layout(cells):
            rows.append(Row(number, tuple(cells)))
    if not rows:
        raise InputError("The table is empty: there are no rows to read.")
    return Table(tuple(rows), tuple(notes), sheet, delimiter)


def _tidy(cell: str) -> str:
    """With single spaces, and with accents joined to their letters, which macOS stores apart."""
    return unguard(unicodedata.normalize("NFC", " ".join(cell.strip("\ufeff\u200b").split())))


def _is_layout(cells: Sequence[str]) -> bool:
    """Excel's line that names the separator, a code fence, or a line of dashes."""
    names_separator = len(cells) == 1 and cells[0].startswith("sep=")
    is_fence = len(cells) == 1 and cells[0].startswith("```")
    return names_separator or is_fence or all(map(_RULE.fullmatch, filter(None, cells)))


def detect_delimiter(text: str) -> str:
    """The separator that most lines have outside quotes. One column has commas.

    A line counts twice where its separator could not be mere punctuation. `csv.Sniffer` is no
    use, as title rows, ragged rows and decimal commas all mislead it.
    """
    lines = _QUOTED.sub('"', text[:_SAMPLE_CHARACTERS]).splitlines()
    lines += [_PUNCTUATION.sub("", line) for line in lines]
    votes = Counter(mark for mark in _DELIMITERS for line in lines if mark in line)
    return max(votes, key=votes.__getitem__, default=",")


def _text_lines(text: str, delimiter: str) -> Iterator[list[str]]:
    check_cell_count(text.count(delimiter))
    number = 0
    file = io.StringIO(text, newline=None)
    try:
        for line in csv.reader(file, delimiter=delimiter, skipinitialspace=True):
            number += 1
            yield [_EMPHASIS.sub(r"\2", cell) for cell in line] if delimiter == "|" else line
    except csv.Error as error:
        raise InputError(
            f"Row {number + 1} has a cell that never ends; look for an unclosed quotation mark."
        ) from error
