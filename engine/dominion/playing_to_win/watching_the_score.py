"""A player who keeps to a buy list, except where the score says otherwise.

They end the game whenever that wins it, never end it on a loss, and leave the last Province but
one when the rival would win by taking the last and has the money to. While the score holds
them back like that, they buy points.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from engine.dominion.cards import PILES_TO_END, Card, points_added
from engine.dominion.simulated.decks import Counts, Mask
from engine.dominion.simulated.games import buy
from engine.dominion.simulated.strategies import Rule, Strategy, Turn

_COINS_A_CARD_TO_FEAR = 1
"""A poorer deck seldom makes 8 coins. To wait for a Duke deck to do so gives it the game."""


def _duke_outscores(card: Card) -> Rule:
    def holds(turn: Turn) -> Mask:
        return turn.deck.owned[Card.DUCHY] > points_added(card, turn.deck.owned)

    return Rule(Card.DUKE, holds=holds)


_FOR_POINTS = (
    Rule(Card.PROVINCE),
    _duke_outscores(Card.DUCHY),
    Rule(Card.DUCHY),
    _duke_outscores(Card.ESTATE),
    Rule(Card.ESTATE),
)


@dataclass(frozen=True)
class WatchedTurn(Turn):
    went_first: Mask
    empty_piles: NDArray[np.int8]


Player = Callable[[WatchedTurn], None]
"""Makes the turn's buy in every game."""


@dataclass(frozen=True)
class ScoreWatcher:
    strategy: Strategy

    def __call__(self, turn: WatchedTurn) -> None:
        lead = turn.deck.points - turn.rival.points
        one_pile_to_go = turn.empty_piles == PILES_TO_END - 1
        winning, barred = [], {Card.PROVINCE: _sets_up_the_rival(turn, lead)}
        for card, pile in turn.left.items():
            ends = (pile == 1) if card is Card.PROVINCE else (pile == 1) & one_pile_to_go
            if ends.any():
                final = lead + points_added(card, turn.deck.owned)
                winning.append(_only(Rule(card), ends & (final > 0)))
                # Whoever went first has then had a turn more, and loses on equal scores.
                barred[card] = barred.get(card, False) | ends & (final < turn.went_first)
        held_back = reduce(or_, barred.values())
        catching_up = [_only(rule, held_back) for rule in _FOR_POINTS] if held_back.any() else []
        allowed = (
            _only(rule, ~barred[rule.card]) if rule.card in barred else rule
            for rule in (*catching_up, *self.strategy.rules())
        )
        buy([*winning, *allowed], turn)


def _sets_up_the_rival(turn: WatchedTurn, lead: Counts) -> Mask:
    """One more Province each would leave the lead as it is."""
    behind: Mask = (turn.left[Card.PROVINCE] == 2) & (lead < 0)
    if behind.any():
        behind &= turn.rival.coins >= _COINS_A_CARD_TO_FEAR * turn.rival.size
    return behind


def _only(rule: Rule, where: Mask) -> Rule:
    return replace(rule, holds=lambda turn: where & rule.holds(turn))
