"""Liar's Poker: the proved final round against OpenSpiel, the larger rounds, and the calculator."""

import time
from collections.abc import Iterator
from functools import partial

from benchmarks import liars_poker_openspiel
from benchmarks.measure import Figure, duration, seconds
from engine.liars_poker import bid_chance, game_chance
from engine.liars_poker.any_round import cfr
from engine.liars_poker.any_round.equilibrium import Equilibrium, final_equilibrium
from engine.liars_poker.any_round.solver import GAP
from engine.liars_poker.cards import FULL_DECK, MOST_RANKS, MOST_SUITS, Deck
from engine.liars_poker.final_round import solution as final_round
from engine.liars_poker.odds import MOST_UNSEEN
from engine.liars_poker.rounds import Round

_GAP_TARGETS = {(2, 1): 0.001, (1, 2): 0.001, (2, 2): 0.001, (3, 1): 0.001, (1, 3): 0.002}
_BIDS = ("ace high", "pair of 5s", "two pair", "straight", "ace-high flush", "full house")


def run() -> Iterator[Figure]:
    yield from _larger_rounds()
    yield _calculator()
    for deck in (FULL_DECK, Deck(MOST_RANKS, MOST_SUITS)):
        value, taken = final_round.solve(deck).value, seconds(partial(final_round.solve, deck), 2)
        yield Figure(f"Final round with proof, {deck.size} cards", f"{value} in {duration(taken)}")
    yield from _against_openspiel()  # last, since it may be unavailable


def _larger_rounds() -> Iterator[Figure]:
    solved: dict[tuple[int, int], Equilibrium] = {}
    solved[1, 1] = final_equilibrium(final_round.solve(FULL_DECK))
    for sizes, target in _GAP_TARGETS.items():
        start = time.perf_counter()
        found = solved[sizes] = cfr.solve(Round(*sizes), GAP)
        taken, limits = time.perf_counter() - start, found.rounded(5)
        yield Figure(
            f"Opener's win chance, {found.round}",
            f"{limits.low:.5f} to {limits.high:.5f} in {duration(taken)}",
            f"gap at most {target}",
            found.gap <= target,
        )
    for opener in ("loser", "winner"):
        game = game_chance(opener, solve=lambda first, second: solved[first, second]).rounded(5)
        yield Figure(
            f"First opener wins from two cards each, if each round's {opener} opens the next",
            f"{game.low:.5f} to {game.high:.5f}",
        )


def _calculator() -> Figure:
    # One run each, since a second would come from the cache.
    times = {bid: seconds(partial(bid_chance, "Ks 9d", bid, MOST_UNSEEN), 1) for bid in _BIDS}
    listing = ", ".join(f"{bid} {duration(taken)}" for bid, taken in times.items())
    return Figure(f"Exact chance of a bid with {MOST_UNSEEN} unseen cards", listing)


def _against_openspiel() -> Iterator[Figure]:
    small = Deck(3, 4)
    openspiel = liars_poker_openspiel.solver(small)
    # In turns, so that a change in the machine's load falls on both.
    runs = [
        (seconds(partial(final_round.solve, FULL_DECK), 1), seconds(openspiel, 1)) for _ in range(7)
    ]
    ours, theirs = map(min, zip(*runs, strict=True))
    difference = abs(openspiel() - float(final_round.solve(small).value))
    yield Figure(
        "OpenSpiel's value for 12 cards differs from ours by",
        f"{difference:.1g}",
        "under 1e-05",
        difference < 1e-5,
    )
    yield Figure(
        "Our 52 cards with proof, against OpenSpiel's sequence-form LP on 12 cards",
        f"{theirs / ours:.1f} times as fast ({duration(ours)} against {duration(theirs)})",
        "faster",
        ours < theirs,
    )
