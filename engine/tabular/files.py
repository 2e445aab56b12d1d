"""From a path or an upload to bytes, and from bytes to text."""

import codecs
import json
import os
import re
from pathlib import Path
from typing import Any, BinaryIO

from engine.errors import InputError, quoted

Source = str | os.PathLike[str] | BinaryIO
"""A path, or a file open for reading bytes."""

MEGABYTE = 1024 * 1024

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_SCRIPTS = ["cp1251", "cp932", "cp949", "gb18030", "big5"]
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{])')


def read_bytes(source: Source, most_megabytes: int) -> bytes:
    """All of a file, which is refused unread past the limit."""
    limit = most_megabytes * MEGABYTE
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                return read_bytes(file, most_megabytes)
        except OSError as error:
            raise InputError(
                f"Cannot open {quoted(Path(source).name)}: {error.strerror}."
            ) from error
    if source.seekable():
        too_large = source.seek(0, os.SEEK_END) > limit
        source.seek(0)
        content = b"" if too_large else source.read()
    else:
        content = source.read(limit + 1)
        too_large = len(content) > limit
    if too_large:
        raise InputError(f"The file is over the limit of {most_megabytes} MB; use a smaller one.")
    return content


def detect_encoding(content: bytes) -> str:
    """The codec of a text file, from all of it or from its beginning."""
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    head = content[:4096]
    if head.count(0) > len(head) / 4:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(content)
    except UnicodeDecodeError:
        return _legacy_encoding(content[:MEGABYTE])
    return "utf-8"


def _legacy_encoding(content: bytes) -> str:
    # Western text has lone accents; only runs of high bytes point to another script. Asked about
    # a lone accent, a detector picks among the Latin code pages almost at random.
    high = [position for position, byte in enumerate(content) if byte > 127]
    in_runs = sum(content[position - 1] > 127 for position in high)
    if in_runs > len(high) / 2:
        from charset_normalizer import from_bytes

        if guess := from_bytes(content, cp_isolation=_OTHER_SCRIPTS).best():
            return guess.encoding
    return "cp1252"


def decode(content: bytes) -> tuple[str, list[str]]:
    """A file's text, and a note if its encoding had to be guessed."""
    encoding = detect_encoding(content)
    text = content.decode(encoding, errors="replace")
    if "\0" in text:
        raise InputError("This file is not text. Save the table as CSV or .xlsx and try again.")
    return text, encoding_notes(encoding)


def encoding_notes(encoding: str) -> list[str]:
    if encoding.startswith("utf"):
        return []
    return [f"The file is not UTF-8, so it was read as {encoding}; check accented names."]


def is_json(content: bytes) -> bool:
    """Whether a file begins as JSON does. A title such as `[EU] Matchups` does not."""
    head = content[:4096]
    return bool(_JSON_START.match(head.decode(detect_encoding(head), errors="replace")))


def parse_json(content: bytes) -> Any:
    try:
        return json.loads(decode(content)[0])
    except json.JSONDecodeError as error:
        raise InputError(
            f"The JSON breaks off at line {error.lineno}, column {error.colno}; export it again."
        ) from error
    except InputError:
        raise
    except (RecursionError, ValueError) as error:
        raise InputError("The JSON nests too deeply or has an endless number in it.") from error
