"""Cards as their damage alone, for a fixed list of effects whose numbers the player may edit.

The real ones are worked out from their definitions. There is also a blank for each kind of effect.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from engine.board.cards.damage import Damage, as_card, damage_in
from engine.board.cards.definition import Kind
from engine.board.cards.library import entries, find, known_name, read_script, search, table
from engine.board.reading.card_names import FEWEST_LETTERS
from engine.board.reading.schema import read_card
from engine.board.scenario import Card
from engine.errors import InputError, quoted
from engine.hearthstone.cards import spelling_key

COIN = "The Coin"

_EXTRA = re.compile(r"(?<=\. )(?:If|Combo:|Kindred:|Outcast:) [^.]*\.")
_BLANKS: dict[str, tuple[str, dict[str, Any]]] = {
    "missiles": (
        "Missiles of 1 damage, each at a random target.",
        {"op": "split", "n": 3, "pool": "enemies"},
    ),
    "volley": (
        "Hits at random targets, which may repeat.",
        {"op": "volley", "n": 2, "damage": 2, "pool": "enemies"},
    ),
    "distinct hits": (
        "Hits at different random targets.",
        {"op": "distinct", "n": 2, "damage": 2, "pool": "enemy_minions"},
    ),
    "area damage": (
        "Damage to everyone in a group. Another wave follows if a minion dies.",
        {"op": "area", "damage": 1, "pool": "enemy_minions"},
    ),
    "target or attack": (
        "Damage to a target that you choose, with splash if you want it.",
        {"op": "target", "damage": 2, "pool": "enemies"},
    ),
    "destroy": (
        "Destroy some at random.",
        {"op": "destroy", "n": 1, "pool": "enemy_minions"},
    ),
    "brawl": (
        "Destroy all but some random survivors.",
        {"op": "destroy", "keep": 1, "pool": "all_minions"},
    ),
}


@dataclass(frozen=True)
class Printed:
    """A card as it is printed, before the player edits or aims it."""

    card: Card
    text: str
    condition: str = ""
    """What the effects assume or leave out, if anything."""
    custom: bool = False


@cache
def catalog() -> Mapping[str, Printed]:
    """By name: the cards in alphabetical order, then the blanks."""
    names = [name for name, row in table().items() if row.read]
    real = filter(None, map(_printed, sorted({*names, *entries()})))
    return {printed.card.name: printed for printed in (*real, *_blanks().values())}


def holdable_like(letters: str) -> dict[str, int]:
    """The cards for a hand that a few letters may mean, likeliest first, each with its cost.

    >>> holdable_like("cinderst")
    {'Cinderstorm': 3}
    """
    key = spelling_key(letters)
    if len(key) < FEWEST_LETTERS:
        return {}
    blanks = [each.card for name, each in _blanks().items() if name.startswith(key)]
    real = [
        card
        for card in search(letters)
        if card.kind is not Kind.POWER
        and ("collectible" in card.tags or card.name in entries() or card.name == COIN)
    ]
    return {card.name: card.cost for card in real} | {card.name: card.cost for card in blanks}


def find_card(name: str) -> Printed:
    """The card of this name, whatever its case and spacing."""
    known = known_name(name)
    if printed := _blanks().get(spelling_key(name)) or (known and _printed(known)):
        return printed
    raise InputError(f"There is no card named {quoted(name)}; remove it and choose another.")


@cache
def _blanks() -> Mapping[str, Printed]:
    return {
        spelling_key(name): Printed(read_card(effect | {"card": name}), text, custom=True)
        for kind, (text, effect) in _BLANKS.items()
        if (name := f"Custom {kind}")
    }


@cache
def _printed(name: str) -> Printed | None:
    row, entry = table()[name], entries().get(name, {})
    if not entry and "collectible" not in row.tags:
        return None
    card = find(name)
    scripts = [(play, "Choose One" if len(card.plays) > 1 else "") for play in card.plays]
    scripts += [(ability.steps, _occasion(ability.event)) for ability in card.abilities]
    if "as_damage" in entry:
        scripts = [(read_script(entry["as_damage"]), "")]
    for script, occasion in scripts:
        if (damage := damage_in(script, card)).effects:
            assumed = entry.get("assumes", occasion)
            condition = f"Assumes: {assumed}." if assumed else _caveat(damage, card.text)
            return Printed(as_card(card, damage), card.text, condition)
    return None


def _caveat(damage: Damage, text: str) -> str:
    if damage.conditional:
        return "Assumes: its condition is met."
    if not damage.assumes:
        return ""
    extra = _EXTRA.search(text)
    return f"Not counted: {extra[0]}" if extra else "Assumes: its plainest case."


def _occasion(event: str) -> str:
    occasions = {"deathrattle": "Deathrattle", "end_of_turn": "the end of your turn"}
    return occasions.get(event, "it triggers once")
