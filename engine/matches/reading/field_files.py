"""A tournament field, typed or uploaded: lineups with weights, or the popularity of decks."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from engine.errors import InputError, quoted
from engine.matches.lineups.field import Field
from engine.matches.matchups import DeckList, Matchups
from engine.matches.reading.assemble import dropped_note
from engine.matches.reading.table_files import MOST_MEGABYTES
from engine.matches.reading.wide import is_summary
from engine.tabular.cells import find_columns, is_empty, parse_count, parse_number
from engine.tabular.downloads import to_csv
from engine.tabular.files import Source, read_bytes
from engine.tabular.tables import Row, Table, read_table

_WEIGHT = {
    "weight": ["weight", "count", "players", "copies", "share", "popularity", "frequency",
               "percent", "play rate", "usage", "games", "number"],
}  # fmt: skip
_PLAYER = {"player": ["player", "player name", "name", "battletag", "team", "players"]}
_DECK_HEADER = re.compile(
    r"(.*[ _.])?(decks?|archetypes?|lineup)[ _#]*(\d|[a-e]|name)?", re.IGNORECASE
)
_TRAILING_SHARE = re.compile(r"(.+?)[ :]+([\d.]+ ?%)")
_SAMPLE_ROWS = 60


def read_field(
    source: Source, table: Matchups, *, answers: Mapping[str, str] | None = None
) -> Field:
    """The field in a sheet of one row a player or a lineup, or of one row a deck."""
    sheet = read_table(read_bytes(source, MOST_MEGABYTES))
    with sheet.naming_sheet():
        return _field_in(sheet, table.their_decks)


def _field_in(table: Table, decks: DeckList) -> Field:
    top = next((k for k, row in enumerate(table.rows[:30]) if _is_header(row, decks)), None)
    if top is None:
        entries = _typed_entries(table.rows, decks)
        notes: list[str] = []
    else:
        entries, notes = _sheet_entries(table.rows[top], table.rows[top + 1 :], decks)
        notes += dropped_note("rows", [" ".join(row.cells) for row in table.rows[:top]])

    _check_one_scale(entries)
    weights: dict[tuple[str, ...], float] = defaultdict(float)
    for row, names, weight in entries:
        try:
            places = sorted(decks.places(names).tolist())
        except InputError as error:
            raise InputError(f"Row {row.number}: {error}") from error
        if len(set(places)) < len(places):
            raise InputError(
                f"Row {row.number} names one deck twice; a lineup's decks must differ."
            )
        if len(places) != len(entries[0][1]):
            raise InputError(
                f"Row {row.number} has {len(places)} of the table's decks, but row "
                f"{entries[0][0].number} has {len(entries[0][1])}; give every lineup as many."
            )
        weights[tuple(decks.names[place] for place in places)] += _weight(weight, row)
    return Field(dict(weights), (*table.notes, *notes))


def write_field(field: Field) -> str:
    """The field as `read_field` reads it: one line an entry, ending in its weight."""
    # Among decks that have numbers for names, 2.0 is a weight where 2 might be a deck.
    numbered = any(parse_number(deck) is not None for decks in field.weights for deck in decks)
    rows = (
        [*decks, f"{weight:f}" if numbered else float(weight)]
        for decks, weight in field.weights.items()
    )
    return to_csv(rows).decode("utf-8-sig").replace("\r\n", "\n")


_Entry = tuple[Row, list[str], str]
"""A row, its decks, and its weight as written."""


def _is_header(row: Row, decks: DeckList) -> bool:
    if any(decks.find(name) is not None for cell in row.cells for name in _names(cell, decks)):
        return False
    return any(map(_DECK_HEADER.fullmatch, row.cells)) or (
        len(row) > 1 and bool(find_columns(row.cells[:200], _WEIGHT | _PLAYER))
    )


def _typed_entries(rows: Sequence[Row], decks: DeckList) -> list[_Entry]:
    """Without a header: perhaps a player's name, then decks, with perhaps a weight at one end."""
    rows = [_with_share_apart(row, decks) for row in rows]
    # Where decks have numbers for names, one weight that is no deck shows what the column is.
    ends = [
        end
        for end in (-1, 0)
        if any(_is_weight(row.cells[end]) and decks.find(row.cells[end]) is None for row in rows)
    ]
    sample = [row for row in rows[:_SAMPLE_ROWS] if len(row) > 1]
    named_players = (
        ends != [0]
        and len(sample) > 1
        and not any(decks.closest(name) for row in sample for name in _names(row[0], decks))
    )
    entries = []
    for row in rows:
        cells = list(row.cells[named_players:])
        has_weight = ends and len(cells) > 1 and _is_weight(cells[ends[0]])
        weight = cells.pop(ends[0]) if has_weight else "1"
        if names := [name for cell in cells for name in _names(cell, decks)]:
            entries.append((row, names, weight))
    return _by_player(entries, 0) if named_players else entries


def _with_share_apart(row: Row, decks: DeckList) -> Row:
    """`Zoo Warlock 18%` as two cells."""
    last = row.cells[-1]
    share = (
        _TRAILING_SHARE.fullmatch(last) if len(last) < 200 and decks.find(last) is None else None
    )
    return Row(row.number, row.cells[:-1] + share.groups()) if share else row


def _sheet_entries(
    header: Row, rows: Sequence[Row], decks: DeckList
) -> tuple[list[_Entry], list[str]]:
    labels, sample = header.cells[:200], rows[:_SAMPLE_ROWS]
    numeric = [
        k
        for k in range(len(labels))
        if 2 * sum(_is_weight(row[k]) for row in sample) >= len(sample)
    ]
    # Players may head a column of counts, or of names.
    roles = find_columns([label * (k in numeric) for k, label in enumerate(labels)], _WEIGHT)
    roles |= find_columns(
        [label * (k not in roles.values()) for k, label in enumerate(labels)], _PLAYER
    )
    columns = _deck_columns(header, rows, roles, decks)
    figures = [column for column in numeric if column not in columns]
    if not roles and len(columns) == 1 and figures:  # a list of decks is of no use without shares
        if len(figures) > 1:
            raise InputError("Several columns hold numbers; head the one to weigh by with Share.")
        roles["weight"] = figures[0]
    entries, left_out = [], []
    for row in rows:
        names = [name for column in columns for name in _names(row[column], decks)]
        is_footer = (len(row) == 1 < len(header) or is_summary(row[0])) and not any(
            decks.find(name) is not None for name in names
        )
        if names and not is_footer and row.cells != header.cells:
            weight = row[roles["weight"]] if "weight" in roles else "1"
            entries.append((row, names, weight))
        else:
            left_out.append(" ".join(row.cells))
    if "player" in roles and roles["player"] not in columns and len(columns) == 1:
        entries = _by_player(entries, roles["player"])
    unused = [
        label
        for column, label in enumerate(header.cells)
        if label and column not in columns and column != roles.get("weight")
    ]
    return entries, dropped_note("rows with no decks", left_out) + dropped_note("columns", unused)


def _deck_columns(
    header: Row, rows: Sequence[Row], roles: Mapping[str, int], decks: DeckList
) -> list[int]:
    """The columns headed as decks; failing those, the ones that mostly hold the table's decks."""
    labels = dict(enumerate(header.cells[:200]))
    labels.pop(roles.get("weight", -1), None)
    sample = rows[:_SAMPLE_ROWS]

    def holds_decks(column: int) -> bool:
        names = [name for row in sample for name in _names(row[column], decks)]
        return 2 * sum(decks.find(name) is not None for name in names) > len(names)

    headed = [column for column, label in labels.items() if _DECK_HEADER.fullmatch(label)]
    columns = headed or [column for column in labels if holds_decks(column)]
    if not columns:
        raise InputError("No column holds the table's decks; head them Deck 1, Deck 2 and so on.")
    return columns


def _by_player(entries: Sequence[_Entry], column: int) -> list[_Entry]:
    """Sheets of one row a deck repeat the player's name."""
    players: dict[object, _Entry] = {}
    for row, names, weight in entries:
        player = row[column] if len(names) == 1 else row.number
        players.setdefault(player, (row, [], weight))[1].extend(names)
    return list(players.values())


def _names(cell: str, decks: DeckList) -> list[str]:
    """The decks in a cell, which may hold a whole lineup."""
    if decks.find(cell) is not None:
        return [cell]
    parts = re.split(r"\s+[/+]\s+|[,;|]", cell)
    if len(parts) == 1:
        parts = re.split(r"[/+]", cell)
    return [part.strip() for part in parts if not is_empty(part)]


def _is_weight(cell: str) -> bool:
    return parse_number(cell.strip("x×")) is not None or parse_count(cell) is not None


def _check_one_scale(entries: Sequence[_Entry]) -> None:
    """Beside 18%, a bare 12 is plainly 12%, but 0.12 could be either."""
    if any("%" in weight for *_, weight in entries):
        for row, _, weight in entries:
            if "%" not in weight and 0 < _weight(weight, row) < 1:
                raise InputError(
                    f"Row {row.number}: {quoted(weight)} stands among percentages; add a % sign."
                )


def _weight(cell: str, row: Row) -> float:
    if is_empty(cell):
        raise InputError(f"Row {row.number} has no weight; give it one, or 0 to leave it out.")
    weight = parse_count(cell) if cell.count(",") + cell.count(".") != 1 else None
    number = parse_number(cell.strip("x×")) if weight is None else weight
    if number is None or number < 0:
        raise InputError(
            f"Row {row.number}: {quoted(cell)} is not a weight; give a number from 0 up."
        )
    return number
