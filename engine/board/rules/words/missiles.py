"""Damage that is split at random, one point at a time.

Where nothing reacts to a hit, only the number of hits on each unit matters. Those tallies are
worked out once, on plain numbers, instead of game by game.
"""

from collections import defaultdict
from functools import lru_cache
from math import comb, prod

from engine.board.cards import keywords as has
from engine.board.cards.definition import Kind
from engine.board.cards.language import Phrase, Term, step
from engine.board.rules.game import Branches, Game, Scope
from engine.board.rules.position import Body
from engine.board.rules.triggers import auras
from engine.board.rules.words.combat import hurt, raised
from engine.board.rules.words.values import POOLS, living, value
from engine.board.rules.words.vocabulary import verb
from engine.board.scenario import MOST_HITS

MOST_TALLIES = 7_000

_ON_A_HIT = ("took_damage", "dealt_damage", "lost_shield")
_WARDS = ("absorb_hits", "prevent_fatal_damage")


@verb
def missiles(game: Game, scope: Scope, pool: Phrase, count: Term) -> Branches | None:
    """Spell Damage adds missiles, not damage to each."""
    count = min(raised(game, scope, value(count, game, scope)), 2 * MOST_HITS)
    scope = scope._replace(traits=scope.traits & ~has.BOOSTED)
    keywords = game.bodies[scope.source].keywords | scope.traits
    units = tuple(living(pool, game, scope))
    if count <= 0 or not units:
        return None
    if pool.word in POOLS and not keywords & has.LIFESTEAL and not _reacts(game):
        lives = tuple(_hits_to_die(game.bodies[unit], keywords, count) for unit in units)
        spreads = prod(life + 1 for life in sorted(lives)[:-1])
        if min(comb(count + len(units) - 1, count), spreads) <= MOST_TALLIES:
            scope = scope._replace(picked=units)
            return [(chance, (tally, scope)) for tally, chance in _tallies(lives, count)]
    game.agenda += [(step("damage", Phrase("random", pool), 1), scope)] * count
    return None


@verb
def take_hits(game: Game, scope: Scope, *tally: int) -> None:
    keywords = game.bodies[scope.source].keywords | scope.traits
    for unit, hits in zip(scope.picked, tally, strict=True):
        if hits:
            blocked = min(game.bodies[unit].shield, hits)
            for size in (*[1] * blocked, hits - blocked):
                hurt(game, scope.source, unit, size, keywords)


def _reacts(game: Game) -> bool:
    return game.listens_for(*_ON_A_HIT) or any(any(auras(game, ward)) for ward in _WARDS)


def _hits_to_die(body: Body, keywords: int, most: int) -> int:
    if body.keywords & has.IMMUNE:
        return most
    poisoned = keywords & has.POISONOUS and body.card.kind is Kind.MINION
    return min(body.shield + (1 if poisoned else body.health + body.armor), most)


@lru_cache(maxsize=256)
def _tallies(lives: tuple[int, ...], count: int) -> list[tuple[Phrase, float]]:
    tallies = {(0,) * len(lives): 1.0}
    for _ in range(min(count, sum(lives))):
        after: dict[tuple[int, ...], float] = defaultdict(float)
        for tally, chance in tallies.items():
            alive = [place for place, life in enumerate(lives) if tally[place] < life]
            for place in alive:
                after[(*tally[:place], tally[place] + 1, *tally[place + 1 :])] += chance / len(
                    alive
                )
        tallies = after
    return [(Phrase("take_hits", *tally), chance) for tally, chance in tallies.items()]
