"""What the player may do in a position, and how each move begins."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from engine.board.cards import keywords as has
from engine.board.cards.definition import SCHOOLS, Kind
from engine.board.cards.language import NOTHING, Phrase
from engine.board.cards.library import BLANK, find, questions
from engine.board.rules.game import Game, Scope
from engine.board.rules.position import MINE, NOBODY, THEIRS, Tally, printed
from engine.board.rules.triggers import (
    announce,
    aura_total,
    fire,
    fire_own,
    price,
    refresh_auras,
    times,
)
from engine.board.rules.words.combat import begin_attack
from engine.board.rules.words.enchanting import set_keywords
from engine.board.rules.words.flow import DEATHS
from engine.board.rules.words.values import living, select, value
from engine.board.rules.words.vocabulary import verb
from engine.board.rules.words.zones import add, install, wield

_HIDDEN = has.STEALTH | has.IMMUNE | has.DORMANT
_HELD_BACK = has.FROZEN | has.CANT_ATTACK | has.DORMANT


class Move(NamedTuple):
    source: int
    target: int = NOBODY
    choice: int = 0
    place: int | None = None
    """Of a minion in its row. By default it goes on the right."""
    answers: Tally = ()


END_TURN = Move(NOBODY)


def attacks(game: Game) -> Iterator[Move]:
    bodies = game.bodies
    visible = [unit for unit in game.rows[THEIRS] if not bodies[unit].keywords & _HIDDEN]
    taunts = [unit for unit in visible if bodies[unit].keywords & has.TAUNT]
    if taunts and aura_total(game, "ignore_taunt", MINE):
        taunts = []
    face_open = not taunts and not bodies[THEIRS].keywords & _HIDDEN
    for unit in (*game.rows[MINE], MINE):
        keywords = bodies[unit].keywords
        if not bodies[unit].attacks or keywords & _HELD_BACK or game.attack_of(unit) <= 0:
            continue
        awake = not keywords & has.ASLEEP or keywords & has.CHARGE
        if awake and face_open and not keywords & has.CANT_ATTACK_HEROES:
            yield Move(unit, THEIRS)
        if awake or keywords & has.RUSH:
            yield from (Move(unit, target) for target in taunts or visible)


def playable(game: Game) -> Iterator[int]:
    """The cards, Hero Power and locations that there is mana and room for."""
    for unit in game.hand:
        card = game.bodies[unit].card
        fits = card.kind not in (Kind.MINION, Kind.LOCATION) or game.has_room(MINE)
        allowed = card is not BLANK and fits and value(card.needs, game, Scope(unit))
        if allowed and price(game, unit) <= game.mana:
            yield unit
    for unit in game.gear:
        body = game.bodies[unit]
        if body.side == MINE and body.attacks and "passive" not in body.card.tags:
            is_power = body.card.kind is Kind.POWER
            if price(game, unit) <= game.mana if is_power else body.card.kind is Kind.LOCATION:
                yield unit


def ways_to_play(game: Game, unit: int, every_place: bool, answers: Tally = ()) -> Iterator[Move]:
    card = game.bodies[unit].card
    if card.kind is Kind.LOCATION and unit in game.hand:
        yield Move(unit, answers=answers)
        return
    if answers:
        game = game.fork()
        game.change(unit, answers=game.bodies[unit].answers + answers)
    places: list[int | None] = [None]
    if every_place and card.kind is Kind.MINION:
        places += range(len(game.rows[MINE]))
    for choice in range(len(card.plays) or 1):
        for target, place in product(targets(game, unit, choice), places):
            yield Move(unit, target, choice, place, answers)


def settled(game: Game, unit: int) -> set[str]:
    """The questions of a card that the player, the turn so far or the hand has answered."""
    body = game.bodies[unit]
    held = (phrase for phrase in body.card.phrases if phrase.word == "holding")
    return {
        *dict(body.answers),
        *(fact for fact, count in game.facts if count > 0),
        *(phrase.args[0] for phrase in held if value(phrase, game, Scope(unit))),
    }


def open_answers(game: Game, unit: int) -> Iterator[Tally]:
    """Each way to set the switches of a card that are not settled."""
    keys = game.bodies[unit].card.questions
    switches = [
        key for key in keys if questions()[key].is_switch and key not in settled(game, unit)
    ]
    for setting in product((0, 1), repeat=len(switches)):
        yield tuple(zip(switches, setting, strict=True))


def targets(game: Game, unit: int, choice: int) -> list[int]:
    """Whom the card may be aimed at: `NOBODY` if it needs no one, and none if it is unplayable."""
    card, scope = game.bodies[unit].card, Scope(unit)
    aim = card.aims[choice] if card.plays else None
    if aim is None or not value(aim.needed, game, scope):
        return [NOBODY]
    shy = has.ELUSIVE if card.kind in (Kind.SPELL, Kind.POWER) else 0
    legal = [
        target
        for target in living(aim.pool, game, scope)
        if not game.bodies[target].keywords & (shy | (_HIDDEN if game.bodies[target].side else 0))
    ]
    return legal or ([NOBODY] if card.kind in (Kind.MINION, Kind.WEAPON, Kind.HERO) else [])


def begin(game: Game, move: Move) -> None:
    """Pay for a legal move and put it on the agenda, under whatever reacts to its start."""
    _declare(game, move)
    game.queue_triggers()


def _declare(game: Game, move: Move) -> None:
    unit = move.source
    game.then(Scope(MINE), DEATHS)
    if move == END_TURN:
        game.then(Scope(MINE), Phrase("end_of_turn"), DEATHS, Phrase("wear_off"))
        return
    body = game.bodies[unit]
    if move.answers:
        game.change(unit, answers=tuple(sorted(body.answers + move.answers)))
    scope = Scope(unit, move.target, traits=has.BOOSTED if body.card.kind is Kind.SPELL else 0)
    if unit in game.hand:
        _pay(game, unit)
        _play(game, move, scope)
    elif unit in game.gear:
        _use(game, move, scope)
    else:
        game.change(unit, attacks=body.attacks - 1, keywords=body.keywords | has.ATTACKED)
        begin_attack(game, unit, move.target)


def _pay(game: Game, unit: int) -> None:
    cost = price(game, unit)
    game.mana = max(game.mana - cost, 0)
    game.note("mana_spent", cost)
    if pending := game.bodies[MINE].abilities:
        unspent = tuple(
            each
            for each in pending
            if each.event != "next_card" or not value(each.test, game, Scope(MINE), unit)
        )
        game.change(MINE, abilities=unspent)


def _play(game: Game, move: Move, scope: Scope) -> None:
    unit, card = move.source, game.bodies[move.source].card
    game.hand.remove(unit)
    if card.keywords & has.ECHO:
        add(game, scope, Phrase("self"))
    if card.kind is Kind.MINION:
        row = game.rows[MINE]
        row.insert(len(row) if move.place is None else move.place, unit)
        game.listen(unit)
        refresh_auras(game)
    elif card.kind is Kind.WEAPON:
        wield(game, unit)
    elif card.kind is Kind.LOCATION:
        install(game, unit)
    own = card.plays[move.choice] if card.plays and card.kind is not Kind.LOCATION else NOTHING
    game.then(scope, Phrase("take_effect", own), DEATHS, Phrase("after_play"))
    announce(game, "playing", unit, move.target)


def _use(game: Game, move: Move, scope: Scope) -> None:
    unit, body = move.source, game.bodies[move.source]
    own = body.card.plays[move.choice] if body.card.plays else NOTHING
    game.change(unit, attacks=body.attacks - 1)
    if body.card.kind is Kind.LOCATION:
        game.change(unit, health=body.health - 1)
        game.then(scope, own)
    else:
        _pay(game, unit)
        repeated = Phrase("repeat", times(game, "power", unit), own)
        game.then(scope, repeated, DEATHS, Phrase("after_power"))


@verb
def take_effect(game: Game, scope: Scope, own: Phrase) -> None:
    unit, body = scope.source, game.bodies[scope.source]
    if body.keywords & has.SILENCED:  # it was Countered
        return
    if body.card.kind is Kind.SPELL and body.card.lasts:
        install(game, unit)
    if body.card.keywords & has.MAGNETIC:
        _magnetize(game, unit)
    if own is not NOTHING:
        for _ in range(times(game, "play", unit)):
            game.then(scope, own)


@verb
def after_play(game: Game, scope: Scope) -> None:
    unit, body = scope.source, game.bodies[scope.source]
    game.note("cards_played")
    game.note("combo")
    if body.card.kind is Kind.SPELL:
        game.note("spells_cast")
        for school in body.card.tags & SCHOOLS:
            game.note(f"{school}_spell")
    elif body.card.kind is Kind.MINION:
        game.note("minion_played")
        if "dragon" in body.card.tags:
            game.note("dragon_played")
        if game.on_board(unit):
            announce(game, "summoned", unit)
    if not body.keywords & has.SILENCED:
        announce(game, "played", unit, scope.target)
    for held in game.hand:
        for event, test, steps in game.bodies[held].abilities:
            if event == "in_hand" and value(test, game, Scope(held, it=unit), unit):
                fire(game, steps, Scope(held, it=unit))


@verb
def after_power(game: Game, scope: Scope) -> None:
    announce(game, "used_power", scope.source, scope.target)


@verb
def cast(game: Game, scope: Scope, name: str, who: Phrase | None = None) -> None:
    """Another card's spell, which nothing reacts to as played."""
    card = find(name, Kind.SPELL)
    spell = game.create(printed(card, game.bodies[scope.source].side))
    for target in select(who, game, scope) if who else [NOBODY]:
        game.then(Scope(spell, target, traits=has.BOOSTED), *card.plays[:1])


@verb
def end_of_turn(game: Game, scope: Scope) -> None:
    for unit in game.listeners:
        if not game.bodies[unit].keywords & (has.DORMANT | has.GONE):
            if game.bodies[unit].side == MINE:
                fire_own(game, unit, "end_of_turn")
            fire_own(game, unit, "end_of_any_turn")


@verb
def wear_off(game: Game, scope: Scope) -> None:
    for unit in (MINE, *game.rows[MINE], *game.rows[THEIRS]):
        if (body := game.bodies[unit]).fleeting:
            game.change(unit, attack=max(body.attack - body.fleeting, 0), fleeting=0)


def _magnetize(game: Game, unit: int) -> None:
    row, part = game.rows[MINE], game.bodies[unit]
    for host in row[row.index(unit) + 1 :][:1] if unit in row else ():
        if "mech" in (body := game.bodies[host]).card.tags:
            row.remove(unit)
            game.change(unit, keywords=part.keywords | has.GONE)
            set_keywords(game, host, body.keywords | part.keywords & has.SILENCEABLE)
            health = part.health - part.aura[1]
            game.change(
                host,
                attack=body.attack + part.attack - part.aura[0],
                health=body.health + health,
                max_health=body.max_health + health,
                shield=max(body.shield, part.shield),
                abilities=body.abilities + part.abilities,
            )
            game.listen(host)
