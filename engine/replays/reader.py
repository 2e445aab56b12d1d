"""Telling the formats apart by their content."""

import codecs
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import pandas as pd

from engine.errors import InputError, quoted
from engine.progress import Progress, silent, stage
from engine.replays.archives import File, Unpacker
from engine.replays.assembly import Assembly
from engine.replays.formats import spreadsheets, trackers
from engine.replays.games import Replays
from engine.replays.rows import Log, OverLimit, UnknownColumns, rows_of
from engine.tabular.files import MEGABYTE, Source, detect_encoding, encoding_notes, is_json
from engine.tabular.workbooks import is_workbook

_HISTORY = re.compile(rb'"card_history"\s*:')
_POWER_LOG = re.compile(rb"^(\[Power\]|[DWE] \d+:\d+:[\d.]+) \S", re.MULTILINE)
_MOST_FILE_NOTES = 10
_HEAD = MEGABYTE // 8
_STRAY_NULS = 0.002  # as a share of a text file's bytes


def read_replays(
    source: Source | Sequence[Source],
    progress: Progress = silent,
    *,
    columns: Mapping[str, str] | None = None,
) -> Replays:
    """The games in one or more files of any format in docs/replay-files.md.

    `columns` names the headers that are not recognised, as in `{"card": "Karte"}`. A file that
    cannot be read is noted in the report, and raises only if no other file held a game.
    """
    assembly, failures = Assembly(), []
    for file, file_progress in _files(source, stage(progress, 0, 0.95)):
        try:
            if isinstance(file.content, InputError):
                raise file.content
            log = Log()
            assembly.add(_read(file.content, columns or {}, log, file_progress), log)
        except OverLimit:
            raise
        except InputError as error:
            failures.append((file.name, error.with_traceback(None)))
    if failures and not assembly.has_games:
        raise next((e for _, e in failures if isinstance(e, UnknownColumns)), failures[0][1])
    notes = [f"Left out {quoted(name)}. {error}" for name, error in failures[:_MOST_FILE_NOTES]]
    if len(failures) > _MOST_FILE_NOTES:
        notes.append(f"Left out {len(failures) - _MOST_FILE_NOTES:,} more unreadable files.")
    replays = assembly.finish(notes)
    progress(1)
    return replays


def _files(
    source: Source | Sequence[Source], progress: Progress
) -> Iterator[tuple[File, Progress]]:
    sources = source if isinstance(source, Sequence) and not isinstance(source, str) else [source]
    unpacker = Unpacker()
    for position, each in enumerate(sources):
        part = stage(progress, position / len(sources), (position + 1) / len(sources))
        for file in unpacker.files(each):
            yield file, stage(part, *file.span)


def _read(content: bytes, columns: Mapping[str, str], log: Log, progress: Progress) -> pd.DataFrame:
    if content.startswith(b"PAR1"):
        return spreadsheets.read_parquet(content, columns, log)
    if is_workbook(content):
        return spreadsheets.read_workbook(content, columns, log)
    content = _as_utf8(content, log)
    head = content[:_HEAD]
    if not head.strip():
        raise InputError("The file is empty; choose one that holds games.")
    if is_json(head) or _HISTORY.search(head):
        return rows_of(trackers.read_json(content, log, progress))
    if head.lstrip().startswith(b"<"):
        from engine.replays.formats.hsreplay import read_xml

        return rows_of(read_xml(content, log, progress))
    if _POWER_LOG.search(head):
        from engine.replays.formats.power_log import read_log

        return rows_of(read_log(content, log, progress))
    if head.count(0) > _STRAY_NULS * len(head) + 1:
        raise InputError("This is not a replay file. Use CSV, Parquet, JSON, XML or a Power.log.")
    return spreadsheets.read_csv(content, columns, log, progress)


def _as_utf8(content: bytes, log: Log) -> bytes:
    encoding = detect_encoding(content)
    log.notes += encoding_notes(encoding)
    if encoding == "utf-8" and content.isascii():
        return content
    # A block at a time: as one string, a large file would take up to four times its size.
    blocks = iter(partial(io.BytesIO(content).read, MEGABYTE), b"")
    recoded = io.BytesIO()
    try:
        recoded.writelines(map(str.encode, codecs.iterdecode(blocks, encoding, "replace")))
    except UnicodeError as error:
        raise InputError("This file's text is garbled; save it again as UTF-8.") from error
    return recoded.getvalue()
