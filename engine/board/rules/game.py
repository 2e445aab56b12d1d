"""A position while one move resolves: a working copy, and an agenda of what is still to happen."""

from collections.abc import Container, Hashable
from typing import Any, NamedTuple

from engine.board.cards.definition import SCHOOLS, Kind
from engine.board.cards.keywords import ASLEEP, GONE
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

FACTS = frozenset(
    {
        *("combo", "cards_played", "minion_played", "dragon_played", "spells_cast", "mana_spent"),
        *(f"{school}_spell" for school in SCHOOLS),
        *("attacks", "hero_attacked", "spell_damage_dealt", "discovered", "armor_gained"),
        *("hero_health_changed", "hero_healed", "hero_damaged"),
        *("minions_died", "friendly_minions_died", "corpses"),
    }
)
"""What the rules themselves note as the turn goes on. Cards may note more."""

_PLACES = {name: place for place, name in enumerate(Body._fields)}


class Focus(NamedTuple):
    """What a search has found cannot matter, and so leaves out, that more positions be equal."""

    facts: Container[str] | None = None
    """If given, no others are noted."""
    bystanders_alike: bool = False
    """My random minions that cannot attack are all one minion."""


EVERYTHING = Focus()


class Game:
    """Bodies keep their ids until the move has resolved, even when they die."""

    def __init__(self, position: Position, focus: Focus = EVERYTHING) -> None:
        self.bodies = bodies = position.bodies
        theirs = 2 + len(position.mine)
        gear = theirs + len(position.theirs)
        hand = gear + len(position.gear)
        self.rows = list(range(2, theirs)), list(range(theirs, gear))
        self.gear = list(range(gear, hand))
        self.hand = list(range(hand, len(bodies)))
        self.listeners = [unit for unit in range(hand) if bodies[unit].abilities]
        """In the order in which they react: this turn's arrivals come last."""
        self.listeners.sort(key=lambda unit: bodies[unit].keywords & ASLEEP)
        self.mana, self.spell_damage = position.mana, position.spell_damage
        self.facts, self.deck, self.focus = position.facts, position.deck, focus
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
        other = Game.__new__(Game)  # `copy` would take a fifth of a search's time
        other.__dict__.update(self.__dict__)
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

    def queue_triggers(self) -> None:
        self.agenda += reversed(self.triggered)
        self.triggered.clear()

    def change(self, unit: int, **changes: Any) -> None:
        """As `_replace` would, in a third of the time."""
        fields = list(self.bodies[unit])
        for name, new in changes.items():
            fields[_PLACES[name]] = new
        self.bodies[unit] = tuple.__new__(Body, fields)

    def create(self, body: Body) -> int:
        self.bodies.append(body)
        return len(self.bodies) - 1

    def listen(self, unit: int) -> None:
        if self.bodies[unit].abilities and unit not in self.listeners and unit not in self.hand:
            self.listeners.append(unit)

    def listens_for(self, *events: str) -> bool:
        abilities = (each for unit in self.listeners for each in self.bodies[unit].abilities)
        return any(ability.event in events for ability in abilities)

    def note(self, fact: str, count: int = 1) -> None:
        if self.focus.facts is None or fact in self.focus.facts:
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
