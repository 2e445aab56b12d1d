"""A position while one move resolves: a working copy, and an agenda of what is still to happen."""

from collections.abc import Container, Hashable
from copy import copy
from typing import Any, NamedTuple

from engine.board.cards.definition import Kind
from engine.board.cards.keywords import GONE
from engine.board.cards.language import Phrase
from engine.board.rules.position import MINE, NOBODY, THEIRS, Body, Position
from engine.board.scenario import MOST_MINIONS


class Scope(NamedTuple):
    """What the words of a script refer to."""

    source: int
    target: int = NOBODY
    it: int = NOBODY
    amount: int = 0
    picked: tuple[int, ...] = ()
    traits: int = 0


Task = tuple[Phrase, Scope]
Branches = list[tuple[float, Task]]
"""The ways that a random step may go."""


class Game:
    """Bodies keep their ids until the move has resolved, even when they die."""

    def __init__(self, position: Position, watched: Container[str] | None = None) -> None:
        """Only `watched` facts are noted, if it is given, so that more positions are equal."""
        self.bodies = bodies = position.bodies
        theirs = 2 + len(position.mine)
        gear = theirs + len(position.theirs)
        hand = gear + len(position.gear)
        self.rows = list(range(2, theirs)), list(range(theirs, gear))
        self.gear = list(range(gear, hand))
        self.hand = list(range(hand, len(bodies)))
        self.listeners = [unit for unit in range(hand) if bodies[unit].abilities]
        self.mana, self.spell_damage = position.mana, position.spell_damage
        self.facts, self.deck, self.watched = position.facts, position.deck, watched
        self.agenda: list[Task] = []
        """A stack: the last is next."""
        self.triggered: list[Task] = []
        self.triggers_fired = 0

    def position(self) -> Position:
        body = self.bodies.__getitem__
        return Position(
            body(MINE),
            body(THEIRS),
            tuple(map(body, self.rows[MINE])),
            tuple(map(body, self.rows[THEIRS])),
            tuple(map(body, self.gear)),
            tuple(map(body, self.hand)),
            self.mana,
            self.spell_damage,
            self.facts,
            self.deck,
        )

    def fork(self) -> "Game":
        other = copy(self)
        other.bodies, other.agenda, other.triggered = self.bodies[:], self.agenda[:], []
        other.rows = self.rows[MINE][:], self.rows[THEIRS][:]
        other.gear, other.hand, other.listeners = self.gear[:], self.hand[:], self.listeners[:]
        return other

    def key(self) -> Hashable:
        """Equal for two games that will go on alike."""
        zones = (self.bodies, *self.rows, self.gear, self.hand, self.agenda)
        return (*(tuple(zone) for zone in zones), self.mana, self.facts, self.deck)

    def then(self, scope: Scope, *steps: Phrase) -> None:
        """Do these next, in order."""
        self.agenda += [(step, scope) for step in reversed(steps)]

    def change(self, unit: int, **changes: Any) -> None:
        self.bodies[unit] = self.bodies[unit]._replace(**changes)

    def create(self, body: Body) -> int:
        self.bodies.append(body)
        return len(self.bodies) - 1

    def listen(self, unit: int) -> None:
        if self.bodies[unit].abilities and unit not in self.listeners and unit not in self.hand:
            self.listeners.append(unit)

    def note(self, fact: str, count: int = 1) -> None:
        if self.watched is None or fact in self.watched:
            facts = dict(self.facts)
            facts[fact] = facts.get(fact, 0) + count
            self.facts = tuple(sorted(facts.items()))

    def alive(self, unit: int) -> bool:
        body = self.bodies[unit]
        return body.health > 0 and not body.keywords & GONE

    def on_board(self, unit: int) -> bool:
        body = self.bodies[unit]
        return unit in self.rows[body.side] and not body.keywords & GONE

    def gear_of(self, side: int, kind: Kind) -> list[int]:
        return [
            unit
            for unit in self.gear
            if (body := self.bodies[unit]).card.kind is kind
            and body.side == side
            and not body.keywords & GONE
        ]

    def attack_of(self, unit: int) -> int:
        attack = self.bodies[unit].attack
        if unit in (MINE, THEIRS):
            attack += sum(self.bodies[each].attack for each in self.gear_of(unit, Kind.WEAPON))
        return attack

    def has_room(self, side: int) -> bool:
        minions = sum(not self.bodies[unit].keywords & GONE for unit in self.rows[side])
        return minions + len(self.gear_of(side, Kind.LOCATION)) < MOST_MINIONS
