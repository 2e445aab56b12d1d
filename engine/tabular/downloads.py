"""CSV that a spreadsheet opens without running anything, and that we read back unchanged."""

import csv
import io
import re
from collections.abc import Iterable

# A name that already starts with apostrophes gains one more, so that the guard can be undone.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guard(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    """The inverse of `guard`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def to_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """The rows as UTF-8, with the mark that Excel needs to show non-Latin names."""
    file = io.StringIO()
    csv.writer(file).writerows(map(_cell, row) for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, float):
        return "" if value != value else f"{value:.12g}"
    return value if value is None or isinstance(value, int) else guard(str(value))
