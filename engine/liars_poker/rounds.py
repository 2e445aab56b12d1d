"""A round with four cards at most: its hands, its deals and its bids.

Below five cards there are no straights or flushes, so a hand is only its ranks, and every deal
has one full description. A bid is true if it begins that description. Two bids are therefore
nested (one adds kickers to the other) or cannot both be true.
"""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from engine.errors import InputError, check_count
from engine.liars_poker.bids import Bid, describe
from engine.liars_poker.cards import FULL_DECK, Deck

MOST_CARDS = 4
OPENER, OTHER = 0, 1
"""The seats. The player to move after `history` sits at `len(history) % 2`."""

Hand = tuple[int, ...]
"""Ranks, from high to low."""
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Round:
    opener_cards: int = 1
    other_cards: int = 1
    deck: Deck = FULL_DECK

    def __post_init__(self) -> None:
        sizes = (self.opener_cards, self.other_cards)
        total = sum(check_count("A hand's size", size, 1, MOST_CARDS - 1) for size in sizes)
        if total > min(MOST_CARDS, self.deck.size):
            raise InputError(
                f"Only rounds with up to {min(MOST_CARDS, self.deck.size)} cards in all can be "
                f"solved, and this one has {total}; use smaller hands."
            )
        if total > 2 and self.deck.ranks > FULL_DECK.ranks:
            raise InputError("Only the final round can have over 13 ranks; use a smaller deck.")

    def __str__(self) -> str:
        return f"{self.opener_cards} v {self.other_cards}"

    @cached_property
    def hands(self) -> tuple[list[Hand], list[Hand]]:
        """Each seat's possible hands, in the order of every array over them."""
        return self._hands(self.opener_cards), self._hands(self.other_cards)

    @cached_property
    def bids(self) -> list[Bid]:
        """Every bid that some deal makes true, from low to high."""
        return sorted(
            {
                Bid(full.kind, full.ranks[:length])
                for full in self._descriptions.values()
                for length in range(full.kind.leading, len(full.ranks) + 1)
            }
        )

    def span(self, bid: Bid) -> range:
        """The places in `bids` of this bid and of those that add kickers to it."""
        return self._spans.get(bid, range(0))

    def chances(self, seat: int) -> Floats:
        """The chance of each deal: this seat's hands down, the opponent's across."""
        return self._deals[0].T if seat == OTHER else self._deals[0]

    def outcomes(self, seat: int) -> Indices:
        """Each deal's full description as a place in `bids`, or -1 if it cannot be dealt."""
        return self._deals[1].T if seat == OTHER else self._deals[1]

    def possible(self, seat: int, bid: Bid) -> NDArray[np.bool_]:
        """For each of this seat's hands, whether the bid might be true."""
        return np.asarray(within(self.outcomes(seat), self.span(bid)).any(axis=1))

    def _hands(self, size: int) -> list[Hand]:
        hands = combinations_with_replacement(reversed(self.deck.ladder), size)
        return sorted(hand for hand in hands if max(Counter(hand).values()) <= self.deck.suits)

    @cached_property
    def _descriptions(self) -> dict[Hand, Bid]:
        return {pool: describe(pool) for pool in self._hands(self.opener_cards + self.other_cards)}

    @cached_property
    def _spans(self) -> dict[Bid, range]:
        above = self.deck.ladder.stop
        return {
            bid: range(place, bisect_right(self.bids, Bid(bid.kind, (*bid.ranks, above))))
            for place, bid in enumerate(self.bids)
        }

    @cached_property
    def _deals(self) -> tuple[Floats, Indices]:
        suits = self.deck.suits
        openers, others = self.hands
        ways = np.zeros((len(openers), len(others)))
        outcomes = np.full(ways.shape, -1, dtype=np.intp)
        for row, first in enumerate(openers):
            first_ways = prod(comb(suits, first.count(rank)) for rank in set(first))
            for column, second in enumerate(others):
                if full := self._descriptions.get(tuple(sorted(first + second, reverse=True))):
                    outcomes[row, column] = self.span(full).start
                    ways[row, column] = first_ways * prod(
                        comb(suits - first.count(rank), second.count(rank)) for rank in set(second)
                    )
        return ways / ways.sum(), outcomes


def within(outcomes: Indices, span: range) -> NDArray[np.bool_]:
    """Where the bid with this span is true."""
    return (span.start <= outcomes) & (outcomes < span.stop)
