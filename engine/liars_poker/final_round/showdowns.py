"""What happens when both players follow the final round's solution."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from itertools import product
from typing import NamedTuple, TypeVar

from engine.liars_poker.bids import CHALLENGE, Bid, Kind, describe
from engine.liars_poker.cards import MOST_RANKS, Deck
from engine.liars_poker.final_round.solution import FinalRound, solve
from engine.progress import Progress, silent

Key = TypeVar("Key")


class Situation(Enum):
    """The cases of the article's rules for the other player."""

    TWO_CARDS_NAMED = auto()
    BELOW_MY_CARD = auto()
    ABOVE_MY_CARD = auto()
    MY_CARD = auto()


@dataclass(frozen=True)
class BidUse:
    bluffed: Fraction
    """Of the rounds that it opens, the share in which the opener holds no card that it names."""
    false: Fraction
    """Of those, the share in which the two cards do not make it."""


@dataclass(frozen=True)
class SituationPlay:
    arises: Fraction
    challenged: Fraction
    """The share of those rounds that the other player challenges."""
    won: Fraction


@dataclass(frozen=True)
class Statistics:
    bids: dict[Bid, BidUse]
    opener_wins: dict[int, Fraction]
    """By the opener's card."""
    other_wins: dict[int, Fraction]
    """By the other player's card."""
    situations: dict[Situation, SituationPlay]
    """Those that arise."""


class _Line(NamedTuple):
    """One way that the round can go."""

    chance: Fraction
    opener: int
    other: int
    bid: Bid
    true: bool
    challenged: bool
    other_wins: bool


def tally(solved: FinalRound) -> Statistics:
    lines = list(_lines(solved))
    return Statistics(
        bids={
            bid: BidUse(
                _share(group, lambda line: line.opener not in line.bid.ranks),
                _share(group, lambda line: not line.true),
            )
            for bid, group in sorted(_grouped(lines, lambda line: line.bid).items())
        },
        opener_wins={
            card: _share(group, lambda line: not line.other_wins)
            for card, group in sorted(_grouped(lines, lambda line: line.opener).items())
        },
        other_wins={
            card: _share(group, lambda line: line.other_wins)
            for card, group in sorted(_grouped(lines, lambda line: line.other).items())
        },
        situations={
            situation: SituationPlay(
                _chance(group),
                _share(group, lambda line: line.challenged),
                _share(group, lambda line: line.other_wins),
            )
            for situation, group in _grouped(lines, _situation).items()
        },
    )


def values_by_ranks(suits: int, progress: Progress = silent) -> dict[int, Fraction]:
    """The opener's win chance for every number of ranks, each solved and proved."""
    values = {}
    for ranks in range(2, MOST_RANKS + 1):
        values[ranks] = solve(Deck(ranks, suits)).value
        progress((ranks / MOST_RANKS) ** 4)  # each solve takes about the cube of its ranks
    return values


def _lines(solved: FinalRound) -> Iterator[_Line]:
    deck = solved.deck
    for opener, other in product(deck.ladder, repeat=2):
        dealt = Fraction(deck.deals(opener, other), deck.size * (deck.size - 1))
        pool = describe((opener, other))
        for bid, opened in solved.openings[opener].items() if dealt else ():
            for reply, replied in solved.replies[bid][other].items():
                true, chance = bid.covers(pool), dealt * opened * replied
                other_wins = not true if reply is CHALLENGE else reply.covers(pool)
                yield _Line(chance, opener, other, bid, true, reply is CHALLENGE, other_wins)


def _situation(line: _Line) -> Situation:
    if line.bid.kind is Kind.PAIR or len(line.bid.ranks) > 1:
        return Situation.TWO_CARDS_NAMED
    if line.bid.ranks[0] == line.other:
        return Situation.MY_CARD
    return Situation.BELOW_MY_CARD if line.bid.ranks[0] < line.other else Situation.ABOVE_MY_CARD


def _grouped(lines: list[_Line], key: Callable[[_Line], Key]) -> dict[Key, list[_Line]]:
    groups: dict[Key, list[_Line]] = {}
    for line in lines:
        groups.setdefault(key(line), []).append(line)
    return groups


def _chance(lines: list[_Line]) -> Fraction:
    return sum((line.chance for line in lines), Fraction(0))


def _share(lines: list[_Line], counts: Callable[[_Line], bool]) -> Fraction:
    return _chance([line for line in lines if counts(line)]) / _chance(lines)
