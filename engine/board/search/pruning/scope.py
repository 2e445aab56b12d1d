"""Whom a card's text may name, and the most that its numbers may be, whatever the position."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from engine.board.cards.language import Phrase
from engine.board.rules.position import MINE, THEIRS
from engine.board.rules.words.values import GEAR, POOLS
from engine.board.scenario import MOST_MINIONS
from engine.board.search.pruning.prospects import Prospects
from engine.board.search.pruning.reach import product

MOST_COUNTED = 2 * MOST_MINIONS + 2


class Who(NamedTuple):
    """Whom a phrase may name, from my point of view."""

    their_hero: bool = False
    their_minions: bool = False
    my_hero: bool = False
    """Or its weapon."""
    my_minions: bool = False
    """That may attack."""
    most: float = 1


_NO_ONE, ANYONE = Who(), Who(True, True, True, True)


@dataclass(frozen=True)
class Scope:
    """What the words around a phrase have settled."""

    prospects: Prospects
    side: int = MINE
    myself: Who = _NO_ONE
    target: Who = ANYONE
    it: Who = ANYONE
    picked: Who = ANYONE
    amount: float = inf

    def who(self, phrase: Phrase) -> Who:
        word = phrase.word
        if word in POOLS:
            parts = {(self.side ^ enemy, minions) for enemy, minions in POOLS[word]}
            many = any(minions for _, minions in parts)
            kinds = (THEIRS, False), (THEIRS, True), (MINE, False), (MINE, True)
            their_hero, their_minions, my_hero, my_minions = (kind in parts for kind in kinds)
            return Who(their_hero, their_minions, my_hero, my_minions, inf if many else len(parts))
        if word in GEAR:
            return Who(my_hero=self.side ^ GEAR[word][0] == MINE)
        match word:
            case "self":
                return self.myself
            case "target" | "it" | "picked":
                named: Who = getattr(self, word)
                return named
            case "where" | "lowest" | "highest":
                return self.who(phrase.args[0])
            case "chosen" | "nth":
                return self.who(phrase.args[0])._replace(most=1)
            case "edges":
                return self.who(phrase.args[0])._replace(most=2)
            case "adjacent" | "right_of":
                centre = self.who(phrase.args[0])
                mine = centre.my_minions or not centre.their_minions
                return Who(False, centre.their_minions, False, mine, 2 * centre.most)
            case "hand":
                return Who(my_hero=True, my_minions=True, most=inf)
        return ANYONE._replace(most=inf)

    def most(self, term: object) -> float:
        """The most that a number may be, or 0 for a test that cannot hold."""
        if not isinstance(term, Phrase):
            return term if isinstance(term, int) else inf
        match term.word, term.args:
            case "amount", _:
                return self.amount
            case "ask" | "noted", (fact,):
                return self.prospects.ceiling(fact)
            case "if", (test, one, other):
                return (
                    max(self.most(one), self.most(other)) if self.most(test) else self.most(other)
                )
            case "+", (one, other):
                return self.most(one) + self.most(other)
            case "*", (one, other) if not may_be_negative(term):
                return product(self.most(one), self.most(other))
            case "-", (one, other) if not may_be_negative(other):
                return max(self.most(one), 1)
            case "min", parts:
                return min(map(self.most, parts))
            case "max", parts:
                return max(map(self.most, parts))
            case "and", parts:
                return all(map(self.most, parts))
            case ">=", (one, int(least)):
                return self.most(one) >= least
            case "cost", ():
                return self.prospects.dearest_minion
            case "count", (Phrase(word="my_minions" | "enemy_minions"),):
                return MOST_MINIONS
            case "count", _:
                return MOST_COUNTED
        return inf


def may_be_negative(term: object) -> bool:
    if isinstance(term, Phrase):
        return term.word == "-" or any(map(may_be_negative, term.args))
    return isinstance(term, int) and term < 0
