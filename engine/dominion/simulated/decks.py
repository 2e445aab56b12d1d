"""One player's deck in many games at once.

Nobody looks at a draw pile, so it need not be kept in order: drawing a random one of its cards is
the same as drawing the top card after a shuffle. Only five kinds of card differ in the hand, so a
pile is five counts. They are kept as running totals, in the order Gold, Silver, Copper, Smithy,
Victory. Card number `n` of a pile then belongs to just those totals that exceed `n`, and drawing
it is one comparison and one subtraction.
"""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from engine.dominion.cards import PROVINCE_POINTS, STARTING_DECK, Card, points

Counts = NDArray[np.int16]
"""A number for each game."""
Mask = NDArray[np.bool_]
_Totals = NDArray[np.uint8]  # a deck that took the whole supply would hold 168 cards

_HAND_SIZE = 5
_SMITHY_DRAWS = 3
_TO_GOLD, _TO_SILVER, _TO_COPPER, _TO_SMITHY, _ALL = range(5)


class Decks:
    def __init__(self, games: int) -> None:
        self.owned = {card: np.full(games, STARTING_DECK.get(card, 0), np.int16) for card in Card}
        self._draw_pile = np.zeros((_ALL + 1, games), np.uint8)

    @property
    def coins(self) -> Counts:
        """What all the Treasure in the deck is worth."""
        return self.owned[Card.COPPER] + 2 * self.owned[Card.SILVER] + 3 * self.owned[Card.GOLD]

    @property
    def treasures(self) -> Counts:
        return self.owned[Card.COPPER] + self.owned[Card.SILVER] + self.owned[Card.GOLD]

    @property
    def points(self) -> Counts:
        owned = self.owned
        fixed = owned[Card.ESTATE] + PROVINCE_POINTS * owned[Card.PROVINCE]
        return fixed + points(owned[Card.DUCHY], owned[Card.DUKE])

    def play_hand(self, rng: np.random.Generator) -> Counts:
        """Draw a hand, play a Smithy if there is one, and count the coins."""
        owned = self.owned
        victory = owned[Card.ESTATE] + owned[Card.DUCHY] + owned[Card.PROVINCE] + owned[Card.DUKE]
        kinds = owned[Card.GOLD], owned[Card.SILVER], owned[Card.COPPER], owned[Card.SMITHY]
        deck = np.stack(list(accumulate((*kinds, victory)))).astype(np.uint8)
        hand = np.zeros_like(deck)
        self._draw(_HAND_SIZE, np.ones(len(victory), bool), deck, hand, rng)
        has_smithy = hand[_TO_SMITHY] > hand[_TO_COPPER]
        if has_smithy.any():
            self._draw(_SMITHY_DRAWS, has_smithy, deck, hand, rng)
        # A Gold is in all three totals, a Silver in two and a Copper in one.
        coins: _Totals = hand[_TO_GOLD] + hand[_TO_SILVER] + hand[_TO_COPPER]
        return coins.astype(np.int16)

    def keep(self, games: NDArray[np.intp]) -> None:
        """Forget all other games."""
        self.owned = {card: counts.take(games) for card, counts in self.owned.items()}
        self._draw_pile = self._draw_pile.take(games, axis=1)

    def _draw(
        self, cards: int, drawing: Mask, deck: _Totals, hand: _Totals, rng: np.random.Generator
    ) -> None:
        # Masks are viewed as bytes because arithmetic on mixed types is several times slower.
        pile = self._draw_pile
        for luck in rng.random((cards, len(drawing)), np.float32):
            # With the draw pile empty, whatever is not in the hand is in the discard pile.
            pile += (deck - hand) * (drawing & (pile[_ALL] == 0)).view(np.uint8)
            drawn = (drawing & ((luck * pile[_ALL]).astype(np.uint8) < pile)).view(np.uint8)
            pile -= drawn
            hand += drawn
