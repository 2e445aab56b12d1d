"""The words for who and how much: reading a game without changing it."""

import operator
from collections.abc import Callable

from engine.board.cards.definition import Kind
from engine.board.cards.keywords import DORMANT, GONE, KEYWORDS
from engine.board.cards.language import Phrase, Term
from engine.board.rules.game import Game, Scope
from engine.board.rules.position import MINE, NOBODY

TYPES = frozenset(
    {
        *("beast", "demon", "draenei", "dragon", "elemental", "mech"),
        *("murloc", "naga", "pirate", "quilboar", "totem", "undead"),
    }
)
TAGS = TYPES | frozenset(
    {
        *("arcane", "fel", "fire", "frost", "holy", "nature"),
        *("shadow", "legendary", "outcast", "battlecry", "combo", "secret", "neutral"),
        *("demonhunter", "druid", "hunter", "mage", "paladin", "priest", "rogue"),
        *("shaman", "warlock", "warrior"),
    }
)
"""What a card is, as the card table tags it."""

POOLS = {
    # Each is a list of (enemy side?, minions?), enemies first.
    "my_hero": ((False, False),),
    "enemy_hero": ((True, False),),
    "heroes": ((True, False), (False, False)),
    "my_minions": ((False, True),),
    "enemy_minions": ((True, True),),
    "minions": ((True, True), (False, True)),
    "friends": ((False, False), (False, True)),
    "enemies": ((True, False), (True, True)),
    "characters": ((True, False), (True, True), (False, False), (False, True)),
}
GEAR = {
    "my_weapon": (False, Kind.WEAPON),
    "enemy_weapon": (True, Kind.WEAPON),
    "my_power": (False, Kind.POWER),
    "my_locations": (False, Kind.LOCATION),
    "enemy_locations": (True, Kind.LOCATION),
    "my_spells": (False, Kind.SPELL),
    "enemy_spells": (True, Kind.SPELL),
}
_ONE_UNIT = frozenset({"self", "target", "it", "my_hero", "enemy_hero", "picked"})

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "min": min,
    "max": max,
}
_FIGURES: dict[str, Callable[[Game, int], int]] = {
    "attack": Game.attack_of,
    "health": lambda game, unit: max(game.bodies[unit].health, 0),
    "max_health": lambda game, unit: game.bodies[unit].max_health,
    "armor": lambda game, unit: game.bodies[unit].armor,
    "cost": lambda game, unit: game.bodies[unit].cost,
    "overload": lambda game, unit: game.bodies[unit].card.overload,
    "shield": lambda game, unit: game.bodies[unit].shield,
    "damaged": lambda game, unit: game.bodies[unit].health < game.bodies[unit].max_health,
    "dead": lambda game, unit: game.bodies[unit].health <= 0,
    "deathrattle": lambda game, unit: _has(game, unit, "deathrattle"),
    "end_of_turn": lambda game, unit: _has(game, unit, "end_of_turn"),
}
_KINDS = {kind.value: kind for kind in Kind}


def select(who: Phrase, game: Game, scope: Scope) -> list[int]:
    """The ids that a phrase names. The dying are among them until deaths resolve."""
    word, bodies = who.word, game.bodies
    side = bodies[scope.source].side
    if word in POOLS:
        return [
            unit
            for enemy, minions in POOLS[word]
            for unit in (game.rows[side ^ enemy] if minions else (side ^ enemy,))
            if not bodies[unit].keywords & (GONE | DORMANT)
        ]
    match word:
        case "self":
            return [scope.source]
        case "target" | "chosen":
            return [] if scope.target == NOBODY else [scope.target]
        case "it":
            return [] if scope.it == NOBODY else [scope.it]
        case "picked":
            return list(scope.picked)
        case "where":
            pool, test = who.args
            return [unit for unit in select(pool, game, scope) if value(test, game, scope, unit)]
        case "hand":
            return game.hand[:] if side == MINE else []
        case "tagged":
            return [unit for unit, body in enumerate(bodies) if body.tag == who.args[0]]
        case "union":
            return list(dict.fromkeys(u for pool in who.args for u in select(pool, game, scope)))
        case "adjacent" | "right_of":
            centre, gap = who.args if len(who.args) == 2 else (who.args[0], 1)
            offsets = (-gap, gap) if word == "adjacent" else (gap,)
            return [u for unit in select(centre, game, scope) for u in _beside(game, unit, offsets)]
        case "nth":
            return select(who.args[0], game, scope)[who.args[1] :][:1]
        case "edges":
            units = select(who.args[0], game, scope)
            return units[:1] + units[1:][-1:]
        case "lowest" | "highest":
            pool, figure = who.args
            figures = {unit: value(figure, game, scope, unit) for unit in living(pool, game, scope)}
            extreme = (min if word == "lowest" else max)(figures.values(), default=0)
            return [unit for unit in figures if figures[unit] == extreme]
    enemy, kind = GEAR[word]
    return game.gear_of(side ^ enemy, kind)


def living(who: Phrase, game: Game, scope: Scope) -> list[int]:
    return [unit for unit in select(who, game, scope) if game.alive(unit)]


def value(term: Term, game: Game, scope: Scope, unit: int = NOBODY) -> int:
    """A number or a truth. In a filter, `unit` is the one being tested."""
    if isinstance(term, int):
        return term
    word, args = term.word, term.args
    if word in _ARITHMETIC:
        left, right = value(args[0], game, scope, unit), value(args[1], game, scope, unit)
        return _ARITHMETIC[word](left, right)
    if word in _FIGURES:
        units = select(args[0], game, scope) if args else [unit]
        return sum(_FIGURES[word](game, each) for each in units)
    if word in KEYWORDS:
        return bool(game.bodies[unit].keywords & KEYWORDS[word])
    if word in TAGS:
        return word in game.bodies[unit].card.tags
    if word in _KINDS:
        return game.bodies[unit].card.kind is _KINDS[word]
    if word in _ONE_UNIT and unit != NOBODY:
        return unit in select(term, game, scope)
    source = game.bodies[scope.source]
    match word:
        case "and":
            return all(value(arg, game, scope, unit) for arg in args)
        case "or":
            return any(value(arg, game, scope, unit) for arg in args)
        case "not":
            return not value(args[0], game, scope, unit)
        case "if":
            return value(args[1 if value(args[0], game, scope, unit) else 2], game, scope, unit)
        case "friendly":
            return game.bodies[unit].side == source.side
        case "enemy":
            return game.bodies[unit].side != source.side
        case "other":
            return unit != scope.source
        case "named":
            return any(name in game.bodies[unit].card.name for name in args)
        case "kin":
            kinds = (game.bodies[each].card.tags & TYPES for each in select(args[0], game, scope))
            return any(kind & game.bodies[unit].card.tags for kind in kinds)
        case "amount" | "price":
            return scope.amount
        case "my_turn":
            return source.side == MINE
        case "mana":
            return game.mana
        case "count":
            return len(living(args[0], game, scope))
        case "noted":
            return _noted(args[0], game, scope)
        case "ask":
            return dict(source.answers).get(args[0], 0) + _noted(args[0], game, scope)
        case "holding":
            held = select(Phrase("where", Phrase("hand"), args[1]), game, scope)
            return dict(source.answers).get(args[0], 0) or bool(set(held) - {scope.source})
    return len(select(term, game, scope))


def _has(game: Game, unit: int, event: str) -> bool:
    return any(ability.event == event for ability in game.bodies[unit].abilities)


def _noted(fact: str, game: Game, scope: Scope) -> int:
    """The facts are those of the player whose turn it is."""
    return dict(game.facts).get(fact, 0) if game.bodies[scope.source].side == MINE else 0


def _beside(game: Game, unit: int, offsets: tuple[int, ...]) -> list[int]:
    """The dead leave no gap, but the Dormant keep a place."""
    bodies = game.bodies
    row = [u for u in game.rows[bodies[unit].side] if u == unit or not bodies[u].keywords & GONE]
    if unit not in row:
        return []
    places = (row.index(unit) + offset for offset in offsets)
    beside = (row[place] for place in places if 0 <= place < len(row))
    return [each for each in beside if not bodies[each].keywords & DORMANT]
