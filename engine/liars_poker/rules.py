"""When a bid is true: under the article's rule, and under the commoner house rule."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

from engine.errors import InputError, quoted
from engine.liars_poker.bids import HAND_SIZE, STRAIGHTS, Bid, Kind, check_bidding, describe
from engine.liars_poker.cards import Card, Ranks


class Pool(NamedTuple):
    """The cards on the table, with all that their suits can change."""

    ranks: Ranks
    flush: Ranks = ()
    """The ranks in a suit that has five cards or more."""

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "Pool":
        cards = sorted(cards, reverse=True)
        ((suit, length),) = Counter(card.suit for card in cards).most_common(1)
        flush = (card.rank for card in cards if card.suit == suit and length >= HAND_SIZE)
        return cls(tuple(card.rank for card in cards), tuple(flush))

    def hands(self) -> set[Bid]:
        """The full description of every five cards, or of all the cards when there are fewer."""
        flushes = set(combinations(self.flush, HAND_SIZE))
        # Five ranks of the flush can also be had off suit, if the pool has one of them twice.
        plain = Counter(combinations(self.ranks, min(HAND_SIZE, len(self.ranks))))
        plain.subtract(flushes)
        return {*map(_describe, +plain), *(_describe(five, suited=True) for five in flushes)}


_describe = cache(describe)


class Rule(StrEnum):
    EXACT = "exact"
    """Some five cards make just that hand, so a pair is not "ace high". Bids may add kickers."""
    PRESENT = "present"
    """The hand's cards are there, even inside a better hand. Bids have no kickers."""

    @classmethod
    def named(cls, name: object) -> "Rule":
        if name not in tuple(cls):
            raise InputError(f"The rule is “exact” or “present”, not {quoted(name)}.")
        return cls(str(name))

    def true_bids(self, pool: Pool) -> set[Bid]:
        """Those that can be made in play."""
        if self is Rule.PRESENT:
            return set(_present(pool))
        return {bid for hand in pool.hands() for bid in _beginnings(hand)}

    def check(self, bids: Sequence[Bid]) -> None:
        """Refuse bids that could not follow each other in a round."""
        check_bidding(bids)
        for bid in bids:
            if self is Rule.PRESENT and len(bid.ranks) > bid.kind.leading:
                plain = Bid(bid.kind, bid.ranks[: bid.kind.leading])
                raise InputError(f"Under this rule bids have no kickers: say “{plain}”.")


@cache
def _beginnings(hand: Bid) -> list[Bid]:
    lengths = range(hand.kind.leading, len(hand.ranks) + 1)
    return [Bid(hand.kind, hand.ranks[:length]) for length in lengths]


def _present(pool: Pool) -> Iterator[Bid]:
    copies = Counter(pool.ranks)
    yield from (Bid(Kind.HIGH_CARD, (rank,)) for rank in copies)
    repeated = [rank for rank in copies if copies[rank] > 1]
    for kind in (kind for kind in Kind if kind.sets):
        choose = combinations if kind is Kind.TWO_PAIR else permutations
        for ranks in choose(repeated, len(kind.sets)):
            if all(copies[rank] >= size for rank, size in zip(ranks, kind.sets, strict=True)):
                yield Bid(kind, ranks)
    for kind, ranks in ((Kind.STRAIGHT, pool.ranks), (Kind.STRAIGHT_FLUSH, pool.flush)):
        yield from (Bid(kind, (top,)) for top, run in STRAIGHTS.items() if {*run} <= {*ranks})
    yield from (Bid(Kind.FLUSH, (top,)) for top in pool.flush[: 1 - HAND_SIZE])
