"""Cards in play that react to events, and those that act for as long as they stay."""

from collections.abc import Iterator
from typing import Any

from engine.board.cards.definition import Kind
from engine.board.cards.keywords import BOOSTED, DORMANT, GONE, KEYWORDS
from engine.board.cards.language import Phrase
from engine.board.rules.game import Game, Scope
from engine.board.rules.position import MINE, NOBODY, THEIRS
from engine.board.rules.words.values import living, value
from engine.board.scenario import MOST_POINTS

MOST_TRIGGERS = 300
"""In one move. Past it nothing more reacts, which ends any loop."""
CAPPED = "capped"
"""The fact that a move met `MOST_TRIGGERS`."""

_OF_OTHERS = frozenset({"playing", "played", "summoned"})
_WHILE_DORMANT = frozenset({"used_power"})
_NO_AURA = (0, 0, 0)


def announce(game: Game, event: str, subject: int, target: int = NOBODY, amount: int = 0) -> None:
    """Queue whatever reacts, to resolve when the current step has."""
    for unit in game.listeners:
        body = game.bodies[unit]
        for ability in body.abilities:
            if ability.event != event or body.keywords & GONE:
                continue
            sleeping = body.keywords & DORMANT and event not in _WHILE_DORMANT
            waiting = body.side == MINE and "secret" in body.card.tags
            if sleeping or waiting or (unit == subject and event in _OF_OTHERS):
                continue
            traits = BOOSTED if body.card.kind is Kind.SPELL else 0
            scope = Scope(unit, target, subject, amount, traits=traits)
            if value(ability.test, game, scope, subject):
                fire(game, ability.steps, scope)


def fire_own(game: Game, unit: int, event: str) -> None:
    """Queue one card's Deathrattles, or its end-of-turn effects."""
    for ability in game.bodies[unit].abilities:
        if ability.event == event:
            for _ in range(times(game, event, unit)):
                fire(game, ability.steps, Scope(unit))


def fire(game: Game, steps: Phrase, scope: Scope) -> None:
    game.triggers_fired += 1
    if game.triggers_fired <= MOST_TRIGGERS:
        game.triggered.append((steps, scope))
    elif (CAPPED, 1) not in game.facts:
        game.facts = tuple(sorted([*game.facts, (CAPPED, 1)]))


def times(game: Game, event: str, unit: int) -> int:
    """2 if an aura repeats this event for this card, else 1."""
    for (repeated, test), scope in auras(game, "twice"):
        if repeated == event and value(test, game, scope, unit):
            return 2
    return 1


def auras(game: Game, word: str) -> Iterator[tuple[tuple[Any, ...], Scope]]:
    """The arguments of each aura of this kind that is in force."""
    for unit in game.listeners:
        body = game.bodies[unit]
        for ability in body.abilities:
            if ability.event == "aura" and not body.keywords & (GONE | DORMANT):
                yield from _in_force(ability.steps, word, game, Scope(unit))


def _in_force(
    phrase: Phrase, word: str, game: Game, scope: Scope
) -> Iterator[tuple[tuple[Any, ...], Scope]]:
    if phrase.word == word:
        yield phrase.args, scope
    elif phrase.word == "do" or (phrase.word == "when" and value(phrase.args[0], game, scope)):
        for each in phrase.args if phrase.word == "do" else phrase.args[1:]:
            yield from _in_force(each, word, game, scope)


def aura_total(game: Game, word: str, side: int) -> int:
    """The sum of a side's auras of one number, such as Spell Damage."""
    return sum(
        value(amount, game, scope)
        for (amount,), scope in auras(game, word)
        if game.bodies[scope.source].side == side
    )


def spell_damage(game: Game, side: int) -> int:
    unexplained = game.spell_damage if side == MINE else 0
    return max(unexplained + aura_total(game, "spell_damage", side), 0)


def owed_to_auras(game: Game) -> dict[int, tuple[int, int, int]]:
    """The Attack, Health and keywords that auras give each unit as things stand."""
    owed: dict[int, tuple[int, int, int]] = {}
    for (who, attack, health, *keywords), scope in auras(game, "boost"):
        more = value(attack, game, scope), value(health, game, scope)
        for unit in living(who, game, scope):
            had = owed.get(unit, _NO_AURA)
            owed[unit] = had[0] + more[0], had[1] + more[1], had[2] | bits(*keywords)
    return owed


def refresh_auras(game: Game) -> None:
    if not game.listeners:
        return
    owed = owed_to_auras(game)
    for unit in (MINE, THEIRS, *game.rows[MINE], *game.rows[THEIRS], *game.gear):
        body = game.bodies[unit]
        attack, health, keywords = owed.get(unit, _NO_AURA)
        had_attack, had_health, had_keywords = body.aura
        own = body.keywords & ~had_keywords
        aura = attack, health, keywords & ~own
        if aura != body.aura and body.health > 0:
            most = min(max(body.max_health + health - had_health, 1), MOST_POINTS)
            game.change(
                unit,
                attack=body.attack + attack - had_attack,
                health=min(body.health + max(health - had_health, 0), most),
                max_health=most,
                keywords=own | keywords,
                aura=aura,
            )


def price(game: Game, unit: int) -> int:
    """What a card in hand, or a Hero Power, costs now."""
    body = game.bodies[unit]
    cost = body.cost
    if body.card.costs:
        cost = value(body.card.costs, game, Scope(unit, amount=cost))
    if game.listeners:
        changes = list(auras(game, "reprice"))
        changes += [
            ((each.test, each.steps), Scope(MINE))
            for each in game.bodies[MINE].abilities
            if each.event == "next_card"
        ]
        for (test, new), scope in changes:
            if value(test, game, scope, unit):
                cost = value(new, game, scope._replace(amount=cost))
    return max(cost, 0)


def bits(*keywords: Phrase) -> int:
    return sum(KEYWORDS[keyword.word] for keyword in keywords)
