"""From a path or an upload to bytes, and from bytes to text."""

import io
import json
import os
import re
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import chardet

from engine.errors import InputError, quoted

Source = str | os.PathLike[str] | BinaryIO
"""A path, or a file open for reading bytes."""

MEGABYTE = 1024 * 1024

# Among all code pages, a short table is too little to go on: Chamán would pass for Polish.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251",
              "cp1252", "cp1253", "cp1254", "cp932", "cp949", "gb18030", "big5"]  # fmt: skip
_SAMPLE_LINES = 1000
_HEAD = 1024
_JSON_START = re.compile(rb'\s*(\{\s*["}]|\[\s*[\[\]{])')
_PADDING = re.compile(r'(?<!\0)\0++(?=[\t;|,"\r\n]|$)')  # as fixed-width exports leave after a cell
_MARKS_AND_PADDING = b"\xef\xbb\xbf\xfe\xff\0"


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
    """The codec of a text file, from the lines that are not plain ASCII, however late they come."""
    if b"\0" not in content[:_HEAD]:  # or else it is UTF-16, whose lines do not end on a byte
        accented = (line for line in io.BytesIO(content) if not line.isascii())
        content = b"".join(islice(accented, _SAMPLE_LINES))
    found = chardet.detect(
        content, include_encodings=_ENCODINGS, compat_names=False, no_match_encoding=None
    )
    return found["encoding"] or ("utf-8" if content.isascii() else "cp1252")


def decode(content: bytes) -> tuple[str, list[str]]:
    """A file's text, and a note if its encoding had to be guessed."""
    encoding = detect_encoding(content)
    text = content.decode(encoding, errors="replace")
    if "\0" in text and "\0" in (text := _PADDING.sub("", text)):
        raise InputError("This file is not text. Save the table as CSV or .xlsx and try again.")
    return text, encoding_notes(encoding)


def encoding_notes(encoding: str) -> list[str]:
    if encoding.startswith("utf"):
        return []
    return [f"The file is not UTF-8, so it was read as {encoding}; check accented names."]


def is_json(content: bytes) -> bool:
    """Whether a file begins as JSON does. A title such as `[EU] Matchups` does not."""
    return bool(_JSON_START.match(content[:_HEAD].translate(None, _MARKS_AND_PADDING)))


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
