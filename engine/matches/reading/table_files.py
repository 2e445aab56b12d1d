"""A matchup table from a file of any layout, and back to a file."""

import io
from typing import Any

import numpy as np

from engine.errors import InputError
from engine.matches.matchups import Matchups
from engine.matches.reading.figures import Score
from engine.matches.reading.hsreplay import archetype_names, read_hsreplay
from engine.matches.reading.long.columns import SYNONYMS
from engine.matches.reading.long.results import from_scores
from engine.matches.reading.long.totals import read_long
from engine.matches.reading.report import Answers, Report
from engine.matches.reading.wide.grid import read_wide
from engine.progress import Progress, silent
from engine.tabular.downloads import to_csv
from engine.tabular.files import MEGABYTE, Source, is_json, parse_json, read_bytes
from engine.tabular.tables import read_table
from engine.tabular.workbooks import is_workbook

MOST_MEGABYTES = 20
_BEGINNING_BYTES = 65_536
_PLAYS = {"card": ["card", "cards", "card name", "card id"], "turn": ["turn"]}


def read_matchups(source: Source, *, answers: Answers | None = None) -> Matchups:
    """The win rates in a CSV file, a workbook, a log of results, or HSReplay's JSON."""
    content = read_bytes(source, MOST_MEGABYTES)
    if (document := _json_in(content)) is not None:
        return read_hsreplay(document)
    table = read_table(content)
    with table.naming_sheet():
        if table.find_header(_PLAYS, {"card", "turn"}.issubset):
            raise InputError("This file has one row a card played; load it as replays instead.")
        report = Report(answers or {}, [*table.notes])
        return read_long(table, report) or read_wide(table, report)


def read_deck_names(source: Source) -> dict[str, str] | None:
    """New names for numbered decks, if the file is HSReplay's archetype list."""
    return archetype_names(_json_in(read_bytes(source, MOST_MEGABYTES)))


def read_results(
    content: bytes, progress: Progress = silent, *, answers: Answers | None = None
) -> Matchups:
    """A table with counts, from a log of one row a game or from replays that name archetypes."""
    if _is_results_log(content):
        return read_matchups(io.BytesIO(content), answers=answers)
    from engine.replays import read_replays  # slow to import, and seldom needed

    results = read_replays(io.BytesIO(content), progress=progress).results()
    if results.empty:
        raise InputError(
            "No game in these replays has a result and both archetypes; use an export that does."
        )
    games = ((a, b, Score(won, not won)) for a, b, won in results.itertuples(index=False))
    return from_scores(games, Report(notes=["Only games with a result and both archetypes count."]))


def write_matchups(table: Matchups) -> bytes:
    """CSV that `read_matchups` reads back: wide, or long where there are counts to keep."""
    cells = [
        ["" if missing else f"{100 * rate:.13g}%" for rate, missing in zip(*row, strict=True)]
        for row in zip(table.winrates, table.missing, strict=True)
    ]
    if table.games is None:
        rows = ([deck, *row] for deck, row in zip(table.mine, cells, strict=True))
        return to_csv([["", *table.theirs], *rows])
    listed = (
        [table.mine[i], table.theirs[j], cells[i][j], float(games)]
        for (i, j), games in np.ndenumerate(table.games)
    )
    return to_csv([["deck", "opponent deck", "win rate", "games"], *listed])


def _json_in(content: bytes) -> Any:
    return parse_json(content) if is_json(content) else None


def _is_results_log(content: bytes) -> bool:
    """Replays are packed, marked up, or have a column of cards; a log is a table without one."""
    whole = is_workbook(content)  # only text can be judged by its beginning
    if whole and len(content) > MOST_MEGABYTES * MEGABYTE:
        return False
    try:
        table = read_table(content if whole else _beginning(content))
    except InputError:
        return False
    has_cards = table.find_header(_PLAYS, {"card"}.issubset)
    has_results = table.find_header(
        SYNONYMS, lambda roles: bool(roles & {"result", "winner", "wins"})
    )
    return bool(has_results) and not has_cards and not is_json(content)


def _beginning(content: bytes) -> bytes:
    """Whole lines, and an even number of bytes, since half a character would spoil the rest."""
    if len(content) <= _BEGINNING_BYTES:
        return content
    return content[: (content.rfind(b"\n", 0, _BEGINNING_BYTES) + 1) // 2 * 2 or _BEGINNING_BYTES]
