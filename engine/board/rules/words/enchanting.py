"""The words that change a card where it stands."""

from engine.board.cards import keywords as has
from engine.board.cards.definition import Kind
from engine.board.cards.language import Ability, Phrase, Term
from engine.board.rules.game import Game, Scope
from engine.board.rules.position import MINE
from engine.board.rules.triggers import bits, fire_own, refresh_auras
from engine.board.rules.words.values import living, select, value
from engine.board.rules.words.vocabulary import verb
from engine.board.scenario import MOST_POINTS


@verb
def buff(game: Game, scope: Scope, who: Phrase, attack: Term, health: Term = 0) -> None:
    more_attack, more_health = value(attack, game, scope), value(health, game, scope)
    for unit in living(who, game, scope):
        body = game.bodies[unit]
        least = 0 if body.card.kind is Kind.MINION else -MOST_POINTS
        game.change(
            unit,
            attack=_within(least, body.attack + more_attack),
            health=_within(0, body.health + more_health),
            max_health=_within(1, body.max_health + more_health),
        )


@verb
def buff_this_turn(game: Game, scope: Scope, who: Phrase, attack: Term) -> None:
    more = value(attack, game, scope)
    for unit in living(who, game, scope):
        body = game.bodies[unit]
        gain = _within(min(body.attack, 0), body.attack + more) - body.attack
        game.change(unit, attack=body.attack + gain, fleeting=body.fleeting + gain)


@verb
def set_attack(game: Game, scope: Scope, who: Phrase, attack: Term) -> None:
    for unit in living(who, game, scope):
        new = value(attack, game, scope, unit) + game.bodies[unit].aura[0]
        game.change(unit, attack=_within(0, new), fleeting=0)


@verb
def set_health(game: Game, scope: Scope, who: Phrase, health: Term) -> None:
    """A hero keeps a maximum that is higher."""
    for unit in living(who, game, scope):
        body, new = game.bodies[unit], value(health, game, scope, unit)
        new = _within(0, new + body.aura[1]) if new else 0
        least = body.max_health if body.card.kind is Kind.HERO else 1
        game.change(unit, health=new, max_health=max(new, least))


@verb
def set_stats(game: Game, scope: Scope, who: Phrase, attack: Term, health: Term) -> None:
    for unit in living(who, game, scope):
        stats = value(attack, game, scope, unit), value(health, game, scope, unit)
        set_attack(game, scope._replace(it=unit), Phrase("it"), stats[0])
        set_health(game, scope._replace(it=unit), Phrase("it"), stats[1])


@verb
def give(game: Game, scope: Scope, who: Phrase, *keywords: Phrase) -> None:
    given = bits(*keywords)
    for unit in living(who, game, scope):
        body = game.bodies[unit]
        set_keywords(game, unit, body.keywords | given & ~has.SHIELD)
        shield = max(body.shield, 1) if given & has.SHIELD else body.shield
        game.change(unit, shield=shield, aura=(*body.aura[:2], body.aura[2] & ~given))


@verb
def take_away(game: Game, scope: Scope, who: Phrase, *keywords: Phrase) -> None:
    taken = bits(*keywords)
    for unit in living(who, game, scope):
        set_keywords(game, unit, game.bodies[unit].keywords & ~taken)
        if taken & has.SHIELD:
            game.change(unit, shield=0)


@verb
def freeze(game: Game, scope: Scope, who: Phrase) -> None:
    give(game, scope, who, Phrase("frozen"))


@verb
def silence(game: Game, scope: Scope, who: Phrase) -> None:
    """A minion with no name keeps its figures, since its printed ones are not known."""
    for unit in living(who, game, scope):
        body = game.bodies[unit]
        set_keywords(game, unit, body.keywords & ~has.SILENCEABLE | has.SILENCED)
        game.change(unit, shield=0, abilities=(), aura=(*body.aura[:2], 0))
        if body.card.health and body.card.kind is Kind.MINION:
            most = body.card.health + body.aura[1]
            health = min(body.health + max(most - body.max_health, 0), most)
            attack = body.card.attack + body.aura[0]
            game.change(unit, attack=attack, health=health, max_health=most, fleeting=0)
    refresh_auras(game)


@verb
def enchant(game: Game, scope: Scope, who: Phrase, trigger: Phrase, *steps: Phrase) -> None:
    ability = Ability.upon(trigger, steps[0] if len(steps) == 1 else Phrase("do", *steps))
    for unit in living(who, game, scope):
        game.change(unit, abilities=(*game.bodies[unit].abilities, ability))
        game.listen(unit)


@verb
def reprice_next(game: Game, scope: Scope, test: Phrase, price: Term) -> None:
    if game.bodies[scope.source].side == MINE:
        new = Phrase("+", price, 0)  # an ability holds a phrase, and the price may be a number
        enchant(game, scope, Phrase("my_hero"), Phrase("next_card", test), new)


@verb
def change_cost(game: Game, scope: Scope, who: Phrase, cost: Term) -> None:
    for unit in select(who, game, scope):
        game.change(unit, cost=max(value(cost, game, scope, unit), 0))


@verb
def refresh(game: Game, scope: Scope, who: Phrase) -> None:
    """Let it attack, or be used, once more."""
    for unit in living(who, game, scope):
        game.change(unit, attacks=max(game.bodies[unit].attacks, 1))


@verb
def trigger(game: Game, scope: Scope, who: Phrase, event: str) -> None:
    for unit in select(who, game, scope):
        fire_own(game, unit, event)


def set_keywords(game: Game, unit: int, keywords: int) -> None:
    body = game.bodies[unit]
    attacks = body.attacks
    # One that was entered with no attack left may be asleep, so Windfury gives it none.
    if keywords & ~body.keywords & has.WINDFURY and (attacks or body.keywords & has.ATTACKED):
        attacks += 1
    elif body.keywords & ~keywords & has.WINDFURY and (attacks > 1 or keywords & has.ATTACKED):
        attacks = max(attacks - 1, 0)
    game.change(unit, keywords=keywords, attacks=attacks)


def _within(least: int, number: int) -> int:
    return min(max(number, least), MOST_POINTS)
