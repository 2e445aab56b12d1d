"""Telling the formats apart by their content."""

import codecs
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

import pandas as pd

from engine.errors import InputError, quoted
from engine.progress import Progress, silent, stage
from engine.replays.archives import File, Unpacker
from engine.replays.assembly import Assembly
from engine.replays.formats import deck_stats, spreadsheets, trackers
from engine.replays.formats.recordings import Logged, Recording, rows_of_recordings
from engine.replays.formats.xml_files import open_xml
from engine.replays.games import Replays, tally
from engine.replays.rows import FileLog, OverLimit, UnknownColumns, rows_of
from engine.tabular.files import MEGABYTE, Source, detect_encoding, encoding_notes, is_json
from engine.tabular.workbooks import is_workbook

_HISTORY = re.compile(rb'"card_history"\s*:')
_POWER_LOG = re.compile(rb"^(\[Power\]|[DWE] \d+:\d+:[\d.]+) \S", re.MULTILINE)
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
    assembly, logs = Assembly(), []
    recordings: list[Logged] = []
    for file, file_progress in _files(source, stage(progress, 0, 0.95)):
        logs.append(log := FileLog(file.name))
        with _refusing([log]):
            found = _read(file.content, columns or {}, log, file_progress)
            if not len(found):
                raise _no_games(log)
            if isinstance(found, pd.DataFrame):
                assembly.add(found, [log])
            else:
                recordings += [(recording, log) for recording in found]
    if recordings:  # last and all at once: a game can span files, and trackers save a file a game
        rows, recorded = rows_of_recordings(recordings)
        with _refusing(recorded):
            assembly.add(rows, recorded)
    if not assembly.has_games:
        refusals = [log.refusal for log in logs if log.refusal]
        refusals.append(InputError("There are no files to read; choose at least one replay file."))
        raise next((each for each in refusals if isinstance(each, UnknownColumns)), refusals[0])
    replays = assembly.finish(logs)
    progress(1)
    return replays


@contextmanager
def _refusing(logs: Sequence[FileLog]) -> Iterator[None]:
    """A fault costs only the files that it is in."""
    try:
        yield
    except OverLimit:
        raise
    except InputError as error:
        for log in logs:
            log.refusal = error.with_traceback(None)


def _no_games(log: FileLog) -> InputError:
    if not log.games_left_out:
        return InputError(
            "No cards are played in this file: it holds no complete game. "
            "Use an export that lists the plays."
        )
    return InputError(
        f"Every game in this file was left out: {tally(log.games_left_out)}. "
        "Use whole games between constructed decks."
    )


def _files(
    source: Source | Sequence[Source], progress: Progress
) -> Iterator[tuple[File, Progress]]:
    sources = source if isinstance(source, Sequence) and not isinstance(source, str) else [source]
    unpacker = Unpacker()
    for position, each in enumerate(sources):
        part = stage(progress, position / len(sources), (position + 1) / len(sources))
        for file in unpacker.files(each):
            yield file, stage(part, *file.progress_span)


def _read(
    content: bytes | InputError, columns: Mapping[str, str], log: FileLog, progress: Progress
) -> pd.DataFrame | list[Recording]:
    if isinstance(content, InputError):
        raise content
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
        return _read_xml(content, log, progress)
    if _POWER_LOG.search(head):
        from engine.replays.formats.power_log import read_log

        return list(read_log(content, log, progress))
    if head.count(0) > _STRAY_NULS * len(head) + 1:
        raise InputError("This is not a replay file. Use CSV, Parquet, JSON, XML or a Power.log.")
    return spreadsheets.read_csv(content, columns, log, progress)


def _read_xml(content: bytes, log: FileLog, progress: Progress) -> pd.DataFrame | list[Recording]:
    from engine.replays.formats.hsreplay import read_hsreplay

    root, games = open_xml(content, log, progress)
    if root == "HSReplay":
        return list(read_hsreplay(games, log))
    if root in deck_stats.ROOTS:
        return rows_of(deck_stats.read_deck_stats(games, log))
    raise InputError(
        f"This is XML for {quoted(root)}, not HSReplay XML or a tracker's DeckStats.xml. "
        "Download the replay as XML, or use the game's Power.log."
    )


def _as_utf8(content: bytes, log: FileLog) -> bytes:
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
