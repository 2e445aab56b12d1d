"""Everything that the player has entered, as typed, and its form in a URL."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from engine.board.cards.definition import Kind
from engine.board.cards.library import find
from engine.board.reading.fields import Fields, about
from engine.board.reading.held_cards import HeldCard
from engine.board.reading.notation import (
    figures_given,
    join_line,
    read_hero,
    read_unit,
    read_units,
    split_line,
    write_hero,
    write_unit,
)
from engine.board.reading.schema import with_spell_damage_in_play
from engine.board.reading.sides import MOST_ONGOING, card_name, with_auras
from engine.board.rules.conversion import position_of
from engine.board.scenario import (
    FULL_HEALTH,
    FULL_MANA,
    MOST_CARDS,
    MOST_IN_DECK,
    Card,
    Scenario,
    Side,
    check_range,
)
from engine.errors import InputError, quoted
from engine.storage.links import LinkForm

MY_FIELDS = ("me", "mine", "weapon", "power", "ongoing")
THEIR_FIELDS = ("hero", "enemy", "enemy_weapon", "enemy_power", "enemy_ongoing")
"""The lines of a side: its hero, minions, weapon, Hero Power, and locations and Secrets."""

_COPIES = re.compile(r"(.*?)(?:\*(\d{1,2}))?", re.ASCII | re.DOTALL)
_FACT = re.compile(r"(\w{1,40}):(-?\d{1,9})", re.ASCII)


@dataclass(frozen=True)
class TypedBoard:
    """Any text will do. Only what gives a `Scenario` refuses, so nothing typed is lost."""

    enemy: str = ""
    hero: str = ""
    mine: str = ""
    me: str = ""
    spell: str = ""
    """Spell Damage. If blank, it is what my named minions give."""
    mana: str = ""
    goal: str = ""
    """If blank, it is the likelier of lethal and a clear."""
    card: tuple[str, ...] = ()
    """The hand, as `HeldCard` writes it."""
    weapon: str = ""
    power: str = ""
    ongoing: str = ""
    enemy_weapon: str = ""
    enemy_power: str = ""
    enemy_ongoing: str = ""
    deck: tuple[str, ...] = ()
    """The cards left to draw, as in `Fireball*2`."""
    fact: tuple[str, ...] = ()
    """What this turn has done before this board, as in `combo:1`."""
    crystals: str = ""
    """The mana that the turn began with, if some was spent before this board."""
    move: tuple[str, ...] = ()
    """The moves made from this board, as `coaching.following.Step` writes them."""
    burst: str = ""
    """Damage that the opponent may have in hand."""
    draws: str = ""

    @classmethod
    def of(cls, scenario: Scenario) -> "TypedBoard":
        """What a player would enter for the scenario. Its `turn` is the same position."""
        texts = (*_lines_of(scenario.enemy), *_lines_of(scenario.friendly))
        lines: dict[str, Any] = dict(zip((*THEIR_FIELDS, *MY_FIELDS), texts, strict=True))
        typed = cls(
            mana=str(scenario.mana),
            fact=tuple(f"{key}:{count}" for key, count in scenario.facts),
            card=tuple(str(HeldCard.of(card)) for card in scenario.held),
            deck=counted(scenario.deck),
            **lines,
        )
        if typed.board().spell_damage == scenario.spell_damage:
            return typed
        return replace(typed, spell=str(scenario.spell_damage))

    @cached_property
    def hand(self) -> tuple[HeldCard, ...]:
        return tuple(map(HeldCard.read, self.card[: MOST_CARDS + 1]))  # one more says "too many"

    @cached_property
    def left_in_deck(self) -> tuple[str, ...]:
        entries = filter(None, map(_COPIES.fullmatch, self.deck[: MOST_IN_DECK + 1]))
        return tuple(entry[1] for entry in entries for _ in range(int(entry[2] or 1)))

    def board(self) -> Scenario:
        """The two sides and Spell Damage, without the cards."""
        return self._board

    @cached_property
    def _board(self) -> Scenario:
        with about("Their side"):
            enemy = _side(*(getattr(self, name) for name in THEIR_FIELDS))
        with about("Your side"):
            friendly = _side(*(getattr(self, name) for name in MY_FIELDS))
        board = Scenario(enemy, friendly, spell_damage=whole("Spell Damage", self.spell, 0))
        if enemy.cards_in_play or friendly.cards_in_play:
            position = position_of(board)
            board = replace(
                board,
                enemy=with_auras(enemy, _figures_given(self.enemy), position.theirs),
                friendly=with_auras(friendly, _figures_given(self.mine), position.mine),
            )
        return board if self.spell.strip() else with_spell_damage_in_play(board)

    def turn(self) -> Scenario:
        """The board, the hand and the mana, before any of the moves."""
        return replace(
            self.board(),
            hand=tuple(held.in_hand() for held in self.hand),
            mana=whole("Mana", self.mana, FULL_MANA),
            deck=tuple(find(card_name(name)).name for name in self.left_in_deck),
            facts=tuple(sorted(dict(map(_fact, self.fact)).items())),
        )

    def scenario(self) -> Scenario:
        """The board, and the cards in the order held, at targets that are fixed in advance."""
        return self._scenario

    @cached_property
    def _scenario(self) -> Scenario:
        return self.board().playing(*filter(None, self._in_order))

    @cached_property
    def _in_order(self) -> tuple[Card | None, ...]:
        return tuple(held.in_order(self.board()) for held in self.hand if held.played)

    @cached_property
    def caveats(self) -> tuple[str, ...]:
        """In sentences, the cards that `scenario` leaves out, and what it assumes of the rest."""
        played, sentences = (held for held in self.hand if held.played), []
        for held, card in zip(played, self._in_order, strict=True):
            if card is None:
                sentences.append(f"{held.title} is left out, having no target.")
            elif assumed := held.assumption(self.board()):
                sentences.append(f"{held.title}. {assumed}")
        return tuple(sentences)

    def holding(self, hand: Iterable[HeldCard]) -> "TypedBoard":
        return replace(self, card=tuple(map(str, hand)))


def whole(what: str, text: str, default: int) -> int:
    digits = text.strip().removeprefix("+")
    if digits and not digits.isdecimal():
        raise InputError(f"{what} must be one whole number, not {quoted(text)}.")
    return int(digits or default)


def counted(names: Iterable[str]) -> tuple[str, ...]:
    """Names as the field `deck` holds them."""
    copies = sorted(Counter(names).items())
    return tuple(name if count == 1 else f"{name}*{count}" for name, count in copies)


def _side(hero: str, minions: str, weapon: str, power: str, ongoing: str) -> Side:
    wielded = read_unit(weapon, Kind.WEAPON) if weapon.strip() else None
    lasting = read_units(ongoing, Kind.SPELL)
    check_range("The number of locations and Secrets", len(lasting), 0, MOST_ONGOING)
    return Side(
        read_hero(hero, wielded),
        read_units(minions),
        wielded,
        read_unit(power, Kind.POWER) if power.strip() else None,
        lasting,
    )


def _figures_given(line: str) -> Fields:
    return {"minions": [figures_given(word) for word in split_line(line)]}


def _lines_of(side: Side) -> tuple[str, ...]:
    hero = write_hero(side.hero, side.weapon)
    return (
        "" if hero == str(FULL_HEALTH) else hero,
        join_line([write_unit(minion) for minion in side.minions]),
        write_unit(side.weapon, Kind.WEAPON) if side.weapon else "",
        write_unit(side.power, Kind.POWER) if side.power else "",
        join_line([write_unit(each, Kind.SPELL) for each in side.ongoing]),
    )


def _fact(text: str) -> tuple[str, int]:
    if not (parts := _FACT.fullmatch(text)):
        raise InputError(f"Cannot read the link's fact {quoted(text)}; tap Reset.")
    return parts[1], int(parts[2])


LINK = LinkForm(TypedBoard)
EXAMPLE = TypedBoard(
    enemy="senjin 4/3 2/1d",
    hero="8",
    mine="3/2",
    me="12",
    mana="7",
    card=("Fireball", "Cinderstorm"),
)
"""A turn with a choice to make: the likely clear, or the chance of lethal."""
