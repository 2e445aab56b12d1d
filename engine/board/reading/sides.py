"""One side of the board from plain data. A card's name supplies whatever is left out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine.board.cards.definition import Definition, Kind
from engine.board.cards.keywords import KEYWORDS, SHIELD, UNIT_KEYWORDS
from engine.board.cards.library import PLAIN_MINION, PLAIN_WEAPON, find, questions
from engine.board.reading.fields import Fields, checked, flag, items, whole
from engine.board.rules.position import Body
from engine.board.scenario import MOST_POINTS, Side, Unit, check_range
from engine.errors import InputError, quoted

LABELS = ("id", "card", "name")

_LONGEST_NAME = 100
MOST_ONGOING = 12
_HERO = ("armor", "immune", "shield", "attack", "attacks", "max_health", "frozen")
_SIDE = (*_HERO, "minions", "weapon", "power", "ongoing", *LABELS)
_FIGURES = ("health", "attack", "max_health", "attacks", "shield")
_MINION = (*_FIGURES, *UNIT_KEYWORDS, "abilities", "answers", *LABELS)
_WEAPON_KEYWORDS = ("poisonous", "lifesteal", "windfury", "immune_while_attacking")
_WEAPON = ("attack", "durability", *_WEAPON_KEYWORDS, "answers", *LABELS)


def read_side(entry: object) -> Side:
    fields = checked(entry, "A side", ("hero",), _SIDE)
    weapon = None if fields.get("weapon") is None else read_weapon(fields["weapon"])
    hero = Unit(
        whole(fields, "hero"),
        whole(fields, "armor"),
        _shield(fields, 0),
        flag(fields, "immune"),
        attack=whole(fields, "attack", weapon.attack if weapon else 0),
        max_health=whole(fields, "max_health") if "max_health" in fields else None,
        attacks=whole(fields, "attacks", 2 if weapon and weapon.windfury else 1),
        frozen=flag(fields, "frozen"),
    )
    ongoing = items(fields, "ongoing")
    check_range("The number of ongoing cards", len(ongoing), 0, MOST_ONGOING)
    return Side(
        hero,
        tuple(map(read_minion, items(fields, "minions"))),
        weapon,
        None if fields.get("power") is None else read_gear(fields["power"], Kind.POWER),
        tuple(read_gear(each, Kind.SPELL) for each in ongoing),
    )


def read_minion(entry: object) -> Unit:
    fields = checked(entry, "A minion", (), _MINION)
    card = _card(fields.get("abilities"), Kind.MINION) or PLAIN_MINION
    if not card.health:
        checked(fields, f"The minion {quoted(card.name)}" if card.name else "A minion", ("health",))
    health = whole(fields, "health", card.health)
    printed = 0 if flag(fields, "silenced") else card.keywords
    keywords = _keywords(fields, printed & ~KEYWORDS["rush"] & ~KEYWORDS["dormant"])
    attacks = whole(fields, "attacks", 2 if keywords["windfury"] else 1)
    keywords["windfury"] |= attacks > 1 and "windfury" not in fields
    most = max(health, card.health) if card.name else None
    return Unit(
        health,
        shield=_shield(fields, printed),
        attack=whole(fields, "attack", card.attack),
        max_health=whole(fields, "max_health") if "max_health" in fields else most,
        attacks=attacks,
        abilities=card.name,
        answers=read_answers(fields, card),
        **keywords,
    )


def with_auras(side: Side, fields: Fields, row: Sequence[Body]) -> Side:
    """A figure that was left to a minion's card is the printed one plus what auras give."""
    minions = []
    for unit, given, body in zip(side.minions, fields.get("minions", ()), row, strict=True):
        attack, health, _ = body.aura if body.card.health else (0, 0, 0)
        shown = {
            "attack": max(unit.attack + attack, 0),
            "health": unit.health + health,
            "max_health": max(unit.health, body.card.health + health),
        }
        left_out: dict[str, Any] = {key: shown[key] for key in shown if key not in given}
        if "max_health" in given:
            left_out.pop("health", None)
        minions.append(replace(unit, **left_out) if attack or health else unit)
    return replace(side, minions=tuple(minions))


def read_answers(fields: Fields, card: Definition) -> tuple[tuple[str, int], ...]:
    given = checked(fields.get("answers", {}), "“answers”")
    answers = {}
    for key, answer in given.items():
        if key not in card.questions:
            asks = ", ".join(card.questions) or "nothing"
            raise InputError(f"This card does not ask {quoted(key)}; it asks {asks}.")
        answers[key] = int(answer) if isinstance(answer, bool) else whole(given, key)
        check_range(f"The answer to “{key}”", answers[key], 0, questions()[key].most)
    return tuple(sorted(answers.items()))


def card_name(name: object) -> str:
    if not isinstance(name, str) or not name.strip() or len(name) > _LONGEST_NAME:
        raise InputError(f"{quoted(name)} is not the name of a card.")
    return name.strip()


def read_weapon(entry: object) -> Unit:
    fields = checked(entry, "A weapon", (), _WEAPON)
    card = _card(fields.get("name"), Kind.WEAPON) or PLAIN_WEAPON
    if not card.health:
        checked(fields, "A weapon", ("attack", "durability"))
    durability = whole(fields, "durability", card.health)
    check_range("Durability", durability, 1, MOST_POINTS)
    return Unit(
        durability,
        attack=whole(fields, "attack", card.attack),
        abilities=card.name,
        answers=read_answers(fields, card),
        **_keywords(fields, card.keywords),
    )


def read_gear(entry: object, kind: Kind) -> Unit:
    """A Hero Power, a location or a lasting spell: its name, alone or with what has changed."""
    fields = checked(
        entry if isinstance(entry, Mapping) else {"name": entry},
        "A Hero Power" if kind is Kind.POWER else "An ongoing card",
        ("name",),
        ("cost", "durability", "used", "answers"),
    )
    card = find(card_name(fields["name"]), kind)
    return Unit(
        whole(fields, "durability", card.health or 1),
        attacks=0 if flag(fields, "used") else 1,
        abilities=card.name,
        answers=read_answers(fields, card),
        cost=whole(fields, "cost") if "cost" in fields else None,
        **_keywords({}, card.keywords),
    )


def _card(name: object, kind: Kind) -> Definition | None:
    return None if name is None else find(card_name(name), kind)


def _keywords(fields: Fields, printed: int) -> dict[str, Any]:
    return {
        name: flag(fields, name) if name in fields else bool(printed & bit)
        for name, bit in UNIT_KEYWORDS.items()
    }


def _shield(fields: Fields, printed: int) -> int:
    shield = fields.get("shield", bool(printed & SHIELD))
    return int(shield) if isinstance(shield, bool) else whole(fields, "shield")
