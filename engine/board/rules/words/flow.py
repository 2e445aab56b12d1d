"""The words that order, repeat and choose steps."""

from itertools import combinations
from math import comb

from engine.board.cards.keywords import BOOSTED
from engine.board.cards.language import Phrase, Term
from engine.board.rules.game import Branches, Game, Scope
from engine.board.rules.words.values import living, select, value
from engine.board.rules.words.vocabulary import verb
from engine.board.scenario import MOST_HITS

DEATHS = Phrase("deaths")


@verb
def do(game: Game, scope: Scope, *steps: Phrase) -> None:
    game.then(scope, *steps)


@verb
def nothing(game: Game, scope: Scope, *chosen: Phrase) -> None:
    """For text that cannot touch this turn, though it may take a target."""


@verb
def when(game: Game, scope: Scope, test: Term, *steps: Phrase) -> None:
    if value(test, game, scope):
        game.then(scope, *steps)


@verb
def if_(game: Game, scope: Scope, test: Term, then: Phrase, otherwise: Phrase) -> None:
    game.then(scope, then if value(test, game, scope) else otherwise)


@verb
def repeat(game: Game, scope: Scope, count: Term, *steps: Phrase) -> None:
    for _ in range(min(value(count, game, scope), MOST_HITS)):
        game.then(scope, *steps)


@verb
def repeat_while(game: Game, scope: Scope, test: Term, most: Term, *steps: Phrase) -> None:
    if (left := value(most, game, scope)) > 0 and value(test, game, scope):
        game.then(scope, *steps, Phrase("repeat_while", test, left - 1, *steps))


@verb
def count_down(game: Game, scope: Scope, start: Term, *steps: Phrase) -> None:
    """The steps once for each `amount` from `start` down to 1."""
    for amount in range(1, min(value(start, game, scope), MOST_HITS) + 1):
        game.then(scope._replace(amount=amount), *steps)


@verb
def waves(game: Game, scope: Scope, most: int, wave: Phrase) -> None:
    """Each time that a minion dies, let deaths resolve in full and go again."""
    if most > 1:
        again = Phrase("waves", most - 1, wave)
        any_died = Phrase("where", Phrase("minions"), Phrase("dead"))
        game.then(scope, Phrase("when", any_died, DEATHS, again))
    game.then(scope, wave)


@verb
def each(game: Game, scope: Scope, who: Phrase, *steps: Phrase) -> None:
    for unit in reversed(select(who, game, scope)):
        game.then(scope._replace(it=unit), *steps)


@verb
def by(game: Game, scope: Scope, who: Phrase, *steps: Phrase) -> None:
    """As if another card were doing it, on that card's side."""
    for unit in reversed(select(who, game, scope)):
        game.then(scope._replace(source=unit, traits=0), *steps)


@verb
def let(game: Game, scope: Scope, amount: Term, *steps: Phrase) -> None:
    game.then(scope._replace(amount=value(amount, game, scope)), *steps)


@verb
def with_traits(game: Game, scope: Scope, traits: int, *steps: Phrase) -> None:
    game.then(scope._replace(traits=traits), *steps)


@verb
def boosted(game: Game, scope: Scope, *steps: Phrase) -> None:
    with_traits(game, scope, BOOSTED, *steps)


@verb
def unboosted(game: Game, scope: Scope, *steps: Phrase) -> None:
    with_traits(game, scope, 0, *steps)


@verb
def note(game: Game, scope: Scope, fact: str, count: Term = 1) -> None:
    if value(Phrase("my_turn"), game, scope):
        game.note(fact, value(count, game, scope))


@verb
def answer(game: Game, scope: Scope, who: Phrase, key: str, amount: Term) -> None:
    """Tell a card what its question comes to, as of now."""
    own = value(amount, game, scope) - value(Phrase("noted", key), game, scope)
    for unit in select(who, game, scope):
        answers = dict(game.bodies[unit].answers) | {key: own}
        game.change(unit, answers=tuple(sorted(answers.items())))


@verb
def one_of(game: Game, scope: Scope, *steps: Phrase) -> Branches:
    return [(1 / len(steps), (step, scope)) for step in steps]


@verb
def any_of(game: Game, scope: Scope, *options: Phrase) -> Branches:
    """One at random, of the `when` steps whose test holds."""
    return one_of(game, scope, *(each for each in options if value(each.args[0], game, scope)))


@verb
def pick_random(game: Game, scope: Scope, pool: Phrase, count: Term, step: Phrase) -> Branches:
    units = living(pool, game, scope)
    return _each_group(units, value(count, game, scope), step, scope)


@verb
def pick_all_but(game: Game, scope: Scope, pool: Phrase, count: Term, step: Phrase) -> Branches:
    units = living(pool, game, scope)
    return _each_group(units, max(len(units) - value(count, game, scope), 0), step, scope)


@verb
def pick_number(game: Game, scope: Scope, low: int, high: int, step: Phrase) -> Branches:
    rolls = range(low, high + 1)
    return [(1 / len(rolls), (step, scope._replace(amount=roll))) for roll in rolls]


def _each_group(units: list[int], size: int, step: Phrase, scope: Scope) -> Branches:
    size = min(size, len(units))
    chance = 1 / comb(len(units), size)
    source, target, it, amount, _, traits = scope
    return [
        (chance, (step, Scope(source, target, it, amount, group, traits)))
        for group in combinations(units, size)
    ]
