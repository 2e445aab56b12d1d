"""Any round with up to four cards, and the whole game from two cards each."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import Literal

from engine.errors import InputError, quoted
from engine.liars_poker.any_round.equilibrium import Bounds, Equilibrium, final_equilibrium
from engine.liars_poker.cards import Deck
from engine.liars_poker.final_round.solution import solve_final_round
from engine.liars_poker.rounds import Round
from engine.progress import Progress, silent

GAP = 0.0005
"""The most by which the bounds of a round with more than two cards differ."""

Solver = Callable[[int, int], Equilibrium]
"""From the numbers of the opener's and the other's cards to that round's solution."""


def solve_round(
    opener_cards: int,
    other_cards: int,
    ranks: int = 13,
    suits: int = 4,
    *,
    progress: Progress = silent,
) -> Equilibrium:
    """Both strategies, with bounds on the opener's win chance. Recent rounds are remembered."""
    round = Round(opener_cards, other_cards, Deck(ranks, suits))
    shelf = _shelf(round)
    if not shelf:
        shelf[:] = [_solve(round, progress)]
    return shelf[0]


@lru_cache(maxsize=12)
def _shelf(round: Round) -> list[Equilibrium]:
    """A place for the round's solution. Caching the solver itself would key on `progress`."""
    return []


def _solve(round: Round, progress: Progress) -> Equilibrium:
    if round.opener_cards == round.other_cards == 1:
        return final_equilibrium(solve_final_round(round.deck.ranks, round.deck.suits))
    from engine.liars_poker.any_round import cfr  # SciPy is slow to import

    return cfr.solve(round, GAP, progress)


def game_chance(
    next_opener: Literal["loser", "winner"] = "loser", *, solve: Solver = solve_round
) -> Bounds:
    """The chance that the first opener wins the whole game, from two cards each.

    Each round's loser gives up a card, and a player with none has lost. Later rounds are opened
    by the `next_opener` of the round before. Winning a round is always better than losing it, so
    each round's own equilibrium is also the best play for the game.
    """
    if next_opener not in ("loser", "winner"):
        raise InputError(
            f"The loser or the winner opens the next round, not {quoted(next_opener)}."
        )
    second_round = solve(1, 2) if next_opener == "loser" else solve(2, 1)
    chances = []
    # The result is linear in each round's value, so its extremes lie at their bounds.
    for first, second, last in product(
        *((round.low, round.high) for round in (solve(2, 2), second_round, solve(1, 1)))
    ):
        # To come back, the player who lost the first round must win both of the others.
        comeback = second * (1 - last) if next_opener == "loser" else (1 - second) * last
        chances.append(first * (1 - comeback) + (1 - first) * comeback)
    return Bounds(min(chances), max(chances))
