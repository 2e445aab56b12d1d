"""The import report, from the log of each file."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine.errors import quoted
from engine.replays.games import FileReport, Report, tally
from engine.replays.rows import FileLog

_MOST_REFUSALS_NOTED = 10


def report_of(
    logs: Sequence[FileLog],
    games: Mapping[FileLog, int],
    plays: Mapping[FileLog, int],
    notes: Sequence[str],
) -> Report:
    """`games` and `plays` count what was kept of each file."""
    read = [log for log in logs if not log.refusal]
    skipped = sum((log.skipped for log in read), Counter[str]())
    other_games = sum((log.games_left_out for log in read), Counter[str]())
    all_notes = [
        *_refusals([log for log in logs if log.refusal]),
        *([f"Games left out: {tally(other_games)}."] if other_games else []),
        *(note for log in read for note in log.notes),
        *notes,
    ]
    return Report(
        rows=sum(plays.values()) + skipped.total(),
        duplicates=sum(log.duplicates for log in read),
        skipped=dict(skipped.most_common()),
        notes=tuple(dict.fromkeys(all_notes)),
        files=tuple(_row(log, games.get(log, 0), plays.get(log, 0)) for log in logs),
    )


def _refusals(logs: Sequence[FileLog]) -> list[str]:
    notes = [f"Left out {quoted(log.name)}. {log.refusal}" for log in logs[:_MOST_REFUSALS_NOTED]]
    if len(logs) > len(notes):
        notes.append(f"Left out {len(logs) - len(notes):,} more files.")
    return notes


def _row(log: FileLog, games: int, plays: int) -> FileReport:
    if log.refusal:
        return FileReport(log.name, 0, 0, {}, dict(log.games_left_out), (), str(log.refusal))
    merged = Counter({"Duplicate": log.duplicates, "Joined up after a reconnect": log.rejoined})
    return FileReport(
        log.name,
        games,
        plays,
        skipped=dict((+log.skipped).most_common()),
        games_left_out=dict(log.games_left_out + merged),
        notes=tuple(dict.fromkeys(log.notes)),
        refusal="",
        lists=log.lists,
    )
