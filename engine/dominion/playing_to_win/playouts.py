"""The rest of a game, played many times from each of many positions at once.

Where a deck has got to in its shuffle is unknown, so both are shuffled afresh. Playout number `n`
has the same luck from every position, so that differences between positions stand out.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import partial
from operator import add

import numpy as np
from numpy.typing import NDArray

from engine.dominion.cards import OTHER_CARDS, PILES_TO_END, Card
from engine.dominion.game import Game
from engine.dominion.playing_to_win.watching_the_score import Player, WatchedTurn
from engine.dominion.simulated.decks import Counts, Decks
from engine.dominion.simulated.games import empty_piles
from engine.dominion.simulated.results import BATCH, Record

MOST_TURNS = 80
"""Each. Two players who cannot or will not end the game stop here, and the score stands."""
_CLEAR_AT = 0.15
"""Finished games play on unheeded until they are this share, since dropping them takes time."""


@dataclass(frozen=True)
class Tally(Record):
    total_lead: int

    def __add__(self, more: "Tally") -> "Tally":
        return Tally(*map(add, astuple(self), astuple(more)))


NO_GAMES = Tally(0, 0, 0, 0)


def play_out(
    starts: Sequence[tuple[Game, Player]], rival: Player, games: int, seed: Sequence[int]
) -> list[Tally]:
    """A tally for each unfinished game and player of my side. None depends on the others."""
    alike = defaultdict(list)
    for place, (start, me) in enumerate(starts):
        alike[start.my_turn, me].append(place)
    at_once, tallies = max(BATCH // games, 1), [NO_GAMES] * len(starts)
    for (_, me), places in alike.items():
        for first in range(0, len(places), at_once):
            batch = places[first : first + at_once]
            played = _play([starts[place][0] for place in batch], (me, rival), games, seed)
            for place, tally in zip(batch, played, strict=True):
                tallies[place] = tally
    return tallies


def _play(
    starts: Sequence[Game], players: tuple[Player, Player], games: int, seed: Sequence[int]
) -> list[Tally]:
    """Side 0 is mine. The same side moves next in all the starts."""

    def spread(numbers: Iterable[int]) -> Counts:
        return np.fromiter(numbers, np.int16).repeat(games)

    def decks_of(decks: Sequence[Mapping[str, int]]) -> Decks:
        others = (card for card in OTHER_CARDS if any(deck[card] for deck in decks))
        return Decks({card: spread(deck[card] for deck in decks) for card in (*Card, *others)})

    decks = decks_of([start.mine for start in starts]), decks_of([start.theirs for start in starts])
    left = {card: spread(start.left[card] for start in starts) for card in Card}
    other_empty = spread(start.other_empty_piles for start in starts).astype(np.int8)
    i_went_first = spread(start.went_first for start in starts).astype(bool)
    empty = empty_piles(left) + other_empty
    playing = np.arange(len(starts) * games)
    deal, finished = playing % games, np.zeros(len(playing), bool)
    lead, extra_turns = np.zeros((2, len(playing)), np.int16)

    side = 0 if starts[0].my_turn else 1
    for turns_to_go in reversed(range(2 * MOST_TURNS)):
        luck = partial(_luck, np.random.default_rng([*seed, turns_to_go]), games, deal)
        went_first = ~i_went_first if side else i_went_first
        coins = decks[side].play_hand(luck)
        players[side](WatchedTurn(coins, decks[side], decks[1 - side], left, went_first, empty))

        empty = empty_piles(left) + other_empty
        over = (left[Card.PROVINCE] == 0) | (empty >= PILES_TO_END) | (not turns_to_go)
        if (ending := np.flatnonzero(over & ~finished)).size:
            lead[playing[ending]] = (decks[0].points - decks[1].points)[ending]
            extra_turns[playing[ending]] = went_first[ending] * (-1 if side else 1)
            finished = over
        if finished.all():
            break
        if np.count_nonzero(finished) > _CLEAR_AT * len(playing):
            kept = np.flatnonzero(~finished)
            playing, deal, finished = playing[kept], deal[kept], finished[kept]
            i_went_first, other_empty, empty = i_went_first[kept], other_empty[kept], empty[kept]
            left = {card: pile.take(kept) for card, pile in left.items()}
            for deck in decks:
                deck.keep(kept)
        side = 1 - side

    edge = np.where(lead, lead, -extra_turns)
    wins, ties, leads = (
        each.reshape(-1, games).sum(axis=1).tolist() for each in (edge > 0, edge == 0, lead)
    )
    return [Tally(games, *counts) for counts in zip(wins, ties, leads, strict=True)]


def _luck(
    rng: np.random.Generator, games: int, deal: NDArray[np.intp], cards: int
) -> NDArray[np.float32]:
    return rng.random((cards, games), np.float32).take(deal, axis=1)
