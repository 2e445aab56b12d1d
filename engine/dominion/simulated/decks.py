"""One player's deck in many games at once.

Nobody looks at a draw pile, so it need not be kept in order: drawing a random one of its cards is
the same as drawing the top card after a shuffle. Only five kinds of card differ in the hand, so a
pile is five counts. They are kept as running totals, in the order Gold, Silver, Copper, Smithy,
Victory. Card number `n` of a pile then belongs to just those totals that exceed `n`, and drawing
it is one comparison and one subtraction. Any other card joins the kind that makes as many coins,
and one that makes more than a Gold adds kinds in front.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from operator import add

import numpy as np
from numpy.typing import NDArray

from engine.dominion.cards import COINS, HAND_SIZE, SMITHY_DRAWS, STARTING_DECK, Card, score

Counts = NDArray[np.int16]
"""A number for each game."""
Mask = NDArray[np.bool_]
Luck = Callable[[int], NDArray[np.float32]]
"""Given a number of cards to draw, a number from 0 to 1 for each card in each game."""
_Totals = NDArray[np.uint8]  # the whole supply and all the other cards allowed come to under 256

_TO_COPPER, _TO_SMITHY, _ALL = range(-3, 0)


class Decks:
    def __init__(self, owned: Mapping[str, Counts]) -> None:
        """`owned` has every `Card`, and any of `OTHER_CARDS`. The first hand follows a shuffle."""
        self.owned = dict(owned)
        self._money = {card: coins for card, coins in COINS.items() if coins and card in owned}
        self._kinds: list[Sequence[str]] = [
            *(
                [card for card, coins in self._money.items() if coins == worth]
                for worth in range(max(self._money.values()), 0, -1)
            ),
            [Card.SMITHY],
            [card for card in owned if card not in (*self._money, Card.SMITHY)],
        ]
        self._draw_pile = np.zeros((len(self._kinds), len(self)), np.uint8)

    @classmethod
    def starting(cls, games: int) -> "Decks":
        return cls({card: np.full(games, STARTING_DECK.get(card, 0), np.int16) for card in Card})

    def __len__(self) -> int:
        return len(self.owned[Card.COPPER])

    @property
    def coins(self) -> Counts:
        """What all the Treasure in the deck is worth."""
        return reduce(add, (coins * self.owned[card] for card, coins in self._money.items()))

    @property
    def size(self) -> Counts:
        return reduce(add, self.owned.values())

    @property
    def treasures(self) -> Counts:
        return self.owned[Card.COPPER] + self.owned[Card.SILVER] + self.owned[Card.GOLD]

    @property
    def points(self) -> Counts:
        return score(self.owned)

    def play_hand(self, luck: Luck) -> Counts:
        """Draw a hand, play a Smithy if there is one, and count the coins."""
        deck, total = np.empty_like(self._draw_pile), np.zeros(len(self), np.int16)
        for row, kind in zip(deck, self._kinds, strict=True):
            for card in kind:
                total += self.owned[card]
            row[:] = total
        hand = np.zeros_like(deck)
        self._draw(luck(HAND_SIZE), np.ones(len(self), bool), deck, hand)
        has_smithy = hand[_TO_SMITHY] > hand[_TO_COPPER]
        if has_smithy.any():
            self._draw(luck(SMITHY_DRAWS), has_smithy, deck, hand)
        # A Gold is in three of these totals, a Silver in two and a Copper in one.
        coins: _Totals = hand[:_TO_SMITHY].sum(axis=0, dtype=np.uint8)
        return coins.astype(np.int16)

    def keep(self, games: NDArray[np.intp]) -> None:
        """Forget all other games."""
        self.owned = {card: counts.take(games) for card, counts in self.owned.items()}
        self._draw_pile = self._draw_pile.take(games, axis=1)

    def _draw(
        self, lucks: NDArray[np.float32], drawing: Mask, deck: _Totals, hand: _Totals
    ) -> None:
        # Masks are viewed as bytes because arithmetic on mixed types is several times slower.
        pile = self._draw_pile
        for luck in lucks:
            # With the draw pile empty, whatever is not in the hand is in the discard pile.
            pile += (deck - hand) * (drawing & (pile[_ALL] == 0)).view(np.uint8)
            drawn = (drawing & ((luck * pile[_ALL]).astype(np.uint8) < pile)).view(np.uint8)
            pile -= drawn
            hand += drawn
