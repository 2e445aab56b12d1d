"""A card as the rules see it: its printed figures, and its text in the card language."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from engine.board.cards.language import Ability, Phrase, Term

SCHOOLS = frozenset({"arcane", "fel", "fire", "frost", "holy", "nature", "shadow"})
LUCKY_WORDS = frozenset(
    {"pick_random", "pick_all_but", "pick_number", "one_of", "any_of", "missiles", "random_minion"}
)


class Kind(StrEnum):
    MINION = "minion"
    SPELL = "spell"
    WEAPON = "weapon"
    HERO = "hero"
    POWER = "power"
    LOCATION = "location"
    EFFECT = "effect"
    """Damage that is no spell, or a card of which nothing is known."""


class Aim(NamedTuple):
    """Whom a card may be aimed at, provided that `needed` holds."""

    pool: Phrase
    needed: Term


@dataclass(frozen=True, eq=False)
class Definition:
    name: str
    kind: Kind
    cost: int = 0
    attack: int = 0
    health: int = 0
    """Or Durability, or the Armor of a Hero card."""
    keywords: int = 0
    tags: frozenset[str] = frozenset()
    """Minion types, spell school, class, `legendary`, `collectible`, `standard` and the like."""
    text: str = ""
    plays: tuple[Phrase, ...] = ()
    """What it does when played or used: one entry, or one for each choice."""
    choices: tuple[str, ...] = ()
    """Their names, where the text does not part them as a Choose One does."""
    abilities: tuple[Ability, ...] = ()
    costs: Phrase | None = None
    needs: Term = 1
    """What must hold for it to be played, besides a target."""
    modelled_in_hand: bool = True
    modelled_in_play: bool = True
    """A minion's Battlecry no longer matters once it is on the board."""

    @cached_property
    def aims(self) -> tuple[Aim | None, ...]:
        """One for each of `plays`."""
        return tuple(next(_aims(play, 1), None) for play in self.plays)

    @cached_property
    def phrases(self) -> tuple[Phrase, ...]:
        """Every phrase of its text, at any depth."""
        roots = [*self.plays, self.costs, self.needs]
        for ability in self.abilities:
            roots += [Phrase(ability.event, ability.test), ability.steps]
        return tuple(phrase for root in roots if isinstance(root, Phrase) for phrase in root.walk())

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(phrase.word for phrase in self.phrases)

    @cached_property
    def questions(self) -> tuple[str, ...]:
        """What the player must be asked, because a position does not hold it."""
        return _asked(self.phrases)

    @cached_property
    def questions_in_play(self) -> tuple[str, ...]:
        """Those that still matter once it has been played."""
        lasting = (ability for ability in self.abilities if ability.event != "in_hand")
        return _asked(phrase for ability in lasting for phrase in ability.steps.walk())

    @cached_property
    def lasts(self) -> bool:
        """Of a spell: it stays in play."""
        return "secret" in self.tags or any(each.event != "in_hand" for each in self.abilities)

    @cached_property
    def overload(self) -> int:
        return int(found[1]) if (found := re.search(r"Overload: \((\d+)\)", self.text)) else 0

    @cached_property
    def random(self) -> bool:
        return any(phrase.word in LUCKY_WORDS for play in self.plays for phrase in play.walk())


def _asked(phrases: Iterable[Phrase]) -> tuple[str, ...]:
    keys = (phrase.args[0] for phrase in phrases if phrase.word in ("ask", "holding"))
    return tuple(dict.fromkeys(keys))


def _aims(phrase: object, needed: Term) -> Iterator[Aim]:
    match phrase:
        case Phrase(word="chosen", args=(pool,)):
            yield Aim(pool, needed)
        case Phrase(word="when", args=(test, *steps)):
            yield from _aims(test, needed)
            for each in steps:
                yield from _aims(each, Phrase("and", needed, test))
        case Phrase(args=args):
            for arg in args:
                yield from _aims(arg, needed)
