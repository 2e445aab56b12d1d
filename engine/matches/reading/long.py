"""The long layouts: one row a matchup, or one row a game."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from engine.errors import InputError, quoted
from engine.hearthstone.classes import class_of, find_class
from engine.matches.matchups import MOST_TABLE_DECKS, Matchups, check_deck_count
from engine.matches.reading.assemble import assemble, dropped_note
from engine.matches.reading.rates import read_rates
from engine.matches.solver.matrix_games import Floats
from engine.tabular.cells import is_empty, name_key, parse_count, parse_number, parse_result
from engine.tabular.tables import Row, Table

_DECK, _CLASS = ("deck", "archetype", "deck name", "archetype id"), ("class", "hero")
_MY = ("my", "player", "hero", "your", "our", "own", "friendly", "")
_THEIR = ("opponent", "opponents", "opp", "opposing", "their", "enemy", "vs", "villain")
SYNONYMS = {
    "deck": [*(f"{my} {noun}" for my in _MY for noun in _DECK), "deck a", "deck 1", "mine"],
    "opponent": [*(f"{their} {noun}" for their in _THEIR for noun in _DECK), "deck b", "deck 2"],
    "class": [*(f"{my} {noun}" for my in _MY for noun in _CLASS), "player"],
    "opponent class": [
        *(f"{their} {noun}" for their in _THEIR for noun in _CLASS),
        *(*_THEIR, "versus", "against", "theirs"),
    ],
    "rate": ["win rate", "wr", "win ratio", "win percent", "win percentage", "win pct", "rate"],
    "their rate": [f"{their} {rate}" for their in _THEIR[:6] for rate in ("win rate", "wr")],
    "games": ["games", "total games", "games played", "game count", "matches", "n", "count",
              "sample size", "samples", "total"],
    "wins": ["wins", "games won"],
    "losses": ["losses", "games lost", "lost"],
    "result": ["result", "outcome", "win loss", "w l", "won", "win"],
    "winner": ["winning deck", "winner deck", "winner"],
    "loser": ["losing deck", "loser deck", "loser"],
}  # fmt: skip


class _Decks:
    """Numbers decks in the order that they first appear."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._numbers: dict[str, int] = {}

    def number(self, name: str) -> int:
        if name not in self._numbers:
            self._numbers[name] = self._numbers.setdefault(name_key(name), len(self.names))
            if self._numbers[name] == len(self.names):
                self.names.append(name)
                check_deck_count(len(self.names))
        return self._numbers[name]


def read_long(table: Table) -> Matchups | None:
    """The matchups in a table of either long layout; None if it has neither."""
    found = _find_columns(table)
    if found is None:
        return None
    start, columns = found
    header = table.rows[start - 1] if start else Row(0, ())
    notes = [*table.notes]
    if not start:
        notes.append("With no header, the columns were read as deck, opponent, win rate, games.")
    rows, pairs, left_out = [], [], list(table.rows[: max(start - 1, 0)])
    for row in table.rows[start:]:
        pair = _deck_name(row, columns, "deck"), _deck_name(row, columns, "opponent")
        if all(pair) and row.cells != header.cells:
            _check_width(row, header)
            rows.append(row)
            pairs.append(pair)
        else:
            left_out.append(row)
    notes += dropped_note("rows that name no two decks", [" ".join(row.cells) for row in left_out])
    if not rows:
        raise InputError("No row names both a deck and an opponent; fill in those two columns.")
    if columns.keys() & {"rate", "their rate", "wins"}:
        return _from_matchup_rows(rows, pairs, columns, header, notes)

    games = [(*pair, _points(row, columns, pair)) for row, pair in zip(rows, pairs, strict=True)]
    if unfinished := sum(points is None for *_, points in games):
        notes.append(f"Games with no result, left out: {unfinished:,}.")
    return from_games([(a, b, points) for a, b, points in games if points is not None], notes)


def from_games(games: Iterable[tuple[str, str, float]], notes: Sequence[str]) -> Matchups:
    """A table with counts from (deck, opponent, points) games, each seen from both seats."""
    decks, tally = _Decks(), Counter(games)
    if not tally:
        raise InputError("No game has both decks and a result, so there is nothing to count.")
    numbered = [
        (decks.number(a), decks.number(b), points, n) for (a, b, points), n in tally.items()
    ]
    wins = np.zeros((len(decks.names),) * 2)
    for deck, opponent, points, count in numbered:
        wins[deck, opponent] += points * count
        wins[opponent, deck] += (1 - points) * count
    played = wins + wins.T
    rates = _ratio(wins, played)
    played[np.diag_indices_from(played)] /= 2
    counted = f"Counted {tally.total():,} games, each for both of its decks."
    return assemble(decks.names, decks.names, rates, played, [*notes, counted])


def _find_columns(table: Table) -> tuple[int, dict[str, int]] | None:
    """The index of the first row of data, and each role's column."""
    needs = (
        {"deck", "class"},
        {"opponent", "opponent class"},
        {"rate", "their rate", "wins", "result", "winner"},
    )
    if found := table.find_header(SYNONYMS, lambda roles: all(roles & need for need in needs)):
        index, columns = found
        _settle_doubts(columns, table.rows[index], table.rows[index + 1 : index + 2])
        return None if _is_wide(table, index, columns.get("deck", 0)) else (index + 1, columns)
    if found := table.find_header(SYNONYMS, {"winner", "loser"}.issubset):
        index, winner, loser = found[0], found[1]["winner"], found[1]["loser"]
        columns = {"deck": winner, "opponent": loser, "winner": winner}
        return None if _is_wide(table, index, winner) else (index + 1, columns)
    top = table.rows[:20]
    if all(
        len(row) in (3, 4)
        and [parse_number(cell) is None for cell in row.cells[:3]] == [True, True, False]
        and not is_empty(row[1])
        for row in top
    ):
        return 0, {"deck": 0, "opponent": 1, "rate": 2, "games": 3}
    return None


def _is_wide(table: Table, header: int, column: int) -> bool:
    """A wide table may call its decks Deck A and Deck B: then that header also starts a row."""
    firsts = (name_key(row[0]) for row in table.rows[header + 1 :])
    return column > 0 and name_key(table.rows[header][column]) in islice(firsts, MOST_TABLE_DECKS)


def _settle_doubts(columns: dict[str, int], header: Row, first: Sequence[Row]) -> None:
    """Some headers mean one thing or another, by their company."""
    if "result" in columns:
        result = columns["result"]
        if any("%" in row[result] for row in (header, *first)):  # Win %
            columns.setdefault("rate", columns.pop("result"))
        elif name_key(header[result]) in ("won", "win") and columns.keys() & {"losses", "games"}:
            columns.setdefault("wins", columns.pop("result"))
    if "deck" in columns and "opponent" not in columns:  # Player, Deck, Opponent, Deck
        deck, later = columns["deck"], columns["opponent class"] + 1
        if later != deck and name_key(header[later]) == name_key(header[deck]):
            columns["opponent"] = later


def _deck_name(row: Row, columns: Mapping[str, int], role: str) -> str:
    class_role = "class" if role == "deck" else "opponent class"
    hero = row[columns[class_role]] if class_role in columns else ""
    return _full_name(row[columns[role]], hero) if role in columns else hero


@lru_cache(maxsize=4096)
def _full_name(archetype: str, hero: str) -> str:
    """Trackers split a name in two, as Token and Druid, and leave the first empty if unsure."""
    archetype = "" if is_empty(archetype) and parse_number(archetype) is None else archetype
    hero_class = find_class(hero)
    if hero_class is None or class_of(archetype) == hero_class:
        return archetype
    return f"{archetype or 'Other'} {hero_class}"


def _check_width(row: Row, header: Row) -> None:
    if header.cells and len(row) > len(header) and parse_number(row.cells[-1]) is not None:
        raise InputError(
            f"Row {row.number} has more cells than the header; check it for a stray separator."
        )


def _points(row: Row, columns: Mapping[str, int], pair: tuple[str, str]) -> float | None:
    """What the first deck of the pair scored; None for a game with no result."""
    cell = row[columns["result" if "result" in columns else "winner"]]
    if is_empty(cell):
        return None
    if "result" in columns:
        points, cure = parse_result(cell), "is not a result; write win or loss"
    else:
        by_winner = {"draw": 0.5, "tie": 0.5, name_key(pair[1]): 0.0, name_key(pair[0]): 1.0}
        points, cure = by_winner.get(name_key(cell)), "is neither deck; name the deck that won"
    if points is None:
        raise InputError(f"Row {row.number}: {quoted(cell)} {cure}.")
    return points


def _from_matchup_rows(
    rows: Sequence[Row],
    pairs: Sequence[tuple[str, str]],
    columns: Mapping[str, int],
    header: Row,
    notes: list[str],
) -> Matchups:
    def where(k: int, role: str) -> str:
        return f"Row {rows[k].number}, column {quoted(header[columns[role]] or columns[role] + 1)}"

    def counts(role: str) -> Floats:
        cells = [row[columns[role]] if role in columns else "" for row in rows]
        parsed = {cell: np.nan if is_empty(cell) else parse_count(cell) for cell in set(cells)}
        for k in (k for k, cell in enumerate(cells) if parsed[cell] is None):
            raise InputError(
                f"{where(k, role)}: {quoted(cells[k])} is not a count; give a whole number."
            )
        return np.array([parsed[cell] for cell in cells], dtype=np.float64)

    mine, theirs = _Decks(), _Decks()
    cells = [(mine.number(deck), theirs.number(opponent)) for deck, opponent in pairs]
    wins, games = counts("wins"), counts("games")
    games = np.where(np.isnan(games), wins + counts("losses"), games)
    for k in np.flatnonzero(wins > games)[:1]:
        raise InputError(
            f"{where(k, 'wins')}: there are more wins than games; correct one of them."
        )
    rates = _ratio(wins, games)
    if role := next((role for role in ("rate", "their rate") if role in columns), None):
        stated, scale = read_rates([row[columns[role]] for row in rows], lambda k: where(k, role))
        if role == "their rate":
            stated = (1 - stated).round(15)
            scale.append("The file gives the opponent's win rates, so they were taken from 100%.")
        rates, notes = np.where(np.isnan(stated), rates, stated), notes + scale

    grids = np.full((2, len(mine.names), len(theirs.names)), np.nan)
    first_rows: dict[tuple[int, int], int] = {}
    repeats = 0
    for k in np.flatnonzero(~np.isnan(rates)).tolist():
        first = first_rows.setdefault(cells[k], k)
        if first == k:
            grids[0][cells[k]], grids[1][cells[k]] = rates[k], games[k]
        elif np.array_equal(grids[:, *cells[k]], [rates[k], games[k]], equal_nan=True):
            repeats += 1
        else:
            raise InputError(
                f"Rows {rows[first].number} and {rows[k].number} both give {quoted(pairs[k][0])} "
                f"against {quoted(pairs[k][1])}, and differ; keep one of them."
            )
    if repeats:
        notes.append(f"Rows that repeat an earlier one, left out: {repeats:,}.")
    counted = None if np.isnan(games).all() else grids[1]
    return _assemble_list(mine.names, theirs.names, grids[0], counted, notes)


def _assemble_list(
    mine: list[str], theirs: list[str], rates: Floats, games: Floats | None, notes: list[str]
) -> Matchups:
    """A list that gives each pair once lacks its first deck on one axis, its last on the other."""
    my_keys, their_keys = set(map(name_key, mine)), set(map(name_key, theirs))
    new_rows = [name for name in theirs if name_key(name) not in my_keys]
    new_columns = [name for name in mine if name_key(name) not in their_keys]
    if len(new_rows) == len(new_columns) == 1 and len(mine) > 1 and np.isnan(rates).any():
        mine, theirs = mine + new_rows, theirs + new_columns
        rates = np.pad(rates, (0, 1), constant_values=np.nan)
        games = None if games is None else np.pad(games, (0, 1), constant_values=np.nan)
    return assemble(mine, theirs, rates, games, notes)


def _ratio(wins: Floats, games: Floats) -> Floats:
    return wins / np.where(games > 0, games, np.nan)
