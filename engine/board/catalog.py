"""The cards that can be chosen by name: real ones, and a blank for each kind of effect."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from engine.board.reading.schema import read_card
from engine.board.scenario import Card
from engine.errors import InputError, quoted
from engine.paths import DATA
from engine.tabular.cells import name_key

EFFECTS_FILE = DATA / "card_effects.json"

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
    standard: bool = False
    custom: bool = False


@cache
def catalog() -> Mapping[str, Printed]:
    """By name: the real cards in alphabetical order, then the blanks."""
    cards = [
        Printed(
            read_card(entry["effect"] | {"card": entry["name"], "cost": entry["cost"]}),
            entry["text"],
            entry["condition"],
            entry["standard"],
        )
        for entry in json.loads(EFFECTS_FILE.read_text(encoding="utf-8"))
    ]
    cards += [
        Printed(read_card(effect | {"card": f"Custom {kind}"}), text, custom=True)
        for kind, (text, effect) in _BLANKS.items()
    ]
    return {printed.card.name: printed for printed in cards}


def find_card(name: str) -> Printed:
    """The card of this name, whatever its case and spacing."""
    if printed := catalog().get(name):
        return printed
    for known, printed in catalog().items():
        if name_key(known) == name_key(name):
            return printed
    raise InputError(f"There is no card named {quoted(name)}; remove it and choose another.")
