"""Win rates as people write them: `55%`, `55` or `0.55`, perhaps with the games behind them."""

import re
from collections.abc import Callable, Collection, Sequence

import numpy as np

from engine.errors import InputError, quoted
from engine.matches.solver.matrix_games import Floats
from engine.tabular.cells import is_empty, parse_count, parse_number

_CROSSED_OUT = ("x", "×", "mirror")
_WITH_GAMES = re.compile(r"([\d.,]+ ?%?) ?\((?:n ?= ?)?(\d[\d.,' ]*?)(?: games?)?\)", re.I)
_RECORD = re.compile(r"(\d{1,9}) ?[-–] ?(\d{1,9})", re.ASCII)


def read_rates(cells: Sequence[str], where: Callable[[int], str]) -> tuple[Floats, list[str]]:
    """A table's win rates, NaN where empty, with a note on the scale assumed.

    Numbers without a % sign must all be percentages or all be fractions. `where(k)` names the
    k-th cell for a message.
    """
    parsed = {
        cell: np.nan if is_empty(cell) or cell.lower() in _CROSSED_OUT else parse_number(cell)
        for cell in set(cells)
    }
    if None in parsed.values():
        first = next(k for k, cell in enumerate(cells) if parsed[cell] is None)
        raise _refusal(where(first), cells[first], "is not a number")
    numbers = np.array([parsed[cell] for cell in cells], dtype=np.float64)
    bare = np.array(["%" not in cell and "％" not in cell for cell in cells], dtype=bool)
    for k in np.flatnonzero((numbers < 0) | (numbers > 100))[:1]:
        raise _refusal(where(k), cells[k], "is not between 0% and 100%")

    fractions, percentages = bare & (numbers > 0) & (numbers < 1), bare & (numbers > 1)
    if fractions.any() and percentages.any():
        odd_ones = fractions if fractions.sum() <= percentages.sum() else percentages
        k, usual = int(odd_ones.argmax()), "percentages" if odd_ones is fractions else "fractions"
        raise InputError(
            f"{where(k)}: {quoted(cells[k])} does not fit, since the other win rates are {usual}; "
            "write it as they are written, or with a % sign."
        )
    if percentages.any() or (not fractions.any() and not bare.all()):
        notes = ["Numbers were read as percentages."] if percentages.any() else []
        return (numbers / 100).round(15), notes
    rates = np.where(bare, numbers, (numbers / 100).round(15))
    return rates, ["Numbers were read as fractions: 0.55 is 55%."]


def split_games(cell: str) -> tuple[str, float]:
    """The win rate and the games in `55% (120)`. Any other cell has NaN games."""
    both = _WITH_GAMES.fullmatch(cell) if cell.endswith(")") else None
    if both and (count := parse_count(both[2])) is not None:
        return both[1], count
    return cell, np.nan


def records_as_rates(cells: Collection[str]) -> dict[str, str]:
    """For a table of wins and losses, `11-9` as `55% (20)`; for any other, nothing.

    `55-60` may be a coach's guess at a win rate, but such a range never falls.
    """
    records = list(filter(None, map(_RECORD.fullmatch, cells)))
    scores = {found[0]: (int(found[1]), int(found[2])) for found in records}
    if all(wins < losses for wins, losses in scores.values()):
        return {}
    if len(records) <= sum(parse_number(cell) is not None for cell in cells):
        return {}
    return {
        cell: f"{100 * wins / max(wins + losses, 1):.13f}% ({wins + losses})"
        for cell, (wins, losses) in scores.items()
    }


def read_typed_rate(cell: str, where: str) -> float | None:
    """One win rate typed into the grid, where no other cell tells the scale; None if empty."""
    if parse_number(cell) == 1 and "%" not in cell:
        raise InputError(f"{where}: “1” could be 1% or 100%; type the one that you mean.")
    rate = float(read_rates([cell], lambda _: where)[0][0])
    return None if np.isnan(rate) else rate


def _refusal(where: str, cell: str, fault: str) -> InputError:
    return InputError(
        f"{where}: {quoted(cell)} {fault}; write a win rate such as 55%, or leave the cell empty."
    )
