"""A moment of the turn as nested tuples, which hash quickly. Equal positions are one node."""

from typing import NamedTuple

from engine.board.cards.definition import Definition
from engine.board.cards.keywords import ASLEEP, ENEMY, SHIELD, WINDFURY
from engine.board.cards.language import Ability

Tally = tuple[tuple[str, int], ...]

MINE, THEIRS = 0, 1
"""The two sides, which are also the ids of their heroes."""
NOBODY = -1


class Body(NamedTuple):
    """A hero, a minion, a weapon, a Hero Power, or a card in hand."""

    card: Definition
    attack: int = 0
    """A hero's leaves out the weapon."""
    health: int = 1
    max_health: int = 1
    keywords: int = 0
    shield: int = 0
    armor: int = 0
    attacks: int = 0
    """Attacks, or uses, left this turn."""
    abilities: tuple[Ability, ...] = ()
    cost: int = 0
    """Before auras and the card's own discounts."""
    fleeting: int = 0
    """The part of its Attack that ends with the turn."""
    aura: tuple[int, int, int] = (0, 0, 0)
    """The Attack, Health and keywords that it owes to auras."""
    answers: Tally = ()
    tag: str = ""
    """Its name at the start, if something needs to follow it."""

    @property
    def side(self) -> int:
        return THEIRS if self.keywords & ENEMY else MINE


class Position(NamedTuple):
    """A body's id is its index in `bodies`."""

    hero: Body
    enemy_hero: Body
    mine: tuple[Body, ...]
    theirs: tuple[Body, ...]
    gear: tuple[Body, ...]
    """Both sides' weapons, Hero Powers, locations, Secrets and lasting spells."""
    hand: tuple[Body, ...]
    mana: int
    spell_damage: int
    """What no card in play accounts for."""
    facts: Tally
    """What has happened this turn that a card may ask about."""
    deck: tuple[Definition, ...]

    @property
    def bodies(self) -> list[Body]:
        return [self.hero, self.enemy_hero, *self.mine, *self.theirs, *self.gear, *self.hand]

    @property
    def over(self) -> bool:
        return self.hero.health <= 0 or self.enemy_hero.health <= 0


def printed(card: Definition, side: int = MINE) -> Body:
    """A fresh copy of the card."""
    health = card.health or 1
    return Body(
        card,
        card.attack,
        health,
        health,
        card.keywords & ~SHIELD | ASLEEP | (ENEMY if side == THEIRS else 0),
        shield=1 if card.keywords & SHIELD else 0,
        attacks=2 if card.keywords & WINDFURY else 1,
        abilities=card.abilities,
        cost=card.cost,
    )
