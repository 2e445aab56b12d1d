"""What the player can change about the board and the hand, each as one step.

After moves, an edit applies to the board that they have left, which becomes the one entered.
"""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from engine.board.cards.definition import Kind
from engine.board.coaching.following import as_it_stands
from engine.board.coaching.my_deck import MyDeck
from engine.board.reading.card_names import write_name
from engine.board.reading.held_cards import GONE, TARGET, HeldCard
from engine.board.reading.notation import (
    join_line,
    split_line,
    typed_name,
    write_hero,
    write_unit,
)
from engine.board.reading.typed_board import TypedBoard, counted
from engine.board.rules.conversion import POWER
from engine.board.scenario import ENEMY_HERO, FRIENDLY_HERO, MOST_CARDS, Scenario, Unit
from engine.errors import InputError

ROWS = {"e": "enemy", "f": "mine"}
"""The field that holds the minions whose names begin with each letter."""

_NEW_MINION = "1/1"


def blank(deck: MyDeck) -> TypedBoard:
    """A new game with my deck."""
    return with_deck(TypedBoard(), deck)


def with_text(typed: TypedBoard, field: str, text: str) -> TypedBoard:
    """With one box retyped. Targets and the goal stay with their minions."""
    typed = as_it_stands(typed)
    changes: dict[str, Any] = {field: text}
    retyped = replace(typed, **changes)
    for letter, row in ROWS.items():
        if row == field:
            with suppress(InputError):
                places = _new_places(split_line(getattr(typed, row)), split_line(text))
                return _following_minions(retyped, letter, places)
    return retyped


def with_goal(typed: TypedBoard, goal: str) -> TypedBoard:
    """A minion is named as it stands now, so to play for one starts a new line."""
    return replace(as_it_stands(typed) if goal[1:].isdecimal() else typed, goal=goal)


def names_typed(typed: TypedBoard) -> dict[str, str]:
    """By minion, the letters that were typed for its name."""
    return {
        f"{letter}{place}": typed_name(word)
        for letter in ROWS
        for place, word in enumerate(_row(typed, letter))
        if typed_name(word)
    }


def with_minion(typed: TypedBoard, letter: str) -> TypedBoard:
    """With a new minion on the right of a row."""
    typed = as_it_stands(typed)
    return _with_row(typed, letter, [*_row(typed, letter), _NEW_MINION])


def without_minion(typed: TypedBoard, name: str) -> TypedBoard:
    typed, gone = as_it_stands(typed), int(name[1:])
    words = _row(typed, name[0])
    places = {old: None if old == gone else old - (old > gone) for old in range(len(words))}
    del words[gone]
    return _following_minions(_with_row(typed, name[0], words), name[0], places)


def with_minion_named(typed: TypedBoard, name: str, card: str) -> TypedBoard:
    """As another card that its letters may mean, with the figures that were typed."""
    typed = as_it_stands(typed)
    words, place = _row(typed, name[0]), int(name[1:])
    words[place] = write_name(card, Kind.MINION) + words[place][len(typed_name(words[place])) :]
    return _with_row(typed, name[0], words)


def with_unit_changed(typed: TypedBoard, name: str, changes: Mapping[str, Any]) -> TypedBoard:
    """With some fields of a minion, a hero, my Hero Power or a location of mine changed."""
    typed = as_it_stands(typed)
    board = typed.board()
    unit = _changed(unit_of(board, name), changes)
    if name == ENEMY_HERO:
        return replace(typed, hero=write_hero(unit, board.enemy.weapon))
    if name == FRIENDLY_HERO:
        return replace(typed, me=write_hero(unit, board.friendly.weapon))
    if name == POWER:
        return replace(typed, power=write_unit(unit, Kind.POWER))
    if name.startswith("o"):
        words = split_line(typed.ongoing, Kind.SPELL)
        words[int(name[1:])] = write_unit(unit, Kind.SPELL)
        return replace(typed, ongoing=join_line(words))
    words = _row(typed, name[0])
    words[int(name[1:])] = write_unit(unit)
    return _with_row(typed, name[0], words)


def unit_of(board: Scenario, name: str) -> Unit:
    mine = board.friendly
    gear = {POWER: mine.power} | {f"o{place}": each for place, each in enumerate(mine.ongoing)}
    return gear.get(name) or board.units[name]


def with_card(typed: TypedBoard, name: str) -> TypedBoard:
    """With a card in hand, and one copy fewer left in the deck."""
    typed = as_it_stands(typed)
    if len(typed.hand) >= MOST_CARDS:
        raise InputError(f"A hand holds {MOST_CARDS} cards at most; remove one first.")
    left = Counter(typed.left_in_deck) - Counter([name])
    typed = replace(typed, deck=counted(left.elements()))
    return typed.holding([*typed.hand, HeldCard.named(name)])


def without_card(typed: TypedBoard, place: int, back_to: MyDeck | None = None) -> TypedBoard:
    """A card that was never drawn goes back to my deck, if it is missing there."""
    typed = as_it_stands(typed)
    name = typed.hand[place].title
    if back_to and typed.deck and typed.left_in_deck.count(name) < back_to.cards.count(name):
        typed = replace(typed, deck=counted([*typed.left_in_deck, name]))
    return typed.holding(typed.hand[:place] + typed.hand[place + 1 :])


def with_card_earlier(typed: TypedBoard, place: int) -> TypedBoard:
    typed = as_it_stands(typed)
    hand = list(typed.hand)
    hand[place - 1 : place + 1] = hand[place - 1 : place + 1][::-1]
    return typed.holding(hand)


def with_card_edited(typed: TypedBoard, place: int, setting: str, value: str | None) -> TypedBoard:
    typed = as_it_stands(typed)
    hand = list(typed.hand)
    hand[place] = hand[place].edited(setting, value)
    return typed.holding(hand)


def with_deck(typed: TypedBoard, deck: MyDeck) -> TypedBoard:
    """With all of my deck left to draw but the hand, and its class's Hero Power."""
    typed = as_it_stands(typed)
    left = Counter(deck.cards) - Counter(held.title for held in typed.hand)
    power = write_name(deck.power, Kind.POWER) if deck.power else typed.power
    return replace(typed, deck=counted(left.elements()), power=power)


def with_one_fewer(typed: TypedBoard, name: str, deck: MyDeck) -> TypedBoard:
    """With a copy gone from the deck. After the last, all that are not in hand come back."""
    typed = as_it_stands(typed)
    left = Counter(typed.left_in_deck)
    held = sum(card.title == name for card in typed.hand)
    left[name] = left[name] - 1 if left[name] else deck.cards.count(name) - held
    return replace(typed, deck=counted(left.elements()))


def _row(typed: TypedBoard, letter: str) -> list[str]:
    return split_line(getattr(typed, ROWS[letter]))


def _with_row(typed: TypedBoard, letter: str, words: list[str]) -> TypedBoard:
    changes: dict[str, Any] = {ROWS[letter]: join_line(words)}
    return replace(typed, **changes)


def _changed(unit: Unit, changes: Mapping[str, Any]) -> Unit:
    """A Health that is entered may pass the old maximum. Attacks left follow from the keywords."""
    changes = dict(changes)
    if "health" in changes and unit.max_health:
        changes["max_health"] = max(unit.max_health, changes["health"])
    changed = replace(unit, **changes)
    if (changed.windfury, changed.attacked) == (unit.windfury, unit.attacked):
        return changed
    return replace(changed, attacks=1 + changed.windfury - changed.attacked)


def _new_places(old: list[str], new: list[str]) -> dict[int, int | None]:
    """Where each old word went. One that was changed where it stands is the same minion."""
    if len(old) == len(new) and sorted(old) != sorted(new):
        return {place: place for place in range(len(old))}
    places: dict[int, int | None] = {}
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        alike = end - start == new_end - new_start
        places |= {k: new_start + k - start if alike else None for k in range(start, end)}
    return places


def _following_minions(
    typed: TypedBoard, letter: str, places: Mapping[int, int | None]
) -> TypedBoard:
    renamed = {
        f"{letter}{old}": GONE if new is None else f"{letter}{new}" for old, new in places.items()
    }
    hand = [
        held.edited(TARGET, renamed[target])
        if (target := held.get(TARGET, "")) in renamed
        else held
        for held in typed.hand
    ]
    goal = renamed.get(typed.goal, typed.goal)
    return replace(typed.holding(hand), goal="" if goal == GONE else goal)
