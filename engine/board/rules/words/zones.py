"""The words that bring cards into play or into the hand, and take them out again."""

from collections import Counter

from engine.board.cards import keywords as has
from engine.board.cards.definition import Kind
from engine.board.cards.language import NOTHING, Phrase, Term
from engine.board.cards.library import BLANK, find
from engine.board.rules.game import Branches, Game, Scope
from engine.board.rules.position import MINE, NOBODY, Body, printed
from engine.board.rules.triggers import announce, refresh_auras
from engine.board.rules.words.enchanting import set_keywords
from engine.board.rules.words.random_minions import TOKEN, at_random
from engine.board.rules.words.values import living, select, value
from engine.board.rules.words.vocabulary import verb
from engine.board.scenario import FULL_MANA, MOST_CARDS, MOST_MINIONS


@verb
def summon(game: Game, scope: Scope, what: str | Phrase, count: Term = 1, *steps: Phrase) -> None:
    """By name, at random, or as copies of units. In the steps, `it` is each new minion."""
    for _ in range(min(value(count, game, scope), MOST_MINIONS)):
        if isinstance(what, str) or what.word == "random_minion":
            game.then(scope, Phrase("summon_one", what, *steps))
            continue
        for unit in reversed(select(what, game, scope)):
            game.then(scope._replace(it=unit), Phrase("summon_one", Phrase("it"), *steps))


@verb
def summon_one(game: Game, scope: Scope, what: str | Phrase, *steps: Phrase) -> Branches | None:
    side = game.bodies[scope.source].side
    if not game.has_room(side):
        return None
    if isinstance(what, Phrase) and what.word == "random_minion":
        return at_random(game, scope, what, side, "summon_one", *steps)
    unit = arrive(game, _body(game, scope, what, side), scope.source)
    game.then(scope._replace(it=unit), *steps)
    return None


@verb
def move_left(game: Game, scope: Scope, who: Phrase) -> None:
    for unit in select(who, game, scope):
        if unit in (row := game.rows[game.bodies[unit].side])[1:]:
            place = row.index(unit)
            row[place - 1], row[place] = unit, row[place - 1]


@verb
def transform(game: Game, scope: Scope, who: Phrase, into: str | Phrase) -> None:
    for unit in reversed(living(who, game, scope)):
        game.then(scope._replace(picked=(unit,)), Phrase("transform_one", into))


@verb
def transform_one(game: Game, scope: Scope, into: str | Phrase) -> Branches | None:
    [unit] = scope.picked
    if isinstance(into, Phrase) and into.word == "random_minion":
        return at_random(game, scope, into, game.bodies[unit].side, "transform_one")
    if isinstance(into, Phrase) and into.word != TOKEN and not select(into, game, scope):
        return None
    old = game.bodies[unit]
    game.bodies[unit] = _body(game, scope, into, old.side)._replace(tag=old.tag)
    game.listen(unit)
    refresh_auras(game)
    return None


@verb
def become(game: Game, scope: Scope, what: str | Phrase) -> None:
    """A card in hand turns into another. A copy of a unit goes on watching what is played."""
    if isinstance(what, str):
        game.bodies[scope.source] = printed(find(what))
        return
    card = game.bodies[select(what, game, scope)[0]].card
    watching = tuple(
        each for each in game.bodies[scope.source].abilities if each.event == "in_hand"
    )
    game.bodies[scope.source] = printed(card)._replace(abilities=card.abilities + watching[-1:])


@verb
def banish(game: Game, scope: Scope, who: Phrase) -> None:
    """Out of play or out of the hand, without dying."""
    for unit in living(who, game, scope):
        for zone in (*game.rows, game.gear, game.hand):
            if unit in zone:
                zone.remove(unit)
        game.change(unit, keywords=game.bodies[unit].keywords | has.GONE)


@verb
def bounce(game: Game, scope: Scope, who: Phrase, discount: int = 0) -> None:
    units = living(who, game, scope)
    banish(game, scope, who)
    for body in map(game.bodies.__getitem__, units):
        if body.side == MINE:
            known = body.card.name and body.card.modelled_in_hand
            back = printed(body.card if known else BLANK)
            _hold(game, back._replace(cost=max(back.cost - discount, 0), answers=body.answers))


@verb
def take_control(game: Game, scope: Scope, who: Phrase) -> None:
    side = game.bodies[scope.source].side
    for unit in living(who, game, scope):
        body = game.bodies[unit]
        if body.side == side:
            continue
        if not game.has_room(side):
            game.change(unit, health=0)
            continue
        game.rows[body.side].remove(unit)
        game.rows[side].append(unit)
        game.bodies[unit] = _newly_arrived(body, side)


@verb
def equip(game: Game, scope: Scope, name: str) -> None:
    wield(game, game.create(printed(find(name, Kind.WEAPON), game.bodies[scope.source].side)))


@verb
def set_power(game: Game, scope: Scope, name: str) -> None:
    banish(game, scope, Phrase("my_power"))
    install(game, game.create(printed(find(name, Kind.POWER), game.bodies[scope.source].side)))


@verb
def gain_mana(game: Game, scope: Scope, amount: Term) -> None:
    if game.bodies[scope.source].side == MINE:
        game.mana = min(max(game.mana + value(amount, game, scope), 0), max(game.mana, FULL_MANA))


@verb
def add(game: Game, scope: Scope, what: str | Phrase, count: Term = 1, *steps: Phrase) -> None:
    """A known card, or a fresh copy of a unit's. In the steps, `it` is each new card."""
    if game.bodies[scope.source].side != MINE:
        return
    if isinstance(what, str):
        cards = [find(what)]
    else:
        cards = [game.bodies[unit].card for unit in select(what, game, scope)]
    for card in cards * min(value(count, game, scope), MOST_CARDS):
        if (unit := _hold(game, printed(card if card.name else BLANK))) != NOBODY:
            game.then(scope._replace(it=unit), *steps)


@verb
def get_unknown(game: Game, scope: Scope, count: Term = 1) -> None:
    add(game, scope, BLANK.name, count)


@verb
def discover(game: Game, scope: Scope, count: Term = 1) -> None:
    get_unknown(game, scope, count)
    game.note("discovered")


@verb
def draw(game: Game, scope: Scope, count: Term = 1, test: Term = 1, *steps: Phrase) -> None:
    if game.bodies[scope.source].side == MINE:
        for _ in range(min(value(count, game, scope), MOST_CARDS)):
            game.then(scope, Phrase("draw_one", test, *steps))


@verb
def draw_one(game: Game, scope: Scope, test: Term, *steps: Phrase) -> Branches | None:
    if not game.deck:
        _hold(game, printed(BLANK))
        return None
    trial = game.fork()
    cards = Counter(c for c in game.deck if value(test, trial, scope, trial.create(printed(c))))
    return [
        (copies / cards.total(), (Phrase("take_from_deck", game.deck.index(card), *steps), scope))
        for card, copies in cards.items()
    ] or [(1.0, (NOTHING, scope))]


@verb
def take_from_deck(game: Game, scope: Scope, place: int, *steps: Phrase) -> None:
    card, game.deck = game.deck[place], game.deck[:place] + game.deck[place + 1 :]
    if (unit := _hold(game, printed(card))) != NOBODY:
        game.then(scope._replace(it=unit), *steps)


def arrive(game: Game, body: Body, beside: int) -> int:
    """Summon a minion to the right of `beside`, or else at the end of its row."""
    if not game.has_room(body.side):
        return NOBODY
    row, unit = game.rows[body.side], game.create(body)
    row.insert(row.index(beside) + 1 if beside in row else len(row), unit)
    game.listen(unit)
    refresh_auras(game)
    announce(game, "summoned", unit)
    return unit


def install(game: Game, unit: int) -> None:
    game.gear.append(unit)
    game.listen(unit)


def wield(game: Game, weapon: int) -> None:
    hero = game.bodies[weapon].side
    for old in game.gear_of(hero, Kind.WEAPON):
        game.change(old, health=0, attack=0)
    install(game, weapon)
    windfury = game.bodies[weapon].keywords & has.WINDFURY
    set_keywords(game, hero, game.bodies[hero].keywords & ~has.WINDFURY | windfury)


def _hold(game: Game, body: Body) -> int:
    if len(game.hand) == MOST_CARDS:
        return NOBODY
    game.hand.append(game.create(body))
    return game.hand[-1]


def _body(game: Game, scope: Scope, what: str | Phrase, side: int) -> Body:
    if isinstance(what, str):
        return printed(find(what, Kind.MINION), side)
    if what.word == TOKEN:
        name, cost = what.args
        return printed(find(name, Kind.MINION), side)._replace(cost=cost)
    original = game.bodies[select(what, game, scope)[0]]
    if original.health <= 0 and original.card.health:
        return printed(original.card, side)
    health = original.health or original.max_health
    return _newly_arrived(original, side)._replace(health=health, tag="")


def _newly_arrived(body: Body, side: int) -> Body:
    keywords = body.keywords & ~(has.ENEMY | has.ATTACKED | has.GONE) | has.ASLEEP
    keywords |= 0 if side == MINE else has.ENEMY
    return body._replace(keywords=keywords, attacks=2 if keywords & has.WINDFURY else 1)
