"""How an event is run: Swiss rounds and a cut, or a knockout.

Swiss pairs equal records at random, rematches included. A player left over meets the next record
down, and the last of an odd number has a bye, which is a win. Ties in the standings go at random.
The cut plays single elimination, first seed against last, with any byes for the top seeds.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.errors import check_count
from engine.matches.solver.matrix_games import Floats, Indices

MOST_PLAYERS = 2_048
MOST_ROUNDS = 15

Play = Callable[[Indices, Indices], Indices]
"""Given the seats on the two sides of some matches, the seats that win."""


@dataclass(frozen=True)
class Event:
    """With no Swiss `rounds` it is a knockout, and the cut is the last `cut` players left in it."""

    players: int = 64
    rounds: int = 6
    cut: int = 8

    def __post_init__(self) -> None:
        check_count("The players", self.players, 2, MOST_PLAYERS)
        check_count("The Swiss rounds", self.rounds, 0, MOST_ROUNDS)
        check_count("The cut", self.cut, 1, self.players if self.rounds else MOST_PLAYERS)

    def run(self, seats: Indices, play: Play, rng: np.random.Generator) -> tuple[Indices, Indices]:
        """Who makes the cut and who wins. `seats[event, player]` counts up from 0."""
        wins = np.zeros(seats.size)

        def standings() -> Indices:
            places: Floats = rng.random(seats.shape) - wins.reshape(seats.shape)
            return places.argsort(axis=1) + seats[:, :1]

        paired = self.players // 2 * 2
        for _ in range(self.rounds):
            order = standings()
            winners = play(order[:, 0:paired:2], order[:, 1:paired:2])
            wins[winners] += 1
            wins[order[:, paired:]] += 1

        seeds = standings()[:, : self.cut if self.rounds else None]
        left = seeds
        while (count := left.shape[1]) > 1:
            byes = (1 << (count - 1).bit_length()) - count
            through = (count + byes) // 2
            winners = play(left[:, byes:through], left[:, : through - 1 : -1])
            left = np.hstack([left[:, :byes], winners])
            wins[left] += 1
        return seeds if self.rounds else standings()[:, : self.cut], left
