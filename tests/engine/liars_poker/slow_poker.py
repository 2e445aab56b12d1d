"""Poker hands the obvious way, sharing no code with the engine.

A card is a rank and a suit. A bid is the number of its kind and its ranks, and so equals a `Bid`.
"""

from collections import Counter
from itertools import combinations, product

HIGH, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)
SETS = {PAIR: [2], TWO_PAIR: [2, 2], TRIPS: [3], FULL_HOUSE: [3, 2], QUADS: [4]}


def deck(ranks=13, suits=4):
    return list(product(range(14, 14 - ranks, -1), "♠♥♦♣"[:suits]))


def poker_hand(cards):
    copies = Counter(rank for rank, _ in cards)
    ranks = tuple(sorted(copies, key=lambda rank: (copies[rank], rank), reverse=True))
    for kind, sets in SETS.items():
        if sets == [copies[rank] for rank in ranks if copies[rank] > 1]:
            return kind, ranks
    flush = len(cards) == 5 and len({suit for _, suit in cards}) == 1
    if len(cards) == 5 and (ranks[0] - ranks[4] == 4 or ranks[:2] == (14, 5)):
        return STRAIGHT_FLUSH if flush else STRAIGHT, (5 if ranks[:2] == (14, 5) else ranks[0],)
    return FLUSH if flush else HIGH, ranks


def true_bids(pool):
    """With those that name no rank, or too few for play."""
    hands = {poker_hand(five) for five in combinations(pool, min(5, len(pool)))}
    return {(kind, ranks[:named]) for kind, ranks in hands for named in range(len(ranks) + 1)}


def present_bids(pool):
    """Under the house rule: whatever some of the cards make, leaving the others aside."""
    bids = set()
    for size in range(1, 6):
        for cards in combinations(pool, size):
            kind, ranks = poker_hand(cards)
            if kind in (STRAIGHT, FLUSH, STRAIGHT_FLUSH):
                top = max(rank for rank, _ in cards)
                bids |= {(STRAIGHT, ranks), (FLUSH, (top,))} if kind == STRAIGHT_FLUSH else set()
                bids.add((kind, ranks[:1]))
            elif size == sum(SETS.get(kind, [1])):
                bids.add((kind, ranks))
    return bids


def playable(pool, rule="exact"):
    """The true bids that name enough ranks to be made in play."""
    if rule == "present":
        return present_bids(pool)
    return {
        (kind, ranks) for kind, ranks in true_bids(pool) if len(ranks) >= len(SETS.get(kind, [1]))
    }


def deals(opener_cards, other_cards, ranks, suits):
    cards = deck(ranks, suits)
    return [
        (first, second)
        for first in combinations(cards, opener_cards)
        for second in combinations([card for card in cards if card not in first], other_cards)
    ]
