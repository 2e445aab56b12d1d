"""The obvious match solver: recursion with a memo, and one linear program a position.

It shares no code with the engine, so it is the tests' twin. With `shortcuts` it is the speed
baseline: like the engine, it then needs no program for a saddle point or a choice of two.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog

from engine.matches import Rules

Hand = frozenset[int]


def game_value(payoffs: Sequence[Sequence[float]], shortcuts: bool = False) -> float:
    """Maximise v, subject to the row player's mix earning at least v against every column."""
    game = np.array(payoffs)
    rows, columns = game.shape
    if shortcuts:
        if game.min(axis=1).max() == game.max(axis=0).min():
            return float(game.min(axis=1).max())
        if rows == 2:
            return _two_row_value(game)
        if columns == 2:
            return -_two_row_value(-game.T)
    result = linprog(
        [0] * rows + [-1],
        A_ub=np.column_stack([-game.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
    )
    assert result.fun is not None, result.message
    return -float(result.fun)


def _two_row_value(game: NDArray[np.float64]) -> float:
    """With no saddle point, the column player mixes the best two columns whose lines cross."""
    return float(
        min(
            (a * d - b * c) / (a - c + d - b)
            for (a, c), (b, d) in combinations(game.T.tolist(), 2)
            if (a - c) * (b - d) < 0
        )
    )


def match_value(winrates: NDArray[np.float64], rules: Rules, shortcuts: bool = False) -> float:
    conquest = rules.format == "conquest"
    my_lineup, their_lineup = (frozenset(range(size)) for size in winrates.shape)
    left = len(my_lineup) - rules.bans, len(their_lineup) - rules.bans
    wins = rules.wins_needed or (left if conquest else left[::-1])
    needed = wins if isinstance(wins, tuple) else (wins, wins)

    @cache
    def play(mine: Hand, theirs: Hand, i_need: int, they_need: int, kept: tuple[int, int]) -> float:
        """`kept` is the deck that each side must play again, or -1."""
        if not i_need or not they_need:
            return float(not i_need)

        def game(i: int, j: int) -> float:
            if conquest:
                won = play(mine - {i}, theirs, i_need - 1, they_need, kept)
                lost = play(mine, theirs - {j}, i_need, they_need - 1, kept)
            else:
                won = play(mine, theirs - {j}, i_need - 1, they_need, (i, -1))
                lost = play(mine - {i}, theirs, i_need, they_need - 1, (-1, j))
            return float(winrates[i, j] * won + (1 - winrates[i, j]) * lost)

        rows, columns = mine & {kept[0]} or mine, theirs & {kept[1]} or theirs
        return game_value([[game(i, j) for j in columns] for i in rows], shortcuts)

    def subsets(decks: Hand, size: int) -> list[Hand]:
        return [frozenset(subset) for subset in combinations(decks, size)]

    def choose(payoffs: list[list[float]]) -> float:
        no_choice = len(payoffs) == len(payoffs[0]) == 1
        return payoffs[0][0] if no_choice else game_value(payoffs, shortcuts)

    def ban(my_shields: Hand, their_shields: Hand) -> float:
        return choose(
            [
                [
                    play(my_lineup - theirs, their_lineup - mine, *needed, (-1, -1))
                    for theirs in subsets(my_lineup - my_shields, rules.bans)
                ]
                for mine in subsets(their_lineup - their_shields, rules.bans)
            ]
        )

    return choose(
        [
            [ban(mine, theirs) for theirs in subsets(their_lineup, rules.shields)]
            for mine in subsets(my_lineup, rules.shields)
        ]
    )
