"""Damage, healing, attacks and deaths."""

from engine.board.cards import keywords as has
from engine.board.cards.definition import Kind
from engine.board.cards.language import Phrase, Term, step
from engine.board.cards.library import PLAIN_MINION
from engine.board.rules.enchanting import set_keywords
from engine.board.rules.flow import DEATHS
from engine.board.rules.game import Game, Scope
from engine.board.rules.position import MINE, THEIRS, printed
from engine.board.rules.triggers import (
    announce,
    aura_total,
    auras,
    fire_own,
    refresh_auras,
    spell_damage,
)
from engine.board.rules.values import living, select, value
from engine.board.rules.vocabulary import verb
from engine.board.rules.zones import arrive
from engine.board.scenario import MOST_POINTS

_HEROES = (MINE, THEIRS)
_STRIKE = Phrase("strike")
_BURY = Phrase("bury")
_RETURN = Phrase("return_reborn")


@verb
def damage(game: Game, scope: Scope, who: Phrase, amount: Term) -> None:
    """Everyone is hit before anything reacts."""
    size = _boosted(game, scope, value(amount, game, scope))
    keywords = game.bodies[scope.source].keywords | scope.traits
    dealt = sum(hurt(game, scope.source, unit, size, keywords) for unit in living(who, game, scope))
    _steal_life(game, scope.source, keywords, dealt)


@verb
def let_boosted(game: Game, scope: Scope, amount: Term, *steps: Phrase) -> None:
    """The steps, with this number plus Spell Damage as their `amount`, which is raised no more."""
    size = _boosted(game, scope, value(amount, game, scope))
    game.then(scope._replace(amount=size, traits=0), *steps)


@verb
def missiles(game: Game, scope: Scope, pool: Phrase, count: Term) -> None:
    """Spell Damage adds missiles, not damage to each."""
    missile = step("damage", Phrase("random", pool), 1)
    count = _boosted(game, scope, value(count, game, scope))
    game.agenda += [(missile, scope._replace(traits=scope.traits & ~has.BOOSTED))] * count


@verb
def overflow(game: Game, scope: Scope, who: Phrase, amount: Term, *steps: Phrase) -> None:
    """Damage, then the steps if it was more than enough, with the excess as their `amount`."""
    size = _boosted(game, scope, value(amount, game, scope))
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
    for unit in living(who, game, scope):
        _restore(game, scope.source, unit, _multiplied(game, scope, size))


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
        if health <= 0 and _cheats_death(game, unit):
            return 0
        # It may go below 0, because Lifesteal can still bring it back.
        game.change(unit, armor=body.armor - absorbed, health=health)
        if unit == MINE and absorbed < amount:
            game.note("hero_health_changed")
    else:
        game.change(unit, health=0 if keywords & has.POISONOUS else max(body.health - amount, 0))
    if game.bodies[source].card.kind is Kind.SPELL and game.bodies[source].side == MINE:
        game.note("spell_damage_dealt", amount)
    if game.listeners:
        announce(game, "took_damage", unit, source, amount)
        announce(game, "dealt_damage", source, unit, amount)
    return amount


def _cheats_death(game: Game, hero: int) -> bool:
    for _, scope in auras(game, "prevent_fatal_damage"):
        if game.bodies[scope.source].side == hero == THEIRS:
            game.change(scope.source, health=0)
            game.change(hero, keywords=game.bodies[hero].keywords | has.IMMUNE)
            return True
    return False


def _boosted(game: Game, scope: Scope, amount: int) -> int:
    if not scope.traits & has.BOOSTED:
        return amount
    source = game.bodies[scope.source]
    own = sum(each.steps.args[0] for each in source.abilities if each.event == "own_spell_damage")
    return _multiplied(game, scope, amount + own + spell_damage(game, source.side))


def _multiplied(game: Game, scope: Scope, amount: int) -> int:
    if game.listeners and scope.traits & has.BOOSTED:
        amount <<= aura_total(game, "double_spells", game.bodies[scope.source].side)
    return amount


def _steal_life(game: Game, source: int, keywords: int, dealt: int) -> None:
    if dealt and keywords & has.LIFESTEAL:
        _restore(game, source, game.bodies[source].side, dealt)


def _restore(game: Game, source: int, unit: int, amount: int) -> None:
    body = game.bodies[unit]
    gain = min(amount, body.max_health - body.health)
    if gain > 0 and not body.keywords & has.GONE:
        game.change(unit, health=body.health + gain)
        if unit == MINE:
            game.note("hero_health_changed")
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
    announce(game, "after_attack", attacker, defender)


@verb
def deaths(game: Game, scope: Scope) -> None:
    """The dead leave together. Deathrattles follow, then Reborn, then any further deaths."""
    bodies = game.bodies
    dead = [
        unit
        for unit in (*game.rows[MINE], *game.rows[THEIRS], *game.gear)
        if bodies[unit].health <= 0 and not bodies[unit].keywords & has.GONE
    ]
    for unit in dead:
        game.change(unit, keywords=bodies[unit].keywords | has.GONE)
        if bodies[unit].card.kind is Kind.WEAPON and not game.gear_of(
            bodies[unit].side, Kind.WEAPON
        ):
            hero = bodies[unit].side
            set_keywords(game, hero, bodies[hero].keywords & ~has.WINDFURY)
    refresh_auras(game)
    if not dead:
        return
    for unit in dead:
        fire_own(game, unit, "deathrattle")
        if bodies[unit].card.kind is Kind.MINION:
            game.note("minions_died")
            if bodies[unit].side == MINE:
                game.note("friendly_minions_died")
                game.note("corpses")
            announce(game, "died", unit)
    game.then(scope._replace(picked=tuple(dead)), _BURY, DEATHS)
    for unit in reversed(dead):
        if bodies[unit].keywords & has.REBORN:
            game.then(Scope(unit), _RETURN)


@verb
def return_reborn(game: Game, scope: Scope) -> None:
    dead = game.bodies[scope.source]
    if dead.card is PLAIN_MINION:
        keywords = dead.keywords & ~has.GONE | has.ASLEEP
        body = dead._replace(keywords=keywords, shield=0, attacks=0, abilities=())
    else:
        body = printed(dead.card, dead.side)._replace(tag=dead.tag, answers=dead.answers)
    arrive(game, body._replace(health=1, keywords=body.keywords & ~has.REBORN), scope.source)


@verb
def bury(game: Game, scope: Scope) -> None:
    for zone in (*game.rows, game.gear):
        zone[:] = [unit for unit in zone if unit not in scope.picked]


def settle_heroes(game: Game) -> None:
    """Once the whole move has resolved, a hero without Health is dead."""
    for hero in _HEROES:
        if (body := game.bodies[hero]).health <= 0:
            game.change(hero, health=0, armor=0, shield=0, keywords=body.keywords | has.GONE)
