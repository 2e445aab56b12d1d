"""What a coach types to make a table: its decks, and win rates over its cells."""

import re
from collections.abc import Mapping
from math import isclose

from engine.errors import quoted
from engine.matches.matchups import Matchups
from engine.matches.reading.rates import read_typed_rate
from engine.matches.solver.matrix_games import VALUE_DIGITS

Cell = tuple[str, str]
"""My deck and theirs."""
Rates = Mapping[Cell, float | None]
"""None for no data."""


def read_typed_decks(text: str) -> tuple[str, ...]:
    """One a line or, on a single line, between commas, semicolons or tabs."""
    names = text.strip().splitlines()
    if len(names) == 1:
        names = re.split(r"[,;\t，、]", names[0])
    return tuple(filter(None, (" ".join(name.split()).strip(",; ") for name in names)))


def read_typed(typed: Mapping[Cell, str]) -> Rates:
    return {
        (mine, theirs): read_typed_rate(text, f"{quoted(mine)} against {quoted(theirs)}")
        for (mine, theirs), text in typed.items()
    }


def opposite(rate: float | None) -> float | None:
    return None if rate is None else round(1 - rate, VALUE_DIGITS)


def rate_in(table: Matchups, cell: Cell) -> float | None:
    place = table.my_decks.place(cell[0]), table.their_decks.place(cell[1])
    return None if table.missing[place] else float(table.winrates[place])


def holds(table: Matchups, rates: Rates) -> bool:
    pairs = ((rate_in(table, cell), rate) for cell, rate in rates.items())
    return all(a is b if a is None or b is None else isclose(a, b) for a, b in pairs)
