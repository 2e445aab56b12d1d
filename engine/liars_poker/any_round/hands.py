"""Every hand of one size, sorted into the kinds that play alike."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.liars_poker.bids import HAND_SIZE
from engine.liars_poker.cards import ACE, Deck, Ranks
from engine.liars_poker.rules import Pool

Hand = Sequence[tuple[int, int]]
"""The rank and the number of the suit of each card, from high to low."""

_RANK_BITS = 5
_FLUSH_BITS = ACE + 1


class HandKind(NamedTuple):
    """No bid names a suit, so all that counts is which of the cards share one."""

    ranks: Ranks
    suited: Ranks = ()


class Hands:
    def __init__(self, size: int, deck: Deck, least_suited: int) -> None:
        """Cards count as suited if at least `least_suited` of them are."""
        self._least_suited = least_suited
        hands = list(combinations(product(reversed(deck.ladder), range(deck.suits)), size))
        kinds = [self._kind(hand) for hand in hands]
        examples = dict(zip(kinds, hands, strict=True))
        self.kinds = sorted(examples)
        self.examples: list[Hand] = [examples[kind] for kind in self.kinds]
        self._places = {kind: place for place, kind in enumerate(self.kinds)}
        self._place_of_each = np.array([self._places[kind] for kind in kinds])
        self._ranks = np.array([kind.ranks for kind in self.kinds])
        self.chances = np.bincount(self._place_of_each) / len(hands)
        ranks, suits = np.array(hands).T
        self._ranks_by_suit = np.array(
            [((suits == suit) << ranks).sum(axis=0) for suit in range(deck.suits)]
        )
        """For each suit and hand, a bit for each rank that it holds."""

    def __len__(self) -> int:
        return len(self.kinds)

    def place(self, hand: Hand) -> int:
        return self._places[self._kind(hand)]

    def against(self, mine: Hand) -> tuple[NDArray[np.intp], list[int], NDArray[np.float64]]:
        """Each kind of hand that can face mine, the code of their pool, and its chance."""
        held = np.zeros((len(self._ranks_by_suit), 1), dtype=np.int64)
        for rank, suit in mine:
            held[suit] |= 1 << rank
        free = ~(self._ranks_by_suit & held).any(axis=0)
        pooled = self._ranks_by_suit | held
        flushes = (pooled * (np.bitwise_count(pooled) >= HAND_SIZE)).sum(axis=0)
        cases, ways = np.unique(
            (flushes * len(self) + self._place_of_each)[free], return_counts=True
        )
        flushes, places = np.divmod(cases, len(self))
        my_ranks = np.tile([rank for rank, _ in mine], (len(places), 1))
        ranks = np.sort(np.hstack([self._ranks[places], my_ranks]))
        codes = (ranks << _RANK_BITS * np.arange(ranks.shape[1])).sum(
            axis=1
        ) << _FLUSH_BITS | flushes
        return places, codes.tolist(), ways / ways.sum()

    def _kind(self, hand: Hand) -> HandKind:
        ranks, suits = zip(*hand, strict=True)
        suited = (rank for rank, suit in hand if suits.count(suit) >= self._least_suited)
        return HandKind(ranks, tuple(suited))


def pool_of(code: int) -> Pool:
    """A code holds each rank as a digit, and then a bit for each rank of a flush."""
    digits, flush = divmod(code, 1 << _FLUSH_BITS)
    shifts = reversed(range(0, digits.bit_length(), _RANK_BITS))
    ranks = tuple((digits >> shift) % (1 << _RANK_BITS) for shift in shifts)
    return Pool(ranks, tuple(rank for rank in dict.fromkeys(ranks) if flush >> rank & 1))


hands_of = lru_cache(maxsize=16)(Hands)
