"""The wide layout: my decks down the side, and theirs across the top."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.errors import InputError, quoted
from engine.matches.matchups import MOST_TABLE_DECKS, Matchups, check_deck_count
from engine.matches.reading.assemble import assemble, dropped_note
from engine.matches.reading.rates import read_rates, records_as_rates, split_games
from engine.tabular.cells import header_words, is_empty, name_key, parse_number
from engine.tabular.tables import Row, Table

_TOP_ROWS = 30
_VERSUS = re.compile(r"^(vs\.?|v\.|versus|against) ", re.IGNORECASE)
_LONG_CURE = "head the columns deck, opponent and win rate, or result"
_SUMMARY_WORD = re.compile(
    "all|average|avg|count|expected|field|frequency|games|grand|id|index|matches|max|mean|median|"
    "min|overall|played|popularity|rank|rate|score|share|sum|totals?|vs|weight(ed)?|win(rate)?|wr|"
    "record|meta|percent|pick|play(rate)?|power|tier|usage"
)


def read_wide(table: Table) -> Matchups:
    rows = _without_left_margin(table.rows)
    # Some spare lines are allowed for titles and summaries; the exact count is checked later.
    check_deck_count(max(1, max(len(rows), *map(len, rows)) - MOST_TABLE_DECKS // 10))
    if max(map(len, rows)) == 1:
        raise InputError(
            "No win rates were found: the table has one column. Separate its cells with commas, "
            "semicolons or tabs."
        )
    if rates := records_as_rates([cell for row in rows for cell in row.cells]):
        rows = [Row(row.number, tuple(rates.get(c, c) for c in row.cells)) for row in rows]
    top = _header_index(rows)
    if top is None:
        return _read_without_header(rows, table.notes)

    header, body = _names_first(_without_versus(rows[top], rows), rows[top + 1 :])
    _check_not_long(header, body)
    known = {name_key(label) for label in header.cells[1:]}
    decks = [row for row in body if name_key(row[0]) in known or _is_deck_row(row)]
    named = {name_key(row[0]) for row in decks}
    columns = {
        column: label
        for column, label in enumerate(header.cells)
        if column and label and (name_key(label) in named or _is_deck_column(label, column, decks))
    }
    if not columns:
        raise InputError(
            "No column of win rates is headed by an opposing deck. Name the decks across the top "
            f"or, for one row a matchup, {_LONG_CURE}."
        )
    for row in decks:
        for column in range(1, len(row)):
            if not header[column] and _is_number(row[column]):
                raise InputError(
                    f"Row {row.number}, column {column + 1}: {quoted(row[column])} has no deck "
                    "above it; name that column, or check the row for a stray separator."
                )

    kept = {row.number for row in decks}
    left_out = [row for row in (*rows[:top], *body) if row.number not in kept]
    unused = [header[column] for column in range(1, len(header)) if column not in columns]
    notes = [
        *table.notes,
        *dropped_note("rows", [next(filter(None, row.cells), "") for row in left_out]),
        *dropped_note("columns", list(filter(None, unused))),
    ]
    return _read_grid(decks, columns, notes)


def _read_without_header(rows: Sequence[Row], notes: Sequence[str]) -> Matchups:
    decks = [row for row in rows if any(map(_is_number, row.cells))]
    if not decks:
        raise InputError(
            "No win rates were found; give a table with decks down the side and across the top."
        )
    width = max(map(len, decks))
    left_out = dropped_note("rows", [row[0] for row in rows if row not in decks])
    if _has_no_names(decks):
        decks = _named(decks, _names_for(decks, []))
        theirs = [f"Their deck {number}" for number in range(1, width + 1)]
        note = "The table names no decks, so they were numbered."
    else:
        left_out += dropped_note("rows", [row[0] for row in decks if is_summary(row[0])])
        decks = [row for row in decks if not is_summary(row[0])]
        if width - 1 != len(decks):
            raise InputError(
                f"The table has {len(decks)} rows of up to {width - 1} win rates and no header; "
                "add a first row that names the opposing decks."
            )
        theirs = [row[0] for row in decks]
        note = "There is no header row, so the columns were taken to be in the rows' order."
    return _read_grid(decks, dict(enumerate(theirs, start=1)), [*notes, note, *left_out])


def _read_grid(decks: Sequence[Row], columns: dict[int, str], notes: Sequence[str]) -> Matchups:
    check_deck_count(len(decks))
    check_deck_count(len(columns))
    first_rows: dict[str, int] = {}
    for row in decks:
        if not row[0]:
            raise InputError(f"Row {row.number} has win rates but no deck; name it or remove it.")
        if (first := first_rows.setdefault(name_key(row[0]), row.number)) != row.number:
            raise InputError(
                f"Rows {first} and {row.number} are both {quoted(row[0])}; rename or remove one."
            )
    theirs = list(columns.values())

    def where(cell: int) -> str:
        row, column = decks[cell // len(theirs)], theirs[cell % len(theirs)]
        return f"Row {row.number} ({quoted(row[0])}), column {quoted(column)}"

    cells = [split_games(row[column]) for row in decks for column in columns]
    rates, scale = read_rates([rate for rate, _ in cells], where)
    games = np.reshape([count for _, count in cells], (len(decks), -1))
    counts = None if np.isnan(games).all() else games
    if counts is not None:
        scale.append("Cells such as 11-9 or 55% (20) were read as 55% of 20 games.")
    mine = [row[0] for row in decks]
    return assemble(mine, theirs, rates.reshape(len(mine), -1), counts, [*notes, *scale])


def _without_versus(header: Row, rows: Sequence[Row]) -> Row:
    """`vs Zoo` heads the column of the deck Zoo."""
    mine = {name_key(row[0]) for row in rows}

    def deck(label: str) -> str:
        short = _VERSUS.sub("", label)
        return short if name_key(short) in mine and name_key(label) not in mine else label

    return Row(header.number, tuple(map(deck, header.cells)))


def _check_not_long(header: Row, body: Sequence[Row]) -> None:
    """One row a matchup, under headers that we do not know, would pass for a narrow table."""
    mine = {name_key(row[0]) for row in body if _is_text(row[0])}
    beside = {name_key(row[1]) for row in body if name_key(row[1]) != name_key(row[0])}
    if mine & beside and mine.isdisjoint(map(name_key, header.cells[1:])):
        raise InputError(
            f"The columns {quoted(header[0])} and {quoted(header[1])} both name decks, as with "
            f"one row a matchup; {_LONG_CURE}."
        )


def _is_number(cell: str) -> bool:
    return parse_number(split_games(cell)[0]) is not None


def _is_text(cell: str) -> bool:
    return not is_empty(cell) and not _is_number(cell)


def is_summary(name: str) -> bool:
    words = header_words(name)
    return bool(words) and all(map(_SUMMARY_WORD.fullmatch, words))


def _is_deck_row(row: Row) -> bool:
    cells = row.cells[1:]
    # A footer has one cell or no figures; a deck's row that is all mistakes must still be refused.
    return not is_summary(row[0]) and (len(cells) > 1 or any(map(_is_number, cells)))


def _is_deck_column(label: str, column: int, decks: Sequence[Row]) -> bool:
    has_figures = any(_is_number(row[column]) for row in decks)
    return not is_summary(label) and has_figures


def _without_left_margin(rows: Sequence[Row]) -> Sequence[Row]:
    starts = [
        next(column for column, cell in enumerate(row.cells) if cell)
        for row in rows
        if sum(map(bool, row.cells)) > 1
    ]
    margin = min(starts, default=0)
    trimmed = (Row(row.number, row.cells[margin:]) for row in rows)
    return [row for row in trimmed if row.cells] if margin else rows


def _header_index(rows: Sequence[Row]) -> int | None:
    """The row that best names the decks below it. Titles are short, and name none."""
    width = Counter(len(row) for row in rows if len(row) > 1).most_common(1) or [(1, 0)]
    scores = []
    for index, row in enumerate(rows[: min(_TOP_ROWS, len(rows) - 1)]):
        cells = [cell for cell in row.cells[1:] if not is_empty(cell)]
        below = {name_key(later[0]) for later in rows[index + 1 :]}
        repeated = len({name_key(cell) for cell in cells} & below)
        texts = sum(map(_is_text, cells))
        # Decks may be numbered, as HSReplay's are; then only the corner is not a number.
        numbered = not _is_number(row[0]) and repeated > len(cells) / 2
        if numbered or (texts > len(cells) / 2 and 2 * texts >= width[0][0] - 1):
            scores.append((repeated, texts, -index))
    return -max(scores)[2] if scores else None


def _names_first(header: Row, below: Sequence[Row]) -> tuple[Row, list[Row]]:
    """The header and the body, both with my decks' names in their first column."""
    body = [row for row in below if row.cells != header.cells]
    cornered = Row(header.number, ("", *header.cells))
    if _has_no_names(body):
        return cornered, _named(body, _names_for(body, header.cells))

    known = {name_key(label) for label in header.cells if label}

    def likeness(column: int) -> tuple[int, int]:
        cells = {name_key(row[column]) for row in body[:_TOP_ROWS]}
        return len(cells & known), sum(map(_is_text, cells))

    side = max(range(len(header) + 1), key=likeness)
    if side == 0 or not (likeness(side)[0] or all(_is_number(row[0]) for row in body[:2])):
        one_longer = [len(row) == len(header) + 1 for row in body if len(row) > 1]
        starts_with_deck = any(name_key(row[0]) == name_key(header[0]) for row in body)
        no_corner = header[0] and (starts_with_deck or all(one_longer)) and any(one_longer)
        return cornered if no_corner else header, body

    # A row number or a class may stand before the names, or the names may come last.
    first = int(header[0] in ("", "#"))

    def moved(row: Row) -> Row:
        return Row(row.number, (row[side], *row.cells[first:side], *row.cells[side + 1 :]))

    return moved(header), list(map(moved, body))


def _has_no_names(rows: Sequence[Row]) -> bool:
    """Whether the rows hold nothing but win rates: no names, and no numbers of decks."""
    firsts = [row[0] for row in rows]
    if not rows or not all(map(_is_number, firsts)) or any(map(_is_text, rows[0].cells)):
        return False
    numbered = all(first.removeprefix("-").isdigit() for first in firsts)
    return len(rows) >= max(map(len, rows)) or not numbered


def _names_for(rows: Sequence[Row], theirs: Sequence[str]) -> Sequence[str]:
    numbered = [f"My deck {number}" for number in range(1, len(rows) + 1)]
    return theirs if len(theirs) == len(rows) else numbered


def _named(rows: Sequence[Row], names: Sequence[str]) -> list[Row]:
    return [Row(row.number, (name, *row.cells)) for row, name in zip(rows, names, strict=True)]
