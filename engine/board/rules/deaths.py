"""The dead leave together. Deathrattles follow, then Reborn, then any further deaths."""

from engine.board.cards import keywords as has
from engine.board.cards.definition import Kind
from engine.board.cards.language import Phrase
from engine.board.rules.game import Game, Scope
from engine.board.rules.position import MINE, THEIRS, printed
from engine.board.rules.triggers import announce, fire_own, refresh_auras
from engine.board.rules.words.enchanting import set_keywords
from engine.board.rules.words.flow import DEATHS
from engine.board.rules.words.vocabulary import verb
from engine.board.rules.words.zones import arrive

BURY = Phrase("bury")

_RETURN = Phrase("return_reborn")


@verb
def deaths(game: Game, scope: Scope) -> None:
    bodies = game.bodies
    for hero in (MINE, THEIRS):
        if (body := bodies[hero]).health <= 0:
            game.change(hero, health=0, armor=0, shield=0, keywords=body.keywords | has.GONE)
    dead = [
        unit
        for zone in (*game.rows, game.gear)
        for unit in zone
        if bodies[unit].health <= 0 and not bodies[unit].keywords & has.GONE
    ]
    for unit in dead:
        body = bodies[unit]
        game.change(unit, keywords=body.keywords | has.GONE)
        if body.card.kind is Kind.WEAPON and not game.gear_of(body.side, Kind.WEAPON):
            set_keywords(game, body.side, bodies[body.side].keywords & ~has.WINDFURY)
    refresh_auras(game)
    if not dead:
        return
    for unit in sorted(dead, key=lambda unit: bodies[unit].keywords & has.ASLEEP):
        fire_own(game, unit, "deathrattle")
        if bodies[unit].card.kind is Kind.MINION:
            game.note("minions_died")
            if bodies[unit].side == MINE:
                game.note("friendly_minions_died")
                game.note("corpses")
            announce(game, "died", unit)
    game.then(Scope(MINE, picked=tuple(dead)), BURY, DEATHS)
    for unit in reversed(dead):
        if bodies[unit].keywords & has.REBORN:
            game.then(Scope(unit), _RETURN)


@verb
def return_reborn(game: Game, scope: Scope) -> None:
    """As printed, if its printed figures are known."""
    dead = game.bodies[scope.source]
    if dead.card.health:
        body = printed(dead.card, dead.side)._replace(tag=dead.tag, answers=dead.answers)
    else:
        keywords = dead.keywords & ~has.GONE | has.ASLEEP
        body = dead._replace(keywords=keywords, shield=0, attacks=0, abilities=())
    arrive(game, body._replace(health=1, keywords=body.keywords & ~has.REBORN), scope.source)


@verb
def bury(game: Game, scope: Scope) -> None:
    for zone in (*game.rows, game.gear):
        zone[:] = [unit for unit in zone if unit not in scope.picked]
