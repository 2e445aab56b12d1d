"""Damage, healing and attacks."""

from engine.board.cards import keywords as has
from engine.board.cards.definition import Kind
from engine.board.cards.language import Phrase, Term
from engine.board.rules.game import Game, Scope
from engine.board.rules.position import MINE, THEIRS
from engine.board.rules.triggers import (
    announce,
    aura_total,
    auras,
    refresh_auras,
    spell_damage,
)
from engine.board.rules.words.values import living, select, value
from engine.board.rules.words.vocabulary import verb
from engine.board.scenario import MOST_POINTS

_HEROES = (MINE, THEIRS)
_STRIKE = Phrase("strike")


@verb
def damage(game: Game, scope: Scope, who: Phrase, amount: Term) -> None:
    """Everyone is hit before anything reacts."""
    size = raised(game, scope, value(amount, game, scope))
    keywords = game.bodies[scope.source].keywords | scope.traits
    dealt = sum(hurt(game, scope.source, unit, size, keywords) for unit in living(who, game, scope))
    _steal_life(game, scope.source, keywords, dealt)


@verb
def let_boosted(game: Game, scope: Scope, amount: Term, *steps: Phrase) -> None:
    """The steps, with this number plus Spell Damage as their `amount`, which is raised no more."""
    size = raised(game, scope, value(amount, game, scope))
    game.then(scope._replace(amount=size, traits=0), *steps)


@verb
def overflow(game: Game, scope: Scope, who: Phrase, amount: Term, *steps: Phrase) -> None:
    """Damage, then the steps if it was more than enough, with the excess as their `amount`."""
    size = raised(game, scope, value(amount, game, scope))
    for unit in living(who, game, scope):
        if (excess := size - game.bodies[unit].health) > 0:
            game.then(scope._replace(amount=excess, traits=0), *steps)
        damage(game, scope._replace(it=unit, traits=0), Phrase("it"), size)


@verb
def destroy(game: Game, scope: Scope, who: Phrase) -> None:
    for unit in living(who, game, scope):
        game.change(unit, health=0, armor=0, shield=0)


@verb
def heal(game: Game, scope: Scope, who: Phrase, amount: Term) -> None:
    size = value(amount, game, scope) + aura_total(game, "healing", game.bodies[scope.source].side)
    size = _multiplied(game, scope, size)
    for unit in living(who, game, scope):
        _restore(game, scope.source, unit, size)


@verb
def gain_armor(game: Game, scope: Scope, amount: Term) -> None:
    hero, gain = game.bodies[scope.source].side, value(amount, game, scope)
    game.change(hero, armor=min(max(game.bodies[hero].armor + gain, 0), MOST_POINTS))
    if hero == MINE and gain > 0:
        game.note("armor_gained", gain)


def hurt(game: Game, source: int, unit: int, amount: int, keywords: int) -> int:
    """One hit. Returns the damage that was dealt."""
    body = game.bodies[unit]
    if amount <= 0 or body.keywords & has.IMMUNE:
        return 0
    if body.shield:
        game.change(unit, shield=body.shield - 1)
        if body.shield == 1:
            announce(game, "lost_shield", unit)
        return 0
    if unit in _HEROES:
        absorbed = min(body.armor, amount)
        health = body.health - amount + absorbed
        if game.listeners and _is_warded(game, unit, fatal=health <= 0):
            return 0
        # It may go below 0, because Lifesteal can still bring it back.
        game.change(unit, armor=body.armor - absorbed, health=health)
        if unit == MINE and absorbed < amount:
            game.note("hero_health_changed")
            game.note("hero_damaged")
    else:
        game.change(unit, health=0 if keywords & has.POISONOUS else max(body.health - amount, 0))
    if game.bodies[source].card.kind is Kind.SPELL and game.bodies[source].side == MINE:
        game.note("spell_damage_dealt", amount)
    if game.listeners:
        announce(game, "took_damage", unit, source, amount)
        announce(game, "dealt_damage", source, unit, amount)
    return amount


def _is_warded(game: Game, hero: int, fatal: bool) -> bool:
    """Whether a card takes this hit in the hero's stead, which uses it up."""
    for _, scope in auras(game, "absorb_hits"):
        if (ward := game.bodies[scope.source]).side == hero and ward.health > 0:
            game.change(scope.source, health=ward.health - 1)
            return True
    for _, scope in auras(game, "prevent_fatal_damage") if fatal else ():
        if game.bodies[scope.source].side == hero == THEIRS:
            game.change(scope.source, health=0)
            game.change(hero, keywords=game.bodies[hero].keywords | has.IMMUNE)
            return True
    return False


def raised(game: Game, scope: Scope, amount: int) -> int:
    """A figure after Spell Damage and whatever doubles it."""
    if scope.traits & has.BOOSTED:
        source = game.bodies[scope.source]
        own = (each.steps.args[0] for each in source.abilities if each.event == "own_spell_damage")
        amount += sum(own) + spell_damage(game, source.side)
    return _multiplied(game, scope, amount)


def _multiplied(game: Game, scope: Scope, amount: int) -> int:
    source = game.bodies[scope.source]
    if game.listeners and (scope.traits & has.BOOSTED or source.card.kind is Kind.POWER):
        for (test,), aura in auras(game, "doubles"):
            amount *= 2 if value(test, game, aura, scope.source) else 1
    return amount


def _steal_life(game: Game, source: int, keywords: int, dealt: int) -> None:
    if dealt and keywords & has.LIFESTEAL:
        _restore(game, source, game.bodies[source].side, dealt)


def _restore(game: Game, source: int, unit: int, amount: int) -> None:
    body = game.bodies[unit]
    if game.listeners and aura_total(game, "healing_harms", game.bodies[source].side):
        hurt(game, source, unit, amount, 0)
        return
    gain = min(amount, body.max_health - body.health)
    if gain > 0 and not body.keywords & has.GONE:
        game.change(unit, health=body.health + gain)
        if unit == MINE:
            game.note("hero_health_changed")
            game.note("hero_healed")
        announce(game, "healed", unit, source, gain)


def begin_attack(game: Game, attacker: int, defender: int) -> None:
    game.then(Scope(attacker, defender), _STRIKE)
    announce(game, "attacking", attacker, defender)


@verb
def fight(game: Game, scope: Scope, defender: Phrase, attacker: Phrase) -> None:
    """An attack that a card forces, which uses up none of the attacker's own."""
    for one, other in zip(
        living(attacker, game, scope), living(defender, game, scope), strict=False
    ):
        begin_attack(game, one, other)


@verb
def redirect(game: Game, scope: Scope, who: Phrase) -> None:
    """Give the attack that is under way a new defender."""
    for unit in select(who, game, scope):
        game.agenda = [
            (phrase, pending._replace(target=unit) if phrase is _STRIKE else pending)
            for phrase, pending in game.agenda
        ]


@verb
def strike(game: Game, scope: Scope) -> None:
    attacker, defender = scope.source, scope.target
    if not (game.alive(attacker) and game.alive(defender)):
        return
    refresh_auras(game)
    weapons = game.gear_of(attacker, Kind.WEAPON) if attacker in _HEROES else []
    mine, theirs = game.bodies[attacker].keywords, game.bodies[defender].keywords
    if mine & has.STEALTH:
        game.change(attacker, keywords=mine & ~has.STEALTH)
    for weapon in weapons:
        mine |= game.bodies[weapon].keywords
    harmless = defender in _HEROES or mine & has.IMMUNE_WHILE_ATTACKING
    answer = 0 if harmless else game.attack_of(defender)
    dealt = hurt(game, attacker, defender, game.attack_of(attacker), mine)
    taken = hurt(game, defender, attacker, answer, theirs)
    _steal_life(game, attacker, mine, dealt)
    _steal_life(game, defender, theirs, taken)
    for weapon in weapons:
        game.change(weapon, health=max(game.bodies[weapon].health - 1, 0))
    if game.bodies[attacker].side == MINE:
        game.note("attacks")
    if attacker == MINE:
        game.note("hero_attacked")
    announce(game, "after_attack", attacker, defender)
