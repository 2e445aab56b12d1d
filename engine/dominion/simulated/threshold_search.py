"""The Duke player's thresholds that win most often against a given rival.

The search starts from the standard thresholds and tunes one at a time, going round until none
moves. The values of a threshold race by successive halving: all play a few games, the worse half
drops out, and the rest play twice as many. It is a local search on sampled win rates, so it may
stop just short of the very best. The winner's record in the races is flattered by having been
picked for it; the win rate that is reported comes from games that played no part in the choice.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from engine.dominion.buy_orders import BuyOrder, named_orders
from engine.dominion.simulated.results import (
    MOST_GAMES,
    Results,
    check_sample,
    play_both_seats,
    simulate,
)
from engine.dominion.simulated.strategies import PILE, DukePlayer, Strategy
from engine.errors import check_count
from engine.progress import Progress, silent, stage

_MOST_ROUNDS = 3
_HEATS_IN_A_FINAL = 8
"""The last two always get a long race: that is where the choice is closest."""
_SEARCH_SHARE = 0.9
"""Of the progress bar. The rest is for the fresh games."""
_SMITHIES = range(5)
_COINS = range(7, 27)
_PROVINCES_BELOW = (0, *range(4, PILE + 2))
_ORDERS = (
    *(BuyOrder(duchies) for duchies in range(4, PILE)),
    *(BuyOrder(duchies, lead) for duchies in range(5, PILE + 1) for lead in range(3, duchies - 1)),
    *named_orders(PILE).values(),
)
_VARIATIONS: tuple[Callable[[DukePlayer], Iterable[DukePlayer]], ...] = (
    lambda player: (replace(player, smithies=number) for number in _SMITHIES),
    lambda player: (replace(player, coins=number) for number in _COINS),
    lambda player: (replace(player, order=order) for order in _ORDERS),
    lambda player: (replace(player, estates_at=number) for number in range(PILE + 1)),
    lambda player: (replace(player, provinces_below=number) for number in _PROVINCES_BELOW),
    lambda player: (replace(player, coppers=choice) for choice in (False, True)),
)


@dataclass(frozen=True)
class Search:
    player: DukePlayer
    results: Results
    """On fresh games."""
    players_tried: int
    games_searched: int


class _Races:
    """Keeps every player's record, so that no games are wasted when one races again."""

    def __init__(self, rival: Strategy, rng: np.random.Generator, heat: int) -> None:
        self._rival, self._rng, self._heat = rival, rng, heat
        self.games: Counter[DukePlayer] = Counter()
        self._wins: Counter[DukePlayer] = Counter()

    def winner(self, entrants: Iterable[DukePlayer]) -> DukePlayer:
        field, games = list(dict.fromkeys(entrants)), self._heat
        while len(field) > 1:
            distance = _HEATS_IN_A_FINAL * self._heat if len(field) == 2 else games
            field.sort(key=lambda player: -self._win_rate(player, distance))
            field, games = field[: (len(field) + 1) // 2], 2 * games
        return field[0]

    def _win_rate(self, player: DukePlayer, games: int) -> float:
        if (missing := games - self.games[player]) > 0:
            batches = play_both_seats(player, self._rival, missing, self._rng)
            self._wins[player] += sum(int(batch.won_by(seat).sum()) for seat, batch in batches)
            self.games[player] = games
        return self._wins[player] / self.games[player]


def search_thresholds(
    rival: Strategy,
    games: int = 100_000,
    seed: int = 0,
    heat: int = 5_000,
    progress: Progress = silent,
) -> Search:
    """The best player found, and its results over `games` fresh games.

    `heat` is how many games each candidate plays before any is dropped.
    """
    check_sample(games, seed)
    check_count("Games in a heat", heat, 1, MOST_GAMES // _HEATS_IN_A_FINAL)
    races = _Races(rival, np.random.default_rng(seed).spawn(1)[0], heat)
    searching = stage(progress, 0, _SEARCH_SHARE)
    best = DukePlayer()
    for round_ in range(_MOST_ROUNDS):
        before = best
        for step, variations in enumerate(_VARIATIONS, start=1):
            best = races.winner([best, *variations(best)])
            searching((round_ + step / len(_VARIATIONS)) / _MOST_ROUNDS)
        if best == before:
            break
    fresh = simulate(best, rival, games, seed, stage(progress, _SEARCH_SHARE, 1))
    return Search(best, fresh, len(races.games), races.games.total())
