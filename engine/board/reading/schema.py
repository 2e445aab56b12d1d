"""A scenario from plain data, such as parsed JSON. docs/board-clear.md has the schema."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.board.cards.keywords import REWIND
from engine.board.cards.library import find
from engine.board.reading.fields import Fields, about, checked, flag, items, text, whole, word
from engine.board.reading.sides import LABELS, card_name, read_answers, read_side, with_auras
from engine.board.rules.conversion import position_of
from engine.board.rules.position import printed
from engine.board.scenario import (
    FULL_MANA,
    MOST_POINTS,
    Card,
    Effect,
    Op,
    Pick,
    Pool,
    Scenario,
    Side,
    check_range,
)
from engine.errors import InputError

_NEEDED = {
    Op.SPLIT: ("n", "pool"),
    Op.VOLLEY: ("n", "damage", "pool"),
    Op.DISTINCT: ("n", "damage", "pool"),
    Op.AREA: ("damage", "pool"),
    Op.TARGET: ("damage",),
    Op.DESTROY: (),
}
_OPTIONAL = {
    Op.SPLIT: (),
    Op.VOLLEY: ("pick",),
    Op.DISTINCT: ("pick",),
    Op.AREA: ("pick", "repeat_on_death"),
    Op.TARGET: ("always", "adjacent", "others", "pool"),
    Op.DESTROY: ("pool", "n", "keep", "pick"),
}
_PICKS = {
    Op.VOLLEY: Pick.LOWEST,
    Op.DISTINCT: Pick.UNTARGETED,
    Op.AREA: Pick.EDGES,
    Op.DESTROY: Pick.TARGET,
}
_ANY_EFFECT = ("op", "times", "spell", "poisonous")
_NAMED = ("cost", "attack", "health", "unit", "choice", "answers")
_CARD = ("id", "card", "cost", "rewind", "aim", "unit", "then")


def read_scenario(mapping: Mapping[str, Any]) -> Scenario:
    """Check a scenario and freeze it.

    A misspelt field of a side or an effect is refused, since ignoring it would change the odds.
    Extra fields at the top, such as notes, are ignored.
    """
    fields = checked(mapping, "A scenario", needed=("enemy",))
    with about("Enemy side"):
        enemy = read_side(fields["enemy"])
    with about("Friendly side"):
        friendly = Side() if fields.get("friendly") is None else read_side(fields["friendly"])
    scenario = Scenario(
        enemy,
        friendly,
        _cards(fields, "effects"),
        whole(fields, "spell_damage"),
        hand=None if fields.get("hand") is None else _cards(fields, "hand"),
        mana=whole(fields, "mana", FULL_MANA),
        deck=tuple(find(card_name(name)).name for name in items(fields, "deck")),
    )
    if not (enemy.cards_in_play or friendly.cards_in_play):
        return scenario
    position = position_of(scenario)
    scenario = replace(
        scenario,
        enemy=with_auras(enemy, fields["enemy"], position.theirs),
        friendly=with_auras(friendly, fields.get("friendly") or {}, position.mine),
    )
    return scenario if "spell_damage" in fields else with_spell_damage_in_play(scenario)


def with_spell_damage_in_play(scenario: Scenario) -> Scenario:
    """With the Spell Damage that my named cards give."""
    if not scenario.friendly.cards_in_play:
        return scenario
    unexplained = position_of(scenario).spell_damage
    return replace(scenario, spell_damage=scenario.spell_damage - unexplained)


def _cards(fields: Fields, key: str) -> tuple[Card, ...]:
    cards = []
    for place, entry in enumerate(items(fields, key), start=1):
        with about(f"Card {place}"):
            cards.append(read_card(entry))
    return tuple(cards)


def read_card(entry: object) -> Card:
    """One entry of `effects` or `hand`: a real card under `play`, or an effect."""
    fields = checked(entry, "A card")
    card = _real_card(fields) if "play" in fields else _spelt_card(fields)
    unread = card.definition and not card.definition.modelled_in_hand
    if card.target is not None and not card.aimed and not unread:
        raise InputError("This card takes no target; remove “unit”.")
    return card


def _real_card(fields: Fields) -> Card:
    checked(fields, "A named card", ("play",), (*_NAMED, *LABELS))
    card = find(card_name(fields["play"]))
    fresh = printed(card)
    attack, health = whole(fields, "attack", fresh.attack), whole(fields, "health", fresh.health)
    check_range("Attack", attack, 0, MOST_POINTS)
    check_range("Health", health, 1, MOST_POINTS)
    return Card(
        effects=(),
        name=card.name,
        cost=whole(fields, "cost", card.cost),
        rewind=bool(card.keywords & REWIND),
        target=text(fields, "unit"),
        abilities=card.name,
        choice=whole(fields, "choice"),
        answers=read_answers(fields, card),
        buff=(attack - fresh.attack, health - fresh.health),
        base_cost=None if "cost" in fields else card.cost,
    )


def _spelt_card(fields: Fields) -> Card:
    """A card that does several things lists the rest under `then`."""
    first = {key: value for key, value in fields.items() if key not in _CARD}
    return Card(
        effects=tuple(map(_effect, [first, *items(fields, "then")])),
        name=str(fields.get("card") or ""),
        cost=whole(fields, "cost"),
        rewind=flag(fields, "rewind"),
        aim=word(fields, "aim", list(Pool), Pool.ALL_CHARACTERS),
        target=text(fields, "unit"),
    )


def _effect(entry: object) -> Effect:
    op = word(checked(entry, "An effect", needed=("op",)), "op", list(Op), Op.SPLIT)
    fields = checked(entry, f"The {op} effect", _NEEDED[op], (*_OPTIONAL[op], *_ANY_EFFECT))
    pick = word(fields, "pick", [Pick.RANDOM, *([_PICKS[op]] if op in _PICKS else [])], Pick.RANDOM)
    ways = [pick is Pick.TARGET, *("pool" in fields and key in fields for key in ("n", "keep"))]
    if op is Op.DESTROY and sum(ways) != 1:
        raise InputError("The destroy effect needs a “pool” with either “n” or “keep”.")
    return Effect(
        op,
        pool=word(fields, "pool", list(Pool), Pool.ENEMIES),
        n=whole(fields, "n", 1),
        damage=_damage(fields.get("damage", 1)),
        pick=pick,
        waves=whole(fields, "repeat_on_death") or 1,
        always=text(fields, "always"),
        adjacent=whole(fields, "adjacent"),
        others=whole(fields, "others"),
        keep=whole(fields, "keep") if "keep" in fields else None,
        times=whole(fields, "times", 1),
        spell=flag(fields, "spell"),
        poisonous=flag(fields, "poisonous"),
    )


def _damage(damage: object) -> tuple[int, int]:
    rolls = damage if isinstance(damage, list | tuple) and len(damage) == 2 else (damage, damage)
    low, high = (whole({"damage": roll}, "damage") for roll in rolls)
    return low, high
