"""HSReplay's matchup JSON, which numbers its archetypes, and the list that names them."""

from typing import Any

import numpy as np

from engine.errors import InputError, quoted
from engine.hearthstone.classes import CLASSES
from engine.matches.matchups import Matchups, check_deck_count
from engine.matches.reading.assemble import assemble
from engine.matches.reading.rates import DIGITS
from engine.matches.reading.report import Report
from engine.tabular.cells import MOST_COUNT

# A negative id stands for a class's unclassified decks, by the game's own number for the class.
_CLASS_NUMBERS = (1, 14, 2, 3, 4, 5, 6, 7, 8, 9, 10)
_OTHERS = {f"-{n}": f"Other {name}" for n, name in zip(_CLASS_NUMBERS, CLASSES, strict=True)}


def read_hsreplay(document: Any) -> Matchups:
    match document:
        case {"series": {"data": dict(rows)}} if all(isinstance(r, dict) for r in rows.values()):
            mine = list(rows)
        case _:
            raise InputError(
                "This JSON is not HSReplay's matchup table, which keeps its cells in series.data; "
                "give that file, or a CSV or .xlsx table."
            )
    theirs = list(dict.fromkeys(opponent for row in rows.values() for opponent in row))
    check_deck_count(len(mine))
    check_deck_count(len(theirs))
    columns = {opponent: column for column, opponent in enumerate(theirs)}
    grids = np.full((2, len(mine), len(theirs)), np.nan)
    for row, (deck, cells) in enumerate(rows.items()):
        for opponent, cell in cells.items():
            grids[:, row, columns[opponent]] = _read_cell(cell, deck, opponent)
    note = "HSReplay numbers its archetypes; load its archetype list as well to name them."
    return assemble(mine, theirs, (grids[0] / 100).round(DIGITS), grids[1], Report(notes=[note]))


def _read_cell(cell: Any, deck: str, opponent: str) -> tuple[float, float]:
    match cell:
        case None | {"win_rate": None}:
            return np.nan, 0
        case {"win_rate": int(rate) | float(rate), "total_games": int(games) | float(games)} if (
            0 <= rate <= 100 and 0 <= games < MOST_COUNT
        ):
            return rate, games
    raise InputError(
        f"Archetype {quoted(deck)} against {quoted(opponent)} needs a win_rate from 0 to 100 and "
        "a total_games of 0 or more; download the file again."
    )


def archetype_names(document: Any) -> dict[str, str] | None:
    """Each id's name, if this is HSReplay's archetype list. Names that repeat keep their id."""
    if not isinstance(document, list) or not document:
        return None
    names, taken = dict(_OTHERS), {name.casefold() for name in _OTHERS.values()}
    for entry in document:
        match entry:
            case {"id": int(number), "name": str(name)}:
                repeats = name.casefold() in taken and names.get(str(number)) != name
                names[str(number)] = f"{name} ({number})" if repeats else name
                taken.add(name.casefold())
            case _:
                return None
    return names
