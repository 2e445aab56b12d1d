"""Two-player games of Dominion, played side by side as arrays.

A game ends after the turn that empties the Province pile or a third pile. The higher score wins;
equal scores go to the player who has had fewer turns, and are otherwise a tie.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from engine.dominion.cards import COST, PILES_TO_END, TWO_PLAYER_SUPPLY, Card
from engine.dominion.simulated.decks import Counts, Decks, Mask
from engine.dominion.simulated.strategies import Rule, Strategy, Turn


@dataclass(frozen=True, eq=False)
class Games:
    """Finished games. Rows are seats: the first player, then the second."""

    points: Counts
    turns: Counts
    out_of_provinces: Mask
    points_gained: NDArray[np.int64]
    """By seat and turn, over all the games. Turn 0 gains the starting Estates."""

    def won_by(self, seat: int) -> Mask:
        lead = self.points[seat] - self.points[1 - seat]
        won: Mask = (lead > 0) | (lead == 0) & (self.turns[seat] < self.turns[1 - seat])
        return won


def play(first: Strategy, second: Strategy, games: int, rng: np.random.Generator) -> Games:
    rules = first.rules(), second.rules()
    decks = Decks.starting(games), Decks.starting(games)
    left = {card: np.full(games, size, np.int16) for card, size in TWO_PLAYER_SUPPLY.items()}
    points, turns = np.zeros((2, 2, games), np.int16)
    out_of_provinces = np.zeros(games, bool)
    gained = [[int(deck.points.sum()) for deck in decks]]
    playing = np.arange(games)

    def luck(cards: int) -> NDArray[np.float32]:
        return rng.random((cards, len(playing)), np.float32)

    for step in count():
        turn, seat = divmod(step, 2)
        if seat == 0:
            gained.append([0, 0])
        deck = decks[seat]
        before = deck.points
        buy(rules[seat], Turn(deck.play_hand(luck), deck, decks[1 - seat], left))
        gained[-1][seat] = int((deck.points - before).sum())

        no_provinces = left[Card.PROVINCE] == 0
        over = no_provinces | (empty_piles(left) >= PILES_TO_END)
        if over.any():
            ended, going_on = playing[over], np.flatnonzero(~over)
            points[:, ended] = [deck.points[over] for deck in decks]
            turns[:, ended] = [[turn + 1], [turn + seat]]
            out_of_provinces[ended] = no_provinces[over]
            if not going_on.size:
                break
            playing = playing.take(going_on)
            left = {card: pile.take(going_on) for card, pile in left.items()}
            for deck in decks:
                deck.keep(going_on)
    return Games(points, turns, out_of_provinces, np.array(gained).T)


def empty_piles(left: Mapping[Card, Counts]) -> NDArray[np.int8]:
    empty: NDArray[np.int8] = np.sum([pile == 0 for pile in left.values()], axis=0, dtype=np.int8)
    return empty


def buy(rules: Sequence[Rule], turn: Turn) -> None:
    """Follow the first rule that can be followed. Where one has bought, the rest are not asked."""
    undecided = np.ones(len(turn.coins), bool)
    for rule in rules:
        pile, owned = turn.left[rule.card], turn.deck.owned[rule.card]
        buying = undecided & (turn.coins >= COST[rule.card]) & (pile > 0) & rule.holds(turn)
        pile -= buying
        owned += buying
        undecided ^= buying
