"""From a path or an upload to bytes, and from bytes to text."""

import codecs
import json
import os
import re
from pathlib import Path
from typing import Any, BinaryIO

from charset_normalizer import CharsetMatch, from_bytes

from engine.errors import InputError, quoted

Source = str | os.PathLike[str] | BinaryIO
"""A path, or a file open for reading bytes."""

MEGABYTE = 1024 * 1024

# The likeliest first, for the many small tables that read equally well in several.
_ENCODINGS = ["utf_8", "cp1252", "cp1251", "cp932", "cp949", "gb18030", "big5", "utf_16",
              "utf_16_le", "utf_16_be", "utf_32"]  # fmt: skip
_MOST_CHAOS = 2  # the usual 0.2 suits prose, and rules out a short table with one accent
_SAMPLE_BYTES = 65_536
_LEAD_BYTES = 256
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
    """The codec of a text file, from all of it or from its first megabyte."""
    readings = from_bytes(
        _sample(content), cp_isolation=_ENCODINGS, threshold=_MOST_CHAOS, preemptive_behaviour=False
    )
    # Not `.best()`, which breaks ties by language, and so takes Café for Cafй.
    best = min(readings, key=_doubt, default=None)
    name = best.encoding if best else "cp1252"
    return codecs.lookup("utf_8_sig" if content.startswith(codecs.BOM_UTF8) else name).name


def _doubt(reading: CharsetMatch) -> tuple[bool, bool, float, int]:
    """Bytes are hardly ever valid UTF-8 by chance, and nearly always valid UTF-16."""
    name = reading.encoding
    return name != "utf_8", name.startswith("utf"), reading.chaos, _ENCODINGS.index(name)


def _sample(content: bytes) -> bytes:
    """Whole characters from around the first that is not ASCII, however late it comes."""
    accent = re.search(rb"[\x80-\xff]", content)
    start = max(0, accent.start() // _LEAD_BYTES - 1) * _LEAD_BYTES if accent else 0
    sample = content[start : start + _SAMPLE_BYTES]
    words = re.match(rb'(?s).*[\s",;]', sample) if len(sample) == _SAMPLE_BYTES else None
    return sample[: words.end() // 2 * 2] if words else sample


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
    return bool(_JSON_START.match(content[:_SAMPLE_BYTES].translate(None, _MARKS_AND_PADDING)))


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
