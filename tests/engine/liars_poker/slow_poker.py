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


def true_of_ranks(ranks):
    """The bids of play that are true of cards of mixed suits."""
    bids = true_bids([(rank, place) for place, rank in enumerate(ranks)])
    return {(kind, named) for kind, named in bids if len(named) >= len(SETS.get(kind, [1]))}
