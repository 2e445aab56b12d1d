"""Between a `Scenario`, which people read and write, and the `Position` that the rules play on.

A scenario's figures are the current ones. So what auras give is worked out here only to know what
will end with them, and is never added.
"""

from collections.abc import Container
from dataclasses import replace

from engine.board.cards import keywords as has
from engine.board.cards.definition import Definition, Kind
from engine.board.cards.effects import Improvised, improvise
from engine.board.cards.library import HERO, PLAIN_MINION, PLAIN_WEAPON, find
from engine.board.rules.game import Game
from engine.board.rules.position import MINE, THEIRS, Body, Position, printed
from engine.board.rules.triggers import aura_total, owed_to_auras, price, spell_damage
from engine.board.scenario import (
    ENEMY_HERO,
    FRIENDLY_HERO,
    FULL_HEALTH,
    MOST_MANA,
    MOST_POINTS,
    MOST_SPELL_DAMAGE,
    Card,
    Scenario,
    Side,
    Unit,
)

POWER = "power"


def position_of(scenario: Scenario, follow: Container[str] = ()) -> Position:
    """The units named in `follow` keep that name as a tag, wherever they move."""
    fixed = {effect.always for card in scenario.held for effect in card.effects}
    units = {
        name: _body(
            unit,
            HERO if name.endswith("hero") else PLAIN_MINION,
            THEIRS if name.startswith("e") else MINE,
        )._replace(tag=name if name in follow or name in fixed else "")
        for name, unit in scenario.units.items()
    }
    game = Game(
        Position(
            _unarmed(units[FRIENDLY_HERO], scenario.friendly.weapon),
            _unarmed(units[ENEMY_HERO], scenario.enemy.weapon),
            tuple(units[f"f{place}"] for place in range(len(scenario.friendly.minions))),
            tuple(units[f"e{place}"] for place in range(len(scenario.enemy.minions))),
            (*_gear(scenario.friendly, MINE), *_gear(scenario.enemy, THEIRS)),
            tuple(map(held_body, scenario.held)),
            scenario.mana,
            0,
            scenario.facts,
            tuple(find(name) for name in sorted(scenario.deck)),
        )
    )
    game.spell_damage = scenario.spell_damage - aura_total(game, "spell_damage", MINE)
    for unit, (attack, health, keywords) in owed_to_auras(game).items():
        body = game.bodies[unit]
        aura = attack, health, keywords & ~body.card.keywords
        game.change(unit, aura=aura, keywords=body.keywords | keywords)
    for unit, card in zip(game.hand, scenario.held, strict=True):
        if card.base_cost is None and card.cost != price(game, unit):
            game.change(unit, cost=card.cost + game.bodies[unit].cost - price(game, unit))
    return game.position()


def scenario_of(position: Position) -> Scenario:
    game = Game(position)
    return Scenario(
        _side(game, THEIRS),
        _side(game, MINE),
        spell_damage=min(spell_damage(game, MINE), MOST_SPELL_DAMAGE),
        hand=tuple(_card(game, unit) for unit in game.hand),
        mana=position.mana,
        deck=tuple(card.name for card in position.deck),
        facts=position.facts,
    )


def names(position: Position) -> list[str]:
    """The name of each id, as actions give it."""
    gear, ongoing = [], 0
    for body in position.gear:
        if body.side == MINE and body.card.kind not in (Kind.WEAPON, Kind.POWER):
            gear.append(f"o{ongoing}")
            ongoing += 1
        else:
            gear.append(POWER if body.side == MINE and body.card.kind is Kind.POWER else "")
    return [
        FRIENDLY_HERO,
        ENEMY_HERO,
        *(f"f{place}" for place in range(len(position.mine))),
        *(f"e{place}" for place in range(len(position.theirs))),
        *gear,
        *(f"h{place}" for place in range(len(position.hand))),
    ]


def held_body(card: Card) -> Body:
    body = printed(card.definition or improvise(replace(card, target=None, base_cost=None)))
    attack, health = card.buff
    return body._replace(
        attack=body.attack + attack,
        health=body.health + health,
        max_health=body.health + health,
        abilities=body.abilities + card.granted,
        cost=body.cost if card.base_cost is None else card.base_cost,
        answers=card.answers,
    )


def _body(unit: Unit, plain: Definition, side: int) -> Body:
    card = find(unit.abilities, plain.kind) if unit.abilities else plain
    keywords = sum(bit for name, bit in has.UNIT_KEYWORDS.items() if getattr(unit, name))
    keywords |= (has.ASLEEP if unit.rush else 0) | (has.GONE if unit.dead else 0)
    return Body(
        card,
        unit.attack,
        unit.health,
        unit.max_health or max(unit.health, FULL_HEALTH if plain is HERO else 0),
        keywords | (has.ENEMY if side == THEIRS else 0),
        unit.shield,
        unit.armor,
        unit.attacks,
        (() if unit.silenced else card.abilities) + unit.granted,
        card.cost if unit.cost is None else unit.cost,
        unit.fleeting,
        answers=unit.answers,
    )


def _unarmed(hero: Body, weapon: Unit | None) -> Body:
    if weapon is None:
        return hero
    windfury = has.WINDFURY if weapon.windfury else 0
    return hero._replace(attack=hero.attack - weapon.attack, keywords=hero.keywords | windfury)


def _gear(side: Side, owner: int) -> list[Body]:
    slots = [(side.weapon, PLAIN_WEAPON), (side.power, Definition("", Kind.POWER))]
    slots += [(unit, Definition("", Kind.SPELL)) for unit in side.ongoing]
    return [_body(unit, plain, owner) for unit, plain in slots if unit]


def _side(game: Game, side: int) -> Side:
    weapons, powers = game.gear_of(side, Kind.WEAPON), game.gear_of(side, Kind.POWER)
    gear = [unit for unit in game.gear if game.bodies[unit].side == side]
    return Side(
        _unit(game, side),
        tuple(_unit(game, unit) for unit in game.rows[side]),
        weapon=_unit(game, weapons[0]) if weapons else None,
        power=_unit(game, powers[0]) if powers else None,
        ongoing=tuple(_unit(game, unit) for unit in gear if unit not in weapons + powers),
    )


def _unit(game: Game, unit: int) -> Unit:
    body = game.bodies[unit]
    keywords = {name: bool(body.keywords & bit) for name, bit in has.UNIT_KEYWORDS.items()}
    keywords["rush"] &= keywords["asleep"]
    own = 0 if body.keywords & has.SILENCED else len(body.card.abilities)
    return Unit(
        health=body.health,
        armor=body.armor,
        shield=body.shield,
        attack=min(max(game.attack_of(unit), 0), MOST_POINTS),
        max_health=body.max_health,
        attacks=body.attacks,
        abilities=body.card.name,
        granted=body.abilities[own:],
        answers=body.answers,
        cost=None if body.cost == body.card.cost else min(max(body.cost, 0), MOST_MANA),
        fleeting=body.fleeting,
        dead=body.health <= 0,
        **keywords,
    )


def _card(game: Game, unit: int) -> Card:
    body = game.bodies[unit]
    card, fresh = body.card, printed(body.card)
    spelt = card.spelt if isinstance(card, Improvised) else None
    return replace(
        spelt or Card((), card.name, rewind=bool(card.keywords & has.REWIND), abilities=card.name),
        cost=min(price(game, unit), MOST_MANA),
        base_cost=body.cost,
        buff=(body.attack - fresh.attack, body.health - fresh.health),
        granted=body.abilities[len(card.abilities) :],
        answers=body.answers,
    )
