"""Which draws give lethal or a clear, and the chance of drawing one."""

from collections import Counter
from dataclasses import dataclass, replace
from math import comb

from engine.board.cards.library import find
from engine.board.coaching.advice import TIE, Prospect, best_play, mixture, prospect_of, shares_of
from engine.board.reading.schema import read_card
from engine.board.scenario import MOST_CARDS, MOST_IN_DECK, Scenario, check_range
from engine.errors import InputError
from engine.progress import Progress, silent

_BUDGETS = 3
"""Of the budget for one search, spent on all of the deck."""


@dataclass(frozen=True)
class Out:
    name: str
    copies: int
    prospect: Prospect
    """With the card in hand."""


@dataclass(frozen=True)
class Outs:
    """The cards that would raise the chance of a goal, each on its own, best first."""

    outs: tuple[Out, ...]
    in_deck: int
    without: Prospect
    unread: tuple[str, ...]
    """Cards of the deck that are not modelled, and so may be outs that are missed."""
    proved: bool

    @property
    def count(self) -> int:
        return sum(out.copies for out in self.outs)

    def chance_of_one(self, draws: int) -> float:
        return chance_of_one(self.count, self.in_deck, draws)

    def chance_of_goal(self, draws: int) -> float:
        """If the best card drawn is played."""
        parts, copies, reached = [], 0, 0.0
        for out in self.outs:
            copies += out.copies
            so_far = chance_of_one(copies, self.in_deck, draws)
            parts.append((out.prospect, so_far - reached))
            reached = so_far
        return mixture(part for part in (*parts, (self.without, 1 - reached)) if part[1]).chance


def chance_of_one(outs: int, in_deck: int, draws: int) -> float:
    """
    >>> round(chance_of_one(4, 17, 2), 3)
    0.426
    """
    check_range("The number of draws", draws, 1, MOST_IN_DECK)
    draws = min(draws, in_deck)
    return 1 - comb(in_deck - outs, draws) / comb(in_deck, draws)


def outs_for(scenario: Scenario, goal: str, budget: int, progress: Progress = silent) -> Outs:
    """Each card of the deck is tried in hand, with the mana that there is."""
    if len(scenario.held) == MOST_CARDS:
        raise InputError("Your hand is full, so a drawn card would burn; play or remove one.")
    without = prospect_of(scenario, goal, budget)
    deck, found = Counter(scenario.deck), []
    shares = shares_of(_BUDGETS * budget, len(deck))
    proved = without.proved and all(shares)
    for place, (name, share) in enumerate(zip(deck, shares, strict=True)):
        if without.chance == 1 or not share:
            break
        progress(place / len(deck))
        rest = list(scenario.deck)
        rest.remove(name)
        drawn = replace(
            scenario, hand=(*scenario.held, read_card({"play": name})), deck=tuple(rest)
        )
        prospect = best_play(drawn, goal, share)
        proved &= prospect.proved
        if prospect.chance > without.chance + TIE:
            found.append(Out(name, deck[name], prospect))
    found.sort(key=lambda out: -out.prospect.chance)
    unread = tuple(name for name in deck if not find(name).modelled_in_hand)
    return Outs(tuple(found), deck.total(), without, unread, proved)
