"""The most that some cards could do towards killing. Every figure errs upwards."""

from collections.abc import Iterable
from functools import reduce
from math import inf
from operator import add
from typing import NamedTuple


class Reach(NamedTuple):
    face: float = 0
    face_boosts: float = 0
    """How many times Spell Damage adds to `face`; likewise below."""
    area: float = 0
    """To each enemy minion."""
    area_boosts: float = 0
    spot: float = 0
    """To enemy minions, in all."""
    spot_boosts: float = 0
    hits: float = 0
    """That `spot` is divided into."""
    hit_boosts: float = 0
    kills: float = 0
    """Enemy minions that are removed or shrunk, whatever their Health."""
    swings: float = 0
    """Attacks by new minions."""
    charge: float = 0
    """The damage of new attacks that may go anywhere."""
    buff: float = 0
    """Attack for one of my minions."""
    buff_all: float = 0
    hero_buff: float = 0
    hero_swings: float = 0
    spell_damage: float = 0
    mana: float = 0

    def plus(self, other: "Reach") -> "Reach":
        return self if other is NONE else Reach(*map(add, self, other))

    def times(self, count: float) -> "Reach":
        return Reach(*(product(figure, count) for figure in self)) if any(self) else NONE


NONE = Reach()
ANYTHING = Reach(*[inf] * len(NONE))


def product(one: float, other: float) -> float:
    """Nothing, any number of times, is still nothing."""
    return one * other if one and other else 0


def total(reaches: Iterable[Reach]) -> Reach:
    found = reduce(Reach.plus, reaches, NONE)
    return found if any(found) else NONE


def best_of(reaches: Iterable[Reach]) -> Reach:
    return Reach(*map(max, zip(NONE, *reaches, strict=True)))
