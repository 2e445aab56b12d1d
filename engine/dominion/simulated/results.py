"""How one strategy fares against another, over many seeded games."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import sqrt

import numpy as np

from engine.dominion.simulated.games import Games, play
from engine.dominion.simulated.strategies import Strategy
from engine.errors import check_count
from engine.progress import Progress, in_stages, silent

MOST_GAMES = 1_000_000
LARGEST_SEED = 2**32 - 1
BATCH = 50_000  # enough to hide the cost of each NumPy call, in a few megabytes
Z = 1.96  # for 95% confidence


@dataclass(frozen=True)
class Record:
    """From my side."""

    games: int
    wins: int
    ties: int

    @property
    def win_rate(self) -> float:
        """Ties are not wins."""
        return self.wins / self.games

    @property
    def margin(self) -> float:
        """Of the win rate: the longer arm of Wilson's 95% interval, which is never zero."""
        rate, weight = self.win_rate, Z**2 / self.games
        spread = sqrt(weight * rate * (1 - rate) + weight**2 / 4)
        return (spread + weight * abs(rate - 0.5)) / (1 + weight)

    @property
    def tie_rate(self) -> float:
        return self.ties / self.games


@dataclass(frozen=True)
class Results(Record):
    """I go first in half the games."""

    province_endings: int
    """The other games ended on three empty piles."""
    lengths: Mapping[int, int]
    """How many games lasted each number of turns, counting the first player's."""
    my_points: tuple[float, ...]
    """The average after 0, 1, 2... turns. A finished game keeps its final score."""
    their_points: tuple[float, ...]

    @property
    def province_ending_rate(self) -> float:
        return self.province_endings / self.games

    @property
    def length_shares(self) -> dict[int, float]:
        return {turns: games / self.games for turns, games in self.lengths.items()}

    @property
    def mean_length(self) -> float:
        return sum(turns * games for turns, games in self.lengths.items()) / self.games


def simulate(
    me: Strategy,
    rival: Strategy,
    games: int = 20_000,
    seed: int = 0,
    progress: Progress = silent,
) -> Results:
    """Play full games. The same seed gives the same results."""
    check_sample(games, seed)
    batches: list[tuple[int, Games]] = []
    for seat, batch in play_both_seats(me, rival, games, np.random.default_rng(seed)):
        batches.append((seat, batch))
        progress(sum(batch.points.shape[1] for _, batch in batches) / games)

    lengths = np.bincount(np.concatenate([batch.turns[0] for _, batch in batches]))
    gained = np.zeros((2, len(lengths)))
    for seat, batch in batches:
        gained[:, : batch.points_gained.shape[1]] += batch.points_gained[[seat, 1 - seat]]
    mine, theirs = (gained.cumsum(axis=1) / games).tolist()
    wins = sum(int(batch.won_by(seat).sum()) for seat, batch in batches)
    losses = sum(int(batch.won_by(1 - seat).sum()) for seat, batch in batches)
    return Results(
        games=games,
        wins=wins,
        ties=games - wins - losses,
        province_endings=sum(int(batch.out_of_provinces.sum()) for _, batch in batches),
        lengths={turns: int(number) for turns, number in enumerate(lengths) if number},
        my_points=tuple(mine),
        their_points=tuple(theirs),
    )


def compare(
    players: Mapping[str, Strategy],
    rival: Strategy,
    games: int,
    seed: int,
    progress: Progress = silent,
) -> dict[str, Results]:
    """Each player's results against the rival, best first."""
    results = {
        name: simulate(me, rival, games, seed, part)
        for (name, me), part in in_stages(players.items(), progress)
    }
    return dict(sorted(results.items(), key=lambda entry: -entry[1].wins))


def play_both_seats(
    me: Strategy, rival: Strategy, games: int, rng: np.random.Generator
) -> Iterator[tuple[int, Games]]:
    """Batches of games, each with my seat in it."""
    for seat, players in enumerate([(me, rival), (rival, me)]):
        in_seat = (games + 1 - seat) // 2
        for done in range(0, in_seat, BATCH):
            yield seat, play(*players, min(BATCH, in_seat - done), rng)


def check_sample(games: int, seed: int) -> None:
    check_count("Games to play", games, 1, MOST_GAMES)
    check_count("The seed", seed, 0, LARGEST_SEED)
