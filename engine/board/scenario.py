"""The question: two sides of a board, and the cards that are held or played onto it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from numbers import Real

from engine.board.cards.definition import Definition, Kind
from engine.board.cards.language import Ability
from engine.board.cards.library import find, related
from engine.errors import InputError, quoted

MOST_MINIONS = 7
MOST_CARDS = 10
MOST_HITS = 200
MOST_POINTS = 9_999
"""Of Health, Armor or damage."""
MOST_SPELL_DAMAGE = 99
MOST_SHIELDS = 99
MOST_MANA = 99
MOST_ATTACKS = 9
MOST_IN_DECK = 99

FULL_HEALTH = 30
FULL_MANA = 10

ENEMY_HERO = "enemy_hero"
FRIENDLY_HERO = "friendly_hero"


def check_range(what: str, number: int, least: int, most: int) -> None:
    if isinstance(number, bool) or not isinstance(number, Real) or number % 1:
        raise InputError(f"{what} must be a whole number, not {quoted(number)}.")
    if not least <= number <= most:
        shown = f"{number:,}" if abs(number) < 10**12 else "that"
        raise InputError(f"{what} must be from {least} to {most:,}, not {shown}.")


def check_scenario(scenario: object) -> None:
    if not isinstance(scenario, Scenario):
        raise InputError(f"{quoted(scenario)} is not a Scenario; make one with read_scenario.")


class Op(StrEnum):
    SPLIT = "split"
    VOLLEY = "volley"
    DISTINCT = "distinct"
    AREA = "area"
    TARGET = "target"
    DESTROY = "destroy"


class Pool(StrEnum):
    ENEMIES = "enemies"
    ENEMY_MINIONS = "enemy_minions"
    FRIENDLY_MINIONS = "friendly_minions"
    ALL_MINIONS = "all_minions"
    ALL_CHARACTERS = "all_characters"

    def holds(self, unit: str) -> bool:
        if unit.endswith("hero") and self.endswith("minions"):
            return False
        return self.startswith("all") or self[0] == unit[0]  # e for enemy, f for friendly


class Pick(StrEnum):
    """Whom an effect takes from its pool."""

    RANDOM = "random"
    LOWEST = "lowest"
    """A volley's hits each go to the lowest Health."""
    UNTARGETED = "untargeted"
    """Distinct hits leave out the card's own target."""
    EDGES = "edges"
    """Area damage reaches only the left-most and right-most."""
    TARGET = "target"
    """A destroy effect takes the card's own target."""


@dataclass(frozen=True)
class Unit:
    """A hero or a minion, with its figures as the game shows them now.

    A weapon or a location is one too, with its Durability as `health`, and so is a Hero Power.
    """

    health: int
    armor: int = 0
    shield: int = 0
    """Charges of Divine Shield."""
    immune: bool = False
    reborn: bool = False
    dormant: bool = False
    attack: int = 0
    max_health: int | None = None
    """By default its Health, and for a hero at least 30."""
    attacks: int = 1
    """Attacks, or uses, left this turn."""
    taunt: bool = False
    stealth: bool = False
    elusive: bool = False
    poisonous: bool = False
    lifesteal: bool = False
    windfury: bool = False
    charge: bool = False
    rush: bool = False
    """It arrived this turn, and may attack minions only."""
    frozen: bool = False
    cant_attack: bool = False
    cant_attack_heroes: bool = False
    immune_while_attacking: bool = False
    asleep: bool = False
    """It arrived this turn, so it needs Charge or Rush to use its `attacks`."""
    attacked: bool = False
    silenced: bool = False
    dead: bool = False
    """Only a hero stays in a scenario once dead."""
    abilities: str = ""
    """The name of the card whose text it has."""
    answers: tuple[tuple[str, int], ...] = ()
    """To the questions that its text asks."""
    granted: tuple[Ability, ...] = ()
    """What other cards have added to its text."""
    fleeting: int = 0
    """The part of its Attack that ends with the turn."""
    cost: int | None = None
    """If it is not the printed one."""

    def __post_init__(self) -> None:
        check_range("Health", self.health, 0 if self.dead else 1, MOST_POINTS)
        check_range("Attack", self.attack, 0, MOST_POINTS)
        check_range("The number of attacks", self.attacks, 0, MOST_ATTACKS)
        check_range("The cost", self.cost or 0, 0, MOST_MANA)
        if self.max_health is not None:
            check_range("Maximum Health", self.max_health, self.health, MOST_POINTS)
        check_range("Armor", self.armor, 0, MOST_POINTS)
        check_range("Divine Shield charges", self.shield, 0, MOST_SHIELDS)


@dataclass(frozen=True)
class Side:
    hero: Unit = Unit(FULL_HEALTH)
    """Its Attack includes the weapon's."""
    minions: tuple[Unit, ...] = ()
    weapon: Unit | None = None
    power: Unit | None = None
    ongoing: tuple[Unit, ...] = ()
    """Locations, Secrets and lasting spells. Mine are named `o0`, `o1`, …."""

    def __post_init__(self) -> None:
        if len(self.minions) > MOST_MINIONS:
            raise InputError(
                f"A side holds {MOST_MINIONS} minions at most, not {len(self.minions):,}; "
                f"remove {len(self.minions) - MOST_MINIONS:,}."
            )

    @property
    def cards_in_play(self) -> list[tuple[Unit, Definition]]:
        """Everything that has a card's text, with that card."""
        slots = [(self.weapon, Kind.WEAPON), (self.power, Kind.POWER)]
        slots += [(minion, Kind.MINION) for minion in self.minions]
        slots += [(unit, Kind.SPELL) for unit in self.ongoing]
        return [
            (unit, find(unit.abilities, kind))
            for unit, kind in slots
            if unit and unit.abilities and not unit.silenced
        ]


@dataclass(frozen=True)
class Effect:
    """One thing that a card does. docs/board-clear.md says which fields each `op` reads."""

    op: Op
    pool: Pool = Pool.ENEMIES
    n: int = 1
    damage: tuple[int, int] = (1, 1)
    """The lowest and the highest roll."""
    pick: Pick = Pick.RANDOM
    waves: int = 1
    always: str | None = None
    """Whom a `target` effect hits, if the card leaves no choice."""
    adjacent: int = 0
    others: int = 0
    keep: int | None = None
    times: int = 1
    spell: bool = False
    poisonous: bool = False

    def __post_init__(self) -> None:
        check_range("The number of hits", self.n, 1, MOST_HITS)
        check_range("The number of waves", self.waves, 1, MOST_HITS)
        check_range("The number of times", self.times, 1, MOST_HITS)
        check_range("The number of survivors", self.keep or 0, 0, 2 * MOST_MINIONS + 2)
        for roll in self.damage:
            check_range("Damage", roll, 1, MOST_POINTS)
        for splash in (self.adjacent, self.others):
            check_range("Splash damage", splash, 0, MOST_POINTS)
        if self.damage[0] > self.damage[1]:
            raise InputError("A range of damage goes from low to high, as in 3-6.")

    @property
    def hits(self) -> int:
        return self.n * self.waves * self.times

    @property
    def aimed(self) -> bool:
        return (self.op is Op.TARGET and self.always is None) or self.pick is Pick.TARGET

    @property
    def ranged(self) -> bool:
        return self.damage[0] < self.damage[1]

    @property
    def random(self) -> bool:
        certain = self.op in (Op.AREA, Op.TARGET) or self.keep == 0 or self.pick is Pick.TARGET
        return self.ranged or not certain


@dataclass(frozen=True)
class Card:
    """A real card, named by `abilities`, or effects that resolve together.

    Deaths and Reborn wait for the last of a card's effects.
    """

    effects: tuple[Effect, ...]
    name: str = ""
    cost: int = 0
    rewind: bool = False
    aim: Pool = Pool.ALL_CHARACTERS
    """The targets that the card allows, if it takes one."""
    target: str | None = None
    abilities: str = ""
    choice: int = 0
    """Which half of a Choose One, when the card is played in a fixed line."""
    answers: tuple[tuple[str, int], ...] = ()
    """To the questions that its text asks."""
    base_cost: int | None = None
    """The cost before auras and discounts. If it is given, they apply, and `cost` is not read."""
    buff: tuple[int, int] = (0, 0)
    """The Attack and Health that it has gained in hand."""
    granted: tuple[Ability, ...] = ()

    def __post_init__(self) -> None:
        check_range("The cost", self.cost, 0, MOST_MANA)
        if definition := self.definition:
            check_range("The choice", self.choice, 0, max(len(definition.plays) - 1, 0))
        else:
            check_range("A card's hits in all", sum(e.hits for e in self.effects), 1, MOST_HITS)

    @property
    def definition(self) -> Definition | None:
        return find(self.abilities) if self.abilities else None

    @property
    def aimed(self) -> bool:
        """Whether the player chooses a target."""
        if definition := self.definition:
            return any(definition.aims[self.choice : self.choice + 1])
        return any(effect.aimed for effect in self.effects)

    @property
    def random(self) -> bool:
        if definition := self.definition:
            return definition.random
        return any(effect.random for effect in self.effects)

    def check_target(self) -> None:
        if self.aimed and self.target is None:
            name = quoted(self.name) if self.name else "A target effect"
            raise InputError(f"{name} needs a target; give it one or remove it.")

    def at(self, target: str | None) -> "Card":
        return replace(self, target=target)


@dataclass(frozen=True)
class Scenario:
    """A board, with `cards` to play in order, or a `hand` to choose from."""

    enemy: Side
    friendly: Side = Side()
    cards: tuple[Card, ...] = ()
    spell_damage: int = 0
    hand: tuple[Card, ...] | None = None
    mana: int = FULL_MANA
    deck: tuple[str, ...] = ()
    """The names of the cards left to draw. Without them, a drawn card is a blank."""
    facts: tuple[tuple[str, int], ...] = ()
    """What the actions played so far have done that a card may ask about."""

    def __post_init__(self) -> None:
        check_range("Spell Damage", self.spell_damage, 0, MOST_SPELL_DAMAGE)
        check_range("Mana", self.mana, 0, MOST_MANA)
        check_range("The number of cards in the deck", len(self.deck), 0, MOST_IN_DECK)
        if max(len(self.cards), len(self.held)) > MOST_CARDS:
            raise InputError(f"A hand holds {MOST_CARDS} cards at most; remove some.")
        for card in (*self.cards, *(self.hand or ())):
            for unit in (card.target, *(effect.always for effect in card.effects)):
                if unit is not None and unit not in self.members(Pool.ALL_CHARACTERS):
                    raise InputError(
                        f"The target {quoted(unit)} is Dormant or not on the board; choose another."
                    )

    @property
    def held(self) -> tuple[Card, ...]:
        """What may be played: the hand, or else the cards."""
        return self.cards if self.hand is None else self.hand

    @property
    def is_over(self) -> bool:
        return self.enemy.hero.dead or self.friendly.hero.dead

    @property
    def ignored(self) -> tuple[str, ...]:
        """The named cards whose text matters and is not modelled. They play as their numbers."""
        in_play = [card for _, card in self.enemy.cards_in_play]
        in_play += [card for _, card in self.friendly.cards_in_play if "secret" not in card.tags]
        held = [card.definition for card in (*self.cards, *self.held)]
        held += map(find, self.deck)
        names = [card.name for card in in_play if not card.modelled_in_play]
        names += [card.name for card in held if card and not card.modelled_in_hand]
        first = [*in_play, *filter(None, held)]
        made = related(*first) - {*first}
        names += sorted(card.name for card in made if not card.modelled_in_play)
        return tuple(dict.fromkeys(names))

    @cached_property
    def units(self) -> dict[str, Unit]:
        """Every unit by name: `enemy_hero`, `e0`, …, `friendly_hero`, `f0`, …."""
        return {
            ENEMY_HERO: self.enemy.hero,
            **{f"e{place}": minion for place, minion in enumerate(self.enemy.minions)},
            FRIENDLY_HERO: self.friendly.hero,
            **{f"f{place}": minion for place, minion in enumerate(self.friendly.minions)},
        }

    def members(self, pool: Pool) -> tuple[str, ...]:
        """The units of a pool, which never holds a Dormant one."""
        return tuple(
            name for name, unit in self.units.items() if pool.holds(name) and not unit.dormant
        )

    def legal_targets(self, card: Card) -> tuple[str, ...]:
        """For a list of effects: no hidden or Immune enemy, nor anyone Elusive for a spell."""
        spell = any(effect.spell for effect in card.effects)
        return tuple(
            name
            for name in self.members(card.aim)
            if not (spell and self.units[name].elusive)
            and not (
                Pool.ENEMIES.holds(name) and (self.units[name].stealth or self.units[name].immune)
            )
        )

    def playing(self, *cards: Card) -> "Scenario":
        return replace(self, cards=cards)
